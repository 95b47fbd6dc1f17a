import re
import sys

import pytest

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._matches import facts, rulings, turns
from pbm._matches.actors import Moderator, Player
from pbm._matches.perform import perform
from pbm._matches.refusals import MatchChanged
from tests.support.games import challenge
from tests.support.paths import ROOT


def player(club, name):
    return Player(users.named(club.home, name))


def test_it_returns_what_happened_and_leaves_the_callers_match_alone(club, begun):
    club.mail("bob", "octex queue 101 $ME g7x/")
    seen = club.match()
    assert seen.position.turn == 3
    change = perform(seen, player(club, "alice"), turns.Move("C3X/", "hello"))
    assert [type(fact) for fact in change.facts] == [
        *(facts.Played, facts.Said, facts.Played, facts.QueuedMovePlayed)
    ]
    assert (seen.turn, seen.position.turn, change.match.turn, club.match().turn) == (3, 3, 5, 5)
    assert "hello" in club.collect().to("bob").text


def test_an_action_on_a_position_that_has_gone_is_refused(club, begun):
    seen = club.match()
    perform(seen, player(club, "alice"), turns.Move("c3x/"))
    with pytest.raises(MatchChanged, match="just changed"):
        perform(seen, player(club, "alice"), turns.Resign())


def test_a_failing_reaction_takes_the_action_and_the_earlier_reactions_back(club, begun):
    before = list(club.db.conn.iterdump())
    club.home.reactions = [*club.home.reactions, lambda change: 1 / 0]
    with pytest.raises(ZeroDivisionError):
        perform(club.match(), player(club, "alice"), turns.Resign())
    assert list(club.db.conn.iterdump()) == before and not club.match().position.over


def test_an_action_is_only_for_its_kind_of_actor(club, begun):
    with pytest.raises(Refusal, match="Only the moderator"):
        perform(club.match(), player(club, "alice"), rulings.Decide([0]))
    with pytest.raises(Refusal, match="Only a player"):
        perform(club.match(), Moderator("why not"), turns.Resign())
    with pytest.raises(Refusal, match="carol is not a player"):
        perform(club.match(), player(club, "carol"), turns.Resign())


def test_nothing_else_writes_to_a_match(club, mod, monkeypatch, tmp_path):
    writes = []

    def trace(statement):
        if re.match(r'(INSERT INTO|UPDATE|DELETE FROM) ["\[]?(matches|seats|events)\b', statement):
            frame = sys._getframe()
            while frame and frame.f_code is not perform.__code__:
                frame = frame.f_back
            writes.append((statement, bool(frame)))

    kind, upgrade = type(club.db), type(club.db)._upgrade
    monkeypatch.setattr(
        kind, "_upgrade", lambda db, path: (upgrade(db, path), db.conn.set_trace_callback(trace))
    )
    club.restart()
    for name, subject in [
        ("alice", "octago open $ME -players=3"),
        ("bob", "octago join 101 $ME"),
        ("bob", "octago resign 101 $ME"),
        ("alice", "octex challenge alice bob -publiccomments -forfeittime=2"),
        ("bob", "octex queue 101 $ME a1o/"),
        ("alice", "octex submit 101 $ME e5x/"),
        ("alice", "octex confirm 101 $ME"),
        ("alice", "octex chat 101 $ME"),
        ("alice", "vacation $ME 1"),
    ]:
        club.mail(name, subject, "write to alice@example.org").assert_accepted()
    club.wait(4)
    assert club.match().verdict == "bob won"
    for ruling in (
        "undo octex 101 0 --yes",
        "extend octex 101 1",
        "replace octex 101 bob carol --yes",
    ):
        mod.rule(ruling)
    mod("user erase alice --yes")
    mod(f"import {ROOT}/tests/fixtures/version-1/games.pbm --link")
    mod(f"backup {tmp_path}/copy.zip")
    mod(f"restore {tmp_path}/copy.zip --yes")
    assert len(writes) > 50
    assert [statement for statement, inside in writes if not inside] == []


def test_a_first_public_comment_follows_the_deal(club):
    challenge(club, "alice", "octrix challenge alice bob -publiccomments", "good luck")
    assert [event.side for event in club.match("octrix").events()] == ["*", "!"]
