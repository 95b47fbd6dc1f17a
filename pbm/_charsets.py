"""Bytes to text, for mail and for files."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from encodings.aliases import aliases
from typing import BinaryIO

import webencodings  # type: ignore[import-untyped]

#: Latin-1 has a character for every byte, so one of these always fits.
_UNLABELLED = ["utf_8", "utf_16", "cp1252", "latin_1"]

#: Mail has charsets that the web lacks or bans, such as UTF-7. Only listed names are looked up:
#: Python has codecs that are no charsets, and remembers every name that it is asked for.
_PYTHON_LABELS = {
    label: codec
    for alias, codec in aliases.items()
    for label in (alias, codec)
    if not codec.endswith(("_codec", "rot_13", "mbcs"))
} | {"cp874": "cp874"}
#: Clients name these charsets, but also use characters that only their supersets have.
_SUPERSETS = {"gbk": "gb18030", "gb2312": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
#: Clients put these labels on any text, so the bytes must decide.
_DEFAULTS = {"ascii", "latin_1", "cp1252"}


def to_text(data: bytes, label: str = "") -> str:
    """Any bytes as text. What does not fit the label's charset becomes U+FFFD."""
    if label and (codec := _codec(label)):
        return _labelled(data, codec)
    return data.decode("ascii") if data.isascii() else _unlabelled(data)


def lines_of(file: BinaryIO, longest: int) -> Iterator[str]:
    """A file's lines, whatever ends them, cut after `longest` characters. The file stays open.

    Each is decoded by itself, as people join files that different editors saved. Broken UTF-16
    raises UnicodeError.
    """
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    _, marked = webencodings.decode(buffered.peek(3)[:3], webencodings.UTF8)
    text = io.TextIOWrapper(buffered, marked.name, "surrogateescape")
    try:
        while line := text.readline(longest):
            yield to_text(line.removesuffix("\n").encode(errors="surrogateescape"))
    finally:
        with suppress(ValueError):  # the caller has closed it already
            text.detach()
            buffered.detach()


def _codec(label: str) -> str | None:
    web = webencodings.lookup(label) or webencodings.lookup(label.replace("_", "-"))
    if web and web.name not in ("replacement", "x-user-defined"):
        codec = web.codec_info.name
    else:
        codec = _PYTHON_LABELS.get(label.lower().replace("-", "_"), "ascii")
    return None if codec in _DEFAULTS else _SUPERSETS.get(codec, codec)


def _labelled(data: bytes, codec: str) -> str:
    try:
        return str(webencodings.decode(data, webencodings.Encoding(codec, codecs.lookup(codec)))[0])
    except RuntimeError:  # ISO-2022-JP-2 raises this on some escapes, where it should replace them
        return "\ufffd"


def _unlabelled(data: bytes) -> str:
    from charset_normalizer import from_bytes  # 40 ms, which most runs need not pay

    # It takes moves and short lines for noise, so it gets no sample to judge: the first fit wins.
    fits = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_UNLABELLED, preemptive_behaviour=False
    )
    return str(fits.best())
