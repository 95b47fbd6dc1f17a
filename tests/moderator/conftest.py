import json

import pytest
from click.testing import CliRunner

from pbm._home import Home
from pbm.commands._cli import main, shared

RULING = ["--reason", "a fair cause"]


class Moderator:
    """Runs `pbm` on a club's home, through a connection of its own, at the club's time."""

    def __init__(self, club):
        self.club = club

    def run(self, line, *more, input=None):
        arguments = ["--home", str(self.club.home), *line.split(), *map(str, more)]
        return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)

    def __call__(self, line, *more, input=None):
        result = self.run(line, *more, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json"))

    def rule(self, line):
        """Make a ruling, and return the mail that it caused."""
        asks = line.split()[0] in ("undo", "rule", "cancel", "replace")
        self(f"game {line}", *RULING, *["--yes"] * asks)
        return self.club.collect()

    def refused(self, line, *more, input=None):
        """The error, which must be one line and must have changed nothing."""
        before = list(self.club.db.connection.iterdump())
        result = self.run(line, *more, input=input)
        assert result.exit_code == 1, result.output
        assert list(self.club.db.connection.iterdump()) == before
        error = result.stderr.splitlines()[-1]
        assert error.startswith("Error: ")
        return error

    def actions(self):
        return [entry["action"] for entry in self.json("audit")]


@pytest.fixture
def mod(club, monkeypatch):
    def at_club_time(home):
        server = Home(home)
        server.now, server.dice = club.server.now, club.server.dice
        return server

    monkeypatch.setattr(shared, "Home", at_club_time)
    return Moderator(club)


def legal(club, name, game="octex", board=101):
    match = club.match(game, board)
    side = next(side for side, player in match.position.names.items() if player == name)
    return next(match.position.game.legal_moves(side))


def play(club, name, game="octex", board=101, comment=""):
    post = club.mail(name, f"{game} move {board} $ME {legal(club, name, game, board)}", comment)
    assert not post.refused, post[0].text
    return post


def begin(club, first="alice", second="bob", options="", board=101):
    """An Octex game in which both have moved. Returns the latest mails."""
    club.mail(first, f"octex challenge {first} {second} {options}")
    play(club, first, board=board)
    return play(club, second, board=board)
