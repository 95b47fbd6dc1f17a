"""A mail that holds no command and answers nothing: thanks, a question for a person, or a slip."""

import re
from dataclasses import replace

from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import greetings, waiting_mail
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer, queries
from pbm._moderation import moderators
from pbm._prompts import prompts
from pbm._prompts.kinds import MODERATORS, Conversation, Waiting
from pbm._records.foreign import format_of, is_in_format
from pbm._requests import questions, screening
from pbm._text import plain
from pbm._views.blocks import Block, Command, Items, buttons, group, paragraphs
from pbm._vocabulary import asks, has, is_only, is_sentence, opening_line, starts_with, yes_or_no
from pbm.boards._registry import game_name
from pbm.commands._mail import comments
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.newcomers import first_mail
from pbm.commands._mail.replies import common_questions, everyday_requests, finding_moves
from pbm.commands._mail.replies.intents import Ask, Do, Ignore, Intents, Refuse
from pbm.commands._mail.replies.reply import Reply, is_our_subject
from pbm.commands._mail.running import explain

_ALL_ELSE = 'Reply "help" for all that you can ask for.'
_NOT_UNDERSTOOD = (
    "This server is a program, and found no move or command in your mail. Nobody has read it."
)
_SIGNATURE = re.compile(r"[^\W\d]*(?:[ ,.-]+[^\W\d]+){0,3}")
_BOARD_SUBJECT = re.compile(r"\bboard ([0-9]{1,9})\b", re.IGNORECASE)


def read(request: Request, miss: NoCommand) -> Intents:
    if request.confirmed:
        return [Do(_tell_of_confirmation)]
    reason = explain(request, miss, None)
    if request.mail.fault:
        reason = paragraphs(request.mail.fault)
    elif pointer := _about_file(request):
        reason = pointer
    elif board := _BOARD_SUBJECT.search(request.mail.subject):
        before = request.mail.subject[: board.start()].split()[-1:]
        game = game_name("".join(before)) or first_mail.game_in(request.mail)
        reason = paragraphs(
            "This mail cannot act on a board: it does not answer a board mail that was sent to "
            "you as a player. If you did reply to one, keep the quoted mail below your reply. If "
            "you tapped a button, its Subject was changed or cut short: use Reply on the board "
            "mail, and type your move. For a fresh one to reply to, send",
            Command(f"{game or 'GAME'} show {board[1]}"),
        )
    elif intents := (
        thanks(request)
        or _late_answer(request)
        or _offer(request, miss)
        or _question(request, miss)
    ):
        return intents
    elif request.token and request.token.user_id and is_our_subject(request.mail.subject):
        reason = paragraphs(
            "The first line of your reply is no command, and nobody reads answers to that mail. "
            'To move or to talk, reply to a board: replying "waiting" gets you those where it is '
            'your turn, and "help replies" says more.'
        )
    return [Refuse(reason, miss.game)]


def _about_file(request: Request) -> list[Block]:
    """How to import an attached game."""
    if not ((files := request.mail.files) and (user := request.owner())):
        return []
    for game in on_offer.games(request.home).values():
        if (form := format_of(game)) and any(is_in_format(form, x) for x in files):
            return paragraphs(
                f"Your mail holds a file in {form.name.upper()}, but no command. To add its games "
                "to the archive, attach it to a new mail with this Subject:",
                Command(f"{game.name} import {user.name} PASSWORD"),
            )
    return []


def read_prose(reply: Reply) -> Intents:
    """For a reply to several boards that is about none: an offer, or any answer and the boards."""
    if offer := everyday_requests.in_mail(reply.request, reply, reply.text):
        return offer
    lacks_board = reply.line.lower().startswith(("chat", "report"))
    if lacks_board or any(map(finding_moves.is_notation, reply.text.split())):  # a line gone wrong
        return []
    home, words = reply.home, comments.comment_from(reply.request, reply.text)
    if screening.may_hold_password(reply.user, words):
        return []
    report = _answer_to(home, reply.user, words)
    report += greetings.about_server(home) * has(words, "what this is")
    report += paragraphs(
        "No move was found in your words, and they were not passed on. Any boards that wait for "
        f"you are below. {_ALL_ELSE}",
        *common_questions.to_a_person(home, words) * common_questions.is_request(words),
    )
    return [Do(_send_waiting, reply.user, report)]


def _send_waiting(request: Request, user: User, report: list[Block]) -> None:
    """It counts as a refusal, so that an auto-responder falls silent."""
    request.outcome, request.reason = Outcome.REFUSED, "words, and no line for a board"
    request.tell(user, waiting_mail.draft(request.home, user, report))


