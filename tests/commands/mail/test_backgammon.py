"""Backgammon by mail: its words among talk, and dice that nobody sees early or rolls twice."""

import pytest

OPENING = ("roll 3 1", "8/5 6/5")


@pytest.fixture
def say(club, monkeypatch):
    """alice has played her opening 3-1, and bob is to roll or double."""
    with monkeypatch.context() as patch:
        patch.setattr("pbm.boards.backgammon.Backgammon.roll", lambda game, rng: OPENING[0])
        club.mail("alice", "backgammon challenge alice bob -match=5").assert_accepted()

    def say(name, words):
        own = (x for x in reversed(club.everything) if x.to == f"{name}@example.org")
        return club.reply(next(x for x in own if "To move," in x.text), words)

    say("alice", OPENING[1]).assert_accepted()
    return say


def events(club):
    return [event.text for event in club.match("backgammon").true_events()][len(OPENING) :]


@pytest.mark.parametrize(
    ("before", "name", "words"),
    [
        ((), "bob", "Nice roll!"),
        ((), "bob", "Let me double check the rules first."),
        ((), "alice", "If you roll a six I am in trouble."),
        (("double",), "alice", "Take care!"),
        (("double",), "alice", "I take it you are back from Spain."),
        (("double",), "alice", "Drop me a line when you are back."),
    ],
)
def test_talk_with_a_word_of_the_game_is_passed_on(club, say, before, name, words):
    for move in before:
        say("bob", move)
    assert words in say(name, words).to("bob" if name == "alice" else "alice").text
    assert events(club) == list(before)


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("I think I'll take it", "take"),
        ("Ouch. OK, I have to drop this one.", "drop"),
        ("take\nSorry, I meant drop, that race looks hopeless", "drop"),
    ],
)
def test_an_answer_among_words_brings_a_question(club, say, words, move):
    say("bob", "double")
    assert f"Did you mean {move}?" in " ".join(say("alice", words).only.text.split())
    assert events(club) == ["double"]


def test_a_long_play_is_found_among_words(club, say, monkeypatch):
    monkeypatch.setattr("pbm.boards.backgammon.Backgammon.roll", lambda game, rng: "roll 2 2")
    say("bob", "roll")
    asked = say("bob", "I think 13/11 13/11 6/4 6/4 is best").only
    assert "Did you mean 13/11(2) 6/4(2)?" in asked.text


def test_the_answer_to_a_draw_is_no_answer_to_a_double(club, say):
    say("bob", "double\npropose")
    say("alice", "reject").assert_accepted()
    assert events(club) == ["double"] and not club.match("backgammon").offer


def test_no_look_ahead_touches_the_real_dice(club, say):
    dice = club.home.dice.getstate()
    assert "dice, draws and deals are made up" in say("bob", "preview roll").only.text
    assert "bob rolled" not in say("bob", "submit roll").only.text
    say("alice", "if roll then double").assert_refused("cannot wait across a roll")
    assert club.home.dice.getstate() == dice and not events(club)


def test_no_take_back_reaches_across_a_roll(club, say):
    say("bob", "roll")
    for name in ("alice", "bob"):
        say(name, "undo").assert_refused("across a roll")


def test_with_autoroll_the_dice_come_with_the_board(club, say):
    def play(name):
        game = club.match("backgammon").position.game
        return say(name, game.example_move(*game.to_move()))

    say("bob", "autoroll")
    play("bob")
    say("alice", "roll")
    assert "bob rolled" in play("alice").to("bob").text


def test_a_wish_to_resign_is_told_how_to_give_up_one_game(say):
    say("bob", "roll")
    asked = next(x for x in say("alice", "I give up").all_to("alice") if "Resign" in x.subject)
    assert '"concede single"' in " ".join(asked.text.split())
