"""The moderator's actions on a game. Seats are given by their numbers."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from math import inf

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._matches import clocks, facts, game_time, lobby, turns
from pbm._matches.change import Action, Change
from pbm._matches.match import Match, Seat, State
from pbm._records.model import Act, Outcome
from pbm._text import DAY, listed
from pbm.boards import IllegalMove

MAX_DAYS = 366


class NotDue(Refusal):
    """The ruling is for a player who is to move, and this one is not."""


class Ruling(Action):
    def apply(self, change: Change) -> None:
        match = change.match
        if match.state in (State.SHELVED, State.WITHDRAWN):
            raise Refusal(f"{match.title} is {match.state}, and is kept for reading only.")
        # The players hear of the ruling first, and then of what came of it.
        change.facts.insert(0, self.rule(change, change.reason))

    @abstractmethod
    def rule(self, change: Change, reason: str) -> facts.Ruled: ...


@frozen
class MoveFor(Ruling):
    seat: int
    text: str
    turn: int | None = None

    def rule(self, change: Change, reason: str) -> facts.Ruled:
        match, seat = change.match, change.match.seats[self.seat]
        match.require_in_play(seat)
        if match.side_of(seat) not in match.position.to_move:
            raise NotDue(f"It is not the turn of {seat.name}.")
        if seat.face_down and self.turn is None:
            raise Refusal(f"{seat.name} has moved. To change that, put #{match.turn} after it.")
        try:
            turns.move(change, seat, self.text, turn=self.turn)
        except IllegalMove as error:
            hidden = f"That is no legal move for {seat.name}. The reason may tell a secret."
            raise Refusal(hidden if match.has_secrets else str(error)) from None
        return facts.MovedFor(reason, seat.name)


@frozen
class TakeBack(Ruling):
    """With 0 turns, lift a resignation, forfeit, draw or ruling. A finished game reopens."""

    turns: int

    def rule(self, change: Change, reason: str) -> facts.Ruled:
        match = change.match
        turns.act(change, Act.UNDO, self.turns, reason=reason)
        match.state, match.ended, match.finish_number = State.PLAYING, None, None
        for seat in match.seats:
            _leave_time_to_move(seat)
        if empty := match.empty_seats():
            match.paused = True
            change.note(facts.NeedsReplacement(tuple(empty)))
        return facts.TookBack(reason, self.turns)


@frozen
class Decide(Ruling):
    """With no winners, a draw. A finished game keeps its date and its place in the ratings."""

    winners: Sequence[int]

    def rule(self, change: Change, reason: str) -> facts.Ruled:
        match = change.match
        sides = dict.fromkeys(match.position.sides[seat] for seat in self.winners)
        turns.act(change, Act.RULE, *sides, reason=reason)
        return facts.Decided(reason, match.position.verdict)


class Cancel(Ruling):
    def rule(self, change: Change, reason: str) -> facts.Ruled:
        match = change.match
        if match.outcome is Outcome.VOID:
            raise Refusal(f"{match.title} has ended without a result already.")
        if match.state is State.OPEN:
            lobby.close(change)
        else:
            turns.act(change, Act.CANCEL, reason=reason)
        return facts.Cancelled(reason)


@frozen
class Replace(Ruling):
    seat: int
    newcomer: User

    def rule(self, change: Change, reason: str) -> facts.Ruled:
        match, seat, user = change.match, change.match.seats[self.seat], self.newcomer
        match.require_in_play(seat)
        others = [other for other in match.seats if other is not seat]
        name = _house_name(match, others) if user.id == HOUSE else user.name
        if user.id == seat.user_id or name.lower() in (other.name.lower() for other in others):
            raise Refusal(f"{user.name} has a seat on {match.title} already.")
        replaced = facts.Replaced(reason, seat.name, seat.user_id, name)
        # Cleared first, or the act would show the replaced player's waiting moves to the new one.
        seat.face_down = seat.queue = seat.submitted = None
        if seat.face_down_comment:  # they may give away a card that the new player now holds
            change.note(facts.WordsReturned(-1, seat.face_down_comment))
            seat.face_down_comment = ""
        turns.act(change, Act.REPLACE, match.side_of(seat), name, reason=reason)
        seat.user_id, match.rated, match.unanswered_for = user.id, False, None
        match.rated_if_played = False
        _leave_time_to_move(seat)
        if seat.is_person:
            change.note(facts.Seated(user.id))
        return replaced


class Pause(Ruling):
    def rule(self, change: Change, reason: str) -> facts.Ruled:
        _set_paused(change.match, True)
        return facts.Paused(reason)


class Resume(Ruling):
    def rule(self, change: Change, reason: str) -> facts.Ruled:
        _set_paused(change.match, False)
        return facts.Resumed(reason)


@frozen
class Extend(Ruling):
    """More time for this turn, for these seats or else for all that are to move."""

    days: float
    seats: Collection[int] = ()

    def rule(self, change: Change, reason: str) -> facts.Ruled:
        if not 0 < self.days <= MAX_DAYS:
            raise Refusal(f"An extension is for more than 0 days, and {MAX_DAYS} at most.")
        match = change.match
        match.require_in_play()
        named = [seat for seat in match.seats if seat.number in self.seats] or match.seats
        due = [seat for seat in named if seat.due and seat.is_person]
        if not (seats := [seat for seat in due if clocks.allowed(match, seat) != inf]):
            raise NotDue("There is no such deadline to extend.")
        for seat in seats:
            _extend(match, seat, self.days * DAY)
        return facts.Extended(reason, tuple(seat.name for seat in seats), self.days)


def _set_paused(match: Match, paused: bool) -> None:
    match.require_in_play()
    if match.paused == paused:
        raise Refusal(f"{match.title} is {'already' if paused else 'not'} paused.")
    if not paused and (empty := match.empty_seats()):
        raise Refusal(f"Replace {listed(empty)} first: no open account has that seat.")
    match.paused = paused
    for seat in match.seats:
        clocks.reset_alarm(match, seat)


def _house_name(match: Match, others: list[Seat]) -> str:
    if match.tournament_id:
        raise Refusal("The house does not play in tournaments.")
    lobby.require_house_can_play(match.setup.game)
    if not any(other.is_person and match.is_in(other) for other in others):
        raise Refusal("The house needs a person to play against.")
    return next(name for name in users.house_names() if all(o.name != name for o in others))


def _leave_time_to_move(seat: Seat) -> None:
    """A total time that had run out would end the game again at once."""
    if seat.bank is not None:
        seat.bank = max(seat.bank, DAY)


def _extend(match: Match, seat: Seat, seconds: float) -> None:
    spent = clocks.elapsed(seat, game_time.now(match.home))
    seat.extra += seconds + max(0, spent - clocks.allowed(match, seat))
    # No warning of the old deadline counts, not even one that is still in the outbox.
    seat.warned, seat.excused = None, False
    if clocks.reminder_at(match, seat) > clocks.allowed(match, seat):
        seat.nagged = None
    clocks.wait_for_letter(match, seat)
