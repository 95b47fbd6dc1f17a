"""Words for other players."""

from dataclasses import replace

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.backlog import backlog
from pbm._mail.outbound.drafts import notice
from pbm._matches.match import Match
from pbm._moderation import moderators
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage
from pbm._requests import reports, talking, to_moderators
from pbm._requests.caller import Caller
from pbm._text import listed
from pbm.commands._mail.table import Call, verb

GROUP = "Talking"
MAX_RECIPIENTS = 10
_THE_MODERATORS = ("moderator", "moderators")


def _words(call: Call) -> str:
    if not call.comment:
        raise Refusal("There is nothing to pass on. Write your words in the body of the mail.")
    return call.comment


@verb(GROUP, "GAME chat BOARD USER PASSWORD", "octex chat 101 alice s3cret", changes=True)
def chat(call: Call) -> None:
    """Send the body to the players of a board, without moving.

    Words in a reply to a board mail reach them too. With "chat" in front, they go as they are,
    even if they name a move. They come as a short mail, with the last few lines and no board.
    """
    talking.chat(call.caller, call.match, _words(call))


@verb(
    GROUP,
    "message USER PASSWORD TO...",
    "message alice s3cret bob carol",
    "message alice s3cret moderator",
    changes=True,
)
def message(call: Call) -> None:
    """Send the body to up to ten players, who answer by replying. Nobody learns an address.

    With "moderator" in place of the names, it reaches those who run this server.
    """
    if len(call.words) > 1 and not call.comment:
        raise Refusal("There is nothing to pass on. Write your words below the line of names.")
    names = list(dict.fromkeys(call.listed))
    if len(names) > MAX_RECIPIENTS:
        raise Refusal(f"A message may go to {MAX_RECIPIENTS} players at most.")
    if any(means_moderators(call.home, name) for name in names):
        if set(names) - {"the", *_THE_MODERATORS}:
            raise Refusal("Write to the moderators in a mail of its own, with no other names.")
        write_to_moderators(call.request, call.user, _words(call))
        return
    applicant = users.find(call.home, names[0]) if len(names) == 1 else None
    if applicant and applicant.is_applicant and moderators.includes(call.home, call.user):
        write_as_moderator(call.request, call.user, applicant.id, _words(call))
        return
    players = [users.active(call.home, name, f"Recipient {n}") for n, name in enumerate(names, 1)]
    send_message(call.request, call.user, players, _words(call))


def means_moderators(home: Home, name: str) -> bool:
    """Not if an active player has that userid. The singular or the plural then still does."""
    return name.lower() in _THE_MODERATORS and not (
        (user := users.find(home, name)) and user.is_active
    )


def write_to_moderators(request: Request, sender: User, words: str) -> None:
    """The sender may be an applicant."""
    to_moderators.write(Caller.by_mail(request, sender), words)
    for moderator in moderators.everyone(request.home):
        if moderator.id != sender.id:
            talking.note_answered(request.home, talking.streak(moderator.id, sender.id))
    _give_receipt(request, sender, "the moderators", Conversation(MODERATORS))


def write_as_moderator(request: Request, sender: User, reader_id: int, words: str) -> None:
    reader = users.by_id(request.home, reader_id)
    to_moderators.answer(Caller.by_mail(request, sender), reader, words)
    talking.note_answered(request.home, talking.streak(reader.id, MODERATORS))
    _give_receipt(request, sender, reader.name, ModeratorMessage(reader.id))


def _give_receipt(request: Request, sender: User, names: str, prompt: Conversation | None) -> None:
    """With a prompt, a reply to the receipt is another message to the same reader."""
    receipt = notice("Message sent", f"Your message is on its way to {names}.")
    if prompt and request.is_from(sender.id):
        receipt = replace(receipt, prompt=prompt)
    request.answer(receipt, sender if receipt.prompt else None)


def send_message(request: Request, sender: User, players: list[User], words: str) -> None:
    talking.message(Caller.by_mail(request, sender), players, words)
    prompt = Conversation(players[0].id) if len(players) == 1 else None
    _give_receipt(request, sender, listed(user.name for user in players), prompt)


@verb(GROUP, "GAME report BOARD USER PASSWORD", "octex report 101 alice s3cret", changes=True)
def report(call: Call) -> None:
    """Tell the moderators of another player's words. That player is not told.

    Reply "report" to the board mail or the message that shows the words, and say below it what is
    wrong. The moderators get those words and yours, and nothing else from the mail.

    Without a reply, copy the words into the body. "block" stops more of them.
    """
    send_report(call.request, call.user, call.match, call.comment)


def send_report(request: Request, user: User, about: Match | int, why: str) -> None:
    """`about` is a board, or the id of a message's writer."""
    done = reports.report(Caller.by_mail(request, user), about, why, request.mail.whole)
    request.what, request.outcome = f"a report by {user.name}", Outcome.DONE
    block = 'To get no more words from a player, reply "block" and their userid.'
    request.answer(notice("Report sent", done, block))


@verb(GROUP, "broadcast USER PASSWORD", "broadcast alice s3cret", changes=True)
def broadcast(call: Call) -> None:
    """Send the body to every player who takes broadcasts. There is a limit for each week."""
    talking.broadcast(call.caller, _words(call))
    call.answer("Broadcast sent", "Your broadcast is on its way.", backlog(call.home).outlook)
