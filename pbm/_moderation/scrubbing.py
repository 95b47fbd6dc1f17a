"""Taking an address out of every table and every stored mail.

No table is listed here, so a new one is covered from the start. A row whose column `address` is the
address belongs to it, and is deleted. In any other column, the address is blanked out of the text.
"""

import email
import email.parser
import email.policy
import json
import re
from contextlib import suppress
from email.encoders import encode_base64
from email.header import Header
from email.message import Message
from pathlib import Path
from typing import Any

from pbm._home import Home, write_privately
from pbm._mail.inbound.parked import all_parked
from pbm._mail.transport import maildir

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


def from_tables(home: Home, address: str) -> None:
    for table in home.db.tables:
        for column in table.columns_dict:
            if column == "address":
                table.delete_where("address = ?", [address])
            elif (table.name, column) != _SPARED:
                _blank_column(home, table.name, column, address)


def _blank_column(home: Home, table: str, column: str, address: str) -> None:
    name, _, domain = address.rpartition("@")
    found = home.db.column(
        f"SELECT DISTINCT [{column}] FROM [{table}] WHERE typeof([{column}]) IN ('text', 'blob') "
        f"AND (instr(lower([{column}]), ?) OR instr(lower([{column}]), ?))",
        *(address, f"{name}%40{domain}"),
    )
    for old in found:
        if (new := blanked(address, old)) != old:
            # Two keys that differed only in how they wrote the address become one.
            sql = f"UPDATE OR REPLACE [{table}] SET [{column}] = ? WHERE [{column}] = ?"
            home.db.run(sql, new, old)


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
