import asyncio
from random import Random

import pytest

from pbm._accounts import users
from pbm._chores import do_chores
from pbm._matches import lobby, ratings, turns
from pbm._matches.actors import Moderator, Server
from pbm._matches.change import Action
from pbm._matches.perform import perform
from pbm._matches.rulings import Decide, TakeBack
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


@pytest.mark.slow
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
    ratings.Rebuild(club.home, "octago").begin().finish()
    assert table(club) == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_rebuild_in_steps_ends_as_one_at_once_whatever_comes_between(
    make_club, monkeypatch, seed
):
    def history(at_once):
        monkeypatch.setattr(ratings, "AT_ONCE", at_once)
        club, rng = make_club(players=NAMES), Random(seed)
        rebuild = ratings.Rebuild(club.home, "octago")
        for played in range(1, 25):
            finish(club, rng.sample(NAMES, 2), "rule R")
            ruling = rng.choice([Decide([1]), Decide([]), TakeBack(0), None, None, None])
            match = club.match("octago", 101 + rng.randrange(played))
            if ruling and match.state == "over":
                perform(match, Moderator("A reason."), ruling)
            if rng.random() < 0.1:  # a restart
                rebuild = ratings.Rebuild(club.home, "octago")
            for _ in range(rng.randrange(3)):
                rebuild.step()
        rebuild.finish()
        return table(club), [*map(tuple, club.db.all("SELECT * FROM rating_changes"))]

    assert history(3) == history(100)


@pytest.mark.parametrize("in_the_shell", [True, False])
def test_many_games_are_rated_afresh_after_the_ruling(club, mod, monkeypatch, in_the_shell):
    monkeypatch.setattr(ratings, "AT_ONCE", 2)
    for _ in range(3):
        finish(club, ["alice", "bob"], "rule R")
    before = table(club)
    if in_the_shell:
        mod.rule("rule octago 101 bob")
    else:
        perform(club.match("octago"), Moderator("A reason."), Decide([1]))
        assert table(club) == before
        club.restart()
        asyncio.run(do_chores(club.home))
    assert club.db.column("SELECT won FROM ratings ORDER BY user_id") == [2, 1]
