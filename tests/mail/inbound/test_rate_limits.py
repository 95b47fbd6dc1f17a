import pytest

from pbm._errors import TryLater
from pbm._text import DAY


def test_an_unmarked_auto_responder_dies_out_whatever_it_answers(make_club):
    club = make_club("")
    club.mail("bob", "message $ME alice", "hi")
    for subject in ("help", "list", "octex standings", "octex challenge alice bob", "set $ME"):
        club.mail("alice", subject)
    club.mail("alice", "octex export 101")
    for letter in [letter for letter in club.everything if letter.to == "alice@example.org"]:
        club.mail("alice", "help")
        rounds, post = 0, [letter]
        while post:
            club.now += 2 * DAY
            post, rounds = club.reply(post[0], "I am away until June."), rounds + 1
            assert rounds <= 11, letter.subject


def test_forged_mail_leaves_the_players_allowance_alone(make_club):
    club = make_club("[limits]\nmails_per_hour = 5\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert sum(len(club.mail("alice", "list")) for _ in range(9)) == 4
    for _ in range(12):
        club.mail("alice", "nonsense")
    club.reply(board, "queue e5x/").assert_refused("your turn")
    assert club.reply(board, "e5x/").to("alice")


def test_a_change_past_the_cap_is_put_off_and_not_lost(make_club):
    club = make_club("[limits]\nmails_per_hour = 2\n")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "set $ME")
    club.mail("alice", "set $ME")
    raw = club.write("alice", "octex move 101 $ME e5x/")
    with pytest.raises(TryLater, match="had its answers for the hour"):
        club.deliver(raw)
    assert not club.match().events()
    club.wait(0.05)
    assert club.deliver(raw).to("bob").subject == "Octex Board 101 bob #2"


def test_strangers_share_one_cap(make_club):
    club = make_club("[limits]\nstrangers_per_hour = 3\n")
    assert sum(len(club.mail(f"stranger{n}", "help")) for n in range(6)) == 3
    assert club.mail("alice", "help")


def warnings_in(letters, words):
    return [words in " ".join(letter.text.split()) for letter in letters]


def test_the_last_refusal_says_that_it_is_the_last_and_help_ends_the_silence(make_club):
    club = make_club("")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    refusals = [letter for _ in range(12) for letter in club.reply(board, "e5")]
    assert warnings_in(refusals, "More such mails get no answer") == [False] * 9 + [True]
    assert club.reply(refusals[-1], "Help?").only.subject == "PBM Help"
    club.reply(board, "queue e5x/").assert_refused("your turn")


def test_the_hours_last_answer_says_so_and_help_still_works(make_club):
    club = make_club("[limits]\nmails_per_hour = 3\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    answers = [club.reply(board, "moves").only for _ in range(3)]
    assert warnings_in(answers, "one sender gets in an hour") == [False, False, True]
    for _ in range(3):
        assert club.reply(board, "help").only.subject == "PBM Help"
    for words in ("help", "e5x/"):
        with pytest.raises(TryLater, match="had its answers for the hour"):
            club.reply(board, words)
