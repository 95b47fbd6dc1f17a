"""Scores in the result and the record, and a game for one."""

import json

import pytest

from tests.support.other_games import Spell


def play(club, *moves):
    post = club.mail("alice", "spell challenge alice -worth=half -text=abc").assert_accepted()
    for move in moves:
        post = club.reply(post.only, move).assert_accepted()
    return post.only


@pytest.mark.parametrize(
    ("moves", "verdict", "tags"),
    [
        ("a b c", "alice won (alice 1.5)", '[Result "P"]\n[Scores "P=1.5"]'),
        ("a b a", "alice lost (alice 1)", '[Result "lost"]\n[Scores "P=1"]'),
        ("a resign", "alice lost (alice 0.5)", '[Result "lost"]\n[Scores "P=0.5"]'),
        ("a undo a b c", "alice won (alice 1.5)", '[Result "P"]\n[Scores "P=1.5"]'),
        ("resign", "no result", '[Result "void"]\n\n'),
    ],
)
def test_a_solo_game_ends_unrated(club, mod, tmp_path, moves, verdict, tags):
    text = play(club, *moves.split()).text
    assert f"The game is over: {verdict}." in text
    assert "This game is unrated." in text and "Ratings" not in text
    assert tags in mod("export")
    assert verdict in mod("replay -", stdin=mod("export"))
    mod("site", tmp_path / "site")
    assert verdict in (tmp_path / "site/spell/index.html").read_text()
    assert "1 game checked" in mod("check")
    assert mod.json("ratings show spell") == []


def test_an_imported_solo_game_is_not_rated(mod):
    record = '[Game "spell"]\n[Players "alice"]\nP a\nP b\n'
    assert mod("import --rated -", stdin=record) == "Imported 1 game.\n"


def test_what_needs_two_players_is_refused(club, mod):
    letter = play(club, "a")
    assert "In place of a move: resign, undo, chat." in letter.text
    club.reply(letter, "propose").assert_refused("A game for one player cannot be drawn.")
    club.reply(letter, "swap").assert_refused("started with -swap")
    club.mail("alice", "spell open $ME").assert_refused('Start it with "challenge"')
    club.mail("alice", "spell challenge alice -swap").assert_refused("for games of two")
    mod.assert_refused("tournament create cup spell", reason="Spell is for 1 player, not 2.")


@pytest.mark.slow
def test_a_lone_player_who_stops_does_not_keep_the_board_open(club):
    play(club, "a")
    club.wait(23)
    assert club.match("spell").verdict == "no result"


CUBE = '[Game "cube"]\n[Players "alice bob"]\n{}\nA double\nB accept\n! resign A\n'


def test_a_stake_counts_in_a_resignation(mod):
    last = mod("replay - --json", stdin=CUBE.format('[Scores "b=2, a=0"]')).splitlines()[-1]
    assert json.loads(last)["scores"] == {"A": 0, "B": 2}
    mod("import --rated -", stdin=CUBE.format(""))
    assert mod.json("game show cube 101")["result"] == "bob won (alice 0, bob 2)"
    mod.rule("rule cube 101 alice")
    assert '[Result "A"]\n[Scores "A=2 B=0"]' in mod("export")


def test_a_wrong_scores_tag_is_refused(mod):
    reason = "The Scores tag disagrees: the events give A=0 B=2."
    mod.assert_refused("import -", stdin=CUBE.format('[Scores "A=0 B=1"]'), reason=reason)


def test_a_game_without_scores_passes_over_the_tag(mod):
    record = '[Game "octex"]\n[Players "alice bob"]\n[Scores "3-1"]\n! resign X\n'
    assert "scores" not in mod("replay - --json", stdin=record)


def test_a_score_is_rounded_in_words_and_exact_in_the_record(club, mod, monkeypatch):
    monkeypatch.setattr(Spell, "result_scores", lambda game, ranks: {"P": 10 / 3})
    assert "alice won (alice 3.333)." in play(club, *"abc").text
    assert f'[Scores "P={10 / 3}"]' in mod("export")
