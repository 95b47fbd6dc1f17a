"""Choices, texts and large numbers, from a Subject to the record and back."""

import io
from random import Random

import pytest

from pbm._records.model import Record
from pbm._records.setup import Setup, read_options
from pbm._records.text import read_records, write_record
from tests.support.cases import for_each
from tests.support.cli import pbm
from tests.support.other_games import Spell

FEN = "r1bqk2r/8/8/8/8/8/8/R3K2R[Qn] w KQkq - 0 1"


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        (f'-text="{FEN}"', {"text": FEN}),
        ("-TEXT = \u201ca -b, c = d; e.\u201d", {"text": "a -b, c = d; e."}),
        ("-text='a  B' -worth=HALF", {"text": "a B", "worth": "Half"}),
        ("-text=\"a R' U'\"", {"text": "a R' U'"}),
        ('-text=Cab -worth="whole"', {"text": "Cab", "worth": "whole"}),
        ("-seed=1234567", {"seed": 1234567}),
        ("-seed=999999999999999999", {"seed": 999999999999999999}),
        ("-seed=-5", {"seed": -5}),
    ],
)
def test_an_option_reaches_the_game_and_survives_the_record(club, mod, tmp_path, typed, chosen):
    club.mail("alice", f"spell challenge {typed} alice").assert_accepted()
    assert chosen.items() <= club.match("spell").position.game.chosen.items()
    exported = mod("export")
    (record,) = read_records(io.BytesIO(exported.encode()))
    assert record.setup.options == chosen
    pbm(tmp_path / "other", "import", "-", stdin=exported)
    assert pbm(tmp_path / "other", "export").stdout == exported


@for_each(
    ("typed", "reason"),
    [
        ("-worth=hlaf", '-worth takes whole or Half. Did you mean "-worth=half"?'),
        ("-worth", "-worth takes whole or Half."),
        ('-text=""', "-text takes a text between two quotes"),
        ('-text="ab', "-text takes a text between two quotes"),
        ("-text=é", "200 ASCII characters at most"),
        (f"-text={'a' * 201}", "200 ASCII characters at most"),
        ("-text=a -text=A", "given twice"),
        ("-text=a b 1", 'A text with spaces takes quotes, as in -text="a b".'),
        ("-seed=-6", "from -5 to"),
    ],
)
def test_a_bad_value_is_refused(club, typed, reason):
    club.mail("alice", f"spell challenge alice {typed}").assert_refused(reason)


def test_any_text_survives_the_record():
    rng = Random(1)
    for _ in range(500):
        text = " ".join(f"a{''.join(rng.choices(MARKS, k=rng.randrange(8)))}".split())
        setup = Setup(Spell, ("alice",), read_options(Spell, [f'text="{text}"', "unrated"]), 1)
        (record,) = read_records(io.BytesIO(write_record(Record(setup, [])).encode()))
        assert record.setup.options == {"text": text, "unrated": True}


MARKS = " \\'[]=,;#-.:%b1"


def test_a_record_may_have_plain_quotes():
    typed = b'[Game "spell"]\n[Players "al"]\n[Options "text="a, b", seed = 3"]\n'
    assert next(read_records(io.BytesIO(typed))).setup.options == {"text": "a, b", "seed": 3}


def test_the_moderator_gives_a_text_through_the_shell(club, mod):
    mod("game start spell alice", f"-text={FEN}")
    assert mod.json("game show spell 101")["options"] == [f'text="{FEN}"']
    assert FEN in " ".join(club.collect().only.text.split())


def test_the_help_shows_each_kind(club):
    text = club.mail("alice", "help options").only.text
    assert '-text="TEXT"' in text and "-worth=whole|Half" in text


@for_each(
    ("start", "steps", "rated"),
    [
        (6, [], False),
        (5, [("bob", "ahead")], False),
        (5, [("alice", "accept"), ("bob", "ahead")], True),
        (4, [("bob", "ahead"), ("alice", "ahead")], True),
    ],
)
def test_a_start_that_leaves_the_opponent_no_say_is_unrated(club, start, steps, rated):
    players = "alice bob" if start % 2 else "bob alice"
    post = club.mail("bob", f"elder challenge {players} -from={start}")
    for name, move in steps:
        post = club.mail(name, f"elder move 101 $ME {move}").assert_accepted()
    text = post.to("alice").text
    assert "The game is over" in text
    assert ("Ratings:" in text, "This game is unrated." in text) == (rated, not rated)
