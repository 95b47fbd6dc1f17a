"""Asking people by address to a game.

Nothing that the inviter can see depends on whether an address has an account or takes invitations:
the same limits are charged, and the same answer is given, whether or not a letter goes out.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, blocking, invitations, limits, users
from pbm._accounts.invitations import OPEN_DAYS, Guest
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import greetings, letters
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import lobby, openings
from pbm._prompts.kinds import AskName
from pbm._records.setup import Setup
from pbm._requests.caller import Caller, Proof
from pbm._text import counted
from pbm._views import lessons
from pbm._views.blocks import Picture, Quote, buttons
from pbm._views.tournament_words import time_limits
from pbm._vocabulary import has
from pbm.boards import Game
from pbm.boards._registry import key_of

_LONGEST_GREETING, _MOST_DIGITS = 200, 4
_PUNCTUATION = " \n.,;:!?'\"()-\u2013\u2014\u2018\u2019\u201c\u201d¡¿"
#: The categories of accents and emoji.
_MARKS = ("Mn", "Mc", "So", "Sk")
#: A full stop within a word makes a link in most mail programs, and so does "mailto:".
_LIKE_A_LINK = re.compile(r"""[^\s.] ?\.[^\s.)"']|\w \. \w|\w:\w|[(]\.[)]""")


def invite(
    caller: Caller,
    game: type[Game],
    players: Sequence[User | str],
    options: Sequence[str],
    comment: str = "",
) -> None:
    """Write to each address among the players. The game starts when they have all accepted."""
    home, inviter = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN)
    if home.settings.club.signup == "closed":
        raise Refusal("This club is closed: only its moderator adds members. Name one by userid.")
    members = [player for player in players if isinstance(player, User)]
    guests = [player for player in players if isinstance(player, str)]
    mailboxes = set(map(mailbox_of, guests))
    if mailboxes & set(map(mailbox_of, addresses.own(home, inviter.id))):
        raise Refusal("That is your own address. Give your friend's.")
    if len(mailboxes) < len(guests):
        raise Refusal("A player can take only one seat.")
    setup = openings.new_match(home, game, members, options, len(players)).setup
    lobby.require_willing(home, members, [m for m in members if m.id != inviter.id])
    for address in guests:
        _charge(home, inviter, address)
    seats = invitations.add(home, inviter, key_of(game), options, comment, players)
    for address, guest_id in seats.items():
        owners = [users.by_id(home, owner) for owner in addresses.owners(home, address)]
        if _is_welcome(home, inviter, address, owners):
            reader = owners[0] if owners else None
            draft = _invitation(home, inviter, setup, comment, reader)
            draft = replace(draft, prompt=AskName(key_of(game), guest_id))
            letters.send(home, address, draft, reader, kind=MailKind.INVITATIONS)


def settle(home: Home, guest: Guest, address: str) -> None:
    """The guest has accepted, so their inviter may ask them to another game."""
    mailbox = mailbox_of(address)
    limits.INVITATIONS_TO_ONE_GUEST.clear(home, guest.invitation.inviter_id, "to", mailbox)
    limits.INVITATIONS_RECEIVED.clear(home, mailbox)


def decline(home: Home, guest: Guest, address: str) -> None:
    invitations.remove(home, guest.invitation)
    text = f"{address} has declined your invitation, so that game will not start."
    inviter = users.by_id(home, guest.invitation.inviter_id)
    letters.tell(home, inviter, notice("Invitation declined", text))


def _charge(home: Home, inviter: User, address: str) -> None:
    if not limits.INVITATIONS_TO_ONE_GUEST.take(home, inviter.id, "to", mailbox_of(address)):
        raise Refusal(f"You have invited that address in the last {OPEN_DAYS} days already.")
    if not limits.INVITATIONS.take(home, inviter):
        most = counted(limits.INVITATIONS.most(home), "invitation")
        raise Refusal(f"Each player may send {most} a week.")
    if not limits.ALL_INVITATIONS.take(home):
        raise Refusal("The server has sent all the invitations that it may. Try again in an hour.")


def _is_welcome(home: Home, inviter: User, address: str, owners: Sequence[User]) -> bool:
    return (
        not invitations.is_refused(home, address)
        and not addresses.is_banned(home, address, owners[0].id if owners else 0)
        and all(owner.is_active and owner.challenges for owner in owners)
        and not any(users.mail_is_off(home, id) for id in addresses.mailbox_owners(home, address))
        and not any(blocking.blocks(home, owner.id, inviter.id) for owner in owners)
        and limits.INVITATIONS_RECEIVED.take(home, mailbox_of(address))
    )


def _is_plain_greeting(words: str) -> bool:
    """Whether a stranger may be shown it. Spam needs a link, an address, a number or wares."""
    text = unicodedata.normalize("NFKC", words)
    return (
        len(text) <= _LONGEST_GREETING
        and not _LIKE_A_LINK.search(text)
        and all(c.isalnum() or c in _PUNCTUATION or unicodedata.category(c) in _MARKS for c in text)
        and sum(map(str.isdigit, text)) <= _MOST_DIGITS
        and not has(text, "advertising")
    )


def _on_the_web(home: Home, reader: User | None) -> str:
    if not (url := home.settings.web.url):
        return ""
    if reader:
        return f"You can also accept on the web: {url}/my"
    return f"You can also accept on the web, if you join with this address: {url}/join"


def _invitation(home: Home, inviter: User, setup: Setup, words: str, reader: User | None) -> Draft:
    game = setup.game
    how = (
        f'Reply "accept" to play as {reader.name}, which {inviter.name} will then see.'
        if reader
        else "To accept, reply with the name that you would like to play under: one word, on its "
        'own. Or reply "accept", and choose a name next. The board comes by mail, and you move by '
        "replying. You need no password."
    )
    return notice(
        f"Invitation from {inviter.name} to play {game.title}",
        f"{inviter.name} invites you to a game of {game.title}, played by mail"
        f"{greetings.of_club(home, ' at {}')}.",
        Quote(inviter.name, words) if words and _is_plain_greeting(words) else None,
        *([] if reader else greetings.own_words(home)),
        f"{game.title}: {game.summary}",
        Picture(game.name, 0, "0", game.illustrations[0].caption) if game.illustrations else None,
        time_limits(setup),
        how,
        _on_the_web(home, reader),
        "" if reader else greetings.approval(home),
        f'Reply "decline" if you would rather not, or "stop" to get no invitation ever again. '
        f"If you do nothing, this one lapses in {OPEN_DAYS} days.",
        buttons("accept", "decline"),
        lessons.in_letter(lessons.for_beginner(game)),
    )
