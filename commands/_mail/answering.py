"""What a mail asks for: a command in its Subject, or else a move in a reply."""

import re

from pbm._accounts import addresses
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.outbox import Draft
from pbm._text import plain, wrap

# Importing a module of verbs enters them in the table.
from pbm.commands._mail import (
    account,  # noqa: F401
    challenge,  # noqa: F401
    chat,  # noqa: F401
    help,  # noqa: F401
    lists,  # noqa: F401
    move,  # noqa: F401
    multiple,  # noqa: F401
    queue,  # noqa: F401
    show,  # noqa: F401
)
from pbm.commands._mail.grammar import NoCommand, parse
from pbm.commands._mail.replies import answer_reply
from pbm.commands._mail.running import REFUSALS, explain, refuse, run

_BOARD_SUBJECT = re.compile(r"\bboard [0-9]+\b", re.IGNORECASE)


def answer(request: Request) -> None:
    mail, ticket = request.mail, request.ticket
    try:
        call = parse(request, mail.subject)
    except NoCommand as miss:
        ours = bool(_BOARD_SUBJECT.search(mail.subject))
        if ticket and ticket.match_id and (ours or not miss.near):
            answer_reply(request, ticket)
        else:
            _answer_no_command(request, miss, ours)
        return
    if mail.fault:
        request.reason = "unreadable"
        refuse(request, wrap(mail.fault))
        return
    try:
        run(call, mail.text)
    except REFUSALS as error:
        refuse(request, explain(request, error, call), call.game_named)


def _answer_no_command(request: Request, miss: NoCommand, board_subject: bool) -> None:
    in_body = _holds_command(request, request.mail.text.partition("\n")[0])
    if request.confirmed and not in_body:
        request.what, request.outcome = "a confirmation", "done"
        text = 'Thank you: this address is confirmed. "all show USER" gets your games, if any.'
        request.answer(Draft("PBM Address confirmed", wrap(text)))
        return
    known = request.ticket or addresses.owners(request.home, request.sender)
    if not (known or miss.near or in_body):
        request.outcome, request.reason = "ignored", "a stranger, and no command"
        return
    reason = explain(request, miss, None)
    if request.mail.fault:
        reason = request.mail.fault
    elif board_subject:
        reason = (
            "This mail cannot act on a board: it does not answer a board mail that was sent to "
            'you as a player. Send "GAME show BOARD" for a fresh one and reply to that, or use '
            "the Subject\n\n  GAME move BOARD USER PASSWORD MOVE"
        )
    elif in_body:
        reason = 'A command goes in the Subject. For commands in the body, send "multiple".'
    refuse(request, wrap(reason), miss.game)


def _holds_command(request: Request, line: str) -> bool:
    try:
        call = parse(request, plain(line[:1000]))
    except NoCommand:
        return False
    return bool(call.game_named) or call.verb.name == "signup" or not (call.slots or call.words)
