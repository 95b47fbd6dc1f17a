"""The MIME structure of a mail, as offsets into its bytes, so that no attachment is copied.

The standard parser builds every part in memory and takes several times as long.
"""

import re
from collections.abc import Iterator

from pbm._mail.format import limits
from pbm._mail.format.decoding import decode_text, decode_transfer
from pbm._mail.format.limits import SIMPLER

_BLANK_LINE = re.compile(rb"\n\r?\n")
_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"?|([^;\s]*))')
_DELIMITER_END = re.compile(rb"(--)|[ \t\r]{0,80}\n")


class Part:
    """A whole mail or one part of it. Headers past the limits are left out."""

    def __init__(self, raw: bytes, start: int, end: int) -> None:
        self.raw, self.end = raw, end
        self.children: list[Part] = []
        stop = min(end, start + limits.MAX_HEADER_BYTES + 1)
        if raw.startswith((b"\n", b"\r\n"), start, end):
            self.body_start = raw.index(b"\n", start) + 1
        else:
            blank = _BLANK_LINE.search(raw, start, stop)
            self.body_start = blank.end() if blank else stop
        self.header_bytes = self.body_start - start

        head = decode_text(raw[start : self.body_start]).replace("\r\n", "\n")
        lines = head.replace("\n ", " ").replace("\n\t", " ").strip().split("\n")
        self.header_count = len(lines)
        self.headers: dict[str, list[str]] = {}
        for line in lines[: limits.MAX_HEADERS]:
            name, colon, value = line.partition(":")
            if colon:
                self.headers.setdefault(name.rstrip().lower(), []).append(value.strip())
        self.kind = self.word("content-type") or "text/plain"

    def header(self, name: str) -> str:
        values = self.headers.get(name)
        return values[0] if values else ""

    def word(self, name: str) -> str:
        """A header's value in lower case, without parameters or a comment."""
        return self.header(name).partition(";")[0].partition("(")[0].strip().lower()

    def parameters(self, name: str = "content-type") -> dict[str, str]:
        found = _PARAMETER.findall(self.header(name))
        return {key.lower(): quoted or bare for key, quoted, bare in found}

    def content(self, most: int = limits.MAX_MAIL_BYTES) -> bytes:
        data = self.raw[self.body_start : min(self.end, self.body_start + most)]
        return decode_transfer(data, self.word("content-transfer-encoding"))

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def open_mail(raw: bytes) -> Part:
    """The mail's own headers. Nothing is refused yet, so that a refusal can be addressed."""
    start = raw.find(b"\n") + 1 if raw.startswith(b"From ") and raw[5:6] != b":" else 0
    return Part(raw, start, len(raw))


def find_parts(mail: Part) -> None:
    """Fill in the children of the mail and of its parts, or raise PastLimit."""
    limits.check(len(mail.raw), limits.MAX_MAIL_BYTES, "bytes", "without large attachments")
    limits.check(mail.header_bytes, limits.MAX_HEADER_BYTES, "bytes of headers", SIMPLER)
    limits.check(mail.header_count, limits.MAX_HEADERS, "headers", SIMPLER)
    _check_lines(mail.raw)
    count = header_bytes = 0
    waiting = [(mail, 1)]
    while waiting:
        parent, depth = waiting.pop()
        if not parent.kind.startswith("multipart/"):
            continue
        limits.check(depth, limits.MAX_MIME_DEPTH, "levels of nested parts", SIMPLER)
        for span in _spans(parent):
            count += 1
            limits.check(count, limits.MAX_MIME_PARTS, "parts", "with fewer attachments")
            if span:
                child = Part(mail.raw, *span)
                header_bytes += child.header_bytes
                limits.check(header_bytes, limits.MAX_HEADER_BYTES, "bytes of headers", SIMPLER)
                parent.children.append(child)
                waiting.append((child, depth + 1))


def _check_lines(raw: bytes) -> None:
    most, start = limits.MAX_LINE_BYTES, 0
    while len(raw) - start > most:
        last_break = raw.rfind(b"\n", start, start + most + 1)
        if last_break < 0:
            limits.check(most + 1, most, "bytes in one line", SIMPLER)
        start = last_break + 1


def _spans(parent: Part) -> Iterator[tuple[int, int] | None]:
    """Where each child lies. None is for a false delimiter, which counts towards the limit."""
    boundary = parent.parameters().get("boundary")
    if not boundary:
        return
    raw, delimiter = parent.raw, b"\n--" + boundary.encode()
    start, at = None, parent.body_start - 1
    while (found := raw.find(delimiter, at, parent.end)) >= 0:
        at = found + len(delimiter)
        ending = _DELIMITER_END.match(raw, at, parent.end)
        if ending is None:
            yield None
            continue
        if start is not None:
            yield start, max(start, found - (raw[found - 1] == ord("\r")))
        if ending[1]:
            return
        start = ending.end()
    if start is not None:
        yield start, parent.end
