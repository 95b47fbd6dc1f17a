"""Changing the course of mail: retrying, dropping, resuming and announcing."""

import sqlite3

from pbm._errors import Refusal
from pbm._mail.read import read_mail
from pbm._moderation import audit
from pbm._moderation.telling import send_waiting_boards
from pbm._people import accounts, addresses
from pbm._post import bounces, intake, outbox
from pbm._post.parked import Parked, all_parked
from pbm._server import Server
from pbm._text import counted, plain, printable, wrap

MAX_SUBJECT = 100
MAX_ANNOUNCEMENT = 20_000


def find(server: Server, name: str) -> Parked | sqlite3.Row:
    """A parked mail by its name, or a letter in the outbox by its number."""
    for parked in all_parked(server):
        if parked.name == name.lower():
            return parked
    if letter := server.db.one("SELECT * FROM outbox WHERE id = ?", name):
        return letter
    raise Refusal(f'No mail "{name[:30]}" is parked or in the outbox. It may have gone out by now.')


def retry(server: Server, name: str, answerer: intake.Answerer) -> str:
    """Run a parked mail again, or make a letter due now. Returns what came of it."""
    with server.db.transaction():
        found = find(server, name)
        if isinstance(found, Parked):
            raw = found.path.read_bytes()
            mail = read_mail(raw, trusted_server=server.settings.mail.trusted_server)
            outcome = intake.take(server, mail, raw, answerer)
        else:
            server.db.update("outbox", found["id"], next_try=server.now())
            outcome = "due now"
        audit.record(server, "mail retry", name)
    if isinstance(found, Parked):
        if outcome == "parked":
            raise Refusal(f"Mail {found.name} failed again, and stays parked.")
        found.drop()
    return outcome


def retry_outbox(server: Server) -> int:
    """Make due all that the relay put off. What waits for its address's ration keeps waiting."""
    with server.db.transaction():
        sql = "UPDATE outbox SET next_try = ? WHERE attempts > 0"
        count = server.db.run(sql, server.now()).rowcount
        audit.record(server, "mail retry", f"the outbox: {counted(count, 'mail')}")
    return count


def drop(server: Server, names: list[str]) -> None:
    with server.db.transaction():
        found = [find(server, name) for name in names]
        for mail in found:
            if not isinstance(mail, Parked):
                drop_letters(server, "the moderator dropped it", "id = ?", mail["id"])
        audit.record(server, "mail drop", " ".join(names))
    for mail in found:
        if isinstance(mail, Parked):
            mail.drop()


def drop_letters(server: Server, why: str, where: str = "TRUE", *values: object) -> None:
    """Take letters out of the outbox, and leave a line for each in the log."""
    server.db.run(
        "INSERT INTO mail_log (at, direction, address, what, outcome, match_id) "
        f"SELECT ?, 'out', address, subject, ?, match_id FROM outbox WHERE {where}",
        *(server.now(), f"not sent: {why}", *values),
    )
    server.db.run(f"DELETE FROM outbox WHERE {where}", *values)


def resume(server: Server, typed: str) -> str:
    """Write to a bouncing address again, starting with the boards that wait for its players."""
    address = addresses.tidy(server, [typed])[0]
    with server.db.transaction():
        if not server.db.value("SELECT 1 FROM bouncing WHERE address = ?", address):
            raise Refusal(f'{address} is not bouncing. "pbm mail bouncing" lists those that are.')
        bounces.forgive(server, address)
        owners = [accounts.by_id(server, owner) for owner in addresses.owners(server, address)]
        for user in owners:
            send_waiting_boards(server, user)
        whose = " ".join(user.name for user in owners) or "no player"
        audit.record(server, "mail resume", f"an address of {whose}")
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


def announce(server: Server, draft: outbox.Draft) -> int:
    """Write once to every player's address, and say how many there are."""
    with server.db.transaction():
        readers = {
            address: user
            for user in accounts.everyone(server)
            for address in addresses.own(server, user.id)
        }
        for address, user in readers.items():
            outbox.send(server, address, draft, user)
        audit.record(server, "mail announce", draft.subject)
    return len(readers)
