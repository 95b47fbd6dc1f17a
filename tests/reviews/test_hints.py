"""Asking the house what it would play."""

import re

import pytest

from pbm._accounts import limits, users
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup
from pbm._reviews import hints, suggesting
from pbm._runtime.worker import WorkFailed
from tests.reviews.samples import coached, play_owed, seed
from tests.support.cases import for_each
from tests.support.games import play
from tests.support.pages import buttons_of, tap
from tests.support.readers import prose
from tests.support.secret_games import Subhunt
from tests.support.toys import Race, Tree, changed


def advised(letter):
    return re.search(r"would play (.+?)\. ", prose(letter))[1]


def test_a_hint_plays_nothing_until_it_is_taken(club, thoughts):
    board = club.mail("alice", "octex challenge alice house").only
    assert 'reply "hint"' in board.text
    assert not tap(club, "alice", next(b for b in buttons_of(board) if b.label == "Hint"))
    club.restart()
    hint = coached(club).only
    assert (hint.subject, club.match().turn) == ("Octex Board 101 hint", 1)
    assert advised(club.reply(board, "Hint?").only) == advised(hint)
    club.reply(hint, "yes")
    assert [event.text for event in club.match().events()] == [advised(hint)]
    club.reply(hint, "yes").assert_refused("old mail")


@pytest.mark.parametrize("words", ["Hint pls", "Can I have a hint?", "Hi,\n\nany advice?\nAlice"])
def test_a_hint_is_asked_for_in_ones_own_words(club, thoughts, words):
    assert not club.reply(club.mail("alice", "octex challenge alice house").only, words)
    hint = coached(club).only
    assert advised(club.reply(hint, "another hint").only) == advised(hint)
    assert "Did you mean a9o/?" in prose(club.reply(hint, "Thanks for the hint, a9o/ then").only)
    club.reply(hint, "Review my game").assert_refused("only a finished game")


@pytest.mark.parametrize("words", ["why?", "I do not see the point of that"])
def test_words_about_a_hint_get_its_reason_again(club, thoughts, words):
    club.reply(club.mail("alice", "octex challenge alice house").only, "hint")
    again = club.reply(hint := coached(club).only, words).only
    assert "The house reads no mail" in prose(again) and "Did you mean" not in prose(again)
    assert (advised(again), club.match().turn) == (advised(hint), 1)
    club.reply(again, "yes")
    assert [event.text for event in club.match().events()] == [advised(hint)]


def test_words_about_a_hint_can_go_on_to_a_partner(club, thoughts):
    club.mail("alice", "octrix challenge alice house bob house -teams")
    club.mail("alice", "octrix hint 101 $ME")
    held = club.reply(coached(club).only, "why?").only
    assert "came from the server" in prose(held) and "Did you mean" not in prose(held)
    assert "why?" in club.reply(held, "chat").to("bob").text


