"""What a mail asks for: a command, a reply to one of our letters, or a welcome."""

import re

from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.asker import Echo
from pbm._mail.outbound.drafts import notice
from pbm._views.blocks import Command, paragraphs
from pbm.commands._mail import (
    account,
    challenge,
    chat,
    coaching,
    first_line,
    help,
    invite,
    lists,
    members_only,
    moderate,
    move,
    multiple,
    notes,
    queue,
    rematch,
    show,
    tournaments,
    waiting,
)
from pbm.commands._mail.grammar import NoCommand, parse
from pbm.commands._mail.newcomers import applying, first_mail, outsiders, welcome
from pbm.commands._mail.replies import plain_mail, to_waiting
from pbm.commands._mail.replies.meaning import answer_reply, is_reply
from pbm.commands._mail.replies.model import is_our_subject
from pbm.commands._mail.running import REFUSALS, explain, refuse, run
from pbm.commands._mail.stopping import doing, reading
from pbm.commands._mail.table import Call, put_in_order

# Importing a module of verbs enters them in the table. The help lists them in this order.
put_in_order(
    *(help, challenge, invite, move, waiting, rematch, multiple, queue, notes),
    *(show, lists, coaching, tournaments, account, chat, moderate),
)

_BOARD_SUBJECT = re.compile(r"\bboard ([0-9]{1,9})\b", re.IGNORECASE)


def answer(request: Request) -> None:
    if intent := reading.read(request):
        doing.carry_out(request, intent, _answer_as_usual)
    else:
        _answer_as_usual(request)


def _answer_as_usual(request: Request) -> None:
    request.token = reading.token_for_other_readers(request)
    if outsiders.is_outside(request):
        outsiders.answer(request, _answer)
    else:
        _answer(request)


def _answer(request: Request) -> None:
    mail, token = request.mail, request.token
    try:
        call = parse(request, mail.subject)
    except NoCommand as miss:
        in_body = first_line.command_in(request)
        if (not in_body and welcome.takes(request, miss)) or applying.takes(request):
            return
        if token:
            request.echo = Echo.IF_WANTED
            if to_waiting.answer_lines(request, token):
                return
            token = to_waiting.for_only_board(request.home, token)
            if is_reply(mail.subject, miss) and answer_reply(request, token):
                return
        if in_body:
            _run(in_body, first_line.rest_of(request))
        else:
            _answer_no_command(request, miss)
        return
    if mail.fault and not mail.unopened:
        request.reason = "unreadable"
        refuse(request, paragraphs(mail.fault))
    else:
        _run(call, mail.text)


def _run(call: Call, body: str) -> None:
    applying.note_command(call)
    try:
        members_only.run(call, lambda: run(call, body))
    except REFUSALS as error:
        if not welcome.takes_refused(call):
            about = None if isinstance(error, members_only.KeptOut) else call
            refuse(call.request, explain(call.request, error, about), call.game_named)


def _answer_no_command(request: Request, miss: NoCommand) -> None:
    if request.confirmed:
        request.what, request.outcome = "a confirmation", Outcome.DONE
        text = "Thank you: this address is confirmed. Any board that waits for you follows."
        request.answer(notice("Address confirmed", text))
        return
    reason = explain(request, miss, None)
    if request.mail.fault:
        reason = paragraphs(request.mail.fault)
    elif board := _BOARD_SUBJECT.search(request.mail.subject):
        game = first_mail.game_in(request.mail)
        reason = paragraphs(
            "This mail cannot act on a board: it does not answer a board mail that was sent to "
            "you as a player. For a fresh one to reply to, send",
            Command(f"{game.name if game else 'GAME'} show {board[1]}"),
        )
    elif plain_mail.takes_thanks(request) or plain_mail.takes_question(request, miss):
        return
    elif request.token and request.token.user_id and is_our_subject(request.mail.subject):
        reason = paragraphs(
            "The first line of your reply is no command, and nobody reads answers to that mail. "
            'To move or to talk, reply to a board: replying "waiting" gets you those where it is '
            'your turn, and "help replies" says more.'
        )
    refuse(request, reason, miss.game)
