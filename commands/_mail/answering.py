"""What a mail asks for: a command, a reply to one of our letters, or a welcome."""

from collections.abc import Callable
from dataclasses import replace

from pbm._accounts import users
from pbm._mail.inbound.request import Request
from pbm._requests import imported_accounts
from pbm._views.blocks import paragraphs
from pbm.commands._mail import (
    account,
    challenge,
    chat,
    coaching,
    first_line,
    help,
    invite,
    learn,
    lists,
    members_only,
    moderate,
    move,
    multiple,
    no_command,
    notes,
    puzzle,
    queue,
    rematch,
    show,
    tournaments,
    waiting,
)
from pbm.commands._mail.grammar import NoCommand, parse
from pbm.commands._mail.newcomers import applying, outsiders, welcome
from pbm.commands._mail.replies import leaving_wishes, router
from pbm.commands._mail.replies.carrying_out import carry_out
from pbm.commands._mail.replies.intents import Attempt, Intents, Lines, Refuse, Run
from pbm.commands._mail.replies.reply import Reply
from pbm.commands._mail.running import REFUSALS, explain, refuse
from pbm.commands._mail.table import Call, put_in_order

# Importing a module of verbs enters them in the table. The help lists them in this order.
put_in_order(
    *(help, learn, puzzle, challenge, invite, move, waiting, rematch, multiple, queue, notes),
    *(show, lists, coaching, tournaments, account, chat, moderate),
)


def answer(request: Request) -> None:
    router.note_date(request)
    reply = router.reply_in(request)
    wished = leaving_wishes.read(request, reply)
    if wished and wished.rest is not None:
        request.mail = replace(request.mail, text=wished.rest, first_passage=wished.rest)
        reply = reply and replace(reply)  # a fresh copy, which drops the cached first line
    if not wished or wished.rest is not None:
        _answer_as_usual(request, reply)
    if wished:
        _act(request, None, lambda: wished.intents)
    elif request.confirmed and request.token and request.token.user_id:
        user = users.by_id(request.home, request.token.user_id)
        imported_accounts.after_proof(request.home, user, "mail")


def _answer_as_usual(request: Request, reply: Reply | None) -> None:
    def act() -> None:
        _act(request, reply, lambda: _read(request, reply))

    if not outsiders.is_outside(request):
        act()
    elif reply and router.stops_invitations(reply):  # even a closed club must obey this
        _act(request, reply, lambda: router.read_answer(reply, has_command=False))
    else:
        outsiders.answer(request, act)


def _act(request: Request, reply: Reply | None, read: Callable[[], Intents]) -> None:
    try:
        with request.home.db.transaction():
            carry_out(request, read())
    except REFUSALS as error:
        prompt = router.prompt_of_refusal(reply) if reply else None
        refuse(request, explain(request, error, None), prompt=prompt)


def _read(request: Request, reply: Reply | None) -> Intents:
    mail = request.mail
    try:
        call = parse(request, mail.subject)
    except NoCommand as miss:
        in_body = first_line.command_in(request) or learn.wished_for(request)
        return (
            (router.read_answer(reply, bool(in_body)) if reply else [])
            or ([] if in_body else welcome.read(request, miss))
            or applying.read(request, reply)
            or (_read_reply(reply, miss) if reply else [])
            or (_run(in_body, first_line.rest_of(request)) if in_body else [])
            or no_command.read(request, miss)
        )
    if mail.fault and not mail.unopened:
        request.reason = "unreadable"
        return [Refuse(paragraphs(mail.fault))]
    return _run(call, mail.text)


def _read_reply(reply: Reply, miss: NoCommand) -> Intents:
    """If no line of a reply to several boards is for one of them, it may be a request in prose."""
    match intents := router.read(reply, miss):
        case [Lines(lines)] if all(isinstance(x.intents, Exception) and not x.match for x in lines):
            return (no_command.read_prose(reply) if lines and " " in reply.text else []) or intents
    return intents


def _run(call: Call, body: str) -> Intents:
    def refused(error: Exception) -> Intents:
        about = None if isinstance(error, members_only.KeptOut) else call
        return welcome.read_refused(call) or [
            Refuse(explain(call.request, error, about), call.game_named)
        ]

    applying.note_command(call)
    return [Attempt(Run(call, body), refused)]
