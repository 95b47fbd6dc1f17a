"""Giving a reply to the reader of its letter's prompt, once its sender has been checked."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pbm._accounts import addresses, out_of_order, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.asker import Echo
from pbm._matches import match as matches
from pbm._prompts import prompts
from pbm._prompts.kinds import (
    AskName,
    AtTask,
    Notice,
    Prompt,
    ShownBoard,
    Waiting,
)
from pbm._requests.questions import Question
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.newcomers.names import Said
from pbm.commands._mail.newcomers.names import read_answer as read_name
from pbm.commands._mail.replies import (
    to_board,
    to_choices,
    to_message,
    to_moderators,
    to_notice,
    to_preview,
    to_question,
    to_tournament,
    to_waiting,
    to_welcome,
)
from pbm.commands._mail.replies.intents import Intents
from pbm.commands._mail.replies.reply import ANY_MAIL, NOT_SHOWN, READERS, Reply, is_our_subject

#: Importing a module enters its readers in READERS.
_MODULES = (
    *(to_board, to_message, to_moderators, to_notice, to_preview),
    *(to_question, to_tournament, to_waiting, to_welcome),
)


def note_date(request: Request) -> None:
    """Any later mail overtakes a yes to what cannot be undone: its writer may have thought again.

    That holds even for a mail that is then refused.
    """
    home, token = request.home, request.token
    for owner in {*addresses.owners(home, request.sender), token.user_id if token else 0}:
        if owner and prompts.has_final(home, owner):
            out_of_order.is_in_order(home, users.by_id(home, owner), ANY_MAIL, request.mail.dated)


def reply_in(request: Request) -> Reply | None:
    """The mail as an answer to the letter whose token it brings back. Nothing is checked yet."""
    if not (token := request.token):
        return None
    prompt = prompts.recall(request.home, token.key)
    if prompt == Notice():
        prompt = to_tournament.as_release_1_1_sent(request) or prompt
    reply = Reply(request, token, prompt, matches.find(request.home, token.match_id))
    if isinstance(prompt, Question) and prompt.state and to_question.answer_in(reply) is None:
        # It can be answered like the letter before it, whose words it holds.
        request.token = replace(token, match_id=prompt.match_id, mark=prompt.state)
        return reply_in(request)
    if isinstance(prompt, Waiting) and len(prompt.states) == 1 and not to_waiting.has_lines(reply):
        ((match_id, seen),) = prompt.states
        shown, match = ShownBoard(seen or NOT_SHOWN), matches.find(request.home, match_id)
        on_board = Reply(request, replace(token, match_id=match_id), shown, match)
        # With one board, it can be answered as that board's own mail can.
        if seen or to_waiting.follows_move(on_board):
            return on_board
    return reply


def read_answer(reply: Reply, has_command: bool) -> Intents:
    """For what need not come from a member's address: a name, a yes or no, or a task's move.

    The seal of the token, or the proof that the question asks for, checks who sends those.
    """
    if isinstance(reply.prompt, AskName):
        is_plain = read_name(reply.request.mail) in (Said.YES, Said.NO, Said.STOP)
        is_answer = not has_command and (is_plain or not to_notice.has_command(reply))
    elif isinstance(reply.prompt, AtTask):
        is_answer = not has_command
    else:
        is_answer = to_question.answer_in(reply) is not None
    return _reader(reply.prompt)(reply.prompt, reply) if is_answer else []


def stops_invitations(reply: Reply) -> bool:
    return isinstance(reply.prompt, AskName) and read_name(reply.request.mail) is Said.STOP


def read(reply: Reply, miss: NoCommand) -> Intents:
    """It changes nothing, and may raise a refusal. No intents: it is read as any other mail."""
    reply.request.echo = Echo.IF_WANTED
    # An invitation or a task for a player takes commands like any other of their letters.
    prompt = Notice() if isinstance(reply.prompt, AskName | AtTask) else reply.prompt
    if isinstance(prompt, Waiting) and to_waiting.has_lines(reply):
        _check_sender(reply)
        return to_choices.read(reply) or to_waiting.read_lines(prompt, reply)
    if _has_mistyped_command(reply, miss):
        return []
    if prompt.asks_nothing and not (reply.token.lost or to_notice.has_command(reply)):
        return []
    _check_sender(reply)
    return to_choices.read(reply) or _reader(prompt)(prompt, reply)


def prompt_of_refusal(reply: Reply) -> Prompt | None:
    """With it, the corrected answer can be a reply to the refusal."""
    user = reply.request.user
    checked = user and user.id == reply.token.user_id and not reply.request.mail.forwarded
    return reply.prompt.after_refusal(reply.token.for_account) if checked else None


def _reader(prompt: Prompt) -> Callable[[Any, Reply], Intents]:
    return next(READERS[kind] for kind in type(prompt).__mro__ if kind in READERS)


def _has_mistyped_command(reply: Reply, miss: NoCommand) -> bool:
    """Whether the Subject is one. The body is then no more than its comment."""
    subject = reply.request.mail.subject.lower()
    if is_our_subject(subject) or subject == "resign" or not miss.near:
        return False
    words = subject.split()
    if reply.token.user_id and reply.user.is_among(words):  # a password may follow
        return True
    # Prose is often near a verb, as "that thing" is near "chat". A command is terse, or has
    # numbers.
    is_terse = len(words) == 1 or bool(miss.game) or any(map(str.isdigit, subject))
    return is_terse and reply.prompt.heeds_subject


def _check_sender(reply: Reply) -> None:
    request, token, match = reply.request, reply.token, reply.match
    request.what = "a reply"
    if token.lost and not token.user_id:
        raise Refusal(
            "That account is gone: the server went back to a backup from before it was made. If "
            'you have not joined again since, send a new mail that says "hello".'
        )
    if token.lost or (token.match_id and not (match and match.has_started)):
        raise Refusal("That board is gone: the server went back to a backup from before it began.")
    if match:
        request.match_id, request.what = match.id, f"{match.game} reply {match.board}"
    if not request.is_from(token.user_id):
        raise Refusal(
            "That mail was meant for a player at another address, so a reply from this one does "
            'nothing. A player can add an address with "change address".'
        )
    request.act_as(user := users.by_id(request.home, token.user_id))
    request.what += f" by {user.name}"
    if request.mail.fault:
        raise Refusal(request.mail.fault)
    if request.mail.forwarded:
        here = match or isinstance(reply.prompt, Notice)
        raise Refusal(
            "A forwarded mail does nothing. Use Reply, as you can on this mail."
            if here
            else "A forwarded mail does nothing. Use Reply."
        )
