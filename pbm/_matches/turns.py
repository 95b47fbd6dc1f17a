"""Changing a match: a move or an act, then `carry_on` for all that follows from it."""

from pbm._errors import Refusal
from pbm._matches import clocks, queues, ratings
from pbm._matches.match import Comment, Match, Seat
from pbm._records.model import SERVER
from pbm._text import DAY, listed
from pbm.boards import CHANCE, IllegalMove

#: How far a sender's clock may lag ours before a mail seems older than what it answers.
CLOCK_SLACK = 15 * 60


def check(match: Match, seat: Seat, text: str, turn: int | None = None) -> str:
    """The canonical move, if this seat may play it now. `turn` is the one that it was meant for."""
    match.require_in_play(seat)
    position = match.position
    if match.paused:
        raise Refusal("The moderator has paused this game.")
    require_turn(match, turn)
    if match.side_of(seat) not in position.to_move:
        waiting = listed(other.name for other in match.seats if other.due)
        raise Refusal(
            f'It is not your turn: {waiting} must move first. The command "queue" keeps a move '
            'until your turn comes, and "chat" sends words without a move.'
        )
    if seat.face_down and turn is None:
        raise Refusal(
            "Your move for this turn is in already. To change it, reply to this mail, or put "
            f"#{position.turn} straight after the new move."
        )
    return position.game.check(match.side_of(seat), text)


def require_turn(match: Match, turn: int | None) -> None:
    if turn is not None and turn != match.position.turn:
        raise Refusal(f"That move is marked for another turn. This is turn {match.position.turn}.")


def refuse_second_thought(match: Match, seat: Seat, written: float | None) -> None:
    """A move written before the player's last one arrived was meant for that turn, not this."""
    # No mail is under way for a week: such a Date comes from a broken clock, and says nothing.
    if not written or written < match.home.now() - 7 * DAY:
        return
    side = match.side_of(seat)
    played = (e for step in reversed(match.position.steps) for e in step.events if e.side == side)
    if (last := next(played, None)) and written < (last.at or 0) - CLOCK_SLACK:
        raise Refusal(
            "This mail was written before your last move arrived, so it may be meant for that "
            f"turn. To play it now, reply to this mail, or put #{match.position.turn} after it."
        )


def move(match: Match, seat: Seat, text: str, comment: str = "", turn: int | None = None) -> None:
    """Play a move, or keep it face down if others must move at the same time."""
    seat.face_down = check(match, seat, text, turn)
    seat.face_down_comment = comment or seat.face_down_comment
    seat.moved, seat.submitted = True, None
    if seat.due:
        clocks.stop(match, seat, moved=True)
    if match.offer:
        match.offer = None
        match.notices.append(f"The open offer lapsed with the move of {seat.name}.")
    movers = [match.seat_at(side) for side in match.position.to_move]
    if not all(mover.face_down for mover in movers):
        return
    for mover in movers:
        words = mover.face_down_comment
        public = words if match.setup.has("publiccomments") else ""
        match.add(match.side_of(mover), mover.face_down or "", public, mover.user_id)
        mover.face_down, mover.face_down_comment = None, ""
        if words:
            match.comments.append(Comment(mover, words))
    if len(movers) > 1:
        queues.drop_all(match, "the face-down moves were revealed")


def act(match: Match, text: str, reason: str = "") -> None:
    """Record an act such as "swap" or "undo 2". Whatever waited on the old position is void."""
    match.add(SERVER, text, reason)
    match.offer = None
    queues.drop_all(match, "the position changed")
    for seat in match.seats:
        if seat.face_down:
            match.whispers[seat.number].append("Your face-down move was handed back unseen.")
        seat.face_down, seat.face_down_comment, seat.submitted = None, "", None
        # Everyone gets a whole turn's time to look at the new position.
        clocks.stop(match, seat, moved=False)


def leave(match: Match, seat: Seat, how: str = "resign") -> None:
    """Resign or forfeit. Before everyone has moved that declines the game, but in a tournament."""
    match.require_in_play(seat)
    begun = all(other.moved for other in match.seats if other.is_person)
    if not begun and not match.tournament_id:
        if how == "forfeit":
            match.notices.append(f"{seat.name} ran out of time.")
        how = "decline"
    act(match, f"{how} {match.side_of(seat)}")


def swap(match: Match, seat: Seat) -> None:
    match.require_in_play(seat)
    if seat.number != 1 and match.setup.has("swap"):
        raise Refusal("Only the second player may swap, in place of their first move.")
    act(match, "swap")
    seat.moved = True


def say(match: Match, seat: Seat, comment: str) -> None:
    """Pass on words that came with no move."""
    if comment:
        match.comments.append(Comment(seat, comment))
        if match.setup.has("publiccomments"):
            match.add(SERVER, f"chat {match.side_of(seat)}", comment, seat.user_id)


def carry_on(match: Match) -> None:
    """Roll what chance owes, play queued moves, set the clocks, rate an ending, and save."""
    while _roll(match) or _play_queued(match):
        pass
    position = match.position
    match.summarise(position)
    for seat, side in zip(match.seats, position.sides, strict=True):
        due = side in position.to_move and not seat.face_down
        if due and not seat.due:
            seat.due = True
            clocks.start(match, seat)
        elif seat.due and not due:
            clocks.stop(match, seat, moved=False)
    others = (seat for seat in match.seats if seat.user_id != match.unanswered_for)
    if position.over or all(seat.moved or not seat.is_person for seat in others):
        match.unanswered_for = None
    if position.over and match.state == "playing":
        queues.drop_all(match, "the game is over")
        match.state, match.ended, match.paused = "over", int(match.home.now()), False
        match.finish_number = ratings.next_finish_number(match)
        ratings.rate(match)
    match.save_all()


def _roll(match: Match) -> bool:
    if match.position.to_move != (CHANCE,):
        return False
    match.add(CHANCE, match.position.game.roll(match.home.dice))
    queues.drop_all(match, "chance came first")
    return True


def _play_queued(match: Match) -> bool:
    for seat in map(match.seat_at, match.position.to_move):
        if seat.queue and not seat.face_down and (line := queues.answer(match, seat)):
            try:
                move(match, seat, line.moves[1], line.comment)
            except (IllegalMove, Refusal) as error:
                note = f'Your queued move "{line.moves[1]}" was dropped. {error}'
                match.whispers[seat.number].append(note)
                return False
            if seat.bank is not None:  # its clock never ran, so `move` added nothing
                seat.bank += match.setup.seconds("increment")
            match.whispers[seat.number].append("Your queued move was played.")
            return True
    return False
