"""What a letter is made of. A renderer, such as `text.render`, gives each block its look."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    """Prose, which may be folded. Its line breaks stay."""

    text: str
    #: For the later lines of a folded one.
    indent: str = ""


@dataclass(frozen=True)
class Command:
    """Something for the reader to send, exactly as it stands."""

    text: str


@dataclass(frozen=True)
class Diagram:
    text: str


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    #: The titles of the columns that are set flush right, with spaces between.
    right: str = ""


@dataclass(frozen=True)
class Quote:
    """Somebody's words, which must not pass for the server's."""

    name: str
    words: str


@dataclass(frozen=True)
class Verbatim:
    """Text that is laid out already, such as a page of help."""

    text: str


@dataclass(frozen=True)
class Buttons:
    """Replies to send with a tap. Plain text has no buttons, so prose must name the replies too."""

    #: Each is a label and the reply that it prepares.
    choices: Sequence[tuple[str, str]]
    caption: str = ""


@dataclass(frozen=True)
class Group:
    """Blocks that belong together, such as a sentence and the command that it leads to."""

    blocks: Sequence["Block"]


Block = Heading | Paragraph | Command | Diagram | Table | Quote | Verbatim | Buttons | Group

#: Unsent letters are stored under these names, with their fields in order.
_KINDS: dict[str, Callable[..., Block]] = {kind.__name__: kind for kind in get_args(Block)}


def buttons(*choices: str | tuple[str, str]) -> Buttons:
    """From pairs of a label and a reply, or from replies that are their own labels."""
    return Buttons([(c.capitalize(), c) if isinstance(c, str) else c for c in choices])


def group(*parts: str | Block) -> Group:
    return Group(paragraphs(*parts))


def paragraphs(*parts: str | Block | None) -> list[Block]:
    """The blocks, with each string as a paragraph. What is empty is left out."""
    return [Paragraph(part) if isinstance(part, str) else part for part in parts if part]


def to_json(blocks: Sequence[Block]) -> str:
    return json.dumps(blocks, default=lambda block: [type(block).__name__, *vars(block).values()])


def from_json(stored: str) -> list[Block]:
    return [_block(*item) for item in json.loads(stored)]


def edit_json(stored: str, edit: Callable[[str], str]) -> str:
    """Stored blocks, with `edit` applied to every string in them."""

    def edited(value: Any) -> Any:
        if isinstance(value, list):
            return [edited(item) for item in value]
        return edit(value) if isinstance(value, str) else value

    return json.dumps(edited(json.loads(stored)))


def _block(kind: str, *values: Any) -> Block:
    if kind == Group.__name__:
        return Group([_block(*item) for item in values[0]])
    return _KINDS[kind](*values)
