"""What is stored never passes between a classic and a club's own plugin of its name."""

from contextlib import nullcontext

import pytest

from pbm._matches import ratings
from pbm._store.rows import Page
from pbm.boards.octex import Octex
from pbm.boards.reversi import Reversi
from tests.support.cli import pbm
from tests.support.games import challenge, legal, play
from tests.support.plugins import plugins

NEEDS_PLUGIN = "needs the club's own plugin reversi, which is not installed"


class Own(Reversi):
    """The worst case: the built-in game could read every move."""


class Flip(Octex):
    name, aliases = "flip", ("reversi",)


@pytest.fixture
def own(tmp_path):
    return lambda: plugins(tmp_path, {"reversi": f"{__name__}:Own"})


def begin(club, board=101):
    club.mail("alice", "reversi challenge alice bob -forfeittime=1").assert_accepted()
    play(club, "alice", "reversi", board)
    return play(club, "bob", "reversi", board).to("alice")


def finish(club, board=101):
    begin(club, board)
    club.mail("bob", f"reversi resign {board} $ME").assert_accepted()


def wins(club):
    return {row.name: row.won for row in ratings.standings(club.home, "reversi", Page(9))}


def test_a_plugins_board_waits_for_it(club, mod, own):
    with own():
        letter, move = begin(club), legal(club, "alice", "reversi")
    club.restart()
    club.mail("alice", f"reversi move 101 $ME {move}").assert_refused(NEEDS_PLUGIN)
    club.reply(letter, move).assert_refused(NEEDS_PLUGIN)
    mod("status", status=1, reason="they need the club's own plugin reversi")
    begin(club, 102)
    for subject in "reversi games", "reversi show alice", "all show alice", "waiting", "list":
        club.mail("alice", subject).assert_accepted()
    club.mail("alice", "reversi resign 102 $ME")
    club.wait(2.5)
    with own():
        play(club, "alice", "reversi")
        assert club.match("reversi").setup.game is Own


def test_a_built_in_board_goes_on_beside_a_new_plugin(club, own):
    letter = begin(club)
    with own():
        club.restart()
        club.reply(letter, legal(club, "alice", "reversi")).assert_accepted()
        begin(club, 102)
        assert [club.match("reversi", n).setup.game for n in (101, 102)] == [Reversi, Own]
        club.mail("bob", "reversi challenge bob carol -from=101#2").assert_refused("built-in game")
        club.mail("bob", "reversi resign 101 $ME").assert_accepted()
        club.mail("bob", "reversi rematch 101 $ME").assert_refused("has a Reversi of its own")


@pytest.mark.parametrize("target", [{"reversi": "lost:Lost"}, {"flip": f"{__name__}:Flip"}])
def test_a_built_in_board_waits_while_no_command_can_reach_it(club, mod, tmp_path, target):
    begin(club)
    with plugins(tmp_path, target):
        mod("status", status=1, reason="they need the built-in reversi")
        club.wait(2.5)
    play(club, "alice", "reversi")


def test_a_player_is_told_of_a_broken_plugin(club, own, tmp_path):
    with own():
        begin(club)
    with plugins(tmp_path, {"reversi": "lost:Lost"}):
        club.mail("alice", "reversi resign 101 $ME").assert_refused("Its boards wait")


@pytest.mark.slow
def test_the_house_waits_too(club, own):
    with own():
        club.mail("alice", "reversi challenge house alice -house=1").assert_accepted()
    pbm(club.folder, "tick")
    with own():
        assert club.match("reversi").event_count == 0
        pbm(club.folder, "tick")
        assert club.match("reversi").event_count == 1


def test_each_has_its_own_ratings(club, mod, own):
    with own():
        finish(club)
        finish(club, 102)
    assert wins(club) == {}
    finish(club, 103)
    for installed, won in (nullcontext, 1), (own, 2):
        with installed():
            assert wins(club) == {"alice": won, "bob": 0}
            mod("ratings rebuild reversi")
            assert wins(club) == {"alice": won, "bob": 0}


def test_a_tournament_keeps_its_game(club, mod, own):
    mod("tournament create ours reversi")
    with own():
        mod("tournament create theirs reversi")
        for name in "ours", "theirs":
            mod(f"tournament enter {name} alice bob")
        mod("tournament start ours")
        assert club.match("reversi").setup.game is Reversi
    mod.assert_refused("tournament start theirs", reason=NEEDS_PLUGIN)


def test_an_invitation_and_a_question_keep_their_game(club, own):
    with own():
        invited = challenge(club, "alice", "invite dave@example.org reversi").to("dave")
        asked = club.mail("bob", "Can I play reversi with carol?").only
    assert not [each for each in club.reply(invited, "Dave") if "Reversi" in each.subject]
    club.reply(asked, "yes").assert_refused(NEEDS_PLUGIN)


def test_an_exported_record_keeps_its_game(club, mod, own, tmp_path):
    finish(club)
    with own():
        finish(club, 102)
        for board in 101, 102:
            record = next(
                club.mail("bob", f"reversi export {board}").only.message.iter_attachments()
            )
            record = record.get_payload(decode=True)
            (tmp_path / str(board)).write_bytes(record.replace(b"alice", b"ann"))
        mod(f"import {tmp_path / '101'}")
        assert club.match("reversi", 103).setup.game is Reversi
    mod.assert_refused(f"import {tmp_path / '102'}", reason=NEEDS_PLUGIN)
