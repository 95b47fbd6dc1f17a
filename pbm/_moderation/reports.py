"""The shape of what a moderator is shown: plain values, fit for a table and for JSON."""

from collections.abc import Callable, Iterable

from pbm._text import timestamp

Report = dict[str, object]

#: Passes on items, given a label and their number, so that a terminal can show how far a job is.
Progress = Callable[[Iterable[int], str, int], Iterable[int]]

MASK = "(hidden; --reveal shows it)"


def when(moment: float | None) -> str | None:
    return None if moment is None else timestamp(moment)


def masked(secret: object, reveal: bool) -> object:
    return secret if reveal or not secret else MASK
