"""Playing by reply: the token stands for the board, the userid and the password."""

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import tokens
from pbm._mail.outbound.tokens import Token
from pbm._matches import match as matches
from pbm._matches.match import Match, Seat, State
from pbm._text import plain
from pbm._views.blocks import paragraphs
from pbm.boards import UnreadableMove
from pbm.commands._mail import move
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.running import REFUSALS, explain, refuse
from pbm.commands._mail.table import VERBS, Call

_ALONE = (
    "A reply's first line must be a move, or a word such as resign or chat, with nothing else "
    "on it. Your words were not passed on."
)


def answer_reply(request: Request, token: Token) -> None:
    request.what = "a reply"
    try:
        with request.home.db.transaction():
            _act(request, token)
        request.outcome = Outcome.DONE
    except REFUSALS as error:
        hint = _ALONE if isinstance(error, UnreadableMove) else ""
        refuse(request, paragraphs(hint, *explain(request, error, None)))


def _act(request: Request, token: Token) -> None:
    home, mail = request.home, request.mail
    match = matches.find(home, token.match_id)
    if not match or not match.has_started:
        raise Refusal("That board is gone: the server went back to a backup from before it began.")
    request.match_id, request.what = match.id, f"{match.game} reply {match.board}"
    if request.sender not in addresses.own(home, token.user_id):
        raise Refusal(
            "That board mail was meant for a player at another address, so a reply from this one "
            'plays nothing. A player can add an address with "change address".'
        )
    request.act_as(user := users.by_id(home, token.user_id))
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
        _refuse_if_stale(match, match.seat_of(user), token, confirming=word == "confirm")
    call = Call(request, verb, match.setup.game, {}, words, [], comment_from(request, rest))
    call.match_named = match
    if verb.name == "move":
        move.take_turn(call, match.position.turn)
    else:
        verb.run(call)


def _refuse_if_stale(match: Match, seat: Seat, token: Token, *, confirming: bool) -> None:
    if match.state is State.OVER:
        raise Refusal('The game is over. To talk, reply with "chat" alone on the first line.')
    if seat.submitted and token.state == tokens.state_of(match, seat.submitted):
        return
    if confirming:
        raise Refusal('"confirm" must answer the mail that showed the move you last submitted.')
    if token.state != tokens.state_of(match):
        raise Refusal(
            "You replied to an old mail: since then there has been a move, an offer or a ruling. "
            "The board as it is now is below. To play, reply to this mail."
        )
