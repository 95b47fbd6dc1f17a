"""A line that is nearly a move is asked about, and nothing is played until the player says so."""

from itertools import count

import pytest

from pbm.boards.octrix import Octrix
from pbm.commands._mail.replies import near_misses
from tests.support.club import address_of
from tests.support.games import play_at_random
from tests.support.pages import buttons_of


def start(club, game):
    return club.mail("alice", f"{game} challenge alice bob").to("alice")


def first_turn(club, game):
    post = club.mail("alice", f"{game} challenge alice bob")
    return post.to(next(seat.name for seat in club.match(game).seats if seat.due))


def moves(club, game="octex"):
    return [event.text for event in club.match(game).events()]


def asked(post, words):
    assert post.only.subject.endswith(" question")
    assert words in " ".join(post.only.text.split())
    return post.only


@pytest.mark.parametrize("line", ["c30/", "3c o/", "c3 tile 2", "C3 Tile o/", "c3p/", "c3oo/"])
def test_a_slip_names_the_move(club, line):
    board = start(club, "octex")
    question = asked(club.reply(board, f"{line}\nHave fun"), "Did you mean c3o/")
    assert not moves(club)
    if line != "c3p/":
        assert "Have fun" in club.reply(question, "yes").to("bob").text
        assert moves(club) == ["c3o/"]


@pytest.mark.parametrize("line", ["c3", "C3 please", "spot c3"])
def test_a_place_brings_its_moves(club, line):
    board = start(club, "octex")
    question = asked(club.reply(board, line), "Did you mean c3o\\, c3o/, c3x/ or c3x\\?")
    club.reply(question, "yes").assert_refused("named no move")
    assert not moves(club)
    club.reply(question, "c3x/")
    assert moves(club) == ["c3x/"]


@pytest.mark.parametrize(
    ("game", "line", "others"),
    [
        ("octago", "7", "You can start at 1"),
        ("octago", "B7.\nHave fun", "You can start at 1"),
        ("checkers", "1", "9, 10, 11 or 12"),
        ("backgammon", "2", "You can start at "),
    ],
)
def test_a_place_with_no_move_is_refused_and_is_no_talk(club, game, line, others):
    board = first_turn(club, game)
    before = moves(club, game)
    refusal = club.reply(board, line).assert_refused("You have no move from that place.")
    assert others in " ".join(refusal.text.split())
    assert moves(club, game) == before
    assert len(club.reply(refusal, f"chat\n{line}")) == 2


def test_a_place_may_be_named_as_its_label_names_it(club):
    first_turn(club, "octago")
    match = play_at_random(club, "octago", until=lambda match: match.position.turn > 14)
    seat = next(seat for seat in match.seats if seat.due)
    place = match.position.game.tap_choices(match.side_of(seat))[-1]
    board = next(each for each in reversed(club.everything) if each.to == address_of(seat.name))
    by_number, by_label = (club.reply(board, x).only for x in (place.text, place.label.split()[-1]))
    assert [b.body for b in buttons_of(by_label)] == [b.body for b in buttons_of(by_number)]
    assert by_label.subject.endswith(" question")


def test_a_number_is_talk_out_of_turn(club):
    board = club.mail("alice", "checkers challenge alice bob").to("bob")
    assert "bob writes" in club.reply(board, "1").to("alice").text


@pytest.mark.parametrize("line", ["33+a#1", "1. 33+a"])
@pytest.mark.parametrize("below", ["", "\nHave fun"])
def test_a_move_with_its_number_is_no_near_miss(club, line, below):
    club.reply(start(club, "octi"), line + below)
    assert moves(club, "octi") == ["33+a"]


def test_a_direction_names_the_step(club):
    board = club.reply(start(club, "octilite"), "22+a").to("bob")
    board = club.reply(board, "26+e").to("alice")
    question = asked(club.reply(board, "22 north"), "Did you mean 22-23?")
    assert len(moves(club, "octilite")) == 2
    club.reply(question, "yes")
    assert moves(club, "octilite")[-1].endswith("-23")


def test_a_move_in_words_from_an_empty_square_is_offered_from_the_others(club):
    asked(club.reply(start(club, "octi"), "22 north"), "Did you mean 33+a, 53+a or 73+a?")


def test_a_slip_below_a_greeting(club):
    board = start(club, "octex")
    for line in ("c30/", "3c o/"):
        asked(club.reply(board, f"Hi Bob,\n{line}"), "Did you mean c3o/?")


@pytest.mark.parametrize(
    "line", ["Good luck", "2 days to go", "nice", "ok", "10", "Resign? Never!"]
)
def test_talk_is_no_near_miss(club, line):
    assert line in club.reply(start(club, "octex"), f"{line}\nsee you").to("bob").text


def test_a_move_that_is_only_illegal_gets_its_reason(club):
    club.reply(start(club, "octex"), "c4o/").assert_refused("no hole at c4")


def test_only_the_writers_own_cards_are_offered(club, monkeypatch):
    deal = "deal AH,2C,3C,4C,5C,6C,7C,8C/AD,2D,3D,4D,5D,6D,7D,8D"
    monkeypatch.setattr(Octrix, "roll", lambda game, rng: deal)
    asked(club.reply(start(club, "octrix"), "7cd"), "Did you mean 7C?")


def test_a_game_with_endless_moves_and_no_choices():
    class Endless:
        def legal_moves(self, side):
            return (f"north{number}" for number in count(1000))

        def tap_choices(self, side):
            return ()

    assert near_misses.find(Endless(), "A", "nroth1234", readable=False).moves == ["north1234"]
    assert near_misses.find(Endless(), "A", "north", readable=False) is None


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("add a prong to 33 pointing north", "33+a"),
        ("33 prong NE", "33+b"),
        ("I think I'd like a prong on 53, facing south west", "53+f"),
        ("enter a reserve pod on 33", "33"),
        ("I'll play 33", "33"),
    ],
)
def test_a_move_in_words_is_matched_with_the_labels_of_its_taps(club, line, move):
    club.reply(asked(club.reply(start(club, "octi"), line), f"Did you mean {move}?"), "yes")
    assert moves(club, "octi") == [move]


@pytest.mark.parametrize("line", ["33 to 34", "move the pod at 33 up", "a forward prong on 33"])
def test_a_legal_part_of_the_words_is_not_the_move_offered(club, line):
    question = asked(club.reply(start(club, "octi"), line), "33+a, 33+b")
    club.reply(question, "yes").assert_refused("named no move")


def test_a_step_in_words(club):
    board = club.reply(club.reply(start(club, "octi"), "33+a").to("bob"), "37+e").to("alice")
    asked(club.reply(board, "33 to 34"), "Did you mean 33-34?")


def test_a_long_description_where_the_place_is_no_move(club):
    line = "please add a prong to my pod on 22, pointing north"
    asked(club.reply(start(club, "octilite"), line), "Did you mean 22+a?")


def test_a_jump_is_not_offered_alone_when_the_words_go_on_to_capture(club):
    board = start(club, "octilite")
    for number, move in enumerate(["32+a", "36+e", "32-33", "36-35", "22+a", "35-34"]):
        board = club.reply(board, move).to("alice" if number % 2 else "bob")
    asked(club.reply(board, "I go 33-35 and capture it"), "Did you mean 33-35 or 33-35x?")
