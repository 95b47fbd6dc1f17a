"""Go as SGF, out and in."""

from io import BytesIO

import pytest
from sgfmill import sgf

from pbm._records.foreign import read_file, written
from pbm._records.model import RecordError
from pbm._records.position import position_after
from tests.support.cases import for_each
from tests.support.paths import ROOT

#: On 5 lines, Black has the left three columns, with a dead white stone in them.
COUNTED = (
    ";B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de];B[];W[ac];B[tt];W[]TB[aa:be]"
)


def read(data):
    return list(read_file(BytesIO(data.encode() if isinstance(data, str) else data)))


def moves(record):
    return ",".join(event.text for event in record.events)


@pytest.mark.parametrize(
    "text",
    [
        (ROOT / "seeds/go-whole-game.pbm").read_text(),
        '[Game "go"]\n[Players "al bo"]\n[Options "handicap=3"]\nWhite k10\n',
        '[Game "go"]\n[Players "al bo"]\n[Options "size=5 komi=0"]\nBlack pass\nWhite pass\n'
        "Black dead\nWhite resume\nBlack pass\nWhite pass\n",
    ],
)
def test_a_game_comes_back_as_it_went_out(text):
    (record,) = read(text)
    (again,) = read(written(record, "sgf"))
    assert (again.setup, again.events) == (record.setup, record.events)


def test_another_program_can_read_it():
    (record,) = read((ROOT / "seeds/go-whole-game.pbm").read_bytes())
    game = sgf.Sgf_game.from_string(written(record, "sgf"))
    line = game.get_main_sequence()
    assert (game.get_size(), game.get_komi(), game.root.get("RE")) == (7, 7.5, "W+2.5")
    assert line[2].get_move() == ("w", (5, 2)) and line[23].get_move() == ("b", None)
    assert (5, 2) in line[-1].get("TB")


@for_each(
    ("text", "expected"),
    [
        ("(;SZ[9];B[aa](;W[bb];B[tt])(;W[cc]))", "a9,b8,pass"),
        ("From the club:\r\n(;GaMe[1]SiZe[9:9];Black[aa]\r\n;White[bb])", "a9,b8"),
        ("(;HA[2]AB[dp][pd];W[dd])", "d16"),
        ("(;HA[2];W[dd])", "d16"),
        ("(;HA[2];AB[cc][dd];W[jj])", "c17,pass,d16,k10"),
        ("(;HA[2];B[cc];B[dd];W[jj])", "c17,pass,d16,k10"),
        ("(;B[aa];W[];B[];W[bb])", "a19,b18"),
        ("(;RE[W+Resign];B[aa])", "a19,resign Black"),
        ("(;RE[Jigo];B[aa])", "a19,rule draw"),
        ("(;RE[B+T];B[aa])", "a19,forfeit White"),
        ("(;RE[B+2.5]RU[Japanese];B[aa])", "a19,rule Black"),
    ],
)
def test_the_main_line_is_read(text, expected):
    (record,) = read(text)
    assert moves(record) == expected


def test_a_count_is_ours_only_if_it_gives_the_same_result():
    (ours,) = read(f"(;SZ[5]KM[0.5]RE[B+4.5]{COUNTED})")
    assert moves(ours).endswith("pass,pass,dead a3,agree")
    (theirs,) = read(f"(;SZ[5]KM[0.5]RU[Japanese]RE[B+5.5]{COUNTED})")
    end = position_after(theirs.setup, theirs.events)
    assert (list(end.winners), end.scores) == (["Black"], {})
    assert theirs.events[-2].comment == "The file gives the result as B+5.5, under Japanese rules."


@pytest.mark.parametrize(
    ("label", "codec", "words"),
    [
        ("CA[Shift_JIS]", "shift_jis", "十表"),  # each ends in the byte of a backslash
        ("CA[gb2312]", "gbk", "围棋"),
        ("CA[UTF-8]", "utf-8-sig", "바둑"),
        ("", "utf-8", "très bien joué"),
        ("", "utf-16", "très bien joué"),
    ],
)
def test_a_collection_is_read_in_its_charset(label, codec, words):
    games = f"(;{label}PB[Go Seigen]KM[375];B[aa]C[{words}])\n(;B[bb])"
    first, second = read(games.encode(codec))
    assert (first.setup.players[0], first.events[0].comment) == ("Go_Seigen", words)
    assert (first.setup.start().chosen["komi"], moves(second)) == (7.5, "b18")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("(;AB[aa]AW[bb]C[黑先杀白, 这是角上的常形];B[cc])".encode("gbk"), "as a problem does"),
        ("(;B[aa];AB[bb])", "sets up a position"),
        ("(;B[aa])(;GM[11];B[a1])", "Game 2: .* other than Go"),
        ("(;SZ[21];B[aa])", "5 to 19"),
        ("(;SZ[9:13];B[aa])", "not a square"),
        ("(;SZ[9];B[jj])", "not on its board"),
        ("(;KM[lots];B[aa])", "komi"),
        ("(;B[aa];W[b", "cut short"),
        ("(;RE[B+1];B[aa];W[aa])", "Move 2 .* already"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, reason):
    with pytest.raises(RecordError, match=reason):
        read(data)
