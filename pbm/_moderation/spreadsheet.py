"""Reading a list of members from a spreadsheet's CSV, however it was saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email.utils import getaddresses
from enum import Enum
from typing import NamedTuple

from pbm._charsets import file_text
from pbm._errors import Refusal
from pbm._text import listed, plain, unaccented

MAX_BYTES = 2_000_000
MAX_ROWS = 5000
_SEPARATORS = ",;\t|"
#: The headings and the first members lie within this many lines.
_SAMPLE = 60
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|count)\b", re.IGNORECASE)
_ONE_ADDRESS = re.compile(r"(?:[^@,;|<]*<)?[^\s@,;|]+@[^\s@,;|]+")


class Column(Enum):
    """Each with its headings, which are compared as their bare letters in lower case."""

    ADDRESS = r".*(?:email|courriel|correo).*|mail(?:ad+res+e?s?)?"
    USERID = r"user(?:id|name)?|login|handle"
    FIRST_NAME = r"(?:first|given|fore|preferred)(?:names?)?|vorname|prenom|nombre"
    LAST_NAME = r"(?:last|family|sur)(?:name)?|nachname|nom|apellidos?"
    NAME = r"(?:full|your|real|display)?name|(?:member|player)s?(?:name)?"
    NICKNAME = r"nick(?:name)?"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Entry:
    line: int
    #: The cell as it stands, which may hold several addresses or none.
    address: str
    userid: str
    nickname: str
    name: str


@dataclass(frozen=True)
class Sheet:
    entries: list[Entry]
    #: What was assumed, for the moderator to check.
    remarks: list[str]


def read(data: bytes) -> Sheet:
    if data.startswith(_WORKBOOKS):
        raise Refusal('That is a workbook. In your spreadsheet, "Save as" or "Download" it as CSV.')
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file may have {MAX_BYTES:,} bytes at most.")
    text = file_text(data)
    if entries := _recipients(text.strip()):
        return Sheet(entries, ["The file was read as a mail's list of recipients."])
    sample = "\n".join([line[:2000] for line in text.splitlines() if line.strip()][:_SAMPLE])
    rows = list(_rows(text, max(_SEPARATORS, key=lambda each: _fit(sample, each))))
    if len(rows) > MAX_ROWS:
        raise Refusal(f"The file may have {MAX_ROWS:,} rows at most.")
    if not any(map(_has_address, rows)):
        raise Refusal("The file holds no mail address. It needs a row for each member, with one.")
    total = rows.pop() if _is_total(rows[-1]) else None
    sheet = _with_headings(rows, head) if (head := _head(rows)) else _without_headings(rows)
    if total:
        sheet.remarks.append(f"Line {total.line} was taken for a total, and left out.")
    return sheet


def _recipients(line: str) -> list[Entry]:
    """Many a club's only list is the To line of its last circular."""
    if len(line.splitlines()) != 1 or not 2 <= line.count("@") <= MAX_ROWS:
        return []
    line = line.removeprefix("To:").strip(" ,;")
    if ";" in line:  # Outlook's way, in which a name may hold a bare comma
        people = [("", plain(each)) for each in line.split(";")]
    else:
        try:
            people = getaddresses([line])
        except RecursionError:  # brackets within brackets
            return []
    if not all(address.count("@") == 1 for _, address in people):
        return []
    return [Entry(1, address, "", "", plain(name)) for name, address in people]


