"""No player can have another mailed at will, and a block shows to nobody."""

import pytest

from tests.support.cases import for_each
from tests.support.games import begin, legal
from tests.support.readers import prose
from tests.tournaments.harness import Contest


@pytest.fixture
def club(make_club):
    """With the default limits."""
    return make_club("", ("alice", "bob", "carol", "dave"))


def repeat(club, name, *subjects, times=12, body=""):
    """All the letters that come of it. A command that works ends each run of refusals."""
    mails = [*subjects, "list"] * times
    return [letter for subject in mails for letter in club.mail(name, subject, body)]


def to(name, letters):
    return [letter for letter in letters if letter.to.startswith(name)]


def moves(*words):
    return [f"octex move 101 $ME {word}" for word in words]


@pytest.mark.parametrize("offer", ["propose", "undo"])
def test_a_player_makes_one_offer_a_turn(club, begun, offer):
    assert len(to("alice", repeat(club, "bob", *moves(offer, "reject")))) == 2
    club.mail("bob", *moves(offer)).assert_refused("one offer a turn")
    club.mail("alice", *moves("propose")).assert_accepted()
    club.mail("alice", *moves(legal(club, "alice")))
    assert club.mail("bob", *moves(offer)).assert_accepted().to("alice")


@for_each("words", [["propose"], ["undo"], ["propose", "reject"]])
def test_a_blocked_players_offer_sends_no_mail_and_spoils_no_reply(club, begun, words):
    board = club.everything[-1] if "alice" in club.everything[-1].to else club.everything[-2]
    club.mail("alice", "set $ME block bob")
    assert not to("alice", repeat(club, "bob", *moves(*words)))
    assert club.reply(board, legal(club, "alice")).assert_accepted().to("bob")


def test_a_blocked_player_hears_what_any_player_would(make_club):
    def heard(blocked):
        club = make_club("")
        begin(club)
        club.mail("alice", f"set $ME block {blocked}")
        subjects = [*moves("propose", "reject"), "octex chat 101 $ME", "message $ME alice"]
        letters = to("bob", repeat(club, "bob", *subjects, body="Hello."))
        return [(each.subject, prose(each)) for each in letters]

    assert heard("bob") == heard("carol")


@pytest.mark.parametrize("options", ["", "-publiccomments"])
def test_blocked_words_send_no_mail(club, options):
    begin(club, options=options)
    club.mail("alice", "set $ME block bob")
    assert not to("alice", repeat(club, "bob", "octex chat 101 $ME", body="Hey."))


@pytest.mark.parametrize("subject", ["octex chat 101 $ME", "message $ME alice"])
def test_words_that_get_no_answer_end_for_the_day(club, begun, subject):
    assert len(to("alice", repeat(club, "bob", subject, times=20, body="Hey."))) == 10
    club.mail("bob", subject, "Hey.").assert_refused("alice has had 10 mails from you")
    club.mail("alice", "octex chat 101 $ME", "Yes?")
    assert len(to("alice", repeat(club, "bob", subject, body="Hey."))) == 10
    club.wait(1)
    assert club.mail("bob", subject, "Hey.").to("alice")


def test_a_move_is_never_refused_for_it(club):
    club.mail("alice", "octex challenge alice bob")
    repeat(club, "alice", "octex chat 101 $ME", body="Hey.")
    assert "Good luck" in club.mail("alice", *moves("e5x/"), "Good luck").to("bob").text


def test_challenging_and_resigning_ends_for_the_day(club):
    letters = []
    for board in range(101, 121):
        subjects = ("octex challenge alice bob", f"octex resign {board} $ME")
        letters += repeat(club, "bob", *subjects, times=1)
    assert len(to("alice", letters)) == 10
    assert club.mail("bob", "octex challenge carol bob").to("carol")


def test_a_silent_player_at_a_table_stops_no_talk_and_gets_it_with_the_next_board(club):
    club.mail("alice", "octrix challenge alice bob carol").assert_accepted()
    letters = []
    for number in range(15):
        for name in ("alice", "bob"):
            letters += club.mail(name, "octrix chat 101 $ME", f"Remark {number}.").assert_accepted()
    assert len(to("carol", letters)) <= 20
    assert "Remark 14." in club.mail("alice", "octrix move 101 $ME propose").to("carol").text


@pytest.mark.parametrize(("third", "word"), [("carol", "accept"), ("house", "propose")])
def test_an_answer_that_changes_nothing_is_not_mailed_for_ever(club, third, word):
    club.mail("alice", f"octrix challenge alice bob {third}").assert_accepted()
    assert len(to("alice", repeat(club, "bob", f"octrix move 101 $ME {word}", times=20))) <= 10


def test_a_partner_hears_of_a_withdrawal_once(club, mod):
    event = Contest(club, mod, "alice+bob carol+dave -teams --format ladder", "octrix")
    event.start()
    assert len(to("alice", repeat(club, "bob", "withdraw $ME cup", "enter $ME cup"))) == 1


@pytest.fixture
def ladder(club, mod):
    event = Contest(club, mod, "alice bob carol dave --format ladder")
    event.start()
    assert event.order == ["alice", "bob", "carol", "dave"]
    return event


def test_a_ladder_steps_over_one_who_blocks_the_climber_as_if_they_were_away(club, ladder):
    club.mail("bob", "vacation $ME 3")
    away = club.mail("carol", "climb $ME bob").assert_refused("Within your reach: alice.")
    club.mail("bob", "vacation $ME off")
    club.mail("bob", "set $ME block carol")
    blocked = club.mail("carol", "climb $ME bob").only
    assert prose(blocked) == prose(away)
    assert "You can challenge alice:" in prose(club.mail("carol", "tournament cup").only)
    assert club.mail("dave", "climb $ME bob").assert_accepted().to("bob")


def test_nobody_keeps_a_rung_by_blocking_most_of_those_below(club, ladder):
    club.mail("alice", "set $ME block bob")
    club.mail("bob", "climb $ME alice").assert_refused("nobody above you")
    club.mail("alice", "set $ME block carol")
    assert club.mail("bob", "climb $ME alice").assert_accepted().to("alice")