def _answer_to(home: Home, user: User, words: str) -> list[Block]:
    played = (match.setup.game for match in queries.active_of(home, user.id))
    return common_questions.for_member(home, words, played)


def thanks(request: Request) -> Intents:
    """Thanks want no answer. The log has them."""
    if not is_thanks(request):
        return []
    request.what = "thanks"
    return [Ignore("no answer is due")]


def is_thanks(request: Request) -> bool:
    line, _, rest = _words(request).partition("\n")
    return (
        "?" not in line and is_only(line, "only thanks") and bool(_SIGNATURE.fullmatch(plain(rest)))
    )


def about(home: Home, inviter: str = "") -> list[Block]:
    """What the server is, and how a member reaches a person."""
    person = common_questions.way_to_a_person(home)
    return paragraphs(*greetings.about_server(home, inviter), person)


def _late_answer(request: Request) -> Intents:
    """A yes or a no to a letter whose question is no longer kept."""
    token, line = request.token, opening_line(request.mail.text)
    as_on_button = starts_with(line, "plain yes") and len(line.split()) <= 5 and not asks(line)
    if not token or (yes_or_no(line) is None and not as_on_button):
        return []
    if prompts.recall(request.home, token.key) != Waiting():
        return []
    draft = notice("Question closed", f"{questions.CLOSED} This reply has changed nothing.")
    return [Ask(draft, "its question is closed")]


def _tell_of_confirmation(request: Request) -> None:
    request.what, request.outcome = "a confirmation", Outcome.DONE
    text = "Thank you: this address is confirmed. Any board that waits for you follows."
    request.answer(notice("Address confirmed", text))


def _offer(request: Request, miss: NoCommand) -> Intents:
    """A Subject that is nearly a command gets its correction instead."""
    subject, user = request.mail.subject, request.owner()
    if not user or user.is_among(subject.split()[:-1]):  # a password may follow
        return []
    is_slip = miss.game and not (is_our_subject(subject) or is_sentence(subject))
    return [] if is_slip else everyday_requests.in_mail(request, None, _words(request))


def _question(request: Request, miss: NoCommand) -> Intents:
    """Say what the server is, and offer to pass the words on. They go only after "chat"."""
    mail, user, words = request.mail, request.owner(), _words(request)
    # A Subject that is nearly a command gets its correction, unless it is prose itself.
    judged = mail.subject if miss.near and not is_our_subject(mail.subject) else words
    is_question = asks(judged) and (not miss.near or " " in judged)
    is_prose = (
        is_question
        or has(judged, "for a person")
        or (not miss.near and has(judged, "request"))
        or (
            len(judged.split()) > 2 and any(is_sentence(plain(line)) for line in judged.split("\n"))
        )
    )
    if not (user and user.is_active and is_prose) or miss.game or mail.forwarded:
        return []
    if user.is_among(mail.subject.split()[:-1]):  # a password may follow the userid
        return []
    held = _for_moderators(request, user, words)
    answer = _answer_to(request.home, user, words)
    ways = [
        '"chat" to send your words to the moderators, who are people' * bool(held),
        '"message moderator", with words below it, to reach a person'
        * (not held and bool(moderators.everyone(request.home))),
        '"waiting" for the boards where it is your turn. To move or to talk, reply to a board',
        '"vacation" and a number of days, to stop your clocks',
        '"reset" if you have lost your password',
        '"help" for everything else',
    ]
    draft = notice(
        "What would you like to do?",
        *answer,
        *greetings.about_server(request.home) * is_question,
        "This answer is automatic, and nobody has read your mail." if answer else _NOT_UNDERSTOOD,
        group("You can reply", Items([("-", way) for way in ways if way])),
        buttons(*[("Send to the moderators", "chat")] * bool(held), "waiting", "help"),
    )
    prompt = Conversation(MODERATORS, held) if held else None
    return [Ask(replace(draft, prompt=prompt), "words, and no command")]


def _words(request: Request) -> str:
    mail = request.mail
    own_subject = not (mail.prefixed or is_our_subject(mail.subject))
    return f"{mail.subject * own_subject}\n{mail.text}".strip()


def _for_moderators(request: Request, user: User, words: str) -> str:
    """The words, if they can be kept until "chat"."""
    if not moderators.everyone(request.home) or len(words) > screening.MAX_COMMENT:
        return ""
    words = comments.comment_from(request, words)
    return "" if screening.may_hold_password(user, words) else words
