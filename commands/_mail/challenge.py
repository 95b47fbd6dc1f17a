"""Signing up and starting games."""

import re

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.inbound import address_claims
from pbm._mail.outbound import notifications
from pbm._mail.outbound.outbox import Draft
from pbm._matches import lobby, turns
from pbm._records.setup import read_options
from pbm._text import counted, wrap
from pbm._tournaments import tournaments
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
    if call.words:
        addresses.tidy(call.home, call.words)  # before the password's costly hash
    user = users.create(call.home, call.slots["USER"], call.slots["PASSWORD"])
    asked = address_claims.claim(call.request, user, call.words)
    call.request.what += f" of {user.name}"
    call.answer(
        f"Welcome, {user.name}",
        f"Welcome, {user.name}. Your account is ready.{awaiting(asked)}\n\n"
        "To play now, against the server's own player, send a new mail with the Subject\n\n"
        f"  octex challenge {user.name} house\n\n"
        'or put a friend\'s userid in place of "house". The board comes by mail, and you move by '
        'replying to it.\n\n"list" shows the games, "octex help" teaches one, and "help" has the '
        "rest.",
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
    options = read_options(call.game, call.options)
    match = lobby.challenge(call.home, challenger, call.game, players, options)
    call.request.match_id = match.id
    call.request.what += f" {match.board} by {challenger.name}"
    match.notices.append(f"{challenger.name} started this game. To decline it, resign.")
    turns.say(match, match.seat_of(challenger), call.comment)
    turns.carry_on(match)
    notifications.announce(match, call.request, new=True)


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
    options = read_options(call.game, others, also=("players",))
    match = lobby.open_board(call.home, call.user, call.game, seats, options)
    call.answer(
        f"{match.title} is open",
        f"{match.title} waits for {counted(seats - 1, 'more player')}, who can join with\n\n"
        f"  {match.game} join {match.board} USER PASSWORD",
    )


@verb(GROUP, "GAME join BOARD USER PASSWORD", "octago join 101 bob hunter2", changes=True)
def join(call: Call) -> None:
    """Take a seat at an open board. The game starts when the last seat is taken."""
    match = call.match
    lobby.join(match, call.user)
    if match.state == "open":
        missing = counted(match.seat_count - len(match.seats), "more player")
        text = f"You have a seat. {match.title} waits for {missing}."
        call.request.answer(Draft(f"PBM {match.title} joined", wrap(text), match.id))
        return
    turns.say(match, call.seat, call.comment)
    turns.carry_on(match)
    notifications.announce(match, call.request, new=True)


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
    table = tournaments.crosstable(call.home, tournament)
    call.answer(f"Tournament {tournament.name}", f"{text}\n\n{table}", folded=True)
