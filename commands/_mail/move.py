"""Moving, resigning and bargaining."""

from collections.abc import Callable

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.outbound import notifications, outbox
from pbm._mail.outbound.outbox import Draft
from pbm._matches import lobby, offers, turns
from pbm._matches.match import Match, Seat
from pbm.boards import IllegalMove
from pbm.commands._mail.grammar import move_and_turn
from pbm.commands._mail.table import Call, verb

GROUP = "Playing"


@verb(
    GROUP,
    "GAME move BOARD USER PASSWORD MOVE[#N]",
    "octex move 101 alice s3cret e5x/",
    "octex move 101 alice s3cret e5-3#3",
    "octex move 101 alice s3cret propose",
    changes=True,
)
def move(call: Call) -> None:
    """Play a move. The body of the mail is a comment for the others.

    With #N, the move is played only if this is turn N. Changing a face-down card takes #N, or a
    reply.

    You can instead reply to a board mail, with the move alone on the first line and a comment
    below it. That needs no board number and no password.

    Either way, one of these words can take the place of the move:

      resign   give up; before everyone has moved, decline the game
      propose  offer a draw ("draw" works too)
      undo     ask to take back your last move
      accept   agree to the open offer
      reject   turn it down, or withdraw your own
      swap     as second player, trade seats instead of moving first
      pass     in a game that has a pass

    A move cancels any offer. No take-back reaches across a draw from the bag, a deal or a
    revealed trick. A swap needs a game that was started with -swap.
    """
    take_turn(call, None)


@verb(GROUP, "GAME resign BOARD USER PASSWORD", "octex resign 101 alice s3cret", changes=True)
def resign(call: Call) -> None:
    """Give up a game, decline a challenge, or leave an open board.

    Until everyone has moved, this ends the game with no result and no change in ratings. In a
    tournament it is a loss even then.
    """
    call.words = ["resign"]
    take_turn(call, None)


def take_turn(call: Call, replied_to: int | None) -> None:
    """A move, or a word in its place. `replied_to` is the turn that a reply's token vouches for."""
    match, seat, request = call.match, call.seat, call.request
    text, turn = move_and_turn(call.words)
    turn, word = replied_to if turn is None else turn, text.lower()
    if word == "resign" and match.state == "open":
        lobby.withdraw(match, seat)
        for other in match.seats[1:] if match.state == "withdrawn" else ():
            closed = Draft(f"PBM {match.title} closed", f"{seat.name} has closed {match.title}.")
            outbox.tell(call.home, users.by_id(call.home, other.user_id or 0), closed)
        call.answer(f"{match.title} withdrawal", f"You have left {match.title}.")
        return
    # A numbered move cannot land on the wrong turn, but it can still undo a change of card.
    harmless = turn is not None and not seat.face_down
    request.refuse_if_overtaken(call.user, f"board {match.id}", harmless=harmless)
    if word not in _WORDS:
        if turn is None:
            turns.refuse_second_thought(match, seat, request.mail.dated)
        play(call, text, turn)
        return
    match.require_in_play(seat)
    turns.require_turn(match, turn)
    request.what += f" ({word})"
    turns.say(match, seat, call.comment)
    _WORDS[word](match, seat, request.mail.dated)
    turns.carry_on(match)
    notifications.announce(match, request, watchers=bool(match.fresh))


def play(call: Call, text: str, turn: int | None) -> None:
    match, offered = call.match, call.match.offer
    try:
        turns.move(match, call.seat, text, call.comment, turn)
    except IllegalMove:
        if text.lower() == "pass":
            raise Refusal(f"{call.game.title} has no pass: you must make a move.") from None
        raise
    turns.carry_on(match)
    if match.fresh:
        notifications.announce(match, call.request)
        return
    notifications.tell_only(call.request, match, call.user, "confirmation")
    if offered:  # its end has made the others' last mails stale
        notifications.announce(match, watchers=False)


_WORDS: dict[str, Callable[[Match, Seat, float | None], None]] = {
    "resign": lambda match, seat, _: turns.leave(match, seat),
    "propose": lambda match, seat, _: offers.propose_draw(match, seat),
    "draw": lambda match, seat, _: offers.propose_draw(match, seat),
    "undo": lambda match, seat, _: offers.propose_undo(match, seat),
    "swap": lambda match, seat, _: turns.swap(match, seat),
    "accept": offers.accept,
    "reject": offers.reject,
}
