"""Whether a mail asks for the mail to stop, or to leave. Nothing here changes anything.

A wish is carried out at once only if it is in the exact words, can be undone, and answers a letter
from an address of that letter's account. Every other becomes an offer, which "yes" takes up.
"""

import re
from contextlib import suppress
from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.format.wishes import Found, Wish, answer_in, wish_in
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import unsubscribing
from pbm._mail.outbound.tokens import Token
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import match as matches
from pbm._matches import words
from pbm._matches.match import Match, Seat
from pbm._prompts.kinds import Alert, ConfirmCommand, ModeratorMessage, Prompt
from pbm._requests import leaving
from pbm._requests.questions import Question
from pbm._text import DAY, plain
from pbm.commands._mail import chat, first_line, grammar, move
from pbm.commands._mail.newcomers import first_mail, imported
from pbm.commands._mail.newcomers.names import Name, Said, read_answer
from pbm.commands._mail.replies import memos, spotting, to_waiting
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.replies.model import SENTENCE, is_our_subject
from pbm.commands._mail.stopping.intents import Ask, Decline, Do, Intent, NoAccount, Unsubscribe
from pbm.commands._mail.table import Call

WISHES: dict[type[Question], Wish] = {
    leaving.StopMail: Wish.STOP,
    leaving.StartMail: Wish.START,
    leaving.ResignAll: Wish.RESIGN_ALL,
    leaving.DeleteAccount: Wish.DELETE,
}
_CANNOT_BE_UNDONE = (Wish.RESIGN_ALL, Wish.DELETE)
#: The sender has said who is to read the words below these, so they go as they are.
_FOR_WORDS = ("chat", "message", "report", "broadcast", "note", "moderate")
_MARKED_WORDS = re.compile(r"(?:\S+ #?[0-9]{3,9}:? )?(?:chat|report)\b", re.IGNORECASE)
_WITH_USERID = re.compile(r"(stop|unsubscribe) (\w+)(?: \S+)?|(signoff|delete) (\w+)", re.I)
_MOST_FROM_A_STRANGER = 500


def read(request: Request) -> Intent | None:
    mail = request.mail
    if mail.unsubscribe:
        return Unsubscribe(unsubscribing.read(request.home, mail.unsubscribe))
    if answer := _answer_to_offer(request):
        return answer
    command = _command_in_subject(request)
    own_subject = not (is_our_subject(mail.subject) or (command and _names_account(command)))
    if own_subject and (found := _wish_in(request, mail.subject)):
        return _intent(request, found)
    found = _wish_in(request, mail.text)
    if not found or _is_for_a_reader(request, command) or _means_another_thing(request, found):
        return None
    is_comment = command and (command.verb.changes or not found.exact)
    if is_comment or (found.rest and _acts(request, found.rest)):
        if found.wish in (Wish.STOP, Wish.DELETE):
            return Ask(_accounts(request), found.wish, guessed=True, rest=found.rest)
        return None
    if found.exact and (seat := _seat(request)) and words.taken_at(*seat, [_as_move(found.exact)]):
        return None
    return _intent(request, found)


def token_for_other_readers(request: Request) -> Token | None:
    """An offer can be answered like the letter before it, and a broadcast like any notice."""
    token = request.token
    if token and isinstance(offer := _memo(request), Question) and type(offer) in WISHES:
        return replace(token, match_id=offer.match_id, state=offer.state)
    if token and unsubscribing.kind_of(token) is not MailKind.ALL:
        return replace(token, state="")
    return token


def is_proved(request: Request, user: User) -> bool:
    """The mail answers a letter to this account, of any age, from one of its addresses."""
    token = request.token
    if not token or request.mail.forwarded or not request.is_from(user.id):
        return False
    if token.user_id:
        return token.user_id == user.id
    return token.sealed and addresses.owners(request.home, request.sender) == [user.id]


def _memo(request: Request) -> Prompt | None:
    token = request.token
    return memos.recall(request.home, token) if token and token.state else None


