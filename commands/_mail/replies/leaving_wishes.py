"""Whether a mail asks for the mail to stop, or to leave, whatever letter it answers.

A wish is carried out at once only if it is in the exact words, can be undone, and answers a letter
to that account. Any other brings a question.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pbm._accounts import addresses, users
from pbm._accounts.users import Mailing, User
from pbm._errors import Refusal
from pbm._mail.format.wishes import Found, Wish, asks_to_delete, wish_in
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import words
from pbm._matches.match import Match, Seat
from pbm._prompts.kinds import (
    AboutBoard,
    Alert,
    AskName,
    ConfirmCommand,
    Conversation,
    ModeratorMessage,
    Notice,
    TournamentLetter,
    Waiting,
)
from pbm._requests import leaving
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Question
from pbm._text import plain
from pbm._vocabulary import has, is_sentence
from pbm.commands._mail import chat, first_line, grammar, move
from pbm.commands._mail.newcomers import first_mail
from pbm.commands._mail.newcomers.names import Name, Said, read_answer
from pbm.commands._mail.replies import (
    commands,
    finding_moves,
    leaving_offers,
    moderator_actions,
    to_question,
    to_tournament,
    to_welcome,
)
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from pbm.commands._mail.replies.intents import Do, Intents
from pbm.commands._mail.replies.reply import Reply, is_our_subject
from pbm.commands._mail.table import Call

#: The sender has said who is to read the words below these, so they go as they are.
_FOR_WORDS = ("chat", "message", "report", "broadcast", "note", "moderate")
_MARKED_WORDS = re.compile(r"(?:\S+ #?[0-9]{3,9}:? )?(?:chat|report)\b", re.IGNORECASE)
_WITH_USERID = re.compile(r"(stop|unsubscribe) (\w+)(?: \S+)?|(signoff|delete) (\w+)", re.I)
_WITH_OFFERS = AboutBoard | Conversation | Notice | Waiting
_MOST_FROM_A_STRANGER = 500


class Wished(NamedTuple):
    intents: Intents
    #: The mail also holds a move or a command, which runs first, with this for its text.
    rest: str | None = None


def read(request: Request, reply: Reply | None) -> Wished | None:
    mail, command = request.mail, _command_in_subject(request)
    if mail.unsubscribe:
        return Wished([Do(leaving_offers.unsubscribe, mail.unsubscribe)])
    if reply and not command and to_question.answer_in(reply) is not None:
        return None
    own_subject = not (is_our_subject(mail.subject) or (command and _names_account(command)))
    if own_subject and (found := _wish_in(request, mail.subject)):
        return _wished(request, reply, found)
    found = _wish_in(request, mail.text)
    if not found or _is_for_a_reader(request, reply, command) or _means_other(reply, found):
        return None
    if not found.exact and found.wish is Wish.STOP and _wants_less(request, reply):
        return None
    is_comment = command and (command.verb.changes or not found.exact)
    if is_comment or (found.rest and _acts(request, reply, found.rest)):
        if found.wish not in (Wish.STOP, Wish.DELETE):
            return None
        offer = Do(leaving_offers.ask_beside, _accounts(request), _question(found.wish))
        return Wished([offer], found.rest)
    if found.exact and (seat := _seat(reply)) and words.taken_at(*seat, [_as_move(found.exact)]):
        return None
    return _wished(request, reply, found)


def _wished(request: Request, reply: Reply | None, found: Found) -> Wished | None:
    wish, accounts = found.wish, _accounts(request)
    if reply and _is_for_newcomers(reply, found, accounts):
        return None
    both = wish is Wish.STOP and asks_to_delete(request.mail.text)
    if not accounts or (wish is Wish.STOP and _answers_letter_to_outsider(request)):
        wish = Wish.DELETE if both else wish  # which for a stranger stops the mail too
        answer = Do(leaving_offers.answer_stranger, wish, reply.prompt if reply else None)
        return Wished([answer]) if _stranger_means_it(request, wish) else None
    if wish is Wish.START and not (accounts := [u for u in accounts if _may_start(reply, u)]):
        return None
    names_kind = (
        reply and isinstance(reply.prompt, TournamentLetter) and has(reply.text, "of invitations")
    )
    only_this_kind = names_kind or (found.exact and "stop all" not in found.exact.lower())
    question = _question(wish, _kind_of(reply) if reply and only_this_kind else MailKind.ALL)
    caller = Caller.by_mail(request, accounts[0])
    is_sure = len(accounts) == 1 and caller.proof >= Proof.TOKEN and not question.fresh_days
    if is_sure and (found.exact or caller.user.mail_is_off):
        answer = Do(leaving_offers.do_at_once, caller, question)
    else:
        answer = Do(leaving_offers.ask, accounts, question, guessed=not found.exact, reply=reply)
    return Wished([answer, *[Do(leaving_offers.ask_to_delete_too, accounts)] * both])


def _may_start(reply: Reply | None, user: User) -> bool:
    """A reply counts even if the mail is on, since an older "stop" may be on its way."""
    if user.mail_is_off or not reply or isinstance(reply.prompt, AskName):
        return user.mail_is_off
    return Caller.by_mail(reply.request, user).proof >= Proof.TOKEN


def _question(wish: Wish, kind: MailKind = MailKind.ALL) -> Question:
    return {
        Wish.STOP: leaving.StopMail(kind),
        Wish.START: leaving.StartMail(),
        Wish.RESIGN_ALL: leaving.ResignAll(),
        Wish.DELETE: leaving.DeleteAccount(),
    }[wish]


def _kind_of(reply: Reply) -> MailKind:
    """The mail that its letter lets the reader stop."""
    match reply.prompt:
        case TournamentLetter(invites=True, partner_id=None):
            return MailKind.BROADCASTS
        case leaving.StopMail(mail_kind):
            return MailKind(mail_kind)
    return next((kind for kind in MailKind if kind.prompt == reply.prompt), MailKind.ALL)


def _wish_in(request: Request, text: str) -> Found | None:
    """People also write it as other commands go, with their userid."""
    if named := _WITH_USERID.fullmatch(line := plain(text.partition("\n")[0])):
        user = users.find(request.home, named[2] or named[4])
        if user and request.is_from(user.id):
            return Found(Wish.STOP if named[1] else Wish.DELETE, line, "")
    return wish_in(text)


def _accounts(request: Request) -> list[User]:
    """Whom the letter that is answered was for, or else those at the sender's address."""
    home, token = request.home, request.token
    if token and token.user_id and not _answers_letter_to_outsider(request):
        there = [token.user_id] if addresses.own(home, token.user_id) else []
    else:
        there = addresses.owners(home, request.sender)
    return [user for user in (users.by_id(home, each) for each in there) if user.gets_mail]


