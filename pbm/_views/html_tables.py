"""A table as HTML that fits the narrowest phone, with every column kept."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from pbm._views import html_style as style
from pbm._views.blocks import Table

#: A font size and a cell's padding, in pixels, from the roomiest.
_SIZES = ((15, 6), (14, 4), (13, 3), (12, 2), (11, 1))
#: A cell of up to this many characters stays on one line, if there is room.
_SHORT_CELL = 15
#: In ems. A longer word may be broken, if there is no room.
_WHOLE_WORD = 6.5
_WIDE_LETTER = re.compile("[A-Zmw]")


def table(block: Table) -> str:
    rows = tuple(tuple(map(str, row)) for row in block.rows)
    return _table(tuple(block.head), rows, block.right)


@lru_cache(maxsize=16)  # the letters about one move leave together
def _table(head: Sequence[str], rows: Sequence[Sequence[str]], flush_right: str) -> str:
    if not (fit := _fit(list(zip(head, *rows, strict=True)))):
        return _records(head, rows)
    size, padding, folds = fit
    right = flush_right.split()
    looks = [
        " align=right" * (title in right) + fold for title, fold in zip(head, folds, strict=True)
    ]

    def cells(tag: str, row: Sequence[str], looks: Sequence[str]) -> str:
        """Cells and rows need no end tags."""
        pairs = zip(looks, row, strict=True)
        return "".join([f"<{tag}{look}>{escape(cell)}" for look, cell in pairs])

    titles = [look if "align" in look else f" align=left{look}" for look in looks]
    return "\n".join(
        [
            f'<table class=ruled cellpadding={padding} style="{style.TABLE};font-size:{size}px">',
            f'<tr style="{style.HEAD_ROW}">{cells("th", head, titles)}',
            *(f"<tr>{cells('td', row, looks)}" for row in rows),
            "</table>",
        ]
    )


def _fit(columns: Sequence[Sequence[str]]) -> tuple[int, int, list[str]] | None:
    """A font size, a padding, and for each column the attribute that says how it folds."""
    roomy, tight = [], []
    for column in columns:
        word = _ems(max(" ".join(column).split(), key=len, default=""))
        cell = max(column, key=len)
        roomy.append((_ems(cell), " nowrap") if len(cell) <= _SHORT_CELL else (word, ""))
        breakable = (_WHOLE_WORD, f' style="{style.BREAKABLE}"')
        tight.append(breakable if word > _WHOLE_WORD else (word, ""))
    for plan, sizes in ((roomy, _SIZES[:3]), (tight, _SIZES)):
        ems = sum(width for width, _ in plan)
        for size, padding in sizes:
            if ems * size + 2 * padding * len(plan) <= style.NARROWEST:
                return size, padding, [fold for _, fold in plan]
    return None


def _ems(text: str) -> float:
    """A generous estimate of its width."""
    return 0.62 * len(text) + 0.35 * len(_WIDE_LETTER.findall(text))


def _records(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """For too many columns: each row as a line that wraps."""
    lines = []
    for row in rows:
        pairs = zip(map(escape, head), map(escape, row), strict=True)
        fields = ",\n".join(f"{title} <b>{cell}</b>" for title, cell in pairs if cell)
        lines.append(f'<div style="{style.RECORD}">{fields}</div>')
    return f'<div style="{style.PARAGRAPH}">{"".join(lines)}</div>'
