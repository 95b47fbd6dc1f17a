"""Answers to our letters. `router.py` is the way in, and each `to_` module reads one kind."""
