"""Words at a board where nobody but the house could read them."""

import re

from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._matches.coaching import why_no_hint, why_no_review
from pbm._matches.match import State
from pbm._prompts.kinds import ConfirmMove
from pbm._reviews import hints, mailing
from pbm._reviews.model import Hint
from pbm.commands._mail.replies import short_forms
from pbm.commands._mail.replies.model import Reply
from pbm.commands._mail.running import run

_COACHING = re.compile(r"\b(hint|review|advice)s?\b", re.IGNORECASE)


def is_only_reader(reply: Reply) -> bool:
    match = reply.match
    if not match or match.setup.has("publiccomments"):
        return False
    return sum(seat.is_person for seat in match.seats) == 1


def coaches(reply: Reply, words: str) -> bool:
    """Give the advice that the game has to offer, if the words name any. It plays nothing."""
    if not (named := {word.lower() for word in _COACHING.findall(words)}):
        return False
    verb = "review" if reply.board.state is State.OVER or named == {"review"} else "hint"
    reply.require_account()
    call = short_forms.command_in(reply.request, verb, reply.user, reply.board)
    assert call
    call.in_reply = True
    run(call, "")
    return True


def hint_answered(reply: Reply) -> Hint | None:
    """The hint that the reply answers, while the position is still the same."""
    memo = reply.memo
    if not (isinstance(memo, ConfirmMove) and not memo.words and reply.is_current):
        return None
    hint = hints.of(reply.board, reply.user)
    return hint if hint and hint.move == memo.move else None


def repeat_hint(reply: Reply, hint: Hint) -> None:
    remark = "The house reads no mail, and can say no more about its hint than this."
    # As a refusal, it counts towards the limit that silences an auto-responder.
    reply.request.outcome, reply.request.reason = Outcome.REFUSED, "words about a hint"
    reply.request.answer(mailing.hint_draft(reply.board, reply.user, hint, remark), reply.user)


def refusal(reply: Reply) -> Refusal:
    """It names what can be asked for instead."""
    match = reply.board
    if match.state is State.OVER:
        review = "" if why_no_review(match) else ' "review" shows where it turned.'
        return Refusal(
            'The game is over, and the house reads no mail. Reply "rematch" to play again.'
            f"{review}{_other_ways(reply)}"
        )
    hint = "" if why_no_hint(match, reply.seat) else ' "hint" suggests one.'
    return Refusal(
        "That is no move, and the house reads no mail. It is still your turn: reply with a "
        f'move alone on the first line.{hint} "moves" lists them, and "rules" explains them.'
        f"{_other_ways(reply)}"
    )


def _other_ways(reply: Reply) -> str:
    """Nothing is run on a guess: "please resign" may be said to the house."""
    if "@" in reply.line:
        return ' To ask a friend to a game, reply with "invite" and their address, and no more.'
    return ' "help commands" lists what else you can ask for.'
