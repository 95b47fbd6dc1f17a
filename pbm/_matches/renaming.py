"""Giving a player another name in a match's record."""

import json
from collections.abc import Iterator
from dataclasses import replace

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches.change import Action, Change
from pbm._matches.match import Match
from pbm._matches.summary import Summary
from pbm._matches.turns import submission_of
from pbm._records.model import SERVER, Act, Event
from pbm._records.position import Position, position_after


def ids_naming(home: Home, user: User) -> list[int]:
    """Matches in which they have or had a seat, and some that only hold a name like theirs."""
    sql = (
        "SELECT id FROM matches WHERE instr(lower(players), ?1) "
        "UNION SELECT match_id FROM events WHERE side = ?2 AND instr(lower(text), ?1)"
    )
    return sorted({each for name in user.names for each in home.db.column(sql, name, SERVER)})


@frozen
class Rename(Action):
    """Nothing happens in the game, so there is no fact to react to."""

    touches_play = False
    #: Still with the old name.
    user: User
    name: str

    def apply(self, change: Change) -> None:
        match, events = change.match, change.match.true_events()
        players = match.players.split()
        named = [*players, *(e.text.split()[-1] for e in events if e.act is Act.REPLACE)]
        # In an imported game, a player with no account may be somebody else of the same name.
        strangers = {seat.name.lower() for seat in match.seats if seat.user_id is None}
        if not self.user.is_among(named) or self.user.is_among(strangers):
            return
        if self.name.lower() in strangers:
            raise Refusal(f"{match.title} has another player called {self.name}.")
        match.players = " ".join(map(self._renamed, players))
        if not match.has_started:
            for seat in match.seats:
                seat.name = self._renamed(seat.name)
            return
        setup = replace(match.setup, players=tuple(players))
        before = position_after(setup, events)
        match.setup = replace(setup, players=tuple(match.players.split()))
        after = position_after(match.setup, self._reworded(change, events))
        Summary.of(after).copy_to(match)
        _keep_letters_good(match, before, after)

    def _renamed(self, name: str) -> str:
        return self.name if self.user.is_among([name]) else name

    def _reworded(self, change: Change, events: list[Event]) -> Iterator[Event]:
        for number, event in enumerate(events, 1):
            if event.act is Act.REPLACE:
                *words, name = event.text.split()
                change.reword_event(number, text := " ".join([*words, self._renamed(name)]))
                yield replace(event, text=text)
            else:
                yield event


def _keep_letters_good(match: Match, before: Position, after: Position) -> None:
    """A reply is checked against the present position, or the one before its writer's last move."""
    pairs = [(before.digest, after.digest)] + [
        (before.digest_before_last_turn(side) or b"", after.digest_before_last_turn(side) or b"")
        for side in before.sides
    ]
    signed = {new.hex(): match.as_signed(old).hex() for old, new in pairs if old}
    match.signed_digests = json.dumps(signed)
    for seat in match.seats:
        if (kept := submission_of(seat)) and kept.digest == before.digest.hex():
            seat.submitted = json.dumps(kept._replace(digest=after.digest.hex()))
