"""What tests/fixtures/record_release.py has had each release write. Never regenerate it."""

import json
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pbm._home import DATABASE
from pbm._store.database import Database
from pbm._text import DAY
from tests.support.club import Club, Received, tick
from tests.support.paths import ROOT

RELEASES = ("1.0.0", "1.1.0", "1.2.0")


@cache
def _upgraded(zipped_home):
    """Its database after every migration, which need not run again for each test."""
    with ZipFile(zipped_home) as archive, TemporaryDirectory() as folder:
        archive.extractall(folder)
        Database(path := Path(folder, DATABASE)).close()
        return path.read_bytes()


class Release:
    def __init__(self, version):
        self.folder = ROOT / f"tests/fixtures/release-{version}"
        #: What the release itself made of its files.
        self.seen = json.loads((self.folder / "seen.json").read_text())

    def sent(self, name):
        return Received(**self.seen["sent"][name], raw=b"")

    def unpack(self, name, folder):
        with ZipFile(self.folder / name) as archive:
            archive.extractall(folder)

    @contextmanager
    def club(self, name, folder):
        """One of its homes, an hour after the release stopped."""
        self.unpack(name, folder)
        (folder / DATABASE).write_bytes(_upgraded(self.folder / name))
        club = Club(folder, (folder / "pbm.toml").read_text())
        club.now = self.seen["time"] + 3600
        with closing(club.db):
            yield club

    @contextmanager
    def club_with_letters(self, name, folder):
        """A home of record_letters.py, with its letters in `club.sent`.

        It is a day later, so that the chores have had their chance to throw a prompt away.
        """
        with self.club(name, folder) as club:
            recorded = json.loads((folder / "letters.json").read_text())
            club.sent = {kind: Received(**each, raw=b"") for kind, each in recorded["sent"].items()}
            club.now = recorded["time"] + DAY
            tick(club.home)
            club.collect()
            yield club