def _answers_letter_to_outsider(request: Request) -> bool:
    """The letter went to the sender in the name of an account that is not theirs."""
    token = request.token
    return bool(token and token.user_id and token.sealed and not request.is_from(token.user_id))


def _is_for_newcomers(reply: Reply, found: Found, accounts: list[User]) -> bool:
    """A welcome or an invitation says itself what "stop" does, and a newcomer may give a name."""
    if not isinstance(question := reply.prompt, AskName):
        return False
    said = read_answer(reply.request.mail)
    if not accounts and isinstance(said, Name) and said.sure and not found.exact:
        return True
    if not accounts and asks_to_delete(reply.text):
        return False
    if said is not Said.STOP or found.wish is not Wish.STOP:
        return False
    unused = to_welcome.is_for_unused_account(question, reply)
    return bool(not accounts or unused or (question.guest_id and found.exact))


def _stranger_means_it(request: Request, wish: Wish) -> bool:
    """Spam speaks of unsubscribing too. A closed club has one answer for all strangers."""
    home, mail = request.home, request.mail
    if wish not in (Wish.STOP, Wish.DELETE) or not request.sender:
        return False
    if not _answers_letter_to_outsider(request) and addresses.owners(home, request.sender):
        return False  # a banned member
    return bool(request.token) or (
        home.settings.club.signup != "closed"
        and not mail.suspect
        and first_mail.is_addressed_to_us(home, mail)
        and len(mail.text) <= _MOST_FROM_A_STRANGER
    )


