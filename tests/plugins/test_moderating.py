"""A game with secrets, for a moderator by mail and in a preview."""

import pytest

from tests.support.cases import for_each
from tests.support.moderator import MODERATED
from tests.support.readers import prose


@pytest.fixture
def club(make_club):
    club = make_club(MODERATED)
    club.mail("alice", "subhunt challenge bob alice")
    club.mail("bob", "subhunt move 101 $ME d1 e1 f1").assert_accepted()
    club.mail("alice", "subhunt move 101 $ME a4 b4 c4").assert_accepted()
    return club


def moderate(club, words):
    return club.mail("alice", f"moderate $ME {words}", "A cause")


@for_each(
    "words",
    [
        "game show subhunt 101 --reveal",
        "game move subhunt 101 bob a4",
        "game replace subhunt 101 bob carol --yes",
        "user address bob alice@example.org --yes",
        "user export bob",
    ],
)
def test_what_could_tell_a_secret_needs_the_shell(club, words):
    moderate(club, words).assert_refused("only in the server's shell")


def test_a_game_cannot_be_ended_for_a_look_and_then_reopened(club):
    assert "d1" not in prose(moderate(club, "game show subhunt 101").only)
    moderate(club, "game rule subhunt 101 draw --yes").assert_accepted()
    moderate(club, "game undo subhunt 101 0 --yes").assert_refused("only in the server's shell")


def test_a_preview_invites_only_moves_that_it_will_take(club):
    preview = club.mail("bob", "subhunt preview 101").only
    assert "next moves" not in prose(preview) and '"subhunt preview new 2"' in prose(preview)
    refusal = prose(club.reply(preview, "a1").assert_refused("keeps secret"))
    assert "reply to the board mail" in refusal and "moves corrected" not in refusal
    afresh = club.reply(preview, "subhunt preview new 2").assert_accepted().only
    assert "reply with the next moves" in prose(afresh)
    club.reply(afresh, "a1 a2 a3").assert_accepted()
