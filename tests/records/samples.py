import io
from pathlib import Path

from pbm._records.replaying import replay
from pbm._records.text import read_records
from pbm.boards._registry import find_game

_ALL_SEEDS = sorted((Path(__file__).parents[2] / "seeds").glob("*.pbm"))
SEEDS = [path for path in _ALL_SEEDS if find_game(path.name.partition("-")[0])]


def read(text):
    return list(read_records(io.BytesIO(text if isinstance(text, bytes) else text.encode())))


def played(text):
    """Each record's set-up and events, checked and in canonical spelling."""
    return [(r.setup, [event for event, _ in replay(r) if event]) for r in read(text)]
