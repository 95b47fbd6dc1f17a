"""One change to a match: the copy that an action works on, and the facts that come of it.

This is the only module that writes to the tables `matches`, `seats` and `events`.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeVar

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.actors import Actor, House, Moderator, Player
from pbm._matches.facts import Fact, Played, WentOut
from pbm._matches.match import Match, NewMatch, Seat, State, next_board
from pbm._records.model import Event
from pbm.boards._registry import is_classic

F = TypeVar("F", bound=Fact)


class Action(ABC):
    """Something that an actor wants done to a match."""

    #: False for bookkeeping, which must work even if the game's plugin is missing or broken.
    touches_play: ClassVar[bool] = True

    @abstractmethod
    def apply(self, change: "Change") -> None:
        """Check it and do it. `perform` sees to what follows, and to saving."""


@dataclass
class Change:
    #: Once `perform` returns, the match as it now stands.
    match: Match
    actor: Actor
    facts: list[Fact] = field(default_factory=list)

    @property
    def home(self) -> Home:
        return self.match.home

    @property
    def seat(self) -> Seat:
        """The actor's own."""
        if isinstance(self.actor, House):
            return self.match.seats[self.actor.seat]
        if isinstance(self.actor, Player):
            return self.match.seat_of(self.actor.user)
        raise Refusal("Only a player can do that.")

    @property
    def reason(self) -> str:
        """The moderator's, for a ruling."""
        if not isinstance(self.actor, Moderator):
            raise Refusal("Only the moderator can do that.")
        return self.actor.reason

    def note(self, fact: Fact) -> None:
        self.facts.append(fact)

    def all(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def has(self, *kinds: type[Fact]) -> bool:
        return any(isinstance(fact, kinds) for fact in self.facts)

    def play(self, side: str, text: str, comment: str = "", author: int | None = None) -> None:
        """Check an event, play it, and append it to the record."""
        match = self.match
        before, position = match.true_position, match.true_position.copy()
        event = position.apply(Event(side, text, int(self.home.now()), comment))
        self.store_events([(event, author)], position.event_count)
        match.true_position = position
        if position.steps and not (before.steps and position.steps[-1] is before.steps[-1]):
            self.note(Played(match.position.steps[-1]))
        for gone in before.game.still_in():
            if gone not in position.game.still_in():
                self.note(WentOut(position.sides.index(gone)))

    def store_events(self, events: Iterable[tuple[Event, int | None]], first: int = 1) -> None:
        """Append events that have been checked, each with the author of its comment."""
        self.home.db.conn.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (self.match.id, number, e.side, e.text, e.at, e.comment, by if e.comment else None)
                for number, (e, by) in enumerate(events, first)
            ),
        )

    def erase_comments(self, author_id: int) -> None:
        sql = (
            "UPDATE events SET comment = '', author_id = NULL WHERE match_id = ? AND author_id = ?"
        )
        self.home.db.run(sql, self.match.id, author_id)

    def reword_event(self, number: int, text: str) -> None:
        sql = "UPDATE events SET text = ? WHERE match_id = ? AND number = ?"
        self.home.db.run(sql, text, self.match.id, number)

    def add_seat(self, name: str, user_id: int | None) -> None:
        seats = self.match.seats
        sql = "INSERT INTO seats (match_id, number, user_id, name) VALUES (?, ?, ?, ?) RETURNING *"
        seats.append(Seat(self.home.db.all(sql, self.match.id, len(seats), user_id, name)[0]))

    def remove_seat(self, seat: Seat) -> None:
        self.home.db.table("seats").delete(seat.id)
        self.match.seats.remove(seat)
        for number, other in enumerate(self.match.seats):
            other.number = number

    def save(self) -> None:
        for row in (self.match, *self.match.seats):
            row.save(self.home.db)


def first_change(new: NewMatch, actor: Actor) -> Change:
    """Store a new match as an open board, for its first action to carry further."""
    home, setup = new.home, new.setup
    full = replace(setup, players=("player",) * new.seat_count)
    (row,) = home.db.all(
        "INSERT INTO matches "
        "(game, board, rules, players, options, seat_count, state, rated, classic) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *",
        *(setup.game.name, new.board or next_board(home, setup.game.name), setup.rules),
        *(" ".join(setup.players), " ".join(setup.option_words)),
        *(new.seat_count, State.OPEN, full.can_be_rated, is_classic(setup.game)),
    )
    change = Change(Match(home, row), actor)
    change.match.opening = json.dumps(new.opening) if new.opening else None
    change.match.rematch_of = new.rematch_of
    for name, user_id in new.seats:
        change.add_seat(name, user_id)
    return change
