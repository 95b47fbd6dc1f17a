"""Text in a header that is written as RFC 2047's encoded words."""

import re
from email.errors import HeaderParseError
from email.header import decode_header

from pbm._charsets import to_text
from pbm._mail.format.limits import MAX_SUBJECT_CHARS

_WORD = r"=\?[^?\s]{1,40}\?[bBqQ]\?[^?]*\?="
#: Neighbours are decoded together, as clients split a character between them. The rest is kept
#: from `decode_header`, which garbles raw UTF-8 and takes quadratic time over unclosed words.
_WORDS = re.compile(rf"{_WORD}(?:[ \t]*{_WORD})*")
_RAW_BYTE = re.compile(rb"[^\t -~]")
#: The longest Subject fits, in any charset. Decoding more would only delay its refusal.
_DECODED_CHARS = 20 * MAX_SUBJECT_CHARS


def decode_words(header: str) -> str:
    return _WORDS.sub(_decoded, header[:_DECODED_CHARS]) + header[_DECODED_CHARS:]


def _decoded(words: re.Match[str]) -> str:
    escaped = _RAW_BYTE.sub(lambda byte: b"=%02X" % ord(byte[0]), words[0].encode())
    try:
        pieces = decode_header(escaped.decode())
    except HeaderParseError:
        return words[0]
    return "".join(to_text(data, (charset or "").partition("*")[0]) for data, charset in pieces)
