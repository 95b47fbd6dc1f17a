"""Equal points are parted by Sonneborn-Berger, then the games between the tied, then wins."""

import re

import pytest


@pytest.fixture(params=[sorted, lambda names: sorted(names, reverse=True)], ids=["a-z", "z-a"])
def standings(request, club, mod):
    """Plays a round robin, with the entries in either order, and gives the rows of its table.

    Each player is listed with those whom they beat, and the other games are drawn.
    A row is the place, the name, the points, Sonneborn-Berger and the wins.
    """

    def play(**beaten):
        for name in beaten.keys() - {"alice", "bob", "carol"}:
            club.add(name)
        mod("tournament create cup octex", *request.param(beaten))
        mod("tournament start cup")
        for game in mod.json("game list"):
            one, other = game["players"]
            mails = [(one, "propose"), (other, "accept")]
            for winner, loser in ((one, other), (other, one)):
                if loser in beaten[winner].split():
                    mails = [(loser, "resign")]
            for name, word in mails:
                club.mail(name, f"octex move {game['board']} $ME {word}").assert_accepted()
        columns = ("place", "name", "points", "sonneborn_berger", "wins")
        rows = [
            tuple(map(row.get, columns)) for row in mod.json("tournament show cup")["standings"]
        ]
        mailed = club.mail("alice", "tournament cup").only.text
        places = re.findall(r"^ *(\d) +[A-E] +(\w+)", mailed, re.MULTILINE)
        assert places == [(str(place), name) for place, name, *_ in rows]
        return rows

    return play


def test_sonneborn_berger_outweighs_the_game_between_the_tied_and_wins(standings):
    assert standings(alice="bob dave", bob="dave", carol="", dave="carol") == [
        (1, "alice", 2.5, 3, 2),
        (2, "bob", 1.5, 1.5, 1),
        (3, "carol", 1, 2, 0),
        (4, "dave", 1, 1, 1),
    ]


def test_the_game_between_the_tied_outweighs_wins(standings):
    rows = standings(alice="bob carol eve", bob="dave eve", carol="dave", dave="alice eve", eve="")
    assert rows == [
        (1, "alice", 3, 5, 3),
        (2, "bob", 2.5, 3.5, 2),
        (3, "carol", 2, 3.5, 1),
        (4, "dave", 2, 3.5, 2),
        (5, "eve", 0.5, 1, 0),
    ]


def test_wins_come_last_and_players_level_in_everything_share_a_place(standings):
    *level, last = standings(alice="carol", bob="", carol="dave", dave="alice")
    assert sorted(level) == [(1, name, 1.5, 2.25, 1) for name in ("alice", "carol", "dave")]
    assert last == (4, "bob", 1.5, 2.25, 0)
