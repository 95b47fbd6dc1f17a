from pbm._reviews.jobs import review_all

__all__ = ["review_all"]
