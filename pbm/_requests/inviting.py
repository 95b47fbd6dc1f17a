"""Asking people by address to a game.

Nothing that the inviter can see depends on whether an address has an account or takes invitations:
the same limits are charged, and the same answer is given, whether or not a letter goes out.
"""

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
from pbm._requests.caller import Caller, Proof
from pbm._text import counted
from pbm._views.blocks import buttons
from pbm.boards import Game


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
    openings.new_match(home, game, members, options, len(players))  # called for its refusal
    lobby.require_willing(home, members, [m for m in members if m.id != inviter.id])
    for address in guests:
        _charge(home, inviter, address)
    seats = invitations.add(home, inviter, game.name, options, comment, players)
    for address, guest_id in seats.items():
        owners = [users.by_id(home, owner) for owner in addresses.owners(home, address)]
        if _is_welcome(home, inviter, address, owners):
            reader = owners[0] if owners else None
            draft = _invitation(home, inviter, game, reader)
            draft = replace(draft, prompt=AskName(game.name, guest_id))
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


def _invitation(home: Home, inviter: User, game: type[Game], reader: User | None) -> Draft:
    """It holds none of the inviter's words, or it could carry spam."""
    how = (
        f'Reply "accept" to play as {reader.name}, which {inviter.name} will then see.'
        if reader
        else "To accept, reply with the name that you would like to play under: one word, on its "
        "own. The board comes by mail, and you move by replying. You need no password."
    )
    return notice(
        f"Invitation from {inviter.name} to play {game.title}",
        f"{inviter.name} invites you to a game of {game.title}, played by mail"
        f"{greetings.of_club(home, ' at {}')}.",
        *([] if reader else greetings.own_words(home)),
        f"{game.title}: {game.summary}",
        how,
        "" if reader else greetings.approval(home),
        f'Reply "decline" if you would rather not, or "stop" to get no invitation ever again. '
        f"If you do nothing, this one lapses in {OPEN_DAYS} days.",
        buttons("accept", "decline") if reader else buttons("decline"),
    )
