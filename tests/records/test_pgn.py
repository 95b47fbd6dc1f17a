"""PGN as programs save it, through the server's reading and writing of other formats."""

from io import BytesIO, StringIO

import pytest

from pbm._errors import Refusal
from pbm._records.foreign import format_names, read_file, written
from pbm._records.position import position_after
from pbm._records.setup import game_named
from tests.records.samples import read
from tests.support.cases import for_each

pgn = pytest.importorskip("chess.pgn")

TAGS = '[Event "Club"]\n[White "Réti, Richard"]\n[Black "?"]\n[Result "1-0"]\n\n'
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O 1-0\n"
EVENTS = ["e4", "e5", "Nf3", "Nc6", "Bb5", "Nf6", "O-O", "resign Black"]
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 2


def games(text, encoding="utf-8"):
    return list(read_file(BytesIO(text.encode(encoding))))


def texts(record):
    return [event.text for event in record.events]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize(
    "text",
    [
        TAGS + MOVES,
        (TAGS + MOVES).replace("\n", "\r"),
        (TAGS + MOVES).replace("\n", "\r\n\r\n\r\n").replace(" 3.", "\n\n3."),
        (TAGS + MOVES).replace("\n", " "),
        "Our games of 1. May (all)\n" + TAGS + MOVES + "Sent from my phone",
        TAGS + "1.e4 e5 2.Nf3!? $1 2...Nc6 (2...d6 {a ) b} (2...f5 0-1)) 3.Bb5 +- Nf6 4.0-0 ; e5",
        TAGS
        + '{[White "x"]\n\n1-0} 1 e2e4 e7e5 2 g1f3 {[%clk 0:01:00]} b8c6\n% Kf7\nBb5 Nf6 e1g1 *',
    ],
)
def test_the_main_line_is_read_however_it_was_saved(text, encoding):
    (record,) = games(text, encoding)
    assert (texts(record), record.setup.players) == (EVENTS, ("Réti_Richard", "Black"))


def test_games_need_no_blank_line_between_them_and_no_tags():
    assert [*map(texts, games((TAGS + MOVES) * 2 + MOVES))] == [EVENTS] * 3
    assert [*map(texts, games(MOVES))] == [EVENTS]


@pytest.mark.parametrize(
    ("text", "last", "result", "options"),
    [
        ("1. e4 *", "e4", "", {}),
        ("1. e4 1/2-1/2", "draw", "draw", {}),
        ('[Termination "Time forfeit"] 1. e4 0-1', "forfeit White", "Black", {}),
        ("1. f3 e5 2. g4 Qh4#", "Qh4#", "Black", {}),
        (SHUFFLE + "1/2-1/2", "Ng8", "draw", {}),
        (SHUFFLE + "0-1", "resign White", "Black", {"playon": True}),
        (SHUFFLE * 14 + "e4 *", "e4", "", {"playon": True}),
    ],
)
def test_each_kind_of_end(text, last, result, options):
    (record,) = games(f'[Event "?"]\n{text}')
    assert (texts(record)[-1], record.result, record.setup.options) == (last, result, options)


@for_each(
    ("text", "reason"),
    [
        ('[Variant "Crazyhouse"]\n1. e4 *', "line 1: .*variant Crazyhouse"),
        ('[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"]', "Chess960"),
        ('[FEN "8/8/8/8/8/8/4P3/4K3 w - - 0 1"]', "one king"),
        ("1. e4 e5\n2. Sf3 *", "line 3: Move 2 of White cannot be played"),
        ("1. e4 e4 *", "Move 1 of Black cannot be played. .*pawn"),
        ("1. e4 -- 2. d4 *", "null move"),
        ("1. e4 {open e5 *", "no } ends it"),
        ("1. e4 (1. d4 e5 *", r"no \) ends it"),
        ('[Result "1-0"] 1. e4 0-1', "disagree"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "checkmate by Black"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        games(f'[Event "?"]\n{text}')


@pytest.mark.parametrize(
    "rest",
    [
        "White e4\n; Good luck!\nBlack e5\n",
        "White e4\n! resign White",
        "White e4\n! forfeit Black",
        "White e4\n! draw",
        "White e4\n! cancel",
        "White f3\nBlack e5\nWhite g4\nBlack Qh4#\n! rule White",
        '[Options "fen=\\"4k3/8/8/8/8/8/4p3/1K6 b - - 3 40\\" playon nagtime=2"]\nBlack e1=Q+',
    ],
)
def test_a_round_trip_keeps_the_game(rest):
    tags = '[Game "chess"]\n[Players "alice bob"]\n[Board "7"]\n[Started "2030-01-31T18:30:00Z"]\n'
    (before,) = read(tags + rest)
    (again,) = games(text := written(before, "pgn"))
    before.result = position_after(before.setup, before.events).result
    assert again == before
    theirs = pgn.read_game(StringIO(text))
    assert not theirs.errors
    assert [node.san() for node in theirs.mainline()] == [
        e.text for e in before.events if not e.act
    ]


def test_only_the_moves_that_stand_are_written_and_words_stay_comments():
    events = 'White d4\n! undo 1\nWhite e4\n; } 1-0\n;\n; [Event "x"] {\n! swap\nBlack e5'
    (record,) = read(f'[Game "chess"]\n[Players "alice bob"]\n[Options "swap"]\n{events}')
    (again,) = games(written(record, "pgn"))
    assert (texts(again), again.setup.players) == (["e4", "e5"], ("bob", "alice"))


def test_a_judgement_may_stand_right_after_its_move():
    (record,) = games(TAGS + "1. e4= e5+/= 2. Nf3+- Nc6?!\u00b1 3. Bb5-+ Nf6\u221e 4. O-O+- 1-0")
    assert texts(record) == EVENTS


def test_a_date_that_is_none_is_passed_over():
    (record,) = games(f'[Date "20240101120000.1.1"]\n{TAGS}{MOVES}')
    assert (texts(record), record.started) == (EVENTS, None)


def test_a_variant_takes_no_files_for_its_own():
    chess = game_named("chess")
    assert format_names(chess) == ["pgn", "pbm"]
    assert format_names(type("Variant", (chess,), {"name": "variant"})) == ["pbm"]
