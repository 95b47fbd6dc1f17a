"""The one path of an incoming mail: its seen-mark, its effects and its replies commit together."""

import logging
from collections.abc import Callable, Sequence

from pbm._accounts import addresses, limits, seen, stray_passwords, users
from pbm._errors import TryLater, where_raised
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail import doctor_letter, mail_log
from pbm._mail.format.model import Letter, Mail
from pbm._mail.format.wishes import wish_in
from pbm._mail.inbound import failed_checks, parked, plus_forms, rate_limits
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import bounces, catching_up, outbox, probes, reminders
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.tokens import Token

log = logging.getLogger("pbm")

#: Runs the mail's command and writes the replies. It turns a refusal into a reply itself.
Answerer = Callable[[Request], None]

_UNANSWERABLE = (
    "This server cannot answer your From address, so it has done nothing. Write from one address "
    'with only ASCII letters, digits and punctuation before the "@", and no quotes or spaces.'
)


class NotVouchedFor(Exception):
    """Mail from a junk folder with no right password or token. It was left as it is."""


@frozen
class Receipt:
    outcome: Outcome
    #: As the log has it, such as "refused: an illegal move".
    summary: str
    #: An answer was due to the sender, whether or not their address may be written to.
    answer_due: bool
    #: All that the mail caused to be written, if that was asked for.
    letters: Sequence[Letter]
    #: For the entrance to tell the sender, where no letter of ours could. Else "".
    turned_away: str = ""
    #: It was for the server, and not for whoever else reads its mailbox.
    from_member: bool = False


def take(
    home: Home,
    mail: Mail,
    raw: bytes,
    answerer: Answerer,
    *,
    junk: bool = False,
    with_letters: bool = False,
) -> Receipt:
    """Once this returns, the mail may be acknowledged. On TryLater it must be offered again."""
    request, mark = Request(home, mail), _mark(home, mail)
    letters: list[Letter] = []
    try:
        with home.db.transaction(), outbox.copies(home, letters if with_letters else None):
            doctor_letter.keep_if_expected(home, mail, raw)
            is_probe = probes.note_if_returned(home, raw)
            _handle(request, mark, answerer, junk and not is_probe)
    except TryLater:
        raise
    except NotVouchedFor:
        if request.wrong_guess:
            with home.db.transaction():
                limits.GUESSES.add(home, request.wrong_guess)
        raise
    except Exception as error:
        if junk and not request.user:
            raise NotVouchedFor from None
        request = _retry_or_park(request, mark, raw, error)
    return _receipt(request, letters)


def take_together(
    home: Home, mails: Sequence[tuple[Mail, bytes]], answerer: Answerer
) -> list[Receipt]:
    """With one commit, and so one wait for the disk. If this raises, none has been taken."""
    requests = [Request(home, mail) for mail, _ in mails]
    with home.db.transaction():
        for request, (mail, raw) in zip(requests, mails, strict=True):
            doctor_letter.keep_if_expected(home, mail, raw)
            probes.note_if_returned(home, raw)
            _handle(request, _mark(home, mail), answerer, junk=False)
    return [_receipt(request, []) for request in requests]


def _receipt(request: Request, letters: Sequence[Letter]) -> Receipt:
    summary = _summary(request)
    log.info("from %s: %s: %s", _logged_sender(request) or "nobody", request.what, summary)
    # A move may get no answer because its player wants fewer mails.
    due = request.outcome in (Outcome.ANSWERED, Outcome.REFUSED) or request.answers > 0
    turned_away = _UNANSWERABLE if request.mail.unanswerable else ""
    member = bool(request.user or addresses.owners(request.home, request.sender))
    due = due and not request.silenced
    return Receipt(request.outcome, summary, due, letters, turned_away, member)


def _mark(home: Home, mail: Mail) -> bytes:
    return home.sign("mail", mail.identity)


def _handle(request: Request, mark: bytes, answerer: Answerer, junk: bool) -> None:
    home, mail = request.home, request.mail
    if seen.is_seen(home, mark):
        request.what, request.reason = "a second copy", "already handled"
        request.outcome = Outcome.IGNORED
    else:
        if mail.bounce:
            noted = bounces.attribute(home, mail.bounce, mail.subject)
            request.what, request.reason = "a bounce", noted or "it quotes no mail of ours"
            request.outcome = Outcome.NOTED if noted else Outcome.IGNORED
        elif ignored := _why_ignored(home, mail):
            request.what, request.reason = ignored
            request.outcome = Outcome.IGNORED
        else:
            _answer(request, answerer)
            if mail.distrusted and failed_checks.tell_member(request):
                junk = False
        if junk and not (request.user or mail.bounce):
            raise NotVouchedFor
        # With neither header, asking the same question twice looks like one mail.
        if mail.message_id or mail.dated or request.outcome is Outcome.DONE:
            seen.mark_seen(home, mark)
    _note(request, _summary(request))


