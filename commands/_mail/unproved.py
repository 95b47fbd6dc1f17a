"""Words and invitations that came with a From line alone. They wait for the account's "yes"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pbm._accounts.users import User
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import inviting
from pbm._mail.outbound.drafts import notice
from pbm._matches.match import Match
from pbm._prompts.kinds import HeldInvitation, HeldWords
from pbm._text import listed
from pbm._views.blocks import Quote, buttons
from pbm.commands._mail.table import Call


class _OnlyTried(Exception):
    pass


def is_proved(request: Request, user: User) -> bool:
    """Whether the mail has that account's password, or a token that stands for it."""
    if (token := request.token) and token.user_id == user.id:
        return token.for_account and not request.mail.forwarded
    return bool(request.user and request.user.id == user.id)


def hold_words(request: Request, user: User, match: Match, words: str) -> None:
    if sum(seat.is_person for seat in match.seats) > 1 or match.setup.has("publiccomments"):
        lead = f"{match.title} has started, but the words below have not been passed on yet."
        _ask(request, user, HeldWords(match.id, words), "Send your words?", lead)


def hold_invitation(call: Call, user: User, players: Sequence[User | str]) -> None:
    # A trial that is taken back, so that a refusal comes now and not after the "yes".
    with suppress(_OnlyTried), call.home.db.transaction():
        inviting.invite(call.home, user, call.game, players, call.options)
        raise _OnlyTried
    names = [each if isinstance(each, str) else each.name for each in players]
    guests = listed(each for each in players if isinstance(each, str))
    lead = f"Your invitation of {guests} to {call.game.title} has not been sent yet."
    held = HeldInvitation(call.game.name, names, call.options, call.comment)
    _ask(call.request, user, held, "Send your invitation?", lead)


def _ask(
    request: Request, user: User, held: HeldWords | HeldInvitation, topic: str, lead: str
) -> None:
    draft = notice(
        topic,
        lead,
        Quote(user.name, held.words) if held.words else None,
        'Anyone could put your address on a mail. If this one was yours, reply "yes" to go ahead. '
        "If it was not, do nothing.",
        buttons(("Yes, send", "yes"), "no"),
        "A challenge that is written in a reply to any mail from this server needs no such step.",
    )
    request.answer(replace(draft, prompt=held), user)
