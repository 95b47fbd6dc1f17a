"""A player's actions on their own: moving, resigning, swapping and talking."""

import json
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import clocks, queues
from pbm._matches.change import Action, Change
from pbm._matches.facts import (
    DropReason,
    HandedBack,
    LaidFaceDown,
    OfferLapsed,
    Said,
    Submitted,
    WordsWait,
)
from pbm._matches.match import Match, Seat, State
from pbm._matches.refusals import AlreadyMoved, NothingSubmitted, NotYourTurn, SecondThought
from pbm._records.model import SERVER, Act
from pbm._text import DAY, listed

#: How far a sender's clock may lag ours before a mail seems older than what it answers.
CLOCK_SLACK = 15 * 60
#: The most characters that can wait for one turn: three of the longest comments.
MOST_WAITING = 30_000


@frozen
class Move(Action):
    text: str
    comment: str = ""
    #: The turn that it was meant for, and when the player wrote it, if these are known.
    turn: int | None = None
    written: float | None = None

    def apply(self, change: Change) -> None:
        if self.turn is None:
            _refuse_second_thought(change.match, change.seat, self.written)
        move(change, change.seat, self.text, self.comment, self.turn)


@frozen
class InPlaceOfMove(Action):
    """An action of a player who is still in the game. Its fields are as for a Move."""

    comment: str = ""
    turn: int | None = None
    written: float | None = None

    def apply(self, change: Change) -> None:
        change.match.require_in_play(change.seat)
        _require_turn(change.match, self.turn)
        say_or_keep(change, self.comment)


class Resign(InPlaceOfMove):
    def apply(self, change: Change) -> None:
        change.match.require_in_play(change.seat)
        _require_turn(change.match, self.turn)
        # Whoever leaves has no move left to give away.
        say(change, _joined(_take_words(change.seat), self.comment))
        leave(change, change.seat, Act.RESIGN)


class Swap(InPlaceOfMove):
    def apply(self, change: Change) -> None:
        super().apply(change)
        change.match.require_unpaused()
        if change.seat.number != 1 and change.match.setup.has("swap"):
            raise Refusal("Only the second player may swap, in place of their first move.")
        act(change, Act.SWAP)
        change.seat.moved = True


@frozen
class Say(Action):
    words: str
    #: False for words that were not marked as chat, and so may be a move that nobody could read.
    at_once: bool = True

    def apply(self, change: Change) -> None:
        change.match.require_started()
        (say if self.at_once else say_or_keep)(change, self.words)


class Submission(NamedTuple):
    move: str
    comment: str
    #: Of the position that it was made for, in hex.
    digest: str


def submission_of(seat: Seat) -> Submission | None:
    return Submission(*json.loads(seat.submitted)) if seat.submitted else None


@frozen
class Submit(Action):
    """Keep a move, to be looked at and then confirmed."""

    text: str
    comment: str = ""
    turn: int | None = None

    def apply(self, change: Change) -> None:
        match, seat = change.match, change.seat
        checked = _check(match, seat, self.text, self.turn)
        seat.submitted = json.dumps(Submission(checked, self.comment, match.position.digest.hex()))
        change.note(Submitted(seat.number, checked))


@frozen
class Confirm(Action):
    comment: str = ""

    def apply(self, change: Change) -> None:
        match, seat = change.match, change.seat
        match.require_in_play(seat)
        kept = submission_of(seat)
        if not kept or kept.digest != match.position.digest.hex():
            raise NothingSubmitted("You have submitted no move for this position.")
        move(change, seat, kept.move, _joined(kept.comment, self.comment), match.position.turn)


def move(change: Change, seat: Seat, text: str, comment: str = "", turn: int | None = None) -> None:
    """Play a move, or keep it face down if others must move at the same time."""
    match = change.match
    seat.face_down = _check(match, seat, text, turn)
    _keep_words(seat, comment)
    seat.moved, seat.submitted = True, None
    if seat.due:
        clocks.stop(match, seat, moved=True)
    if match.offer:
        match.offer = None
        change.note(OfferLapsed(seat.name))
    movers = [match.seat_at(side) for side in match.position.to_move]
    if not all(mover.face_down for mover in movers):
        change.note(LaidFaceDown(seat.number))
        if comment:
            change.note(WordsWait(seat.number))
        return
    for mover in movers:
        words = _take_words(mover)
        public = words if match.setup.has("publiccomments") else ""
        change.play(match.side_of(mover), mover.face_down or "", public, mover.user_id)
        mover.face_down = None
        if words:
            change.note(Said(mover.name, mover.user_id, words))
    if len(movers) > 1:
        queues.drop_all(change, DropReason.REVEALED)


