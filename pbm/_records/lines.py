"""The numbered lines of a file of records."""

from collections.abc import Iterator
from typing import BinaryIO

from pbm._charsets import lines_of
from pbm._records.model import RecordError

MAX_LINE = 100_000


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        # Room for a byte order mark, and for one character too many.
        for number, line in enumerate(lines_of(file, MAX_LINE + 2), 1):
            if len(line) > MAX_LINE:
                raise RecordError(number, f"A line may hold {MAX_LINE:,} characters at most.")
            yield number, line
    except UnicodeError:
        raise RecordError(number + 1, "This is not text: save the file as UTF-8.") from None
