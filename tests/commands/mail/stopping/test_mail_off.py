"""What happens while a member's mail is off, and how it comes on again."""

import pytest

from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.outbound import bounces
from pbm._text import DAY
from pbm.commands._mail.answering import answer
from tests.commands.mail.stopping import letters
from tests.commands.mail.stopping.letters import board, is_off
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.moderator import MODERATED
from tests.support.newcomers import join
from tests.support.pages import button, tap
from tests.support.readers import prose
from tests.tournaments.harness import Contest


def stop(club, name="bob"):
    return club.mail(name, "set $ME mail off").only


def unsent(club, sender, subject, body=""):
    """Take a mail while the relay is down."""
    raw = club.write(sender, subject, body)
    intake.take(club.home, read_mail(raw), raw, answer)


def test_nobody_can_start_a_game_with_them(club, mod):
    Contest(club, mod, "carol bob alice --format ladder").start()
    board(club)
    over = club.mail("bob", "octex resign 101 $ME").to("alice")
    club.mail("bob", "octex open $ME")
    guest = club.mail("bob", "invite $ME tom@example.org").to("tom")
    stop(club)
    before = len(club.everything)
    club.mail("alice", "octex challenge alice bob").assert_refused("bob is not taking")
    club.reply(over, "rematch").assert_refused("bob is not taking")
    club.mail("alice", "octex join 102 $ME").assert_refused("bob is not taking")
    club.mail("alice", "climb $ME bob").assert_refused("Within your reach: carol")
    club.mail("alice", "invite $ME bob@example.org").assert_accepted()
    assert "bob is not taking" in prose(club.reply(guest, "tom")[0])
    assert not [each for each in club.everything[before:] if each.to == "bob@example.org"]


def test_nobody_is_told_that_their_words_are_on_the_way(make_club):
    club = make_club(MODERATED)
    stop(club)
    club.mail("carol", "message $ME bob", "Hi").assert_refused("went to nobody")
    club.mail("carol", "waiting bob").assert_refused("Ask from the account's own address")


