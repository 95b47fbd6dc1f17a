"""Moving, resigning and bargaining."""

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._matches import lobby, offers, turns, words
from pbm._matches.change import Change
from pbm._matches.match import Match, State
from pbm._text import listed
from pbm.boards import IllegalMove, UnreadableMove
from pbm.commands._mail.grammar import move_and_turn
from pbm.commands._mail.replies import near_misses
from pbm.commands._mail.table import VERBS, Call, verb

GROUP = "Playing"

_WORDS: dict[str, type[turns.InPlaceOfMove]] = {
    "resign": turns.Resign,
    "propose": offers.OfferDraw,
    "draw": offers.OfferDraw,
    "undo": offers.OfferTakeBack,
    "swap": turns.Swap,
    "accept": offers.Accept,
    "reject": offers.Reject,
    "decline": offers.Decline,
}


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
    below it. That needs no board number and no password ("help replies").

    Either way, one of these words can take the place of the move:

      resign   give up; before everyone has moved, decline the game
      propose  offer a draw ("draw" works too)
      undo     ask to take back your last move
      accept   agree to the open offer, or to a challenge
      decline  say no to either
      reject   turn an offer down, or withdraw your own
      swap     as second player, trade seats instead of moving first
      pass     in a game that has a pass

    You can make one offer a turn, and a move cancels any offer. To offer a draw with your move,
    reply with "propose" on the line below it. No take-back reaches across a roll, a draw from the
    bag, a deal or a revealed trick. A swap needs a game that was started with -swap.

    If a game has a move of the same name, the move comes first. "!" in front, as in "!draw", always
    means the word above, and so does "resign".
    """
    _take_turn(call)


@verb(GROUP, "GAME resign BOARD USER PASSWORD", "octex resign 101 alice s3cret", changes=True)
def resign(call: Call) -> None:
    """Give up a game, decline a challenge, or leave an open board.

    Until everyone has moved, this ends the game with no result and no change in ratings. In a
    tournament it is a loss even then.
    """
    call.words = ["resign"]
    _take_turn(call)


def is_servers_word(text: str) -> bool:
    return words.unmarked(text) in (*_WORDS, "pass")


@verb(GROUP, "GAME accept BOARD USER PASSWORD", "octrix accept 101 alice s3cret", changes=True)
def accept(call: Call) -> None:
    """Agree to the open offer or, with none, to a challenge.

    Making your first move accepts a challenge too.
    """
    call.perform(offers.Accept(call.comment, None, call.request.mail.dated))


@verb(GROUP, "GAME decline BOARD USER PASSWORD", "octrix decline 101 alice s3cret", changes=True)
def decline(call: Call) -> None:
    """Turn down the open offer or, with none, a game in which you have not moved.

    That game ends with no result. A tournament's game cannot be declined.
    """
    call.perform(offers.Decline(call.comment, None, call.request.mail.dated))


def take_turn_by_reply(
    request: Request, match: Match, text: str, comment: str, offers_draw: bool = False
) -> Change | None:
    """For a reply whose token has been found to stand for the present position."""
    call = Call(request, VERBS["move"], match.setup.game, {}, text.split(), [], comment)
    call.match_named = match
    return _take_turn(call, match.position.turn, offers_draw)


def _take_turn(
    call: Call, replied_to: int | None = None, offers_draw: bool = False
) -> Change | None:
    """A move, or a word in its place. `replied_to` is the turn that a reply's token vouches for."""
    match, seat, request = call.match, call.seat, call.request
    text, turn = move_and_turn(call.words)
    turn, word = replied_to if turn is None else turn, words.unmarked(text)
    if word == "resign" and match.state is State.OPEN:
        call.perform(lobby.Withdraw())
        call.answer(f"{match.title} withdrawal", f"You have left {match.title}.")
        return None
    # A late move with its turn's number is safe, unless it would replace a newer face-down one.
    harmless = turn is not None and not seat.face_down
    call.caller.require_in_order(f"board {match.id}", harmless=harmless)
    # A record reads "A resign" as a resignation, so that word is never a game's.
    is_move = word not in _WORDS or (word != "resign" and words.taken_at(match, seat, [text]))
    if replied_to is not None and (meant := offers.move_for_word(match, seat, text)):
        text, is_move = meant, True
    try:
        action: turns.Move | turns.InPlaceOfMove
        if is_move:
            action = turns.Move(text, call.comment, turn, request.mail.dated)
        else:
            request.what += f" ({word})"
            action = _WORDS[word](call.comment, turn, request.mail.dated)
        return call.perform(offers.WithDrawOffer(action) if offers_draw else action)
    except (Refusal, IllegalMove) as error:
        if word == "pass" and isinstance(error, UnreadableMove):
            raise Refusal(f"{call.game.title} has no pass: you must make a move.") from None
        if isinstance(error, IllegalMove) and replied_to is None and not match.has_secrets:
            _name_near_misses(error, match, match.side_of(seat), text)
        if word in _WORDS and (taken := words.taken_at(match, seat, _WORDS.keys() - {"resign"})):
            marked = listed((f'"{words.MARK}{each}"' for each in sorted(taken)), "or")
            error.add_note(f"Where you mean the server's word and not a move, write {marked}.")
        raise


def _name_near_misses(error: IllegalMove, match: Match, side: str, text: str) -> None:
    """For a command. A reply is asked about its near miss instead."""
    if side not in match.position.to_move:
        return
    readable = not isinstance(error, UnreadableMove)
    near = near_misses.find(match.position.game, side, text, readable=readable)
    if near and near.moves and not near.place:
        error.add_note(f"Did you mean {listed(near.moves, 'or')}?")
