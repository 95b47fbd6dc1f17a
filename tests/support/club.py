"""A server in this process that takes real mail and hands back real mail, with a movable clock."""

import binascii
import email
import email.policy
import mailbox
import secrets
from dataclasses import dataclass
from email.utils import formatdate
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pbm._accounts import addresses, passwords, users
from pbm._chores import chores
from pbm._home import DATABASE, KEY
from pbm._mail.format.compose import compose
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.outbound import deliveries, outbox
from pbm._matches import match as matches
from pbm._reactions import open_home
from pbm._records.setup import game_named
from pbm._store.database import Database
from pbm._text import HOUR
from pbm.commands._mail.answering import answer

NO_CAPS = "[limits]\nmails_per_hour = 0\n"
_numbers = count()
#: A hash is slow on purpose, and most tests have the same few players.
_hashed = cache(passwords.hashed)
#: These take half of a tick's time, and do the same whether they run each hour or once.
HOUSEKEEPING = ("keeping a copy of the settings", "deleting what has expired")


def tick(home, but=()):
    """One round of the chores, in which a fault is raised. True if there is more to do."""
    due = [chore for name, chore in chores(home).items() if name not in but]
    return any([chore(home) for chore in due])  # noqa: C419


@cache
def empty_database():
    """To copy one is far quicker than to run every migration."""
    with TemporaryDirectory() as folder:
        Database(path := Path(folder) / DATABASE).close()
        return path.read_bytes()


@cache
def _new_home(name, settings, players):
    """Its files. Two clubs of one test differ in their folder's name, and so in their key."""
    with TemporaryDirectory() as folder:
        database, key = Path(folder, DATABASE), Path(folder, KEY)
        database.write_bytes(empty_database())
        key.write_bytes(secrets.token_bytes(32))
        Club(Path(folder), settings, players).db.close()
        return {DATABASE: database.read_bytes(), KEY: key.read_bytes()}


def _known_hash(name, password):
    """The password is known to be right, as after a fresh hash, whichever tests ran before."""
    passwords.is_right(password, made := _hashed(password, name))
    return made


def address_of(name):
    return name if "@" in name else f"{name}@example.org"


def password_of(name):
    return f"Pw-{name[::-1]}-9"


@dataclass
class Received:
    to: str
    subject: str
    text: str
    message_id: str
    raw: bytes

    @property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    def part(self, content_type):
        (part,) = [part for part in self.message.walk() if part.get_content_type() == content_type]
        return part.get_payload(decode=True)


class Post(list):
    """The letters that one mail or one tick caused."""

    def to(self, name):
        (letter,) = self.all_to(name)
        return letter

    def all_to(self, name):
        return [letter for letter in self if letter.to == address_of(name)]

    @property
    def only(self):
        (letter,) = self
        return letter

    def assert_accepted(self):
        refusals = self._refusals()
        assert self, "there was no answer"
        assert not refusals, refusals[0].text
        return self

    def assert_refused(self, reason):
        """Returns the refusal. The board below it does not count towards the reason."""
        assert reason.strip(), "a refusal is asserted with its reason"
        refusals = self._refusals()
        assert len(refusals) == 1, [letter.subject for letter in self]
        said = " ".join(refusals[0].text.partition("\nSummary of ")[0].split())
        assert reason in said, said
        return refusals[0]

    def _refusals(self):
        return [letter for letter in self if letter.subject.endswith("Error")]


