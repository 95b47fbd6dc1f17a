"""The numbered lines of a file of records."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from pbm._charsets import file_text
from pbm._errors import Refusal
from pbm._records.model import RecordError

MAX_BYTES = 200_000_000
MAX_LINE = 100_000
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def file_bytes(file: BinaryIO) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal(f"A file may have {MAX_BYTES:,} bytes at most. Split it between two records.")
    return data


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE.finditer(file_text(file_bytes(file))), 1):
        if len(line[1]) > MAX_LINE:
            raise RecordError(number, f"A line may hold {MAX_LINE:,} characters at most.")
        yield number, line[1]
