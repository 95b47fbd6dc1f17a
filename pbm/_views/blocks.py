"""What a letter is made of. `text.render` and `html.render` give each block its look."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any, Literal, get_args

from pbm._frozen import frozen


@frozen
class Heading:
    text: str


@frozen
class Paragraph:
    """Prose, which may be folded. Its line breaks stay."""

    text: str
    #: For the later lines of a folded one.
    indent: str = ""


@frozen
class Command:
    """Something for the reader to send, exactly as it stands."""

    text: str


@frozen
class Link:
    """To a page of our own site. It must hold no secret: mail is forwarded and scanned."""

    label: str
    url: str


@frozen
class Diagram:
    text: str


@frozen
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    #: The titles of the columns that are set flush right, with spaces between.
    right: str = ""


@frozen
class Items:
    """A list, as pairs of a marker and its words, or else of a term and its meaning."""

    items: Sequence[tuple[str, str]]
    terms: bool = False


@frozen
class Quote:
    """Somebody's words, which must not pass for the server's."""

    name: str
    words: str


@frozen
class Verbatim:
    """Text that is laid out already, such as a page of help."""

    text: str


@frozen
class Buttons:
    """Replies to send with a tap. Plain text has no buttons, so prose must name the replies too."""

    #: Each is a label and the reply that it prepares.
    choices: Sequence[tuple[str, str]]
    caption: str = ""


@frozen
class Keypad:
    """Many small buttons, in named groups."""

    groups: Sequence[tuple[str, Sequence[tuple[str, str]]]]
    caption: str = ""


@frozen
class Banner:
    """How a game stands for the reader, at a glance. Plain text has none."""

    text: str
    mood: Literal["act", "wait", "over"]
    detail: str = ""
    #: What follows `text` in an inbox's preview.
    gist: str = ""


@frozen
class HowToPlay:
    """How to play, in a few sentences."""

    lines: Sequence[str]


@frozen
class Picture:
    """It is drawn as the letter leaves, and left out if that fails."""

    game: str
    #: 0 for a picture in the game's help.
    board: int
    #: What a position's view calls it, or the number of the game's illustration.
    name: str
    caption: str = ""


@frozen
class Group:
    """Blocks that belong together, such as a sentence and the command that it leads to."""

    blocks: Sequence["Block"]


class SmallPrint(Group):
    """What most readers can pass over."""


class Place(IntEnum):
    """The order of a board's parts in HTML, where little fits on the first screen."""

    TOP = 0
    NEWS = 1
    WORDS = 2
    PICTURE = 3
    LINK = 4
    TO_DO = 5
    CLOCKS = 6
    RECORD = 7
    #: Without a picture, the diagram takes the picture's place.
    DIAGRAM = 8


@frozen
class Board(Group):
    """All that a letter says of one position, in the order of plain text."""

    #: One for each block.
    places: Sequence[Place]


class Card(Board):
    """One board of many. HTML leaves its record, and beside a picture its diagram, to the text."""


Block = (
    Heading | Paragraph | Command | Diagram | Table | Items | Quote | Verbatim
    | Buttons | Keypad | Banner | Picture | Group | SmallPrint | HowToPlay | Board | Card | Link
)  # fmt: skip

#: Unsent letters are stored under these names, with their fields in order.
_KINDS: dict[str, type[Any]] = {kind.__name__: kind for kind in get_args(Block)}
_ENCODER = json.JSONEncoder(
    default=lambda block: [type(block).__name__, *vars(block).values()], check_circular=False
)


def buttons(*choices: str | tuple[str, str]) -> Buttons:
    """From pairs of a label and a reply, or from replies that are their own labels."""
    return Buttons([(c.capitalize(), c) if isinstance(c, str) else c for c in choices])


def group(*parts: str | Block) -> Group:
    return Group(paragraphs(*parts))


def paragraphs(*parts: str | Block | None) -> list[Block]:
    """The blocks, with each string as a paragraph. What is empty is left out."""
    return [Paragraph(part) if isinstance(part, str) else part for part in parts if part]


def placed(*parts: tuple[Place, str | Block | None]) -> Board:
    """As `paragraphs`, with each part's place in HTML."""
    places = [place for place, part in parts if part]
    return Board(paragraphs(*[part for _, part in parts]), places)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, those within groups too."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)


def changed(blocks: Iterable[Block], change: Callable[[Block], Block]) -> list[Block]:
    """With `change` applied to every block but the groups, however deep it lies."""
    found = []
    for block in blocks:
        if not isinstance(block, Group):
            found.append(change(block))
        elif (inside := changed(block.blocks, change)) == block.blocks:
            found.append(block)
        else:
            found.append(replace(block, blocks=inside))
    return found


def to_json(blocks: Sequence[Block]) -> str:
    return _ENCODER.encode(blocks)


def from_json(stored: str) -> list[Block]:
    return [_block(*item) for item in json.loads(stored)]


def edit_json(stored: str, edit: Callable[[str], str]) -> str:
    """Stored blocks, with `edit` applied to every string in them."""

    def edited(value: Any) -> Any:
        if isinstance(value, list):
            return [edited(item) for item in value]
        return edit(value) if isinstance(value, str) else value

    return json.dumps(edited(json.loads(stored)))


def _block(kind: str, first: Any, *others: Any) -> Block:
    if issubclass(_KINDS[kind], Group):
        first = [_block(*item) for item in first]
    block: Block = _KINDS[kind](first, *others)
    return block
