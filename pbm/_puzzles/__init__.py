"""Puzzles: positions with a proved win, which are played as lessons are."""
