"""Signing up and starting games."""

import re
from dataclasses import replace

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.outbound import greetings
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._matches.match import Match, State
from pbm._records.setup import has_levels
from pbm._requests import joining, questions, starting
from pbm._requests.address_claims import Claimant
from pbm._requests.caller import Caller
from pbm._requests.credentials import awaiting
from pbm._text import counted
from pbm._views.blocks import Command, Link
from pbm.commands._mail.account import tell_of_unsent
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.newcomers import first_mail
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
    if first_mail.is_no_signup(call):
        raise Refusal('After "signup", put a userid and a password of your own.')
    user, claimed = joining.open_account(
        Claimant.by_mail(call.request), call.slots["USER"], call.slots["PASSWORD"], call.words
    )
    tell_of_unsent(call, claimed)
    call.request.named = user
    call.request.what += f" of {user.name}"
    if user.is_applicant:
        joining.tell_of_wait(call.request, user, awaiting(claimed.asked))
        return
    club, game = greetings.of_club(call.home, " to {}"), on_offer.first_game(call.home).name
    call.answer(
        f"Welcome, {user.name}",
        f"Welcome{club}, {user.name}. Your account is ready.{awaiting(claimed.asked)}",
        *greetings.own_words(call.home),
        "To play now, against the server's own player, send a new mail with the Subject",
        Command(f"{game} challenge {user.name} {users.HOUSE_NAME}"),
        'or put a friend\'s userid in place of "house". The board comes by mail, and you move by '
        "replying to it.",
        f'"list" shows the games, "{game} help" teaches one, and "help" has the rest.',
    )


@verb(
    GROUP,
    "GAME challenge [USER...] [-OPTION...]",
    "octex challenge bob",
    "octex challenge friend@example.org alice",
    "octrix challenge alice house house -target=40",
    changes=True,
)
def challenge(call: Call) -> None:
    """Start a game at once. The first player named moves first.

    Send the mail from your own address. If you leave yourself out, you move first. "house" is the
    server's own player, and can take several seats; its games are unrated. The others may "accept"
    or "decline". "help options" lists the options.

    An address in place of a userid gets an invitation, and the game starts when that is accepted.

    The body is a comment. Since anyone can forge an address, you are first asked to confirm a
    comment or an invitation, unless your challenge is in a reply to a mail from this server.
    """
    names = " ".join(call.words).replace(",", " ").split()
    has_level = has_levels(call.game) and any(map(_is_level, call.options))
    if not (names or has_level):
        raise WrongShape("A part of the command is missing. Name whom you challenge.")
    if call.options and any(name.isdigit() for name in names):
        texts = [option.name for option in call.game.options if option.is_text]
        quotes = f' A text with spaces takes quotes, as in -{texts[0]}="a b".' if texts else ""
        raise WrongShape(f'An option and its value are joined by "=", as in -nagtime=5.{quotes}')
    if len(names) > max(call.game.player_counts):
        most = max(call.game.player_counts)
        raise WrongShape(f"{call.game.title} seats {most} at most. This command needs no password.")
    named = [starting.player_named(call.home, name, f"Name {n}") for n, name in enumerate(names, 1)]
    request = call.request
    challenger = request.named = _challenger(call, named)
    # Again, as only now is it known whose password to look for.
    call.comment = comment_from(request, call.comment)
    if not any(isinstance(player, User) and player.id == challenger.id for player in named):
        named.insert(0, challenger)
    if has_level:
        named = _with_house(call, named)
    caller = Caller.by_mail(request, challenger)
    match, question = starting.challenge(caller, call.game, named, call.options, call.comment)
    if match:
        request.match_id = match.id
        request.what += f" {match.board} by {challenger.name}"
    if question:
        request.answer(questions.letter(call.home, challenger, question), challenger)
    elif not match:
        done = starting.invited(call.game, named)
        call.answer(done.topic, done.text)


def _is_level(option: str) -> bool:
    return option.lstrip("-").lower().partition("=")[0] == "house"


def _with_house(call: Call, named: list[User | str]) -> list[User | str]:
    """A challenge that gives the house's level, and names no opponent, is one to the house."""
    if any(isinstance(player, User) and player.id == users.HOUSE for player in named):
        return named
    if len(named) > 1 or 1 in call.game.player_counts:
        raise Refusal(
            'The house has no seat in this game, so -house does nothing. Name "house" as a player, '
            "or leave the option out."
        )
    return [*named, users.by_id(call.home, users.HOUSE)]


def _challenger(call: Call, named: list[User | str]) -> User:
    """The account that the mail is for, unless it sets up a game for another at its address."""
    request, owner = call.request, call.request.owner()
    here = [user for user in named if isinstance(user, User) and request.is_from(user.id)]
    has_seat = owner and any(user.id == owner.id for user in here)
    if owner and owner.is_active and (has_seat or not here or len(named) < 2):
        return owner
    if here:
        return here[0]
    active = [user for user in request.accounts() if user.is_active]
    if len(active) > 1:
        raise WrongShape("This address has more than one account, so name yourself too.")
    if not active:
        raise WrongShape(
            'A challenge must come from an address of your account. If you are new, send "help".'
        )
    return active[0]


@verb(
    GROUP,
    "GAME open USER PASSWORD [-players=N] [-OPTION...]",
    "octago open alice s3cret -players=3 -buds=4",
    changes=True,
)
def open_board(call: Call) -> None:
    """Open a board that anyone may join. You move first.

    "list" and "GAME games" show it until it is full. To close it, resign. It lapses once you
    have been away for 30 days.
    """
    seats, others = min(call.game.player_counts), []
    for option in call.options:
        if found := re.fullmatch("--?players=?([0-9]{0,9})", option.lower()):
            seats = int(found[1] or 0)
        else:
            others.append(option)
    match = starting.open_board(call.caller, call.game, seats, others)
    url = call.home.settings.web.url
    call.answer(
        f"{match.title} is open",
        f"{match.title} waits for {counted(seats - 1, 'more player')}, who can join by replying to "
        "any mail from this server with",
        Command(f"{match.game} join {match.board}"),
        *[Link("Its page, to share", f"{url}/{match.game}/{match.board}.html")] * bool(url),
        _usual_length(match),
    )


def _usual_length(match: Match) -> str:
    """How long the game of an open board will take."""
    return replace(match.setup, players=("player",) * match.seat_count).start().usual_length()


@verb(GROUP, "GAME join BOARD USER PASSWORD", "octago join 101 bob hunter2", changes=True)
def join(call: Call) -> None:
    """Take a seat at an open board. The game starts when the last seat is taken."""
    match = starting.join_board(call.caller, call.match, call.comment)
    if match.state is State.OPEN:
        missing = counted(match.seat_count - len(match.seats), "more player")
        joined = notice(
            f"{match.title} joined",
            f"You have a seat. {match.title} waits for {missing}.",
            _usual_length(match),
        )
        call.request.answer(replace(joined, match_id=match.id))
