"""Reading a list of members from a spreadsheet or an address book, however it was saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from email.utils import getaddresses
from enum import Enum
from typing import NamedTuple

from pbm._charsets import file_text, is_label, to_text
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._moderation import workbooks
from pbm._text import listed, plain, unaccented

MAX_BYTES = 2_000_000
MAX_ROWS = 5000
_SEPARATORS = ",;\t|"
#: The headings and the first members lie within this many lines.
_SAMPLE = 60
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|count)\b", re.IGNORECASE)
_ONE_ADDRESS = re.compile(r"(?:[^@,;|<]*<)?[^\s@,;|]+@[^\s@,;|]+(?: \([^@()]*\))?")
#: The heading of the members' own addresses, where other columns hold other people's.
_PLAINEST = re.compile(r"(?:primary)?(?:e?mail|courriel|correo)(?:ad+res+e?s?|value)?")
#: Between the values in one cell of Google Contacts.
_SEVERAL = ":::"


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


@frozen
class Entry:
    line: int
    #: The cell as it stands, which may hold several addresses or none.
    address: str
    userid: str
    nickname: str
    name: str
    #: The later addresses of an address book's card. They are often old, so they get no mail.
    spare: Sequence[str] = ()


@frozen
class Sheet:
    entries: list[Entry]
    #: What was assumed, for the moderator to check.
    remarks: list[str]


def read(data: bytes, file_name: str = "", encoding: str = "") -> Sheet:
    """A workbook takes a while, so the daemon must call this in a thread."""
    if (
        file_name.lower().endswith(".vcf")
        or b"BEGIN:VCARD" in data[:40].replace(b"\0", b"").upper()
    ):
        raise Refusal(
            "That is a vCard file, which pbm cannot read. Export the contacts again, as CSV. If "
            "your address book cannot, import the file into Google Contacts, and export from there."
        )
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file may have {MAX_BYTES:,} bytes at most.")
    if workbooks.is_workbook(data):
        return _from_workbook(data)
    if encoding and not is_label(encoding):
        raise Refusal("There is no encoding of that name. One example is windows-1250.")
    text = to_text(data, encoding) if encoding else file_text(data)
    if entries := _recipients(text.strip()):
        sheet = Sheet(entries, ["The file was read as a mail's list of recipients."])
    else:
        sample = "\n".join([line[:2000] for line in text.splitlines() if line.strip()][:_SAMPLE])
        sheet = _from_rows(list(_rows(text, max(_SEPARATORS, key=lambda s: _fit(sample, s)))))
    if not encoding and text.encode("cp1252", "replace") == data:
        _doubt_accents(sheet)
    return sheet


def _doubt_accents(sheet: Sheet) -> None:
    """Nothing in a file tells one of Windows' encodings from another, but the names may show it."""
    advice = 'save the list as "CSV UTF-8" or as a workbook'
    accented = [entry for entry in sheet.entries if not entry.name.isascii()]
    for entry in accented:
        if re.search(
            r"[^\W\d][\xa1-\xa9\xac\xaf\xb3\xb9\xbc-\xbf]|[\xa3\xa5\xaf][a-z]", entry.name
        ):
            raise Refusal(
                f'Line {entry.line} reads "{entry.name[:60]}", so the file is not in Windows\' '
                f"Western encoding. Nothing was changed: {advice}."
            )
    if accented:
        sheet.remarks.append(
            "The file does not say its encoding, and was read as Western European. If a name such "
            f'as "{accented[0].name[:60]}" looks wrong, {advice}.'
        )


def _from_workbook(data: bytes) -> Sheet:
    sheets = {name: [Row(*row) for row in rows] for name, rows in workbooks.read(data).items()}
    first, *others = [name for name, rows in sheets.items() if any(map(_has_address, rows))] or [""]
    sheet = _from_rows(sheets.get(first, []))
    if others:
        unread = listed(f'"{plain(name)}"' for name in others)
        sheet.remarks.insert(0, f'Only the sheet "{plain(first)}" was read, and not {unread}.')
    return sheet


