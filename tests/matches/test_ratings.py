from random import Random

from pbm._accounts import users
from pbm._matches import lobby, ratings, turns
from pbm._matches.actors import Server
from pbm._matches.change import Action
from pbm._matches.perform import perform
from pbm.boards._registry import find_game

NAMES = ("alice", "bob", "carol", "dave")


class Bare(Action):
    """An act with none of the checks, so that a game can end without a move."""

    def __init__(self, act):
        self.act = act

    def apply(self, change):
        turns.act(change, *self.act.split())


def finish(club, names, *acts, game="octago", options=None):
    players = [users.named(club.home, name) for name in names]
    match = lobby.new_match(club.home, find_game(game), players, options or {})
    with club.db.transaction():
        for action in (lobby.Start(), *map(Bare, acts)):
            match = perform(match, Server(), action).match
    assert match.state == "over"
    club.collect()
    return [after - before for before, after in ratings.changes_in(match).values()]


def table(club):
    return [tuple(row) for row in club.db.all("SELECT * FROM ratings")]


def test_one_lucky_win_does_not_top_the_table(make_club):
    club = make_club(players=NAMES)
    for game in range(14):
        finish(club, ["alice", "bob"], "rule B" if game % 3 == 1 else "rule R")
    finish(club, ["carol", "dave"], "rule R")
    rows = [line.split() for line in club.mail("x", "octago standings").only.text.splitlines()[2:6]]
    assert [row[1] for row in rows] == list(NAMES)
    assert [row[2].endswith("?") for row in rows] == [False, False, True, True]
    assert rows[0][3:] == ["9", "0", "5"] and int(rows[0][2]) > int(rows[2][2][:-1])


def test_places_teams_and_ties(make_club):
    first, second, third = finish(make_club(), NAMES[:3], "resign G", "resign B")
    assert first > second > third
    one, other, out = finish(make_club(), NAMES[:3], "resign G", "draw")
    assert one == other > out
    changes = finish(
        make_club(players=NAMES), NAMES, "resign P3", game="octrix", options={"teams": True}
    )
    assert changes[1] == changes[3] > 0 > changes[0] == changes[2]


def test_a_draw_moves_unequal_players_together(club):
    def skills():
        return club.db.column("SELECT mu FROM ratings ORDER BY user_id")

    for _ in range(3):
        finish(club, ["alice", "bob"], "rule R")
    strong, weak = skills()
    finish(club, ["alice", "bob"], "draw")
    assert strong > skills()[0] > skills()[1] > weak


def test_a_win_never_lowers_a_rating_and_a_rebuild_changes_nothing(make_club):
    club, rng = make_club(players=NAMES), Random(5)
    for _ in range(300):
        names = rng.sample(NAMES, rng.randint(2, 4))
        winner = names.index("alice") if "alice" in names else rng.randrange(len(names) + 1)
        if winner == len(names):
            finish(club, names, "draw")
        else:
            assert finish(club, names, f"rule {'RBGY'[winner]}")[winner] >= 0
    before = table(club)
    club.db.run("UPDATE ratings SET mu = 1, won = 0")
    with club.db.transaction():
        ratings.rebuild(club.home, "octago")
    assert table(club) == before
