"""Playing by reply: the token stands for the board, the userid and the password."""

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import notifications
from pbm._mail.outbound.tokens import Ticket
from pbm._matches import match as matches
from pbm._matches.match import Match, Seat
from pbm._text import plain
from pbm.boards import UnreadableMove
from pbm.commands._mail import move
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.running import REFUSALS, explain, refuse
from pbm.commands._mail.table import VERBS, Call

_ALONE = (
    "A reply's first line must be a move, or a word such as resign or chat, with nothing else "
    "on it. Your words were not passed on."
)


def answer_reply(request: Request, ticket: Ticket) -> None:
    request.what = "a reply"
    try:
        with request.home.db.transaction():
            _act(request, ticket)
        request.outcome = "done"
    except REFUSALS as error:
        reason = UnreadableMove(f"{_ALONE}\n\n{error}") if type(error) is UnreadableMove else error
        refuse(request, explain(request, reason, None))


def _act(request: Request, ticket: Ticket) -> None:
    home, mail = request.home, request.mail
    found = matches.select(home, "WHERE id = ?", ticket.match_id)
    if not found or not found[0].has_started:
        raise Refusal("That board is gone: the server went back to a backup from before it began.")
    match = found[0]
    request.match_id, request.what = match.id, f"{match.game} reply {match.board}"
    if request.sender not in addresses.own(home, ticket.user_id):
        raise Refusal(
            "That board mail was meant for a player at another address, so a reply from this one "
            'plays nothing. A player can add an address with "change address".'
        )
    request.act_as(user := users.by_id(home, ticket.user_id))
    request.what += f" by {user.name}"
    if mail.fault:
        raise Refusal(mail.fault)
    if mail.forwarded:
        raise Refusal("A forwarded board mail plays nothing. Use Reply, as you can on this mail.")
    first, _, rest = mail.text.strip().partition("\n")
    words = plain(first).removesuffix(".").split()  # no more than that: "Ah..." is no card
    if not words:
        raise Refusal("Your reply has no new text. Write your move on its first line.")
    word = " ".join(words).lower()
    verb = VERBS[word if word in ("chat", "confirm") else "move"]
    if word != "chat":
        _refuse_if_stale(match, match.seat_of(user), ticket, confirming=word == "confirm")
    call = Call(request, verb, match.setup.game, {}, words, [], comment_from(request, rest))
    call.match_named = match
    if verb.name == "move":
        move.take_turn(call, match.position.turn)
    else:
        verb.run(call)


def _refuse_if_stale(match: Match, seat: Seat, ticket: Ticket, *, confirming: bool) -> None:
    if match.state == "over":
        raise Refusal('The game is over. To talk, reply with "chat" alone on the first line.')
    if seat.submitted and ticket.state == notifications.token_state(match, seat.submitted):
        return
    if confirming:
        raise Refusal('"confirm" must answer the mail that showed the move you last submitted.')
    if ticket.state != notifications.token_state(match):
        raise Refusal(
            "You replied to an old mail: since then there has been a move, an offer or a ruling. "
            "The board as it is now is below. To play, reply to this mail."
        )
