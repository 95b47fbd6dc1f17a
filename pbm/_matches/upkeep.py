"""Actions that look after stored games: importing, restoring, correcting and erasing."""

from collections.abc import Sequence

from pbm._frozen import frozen
from pbm._matches import clocks, lobby, settling
from pbm._matches.change import Action, Change
from pbm._matches.facts import Imported, Restored, Seated
from pbm._matches.match import State
from pbm._matches.summary import Summary
from pbm._records.model import Event


@frozen
class Adopt(Action):
    """Fill a new match from a record. It was replayed beforehand, outside the write lock."""

    touches_play = False
    #: Each with the account that wrote its comment.
    events: Sequence[tuple[Event, int | None]]
    summary: Summary
    state: State
    rated: bool
    started: int | None
    ended: int | None
    #: Whether each seat has moved.
    moved: Sequence[bool]

    def apply(self, change: Change) -> None:
        match = change.match
        change.store_events(self.events)
        self.summary.copy_to(match)
        match.state, match.rated, match.started = self.state, self.rated, self.started
        lobby.fill_banks(match)
        for seat, moved in zip(match.seats, self.moved, strict=True):
            seat.moved = moved
            if seat.user_id and seat.is_person:
                change.note(Seated(seat.user_id))
        change.note(Imported())
        if self.state is State.OVER:
            settling.finish(change, self.ended)
        elif self.state is State.PLAYING:
            settling.settle(change)


class RestartTurn(Action):
    """After a restore, so that nobody loses on time for a move that they did send."""

    touches_play = False

    def apply(self, change: Change) -> None:
        for seat in change.match.seats:
            if seat.due:
                extra = seat.extra
                clocks.start(change.match, seat)
                seat.extra = extra
                clocks.reset_alarm(change.match, seat)
        change.note(Restored())


@frozen
class CorrectSummary(Action):
    touches_play = False
    summary: Summary

    def apply(self, change: Change) -> None:
        self.summary.copy_to(change.match)


@frozen
class EraseComments(Action):
    """Those in the record, and those that wait with a face-down, queued or submitted move."""

    touches_play = False
    author_id: int

    def apply(self, change: Change) -> None:
        change.erase_comments(self.author_id)
        for seat in change.match.seats:
            if seat.user_id == self.author_id:
                seat.face_down_comment, seat.queue, seat.submitted = "", None, None
