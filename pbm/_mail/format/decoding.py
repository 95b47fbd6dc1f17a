"""Bytes to text: transfer encodings, charsets and encoded words, however mislabelled."""

import binascii
import codecs
import re
from contextlib import suppress
from encodings.aliases import aliases

# Only listed names are looked up: Python has codecs that are no charsets, and remembers every
# name that it is asked for.
_CODECS = {name: name for name in [*aliases.values(), "koi8_u", "cp874"]} | aliases
_CODECS |= {"windows_874": "cp874", "iso_8859_8_i": "iso8859_8", "x_sjis": "shift_jis"}
#: Clients name the small charset and use the large one.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
}
#: Labels that clients apply without looking.
_DEFAULTS = {"ascii", "latin_1", "cp1252"}

_NOT_BASE64 = bytes(byte for byte in range(256) if not re.match(rb"[A-Za-z0-9+/=]", bytes([byte])))
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bBqQ])\?([^?]*)\?=")


def decode_text(data: bytes, charset: str = "") -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    codec = _CODECS.get(charset.lower().replace("-", "_"), "ascii")
    if codec not in _DEFAULTS:
        # LookupError is for a codec that does not make text, or is for another platform.
        with suppress(LookupError, ValueError, RuntimeError):
            return data.decode(_SUPERSETS.get(codec, codec), "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def decode_transfer(data: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(data)
    if encoding == "base64":
        digits = data.translate(None, _NOT_BASE64).partition(b"=")[0]
        return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")
    return data


def decode_words(header: str) -> str:
    """Undo RFC 2047. Neighbouring words are joined first, as clients split characters."""
    if "=?" not in header:
        return header
    before, *rest = _ENCODED_WORD.split(header)
    pieces, pending = [before], b""
    for at in range(0, len(rest), 4):
        charset, encoding, word, after = rest[at : at + 4]
        if encoding in "bB":
            pending += decode_transfer(word.encode(), "base64")
        else:
            pending += binascii.a2b_qp(word.encode(), header=True)
        following = rest[at + 4].lower() if at + 4 < len(rest) and not after.strip() else None
        if following != charset.lower():
            pieces += decode_text(pending, charset.partition("*")[0]), "" if following else after
            pending = b""
    return "".join(pieces)
