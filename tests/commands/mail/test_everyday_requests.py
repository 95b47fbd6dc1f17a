"""A request in a member's own words gets an offer that one yes takes up."""

import pytest

from pbm._mail.format.wishes import wish_in
from pbm._matches import vacations
from pbm._matches.match import State
from pbm._requests import questions
from pbm._requests.caller import Caller
from pbm._text import DAY
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from tests.commands.mail.everyday import SAMPLES, bob, check, letter_for
from tests.support import letters
from tests.support.cases import for_each
from tests.support.readers import prose

#: The wants that lead to the same offer go together.
WANTS = {
    **dict.fromkeys(("away", "time"), (Want.VACATION, Want.TIME)),
    **dict.fromkeys(("rematch", "game"), (Want.REMATCH, Want.GAME)),
    "resign": (Want.RESIGNATION,),
    "no games": (Want.NO_GAMES,),
    "draw": (Want.DRAW,),
    "undo": (Want.TAKE_BACK,),
    "withdraw": (Want.WITHDRAWAL,),
    "talk": (None,),
}
ONE_OF_EACH = {kind: words for kind, words in reversed(SAMPLES) if kind != "no games"}


def test_each_wording_is_known():
    for kind, words in SAMPLES:
        if kind in WANTS:
            assert next(iter(wants_in(words)), None) in WANTS[kind], words
        assert bool(wish_in(words)) == (kind in ("stop", "erase")), words


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("kind", sorted({*ONE_OF_EACH} - {"talk"}))
def test_one_yes_takes_it_up(club, mod, kind, fresh):
    check(kind, ONE_OF_EACH[kind], club, mod, fresh=fresh)


@pytest.mark.parametrize("kind", ["plan", "preview"])
def test_no_plan_or_trial_reaches_the_opponent(club, kind):
    letter = letter_for(kind, club, None)
    for words in (words for each, words in SAMPLES if each == kind):
        assert club.reply(letter, words).only.to == "bob@example.org", words
    assert len(club.match().events()) == (2 if kind == "plan" else 1)


def test_a_plan_below_a_move_is_offered_for_the_new_position(club):
    post = club.reply(letter_for("away", club, None), "c3o/\nIf you play g5x/ I'll answer g3o/")
    assert "g3o/" not in post.to("alice").text
    club.reply(next(each for each in post if each.subject == "PBM Queue your move?"), "yes")
    club.mail("alice", "octex move 101 $ME g5x/")
    assert club.match().events()[-1].text == "g3o/"


def test_harmless_words_reach_the_opponent_too(club):
    post = club.reply(letter_for("draw", club, None), "Shall we call it a draw?")
    assert "call it a draw" in post.to("alice").text


def test_an_offer_changes_nothing_and_has_the_length_that_was_named(club):
    left = vacations.days_left(club.home, bob(club))
    offer = club.mail("bob", "On holiday for two weeks").only
    assert f"You have {left} days" in prose(offer) and "present one" not in prose(offer)
    assert not bob(club).vacation_until
    club.reply(offer, "yes")
    assert round((bob(club).vacation_until - club.now) / DAY) == 14
    club.reply(club.mail("bob", "I'm back!").only, "yes")
    assert not bob(club).vacation_until


def test_with_no_vacation_left_the_moderators_are_asked(make_club):
    club = make_club(f"{letters.SETTINGS}\n[clock]\nvacation_days = 0")
    offer = club.mail("bob", "I need a few more days").only
    assert "I need a few more days" in club.reply(offer, "yes").to("alice").text


def test_an_offer_about_a_board_lapses_with_its_position(club):
    offer = club.reply(letter_for("resign", club, None), "I give up").all_to("bob")[-1]
    assert questions.open_for(club.home, bob(club))
    club.mail("alice", "octex move 101 $ME g5x/")
    assert not questions.open_for(club.home, bob(club))
    club.reply(offer, "yes").assert_refused("it has lapsed")
    assert club.match().state is State.PLAYING


@for_each("again", ["yes", "Yes, resign", "Yes please\n\nBob"])
def test_a_second_yes_is_told_that_the_question_is_closed(club, again):
    letter_for("resign", club, None)
    offer = club.mail("bob", "I give up").only
    club.reply(offer, "no")
    assert questions.CLOSED in prose(club.reply(offer, again).only)
    assert club.match().state is State.PLAYING


def test_a_tap_takes_it_up(club):
    letter_for("resign", club, None)
    club.mail("bob", "I give up")
    ((_, (key,)),) = questions.open_for(club.home, bob(club))
    with club.db.transaction():
        questions.answer(Caller.signed_in(club.home, bob(club)), key, yes=True)
    assert club.match().state is State.OVER


def test_a_move_can_answer_an_offer(club):
    offer = club.reply(letter_for("time", club, None), "I need more time").all_to("bob")[-1]
    assert offer.subject == "PBM Take a vacation?"
    club.reply(offer, "c3o/")
    assert club.match().events()[-1].text == "c3o/" and not bob(club).vacation_until


def test_a_fresh_mail_is_about_the_game_that_it_names(club):
    for other in ("alice", "carol"):
        club.mail("bob", f"octex challenge bob {other}")
    assert len(club.mail("bob", "I give up")) == 2
    assert "Board 102" in prose(club.mail("bob", "I give up against Carol").only)


def test_what_cannot_be_done_is_explained(club):
    answer = club.reply(letter_for("away", club, None), "Can I take that back?").all_to("bob")[-1]
    assert "You have no move to take back." in prose(answer)


def test_a_wish_to_play_no_more_reaches_no_opponent(club):
    offer = club.reply(letter_for("resign", club, None), "I don't want to play any more").only
    assert offer.subject == "PBM Resign this game?"


def test_the_tournaments_list_is_no_mailing_list(club, mod):
    check("withdraw", "Please take my name off the tournament list", club, mod)


def test_a_tournaments_letter_needs_no_word_for_it(club, mod):
    mod("tournament create Spring octex --format swiss --quiet")
    offer = club.reply(club.mail("bob", "enter $ME Spring").only, "Could I still quit?").only
    assert "You have withdrawn from Spring." in club.reply(offer, "yes").only.text


def test_a_question_at_the_houses_board_is_no_error(club):
    answer = club.reply(letters.house_board(club, None), "Is this free?").assert_accepted().only
    assert "It charges nothing" in prose(answer)


def test_an_auto_responder_is_not_offered_a_vacation_for_ever(make_club):
    club = make_club("")
    letter = club.mail("bob", "set $ME mail all").only
    for _ in range(12):
        if post := club.reply(letter, "I am away until the spring."):
            letter = post.only
    assert not post and not bob(club).vacation_until


def test_prose_in_reply_to_several_boards_is_no_error(club):
    waiting = letters.waiting(2)(club, None)
    assert "It charges nothing" in prose(club.reply(waiting, "Is this free?").only)
    club.reply(club.reply(waiting, "On holiday for two weeks").only, "yes")
    assert bob(club).vacation_until
