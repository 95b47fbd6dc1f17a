"""Changing the course of mail: retrying, dropping, resuming and announcing."""

import sqlite3

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.inbound.parked import Parked, all_parked
from pbm._mail.outbound import bounces, outbox
from pbm._moderation import audit
from pbm._moderation.telling import send_waiting_boards
from pbm._text import counted, plain, printable, wrap

MAX_SUBJECT = 100
MAX_ANNOUNCEMENT = 20_000


def find(home: Home, name: str) -> Parked | sqlite3.Row:
    """A parked mail by its name, or a letter in the outbox by its number."""
    for parked in all_parked(home):
        if parked.name == name.lower():
            return parked
    if letter := home.db.one("SELECT * FROM outbox WHERE id = ?", name):
        return letter
    raise Refusal(f'No mail "{name[:30]}" is parked or in the outbox. It may have gone out by now.')


def retry(home: Home, name: str, answerer: intake.Answerer) -> str:
    """Run a parked mail again, or make a letter due now. Returns what came of it."""
    with home.db.transaction():
        found = find(home, name)
        if isinstance(found, Parked):
            raw = found.path.read_bytes()
            mail = read_mail(raw, trusted_server=home.settings.mail.trusted_server)
            outcome = intake.take(home, mail, raw, answerer)
        else:
            home.db.update("outbox", found["id"], next_try=home.now())
            outcome = "due now"
        audit.record(home, "mail retry", name)
    if isinstance(found, Parked):
        if outcome == "parked":
            raise Refusal(f"Mail {found.name} failed again, and stays parked.")
        found.drop()
    return outcome


def retry_outbox(home: Home) -> int:
    """Make due all that the relay put off. What waits for its address's ration keeps waiting."""
    with home.db.transaction():
        sql = "UPDATE outbox SET next_try = ? WHERE attempts > 0"
        count = home.db.run(sql, home.now()).rowcount
        audit.record(home, "mail retry", f"the outbox: {counted(count, 'mail')}")
    return count


def drop(home: Home, names: list[str]) -> None:
    with home.db.transaction():
        found = [find(home, name) for name in names]
        for mail in found:
            if not isinstance(mail, Parked):
                drop_letters(home, "the moderator dropped it", "id = ?", mail["id"])
        audit.record(home, "mail drop", " ".join(names))
    for mail in found:
        if isinstance(mail, Parked):
            mail.drop()


def drop_letters(home: Home, why: str, where: str = "TRUE", *values: object) -> None:
    """Take letters out of the outbox, and leave a line for each in the log."""
    home.db.run(
        "INSERT INTO mail_log (at, direction, address, what, outcome, match_id) "
        f"SELECT ?, 'out', address, subject, ?, match_id FROM outbox WHERE {where}",
        *(home.now(), f"not sent: {why}", *values),
    )
    home.db.run(f"DELETE FROM outbox WHERE {where}", *values)


def resume(home: Home, typed: str) -> str:
    """Write to a bouncing address again, starting with the boards that wait for its players."""
    address = addresses.tidy(home, [typed])[0]
    with home.db.transaction():
        if not home.db.value("SELECT 1 FROM bouncing WHERE address = ?", address):
            raise Refusal(f'{address} is not bouncing. "pbm mail bouncing" lists those that are.')
        bounces.forgive(home, address)
        owners = [users.by_id(home, owner) for owner in addresses.owners(home, address)]
        for user in owners:
            send_waiting_boards(home, user)
        whose = " ".join(user.name for user in owners) or "no player"
        audit.record(home, "mail resume", f"an address of {whose}")
    return address


def announcement(subject: str, body: str) -> outbox.Draft:
    subject, body = plain(subject), printable(body).strip("\n")
    if not (subject and body.strip()):
        raise Refusal("An announcement needs a subject and a body.")
    if len(subject) > MAX_SUBJECT or len(body) > MAX_ANNOUNCEMENT:
        raise Refusal(
            f"An announcement may have {MAX_SUBJECT} characters in its subject "
            f"and {MAX_ANNOUNCEMENT} in its body."
        )
    return outbox.Draft(f"PBM Announcement: {subject}", f"From the moderator:\n\n{wrap(body)}")


def announce(home: Home, draft: outbox.Draft) -> int:
    """Write once to every player's address, and say how many there are."""
    with home.db.transaction():
        readers = {
            address: user
            for user in users.everyone(home)
            for address in addresses.own(home, user.id)
        }
        for address, user in readers.items():
            outbox.send(home, address, draft, user)
        audit.record(home, "mail announce", draft.subject)
    return len(readers)
