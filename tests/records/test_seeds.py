import pytest

from pbm._records.replaying import replay
from pbm._records.text import write_record
from tests.records.samples import SEEDS, played, read


@pytest.mark.parametrize("path", SEEDS, ids=lambda path: path.stem)
def test_a_seed_replays_and_is_spelled_canonically(path):
    (record,) = read(path.read_bytes())
    *_, (_, position) = replay(record)
    assert path.name.startswith(f"{record.setup.game.name}-")
    assert position.over or "whole" not in path.name
    assert played(write_record(record)) == [(record.setup, record.events)]
