"""Blocks as plain text, for a mail or a terminal."""

from collections.abc import Iterable

from pbm._text import table, wrap
from pbm._views.blocks import (
    Banner,
    Block,
    Board,
    Buttons,
    Command,
    Diagram,
    Group,
    Heading,
    HowToPlay,
    Items,
    Keypad,
    Link,
    Paragraph,
    Picture,
    Quote,
    Table,
    Verbatim,
)


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_text, blocks)))


def _text(block: Block) -> str:
    match block:
        case Paragraph(text, indent):
            return wrap(text, indent)
        case Heading(text) | Diagram(text) | Verbatim(text):
            return text
        case Command(text):
            return f"  {text}"
        case Link(label, url):
            return f"{label}:\n  {url}"
        case Table(head, rows, right):
            return table(head, rows, right)
        case Quote(name, words):
            lines = "\n".join(f"  {line}".rstrip() for line in words.split("\n"))
            return f"{name} writes:\n{wrap(lines, '  ')}"
        case Items(items):
            return "\n".join(wrap(f"{mark} {words}", "  ") for mark, words in items)
        case HowToPlay(lines):
            return "\n".join(["How to play:", *(wrap(f"- {line}", "  ") for line in lines)])
        case Banner() | Picture() | Buttons() | Keypad():
            return ""
        case Board(blocks):
            return render(blocks)
        case Group(blocks):
            return "\n".join(filter(None, map(_text, blocks)))
