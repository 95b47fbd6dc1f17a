"""HTML as the plain text that its writer saw, with "> " before what is quoted."""

import re
from typing import TYPE_CHECKING, NamedTuple

from pbm._mail.format.html_limits import within_limits

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_UNSEEN = re.compile("head|title|style|script|template|svg|xml|-comment")
_BLOCK = re.compile(
    "p|div|blockquote|pre|h[1-6]|[uod]l|li|d[dt]|table|tr|hr|section|article|header|footer|center"
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
#: In an id, class or name. Apple Mail gives its own id to whatever is typed near the signature.
_SIGNATURE = re.compile(r"(?<!applemail)signature|_rc_sig", re.IGNORECASE)
_OUTLOOK_HEADERS = re.compile("divRplyFwdMsg|OutlookMessageHeader|reference-message-container")
_OUTLOOK_RULE = re.compile("border-top:solid#(?:e1e1e1|b5c4df)")
#: How a text part says that all below is quoted.
_QUOTE_BELOW = "-----Original Message-----"
_EMOJI = re.compile(r"[^\w\0-\x7f]{1,12}")
_BARE_LINK = re.compile(r"[^\s.]+\.\S+")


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


class _Setting(NamedTuple):
    """What an element inherits from those around it."""

    page: _Page
    quoted: bool = False
    preformatted: bool = False
    in_link: bool = False


def html_to_text(html: str) -> tuple[str, str]:
    """The text of the page and, apart, its marked signature; or PastLimit if it nests deeply."""
    from selectolax.lexbor import LexborHTMLParser

    page, signature = _Page(), _Page()
    body = LexborHTMLParser(within_limits(html)).body
    # A stack, as each reply in a long history nests deeper. None stands for the end of a block.
    waiting: list[tuple[LexborNode | str | None, _Setting]] = [(body, _Setting(page))]
    while waiting:
        node, setting = waiting.pop()
        if node is None:
            setting.page.end_line()
        elif isinstance(node, str):
            setting.page.write(node, setting.quoted, setting.preformatted)
        elif (tag := node.tag or "-comment") == "br":
            setting.page.end_line(even_if_empty=True)
        elif tag == "-text":
            setting.page.write(node.text_content or "", setting.quoted, setting.preformatted)
        elif not _UNSEEN.fullmatch(tag) and "display:none" not in (style := _style(node)):
            preformatted = setting.preformatted or tag == "pre" or "white-space:pre" in style
            inner = _setting_of(node, setting, preformatted, page, signature)
            if _BLOCK.fullmatch(tag):
                setting.page.end_line()
                waiting.append((None, inner))
            waiting += [(each, inner) for each in reversed(_contents(node, setting, inner))]
    page.end_line()
    signature.end_line()
    return "\n".join(page.lines), "\n".join(signature.lines)


def _setting_of(
    node: "LexborNode", outer: _Setting, preformatted: bool, page: _Page, signature: _Page
) -> _Setting:
    if outer.quoted:  # most of a reply, in which signatures and links do not matter
        return outer if preformatted == outer.preformatted else _Setting(page, True, preformatted)
    quoted = _is_quote(node)
    if not (quoted or _is_outlooks_quote(node)):
        page = signature if _SIGNATURE.search(_names(node)) else outer.page
    return _Setting(page, quoted, preformatted, outer.in_link or "href" in node.attrs)


def _contents(
    node: "LexborNode", outer: _Setting, inner: _Setting
) -> "list[LexborNode | str | None]":
    """The element's children, with any text that stands for what the element itself shows."""
    children: list[LexborNode | str | None] = list(node.iter(include_text=True))
    if node.tag in ("td", "th"):
        return [" ", *children]
    if inner.quoted:
        return children
    if _is_outlooks_quote(node):
        return [_QUOTE_BELOW, None, *children]
    if node.tag == "img" and _EMOJI.fullmatch(alt := node.attrs.get("alt") or ""):
        return [alt]
    target = node.attrs.get("href") or ""
    if target.startswith(("http://", "https://")) and not outer.in_link:
        words = node.text().strip()
        if words and not _BARE_LINK.fullmatch(words):
            return [*children, f" <{target}>"]
    return children


def _style(node: "LexborNode") -> str:
    return (node.attrs.get("style") or "").lower().replace(" ", "")


def _names(node: "LexborNode") -> str:
    return " ".join(node.attrs.get(key) or "" for key in ("id", "class", "name"))


def _is_quote(node: "LexborNode") -> bool:
    if node.tag != "blockquote":
        return "yahoo_quoted" in _names(node)
    # The "indent" button of an editor makes a blockquote too, but a borderless one.
    indented = "border:none" in _style(node) and "border-left" not in _style(node)
    return not indented or node.attrs.get("type") == "cite"


def _is_outlooks_quote(node: "LexborNode") -> bool:
    """Its header lines have an element of their own, but what they introduce has none."""
    return bool(_OUTLOOK_HEADERS.search(_names(node)) or _OUTLOOK_RULE.search(_style(node)))
