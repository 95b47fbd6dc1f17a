"""The lines of a text file, whichever program saved it."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from pbm._records.model import RecordError

MAX_LINE = 100_000

_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """UTF-8, or what Notepad calls Unicode or ANSI, with any line ending. The file stays open."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", "surrogateescape")
    number = 0
    try:
        while line := text.readline(MAX_LINE + 1):
            number, line = number + 1, line.removesuffix("\n")
            if len(line) > MAX_LINE:
                raise RecordError(number, f"A line may hold {MAX_LINE:,} characters at most.")
            if not wide and _NOT_UTF8.search(line):
                line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
            yield number, line
    except UnicodeError:
        raise RecordError(number + 1, "This is not text: save the file as UTF-8.") from None
    finally:
        with suppress(ValueError):  # the caller has closed it already
            text.detach()
            buffered.detach()
