"""What tests/fixtures/record_release.py has had each release write. Never regenerate it."""

import json
from contextlib import closing, contextmanager
from zipfile import ZipFile

from tests.support.club import Club, Received
from tests.support.paths import ROOT

RELEASES = ("1.0.0", "1.1.0")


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
        club = Club(folder, (folder / "pbm.toml").read_text())
        club.now = self.seen["time"] + 3600
        with closing(club.db):
            yield club
