"""Taking an address out of every table and every stored mail.

No table is listed here, so a new one is covered from the start. A row whose column `address` is the
address belongs to it, and is deleted. In any other column, the address is blanked out of the text.
"""

import email
import email.parser
import email.policy
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from email.encoders import encode_base64
from email.header import Header
from email.message import Message
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pbm._address_syntax import mailbox_of, pattern_for
from pbm._home import Home, write_privately
from pbm._mail.inbound.parked import all_parked
from pbm._mail.transport import maildir

if TYPE_CHECKING:
    from sqlite_utils.db import Table

#: A statement and its values.
Edit = tuple[str, list[object]]

#: This column is not scrubbed: one key holds the IMAP login, and its value says what is unread.
_SPARED = ("state", "key")


class Target(NamedTuple):
    address: str
    #: Every other spelling of its mailbox goes too.
    any_spelling: bool = True

    def includes(self, address: str) -> bool:
        return address == self.address or (
            self.any_spelling and mailbox_of(address) == mailbox_of(self.address)
        )

    @property
    def mention(self) -> str:
        """Finds the address in prose or in a link, but not a longer one that contains it."""
        address = pattern_for(self.address, any_spelling=self.any_spelling)
        return rf"(?ai)(?<![a-z\d])(?<![a-z\d][._+'-]){address}(?![.-]?[a-z\d])"


def blanked(target: Target, value: Any) -> Any:
    """JSON is edited string by string, since its escapes hide where an address begins."""
    match value:
        case bytes():
            return _blanked_bytes(target, value)
        case list():
            return [blanked(target, each) for each in value]
        case dict():
            return {blanked(target, key): blanked(target, each) for key, each in value.items()}
        case str():
            with suppress(ValueError, RecursionError):
                if isinstance(data := json.loads(value), list | dict):
                    return value if (new := blanked(target, data)) == data else json.dumps(new)
            return re.sub(target.mention, "(erased)", value)
    return value


def _blanked_bytes(target: Target, raw: bytes) -> bytes:
    return re.sub(target.mention.encode(), b"(erased)", raw)


def search_tables(home: Home, target: Target) -> list[Edit]:
    """This is the slow part, so it only reads, and mail can be taken meanwhile."""
    with home.db.snapshot():
        return [
            edit
            for table in home.db.utils.tables
            for column, kind in table.columns_dict.items()
            if kind not in (int, float) and (table.name, column) != _SPARED
            for edit in _search_column(home, table, column, target)
        ]


def _search_column(home: Home, table: "Table", column: str, target: Target) -> Iterator[Edit]:
    if column == "address":
        for address in home.db.column(f"SELECT DISTINCT address FROM [{table.name}]"):
            if target.includes(address or ""):
                yield f"DELETE FROM [{table.name}] WHERE address = ?", [address]
        return
    stem = re.sub("[._-]", "", mailbox_of(target.address).rpartition("@")[0])
    columns = ", ".join(f"[{each}]" for each in (column, *table.pks))
    select = (
        f"SELECT {columns} FROM [{table.name}] "
        f"WHERE (instr([{column}], '@') OR instr([{column}], '%40')) "
        f"AND instr(replace(replace(replace(lower([{column}]), '.', ''), '_', ''), '-', ''), ?)"
    )
    # Two keys that differed only in how they wrote the address become one.
    update = f"UPDATE OR REPLACE [{table.name}] SET [{column}] = ? WHERE ({columns})"
    for row in home.db.all(select, stem):
        if (new := blanked(target, row[0])) != row[0]:
            yield f"{update} = ({', '.join('?' * len(row))})", [new, *row]


def apply(home: Home, edits: list[Edit]) -> None:
    """A value that has changed since the search is left to the next one."""
    with home.db.transaction():
        for sql, values in edits:
            home.db.run(sql, *values)


def from_files(home: Home, target: Target) -> None:
    """Delete the mail from and to the address. Other people's is edited, as it may hold a move."""
    for parked in all_parked(home):
        if target.includes(parked.sender):
            parked.drop()
    for path in [*home.folder.glob("parked/*"), *home.folder.glob(f"{maildir.FOLDER}/**/*")]:
        with suppress(FileNotFoundError):  # a mail reader may move the file meanwhile
            if path.is_file():
                _scrub_file(path, target)


def _scrub_file(path: Path, target: Target) -> None:
    old = path.read_bytes()
    head = email.parser.BytesHeaderParser().parsebytes(old)
    if path.parent.name != "parked" and target.includes(str(head["To"])):
        path.unlink()
        return
    new = _blanked_bytes(target, old)
    with suppress(RecursionError):  # parts nested so deep that no program reads them
        mail = email.message_from_bytes(new)
        if sum(_blank_encoded(part, target) for part in mail.walk()):
            new = mail.as_bytes()
    if new != old:
        write_privately(path, new)


def _blank_encoded(part: Message, target: Target) -> bool:
    """Blank what an encoding hid from the search of the raw bytes. True if there was any."""
    subject = str(email.policy.default.header_factory("Subject", str(part.get("Subject", ""))))
    if in_subject := (new_subject := blanked(target, subject)) != subject:
        part.replace_header("Subject", Header(new_subject, "utf-8").encode())
    body = part.get_payload(decode=True)
    if in_body := (new_body := blanked(target, body)) != body:
        del part["Content-Transfer-Encoding"]
        part.set_payload(new_body)
        encode_base64(part)
    return bool(in_subject or in_body)
