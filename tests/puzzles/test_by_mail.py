"""Puzzles by mail, and one each day."""

import pytest

from pbm._puzzles import puzzles
from tests.puzzles.samples import finish_a_game, play, search
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.pages import button, tap
from tests.support.readers import prose
from tests.support.sweeps import sweep

ZOE = "zoe@example.net"


def first_attempt(key, number):
    game = puzzles.find_game(key.removeprefix("pbm:"))
    return puzzles.shipped(key)[number - 1].lesson(game, number).attempt()


@pytest.mark.parametrize("sender", ["alice", ZOE])
@for_each("key", ["octex", "octi", "pbm:connect4"])
def test_a_wrong_move_is_refuted_and_a_right_one_is_defended(club, sender, key):
    attempt = first_attempt(key, 2)
    name, title = attempt.game.name, attempt.game.title
    letter = club.mail(sender, f"puzzle {name} 2").only
    wrong = attempt.task.wrong[0]
    letter = club.reply(letter, wrong.moves[0]).only
    assert f"Not quite: you played {wrong.moves[0]}." in prose(letter)
    assert f"plays {wrong.replies[0]}." in prose(letter)
    while attempt:
        assert letter.subject == f"{title} Puzzle 2"
        right = attempt.solution()
        letter, attempt = club.reply(letter, right.move).only, right.following
        assert f"Right: you played {right.move}." in prose(letter)
    assert "That wins the game." in prose(letter)
    assert tap(club, sender, button(letter, "Another puzzle")).only.subject == f"{title} Puzzle 3"


@pytest.mark.parametrize("sender", ["alice", ZOE])
def test_another_is_asked_for_in_plain_words(club, sender):
    letter = club.mail(sender, "puzzle octex 1").only
    while letter.subject == "Octex Puzzle 1":
        letter = club.reply(letter, "show me").only
    assert ("set puzzles on" in prose(letter)) == (sender == "alice")
    for reply in "another", "Yes, one more please", "next", "puzzle octex 2":
        assert club.reply(letter, reply).only.subject == "Octex Puzzle 2"


@pytest.mark.parametrize("sender", ["alice", ZOE])
@pytest.mark.parametrize(
    ("reply", "said"),
    [("show me", "That puzzle is over"), ("What is a bump?", "The rules of Octex say")],
)
def test_words_after_the_end_are_answered_and_the_next_stays_on_offer(club, sender, reply, said):
    letter = club.mail(sender, "puzzle octex 1").only
    while letter.subject == "Octex Puzzle 1":
        letter = club.reply(letter, "show me").only
    letter = club.reply(letter, reply).only
    assert said in prose(letter)
    assert club.reply(letter, "another").only.subject == "Octex Puzzle 2"


def test_a_hint_names_the_place_and_plays_nothing(club):
    move = first_attempt("octex", 1).solution().move
    hint = club.reply(club.mail("alice", "puzzle octex 1").only, "hint").only
    assert f"starts with spot {move[:2]}." in prose(hint) and move not in hint.text
    assert f"Right: you played {move}." in prose(club.reply(hint, move).only)


def test_a_wish_for_daily_puzzles_is_told_the_way(club):
    assert '"set puzzles on"' in prose(club.mail("alice", "send me a puzzle every day").only)


def test_every_winning_move_is_right(club):
    number, puzzle = next(
        (number, each)
        for number, each in enumerate(puzzles.shipped("octex"), 1)
        if len(each.proof["right"]) > 1
    )
    letter = club.mail("alice", f"puzzle octex {number}").only
    for move in puzzle.proof["right"]:
        assert f"Right: you played {move}." in prose(club.reply(letter, move).only)


def test_with_no_game_named_it_is_the_one_last_started(club):
    assert club.mail("alice", "puzzle").only.subject == "Octex Puzzle 1"
    club.mail("alice", "octi challenge alice bob")
    assert club.mail("alice", "puzzle").only.subject == "Octi Puzzle 1"
    assert club.mail("alice", "Octex puzzle").only.subject == "Octex Puzzle 1"


def test_refusals_name_their_cause(club):
    club.mail("alice", "puzzle octrix").assert_refused("Octrix has no puzzles. There are some for")
    club.mail("alice", "puzzle octex 99").assert_refused("does not exist")
    club.mail("alice", "puzzle octex " + "9" * 30).assert_refused("the name of a game")
    club.mail("alice", "Octex Puzzle 3").assert_refused("Name the game after the command")


