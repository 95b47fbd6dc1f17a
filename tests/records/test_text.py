import io
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from pbm._errors import Refusal
from pbm._records.model import RecordError
from pbm._records.text import read_records, write_record
from tests.records.samples import SEEDS, played, read
from tests.support.cases import for_each

TAGS = '[Game "octex"]\n[Players "alice bob"]\n[Options "size=4"]\n'
CLEAN = f"{TAGS}\nO a1o/\nX c1x\\\n"
SHORT_SEEDS = [text for path in SEEDS if len(text := path.read_text()) < 700]
without_titles = cache(played)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_from_any_editor(encoding, ending):
    text = f"Café games\n{CLEAN}; très bien\n"
    (record,) = read(text.replace("\n", ending).encode(encoding))
    assert record.events[-1].comment == "très bien"
    assert [record] == read(text)


@pytest.mark.parametrize(
    "typed",
    [
        "[game OCTEX]\n[ PLAYERS: 'alice, bob' ]\n[options \u201c-Size = 4\u201d]\no A1O/\nx C1X\\",
        f'{TAGS}[Event "Club night"]\n[Result ""]\n\n\n  1. O\ta1o/  \n\n2) X:\xa0c1x\\\n\x1a',
        f"{TAGS}# an opening\n#1 O a1o/\n2 X c1x\\\n",
    ],
)
def test_typed_by_hand(typed):
    assert played(typed) == played(CLEAN)


@pytest.mark.slow
@for_each(
    "title",
    [
        *("Game 2", "My best game", "A fine game", "2024 club final", "Round 2: alice v bob"),
        *("alice vs bob", "=======", "*** Final ***", "Octex Board 101", "Final\n-----\n; a note"),
    ],
)
def test_a_title_may_stand_above_any_record(title):
    for seed in SHORT_SEEDS:
        assert played(f"{title}\n{seed}{title}\n\n{CLEAN}") == without_titles(seed + CLEAN)


@pytest.mark.parametrize(
    "slip",
    [
        *("e1o/", "Oe1o/", "0 e1o/", "Q e1o/", "alice e1o/", "White plays e1o/", "Black e11z"),
        *("O", "O e1", "resign", "alice resigns", "undo 1", '[Options "size=5"', "3. e1o/"),
    ],
)
@pytest.mark.parametrize("after", ["", "X g1o/\n", f"\n{CLEAN}"])
def test_a_mistyped_move_is_never_dropped(slip, after):
    with pytest.raises(RecordError, match=r"^line 7: "):
        played(f"{CLEAN}{slip}\n{after}")


@pytest.mark.slow
def test_no_game_loses_a_move_whose_side_is_mistyped():
    for seed in SHORT_SEEDS:
        lines = seed.splitlines()
        for last in range(lines.index("") + 1, len(lines)):
            side, move = lines[last].split(" ", 1)
            for slip in (move, f"Q{side}{move}", f"Purple {move}", f"alice {move}"):
                with pytest.raises(RecordError, match=f"^line {last + 1}: "):
                    played("\n".join([*lines[:last], slip, "", CLEAN]))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "line 1: No record"),
        ("O a1o/\n" + CLEAN, "line 1: A move must come after"),
        (CLEAN.replace("Options", "Optoins"), 'line 3: .*"Options"'),
        (CLEAN.replace('[Game "octex"]', '[Game "octex"'), "line 1: Write a tag"),
        (CLEAN.replace("[Players", "size=5\n[Players"), "line 2: Expected a tag"),
        (CLEAN.replace("bob", "bob@example.org"), "line 2: Name each player"),
        (TAGS + '[Format "2"]', "line 4: .*newer"),
        (TAGS + '[Started "31/01/2030"]', "line 4: Write a time"),
        (TAGS + '[Result "O"]', "line 1: The Result tag disagrees"),
        (CLEAN + "! replace O <b>", "line 7: Name the new player"),
        (CLEAN + "x" * 100_001, "line 7: A line may hold"),
        (CLEAN + "; words\n" * 20_000, "A comment may hold"),
        (CLEAN + "! chat O\n" * 50_000, "50,000 events"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_names_its_line(text, error):
    with pytest.raises(RecordError, match=error):
        played(text)


def test_files_with_a_byte_order_mark_may_be_joined():
    joined = f"{CLEAN}; “très bien”…\n".encode("utf-8-sig") * 2
    assert [record.events[-1].comment for record in read(joined)] == ["“très bien”…"] * 2


def test_broken_utf_16_is_refused():
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read(CLEAN.encode("utf-16")[:-1])


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("pbm._records.lines.MAX_BYTES", len(CLEAN))
    assert read(CLEAN)
    with pytest.raises(Refusal, match="bytes at most"):
        read(CLEAN + "\n")


def test_the_file_is_left_open():
    file = io.BytesIO(CLEAN.encode())
    assert list(read_records(file))
    assert not file.closed


def test_a_comment_cannot_become_an_event():
    (record,) = read(CLEAN)
    record.events[-1] = replace(record.events[-1], comment="a\r! resign O\u2028O e1o/")
    assert len(read(write_record(record))[0].events) == 2


def test_what_is_written_is_read_back():
    rng = Random(1)
    pieces = ["\n", "\n", " ", "\t", ";", "#", "é", "\u201c", "O a1o/", TAGS, " @2030-01-01", "\\"]

    def time():
        return rng.choice([None, 0, rng.randrange(4_000_000_000)])

    for _ in range(100):
        records = read("\n".join(rng.sample(SHORT_SEEDS, 3)))
        for record in records:
            record.board, record.started, record.ended = rng.choice([None, 7]), time(), time()
            record.events = [
                replace(event, at=time(), comment="".join(rng.choices(pieces, k=rng.randrange(5))))
                for event in record.events[: rng.randrange(9)]
            ]
        assert read("".join(map(write_record, records))) == records


@pytest.mark.slow
def test_any_bytes_give_records_or_a_refusal():
    rng, outcomes = Random(2), set()
    pieces = [*'\n\n []"@;#!*=,0', "! undo ", "! rule ", "! swap", "\uff1b", "²", "9" * 30, TAGS]
    for _ in range(2000):
        data = bytearray(
            "".join(rng.sample(SHORT_SEEDS, 2)).encode(rng.choice(["utf-8", "utf-16"]))
        )
        for _ in range(rng.randrange(4)):
            at, noise = rng.randrange(len(data) + 1), rng.randbytes(rng.randrange(9))
            data[at : at + rng.choice([0, 1, 40])] = rng.choice(
                [noise, rng.choice(pieces).encode()]
            )
        try:
            outcomes.add(bool(played(bytes(data))))
        except Refusal as refusal:
            outcomes.add(str(refusal)[:5])
    assert outcomes == {True, "line ", "The f"}
