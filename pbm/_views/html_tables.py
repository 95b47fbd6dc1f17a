"""A table as HTML that fits the narrowest phone, with every column kept."""

from collections.abc import Sequence
from html import escape

from pbm._views import html_style as style
from pbm._views.blocks import Table

#: A font size and a cell's padding, in pixels, from the roomiest.
_SIZES = ((15, 6), (14, 4), (13, 3), (12, 2), (11, 1))
#: Of the font's size: the width of a letter, on the wide side.
_LETTER = 0.62
#: A word may be broken if it is longer than this.
_WHOLE_WORD = 10
#: With more rows than this, they go without rules, which would add half to their bytes.
_RULED_ROWS = 60


def table(block: Table) -> str:
    rows = [[str(cell) for cell in row] for row in block.rows]
    columns = zip(block.head, *rows, strict=True)
    words = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    letters = sum(min(length, _WHOLE_WORD) for length in words)
    for size, padding in _SIZES:
        if letters * size * _LETTER + 2 * padding * len(words) <= style.NARROWEST:
            break
    else:
        return _records(block.head, rows)
    right = block.right.split()
    looks = [
        " align=right" * (title in right) + f' style="{style.BREAKABLE}"' * (length > _WHOLE_WORD)
        for title, length in zip(block.head, words, strict=True)
    ]

    def cells(tag: str, row: Sequence[str], looks: Sequence[str]) -> str:
        pairs = zip(looks, row, strict=True)
        return "".join([f"<{tag}{look}>{escape(cell)}</{tag}>" for look, cell in pairs])

    rule = f' style="{style.ROW}"' * (len(rows) <= _RULED_ROWS)
    titles = [look if "align" in look else f" align=left{look}" for look in looks]
    return "\n".join(
        [
            f'<table cellpadding={padding} style="{style.TABLE};font-size:{size}px">',
            f'<tr style="{style.HEAD_ROW}">{cells("th", block.head, titles)}</tr>',
            *(f"<tr{rule}>{cells('td', row, looks)}</tr>" for row in rows),
            "</table>",
        ]
    )


def _records(head: Sequence[str], rows: list[list[str]]) -> str:
    """For too many columns: each row as a line that wraps."""
    lines = []
    for row in rows:
        pairs = zip(map(escape, head), map(escape, row), strict=True)
        fields = ",\n".join(f"{title} <b>{cell}</b>" for title, cell in pairs if cell)
        lines.append(f'<div style="{style.RECORD}">{fields}</div>')
    return f'<div style="{style.PARAGRAPH}">{"".join(lines)}</div>'
