"""Drawing a picture from plain data. It imports little, since it may run in a worker's process."""

from dataclasses import replace
from typing import NamedTuple

from pbm._records.model import Event
from pbm._records.position import Position
from pbm._records.setup import Setup, game_named
from pbm._views import illustrations, tasks

_POSITIONS_KEPT = 64


class _Reached(NamedTuple):
    events: list[tuple[str, str]]
    position: Position


#: By match, the position that was drawn last.
_reached: dict[int, _Reached] = {}


def draw(
    match_id: int, setup: Setup, events: list[tuple[str, str]], viewer: str, laid: frozenset[str]
) -> bytes | None:
    """The position after these events, each a side and a text."""
    position = _position_after(match_id, setup, events).seen_by(viewer)
    return _as_png(position.game.picture(replace(position.view, laid=laid, small=True)))


def illustrate(game: str, name: str) -> bytes | None:
    """A picture of no board: one in the help by its number, or that of a task."""
    kind = game_named(game)
    svg = illustrations.svg_of(kind, int(name)) if name.isdigit() else tasks.svg_of(kind, name)
    return _as_png(svg)


def _position_after(match_id: int, setup: Setup, events: list[tuple[str, str]]) -> Position:
    """It plays on from the match's last picture, if that lies on the way."""
    last = _reached.pop(match_id, None)
    if not last or last.position.setup != setup or last.events != events[: len(last.events)]:
        last = _Reached([], Position(setup))
    for side, text in events[len(last.events) :]:
        last.position.apply(Event(side, text))
    _reached[match_id] = _Reached(events, last.position)
    if len(_reached) > _POSITIONS_KEPT:
        del _reached[next(iter(_reached))]
    return last.position


def _as_png(svg: str | None) -> bytes | None:
    from pbm._pictures.png import to_png  # the daemon imports this module too, and never draws

    return to_png(svg) if svg else None
