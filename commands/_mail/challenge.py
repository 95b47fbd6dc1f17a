"""Signing up and starting games."""

import re
from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.inbound import address_claims
from pbm._mail.outbound.drafts import notice
from pbm._matches import lobby, openings
from pbm._matches.actors import Player
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._text import counted
from pbm._tournaments import tournaments
from pbm._views.blocks import Command
from pbm._views.crosstables import crosstable
from pbm.commands._mail.account import awaiting
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Getting started"


@verb(
    GROUP,
    "signup USER PASSWORD [ADDRESS...]",
    "signup dave correct-horse",
    aliases=("add",),
    changes=True,
)
def signup(call: Call) -> None:
    """Make an account, at the sender's address unless you give others.

    A userid is a letter, then 1 to 19 letters, digits or "_". A password has no space and does
    not start with a dash; capitals matter in it. Mail is not private, so choose one that you use
    nowhere else. An address other than the sender's must first answer a confirmation request.
    """
    if not call.request.sender:
        raise Refusal("The From address failed authentication.")
    address_claims.require_room_for_account(call.request, call.words)
    user = users.create(call.home, call.slots["USER"], call.slots["PASSWORD"])
    asked = address_claims.claim(call.request, user, call.words)
    call.request.what += f" of {user.name}"
    call.answer(
        f"Welcome, {user.name}",
        f"Welcome, {user.name}. Your account is ready.{awaiting(asked)}",
        "To play now, against the server's own player, send a new mail with the Subject",
        Command(f"octex challenge {user.name} {users.HOUSE_NAME}"),
        'or put a friend\'s userid in place of "house". The board comes by mail, and you move by '
        "replying to it.",
        '"list" shows the games, "octex help" teaches one, and "help" has the rest.',
    )


@verb(
    GROUP,
    "GAME challenge USER... [-OPTION...]",
    "octex challenge alice bob",
    "octrix challenge alice house house -target=40",
    changes=True,
)
def challenge(call: Call) -> None:
    """Start a game at once. The first player named moves first.

    Name every player, yourself too, and send the mail from your own address. "house" is the
    server's own player, and can take several seats; its games are unrated. A player declines by
    resigning before everyone has moved. "help options" lists the options.
    """
    names = " ".join(call.words).replace(",", " ").split()
    if call.options and any(name.isdigit() for name in names):
        raise WrongShape('An option and its value are joined by "=", as in -nagtime=5.')
    if len(names) > max(call.game.player_counts):
        most = max(call.game.player_counts)
        raise WrongShape(f"{call.game.title} seats {most} at most. This command needs no password.")
    players = [users.active(call.home, name, f"Name {n}") for n, name in enumerate(names, 1)]
    owners = addresses.owners(call.home, call.request.sender)
    challenger = next((user for user in players if user.id in owners), None)
    if not challenger:
        raise WrongShape("A challenge must name you, and come from an address of your account.")
    new = openings.new_match(call.home, call.game, players, call.options)
    match = perform(new, Player(challenger, call.request), lobby.Challenge(call.comment)).match
    call.request.match_id = match.id
    call.request.what += f" {match.board} by {challenger.name}"


@verb(
    GROUP,
    "GAME open USER PASSWORD [-players=N] [-OPTION...]",
    "octago open alice s3cret -players=3 -buds=4",
    changes=True,
)
def open_board(call: Call) -> None:
    """Open a board that anyone may join. You move first.

    "list" and "GAME games" show it until it is full. To close it, resign.
    """
    seats, others = min(call.game.player_counts), []
    for option in call.options:
        if found := re.fullmatch("--?players=?([0-9]?)", option.lower()):
            seats = int(found[1] or 0)
        else:
            others.append(option)
    new = openings.new_match(call.home, call.game, [call.user], others, seats, also=("players",))
    match = perform(new, Player(call.user, call.request), lobby.Open()).match
    call.answer(
        f"{match.title} is open",
        f"{match.title} waits for {counted(seats - 1, 'more player')}, who can join with",
        Command(f"{match.game} join {match.board} USER PASSWORD"),
    )


@verb(GROUP, "GAME join BOARD USER PASSWORD", "octago join 101 bob hunter2", changes=True)
def join(call: Call) -> None:
    """Take a seat at an open board. The game starts when the last seat is taken."""
    match = call.perform(lobby.Join(call.comment)).match
    if match.state is State.OPEN:
        missing = counted(match.seat_count - len(match.seats), "more player")
        joined = notice(
            f"{match.title} joined", f"You have a seat. {match.title} waits for {missing}."
        )
        call.request.answer(replace(joined, match_id=match.id))


@verb(GROUP, "enter USER PASSWORD TOURNAMENT [off]", "enter alice s3cret spring", changes=True)
def enter(call: Call) -> None:
    """Enter a tournament that has not started, or with "off" withdraw from it."""
    name, *off = (word.lower() for word in call.words)
    if off not in ([], ["off"]):
        raise WrongShape('Only "off" may follow the name of the tournament.')
    tournament = tournaments.named(call.home, name)
    call.request.refuse_if_overtaken(call.user, f"tournament {tournament.id}")
    (tournaments.withdraw if off else tournaments.enter)(call.home, tournament, call.user)
    text = "You have withdrawn." if off else "You are entered. Your boards come when it starts."
    call.answer(f"Tournament {tournament.name}", text, *crosstable(call.home, tournament))