def test_skipping_ends_at_the_last_puzzle(club):
    letter = club.mail(ZOE, f"puzzle octex {len(puzzles.shipped('octex')) - 1}").only
    letter = club.reply(club.reply(letter, "skip").only, "skip").only
    assert "That was the last puzzle." in prose(letter)
    for late in ("hint", "show me", "go back"):
        assert "That puzzle is over" in prose(club.reply(letter, late).only)


def test_going_back_brings_the_puzzle_before(club):
    letter = club.mail("alice", "puzzle octex 2").only
    assert club.reply(letter, "go back").only.subject == "Octex Puzzle 1"


def test_a_letter_gives_no_answer_once_a_game_in_play_has_reached_it(club):
    letter, attempt = club.mail("carol", "puzzle octex 1").only, first_attempt("octex", 1)
    play(club, attempt.history)
    told = prose(club.reply(letter, "show me").only)
    assert "not on offer" in told
    assert attempt.solution().move not in told
    club.mail("alice", "puzzle octex 1").assert_refused("not on offer")


@sweep("signup", ["approve", "closed"], quick=["approve"])
def test_a_private_club_keeps_its_puzzles_from_outsiders(make_club, signup):
    club = make_club(f'{NO_CAPS}\n[club]\nsignup = "{signup}"\n', players=["alice", "bob"])
    finish_a_game(club)
    search(club)
    letter = club.mail("alice", "puzzle octex 101").only
    assert letter.subject == "Octex Puzzle 101"
    post = [*club.mail(ZOE, "puzzle octex 101"), *club.reply(letter, "show me", sender=ZOE)]
    assert post
    assert not any("You play" in each.text or "The answer" in each.text for each in post)


def test_a_member_with_no_digest_gets_a_puzzle_each_day_until_they_end_it(club):
    club.mail("alice", "set $ME puzzles on").assert_accepted()
    club.mail("alice", "octex challenge alice bob")
    post = club.wait(2)
    subjects = [letter.subject for letter in post]
    assert subjects == ["Octex Puzzle 1", "Octex Puzzle 2"]
    assert post[0].message["List-Unsubscribe"]
    move = first_attempt("octex", 1).solution().move
    assert "Right" in club.reply(post[0], move).only.text
    assert club.match().turn == 1
    club.reply(post[1], "set puzzles off").assert_accepted()
    assert not club.wait(1)


def test_the_first_daily_puzzle_waits_for_its_hour_and_so_comes_once(club):
    club.wait(1.3)  # soon after midnight
    club.mail("alice", "set $ME puzzles on")
    assert club.wait(0.5).only.subject == "Octex Puzzle 1"


def test_stop_ends_the_daily_puzzle(club):
    club.mail("alice", "set $ME puzzles on")
    club.reply(club.wait(1)[0], "stop")
    assert not club.wait(2)


def test_a_digest_offers_the_puzzle_and_on_a_day_with_none_it_comes_alone(club):
    club.mail("alice", "set $ME mail daily")
    club.mail("alice", "set $ME puzzles on")
    assert club.wait(1).only.subject == "Octex Puzzle 1"
    club.mail("bob", "octex challenge alice bob")
    digest = club.wait(1).to("alice")
    assert digest.subject == "PBM Waiting"
    assert tap(club, "alice", button(digest, "Show the puzzle")).only.subject == "Octex Puzzle 2"


def test_daily_puzzles_take_only_the_room_for_bulk_mail(make_club):
    names = [f"member{number}" for number in range(12)]
    club = make_club(f'{NO_CAPS}\n[relay]\nhost = "127.0.0.1"\ndaily_quota = 10\n', players=names)
    with club.db.transaction():
        club.db.run("UPDATE users SET puzzles = 1 WHERE name LIKE 'member%'")
    assert 0 < sum("Puzzle" in letter.subject for letter in club.wait(1)) <= 5


def test_the_word_is_still_talk_and_a_userid(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert "Puzzle this one out!" in club.reply(board, "Puzzle this one out!").to("bob").text
    assert club.reply(board, "puzzle").only.subject == "Octex Puzzle 1"
    club.mail("puzzle", "signup puzzle correct-horse").assert_accepted()
    club.mail("alice", "octex challenge puzzle alice").assert_accepted()
    club.mail("puzzle", "octex move 102 puzzle correct-horse e5x/").assert_accepted()
    assert club.match(board=102).turn == 2