def _from_rows(rows: list[Row]) -> Sheet:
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
        kind = next((kind for kind in Column if re.fullmatch(kind.value, cell)), None)
        # A member has one userid, so numbered columns, such as Outlook's spare ones, hold none.
        if kind and not (kind is Column.USERID and row.cells[at][-1].isdigit()):
            found.setdefault(kind, []).append(at)
    return found


def _head(rows: Sequence[Row]) -> Row | None:
    """The row with the most headings above the members. A title may hold an address too."""
    rows = rows[:_SAMPLE]
    listing = [at for at, row in enumerate(rows) if _has_address(row)]
    second = listing[min(1, len(listing) - 1)] if listing else len(rows)
    above = [row for row in rows[:second] if not _has_address(row) and _columns(row)]
    return max(reversed(above), key=lambda row: len(_columns(row)), default=None)


def _with_headings(rows: list[Row], head: Row) -> Sheet:
    # Pages that were pasted together repeat their headings.
    body = [row for row in rows if row.line > head.line and row.cells != head.cells]
    columns = _columns(head)
    address = _address_columns(body, head, columns.pop(Column.ADDRESS, []))
    chosen = {
        kind: at
        for kind, found in columns.items()
        for at in reversed(found)
        if any(_words(row, at) for row in body)
    }

    def entry(row: Row) -> Entry:
        cell = {kind: _words(row, chosen.get(kind)) for kind in Column}
        name, last = cell[Column.FIRST_NAME] or cell[Column.NAME], cell[Column.LAST_NAME]
        name = name if f" {name}".endswith(f" {last}") else f"{name} {last}".strip()
        first, *spare = _addresses(row, address)
        return Entry(row.line, first, cell[Column.USERID], cell[Column.NICKNAME], name, spare)

    used = listed(f'"{head.at(at)}"' for at in sorted({*address, *chosen.values()}))
    remarks = [f"Line {head.line} has the headings. Only these columns were read: {used}."]
    remarks += _titles([row for row in rows if row.line < head.line and _has_address(row)])
    return Sheet(list(map(entry, body)), remarks)


def _words(row: Row, column: int | None) -> str:
    """A web form may call the address "Username", and an address book may take it for a name."""
    return "" if "@" in (cell := row.at(column)) else cell


def _addresses(row: Row, columns: Sequence[int]) -> list[str]:
    """With none, what the row has in their place."""
    values = [each.strip() for at in columns for each in row.at(at).split(_SEVERAL)]
    return [*dict.fromkeys(each for each in values if "@" in each)] or [max(values, key=len)]


def _without_headings(rows: list[Row]) -> Sheet:
    """The names are then in the first other column that holds words."""
    (address,) = _address_columns(rows, Row(0, []), [])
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


def _address_columns(rows: list[Row], head: Row, headed: list[int]) -> list[int]:
    """One, or several whose headings differ only in a number, as an address book has them.

    Where others could be meant, a guess might send a member's mail to somebody else.
    """
    holding = {at for row in rows for at, cell in enumerate(row.cells) if "@" in cell}
    likely = sorted(holding.intersection(headed))[:_SAMPLE]
    if not likely:
        counts = {at: _count_addresses(rows, at) for at in sorted(holding)[:_SAMPLE]}
        likely = [at for at, count in counts.items() if 2 * count > max(counts.values())]
    if not likely:
        raise Refusal(f"No row below the headings on line {head.line} holds a mail address.")
    plainest = [at for at in likely if _PLAINEST.fullmatch(_letters(head.at(at)))]
    likely = plainest or [at for at in likely if not _repeats(rows, at, likely)]
    headings = {head.at(at).lower() for at in likely}
    if len(headings) == len(likely) and (plainest or len(set(map(_letters, headings))) == 1):
        return sorted(likely, key=lambda at: re.sub(r"\D", "", head.at(at)))
    columns = listed(f'"{head.at(at)}"' if head.at(at) else str(at + 1) for at in likely)
    raise Refusal(f'Columns {columns} hold addresses. Head only the members\' own "Email".')


def _repeats(rows: list[Row], column: int, among: list[int]) -> bool:
    """Whether it only repeats the addresses of an earlier column, as a display name does."""
    filled = [row for row in rows if "@" in row.at(column)]
    return any(
        all("@" in row.at(at) and row.at(at) in row.at(column) for row in filled)
        for at in among
        if at < column
    )