def test_the_same_words_to_a_person_are_talk(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert "Can I have a hint?" in club.reply(board, "Can I have a hint?").to("bob").text


def test_another_move_or_the_button_answers_a_hint_too(club, thoughts):
    club.mail("alice", "octex challenge alice house")
    club.mail("alice", "octex hint 101 $ME")
    club.reply(coached(club).only, "a9o/")
    play_owed(club.home)
    club.collect()
    club.mail("alice", "octex hint 101 $ME")
    hint = coached(club).only
    tap(club, "alice", *buttons_of(hint))
    assert [event.text for event in club.match().events()][::2] == ["a9o/", advised(hint)]


@for_each(
    ("challenge", "reason"),
    [
        ("octex challenge alice bob", "every opponent is the house"),
        ("octrix challenge alice house bob", "every opponent is the house"),
        ("octrix challenge alice bob house house -teams", "every opponent is the house"),
        ("spell challenge alice", "every opponent is the house"),
        ("octex challenge house alice", "not your turn"),
    ],
)
def test_who_gets_no_hint(club, challenge, reason):
    assert "hint" not in club.mail("alice", challenge).to("alice").text
    club.mail("alice", f"{challenge.split()[0]} hint 101 $ME").assert_refused(reason)


def test_no_hint_for_an_onlooker_or_in_a_paused_game(club, mod):
    club.mail("alice", "octex challenge alice house")
    club.mail("bob", "octex hint 101 $ME").assert_refused("bob is not a player")
    mod.rule("pause octex 101")
    club.mail("alice", "octex hint 101 $ME").assert_refused("paused")


def test_partners_against_the_house_each_get_their_own(club, thoughts):
    club.mail("alice", "octrix challenge alice house bob house -teams")
    club.mail("alice", "octrix hint 101 $ME")
    club.mail("bob", "octrix hint 101 $ME")
    post, game = coached(club), club.match("octrix").position.game
    assert advised(post.to("alice")) in game.legal_moves("P1")
    assert advised(post.to("bob")) in game.legal_moves("P3")


def test_it_goes_to_the_players_own_address(club, thoughts):
    club.mail("alice", "octex challenge alice house")
    assert "own addresses" in club.mail("eve", "octex hint 101 alice Pw-ecila-9").only.text
    assert coached(club).only.to == "alice@example.org"


@pytest.mark.parametrize("while_thinking", [False, True])
def test_a_hint_for_a_position_that_has_passed_is_dropped(club, thoughts, while_thinking):
    club.mail("alice", "octex challenge alice house")
    club.mail("alice", "octex hint 101 $ME")
    if while_thinking:
        thoughts.meanwhile = lambda: play(club, "alice")
    else:
        play(club, "alice")
    assert (coached(club), len(thoughts)) == ([], while_thinking)
    assert not hints.waiting(club.home)


def test_a_hint_that_was_not_asked_for_by_mail_is_only_kept(club, thoughts):
    club.mail("alice", "octex challenge alice house")
    match, alice = club.match(), users.find(club.home, "alice")
    hints.ask(match, alice)
    assert hints.is_waiting(match, alice) and not hints.of(match, alice)
    assert not coached(club)
    club.mail("alice", f"octex move 101 $ME {hints.of(match, alice).move}").assert_accepted()
    assert hints.of(club.match(), alice) is None


def test_a_failure_is_told_and_hints_are_limited(make_club, thoughts, monkeypatch):
    def fail(*_):
        raise WorkFailed("its process ended")

    club = make_club("")
    monkeypatch.setattr(suggesting, "suggest", fail)
    monkeypatch.setattr(limits.HINTS, "size", 2)
    club.mail("alice", "octex challenge alice house")
    for _ in range(2):
        club.mail("alice", "octex hint 101 $ME")
        assert "could not work out a hint" in coached(club).only.text
    club.mail("alice", "octex hint 101 $ME").assert_refused("2 hints in a day")


def test_a_hint_does_not_depend_on_what_the_house_hides():
    def hint(berth):
        lines = ["N a1 a2 a3", f"S {berth}", "N c3", "S f6", "N c4", "S f5"]
        events = [Event(*line.split(" ", 1)) for line in lines]
        return suggesting.suggest(Setup(Subhunt, ("alice", "house"), {}, 1), events, "N", 2000)

    assert hint("c2 c3 c4") == hint("c3 c4 c5")


SAFE, LOSS = ("B", {"draw": "AB"}), ("B", {"strike": "B", "draw": "AB"})
FORK = ("B", {"block": "AB", "x": ("A", {"win": "A"}), "y": ("A", {"win": "A"})})


@pytest.mark.parametrize(
    ("kind", "options", "move", "why"),
    [
        (changed(Tree, node=("A", {"go": SAFE})), {}, "go", "your only move"),
        (changed(Tree, node=("A", {"wait": SAFE, "go": "A"})), {}, "go", "It wins the game."),
        (Race, {"pile": 6}, "2", "forced win"),
        (changed(Tree, node=("A", {"x": LOSS, "y": LOSS})), {}, None, "The house can force a win"),
        (changed(Tree, node=("A", {"x": LOSS, "go": SAFE})), {}, "go", "after x, say, strike wins"),
    ],
)
def test_the_reason_is_the_true_one(kind, options, move, why):
    judged = changed(kind, evaluate=lambda game, side: 0.0)
    hint = suggesting.suggest(Setup(judged, ("alice", "house"), options, 1), [], "A", 4000)
    assert move in (hint.move, None) and why in hint.why


def test_a_hint_stops_a_threat_in_octex_and_names_it():
    moves = r"c1o/ e7o/ a1x\ g9x\ a7o\ a3x\ c7x/ i1o/ c5x/ e5x/".split()  # noqa: SIM905
    setup, _ = seed("octex", 0)
    events = [Event("OX"[number % 2], move) for number, move in enumerate(moves)]
    hint = suggesting.suggest(setup, events, "O", 4000)
    idle, blow = re.fullmatch(
        r"It stops a threat: after (\S+), say, (\S+) wins .*", hint.why
    ).groups()
    assert position_after(setup, [*events, Event("O", idle), Event("X", blow)]).result == "X"
    assert hint.move.startswith("d6")


@pytest.mark.parametrize("lead", [-0.3, 0.3])
def test_a_first_move_leaves_nobody_ahead_or_behind(lead):
    kind = changed(Race, evaluate=lambda game, side: lead if side == "A" else -lead)
    setup = Setup(kind, ("alice", "house"), {"pile": 30}, 1)
    assert suggesting.suggest(setup, [], "A", 20).why == "It is a sound way to start."
    later = suggesting.suggest(setup, [Event("A", "1"), Event("B", "1")], "A", 20)
    assert ("ahead" if lead > 0 else "behind") in later.why


def test_a_threat_is_pointed_out():
    behind = ("B", {"press": ("*", {"heads": "B", "tails": "AB"})})
    kind = changed(Tree, node=("A", {"wait": behind, "go": FORK}), evaluate=lambda *_: 0.0)
    hint = suggesting.suggest(Setup(kind, ("alice", "house"), {}, 1), [], "A", 4000)
    assert (hint.move, hint.why[:19]) == ("go", "It threatens to win")


def test_following_hints_finishes_a_won_game():
    setup, events = seed("octi", 19)
    while not (position := position_after(setup, events)).over:
        (side,) = position.to_move
        events.append(Event(side, suggesting.suggest(setup, events, side, 20_000).move))
        assert len(events) < 26
    assert position.verdict == "bob won"
