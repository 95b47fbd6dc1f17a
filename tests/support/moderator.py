"""A moderator at the terminal of a club's server."""

import json

from tests.support.cli import pbm
from tests.support.club import NO_CAPS

#: Settings under which alice moderates by mail.
MODERATED = f'{NO_CAPS}[club]\nmoderators = ["alice"]\n'
RULING = ["--reason", "a fair cause"]


class Moderator:
    """Runs `pbm` on a club's home, through a connection of its own."""

    def __init__(self, club):
        self.club = club

    def run(self, line, *more, **options):
        return pbm(self.club.folder, *line.split(), *more, **options)

    def __call__(self, line, *more, **options):
        return self.run(line, *more, **options).stdout

    def json(self, line, *more, **options):
        return json.loads(self(line, *more, "--json", **options))

    def rule(self, line):
        """Make a ruling, and return the mail that it caused."""
        asks = line.split()[0] in ("undo", "rule", "cancel", "replace")
        self(f"game {line}", *RULING, *["--yes"] * asks)
        return self.club.collect()

    def assert_refused(self, line, *more, reason, stdin=None):
        """The error must be one line that gives the reason, and must have changed nothing."""
        before = list(self.club.db.conn.iterdump())
        run = self.run(line, *more, stdin=stdin, status=1, reason=reason)
        assert list(self.club.db.conn.iterdump()) == before
        error = run.stderr.splitlines()[-1]
        assert error.startswith("Error: ") and reason in error, error

    def actions(self):
        return [entry["action"] for entry in self.json("audit")]
