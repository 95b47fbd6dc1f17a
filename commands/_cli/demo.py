"""`pbm demo`: two players, a real daemon and a short game."""

import email
import email.policy
import re
import smtplib
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pbm._errors import Refusal
from pbm._mail.format.typed import typed_mail
from pbm._settings import Settings
from pbm._text import WIDTH

_PATIENCE = 60
#: Who replies, and with what.
_REPLIES = (
    ("bob", "c5x/\nGood luck to you too."),
    ("alice", "c5o/"),
    ("alice", "c3-3\nOops, that hole was taken. Here, then."),
    ("bob", "a5x/"),
    ("alice", "a3-4"),
    ("bob", "b4x/\nUp one level, and that is three in a line. Thanks for the game!"),
)


class _Players:
    """Alice and Bob's side of things: they send by SMTP, and read the daemon's Maildir."""

    def __init__(self, port: int, inbox: Path) -> None:
        self._port, self._inbox = port, inbox
        self._latest: dict[str, EmailMessage] = {}

    def send(self, name: str, subject: str, body: str = "", in_reply_to: str = "") -> None:
        click.secho(f"\n{f' {name} sends ':>>{WIDTH}}", fg="yellow", bold=True)
        click.secho(f"Subject: {subject}\n\n{body}".strip(), fg="yellow")
        sender = f"{name}@example.org"
        with smtplib.SMTP("127.0.0.1", self._port, "localhost", _PATIENCE) as smtp:
            raw = typed_mail(sender, Settings.address, subject, body, in_reply_to)
            smtp.sendmail(sender, [Settings.address], raw)
        mails = [self._next_mail()]
        subject = mails[0]["Subject"]
        if "Board" in subject and not subject.endswith("Error"):
            mails.append(self._next_mail())
        # Both players get much the same board mail, so the sender's copy is only named.
        mails.sort(key=lambda mail: mail["To"] != sender)
        for mail in mails:
            _show(mail, whole=mail is mails[-1])

    def reply(self, name: str, body: str) -> None:
        mail = self._latest[f"{name}@example.org"]
        self.send(name, f"Re: {mail['Subject']}", body, mail["Message-ID"])

    def _next_mail(self) -> EmailMessage:
        give_up = time.monotonic() + _PATIENCE
        while not (path := min(self._inbox.glob("*"), default=None)):
            if time.monotonic() > give_up:
                raise Refusal("The demo's server did not answer.")
            time.sleep(0.01)
        mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        path.unlink()
        self._latest[mail["To"]] = mail
        return mail


def _show(mail: EmailMessage, *, whole: bool) -> None:
    name = mail["To"].partition("@")[0]
    click.secho(f"\n{f' {name} gets ':<<{WIDTH}}", fg="cyan", bold=True)
    click.secho(f"Subject: {mail['Subject']}", bold=True)
    if whole and (body := mail.get_body(("plain",))):
        click.echo(f"\n{body.get_content().rstrip()}")


@contextmanager
def _daemon(home: Path) -> Iterator[int]:
    """The real `pbm serve`, and its port."""
    command = [sys.executable, "-m", "pbm", "serve", f"--home={home}", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=home) as process:
        try:
            said = ""
            assert process.stderr
            for said in process.stderr:
                if found := re.search(r"listening on \S+:([0-9]+)", said):
                    yield int(found[1])
                    return
            raise Refusal(f"The demo's server did not start: {said.strip()}")
        finally:
            process.terminate()
            process.communicate()


@click.command()
def demo() -> None:
    """Start a real server in a temporary folder, and play a short game through it by SMTP."""
    with TemporaryDirectory(prefix="pbm-demo-") as home, _daemon(Path(home)) as port:
        click.echo(f"A pbm server is listening on 127.0.0.1:{port}, for this demo only.")
        players = _Players(port, Path(home, "Maildir", "new"))
        players.send("alice", "signup alice open-sesame")
        players.send("bob", "signup bob swordfish")
        players.send("alice", "octex challenge alice bob -size=3")
        players.send("alice", "octex move 101 alice open-sesame c1-1", "Good luck!")
        for name, body in _REPLIES:
            players.reply(name, body)
    click.secho("\nYour turn: play the house in this terminal with", bold=True)
    click.echo(f"\n  {_program()} play octex\n")


def _program() -> str:
    """As it was started, since it may not be on the PATH."""
    return sys.argv[0] if Path(sys.argv[0]).name == "pbm" else "pbm"