def _command_in_subject(request: Request) -> Call | None:
    with suppress(Refusal):
        return grammar.parse(request, request.mail.subject)
    return None


def _names_account(call: Call) -> bool:
    """False for "Delete my account", which has the shape of a command with a password."""
    named = users.find(call.home, call.slots.get("USER", ""))
    return bool(call.passwords and (named or call.verb.name == "signup"))


def _command_on_first_line(request: Request, reply: Reply | None) -> Call | None:
    with suppress(Refusal):
        return commands.command_of(reply) if reply else first_line.command_in(request)
    return None


def _is_for_a_reader(request: Request, reply: Reply | None, in_subject: Call | None) -> bool:
    if in_subject:
        return in_subject.verb.name in _FOR_WORDS
    line = plain(request.mail.text.partition("\n")[0])
    if reply and _MARKED_WORDS.match(line):
        return True
    call = _command_on_first_line(request, reply)
    if not call or call.verb.name not in _FOR_WORDS:
        return False
    if call.verb.name == "message" and call.listed:
        first = call.listed[0]
        return chat.means_moderators(call.home, first) or bool(users.find(call.home, first))
    return not (is_sentence(line) or wish_in(line))


def _means_other(reply: Reply | None, found: Found) -> bool:
    """As a moderator's "close the account" does, and "take me off the list" for a tournament."""
    if not reply:
        return False
    if found.wish is Wish.STOP and _leaves_tournament(reply.text):
        return True
    if isinstance(reply.prompt, Alert | ModeratorMessage | ConfirmCommand):
        if not found.exact and moderator_actions.opening(reply.text):  # "Spam" is its reason
            return True
        return found.wish is Wish.DELETE and not has(reply.text, "mine")
    is_guess = isinstance(reply.prompt, TournamentLetter) and not found.exact
    return is_guess and "withdraw" in to_tournament.wishes_in(reply.text, ())


def _wants_less(request: Request, reply: Reply | None) -> bool:
    """Than an end to all mail. `everyday_requests` offers that."""
    wants, user = wants_in(request.mail.text), request.owner()
    if not user or (reply and not isinstance(reply.prompt, _WITH_OFFERS)):
        return False
    if Want.BLOCK in wants and reply and reply.talks_to:
        return True
    if Want.TURN_MAIL in wants and user.mail is Mailing.ALL:
        return True
    return Want.DAILY_MAIL in wants and user.mail is not Mailing.DAILY


def _leaves_tournament(text: str) -> bool:
    is_about_mail = has(text, "our mail") or has(text, "unsubscribe")
    return has(text, "tournament") and Want.WITHDRAWAL in wants_in(text) and not is_about_mail


def _acts(request: Request, reply: Reply | None, text: str) -> bool:
    """Whether a reply with just this text would be a move or a command."""
    line, prompt = _as_move(text.partition("\n")[0]), reply and reply.prompt
    if isinstance(prompt, Waiting) and prompt.states and re.search("[0-9]{3}", text):
        return True  # a line for a board
    if (seat := _seat(reply)) and (move.is_servers_word(line) or finding_moves.read(*seat, line)):
        return True
    spots = finding_moves.spots(*seat, line[: finding_moves.MOST_ATOMS]) if seat else []
    if any(finding_moves.is_notation(line[spot.start : spot.end]) for spot in spots):
        return True  # which is asked about
    rest = replace(request, mail=replace(request.mail, text=text))
    call = _command_on_first_line(rest, reply and replace(reply, request=rest))
    return call is not None and not is_sentence(line)


def _seat(reply: Reply | None) -> tuple[Match, Seat] | None:
    """The sender's own, at the board that the letter was about."""
    if not (reply and (match := reply.match) and match.has_started):
        return None
    own = (seat for seat in match.seats if seat.user_id == reply.token.user_id)
    seat = next(own, None) if reply.request.is_from(reply.token.user_id) else None
    return (match, seat) if seat else None


def _as_move(line: str) -> str:
    return plain(line).removesuffix(".")
