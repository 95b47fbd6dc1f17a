"""`pbm demo`: a real daemon, a newcomer, an invited friend and a short game."""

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
from pbm._mail.format import tags
from pbm._mail.format.typed import typed_mail
from pbm._settings import Settings
from pbm._text import WIDTH
from pbm.commands._cli.host_options import web_option

_TIMEOUT_SECONDS = 60
#: Who replies to their newest mail, with what, and how many mails that causes.
_REPLIES = (
    ("bob", "Call me bob", 1),
    ("bob", "invite alice@example.org -size=3", 2),
    ("alice", "I'm alice, thanks!", 2),
    ("alice", "c1-1\nGood luck!", 1),
    ("bob", "c5x/", 1),
    ("alice", "c5o/", 1),
    ("alice", "c3-3\nOops, that hole was taken. Here, then.", 1),
    ("bob", "a5x/", 1),
    ("alice", "a3-4", 1),
    ("bob", "b4x/\nUp one level, and that is three in a line. Thanks for the game!", 2),
)


class _Players:
    """Alice and Bob's side of things: they send by SMTP, and read the daemon's Maildir."""

    def __init__(self, port: int, inbox: Path) -> None:
        self._port, self._inbox = port, inbox
        self._latest: dict[str, EmailMessage] = {}

    def send(self, name: str, body: str, expected: int) -> None:
        """Reply to this player's newest mail, if they have one."""
        click.secho(f"\n{f' {name} writes ':>>{WIDTH}}", fg="yellow", bold=True)
        click.secho(body, fg="yellow")
        sender = f"{name}@example.org"
        last = self._latest.get(sender)
        subject, answers = (f"Re: {last['Subject']}", last["Message-ID"]) if last else ("", "")
        with smtplib.SMTP("127.0.0.1", self._port, "localhost", _TIMEOUT_SECONDS) as smtp:
            raw = typed_mail(sender, Settings.address, subject, body, answers)
            smtp.sendmail(sender, [Settings.address], raw)
        mails = sorted(
            (self._next_mail() for _ in range(expected)), key=lambda m: m["To"] != sender
        )
        # Of two similar mails, only one is printed.
        for mail in mails:
            _show(mail, whole=mail is mails[-1])

    def _next_mail(self) -> EmailMessage:
        give_up = time.monotonic() + _TIMEOUT_SECONDS
        while not (path := min(self._inbox.glob("*"), default=None)):
            if time.monotonic() > give_up:
                raise Refusal("The demo's server did not answer.")
            time.sleep(0.01)
        mail = take_mail(path)
        self._latest[mail["To"]] = mail
        return mail


def take_mail(path: Path) -> EmailMessage:
    """Read a mail from a Maildir, and delete it there."""
    mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    path.unlink()
    return mail


def text_of(mail: EmailMessage) -> str:
    """The plain text, without its footer."""
    body = mail.get_body(("plain",))
    return body.get_content().partition(f"\n{tags.LABEL}")[0] if body else ""


def _show(mail: EmailMessage, *, whole: bool) -> None:
    name = mail["To"].partition("@")[0]
    click.secho(f"\n{f' {name} gets ':<<{WIDTH}}", fg="cyan", bold=True)
    click.secho(f"Subject: {mail['Subject']}", bold=True)
    if whole and (text := text_of(mail)):
        # The whole of every board would bury the story.
        in_full = "Board" not in mail["Subject"] or "Welcome" in text or "game is over" in text
        click.echo(f"\n{(text if in_full else _opening_of(text)).rstrip()}")


def _opening_of(board: str) -> str:
    """As far as the line that says whose turn it is, and then any words."""
    news, turn, _ = re.split(r"(?m)^(Turn [0-9]+: .*)", board, maxsplit=1)
    words = re.findall(r"(?m)^\w+ writes:\n(?:  .*\n)+", board)
    return "\n\n".join([news + turn, *words])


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
@web_option("Serve the web board instead, until Ctrl-C. Default: a free port.", "127.0.0.1:0")
def demo(web: str | None) -> None:
    """Start a real server in a temporary folder, and play a short game through it by SMTP."""
    if web:
        from pbm.commands._cli import demo_web

        demo_web.run(web)
        return
    with TemporaryDirectory(prefix="pbm-demo-") as home, _daemon(Path(home)) as port:
        click.echo(f"A pbm server is listening on 127.0.0.1:{port}, for this demo only.")
        players = _Players(port, Path(home, "Maildir", "new"))
        players.send("bob", "Hi, I'd like to play", 1)
        for name, body, expected in _REPLIES:
            players.send(name, body, expected)
    click.secho("\nYour turn: play the house in this terminal with", bold=True)
    click.echo(
        f"\n  {_program()} play octex\n\nor in a browser with\n\n  {_program()} demo --web\n"
    )


def _program() -> str:
    """As it was started, since it may not be on the PATH."""
    return sys.argv[0] if Path(sys.argv[0]).name == "pbm" else "pbm"
