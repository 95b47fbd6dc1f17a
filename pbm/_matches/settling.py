"""What follows from any action: chance, queued and forced moves, whose clock runs, and the end."""

from pbm._errors import Refusal
from pbm._matches import clocks, forced, queries, queues, turns
from pbm._matches.change import Change
from pbm._matches.facts import (
    DropReason,
    Finished,
    ForcedMovePlayed,
    QueuedMovePlayed,
    QueuedMoveRefused,
    Unplayed,
)
from pbm._matches.match import Match, Seat, State
from pbm._matches.summary import Summary
from pbm._records.model import Outcome
from pbm.boards import CHANCE, IllegalMove


def settle(change: Change) -> None:
    match = change.match
    while match.state is State.PLAYING and (
        _roll(change) or _play_queued(change) or _play_forced(change)
    ):
        pass
    turns.release_words(change)
    Summary.of(match.position).copy_to(match)
    if match.state is State.SHELVED:
        return
    _set_clocks(match)
    others = (seat for seat in match.seats if seat.user_id != match.unanswered_for)
    answered = all(seat.moved or seat.accepted or not seat.is_person for seat in others)
    if match.unanswered_for and not answered and not match.position.game.to_move():
        match.rated = False  # the challenger chose a start that left the others no say
    if match.rated_if_played:  # judged each time, as a game that was never played can be reopened
        match.rated = not match.position.over or all(seat.moved for seat in match.seats)
    if match.position.over or answered:
        match.unanswered_for = None
    if match.position.over and match.state is State.PLAYING:
        queues.drop_all(change, DropReason.GAME_OVER)
        finish(change, int(change.home.now()))


def finish(change: Change, ended: int | None) -> None:
    match = change.match
    match.state, match.ended, match.paused = State.OVER, ended, False
    match.finish_number = queries.last_finish_number(change.home, match.game) + 1
    change.note(Finished())
    if match.rated_if_played and not match.rated and match.outcome is not Outcome.VOID:
        change.note(Unplayed(tuple(seat.name for seat in match.seats if not seat.moved)))


def _roll(change: Change) -> bool:
    position = change.match.true_position
    if position.to_move != (CHANCE,):
        return False
    change.play(CHANCE, position.game.roll(change.home.dice))
    queues.drop_all(change, DropReason.CHANCE)
    return True


def _play_queued(change: Change) -> bool:
    match = change.match
    for seat in map(match.seat_at, match.position.to_move):
        if seat.queue and not seat.face_down and (line := queues.answer(change, seat)):
            try:
                turns.move(change, seat, line.moves[1], line.comment)
            except (IllegalMove, Refusal) as error:
                change.note(QueuedMoveRefused(seat.number, line.moves[1], str(error)))
                queues.drop(change, seat, DropReason.OTHER_MOVE)
                continue
            _add_increment(match, seat)
            change.note(QueuedMovePlayed(seat.number))
            return True
    return False


def _play_forced(change: Change) -> bool:
    match = change.match
    for seat in map(match.seat_at, match.position.to_move):
        if move := forced.only_move(change, seat):
            turns.move(change, seat, move)
            _add_increment(match, seat)
            change.note(ForcedMovePlayed(seat.number, move))
            return True
    return False


def _add_increment(match: Match, seat: Seat) -> None:
    """For a move made before the seat's clock ran, to which `turns.move` adds nothing."""
    if seat.bank is not None:
        seat.bank += match.setup.seconds("increment")


def _set_clocks(match: Match) -> None:
    position = match.position
    for seat, side in zip(match.seats, position.sides, strict=True):
        due = side in position.to_move and not seat.face_down
        if due and not seat.due:
            seat.due = True
            clocks.start(match, seat)
        elif seat.due and not due:
            clocks.stop(match, seat, moved=False)