def test_a_members_words_reach_the_last_moderator_as_she_was_told(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["alice", "carol"]\n')
    assert "still reaches you if no other moderator" in prose(stop(club, "alice"))
    post = club.mail("bob", "message $ME moderator", "Hi")
    assert post.to("carol") and not post.all_to("alice")
    post = club.reply(club.mail("carol", "message $ME bob", "Turnip").to("bob"), "report")
    assert "Turnip" in prose(post.to("alice")) and not post.all_to("carol")
    stop(club, "carol")
    told = club.mail("bob", "message $ME moderator", "Anyone there?").to("alice")
    assert "Anyone there?" in prose(told) and "although your mail is off" in prose(told)
    assert "I am" in prose(club.reply(told, "I am").to("bob"))


def test_a_moderator_can_answer_them_but_not_write_first(make_club):
    club = make_club(MODERATED)
    stop(club)
    words = club.mail("bob", "message $ME moderator", "A question").to("alice")
    for day in (0, 25):
        club.now += day * DAY
        post = club.reply(words, f"chat\nAn answer on day {day}")
        assert post.to("bob")
        words = post.to("alice")
    club.now += 10 * DAY
    club.reply(words, "chat\nOne more thing").assert_refused("bob has stopped all mail")


@pytest.mark.slow
def test_their_clock_runs_and_nobody_takes_them_for_out_of_reach(make_club):
    club = make_club(MODERATED)
    board(club)
    stop(club)
    club.mail("carol", "octex challenge carol alice")
    post = club.wait(20.9)
    assert not post.all_to("bob") and not club.match().position.over
    assert not [each.subject for each in post if "Delay" in each.subject or "Alert" in each.subject]
    assert not club.wait(0.3).all_to("bob") and club.match().position.over


def test_so_does_that_of_a_turn_that_begins_later(club):
    club.reply(board(club), "g5o/")
    stop(club)
    club.mail("alice", "octex move 101 $ME g7x/").assert_accepted()
    assert not club.wait(20.9) and not club.match().position.over
    assert "alice won" in prose(club.wait(0.3).only)


def test_letters_that_wait_in_the_outbox_are_taken_back(club, mod):
    mod("user add kid bob@example.org --password pw")
    club.reply(board(club), "g5o/")
    unsent(club, "alice", "octex move 101 $ME g7x/")
    unsent(club, "carol", "broadcast $ME", "Hello")
    post = club.mail("bob", "set $ME mail off").all_to("bob")
    assert sorted(each.subject for each in post) == ["PBM Broadcast from carol", "PBM Mail stopped"]
    assert "alice won" in prose(club.wait(21.2).only), "the clock does not wait for that letter"


def test_an_opponent_who_is_out_of_reach_still_forfeits(club):
    letter = board(club)
    with club.db.transaction():
        for _ in range(bounces.PAUSE_AFTER):
            bounces.count_hard(club.home, "alice@example.org")
    club.reply(letter, "g5o/")
    stop(club)
    assert not club.wait(25)
    assert "bob won" in prose(club.mail("carol", "octex show 101").only)


def test_start_brings_back_the_old_setting_and_all_that_was_missed(club):
    club.mail("bob", "set $ME mail turns")
    club.reply(board(club), "g5o/")
    last = stop(club)
    club.mail("alice", "octex move 101 $ME g7x/", "Where are you?")
    waiting = tap(club, "bob", button(last, "Start again")).only
    assert "Your mail is on again" in prose(waiting) and "Where are you?" in prose(waiting)
    assert not club.reply(waiting, "a3o/").all_to("bob"), "as under mail turns"
    assert club.match().turn == 7 and not is_off(club)


def test_a_from_line_alone_does_not_start_it(club):
    stop(club)
    question = club.mail("bob", "start").only
    assert is_off(club)
    club.reply(question, "yes")
    assert not is_off(club)


@pytest.mark.parametrize("by_reply", [True, False])
def test_a_move_by_mail_turns_it_on_again(club, by_reply):
    letter = board(club)
    stop(club)
    post = club.reply(letter, "g5o/") if by_reply else club.mail("bob", "octex move 101 $ME g5o/")
    assert "Your mail is on again, since you have moved" in prose(post.all_to("bob")[0])
    assert club.mail("alice", "octex move 101 $ME g7x/").to("bob")


def test_so_does_a_face_down_card(club):
    club.mail("alice", "octrix challenge alice bob")
    stop(club)
    position = club.match("octrix").position
    card = next(iter(position.game.legal_moves(position.sides[1])))
    club.mail("bob", f"octrix move 101 $ME {card}").assert_accepted()
    assert not is_off(club)


@for_each("words", ["resign", "chat Goodbye", "z9z", "propose"])
def test_nothing_else_at_a_board_does(club, words):
    letter = board(club)
    stop(club)
    club.reply(letter, words)
    assert is_off(club)


def test_a_stolen_password_is_still_noticed(club):
    stop(club)
    post = club.mail("eve", "change password bob Pw-bob-9 An0ther-one")
    assert post.to("bob").subject == "PBM Password changed"


def test_watching_waits_and_nothing_piles_up(club):
    letters.watched_board(club)
    last = stop(club)
    assert not club.mail("alice", "octex move 101 $ME e5x/").all_to("bob")
    assert "Octex Board 101" not in club.reply(last, "start").only.text
    assert club.mail("carol", "octex move 101 $ME a1o/").to("bob")


def test_an_alert_waits_for_a_moderator_who_takes_mail(make_club):
    club = make_club(f'{NO_CAPS}[club]\nsignup = "approve"\nmoderators = ["alice"]')
    last = stop(club, "alice")
    join(club, "tom")
    assert not club.wait(0.2)
    club.reply(last, "start")
    assert "tom asks to join" in prose(club.wait(0.2).all_to("alice")[0])