def _answer_to_offer(request: Request) -> Intent | None:
    token, offer = request.token, _memo(request)
    if not (token and isinstance(offer, Question) and type(offer) in WISHES) or _command_in_subject(
        request
    ):
        return None
    user, wish = users.by_id(request.home, token.user_id), WISHES[type(offer)]
    agrees = answer_in(request.mail.text, wish)
    if agrees is None or not user.gets_mail:
        return None
    if not agrees:
        return Decline(user)
    kind = MailKind(getattr(offer, "mail_kind", MailKind.ALL))
    if wish in _CANNOT_BE_UNDONE:
        fresh = abs(request.home.now() - offer.asked) <= (offer.fresh_days or 0) * DAY
        if not (fresh and token.for_account and is_proved(request, user)):
            return Ask([user], wish)
    elif request.mail.forwarded:
        return Ask([user], wish, kind)
    # The mail can be stopped from any address, since people read theirs through forwarders.
    return Do(user, wish, kind)


def _intent(request: Request, found: Found) -> Intent | None:
    wish, accounts = found.wish, _accounts(request)
    if _is_for_newcomers(request, found, accounts):
        return None
    if not accounts or (wish is Wish.STOP and _answers_letter_to_outsider(request)):
        return NoAccount(wish) if _stranger_means_it(request, wish) else None
    if wish is Wish.START:
        accounts = [user for user in accounts if user.mail_is_off]
    only_this_kind = found.exact and "stop all" not in found.exact.lower()
    kind = unsubscribing.kind_of(request.token) if only_this_kind else MailKind.ALL
    if len(accounts) == 1 and wish not in _CANNOT_BE_UNDONE:
        (user,) = accounts
        if is_proved(request, user) and (found.exact or user.mail_is_off):
            return Do(user, wish, kind)
    return Ask(accounts, wish, kind, guessed=not found.exact) if accounts else None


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


def _is_for_newcomers(request: Request, found: Found, accounts: list[User]) -> bool:
    """A welcome or an invitation says itself what "stop" does, and a newcomer may give a name."""
    question = memos.answered_by(request.home, request.token)
    if not question:
        return False
    said = read_answer(request.mail)
    if not accounts and isinstance(said, Name) and said.sure and not found.exact:
        return True
    if said is not Said.STOP or found.wish is not Wish.STOP:
        return False
    unused = imported.invited(request, question)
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


def _command_on_first_line(request: Request) -> Call | None:
    if not request.token:
        return first_line.command_in(request)
    with suppress(Refusal):
        return command_of(request, request.token)
    return None


def _is_for_a_reader(request: Request, in_subject: Call | None) -> bool:
    if in_subject:
        return in_subject.verb.name in _FOR_WORDS
    line = plain(request.mail.text.partition("\n")[0])
    if request.token and _MARKED_WORDS.match(line):
        return True
    call = _command_on_first_line(request)
    if not call or call.verb.name not in _FOR_WORDS:
        return False
    if call.verb.name == "message" and call.listed:
        first = call.listed[0]
        return chat.means_moderators(call.home, first) or bool(users.find(call.home, first))
    return not (SENTENCE.search(line) or wish_in(line))


def _means_another_thing(request: Request, found: Found) -> bool:
    """As a moderator's "close the account" does, and "take me off the list" for a tournament."""
    if found.wish is Wish.DELETE and isinstance(
        _memo(request), Alert | ModeratorMessage | ConfirmCommand
    ):
        return not re.search(r"\b(?:my|me)\b", request.mail.text, re.IGNORECASE)
    call = None if found.exact else _command_on_first_line(request)
    return bool(call and call.verb.name == "withdraw")


def _acts(request: Request, text: str) -> bool:
    """Whether a reply with just this text would be a move or a command."""
    line = _as_move(text.partition("\n")[0])
    shown = memos.shown(request.home, request.token) if request.token else None
    if shown and shown.states and re.search("[0-9]{3}", text):  # a line for a board
        return True
    if (seat := _seat(request)) and (move.is_servers_word(line) or spotting.read(*seat, line)):
        return True
    rest = replace(request, mail=replace(request.mail, text=text))
    return not SENTENCE.search(line) and _command_on_first_line(rest) is not None


def _seat(request: Request) -> tuple[Match, Seat] | None:
    """The sender's own, at the board that the letter was about."""
    token = token_for_other_readers(request)
    if not (token and request.is_from(token.user_id)):
        return None
    match = matches.find(request.home, to_waiting.for_only_board(request.home, token).match_id)
    if not (match and match.has_started):
        return None
    return next(((match, seat) for seat in match.seats if seat.user_id == token.user_id), None)


def _as_move(line: str) -> str:
    return plain(line).removesuffix(".")
