"""Asking people by address to a game, and imported members to their first.

Nothing that the inviter can see depends on whether an address has an account or takes invitations:
the same rations are charged, and the same answer is given, whether or not a letter goes out.
"""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, blocking, invitations, rations, shared_rations, users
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
from pbm._text import DAY, HOUR, counted
from pbm._views.blocks import buttons
from pbm.boards import Game
from pbm.boards.octex import Octex

#: To one mailbox while an invitation lasts, from all players together.
MOST_RECEIVED = 3


def invite(
    home: Home,
    inviter: User,
    game: type[Game],
    players: Sequence[User | str],
    options: Sequence[str],
    comment: str = "",
) -> None:
    """Write to each address among the players. The game starts when they have all accepted."""
    if home.settings.club.signup == "closed":
        raise Refusal("This club is closed: only its moderator adds members. Name one by userid.")
    members = [player for player in players if isinstance(player, User)]
    guests = [player for player in players if isinstance(player, str)]
    mailboxes = set(map(mailbox_of, guests))
    if mailboxes & set(map(mailbox_of, addresses.own(home, inviter.id))):
        raise Refusal("That is your own address. Give your friend's.")
    if len(mailboxes) < len(guests):
        raise Refusal("A player can take only one seat.")
    openings.new_match(home, game, members, options, len(players))  # or it refuses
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


def invite_member(home: Home, user: User) -> None:
    """Tell somebody from the club's spreadsheet of the account that was made for them."""
    draft = notice(
        f"Invitation to play{greetings.of_club(home, ' at {}')}",
        f"{greetings.club_name(home) or 'Your club'} plays board games by mail, a move whenever it "
        f"suits you, and has made you an account. Your name there is {user.name}.",
        *greetings.own_words(home),
        f'Reply "play" for a first board: {Octex.title}, against the server\'s own player. You '
        "move by replying. You need no password, and other players never see your address.",
        buttons(("Play a first game", "play"), ("How it works", "help")),
        'If you would rather not take part, reply "stop", and your address is erased.',
    )
    letters.tell(home, user, replace(draft, prompt=AskName(Octex.name), bulk=True))


def settle(home: Home, guest: Guest, address: str) -> None:
    """The guest has accepted, so their inviter may ask them to another game."""
    rations.clear(home, _pair(guest.invitation.inviter_id, address))
    rations.clear(home, _received(address))


def decline(home: Home, guest: Guest, address: str) -> None:
    invitations.remove(home, guest.invitation)
    text = f"{address} has declined your invitation, so that game will not start."
    inviter = users.by_id(home, guest.invitation.inviter_id)
    letters.tell(home, inviter, notice("Invitation declined", text))


def _charge(home: Home, inviter: User, address: str) -> None:
    limits = home.settings.limits
    if not rations.allow(home, _pair(inviter.id, address), 1, OPEN_DAYS * DAY):
        raise Refusal(f"You have invited that address in the last {OPEN_DAYS} days already.")
    if not shared_rations.allow(home, inviter, "invitations", limits.invitations_per_week, 7 * DAY):
        most = counted(limits.invitations_per_week, "invitation")
        raise Refusal(f"Each player may send {most} a week.")
    if not rations.allow(home, "hour invitations", limits.strangers_per_hour, HOUR):
        raise Refusal("The server has sent all the invitations that it may. Try again in an hour.")


def _is_welcome(home: Home, inviter: User, address: str, owners: Sequence[User]) -> bool:
    return (
        not invitations.is_refused(home, address)
        and not addresses.is_banned(home, address, owners[0].id if owners else 0)
        and all(owner.is_active and owner.challenges for owner in owners)
        and not any(users.mail_is_off(home, id) for id in addresses.mailbox_owners(home, address))
        and not any(blocking.blocks(home, owner.id, inviter.id) for owner in owners)
        and rations.allow(home, _received(address), MOST_RECEIVED, OPEN_DAYS * DAY)
    )


def _pair(inviter_id: int, address: str) -> str:
    return f"invitation from {inviter_id} to {mailbox_of(address)}"


def _received(address: str) -> str:
    return f"invitations to {mailbox_of(address)}"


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