def act(change: Change, what: Act, *words: object, reason: str = "") -> None:
    """Record an act such as a swap or a take-back. Moves that waited on the old position are void.

    Words go on waiting, since a move that is handed back may be made again.
    """
    match = change.match
    change.play(SERVER, " ".join(map(str, (what, *words))), reason)
    match.offer = None
    queues.drop_all(change, DropReason.ACT)
    for seat in match.seats:
        if seat.face_down:
            change.note(HandedBack(seat.number))
        seat.face_down = seat.submitted = None
        # Everyone gets a whole turn's time to look at the new position.
        clocks.stop(match, seat, moved=False)


def cost_of_resigning(match: Match) -> str:
    return "end with no result" if leaving_voids(match) else "count as a loss"


def leaving_voids(match: Match) -> bool:
    """Until everyone has moved, to leave is to decline the game, except in a tournament."""
    begun = all(seat.moved for seat in match.seats if seat.is_person)
    return not begun and not match.tournament_id


def leave(change: Change, seat: Seat, how: Act) -> None:
    match = change.match
    act(change, Act.DECLINE if leaving_voids(match) else how, match.side_of(seat))


def say(change: Change, words: str, speaker: Seat | None = None) -> None:
    """Pass on the actor's words, or the speaker's, if there are any."""
    match, seat = change.match, speaker or change.seat
    if words:
        change.note(Said(seat.name, seat.user_id, words))
        if match.setup.has("publiccomments"):
            change.play(SERVER, f"{Act.CHAT} {match.side_of(seat)}", words, seat.user_id)


def words_wait(match: Match, seat: Seat) -> bool:
    """Whether this player has a face-down move to make, or one that can still be changed."""
    if match.state is not State.PLAYING:
        return False
    movers = match.position.to_move
    return len(movers) > 1 and match.side_of(seat) in movers


def say_or_keep(change: Change, words: str) -> None:
    """No search knows every name of a card, so any words wait until the moves are turned."""
    if words and words_wait(change.match, change.seat):
        _keep_words(change.seat, words)
        change.note(WordsWait(change.seat.number))
    else:
        say(change, words)


def release_words(change: Change) -> None:
    """Pass on words whose turn has ended unplayed, as by a resignation or a ruling."""
    for seat in change.match.seats:
        if seat.face_down_comment and not words_wait(change.match, seat):
            say(change, _take_words(seat), seat)


def _keep_words(seat: Seat, words: str) -> None:
    kept = seat.face_down_comment
    # A changed card often comes with the same comment again.
    if f"\n\n{words}\n\n" in f"\n\n{kept}\n\n":
        return
    if kept and len(kept) + len(words) > MOST_WAITING:
        raise Refusal(
            "Too many of your words wait for this turn to end. Send a move without a comment, or "
            'start your words with "chat".'
        )
    seat.face_down_comment = _joined(kept, words)


def _take_words(seat: Seat) -> str:
    words, seat.face_down_comment = seat.face_down_comment, ""
    return words


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _check(match: Match, seat: Seat, text: str, turn: int | None) -> str:
    """The canonical move, if this seat may play it now."""
    match.require_in_play(seat)
    match.require_unpaused()
    _require_turn(match, turn)
    position = match.position
    if match.side_of(seat) not in position.to_move:
        waiting = listed(other.name for other in match.seats if other.due)
        raise NotYourTurn(f"It is not your turn: {waiting} must move first.")
    if seat.face_down and turn is None:
        raise AlreadyMoved(position.turn)
    side = match.side_of(seat)
    return position.seen_by(side).check(side, text)


def _require_turn(match: Match, turn: int | None) -> None:
    if turn is not None and turn != (now := match.position.turn):
        which = f"This is turn {now}."
        if match.position.game.move_number() is not None:
            which = f'"#" counts the turns of both players, so this one is #{now}.'
        raise Refusal(f"That move is marked for another turn. {which}")


def is_before(home: Home, written: float, moment: float) -> bool:
    """Whether a mail is surely older. A moment in the future is from a jump of our own clock."""
    return written + CLOCK_SLACK < moment < home.now() + CLOCK_SLACK


def _refuse_second_thought(match: Match, seat: Seat, written: float | None) -> None:
    """A move written before the player's last one arrived was meant for that turn, not this."""
    if not written:
        return
    side, now = match.side_of(seat), match.home.now()
    events = (event for step in reversed(match.position.steps) for event in reversed(step.events))
    last = next((event for event in events if event.side == side), None)
    if not (last and is_before(match.home, written, last.at or 0)):
        return
    # However long a mail was held up, it was not written a week before the turn that it was meant
    # for: such a Date comes from a broken clock, and says nothing.
    earlier = next((event.at for event in events if event.side != side), match.started)
    if written > min(earlier or now, now) - 7 * DAY:
        raise SecondThought(match.position.turn)
