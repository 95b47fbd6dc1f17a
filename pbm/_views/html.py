"""Blocks as the HTML part of a letter."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from urllib.parse import quote

from pbm._text import printable
from pbm._views import html_style as style
from pbm._views.blocks import (
    Banner,
    Block,
    Board,
    Buttons,
    Card,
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
    Place,
    Quote,
    SmallPrint,
    Table,
    Verbatim,
    walk,
)
from pbm._views.html_tables import table
from pbm._views.layout import blocks_in, is_legend
from pbm._views.quote_markers import BOARD_OPENING, CHAT_OPENING, PREVIEW_OPENING

#: Gmail clips a part at 102 KB, and the transfer encoding may add a few per cent.
MOST_BYTES = 88_000
_PREVIEW_WORDS = 20
#: A preview is made up to this length with blanks, or an inbox would add what comes next.
_PREVIEW_LENGTH = 90
_TWO_BLANKS = "&#847;&nbsp;"
#: So many keys and names of their groups fit across the narrowest phone.
_CELLS_IN_ROW = 8
_LETTERS_IN_ROW = 32
#: More than this are shown as keys, which take a third of the bytes.
_MOST_LARGE_BUTTONS = 8
_REFUSALS = ("reject", "decline", "chat")
_BACKTICKS = re.compile(r"`([^`\n]+)`")
_HYPHENATED = re.compile(
    r"(?<![\w-])(?:-[a-z]{2,12}(?:=\w{1,8})?|\w{0,5}[0-9]\w{0,4}-\w{1,5})\b(?!-)"
)
_LEFT_OUT = SmallPrint([Paragraph("(A long piece is left out here. The plain-text part has it.)")])

_HEAD = f"""\
<!DOCTYPE html>
<html lang="en"><head>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no, date=no, address=no">
<style>{style.SHEET}</style>
</head><body style="{style.BODY}">
"""


def render(
    blocks: Sequence[Block], address: str, link_subject: str, sources: Mapping[Picture, str]
) -> str:
    """The page, in ASCII. Buttons write to `address`. `sources` has the drawn pictures."""
    mailto = f"mailto:{quote(address, '@')}?subject={_quoted(link_subject)}&body="
    writer = _Writer(mailto, sources)
    # What is not prose goes, the largest first, until the page is small enough.
    while len(page := _page(_preview(blocks), writer.all(blocks))) > MOST_BYTES:
        bulky = [
            block
            for block in walk(blocks)
            if isinstance(block, Table | Diagram | Keypad) and block not in writer.left_out
        ]
        if not bulky:
            break
        bulky.sort(key=lambda block: (isinstance(block, Keypad), -len(writer.one(block))))
        writer.left_out.append(bulky[0])
    return page


def _page(preview: str, content: str) -> str:
    """In ASCII it is sent as it is. Quoted-printable would lengthen every "=" of its markup."""
    page = f'{_HEAD}{preview}<div style="{style.PAGE}">\n{content}\n</div></body></html>\n'
    return printable(page).encode("ascii", "xmlcharrefreplace").decode()


def _preview(blocks: Sequence[Block]) -> str:
    """What an inbox shows beside the Subject. Other letters than boards begin with their point."""
    inside = blocks[0].blocks if blocks and isinstance(blocks[0], Board) else ()
    said = [f"{block.text}. {block.gist}" for block in inside if isinstance(block, Banner)]
    if not said:
        return ""
    for block in inside:
        if isinstance(block, Quote):
            said.append(f"{block.name}: {' '.join(block.words.split()[:_PREVIEW_WORDS])}"[:160])
    line = " ".join(" ".join(said).split())
    blanks = _TWO_BLANKS * ((_PREVIEW_LENGTH - len(line)) // 2)
    return _tag("div", style.HIDDEN, f"&#{ord(PREVIEW_OPENING)};{escape(line)}\n{blanks}")


class _Writer:
    def __init__(self, mailto: str, sources: Mapping[Picture, str]) -> None:
        self._mailto, self._sources = mailto, sources
        self.left_out: list[Block] = []

    def all(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.one, blocks))

    def one(self, block: Block) -> str:
        if block in self.left_out:
            block = _LEFT_OUT
        match block:
            case Paragraph(text):
                return f"<p>{_prose(text)}</p>"
            case Heading(text):
                opens = text.startswith((BOARD_OPENING, CHAT_OPENING))
                look = style.TITLE if opens else style.HEADING
                return _tag("h2", look, escape(text))
            case Command(text):
                return _tag("div", style.COMMAND, escape(text))
            case Link(label, url):
                look = style.BUTTON + style.BUTTON_COLOURS["yes"]
                return _captioned("", _button(label, escape(url), look, style.BUTTON_LINK))
            case Diagram(text):
                return _diagram(text)
            case Table():
                return table(block)
            case Items():
                return _items(block)
            case Quote(name, words):
                writer = _tag("div", style.QUOTE_NAME, f"{escape(name)} writes:")
                return _tag("div", style.QUOTE, f'{writer}<div dir="auto">{_lines(words)}</div>')
            case Verbatim(text):
                return self.all(blocks_in(text))
            case Banner():
                return _banner(block)
            case Picture():
                return self._picture(block)
            case Buttons():
                return self._buttons(block)
            case Keypad():
                return self._keypad(block)
            case Board():
                return self._board(block)
            case SmallPrint([Paragraph(text)]):
                return _tag("p", style.SMALL, _prose(text))
            case SmallPrint(blocks):
                return _tag("div", style.SMALL, self.all(blocks))
            case HowToPlay(lines):
                told = [_tag("div", style.HOW_TO_PLAY_LINE, _prose(line)) for line in lines]
                return _tag("div", style.HOW_TO_PLAY, "\n".join(["<b>How to play</b>", *told]))
            case Group(blocks):
                return self.all(blocks)

    def _board(self, board: Board) -> str:
        drawn = any(isinstance(block, Picture) and block in self._sources for block in board.blocks)
        places = [
            Place.PICTURE if place == Place.DIAGRAM and not drawn else place
            for place in board.places
        ]
        order = sorted(range(len(places)), key=places.__getitem__)
        if not isinstance(board, Card):
            return self.all(board.blocks[index] for index in order)
        shown = [board.blocks[index] for index in order if places[index] < Place.RECORD]
        inside = [
            _tag("h2", style.BOARD_CARD_TITLE, escape(block.text))
            if isinstance(block, Heading)
            else self._picture(block, style.SMALL_PICTURE_WIDTH)
            if isinstance(block, Picture)
            else self.one(block)
            for block in shown
        ]
        return _tag("div", style.BOARD_CARD, "\n".join(inside))

    def _picture(self, picture: Picture, width: int = style.PICTURE_WIDTH) -> str:
        if picture not in self._sources:
            return ""
        words = escape(picture.caption or "A picture of the board, which is also drawn in text")
        source = escape(self._sources[picture])
        look = f"{style.PICTURE};max-width:{width}px"
        image = f'<img src="{source}" width="{width}" style="{look}"\nalt="{words}">'
        caption = _tag("div", style.CAPTION, words) if picture.caption else ""
        return _tag("div", style.PARAGRAPH, image + caption)

    def _buttons(self, block: Buttons) -> str:
        if len(block.choices) > _MOST_LARGE_BUTTONS:
            longest = max(len(label) for label, _ in block.choices)
            columns = max(1, min(_CELLS_IN_ROW, _LETTERS_IN_ROW // (longest + 1)))
            return self._keypad(Keypad([("", block.choices)], block.caption), columns)
        found = []
        for label, reply in block.choices:
            target = self._mailto + _quoted(reply)
            if ink := style.CARD_COLOURS.get(label[-1:]) if len(label) <= 3 else None:
                found.append(_button(label, target, style.CARD, style.CARD_LINK + ink))
            else:
                colour = style.BUTTON_COLOURS["no" if reply.endswith(_REFUSALS) else "yes"]
                found.append(_button(label, target, style.BUTTON + colour, style.BUTTON_LINK))
        return _captioned(block.caption, "".join(found))

    def _keypad(self, block: Keypad, columns: int = _CELLS_IN_ROW) -> str:
        """As cells, since classic Outlook gives nothing else a size. Cells need no end tag."""
        rows: list[list[str]] = [[]]
        for name, choices in block.groups:
            head = [f"<th>{_escaped(name)}:"] if name else []
            keys = [
                f'<td><a\nhref="{self._mailto}{_quoted(reply)}">{_escaped(label)}</a>'
                for label, reply in choices
            ]
            # Groups share a row if they fit. A long one is folded, and each row has its name.
            room = columns - len(head)
            for at in range(0, len(keys), room):
                cells = head + keys[at : at + room]
                if not name or len(rows[-1]) + len(cells) > columns:
                    rows.append([])
                rows[-1] += cells
        # An empty row gives the columns their width.
        widths = f"<td width={style.KEYPAD_WIDTH // columns}>" * max(map(len, rows))
        lines = "".join([f"<tr {style.KEYS_ROW}>{''.join(row)}" for row in rows if row])
        return _captioned(block.caption, f"<table {style.KEYS}><tr>{widths}{lines}</table>")


def _button(label: str, target: str, cell_look: str, link_look: str) -> str:
    """A table of one cell, or classic Outlook would run the labels together."""
    # The line break is inside the tag, where it cannot become a gap between two buttons.
    link = f'<a href="{target}"\nstyle="{link_look}">{escape(label)}</a>'
    return f'<table {style.BUTTON_TABLE}><tr><td style="{cell_look}">{link}</td></tr></table>'


def _tag(name: str, look: str, inside: str) -> str:
    return f'<{name} style="{look}">{inside}</{name}>'


#: For the labels of keys, which are the same in letter after letter.
_escaped = lru_cache(maxsize=1024)(escape)


@lru_cache(maxsize=4096)
def _quoted(text: str) -> str:
    return quote(text.replace("\n", "\r\n"), safe=":")  # as RFC 6068 has line breaks and colons


def _lines(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>\n")


def _prose(text: str) -> str:
    text = _lines(text)
    if "-" in text:  # the search is slow
        text = _HYPHENATED.sub(lambda word: _tag("span", style.UNBROKEN, word[0]), text)
    return _BACKTICKS.sub(lambda code: _tag("code", style.CODE, code[1]), text)


def _captioned(caption: str, buttons: str) -> str:
    above = _tag("div", style.BUTTONS_CAPTION, escape(caption)) if caption else ""
    return _tag("div", style.PARAGRAPH, above + buttons)


def _banner(banner: Banner) -> str:
    inside = _tag("h1", style.BANNER_TEXT, escape(banner.text))
    if banner.detail:
        inside += _tag("div", style.BANNER_DETAIL, escape(banner.detail))
    return _tag("div", style.BANNER + style.BANNER_COLOURS[banner.mood], inside)


def _items(block: Items) -> str:
    if block.terms:
        lines = [
            _tag(
                "div", style.TERM, _tag("code", style.TERM_NAME, escape(term)) + _prose(f"\n{text}")
            )
            for term, text in block.items
        ]
    else:
        bullets = {"-": "&bull;", "*": "&bull;"}
        lines = [
            _tag(
                "div",
                style.ITEM,
                _tag("span", style.MARKER, bullets.get(mark, escape(mark))) + _prose(text),
            )
            for mark, text in block.items
        ]
    return _tag("div", style.PARAGRAPH, "\n".join(lines))


@lru_cache(maxsize=16)  # the letters about one move leave together
def _diagram(text: str) -> str:
    """The type shrinks to fit the screen while it can be read. Past that, the diagram scrolls."""
    pieces, columns = [], 1
    for chunk in text.split("\n\n"):
        if is_legend(chunk):
            pieces.append(_tag("span", style.DIAGRAM_PROSE, escape(chunk, quote=False)))
        else:
            pieces.append(escape(chunk, quote=False))
            columns = max(columns, *map(len, chunk.split("\n")))
    # A client that drops the second size keeps the first.
    size = f"font-size:11px;font-size:clamp(8px,calc((100vw - 42px)/{0.61 * columns:.1f}),12px)"
    return _tag("pre", f"{style.DIAGRAM};{size}", "\n" + "\n\n".join(pieces))