def _is_total(row: Row) -> bool:
    return not _has_address(row) and bool(_TOTAL.match(next(filter(None, row.cells))))


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """Those that are not empty, each with the line on which it starts."""
    file = io.StringIO(text, newline=None)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [plain(cell) for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {line} cannot be read as CSV ({error}). Look for a quotation mark that is not "
            "closed, or save the file again from a spreadsheet. Nothing was changed."
        ) from None


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How well this separator cuts out headings and addresses. A title row misleads csv.Sniffer."""
    rows = list(_rows(sample, separator, strict=False))
    head = _head(rows)
    whole = sum(any(map(_ONE_ADDRESS.fullmatch, row.cells)) for row in rows)
    return whole, len(_columns(head)) if head else 0


def _has_address(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _letters(heading: str) -> str:
    return re.sub(r"\(.*?\)|[^a-z]", "", unaccented(heading[:100]).lower())


def _columns(row: Row) -> dict[Column, list[int]]:
    found: dict[Column, list[int]] = {}
    for at, cell in enumerate(map(_letters, row.cells)):
        if kind := next((kind for kind in Column if re.fullmatch(kind.value, cell)), None):
            found.setdefault(kind, []).append(at)
    return found


def _head(rows: Sequence[Row]) -> Row | None:
    """The row with the most headings above the members. A title may hold an address too."""
    rows = rows[:_SAMPLE]
    listing = [at for at, row in enumerate(rows) if _has_address(row)]
    second = listing[min(1, len(listing) - 1)] if listing else 0
    above = [row for row in rows[:second] if not _has_address(row) and _columns(row)]
    return max(reversed(above), key=lambda row: len(_columns(row)), default=None)


def _with_headings(rows: list[Row], head: Row) -> Sheet:
    # Pages that were pasted together repeat their headings.
    body = [row for row in rows if row.line > head.line and row.cells != head.cells]
    columns = _columns(head)
    address = _address_column(body, head, columns.pop(Column.ADDRESS, []))
    # A web form may call the address "Username".
    chosen = {kind: at[0] for kind, at in columns.items() if not _count_addresses(body, at[0])}

    def entry(row: Row) -> Entry:
        cell = {kind: row.at(chosen.get(kind)) for kind in Column}
        name = f"{cell[Column.FIRST_NAME] or cell[Column.NAME]} {cell[Column.LAST_NAME]}".strip()
        return Entry(row.line, row.at(address), cell[Column.USERID], cell[Column.NICKNAME], name)

    used = listed(f'"{head.at(at)}"' for at in sorted({address, *chosen.values()}))
    remarks = [f"Line {head.line} has the headings. Only these columns were read: {used}."]
    remarks += _titles([row for row in rows if row.line < head.line and _has_address(row)])
    return Sheet(list(map(entry, body)), remarks)


def _without_headings(rows: list[Row]) -> Sheet:
    """The names are then in the first other column that holds words."""
    address = _address_column(rows, Row(0, []), [])
    start = next(at for at, row in enumerate(rows) if "@" in row.at(address))
    words = (at for at, cell in enumerate(rows[start].cells) if cell[:1].isalpha())
    name = next((at for at in words if at != address), None)
    entries = [Entry(row.line, row.at(address), "", "", row.at(name)) for row in rows[start:]]
    remark = f"No headings were found. Addresses were read from column {address + 1}"
    remark += "." if name is None else f", and names from column {name + 1}."
    return Sheet(entries, [remark, *_titles(rows[:start])])


def _titles(rows: list[Row]) -> list[str]:
    return [f"Line {row.line} was taken for a title, and left out." for row in rows]


def _count_addresses(rows: Sequence[Row], column: int) -> int:
    return sum("@" in row.at(column) for row in rows)


def _address_column(rows: list[Row], head: Row, headed: list[int]) -> int:
    """Where several could be meant, a guess might send a member's mail to somebody else."""
    holding = {at for row in rows for at, cell in enumerate(row.cells) if "@" in cell}
    likely = sorted(holding.intersection(headed))
    if not likely:
        counts = {at: _count_addresses(rows, at) for at in sorted(holding)[:_SAMPLE]}
        likely = [at for at, count in counts.items() if 2 * count > max(counts.values())]
    plainest = [at for at in likely if _letters(head.at(at)) in ("email", "emailaddress")]
    if len(likely) == 1 or len(plainest) == 1:
        return (plainest or likely)[0]
    if not likely:
        raise Refusal(f"No row below the headings on line {head.line} holds a mail address.")
    columns = listed(f'"{head.at(at)}"' if head.at(at) else str(at + 1) for at in likely)
    raise Refusal(f'Columns {columns} hold addresses. Head only the members\' own "Email".')
