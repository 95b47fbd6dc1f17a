"""What a moderator does with mail: retrying, dropping, resuming and announcing."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._dates import said_day
from pbm._errors import Refusal, TryLater
from pbm._home import Home
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.inbound.parked import Parked, all_parked
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound import bounces, letters, outbox
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._moderation import audit
from pbm._moderation.notices import notify, send_waiting_boards
from pbm._text import counted, plain, printable

MAX_SUBJECT = 100
MAX_ANNOUNCEMENT = 20_000
#: What runs a mail's commands. Whoever retries a parked mail must be handed it.
Answerer = intake.Answerer
_SETTLED = "parked mail to delete"


def find(home: Home, name: str) -> Parked | Delivery:
    """A parked mail by its name, or a letter in the outbox by its number."""
    for parked in all_parked(home):
        if parked.name == name.lower():
            return parked
    if letter := outbox.find(home, name):
        return letter
    raise Refusal(f'No mail "{name[:30]}" is parked or in the outbox. It may have gone out by now.')


def retry(home: Home, name: str, answerer: Answerer) -> str:
    """Run a parked mail again, or make a letter due now. Returns what came of it."""
    with home.db.transaction():
        found = find(home, name)
        audit.record(home, "mail retry", name)
        if isinstance(found, Delivery):
            outbox.make_due(home, found)
            return "due now"
        raw = found.path.read_bytes()
        settings = home.settings
        mail = read_mail(raw, trusted_server=settings.mail.trusted_server, club=settings.club.name)
        try:
            receipt = intake.take(home, mail, raw, answerer)
        except TryLater:
            # Its count of faults had expired, so the intake took this for a first fault.
            receipt = None
        if receipt and receipt.outcome is not Outcome.PARKED:
            _settle(home, found)
    if not receipt or receipt.outcome is Outcome.PARKED:
        raise Refusal(
            f"Mail {found.name} failed again, and stays parked. The fault is in the server's "
            "program. If you drop the mail, its sender is asked to write again."
        )
    clear_settled(home)
    return receipt.summary


def _settle(home: Home, parked: Parked) -> None:
    home.db.remember(_SETTLED, f"{home.db.recall(_SETTLED, '')} {parked.name}")


def clear_settled(home: Home) -> None:
    """Delete the files of parked mail that has been run or dropped.

    A moderator's mail may yet be rolled back, so within one this is left to the next tick.
    """
    if not home.db.conn.in_transaction and home.db.recall(_SETTLED):
        with home.db.transaction():
            names = home.db.recall(_SETTLED).split()
            for parked in all_parked(home):
                if parked.name in names:
                    parked.drop()
            home.db.remember(_SETTLED, "")


def retry_outbox(home: Home) -> int:
    with home.db.transaction():
        count = outbox.retry_put_off(home)
        audit.record(home, "mail retry", f"the outbox: {counted(count, 'mail')}")
    return count


def why_not_drop(home: Home, names: Sequence[str]) -> str:
    """Like the reasons in `impartiality`."""
    if all(isinstance(find(home, name), Parked) for name in names):
        return ""
    return "an outgoing mail may be a warning to your own opponent"


def drop(home: Home, names: list[str]) -> None:
    with home.db.transaction():
        found = [find(home, name) for name in names]
        for mail in found:
            if isinstance(mail, Parked):
                _settle(home, mail)
                _tell_of_drop(home, mail)
            else:
                outbox.drop(home, "the moderator dropped it", number=mail.id)
        audit.record(home, "mail drop", " ".join(names))
    clear_settled(home)


def _tell_of_drop(home: Home, parked: Parked) -> None:
    """Its sender was told that it is kept, and their clocks now run again."""
    for user in (users.by_id(home, owner) for owner in addresses.owners(home, parked.sender)):
        if user.is_active:
            text = (
                "A fault in the server stopped a mail of yours on "
                f"{said_day(parked.at, user.zone)}. The moderator has deleted it, and it has "
                "changed nothing. If it still matters, please send it again."
            )
            notify(home, user, "Mail dropped", text)
            send_waiting_boards(home, user)


def resume(home: Home, typed: str) -> str:
    """Write to a bouncing address again, starting with the boards that wait for its players."""
    address = addresses.tidy(home, [typed])[0]
    with home.db.transaction():
        if not bounces.forgive(home, address):
            raise Refusal(f'{address} is not bouncing. "pbm mail bouncing" lists those that are.')
        owners = [users.by_id(home, owner) for owner in addresses.owners(home, address)]
        for user in owners:
            send_waiting_boards(home, user)
        whose = " ".join(user.name for user in owners) or "no player"
        audit.record(home, "mail resume", f"an address of {whose}")
    return address


def announcement(subject: str, body: str) -> Draft:
    subject, body = plain(subject), printable(body).strip("\n")
    if not (subject and body.strip()):
        raise Refusal("An announcement needs a subject and a body.")
    if len(subject) > MAX_SUBJECT or len(body) > MAX_ANNOUNCEMENT:
        raise Refusal(
            f"An announcement may have {MAX_SUBJECT} characters in its subject "
            f"and {MAX_ANNOUNCEMENT} in its body."
        )
    return replace(notice(f"Announcement: {subject}", "From the moderator:", body), bulk=True)


def announce(home: Home, draft: Draft) -> int:
    """Write once to every player's address, and say how many there are."""
    with home.db.transaction():
        readers = {
            address: user
            for user in users.everyone(home)
            if user.announcements and not user.mail_is_off and home.settings.has_mail
            for address in addresses.own(home, user.id)
        }
        for address, user in readers.items():
            letters.send(home, address, draft, user, kind=MailKind.ANNOUNCEMENTS)
        for user in users.everyone(home):
            if addresses.is_web_only(home, user.id):
                letters.tell(home, user, draft)
        audit.record(home, "mail announce", draft.subject)
    return len(readers)
