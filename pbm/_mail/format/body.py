"""The body of a mail as plain text, with its quotes still in."""

import re
from typing import NamedTuple

from pbm._charsets import to_text
from pbm._mail.format import limits
from pbm._mail.format.encrypted import without_armour
from pbm._mail.format.limits import SHORTER
from pbm._mail.format.markup import html_to_text
from pbm._mail.format.parts import Part
from pbm._text import printable

_EMBEDDED_FILE = re.compile(rb";base64,[A-Za-z0-9+/=\r\n]+")


class Body(NamedTuple):
    text: str
    #: What the HTML marks as the sender's signature. It is not in `text`.
    signature: str


def has_two_forms(mail: Part) -> bool:
    """Whether the sender's client wrote the body both as text and as HTML."""
    return _text_parts(mail, prefer_html=True) != _text_parts(mail, prefer_html=False)


def read_body(mail: Part, *, prefer_html: bool = False) -> Body:
    texts, signatures = [], []
    size = lines = tags = 0
    for part in _text_parts(mail, prefer_html):
        data = part.content
        is_html = part.kind == "text/html"
        if is_html:
            data = _EMBEDDED_FILE.sub(b"", data)
            tags += data.count(b"<")
            limits.check(tags, limits.MAX_HTML_TAGS, "HTML tags", SHORTER)
        size += len(data)
        limits.check(size, limits.MAX_BODY_BYTES, "bytes of text", SHORTER)
        parameters = part.parameters
        text = to_text(data, parameters.get("charset", "")).replace("\r\n", "\n")
        if is_html:
            text, signature = html_to_text(text)
            signatures.append(printable(signature))
        text = printable(text)
        lines += text.count("\n")
        limits.check(lines, limits.MAX_BODY_LINES, "lines", SHORTER)
        if parameters.get("format", "").lower() == "flowed" and not is_html:
            text = _rejoin(text, parameters.get("delsp", "").lower() == "yes")
        texts.append(text)
    return Body(without_armour("\n".join(texts)), "\n".join(signatures))


def small_files(mail: Part) -> tuple[bytes, ...]:
    found, room = [], limits.MAX_FILE_BYTES
    for part in mail.walk():
        if _is_file(part) and 0 < len(part.content) <= room:
            found.append(part.content)
            room -= len(part.content)
    return tuple(found)


def _text_parts(part: Part, prefer_html: bool) -> list[Part]:
    """The parts that a client would show. Some clients split the text around each picture."""
    if not part.children:
        # A multipart with no parts has lost its boundary, and cannot be told from its files.
        return [part] if part.kind in ("text/plain", "text/html", "text") else []
    shown = [
        found
        for child in part.children
        if not _is_file(child) and (found := _text_parts(child, prefer_html))
    ]
    if part.kind == "multipart/alternative":
        return min(shown, key=lambda parts: _drawbacks(parts, prefer_html), default=[])
    if part.kind == "multipart/related":
        shown = shown[:1]
    return [found for parts in shown for found in parts]


def _is_file(part: Part) -> bool:
    disposition = part.header("content-disposition").lower()
    return disposition.startswith("attachment") or "filename" in disposition


def _drawbacks(parts: list[Part], prefer_html: bool) -> tuple[bool, bool]:
    first = parts[0]
    empty = len(parts) == 1 and not first.content.strip()
    return empty, (first.kind == "text/html") != prefer_html


def _rejoin(text: str, delete_space: bool) -> str:
    """Undo format=flowed (RFC 3676): a line that ends in a space runs on into the next."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        is_signature = content == "-- "
        if depth != open_depth or is_signature:
            pieces.append("\n> " if depth else "\n")
        flows = content.endswith(" ") and not is_signature
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]
