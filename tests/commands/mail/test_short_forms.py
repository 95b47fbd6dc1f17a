"""Commands by reply."""

import pytest

from pbm._accounts import users
from pbm._mail.format.read import read_mail
from pbm._mail.inbound.request import Request
from pbm._text import DAY
from pbm.commands._mail.replies import short_forms
from pbm.commands._mail.table import VERBS
from tests.support.cases import for_each
from tests.support.club import password_of
from tests.support.played_once import played_once

PASSWORD = password_of("alice")


@pytest.fixture
@played_once
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club, number=101):
    return [event.text for event in club.match(board=number).events()]


def alice(club):
    return users.named(club.home, "alice")


@for_each(
    ("typed", "subject"),
    [
        ("help", "PBM Help"),
        ("Rules.", "PBM Help on octex"),
        ("octi rules", "PBM Help on octi"),
        ("moves", "PBM Octex Board 101 moves"),
        ("show", "Octex Board 101 alice #1"),
        ("showas", "Octex Board 101 alice #1"),
        ("export", "PBM Octex Board 101 record"),
        ("games", "PBM All games"),
        ("standings", "PBM Octex standings"),
        ("player", "PBM Player alice"),
        ("player bob", "PBM Player bob"),
        ("preview c5x/", "PBM Octex preview"),
        ("Vacation 5", "PBM Vacation"),
        ("set mail daily", "PBM Preferences of alice"),
        ("note\nmind the corner", "Octex Board 101 note"),
        ("submit e5x/", "Octex Board 101 preview"),
        ("octago open", "PBM OctagO Board 101 is open"),
        ("multiple\noctex moves 101", "PBM Multiple"),
        (f"vacation alice {PASSWORD} 5", "PBM Vacation"),
    ],
)
def test_a_command_needs_no_userid_password_or_board(club, board, typed, subject):
    post = club.reply(board, typed).assert_accepted()
    assert post.all_to("alice")[-1].subject == subject
    told = ["PBM Vacation of alice"] * (subject == "PBM Vacation")
    assert [each.subject for each in post.all_to("bob")] == told
    assert moves(club) == []


def test_every_verb_has_its_slots_filled(club, board):
    request = Request(club.home, read_mail(club.write("alice", "")))
    for verb in (each for each in VERBS.values() if each.name != "signup"):
        call = short_forms.command_in(request, verb.name, alice(club), club.match())
        known = {"BOARD": "101", "BOARD|all": "101", "USER": "alice"}
        known |= {} if verb.password_only else {"PASSWORD": ""}
        assert call.verb is verb
        assert call.slots == {slot: known[slot] for slot in verb.slots if slot in known}, verb.name


def test_any_letter_can_be_answered_and_the_same_command_repeated(club):
    letter = club.mail("alice", "help").only
    for _ in range(2):
        letter = club.reply(letter, "set pictures off").assert_accepted().only
    assert alice(club).pictures == 0
    assert "hello" in club.reply(letter, "message bob\nhello").to("bob").text
    club.reply(letter, "resign").assert_refused("about no such board")


def test_a_queue_is_kept_secret_and_needs_the_present_position(club, board):
    bobs = club.mail("bob", "octex show 101").only
    assert not club.reply(bobs, "queue if c5x/ then g5o/").all_to("alice")
    club.reply(board, "c5x/")
    assert moves(club) == ["c5x/", "g5o/"]
    club.reply(bobs, "queue a1x/").assert_refused("replied to an old mail")
    club.reply(board, "move a1x/").assert_refused("replied to an old mail")


def test_a_plan_below_a_move_is_not_passed_on(club, board):
    text = club.reply(board, "e5x/\nqueue if c5x/ then g5o/\nqueue up, please").to("bob").text
    assert "g5o/" not in text and "queue up, please" in text


@for_each(
    "typed",
    ["octex move 102 e5x/", "octex resign 102", "octex queue 102 e5x/", "octex submit 102 e5x/"],
)
def test_a_reply_acts_on_no_other_board(club, board, typed):
    club.mail("alice", "octex challenge alice carol")
    for letter in (board, club.mail("alice", "help").only):
        club.reply(letter, typed).assert_refused("only on the board that its mail was about")
    assert moves(club) == moves(club, 102) == []
    assert not club.match(board=102).seats[0].queue


def test_another_board_can_be_joined_and_moved_on_with_the_password(club, board):
    club.mail("carol", "octex open $ME")
    club.reply(board, "join 102").assert_accepted()
    club.mail("carol", "octex move 102 $ME e5x/")
    club.reply(board, f"octex move 102 alice {PASSWORD} a1x/").assert_accepted()
    assert moves(club, 102) == ["e5x/", "a1x/"]


