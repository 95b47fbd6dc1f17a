"""The MIME structure of a mail: the standard parser, stopped as soon as a limit is passed."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import Compat32
from email.utils import decode_params, quote, unquote
from functools import cached_property, partial
from typing import Any, cast

from pbm._charsets import to_text
from pbm._mail.format import limits
from pbm._mail.format.limits import SIMPLER

_BLANK_LINE = re.compile(rb"(?:\A|\n)\r?\n")
_HEADER_START = re.compile(rb"^([!-9;-~]+)[ \t]*:", re.MULTILINE)
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]+:|[ \t]).*\n?", re.MULTILINE)
_FOLD = re.compile(r"\r?\n[ \t]")
#: `get_param` takes a comment, or what follows a missing semicolon, as part of the value.
_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"?|([^;\s]*))')
#: The parser compiles each boundary into a pattern, which Python then keeps.
_CONTENT_TYPE_CHARS = 1000
_FED_AT_ONCE = 64 * 1024


@dataclass
class _Tally:
    """What all the parts of one mail come to."""

    parts: int = 0
    header_bytes: int = 0
    #: Of the part that is being read.
    depth: int = 0
    deep_lines: int = 0


class Part(Message):
    """A whole mail or one part of it. Headers past the limits are left out."""

    def __init__(self, policy: Any, tally: _Tally | None = None) -> None:
        super().__init__(policy)
        self.children: list[Part] = []
        self._depth = 0
        self._tally = tally or _Tally()
        #: By name in lower case. The standard `get` goes through all the headers for each name.
        self._by_name: dict[str, list[str]] = {}

    def has(self, name: str) -> bool:
        return name in self._by_name

    def header(self, name: str) -> str:
        return _one_line(self._by_name[name][0]) if name in self._by_name else ""

    def headers(self, name: str) -> list[str]:
        return list(map(_one_line, self._by_name.get(name, ())))

    def word(self, name: str) -> str:
        """A header's value in lower case, without parameters or a comment."""
        return self.header(name).partition(";")[0].partition("(")[0].strip().lower()

    @cached_property
    def kind(self) -> str:
        return self.word("content-type") or "text/plain"

    @cached_property
    def parameters(self) -> dict[str, str]:
        """Those of the Content-Type."""
        found = _PARAMETER.findall(self.header("content-type")[:_CONTENT_TYPE_CHARS])
        pairs = [(key.lower(), f'"{quote(quoted or bare)}"') for key, quoted, bare in found]
        try:
            _, *joined = decode_params([(self.kind, ""), *pairs])
        except TypeError:  # raised when only some of a value's RFC 2231 pieces are numbered
            return {}
        return {key: unquote(each[2] if isinstance(each, tuple) else each) for key, each in joined}

    @cached_property
    def content(self) -> bytes:
        """The body, out of its transfer encoding. A part with children has none."""
        if encoding := self.word("content-transfer-encoding"):
            # The standard library needs the bare name of the encoding.
            self.replace_header("content-transfer-encoding", encoding)
        return cast(bytes | None, self.get_payload(decode=True)) or b""

    # The methods below are called by the standard parser.

    def get_content_type(self) -> str:
        """An enclosed mail stays as bytes: it is not its sender's writing, and has no limits."""
        return self.kind if self.kind.startswith("multipart/") else "application/octet-stream"

    def get_boundary(self, failobj: Any = None) -> Any:
        boundary = self.parameters.get("boundary", "").rstrip()
        return boundary.encode().decode("ascii", "surrogateescape") or failobj

    def attach(self, payload: Any) -> None:
        payload._depth = self._depth + 1
        self._tally.parts += 1
        self._tally.depth = payload._depth
        limits.check(payload._depth, limits.MAX_MIME_DEPTH, "levels of nested parts", SIMPLER)
        limits.check(self._tally.parts, limits.MAX_MIME_PARTS, "parts", "with fewer attachments")
        self.children.append(payload)
        super().attach(payload)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        """A picture or a large file is never read, so it need take no memory."""
        is_read = self.kind.startswith(("text", "message/", "multipart/")) or (
            self.kind.startswith("application/") and len(payload or "") < 2 * limits.MAX_FILE_BYTES
        )
        super().set_payload(payload if is_read else "", charset)

    def set_raw(self, name: str, value: str) -> None:
        if self._depth:
            self._tally.header_bytes += len(f"{name}: {value}\n")
            _check_header_bytes(self._tally.header_bytes)
        if len(self) < limits.MAX_HEADERS:
            super().set_raw(name, value)
            self._by_name.setdefault(name.lower(), []).append(value)


def _one_line(value: str) -> str:
    """As text, even where the header has raw bytes."""
    return to_text(_FOLD.sub(" ", value).encode(errors="surrogateescape")).strip()


class _Policy(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return _one_line(value)


_POLICY = _Policy(message_factory=Part)


def parse(raw: bytes) -> Part:
    """The mail with all its parts, or PastLimit."""
    limits.check(len(raw), limits.MAX_MAIL_BYTES, "bytes", "without large attachments")
    head = _head(raw)
    _check_header_bytes(len(head))
    _check_lines(raw)
    headers = _headers_in(head)
    limits.check(len(_HEADER_START.findall(headers)), limits.MAX_HEADERS, "headers", SIMPLER)
    tally = _Tally()
    parser = BytesFeedParser(policy=_POLICY.clone(message_factory=partial(Part, tally=tally)))
    parser.feed(headers)
    for start in range(len(head), len(raw), _FED_AT_ONCE):
        parser.feed(piece := raw[start : start + _FED_AT_ONCE])
        if tally.depth > limits.USUAL_MIME_DEPTH:
            tally.deep_lines += len(piece.splitlines())
            what = f"lines in parts that are nested over {limits.USUAL_MIME_DEPTH} deep"
            limits.check(tally.deep_lines, limits.MAX_DEEP_LINES, what, SIMPLER)
    return cast(Part, parser.close())


def parse_start(raw: bytes) -> Part:
    """Enough of a mail that is past a limit to address the refusal, or to read it as a bounce."""
    head = _head(raw)
    mail = cast(Part, BytesHeaderParser(policy=_POLICY).parsebytes(_headers_in(head)))
    mail.set_payload(raw[len(head) : len(head) + limits.BOUNCE_BYTES])
    return mail


def _head(raw: bytes) -> bytes:
    """As far as the first blank line, or one byte past the limit."""
    stop = limits.MAX_HEADER_BYTES + 1
    blank = _BLANK_LINE.search(raw, 0, stop)
    return raw[: blank.end() if blank else stop]


def _headers_in(head: bytes) -> bytes:
    """The parser starts the body at a malformed line, which would hide a From below it."""
    lines = head.replace(b"\r\n", b"\n").replace(b"\r", b" ").removeprefix(BOM_UTF8).lstrip()
    return _STRAY_LINE.sub(b"", _HEADER_START.sub(rb"\1:", lines + b"\n")) + b"\n"


def _check_header_bytes(size: int) -> None:
    limits.check(size, limits.MAX_HEADER_BYTES, "bytes of headers", SIMPLER)


def _check_lines(raw: bytes) -> None:
    most, start = limits.MAX_LINE_BYTES, 0
    while len(raw) - start > most:
        last_break = raw.rfind(b"\n", start, start + most + 1)
        if last_break < 0:
            limits.check(most + 1, most, "bytes in one line", SIMPLER)
        start = last_break + 1
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    limits.check(lines, limits.MAX_MAIL_LINES, "lines in all", "without large attachments")
