"""A mail as a player's client would write it, for commands that come from a terminal."""

import secrets
from base64 import b64encode, encodebytes
from email.utils import formatdate


def typed_mail(sender: str, to: str, subject: str, body: str = "", in_reply_to: str = "") -> bytes:
    """Encoded throughout, so that no text can pass for a header."""
    head = [
        f"From: {sender}",
        f"To: {to}",
        f"Date: {formatdate()}",
        f"Message-ID: <{secrets.token_hex(16)}@typed.invalid>",
        *([f"In-Reply-To: {in_reply_to}"] if in_reply_to else []),
        f"Subject: =?utf-8?b?{b64encode(subject.encode(errors='replace')).decode()}?=",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: base64",
    ]
    text = encodebytes(body.encode(errors="replace")).decode()
    return "\r\n".join([*head, "", *text.splitlines(), ""]).encode()
