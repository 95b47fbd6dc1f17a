"""What a member sets for themselves: preferences, blocks, vacations and notes."""

from pbm._accounts import blocking, preferences
from pbm._accounts.users import Mailing, User
from pbm._dates import zone_named
from pbm._mail.outbound import daily_mail, letters, stopping, vacation_mail, waiting_mail
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import notes, vacations
from pbm._matches.match import Match
from pbm._requests.caller import Caller, Proof


def switch(caller: Caller, name: str, *, on: bool) -> None:
    """`name` is one of `preferences.SWITCHES`."""
    caller.require(Proof.FRESH_TOKEN, topic=name)
    preferences.switch(caller.home, caller.user, name, on)


def choose_mail(caller: Caller, mail: Mailing) -> None:
    """Whoever gives up the daily mail is sent what was kept for the next one."""
    home, user, before = caller.home, caller.user, caller.user.mail
    caller.require(Proof.FRESH_TOKEN, topic="mail")
    if mail is Mailing.OFF:
        stopping.stop(home, user, MailKind.ALL, caller.via)
    elif before is Mailing.OFF:
        stopping.start(home, user, mail)
    elif mail is not before:
        preferences.choose_mail(home, user, mail)
        if before is Mailing.DAILY and daily_mail.has_news(home, user):
            letters.tell(home, user, waiting_mail.draft(home, user))


def set_timezone(caller: Caller, name: str) -> None:
    """`name` is as it was typed. With "auto" or none, the Date of their mail decides."""
    caller.require(Proof.FRESH_TOKEN, topic="timezone")
    chosen = "" if name.strip().lower() in ("", "auto") else zone_named(name)
    preferences.set_timezone(caller.home, caller.user, chosen)


def block(caller: Caller, other: User, *, on: bool) -> None:
    caller.require(Proof.FRESH_TOKEN, topic=f"block {other.id}")
    (blocking.block if on else blocking.unblock)(caller.home, caller.user, other)


def vacation(caller: Caller, days: int) -> None:
    """0 days ends it or, if none has begun, cancels the one that is booked."""
    caller.require(Proof.FRESH_TOKEN, topic="vacation")
    if days:
        vacations.begin(caller.home, caller.user, days)
        vacation_mail.tell_opponents(caller.home, caller.user)
    elif caller.user.vacation_until:
        vacations.end(caller.home, caller.user)
    else:
        vacations.cancel_booking(caller.home, caller.user)


def book_vacation(caller: Caller, start: float, days: int) -> None:
    caller.require(Proof.FRESH_TOKEN, topic="vacation")
    vacations.book(caller.home, caller.user, start, days)


def note(caller: Caller, match: Match, words: str) -> None:
    """No words remove it."""
    caller.require(Proof.FRESH_TOKEN, topic=f"note {match.id}")
    notes.keep(match, caller.user, words)
