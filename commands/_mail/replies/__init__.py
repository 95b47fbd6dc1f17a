"""Answers to our letters: moves, commands and talk. `meaning.answer_reply` is the way in."""
