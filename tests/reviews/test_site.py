"""A review on the static site."""

from tests.reviews.samples import coached, lose_at_octex


def test_a_page_gains_its_review_and_loses_it_to_a_ruling(club, mod, thoughts, tmp_path):
    def has_review():
        mod("site", tmp_path / "www", "--no-pictures")
        return "a losing move by bob" in (tmp_path / "www/octex/101.html").read_text()

    lose_at_octex(club)
    assert not has_review()
    club.mail("bob", "octex review 101")
    coached(club)
    assert has_review()
    mod.rule("undo octex 101 2")
    assert not has_review()
