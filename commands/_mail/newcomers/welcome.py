"""A first mail. A stranger's gets a question, and its answer gets them a board."""

from pbm._accounts import limits
from pbm._address_syntax import mailbox_of
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import greetings
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._prompts.kinds import AskName
from pbm._views.blocks import Command, group
from pbm._vocabulary import asks, is_rare_game
from pbm.boards._registry import key_named
from pbm.commands._mail import no_command
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.newcomers import asking, first_mail, proposals, wishes
from pbm.commands._mail.replies.everyday_wishes import wants_in
from pbm.commands._mail.replies.intents import Answer, Do, Ignore, Intents
from pbm.commands._mail.table import Call


def read(request: Request, miss: NoCommand) -> Intents:
    """For a mail with no command, if it is a stranger's or only says hello."""
    if request.token and request.token.lost:  # its sender is told what the restore has lost
        return []
    if not asking.is_stranger(request):
        return [] if request.token or miss.near else _greet_member(request)
    if miss.near and first_mail.is_a_slip(request.home, request.mail):
        return []
    # Somebody who has had their welcome may still be told what went wrong.
    return _greet(request, only_if_due=bool(miss.near or request.token))


def read_refused(call: Call) -> Intents:
    """For a stranger's mail that only looked like a command, such as "Help please"."""
    request, typed = call.request, [*call.slots.values(), *call.words]
    if not asking.is_stranger(request) or request.user:
        return []
    if call.verb.name == "signup":
        meant = len(typed) + len(call.options) > 1 and not first_mail.is_no_signup(call)
    elif call.verb.name in ("learn", "puzzle"):  # spam starts with those words too
        meant = any(map(is_rare_game, typed))
    elif call.verb.name == "challenge" or (call.game_named and not call.surely_names_game):
        meant = any(first_mail.is_player(call.home, word) for word in typed)
    else:
        about_a_board = call.surely_names_game and call.verb.name not in ("join", "help")
        meant = about_a_board or not first_mail.is_prose(call.home, typed)
    return [] if meant else _greet(request, only_if_due=True)


def _greet(request: Request, *, only_if_due: bool) -> Intents:
    home, mail = request.home, request.mail
    if why := first_mail.why_unwelcome(home, mail):
        return [Ignore(f"a stranger, and {why}")]
    if only_if_due and limits.WELCOMES.is_spent(home, mailbox_of(request.sender)):
        return []
    text, proposed = f"{mail.subject}\n{mail.text}", proposals.name_from_first_mail(request)
    question = AskName(key_named(first_mail.game_in(mail)), proposed=proposed)
    return [Do(asking.send_welcome, wishes.noted(request, question, text))]


def _greet_member(request: Request) -> Intents:
    """One whose account the moderator made may well write "hi"."""
    home, user = request.home, request.owner()
    if not (user and user.is_active):
        return []
    if not first_mail.only_says_hello(home, request.mail) or no_command.is_thanks(request):
        return []
    if asks(request.mail.text) or wants_in(request.mail.text):
        return []
    request.what = "a member's greeting"
    draft = notice(
        f"Hello, {user.name}",
        f"Hello! You have an account{greetings.of_club(home, ' at {}')} already, and play as "
        f"{user.name}. Your mail held no command, so nothing was changed.",
        *greetings.own_words(home),
        group(
            "For a game against the server's own player, reply",
            Command(f"{on_offer.first_game(home).name} challenge house"),
        ),
        'Replying "waiting" gets you the boards where it is your turn, and "help" says more.',
    )
    return [Answer(draft)]
