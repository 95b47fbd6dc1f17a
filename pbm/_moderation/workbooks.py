"""The cells of an .xlsx, .xls or .ods file.

A small file can describe a sheet of billions of cells, and the library's answer to a lack of memory
is to end the process. So it runs in one of its own.
"""

import asyncio
import io
import os
import resource
from contextlib import suppress

from pbm._errors import Refusal
from pbm._runtime.worker import Worker, WorkFailed
from pbm._text import plain

#: Each visible sheet's name, and its rows that are not empty, with their numbers.
Sheets = dict[str, list[tuple[int, list[str]]]]

_SECONDS = 20
_MEMORY = 400_000_000
_MOST_CHARACTERS = 4_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(data: bytes) -> Sheets:
    """It waits for the other process, so the daemon must call it in a thread."""
    try:
        found = asyncio.run(_in_worker(data))
    except WorkFailed:
        found = "it is damaged, or far too large"
    if isinstance(found, str):
        raise Refusal(f"The workbook cannot be read: {found}. Save the list of members as CSV.")
    return found


async def _in_worker(data: bytes) -> Sheets | str:
    worker = Worker()
    try:
        return await worker.call(_SECONDS, _sheets, data)
    finally:
        await worker.stop()


def _sheets(data: bytes) -> Sheets | str:
    """Or else why they cannot be read."""
    import python_calamine as calamine

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # its last words would only confuse
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        book = calamine.load_workbook(io.BytesIO(data))
    except calamine.CalamineError:
        return "it has a password, is damaged, or is not an .xlsx, .xls or .ods file"
    sheets: Sheets = {}
    room = _MOST_CHARACTERS
    for sheet in book.sheets_metadata:
        if sheet.visible == calamine.SheetVisibleEnum.Visible:
            rows = sheets[sheet.name] = []
            try:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=True)
                merged = cells.merged_cell_ranges
            except calamine.MergedCellsNotSupported:  # in an .ods file
                cells, merged = book.get_sheet_by_name(sheet.name, load_merged_cells=False), []
            table = cells.to_python(skip_empty_area=False)
            # Two members may share one cell, which the file has only in its first row.
            for (top, left), (bottom, _) in merged:
                for row in table[top + 1 : bottom + 1]:
                    if any(row) and left < len(row):
                        row[left] = table[top][left]
            for number, row in enumerate(table, 1):
                if any(row) and any(texts := [plain(str(cell)) for cell in row]):
                    rows.append((number, texts))
                    if (room := room - len(texts) - sum(map(len, texts))) < 0:
                        return "it holds too much"
    return sheets
