"""HTML as the plain text that its writer saw, with "> " before what is quoted."""

import re
from typing import TYPE_CHECKING

from pbm._mail.format.taming import tamed

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_UNSEEN = re.compile("head|title|style|script|template|svg|xml|-comment")
_BLOCK = re.compile(
    "p|div|blockquote|pre|h[1-6]|[uod]l|li|d[dt]|table|tr|hr|section|article|header|footer|center"
)
_SPACES = re.compile(r"[ \t\r\n\f]+")


class _Page:
    """Lines of text, written a piece at a time."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []

    def write(self, text: str, quoted: bool, preformatted: bool) -> None:
        if not preformatted:
            text = _SPACES.sub(" ", text)
            if not self.pieces or self.pieces[-1].endswith(" "):
                text = text.lstrip(" ")
        if quoted:
            text = text.replace("\n", "\n> ")
            if text and not self.pieces:
                self.pieces.append("> ")
        if text:
            self.pieces.append(text)

    def end_line(self, even_if_empty: bool = False) -> None:
        if self.pieces or even_if_empty:
            # Editors write a typed space as a no-break one wherever HTML would drop it.
            self.lines.append("".join(self.pieces).replace("\xa0", " "))
            self.pieces = []


def html_to_text(html: str) -> str:
    """The text of the page, or PastLimit if it nests too deeply."""
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(tamed(html)).body
    page = _Page()
    # A stack, as each reply in a long history nests deeper. None stands for the end of a block.
    waiting: list[tuple[LexborNode | None, bool, bool]] = [(body, False, False)]
    while waiting:
        node, quoted, preformatted = waiting.pop()
        if node is None:
            page.end_line()
            continue
        tag = node.tag or "-comment"
        if tag == "-text":
            page.write(node.text_content or "", quoted, preformatted)
        elif tag == "br":
            page.end_line(even_if_empty=True)
        elif not _UNSEEN.fullmatch(tag):
            style = (node.attrs.get("style") or "").lower().replace(" ", "")
            if "display:none" in style:
                continue
            if _BLOCK.fullmatch(tag):
                page.end_line()
                waiting.append((None, False, False))
            elif tag in ("td", "th"):
                page.write(" ", quoted, preformatted=False)
            quoted = quoted or _is_quote(node, style)
            preformatted = preformatted or tag == "pre" or "white-space:pre" in style
            children = list(node.iter(include_text=True))
            waiting += [(child, quoted, preformatted) for child in reversed(children)]
    page.end_line()
    return "\n".join(page.lines)


def _is_quote(node: "LexborNode", style: str) -> bool:
    if node.tag != "blockquote":
        return "yahoo_quoted" in (node.attrs.get("class") or "")
    # The "indent" button of an editor makes a blockquote too, but a borderless one.
    indented = "border:none" in style and "border-left" not in style
    return not indented or node.attrs.get("type") == "cite"
