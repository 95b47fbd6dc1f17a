"""Rulings. The players are told of each with its reason, and the ratings are put right."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from pbm._accounts import users
from pbm._accounts.users import HOUSE
from pbm._errors import Refusal
from pbm._mail.outbound import notifications
from pbm._matches import clocks, lobby, ratings, turns
from pbm._matches.match import Match, Seat, by_id
from pbm._moderation import accounts, audit, games
from pbm._moderation.telling import notify
from pbm._text import DAY, counted, listed
from pbm.boards import IllegalMove

MAX_DAYS = 366


class Ruling:
    """One decision on a game as the moderator saw it. Afterwards `match` is the game as changed."""

    def __init__(self, match: Match, reason: str) -> None:
        self.match, self.home = match, match.home
        self.reason = audit.tidy_reason(reason)
        self._deed = ""

    @contextmanager
    def _made(self, action: str) -> Iterator[Match]:
        """The body changes the match and sets `_deed`, which ends "The moderator ..."."""
        with self.home.db.transaction():
            seen, match = self.match, by_id(self.home, self.match.id)
            # The daemon may have played a move while the moderator read the question.
            if (match.digest, match.state) != (seen.digest, seen.state):
                raise Refusal(f"{match.title} has just changed. Look at it again first.")
            if match.state in ("shelved", "withdrawn"):
                raise Refusal(f"{match.title} is {match.state}, and is kept for reading only.")
            yield match
            match.save_all()
            if seen.state == "over" and match.rated:
                ratings.rebuild(self.home, match.game)
                del match.seats  # to read the corrected ratings
            match.notices[:0] = [f"The moderator {self._deed}.", f"Reason: {self.reason}"]
            _announce(match)
            audit.record(self.home, f"game {action}", f"{match.title}: {self._deed}: {self.reason}")
        self.match = match

    def move(self, name: str, text: str, turn: int | None) -> None:
        with self._made("move") as match:
            seat = games.seat_named(match, name)
            match.require_in_play(seat)
            if match.side_of(seat) not in match.position.to_move:
                raise Refusal(f"It is not the turn of {seat.name}. {games.standing(match)}")
            if seat.face_down and turn is None:
                raise Refusal(f"{seat.name} has moved. To change that, put #{match.turn} after it.")
            try:
                turns.move(match, seat, text, turn=turn)
            except IllegalMove as error:
                raise Refusal(str(error)) from None
            turns.carry_on(match)
            self._deed = f"moved for {seat.name}"  # not the move itself, which may be face down

    def take_back(self, count: int) -> None:
        """With 0, lift a resignation, forfeit, draw or ruling. A finished game reopens."""
        with self._made("undo") as match:
            turns.act(match, f"undo {count}", self.reason)
            match.state, match.ended, match.finish_number = "playing", None, None
            for seat in match.seats:
                seat.rating_before = seat.rating_after = None
                _leave_time_to_move(seat)
            if empty := empty_seats(match):
                match.paused = True
                match.notices.append(f"The game waits for someone to replace {listed(empty)}.")
            turns.carry_on(match)
            self._deed = f"took back {counted(count, 'turn')}" if count else "set an ending aside"

    def rule(self, winners: Sequence[str]) -> None:
        """With no winners, a draw."""
        with self._made("rule") as match:
            sides = dict.fromkeys(match.side_of(games.seat_named(match, word)) for word in winners)
            self._end(match, f"rule {' '.join(sides) or 'draw'}")
            self._deed = f"ruled the result ({match.verdict})"

    def cancel(self) -> None:
        with self._made("cancel") as match:
            if match.result == "void":
                raise Refusal(f"{match.title} has ended without a result already.")
            if match.state == "open":
                lobby.withdraw(match, match.seats[0])
            else:
                self._end(match, "cancel")
            self._deed = "cancelled the game"

    def _end(self, match: Match, act: str) -> None:
        """A finished game stays finished throughout, and so keeps its date and its place."""
        turns.act(match, act, self.reason)
        turns.carry_on(match)

    def replace(self, leaving: str, coming: str) -> None:
        with self._made("replace") as match:
            seat, user = games.seat_named(match, leaving), accounts.player(self.home, coming)
            match.require_in_play(seat)
            others = [other for other in match.seats if other is not seat]
            name = _house_name(match, others) if user.id == HOUSE else user.name
            if user.id == seat.user_id or name.lower() in (other.name.lower() for other in others):
                raise Refusal(f"{user.name} has a seat on {match.title} already.")
            self._deed = f"gave the seat of {seat.name} to {name}"
            if seat.user_id:
                text = f"On {match.title}, the moderator {self._deed}.\nReason: {self.reason}"
                _tell(match, seat, text)
            # Before the act, which would whisper the leaver's secrets to the newcomer.
            seat.face_down = seat.queue = seat.submitted = None
            turns.act(match, f"replace {match.side_of(seat)} {name}", self.reason)
            seat.user_id, match.rated, match.unanswered_for = user.id, False, None
            _leave_time_to_move(seat)
            if seat.is_person:
                ratings.enrol(self.home, match.game, user.id)
            turns.carry_on(match)

    def pause(self, paused: bool) -> None:
        with self._made("pause" if paused else "resume") as match:
            match.require_in_play()
            if match.paused == paused:
                raise Refusal(f"{match.title} is {'already' if paused else 'not'} paused.")
            if not paused and (empty := empty_seats(match)):
                raise Refusal(f"Replace {listed(empty)} first: no open account has that seat.")
            match.paused = paused
            for seat in match.seats:
                clocks.reset_alarm(match, seat)
            self._deed = "stopped the clocks" if paused else "started the clocks again"

    def extend(self, days: float, names: Sequence[str]) -> None:
        """More time for this turn, for these players or for all who are to move."""
        if not 0 < days <= MAX_DAYS:
            raise Refusal(f"An extension is for more than 0 days, and {MAX_DAYS} at most.")
        with self._made("extend") as match:
            match.require_in_play()
            named = [games.seat_named(match, name) for name in names] or match.seats
            due = [seat for seat in match.seats if seat in named and seat.due and seat.is_person]
            if not (seats := [seat for seat in due if clocks.allowed(match, seat) != inf]):
                raise Refusal(f"There is no such deadline to extend. {games.standing(match)}")
            for seat in seats:
                _extend(match, seat, days * DAY)
            self._deed = f"gave {listed(seat.name for seat in seats)} {counted(days, 'day')} more"


def empty_seats(match: Match) -> list[str]:
    """The names of those who are still in the game, but cannot play."""
    return [s.name for s in match.seats if match.is_in(s) and not games.is_filled(match, s)]


def _announce(match: Match) -> None:
    if match.state != "withdrawn":
        notifications.announce(match)
        return
    for seat in match.seats:  # an open board has no position to show
        _tell(match, seat, "\n".join(match.notices))


def _tell(match: Match, seat: Seat, text: str) -> None:
    user = users.by_id(match.home, seat.user_id or 0)
    notify(match.home, user, f"Ruling on {match.title}", text)


def _house_name(match: Match, others: list[Seat]) -> str:
    if match.tournament_id:
        raise Refusal("The house does not play in tournaments.")
    if not any(other.is_person and match.is_in(other) for other in others):
        raise Refusal("The house needs a person to play against.")
    names = ["house", *(f"house{n + 2}" for n in range(len(others)))]
    return next(name for name in names if all(other.name != name for other in others))


def _leave_time_to_move(seat: Seat) -> None:
    """A total time that had run out would end the game again at once."""
    if seat.bank is not None:
        seat.bank = max(seat.bank, DAY)


def _extend(match: Match, seat: Seat, seconds: float) -> None:
    spent = clocks.elapsed(seat, clocks.game_time(match.home))
    seat.extra += seconds + max(0, spent - clocks.allowed(match, seat))
    # No warning of the old deadline counts, not even one that is still in the outbox.
    seat.warned, seat.spell = None, seat.spell + 1
    if clocks.reminder_at(match, seat) > clocks.allowed(match, seat):
        seat.nagged = None
    clocks.reset_alarm(match, seat)
