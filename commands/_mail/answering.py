"""What a mail asks for: a command in its Subject, or else a move in a reply."""

import re

from pbm._accounts import addresses
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.asker import Echo
from pbm._mail.outbound.drafts import notice
from pbm._text import plain
from pbm._views.blocks import Command, paragraphs

# Importing a module of verbs enters them in the table.
from pbm.commands._mail import (
    account,  # noqa: F401
    challenge,  # noqa: F401
    chat,  # noqa: F401
    help,  # noqa: F401
    lists,  # noqa: F401
    move,  # noqa: F401
    multiple,  # noqa: F401
    notes,  # noqa: F401
    queue,  # noqa: F401
    rematch,  # noqa: F401
    show,  # noqa: F401
    waiting,
)
from pbm.commands._mail.grammar import NoCommand, parse
from pbm.commands._mail.hashing import slow_work
from pbm.commands._mail.replies import answer_reply, is_reply
from pbm.commands._mail.running import REFUSALS, explain, refuse, run

#: These make this module the `Commands` that a Desk is given.
__all__ = ["answer", "slow_work"]

_BOARD_SUBJECT = re.compile(r"\bboard [0-9]+\b", re.IGNORECASE)


def answer(request: Request) -> None:
    mail, token = request.mail, request.token
    try:
        call = parse(request, mail.subject)
    except NoCommand as miss:
        if token:
            request.echo = Echo.IF_WANTED
            if waiting.answer_lines(request, token):
                return
        ours = bool(_BOARD_SUBJECT.search(mail.subject))
        if not (token and is_reply(mail.subject, miss) and answer_reply(request, token)):
            _answer_no_command(request, miss, ours)
        return
    if mail.fault and not mail.unopened:
        request.reason = "unreadable"
        refuse(request, paragraphs(mail.fault))
        return
    try:
        run(call, mail.text)
    except REFUSALS as error:
        refuse(request, explain(request, error, call), call.game_named)


def _answer_no_command(request: Request, miss: NoCommand, board_subject: bool) -> None:
    in_body = _holds_command(request, request.mail.text.partition("\n")[0])
    if request.confirmed and not in_body:
        request.what, request.outcome = "a confirmation", Outcome.DONE
        text = 'Thank you: this address is confirmed. "all show USER" gets your games, if any.'
        request.answer(notice("Address confirmed", text))
        return
    known = request.token or addresses.owners(request.home, request.sender)
    if not (known or miss.near or in_body):
        request.outcome, request.reason = Outcome.IGNORED, "a stranger, and no command"
        return
    reason = explain(request, miss, None)
    if request.mail.fault:
        reason = paragraphs(request.mail.fault)
    elif board_subject:
        reason = paragraphs(
            "This mail cannot act on a board: it does not answer a board mail that was sent to "
            'you as a player. Send "GAME show BOARD" for a fresh one and reply to that, or use '
            "the Subject",
            Command("GAME move BOARD USER PASSWORD MOVE"),
        )
    elif in_body:
        reason = paragraphs(
            'A command goes in the Subject. For commands in the body, send "multiple".'
        )
    refuse(request, reason, miss.game)


def _holds_command(request: Request, line: str) -> bool:
    try:
        call = parse(request, plain(line[:1000]))
    except NoCommand:
        return False
    return bool(call.game_named) or call.verb.name == "signup" or not (call.slots or call.words)
