"""Small helpers for the text that people type and read."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import lru_cache
from itertools import zip_longest

WIDTH = 72
HOUR = 3600
DAY = 24 * HOUR

_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
}
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ODD_BREAKS = re.compile("\r\n?|[\x85\u2028\u2029]")
#: Letters that Unicode does not take apart into a plain one and an accent.
_LIGATURES = str.maketrans("øłđØŁĐ\N{LATIN SMALL LETTER DOTLESS I}", "oldOLDi") | str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae"}
)


def printable(text: str) -> str:
    """The text without anything that a terminal or a header would obey; line breaks stay."""
    if text.replace("\n", "").isprintable():  # a quick way out for most text
        return text
    return _CONTROLS.sub("", _ODD_BREAKS.sub("\n", text))


def plain(text: str) -> str:
    """One line as it was meant, before a keyboard or a client made it pretty."""
    return " ".join(printable(text).translate(_LOOK_ALIKES).split())


def unaccented(word: str) -> str:
    parts = unicodedata.normalize("NFKD", word.translate(_LIGATURES))
    return "".join(part for part in parts if not unicodedata.combining(part))


def wrap(text: str, indent: str = "") -> str:
    """Fold prose to the width of a mail, never inside a word or a move."""
    if len(text) <= WIDTH:
        return text
    return "\n".join(
        line if len(line) <= WIDTH else _folded(line, indent) for line in text.split("\n")
    )


@lru_cache(maxsize=64)  # textwrap is slow, and most letters have the same footer
def _folded(line: str, indent: str) -> str:
    # textwrap drops the spaces before a first word that is too long, unless they are its indent.
    words = line.lstrip(" ")
    return textwrap.fill(
        words,
        WIDTH,
        initial_indent=line[: len(line) - len(words)],
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: float, noun: str) -> str:
    return f"{number:,.10g} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return counted(round(seconds / DAY), "day")
    if seconds >= HOUR:
        return counted(round(seconds / HOUR), "hour")
    return counted(max(0, round(seconds / 60)), "minute")


def day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d")


def timestamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(get_close_matches(word.lower()[:40], list(choices), 1, cutoff)), None)


def suggestion(word: str, choices: Iterable[str], form: str = "{}") -> str:
    """A sentence offering the nearest choice, or nothing. It never repeats `word` itself."""
    found = nearest(word, choices)
    return f' Did you mean "{form.format(found)}"?' if found else ""


def table(head: Sequence[str], rows: Iterable[Sequence[object]], right: str = "") -> str:
    """Columns that fit a mail: the widest are folded. `right` names those set flush right."""
    cells = [list(head), *([str(cell) for cell in row] for row in rows)]
    unfolded = [max(map(len, column)) for column in zip(*cells, strict=True)]
    widths = unfolded.copy()
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH and max(widths) > 8:
        widths[widths.index(max(widths))] -= 1
    cells.insert(1, ["-" * width for width in widths])
    flush_right = right.split()
    form = "  ".join(
        f"{{:{'>' if title in flush_right else '<'}{width}}}"
        for title, width in zip(head, widths, strict=True)
    )
    if widths != unfolded:
        cells = [line for row in cells for line in _folded_row(row, widths)]
    return "\n".join([form.format(*row).rstrip() for row in cells])


def _folded_row(row: Sequence[str], widths: Sequence[int]) -> list[list[str]]:
    folded = [
        [cell] if len(cell) <= width else textwrap.wrap(cell, width, break_on_hyphens=False)
        for cell, width in zip(row, widths, strict=True)
    ]
    return list(map(list, zip_longest(*folded, fillvalue="")))