@for_each(
    ("typed", "reason"),
    [
        ("delete PASSWORD", "not the password of alice"),
        ("change address thief@example.org", "not the password of alice"),
        ("change password mine-now", "part of the command is missing"),
    ],
)
def test_a_reply_alone_cannot_take_the_account(club, board, typed, reason):
    before = vars(alice(club))
    post = club.reply(board, typed)
    post.assert_refused(reason)
    assert len(post) == 1 and vars(alice(club)) == before


def test_a_password_is_changed_by_reply_with_the_old_one(club, board):
    answer = club.reply(board, f"change password {PASSWORD} n3w-one").only
    assert answer.subject == "PBM Password changed"
    club.reply(board, "vacation 5").assert_refused("no longer stands for your password")


def test_an_expired_mail_still_plays_and_its_refusal_can_be_answered(club, board):
    club.now += 31 * DAY
    refusal = club.reply(board, "vacation 5").assert_refused("ends after 30 days")
    assert not alice(club).vacation_until
    club.reply(refusal, "vacation 5").assert_accepted()
    club.reply(board, "move e5x/").assert_accepted()
    assert alice(club).vacation_until and moves(club) == ["e5x/"]


def test_a_forward_or_another_address_runs_nothing(club, board):
    club.reply(board, "vacation 5", sender="bob").assert_refused("at another address")
    club.reply(board, "vacation 5", prefix="Fwd: ").assert_refused("forwarded")
    assert not alice(club).vacation_until and not users.named(club.home, "bob").vacation_until


def test_a_list_of_moves_is_answered_like_its_board(club, board):
    listing = club.reply(board, "moves").only
    assert not club.reply(listing, "Thanks, that helps").all_to("bob")
    club.reply(listing, "e5x/")
    club.reply(club.reply(board, "help").only, "resign").assert_refused("replied to an old mail")
    assert moves(club) == ["e5x/"]


def test_a_preview_is_extended_and_then_played(club, board):
    first = club.reply(board, "preview c5-3").only
    typo = club.reply(first, "c5o/").assert_refused("Move 2 of the preview")
    longer = club.reply(club.reply(typo, "g5o/").only, "a1x/ i9o/").only
    assert all(move in longer.text for move in ("1. c5x/", "2. g5o/", "3. a1x/", "4. i9o/"))
    assert moves(club) == []
    assert "  Here goes\n" in club.reply(longer, "Play\nHere goes").to("bob").text
    club.reply(first, "play").assert_refused("replied to an old mail")
    assert "2. a1x/" in club.reply(first, "a1x/").only.text
    assert moves(club) == ["c5x/"]


def test_only_ones_own_next_move_is_played_from_a_preview(club, board):
    bobs = club.mail("bob", "octex preview 101 c5x/ g5o/").only
    club.reply(bobs, "play").assert_refused("named no move that you could play")
    fresh = club.mail("alice", "octex preview new 2 -size=3 c3x/").only
    assert "2. a1o/" in club.reply(fresh, "a1o/").only.text
    club.reply(fresh, "play").assert_refused("Move 2 of the preview")
    assert moves(club) == []


@for_each(("name", "word"), [("alice", "undo"), ("bob", "Swap"), ("bob", "pass")])
def test_a_step_in_a_preview_never_reaches_the_real_board(club, name, word):
    club.reply(club.mail("alice", "octex challenge alice bob -swap").to("alice"), "e5x/")
    preview = club.mail(name, "octex preview 101 c5x/").only
    assert club.reply(preview, word).only.subject == "PBM Preview Error"
    assert moves(club) == ["e5x/"] and not club.match().offer
    assert club.reply(preview, "resign").to("bob") and club.match().position.over


@for_each("typo", ["g5z/", "gfo/", "g5z/ a1x/"])
def test_a_typo_in_a_preview_is_corrected_in_the_preview(club, board, typo):
    answer = club.reply(club.reply(board, "preview c5x/").only, typo).only
    corrected = club.reply(answer, "g5o/")
    assert moves(club) == [] and "2. g5o/" in corrected.only.text


@pytest.mark.parametrize("words", ["Thanks!", "That looks rather good"])
def test_words_in_reply_to_a_preview_are_held(club, board, words):
    held = club.reply(club.reply(board, "preview c5x/").only, words).only
    assert words in club.reply(held, "chat").to("bob").text


@for_each("words", ["1", "#1", "turn 1", "move 1", "me the position after turn 1", "101#1"])
def test_show_with_a_turn_brings_that_position_of_the_board_at_hand(club, board, words):
    club.mail("alice", "octex move 101 $ME e5x/")
    letter = club.mail("bob", "octex move 101 $ME a1o/").to("alice")
    assert "This is the position after turn 1." in club.reply(letter, f"show {words}").only.text
    club.reply(letter, "show turn 101").assert_refused("has had only 2 turns")
    club.reply(letter, "show 102").assert_refused("no board of that number")
