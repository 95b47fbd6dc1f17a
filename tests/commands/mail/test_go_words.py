"""Go's moves that are ordinary words."""

from tests.support.go import MARKING, WALLS
from tests.support.letters import taken_back, told


def letter_after(club, moves):
    club.mail("alice", "go challenge alice bob -size=7")
    for number, move in enumerate(moves.split(",")):
        post = club.mail(("alice", "bob")[number % 2], f"go move 101 $ME {move}")
    return post.to(("bob", "alice")[number % 2])


def last_move(club):
    return club.match("go").true_events()[-1].text


def test_talk_during_play_is_passed_on(club):
    letter = letter_after(club, WALLS)
    for words in ("Did you pass your exam?", "I agree", "resume", "That stone is dead"):
        with taken_back(club):
            assert words in told(club.reply(letter, words), "bob")
            assert last_move(club) == "b5"


def test_a_marking_may_go_on_over_several_lines(club):
    letter = letter_after(club, MARKING)
    assert "phone" in told(club.reply(letter, "My phone was dead"), "bob")
    club.reply(letter, "dead\nb5\nc3\nWell played")
    assert last_move(club) == "dead b5 c1"


def test_a_refusal_to_agree_is_never_taken_for_agreement(club):
    letter = letter_after(club, f"{MARKING},dead b5")
    assert "Did you mean resume?" in told(club.reply(letter, "I don't agree"), "bob")
    assert last_move(club) == "dead b5"
