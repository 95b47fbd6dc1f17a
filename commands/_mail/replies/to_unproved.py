"""The answer to a letter that asks whether words or an invitation were really its reader's."""

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound.drafts import notice
from pbm._matches import match as matches
from pbm._matches.actors import Player
from pbm._matches.perform import perform
from pbm._matches.turns import Say
from pbm._prompts import prompts
from pbm._prompts.kinds import HeldInvitation, HeldWords
from pbm._records.setup import game_named
from pbm.commands._mail import invite
from pbm.commands._mail.replies import commands
from pbm.commands._mail.replies.model import NO, YES, Reply


def answer(reply: Reply, held: HeldWords | HeldInvitation) -> None:
    home, request, word = reply.home, reply.request, reply.line.lower()
    if NO.fullmatch(word):
        prompts.drop(home, reply.token.key)
        request.answer(notice("Not sent", "Nothing was sent, and the server has not kept it."))
    elif YES.fullmatch(word):
        reply.require_account()
        prompts.drop(home, reply.token.key)
        _send(reply, held)
        request.outcome = Outcome.DONE
    elif not commands.runs(reply):
        raise Refusal(
            'Answer with "yes" or "no" alone on the first line. To move, reply to a mail that '
            "shows the board."
        )


def _send(reply: Reply, held: HeldWords | HeldInvitation) -> None:
    home, request, user = reply.home, reply.request, reply.user
    if isinstance(held, HeldWords):
        perform(matches.by_id(home, held.match_id), Player(user, request), Say(held.words))
        if not request.answers:
            request.answer(notice("Words sent", "Your words are on their way."))
        return
    players = [name if "@" in name else users.active(home, name) for name in held.players]
    invite.send_invitations(request, user, game_named(held.game), players, held.options, held.words)