def _why_ignored(home: Home, mail: Mail) -> tuple[str, str] | None:
    """What the mail is, and why it gets no answer."""
    if mail.automatic or home.settings.is_own(mail.sender):
        return mail.automatic or "our own mail", "no person sent it"
    return None if mail.sender else (Request.what, "it has no From address to answer")


def _answer(request: Request, answerer: Answerer) -> None:
    home = request.home
    request.mail, token = plus_forms.from_own_address(home, request.mail)
    request.token = token
    if token and _confirms(request, token):
        request.confirmed = True
        outbox.release(home, request.sender)
    if token and token.user_id:
        request.learn_zone_of(users.by_id(home, token.user_id))
    try:
        with home.db.transaction(), rate_limits.charging_letters(request):
            bounced = bounces.forgive(home, request.sender)
            answerer(request)
            if bounced:
                reminders.tell_missed_turns(home, request.sender)
    except rate_limits.Silence as silence:
        request.silenced = str(silence)
    if request.wrong_guess:
        limits.GUESSES.add(home, request.wrong_guess)
    if writer := request.user or request.owner():
        users.note_heard(home, writer, "mail")
    stray_passwords.count(home, request.stray_guesses)
    _tell_of_word_left_out(request)
    if request.confirmed and token:
        catching_up.send_boards(home, request.sender, token)


def _tell_of_word_left_out(request: Request) -> None:
    writer = request.owner() if request.left_out and request.outcome is Outcome.DONE else None
    if writer and not request.silenced and limits.STRAY_WORD_NOTICES.take(request.home, writer.id):
        request.answer(
            notice(
                "A word was left out",
                "A word that stood by itself in your mail was left out. Either it was your "
                "password, or the server had too many such words to check in one hour.",
                "A reply needs no password. Any other word gets through as part of a sentence.",
            )
        )


def _confirms(request: Request, token: Token) -> bool:
    """Any words confirm an address that somebody else has named, except a wish to be left alone."""
    mail = request.mail
    named_by_another = token.user_id and not request.is_from(token.user_id)
    if not token.sealed or (named_by_another and (wish_in(mail.text) or wish_in(mail.subject))):
        return False
    return addresses.confirm(request.home, request.sender, token.user_id)


def _summary(request: Request) -> str:
    summary = ": ".join(filter(None, [request.outcome, request.reason]))
    if request.silenced:
        summary += f" (not answered: {request.silenced})"
    if request.mail.distrusted:
        summary += " (its From failed authentication)"
    return summary


def _logged_sender(request: Request) -> str:
    return "" if request.anonymous else request.mail.sender


def _note(request: Request, summary: str) -> None:
    address = _logged_sender(request)
    mail_log.note(request.home, Direction.IN, address, request.what, summary, request.match_id)


def _retry_or_park(failed: Request, mark: bytes, raw: bytes, error: Exception) -> Request:
    home, fault = failed.home, where_raised(error)
    request = Request(home, failed.mail, failed.user, what=failed.what, match_id=failed.match_id)
    request.outcome = Outcome.PARKED
    with home.db.transaction():
        tries = limits.TRIES_BEFORE_PARKING
        again = tries.add(home, mark.hex()) < tries.most(home)
        _note(request, "put off: an internal error" if again else request.outcome)
        if not again:
            _park(request, mark, raw, fault)
    if again:
        raise TryLater(f"An internal error: {fault}") from None
    request.what += f" ({fault})"
    return request


def _park(request: Request, mark: bytes, raw: bytes, fault: str) -> None:
    home = request.home
    try:
        new = parked.park(home, mark.hex()[:12], raw, request.mail.sender, fault)
    except OSError as error:
        raise TryLater(f"The mail cannot be parked: {error.strerror}.") from None
    person = not request.mail.automatic and addresses.owners(home, request.sender)
    if new and person and limits.APOLOGIES.take(home, request.sender):
        text = (
            "A fault in the server stopped your mail from being handled, and nothing was changed. "
            "The mail has been kept for the moderator, who can run it once the fault is mended."
        )
        request.answer(notice("Server Error", text))
