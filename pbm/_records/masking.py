"""The record of an unfinished game with secrets, as anyone may see it."""

from collections.abc import Generator
from dataclasses import replace

from pbm._records.model import SERVER, Event, Record
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC


def masking(record: Record) -> Generator[None, None, Record]:
    """It can be written out, and `replay` gives the public's view of each position.

    This yields after each event, so that a long game can be done in steps.
    """
    position = Position(record.setup)
    events: list[Event] = []
    laid: dict[str, int] = {}
    for event in record.events:
        position.apply(event)
        yield
        if event.side == SERVER:
            events.append(event)
            laid = laid if position.view.laid else {}
            continue
        laid[event.side] = len(events)
        events.append(replace(event, text="?"))  # until the whole turn is in
        if not position.view.laid:
            for shown in position.steps[-1].seen_by(PUBLIC).events:
                events[laid.pop(shown.side)] = shown
    public = position.seen_by(PUBLIC)
    return replace(
        record,
        events=events,
        masked=True,
        true_texts=[event.text for event in record.events],
        remark=public.game.diagram(public.view),
    )
