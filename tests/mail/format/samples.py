"""Mails and letters for the tests of reading and writing."""

from dataclasses import replace

from pbm._mail.format.model import Letter
from pbm._mail.format.read import read_mail
from pbm._views.quote_markers import BOARD_OPENING, CLOSING

SERVER = "pbm@example.org"
REFERENCE = "0123456789abcdef"
BOARD = f"""\
{BOARD_OPENING}Octex Board 101

It is alice's turn.

     a b c
  1  . X .   <- last move
  2  . . O

bob writes:
resign

To move, reply with a line such as:
a1o/
{CLOSING}
"""


def letter(**changes):
    usual = Letter(
        to="alice@example.org",
        subject="Octex Board 101 alice #7",
        text=BOARD,
        reference=REFERENCE,
        message_id=f"<token.{REFERENCE}.pbm@example.org>",
        written=1_700_000_000,
    )
    return replace(usual, **changes)


def mail(body="", **headers):
    """A mail's bytes. `content_type=` writes Content-Type, and None leaves a header out."""
    usual = {
        "from_": "Alice <alice@example.org>",
        "to": SERVER,
        "subject": "Re: Octex Board 101 alice #7",
        "message_id": "<1@example.org>",
    }
    head = "".join(
        f"{name.strip('_').replace('_', '-').title()}: {value}\r\n"
        for name, value in (usual | headers).items()
        if value is not None
    )
    data = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode()
    return head.encode() + b"\r\n" + data


def read(body="", **headers):
    return read_mail(mail(body, **headers))


def multipart(*parts, boundary="b"):
    return "".join(f"--{boundary}\n{part}\n" for part in parts) + f"--{boundary}--\n"


def marked(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))
