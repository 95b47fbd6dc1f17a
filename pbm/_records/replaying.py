"""Replaying a record, with each fault traced to its line."""

from collections.abc import Iterator
from dataclasses import replace

from pbm._errors import Refusal
from pbm._records.model import Event, Record, RecordError
from pbm._records.position import Position, Sealed
from pbm._records.sealing import PUBLIC
from pbm.boards import IllegalMove


def replay(record: Record) -> Iterator[tuple[Event | None, Position]]:
    """The start, then each event (in canonical spelling) with the position after it.

    One position is changed in place: copy it to keep it. A fault names its line.
    A masked record gives what the public knew.
    """
    if record.masked:
        yield from _replay_masked(record)
        return
    line = record.line
    try:
        position = Position(record.setup)
        yield None, position
        for event in record.events:
            line = event.line
            yield position.apply(event), position
    except (Refusal, IllegalMove) as error:
        raise RecordError(line, error) from None
    if record.result and record.result.lower() != position.result.lower():
        found = position.result or "an unfinished game"
        raise RecordError(record.line, f"The Result tag disagrees: the events give {found}.")
    if record.scores and {*record.scores.lower().split()} != {*position.score_text.lower().split()}:
        found = position.score_text or "none"
        raise RecordError(record.line, f"The Scores tag disagrees: the events give {found}.")


def _replay_masked(record: Record) -> Iterator[tuple[Event | None, Position]]:
    if record.true_texts is None:
        raise RecordError(
            record.line,
            "This game was not over, so its secrets are masked and it cannot be replayed. "
            "The file can be read as it is.",
        )
    position = Position(record.setup)
    yield None, Sealed(position, PUBLIC)
    for event, text in zip(record.events, record.true_texts, strict=False):
        position.apply(replace(event, text=text))
        yield event, Sealed(position, PUBLIC)
