"""What happened in a game, a step at a time, and how each viewer saw it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pbm._records.model import SERVER, Act, Event
from pbm.boards import CHANCE, Game, SecretGame, View


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that happened: a whole turn, a chance event, or an act such as a swap."""

    events: tuple[Event, ...]
    news: tuple[str, ...]
    #: Of a turn, as a list of moves has it: "3.", or "2..." in a game that numbers its own moves.
    number: str = ""
    #: In a game with secrets, this step as each viewer sees it.
    _versions: Mapping[str, "Step"] = field(default_factory=dict, compare=False, repr=False)

    def seen_by(self, viewer: str) -> "Step":
        return self._versions.get(viewer, self)

    @property
    def is_turn(self) -> bool:
        return self.events[0].side not in (SERVER, CHANCE)

    @property
    def act(self) -> Act | None:
        return self.events[0].act

    @property
    def is_only_a_note(self) -> bool:
        """A take-back or a replacement, whose effect is already in place."""
        return self.act in (Act.UNDO, Act.REPLACE)


def turn_as_seen(game: Game, events: tuple[Event, ...], view: View, number: str) -> Step:
    """The turn or chance event that the game has just played."""
    if isinstance(game, SecretGame):
        events = tuple(
            e if view.knows(e.side) else replace(e, text=game.mask(e.side, e.text, view))
            for e in events
        )
    first, *others = events
    alone = first.side != CHANCE and not others
    said = [f"{view.name(first.side)} played {first.text}."] if alone else []
    return Step(events, (*said, *game.news(view)), number)
