"""Generated games and illegal moves, with their right answers, through the record reader."""

import json
from pathlib import Path

import pytest

from pbm._records.model import RecordError
from pbm._records.replaying import replay
from pbm._records.summary import summary
from tests.records.samples import played, read

FILES = sorted((Path(__file__).parents[1] / "boards/vectors").glob("*.jsonl"))
CASES = [json.loads(line) for path in FILES for line in path.read_text().splitlines()]


def is_slow(case):
    """Of each game's random games, only the first two are quick."""
    number = case["name"].partition(" random ")[2]
    return number.isdigit() and int(number) > 1


def cases(*, refused):
    chosen = [case for case in CASES if bool(case.get("refused")) == refused]
    assert chosen
    marked = [pytest.param(case, marks=[pytest.mark.slow] * is_slow(case)) for case in chosen]
    return pytest.mark.parametrize("case", marked, ids=lambda case: case["name"])


@cases(refused=False)
def test_every_position_has_the_right_moves(case):
    (record,) = read(case["record"])
    for (_, position), wanted in zip(replay(record), case["legal"], strict=True):
        found = summary(position)
        assert sorted(found["to_move"]) == sorted(wanted)
        for side, moves in wanted.items():
            listed = sorted(found["legal"].get(side, []))
            assert (len(listed) if isinstance(moves, int) else listed) == moves
    assert found["winners"] == case["winners"]


@cases(refused=True)
def test_an_illegal_last_line_is_named(case):
    lines = case["record"].splitlines()
    assert played("\n".join(lines[:-1]))
    with pytest.raises(RecordError, match=f"^line {len(lines)}: "):
        played(case["record"])