class Club:
    def __init__(self, folder, settings=NO_CAPS, players=(), seed=0):
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / "pbm.toml").write_text(settings)
        if is_new := not (folder / DATABASE).exists():
            for name, content in _new_home(folder.name, settings, tuple(players)).items():
                (folder / name).touch(0o600)
                (folder / name).write_bytes(content)
        self.folder, self.now, self.seed = folder, 1_900_000_000.0, seed
        self.everything = []
        self.home = None
        self.restart()
        for name in players:
            if is_new:
                _known_hash(name, password_of(name))
            else:
                self.add(name)

    def restart(self):
        if self.home:
            self.home.db.close()
        self.home = open_home(self.folder)
        self.home.now = lambda: self.now
        self.home.dice = Random(self.seed)
        self.db = self.home.db
        self.db.run("PRAGMA synchronous = OFF")  # no test cuts the power

    def add(self, name, password=None):
        with self.db.transaction():
            user = users.create(self.home, name, None)
            user.password_hash = _known_hash(name, password or password_of(name))
            user.save(self.db)
            addresses.assign(self.home, user, {address_of(name): "confirmed"})

    def write(self, sender, subject, body="", **headers):
        self.now += 1
        headers = {
            "From": address_of(sender),
            "To": self.home.settings.address,
            "Subject": subject.replace("$ME", f"{sender} {password_of(sender)}"),
            "Message_ID": f"<{next(_numbers)}@client.example>",
            "Date": formatdate(self.now),
            "Content_Type": "text/plain; charset=utf-8",
        } | headers
        head = "".join(f"{k.replace('_', '-')}: {v}\r\n" for k, v in headers.items() if v)
        return f"{head}\r\n{body}\r\n".encode()

    def deliver(self, raw, **options):
        settings = self.home.settings
        mail = read_mail(raw, trusted_server=settings.mail.trusted_server, club=settings.club.name)
        self.outcome = intake.take(self.home, mail, raw, answer, **options).summary
        return self.collect()

    def mail(self, sender, subject, body="", **headers):
        """`$ME` in the Subject stands for the sender's userid and password."""
        return self.deliver(self.write(sender, subject, body, **headers))

    def reply(self, letter, body, sender=None, prefix="Re: ", **headers):
        quoted = "".join(f"> {line}\n" for line in letter.text.splitlines())
        body = f"{body}\n\nOn Monday, pbm <pbm@localhost> wrote:\n{quoted}"
        headers = {"In_Reply_To": letter.message_id} | headers
        return self.mail(sender or letter.to, prefix + letter.subject, body, **headers)

    def collect(self):
        """Play the relay: take every letter that is due."""
        post = Post()
        if self._outbox_is_empty():
            return post
        with self.db.transaction():
            while not self._outbox_is_empty() and (delivery := outbox.next_due(self.home, [], [])):
                settings = self.home.settings
                raw = compose(delivery.letter, settings.address, name=settings.club.name)
                post.append(received(raw))
                deliveries.record(self.home, deliveries.Attempt(delivery, deliveries.Fate.SENT))
        self.everything += post
        return post

    def _outbox_is_empty(self):
        """It mostly is, and this is far quicker than asking what is due."""
        return not self.db.value("SELECT 1 FROM outbox")

    def wait(self, days, *, relay=True):
        """Let time pass, with a tick each hour."""
        post = Post()
        tick(self.home)
        for hours_left in reversed(range(round(days * 24))):
            self.now += HOUR
            if hours_left:
                with self.db.transaction():  # or each query would take the file's locks again
                    tick(self.home, but=HOUSEKEEPING)
            else:
                tick(self.home)
            if relay:
                post += self.collect()
        return post

    def match(self, game="octex", board=101):
        return matches.on_board(self.home, game_named(game), board)

    def on_disk(self):
        assert not self.db.conn.in_transaction, "what is not committed is not on disk"
        return b"".join(path.read_bytes() for path in self.folder.rglob("*") if path.is_file())


def in_maildir(folder):
    """What the home in `folder` has delivered without a relay, by address and Subject."""
    box = mailbox.Maildir(folder / "Maildir")
    letters = [received(box.get_bytes(key)) for key in box.iterkeys()]
    return sorted(letters, key=lambda letter: (letter.to, letter.subject))


def received(raw):
    """The email package would take as long as the server, so `Received.message` is left to it."""
    lines = raw.replace(b"\r\n", b"\n")  # as a Maildir has them
    head = lines.partition(b"\n\n")[0].decode().replace("\n ", " ")
    headers = dict(line.split(": ", 1) for line in head.split("\n"))
    part_head, _, rest = lines[lines.index(b"\nContent-Type: text/plain") :].partition(b"\n\n")
    text = rest.partition(b"\n--=_pbm_")[0]
    if b"Encoding: quoted-printable" in part_head:
        text = binascii.a2b_qp(text)
    elif b"Encoding: base64" in part_head:  # as erasing rewrites a Maildir's letters
        text = binascii.a2b_base64(text).replace(b"\r\n", b"\n")
    subject = " ".join(headers["Subject"].split())
    return Received(headers["To"], subject, text.decode(), headers["Message-ID"], raw)
