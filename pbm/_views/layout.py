"""Text that was laid out for 72 columns, read back into blocks that can fit any width.

It is for help pages, which are a plain kind of Markdown, and for a release's unsent letters.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from textwrap import dedent

from pbm._views.blocks import Block, Command, Diagram, Heading, Items, Paragraph, Table

_UNDERLINE = re.compile(r"={3,}|-{3,}")
_HASHES = re.compile(r"#{1,6} ")
_TABLE_RULE = re.compile(r"-+(  -+)+")
_MARKER = re.compile(r"(?:[-*]|[0-9]{1,2}\.) (?=\S)")
#: A usage line, which neither starts nor ends as a sentence does.
_USAGE = re.compile(r"(?:[a-z]|[A-Z]{2}).*[A-Za-z\]]")
_WORD = re.compile(r"[A-Za-z]{2,}")
_TWO_WORDS = re.compile(r"\w.*?[a-z]{2} [a-z]{2}")
_INNER_GAP = re.compile(r"\S  +\S")
_GAP = re.compile(r"\s{2,}")
#: A line ends by its writer's choice if the next word would have fitted within this.
_FULL_LINE = 62


@lru_cache(maxsize=64)
def blocks_in(text: str) -> Sequence[Block]:
    blocks: list[Block] = []
    for drawn, chunks in groupby(chunks_of(text), key=is_drawing):
        if drawn:
            blocks.append(Diagram(dedent("\n\n".join(chunks))))
        else:
            blocks += [block for chunk in chunks for block in _written(chunk.split("\n"))]
    return tuple(blocks)


def chunks_of(text: str) -> list[str]:
    """What stands between the blank lines."""
    return [chunk for chunk in re.split(r"\n\s*\n", text.strip("\n")) if chunk.strip()]


def heading_of(chunk: str) -> str:
    """The words of the heading that the chunk starts with, or ""."""
    first, second, *_ = *chunk.split("\n"), ""
    if hashes := _HASHES.match(first):
        return first[hashes.end() :]
    return first if _UNDERLINE.fullmatch(second) and first[:1].isalnum() else ""


def is_drawing(chunk: str) -> bool:
    """Whether it is spaced out, and less than half of it is words."""
    lines = chunk.split("\n")
    if heading_of(chunk) or _is_table(lines):
        return False
    spaced = any(_GAP.search(line.strip()) or not _WORD.search(line) for line in lines)
    alone = len(lines) == 1 and not _GAP.search(chunk.strip())
    in_words = sum(map(len, _WORD.findall(chunk)))
    return spaced and not alone and 2 * in_words < len("".join(chunk.split()))


def is_legend(chunk: str) -> bool:
    """For a piece of a diagram: it is sentences, and nothing in it has to line up."""
    return bool(_TWO_WORDS.match(chunk)) and not _INNER_GAP.search(chunk)


def _is_table(lines: list[str]) -> bool:
    return len(lines) > 1 and bool(_TABLE_RULE.fullmatch(lines[1]))


def _written(lines: list[str]) -> Iterator[Block]:
    if title := heading_of("\n".join(lines)):
        yield Heading(title)
        lines = lines[1 if _HASHES.match(lines[0]) else 2 :]
    if not lines:
        return
    if _is_table(lines):
        yield _ruled_table(lines)
    elif _MARKER.match(lines[0]):
        yield _items(lines)
    elif lines[0].startswith(" "):
        yield from _indented(dedent("\n".join(lines)).split("\n"))
    elif len(lines) == 1 and _USAGE.fullmatch(lines[0]):
        yield Command(lines[0])
    else:
        runs = [list(run) for _, run in groupby(lines, key=lambda line: line.startswith(" "))]
        if len(runs) % 2 == 0 and all(_USAGE.fullmatch("\n".join(run)) for run in runs[::2]):
            terms = zip(runs[::2], runs[1::2], strict=True)
            yield Items([(term[0], _unfolded(meaning)) for term, meaning in terms], terms=True)
        else:
            for number, run in enumerate(runs):
                yield from _written(run) if number % 2 else [Paragraph(_unfolded(run))]


def _indented(lines: list[str]) -> Iterator[Block]:
    rows = [_GAP.split(line) for line in lines]
    if len(rows) > 1 and len(rows[0]) > 2 and len(set(map(len, rows))) == 1:
        yield Table(rows[0], rows[1:])
    elif len(rows[0]) > 1:
        terms: list[tuple[str, str]] = []
        for term, *meaning in rows:
            if not term and terms:  # the last meaning goes on
                term, earlier = terms.pop()
                meaning.insert(0, earlier)
            terms.append((term, " ".join(meaning)))
        yield Items(terms, terms=True)
    elif re.match("[A-Z][a-z]|A ", lines[0]) or lines[-1].endswith((".", ":")):
        yield Paragraph(_unfolded(lines))
    else:
        yield from map(Command, lines)


def _items(lines: list[str]) -> Items:
    items: list[tuple[str, str]] = []
    for line in lines:
        if marker := _MARKER.match(line):
            items.append((marker[0].strip(), line[marker.end() :]))
        else:
            items[-1] = items[-1][0], f"{items[-1][1]} {line.strip()}"
    return Items(items)


def _ruled_table(lines: list[str]) -> Table:
    spans = [dashes.span() for dashes in re.finditer("-+", lines[1])]
    head, _, *body = ([line[start:end].strip() for start, end in spans] for line in lines)
    rows: list[list[str]] = []
    for cells in body:
        if rows and not cells[0]:  # a folded row goes on
            cells = [f"{a} {b}".strip() for a, b in zip(rows.pop(), cells, strict=True)]
        rows.append(cells)
    return Table(head, rows)


def _unfolded(lines: list[str]) -> str:
    text = lines[0].strip()
    for above, line in pairwise(lines):
        folded = len(above) + 1 + len(line.split()[0]) > _FULL_LINE
        text += (" " if folded else "\n") + line.strip()
    return text
