import pytest

from pbm._matches import history
from pbm._records.replaying import replay
from pbm._records.text import write_record
from tests.support.cases import for_each
from tests.support.games import begin, play, play_at_random


def diagram(position):
    return position.game.diagram(type(position.view)())


@pytest.mark.parametrize("game", ["octex", "octago", "octi", "octrix"])
def test_a_game_starts_from_any_turn_and_is_played_on(club, mod, game):
    club.mail("alice", f"{game} challenge alice bob")
    source = play_at_random(club, game, lambda match: match.turn == 5)
    for board, turn in enumerate((0, 3, 4), 102):
        post = club.mail("carol", f"{game} challenge carol alice -from=101#{turn}")
        assert f"from board 101, after turn {turn}" in post.to("alice").text
        match = club.match(game, board)
        assert diagram(match.position) == diagram(history.after_turn(source, turn))
        assert (match.turn, match.rated) == (turn + 1, 0)
        play(club, next(seat.name for seat in match.seats if seat.due), game, board)
    *_, (_, replayed) = replay(club.match(game, 104).record())
    assert replayed.digest == club.match(game, 104).digest
    mod("check")


def test_the_board_options_come_along_but_no_words_or_ending(club):
    begin(club, options="-size=4 -publiccomments -nagtime=2")
    play(club, "alice", comment="a public remark")
    club.mail("bob", "octex resign 101 $ME")
    club.mail("carol", "octex open $ME --From=101 -forfeittime=9").assert_accepted()
    club.mail("bob", "octex join 102 $ME").assert_accepted()
    match = club.match(board=102)
    assert set(match.options.split()) == {"size=4", "forfeittime=9", "unrated"}
    assert (match.state, match.turn) == ("playing", 4)
    assert "remark" not in write_record(match.record())


def test_a_rematch_starts_from_the_same_position(club):
    begin(club)
    club.mail("alice", "octex challenge alice bob -from=101#1")
    play(club, "bob", board=102)
    club.mail("alice", "octex resign 102 $ME")
    club.mail("alice", "octex rematch 102 $ME").assert_accepted()
    again = club.match(board=103)
    assert (again.turn, [seat.name for seat in again.seats if seat.due]) == (2, ["alice"])


@for_each(
    ("option", "reason"),
    [
        ("-from", "as in -from=101#7"),
        ("-from=101#1 -from=101#2", "one board and one turn"),
        ("-from=999#1", "no board of that number"),
        ("-from=101#3", "has had only 2 turns"),
        ("-from=101#1 -size=4", "-size must be as it is on Octex Board 101"),
        ("-form=101#1", 'Did you mean "-from"'),
    ],
)
def test_a_start_that_cannot_be(club, option, reason):
    begin(club)
    club.mail("alice", f"octex challenge alice bob {option}").assert_refused(reason)


def test_a_final_position_is_no_start(club):
    club.mail("alice", "octex challenge alice bob -size=3")
    play_at_random(club, "octex", lambda match: match.position.over)
    club.mail("alice", "octex challenge alice bob -from=101").assert_refused("was over after")


def test_the_same_players_must_still_be_in(club):
    club.mail("alice", "octago challenge alice bob carol")
    play_at_random(club, "octago", lambda match: match.turn == 4)
    club.mail("carol", "octago resign 101 $ME")
    play_at_random(club, "octago", lambda match: match.turn == 5)
    start = "octago challenge alice bob"
    club.mail("alice", f"{start} -from=101#3").assert_refused("a game for 3 players")
    club.mail("alice", f"{start} carol -from=101#4").assert_refused("A player had left")
    club.mail("alice", f"{start} carol -from=101#2").assert_accepted()
