"""With no relay, replies land in a Maildir in the home folder."""

import asyncio
import os
from pathlib import Path

from pbm._home import sync_folder
from pbm._mail.format.model import Letter
from pbm._mail.transport.outgoing import Trouble

FOLDER = "Maildir"


class Maildir:
    lanes = 2

    def __init__(self, folder: Path) -> None:
        self._path = folder / FOLDER

    async def send(self, letter: Letter, raw: bytes) -> None:
        # Names sort by age, and a second try replaces the first.
        name = f"{letter.written:.6f}_{letter.reference}.pbm"
        try:
            await asyncio.to_thread(self._store, name, raw.replace(b"\r\n", b"\n"))
        except OSError as error:
            raise Trouble(f"{self._path} cannot be written: {error.strerror}.") from None

    async def close(self) -> None:
        """Nothing is kept open."""

    def _store(self, name: str, raw: bytes) -> None:
        for folder in ("", "tmp", "new", "cur"):
            (self._path / folder).mkdir(mode=0o700, exist_ok=True)
        draft = self._path / "tmp" / name
        with draft.open("wb") as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(self._path / "new" / name)
        sync_folder(self._path / "new")
