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
from typing import Any

from sqlite_utils.db import Table

from pbm._home import Home, write_privately
from pbm._mail.inbound.parked import all_parked
from pbm._mail.transport import maildir

#: A statement and its values.
Edit = tuple[str, list[object]]

#: One of these names has the mailbox's login in it, and its value says which mail is unread.
_SPARED = ("state", "key")


def blanked(address: str, value: Any) -> Any:
    """JSON is edited string by string, since its escapes hide where an address begins."""
    match value:
        case bytes():
            return _blanked_bytes(address, value)
        case list():
            return [blanked(address, each) for each in value]
        case dict():
            return {blanked(address, key): blanked(address, each) for key, each in value.items()}
        case str():
            with suppress(ValueError, RecursionError):
                if isinstance(data := json.loads(value), list | dict):
                    return value if (new := blanked(address, data)) == data else json.dumps(new)
            return re.sub(_mention(address), "(erased)", value)
    return value


def _blanked_bytes(address: str, raw: bytes) -> bytes:
    return re.sub(_mention(address).encode(), b"(erased)", raw)


def _mention(address: str) -> str:
    """Finds the address in prose or in a link, but not a longer one that contains it."""
    name, _, domain = map(re.escape, address.rpartition("@"))
    return rf"(?ai)(?<![a-z\d])(?<![a-z\d][._+'-]){name}(?:@|%40){domain}(?![.-]?[a-z\d])"


def search_tables(home: Home, address: str) -> list[Edit]:
    """This is the slow part, so it only reads, and mail can be taken meanwhile."""
    with home.db.snapshot():
        return [
            edit
            for table in home.db.tables
            for column, kind in table.columns_dict.items()
            if kind not in (int, float) and (table.name, column) != _SPARED
            for edit in _search_column(home, table, column, address)
        ]


def _search_column(home: Home, table: Table, column: str, address: str) -> Iterator[Edit]:
    if column == "address":
        if table.count_where("address = ?", [address]):
            yield f"DELETE FROM [{table.name}] WHERE address = ?", [address]
        return
    name, _, domain = address.rpartition("@")
    columns = ", ".join(f"[{each}]" for each in (column, *table.pks))
    holds = f"instr(lower([{column}]), ?)"
    select = f"SELECT {columns} FROM [{table.name}] WHERE {holds} AND {holds}"
    # Two keys that differed only in how they wrote the address become one.
    update = f"UPDATE OR REPLACE [{table.name}] SET [{column}] = ? WHERE ({columns})"
    for row in home.db.all(select, domain, name):
        if (new := blanked(address, row[0])) != row[0]:
            yield f"{update} = ({', '.join('?' * len(row))})", [new, *row]


def apply(home: Home, edits: list[Edit]) -> None:
    """A value that has changed since the search is left to the next one."""
    with home.db.transaction():
        for sql, values in edits:
            home.db.run(sql, *values)


def from_files(home: Home, address: str) -> None:
    """Delete the mail from and to the address. Other people's is edited, as it may hold a move."""
    for parked in all_parked(home):
        if parked.sender == address:
            parked.drop()
    for path in [*home.folder.glob("parked/*"), *home.folder.glob(f"{maildir.FOLDER}/**/*")]:
        with suppress(FileNotFoundError):  # a mail reader may move the file meanwhile
            if path.is_file():
                _scrub_file(path, address)


def _scrub_file(path: Path, address: str) -> None:
    old = path.read_bytes()
    head = email.parser.BytesHeaderParser().parsebytes(old)
    if path.parent.name != "parked" and head["To"] == address:
        path.unlink()
        return
    new = _blanked_bytes(address, old)
    with suppress(RecursionError):  # parts nested so deep that no program reads them
        mail = email.message_from_bytes(new)
        if sum(_blank_encoded(part, address) for part in mail.walk()):
            new = mail.as_bytes()
    if new != old:
        write_privately(path, new)


def _blank_encoded(part: Message, address: str) -> bool:
    """Blank what an encoding hid from the search of the raw bytes. True if there was any."""
    subject = str(email.policy.default.header_factory("Subject", str(part.get("Subject", ""))))
    if in_subject := (new_subject := blanked(address, subject)) != subject:
        part.replace_header("Subject", Header(new_subject, "utf-8").encode())
    body = part.get_payload(decode=True)
    if in_body := (new_body := blanked(address, body)) != body:
        del part["Content-Transfer-Encoding"]
        part.set_payload(new_body)
        encode_base64(part)
    return bool(in_subject or in_body)
