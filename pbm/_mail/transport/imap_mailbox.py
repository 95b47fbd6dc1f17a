"""One connection to the mailbox. Everything here blocks, and nothing touches the database."""

import hashlib
import logging
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import (
    CapabilityError,
    IMAPClientAbortError,
    IMAPClientError,
    IMAPClientReadOnlyError,
    LoginError,
)
from imapclient.imapclient import JUNK

from pbm._errors import Refusal
from pbm._mail.format.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from pbm._mail.transport import credentials
from pbm._settings import ImapSettings
from pbm._text import DAY, plain

# At the debug level it prints whole mails, and so passwords.
logging.getLogger("imapclient").setLevel(logging.WARNING)

TIMEOUT = 30
#: Servers and routers drop a connection that has been silent for much longer.
_LONGEST_IDLE = 5 * 60
#: Servers limit the length of a command, and imaplib that of an answer.
_UIDS_IN_A_COMMAND = 500
_UIDS_IN_AN_ANSWER = 50_000
#: An IMAP keyword. No mail without it is ever deleted, since the folder may hold the owner's own.
_EXPIRES = "pbm-expires"


class Declined(Refusal):
    """The server said no to one request. The connection is still good."""


class Mailbox:
    def __init__(self, settings: ImapSettings) -> None:
        self.settings = settings
        self.security = credentials.security(
            settings, "starttls" if settings.port == 143 else "tls"
        )
        self.port = settings.port or (993 if self.security == "tls" else 143)
        self.can_idle = False
        self._client: Any = None
        self._hung_up = False
        self._folder = ""
        self._opened: dict[bytes, Any] = {}

    def connect(self) -> None:
        settings = self.settings
        if not settings.user:
            raise Refusal("imap.user is missing. It is usually the mailbox's address.")
        secret = credentials.secret(settings)
        context = None if self.security == "none" else credentials.tls_context(settings)
        self._client = IMAPClient(
            settings.host,
            self.port,
            ssl=self.security == "tls",
            ssl_context=context,
            timeout=TIMEOUT,
        )
        if self._hung_up:
            self.hang_up()
        if self.security == "starttls":
            self._client.starttls(context)
        self._log_in(secret)
        self.can_idle = self._client.has_capability("IDLE")

    def _log_in(self, secret: str) -> None:
        client, user = self._client, self.settings.user
        if credentials.uses_token(self.settings):
            log_in, advice = client.oauth2_login, "that the token is fresh and allows IMAP"
        else:
            log_in = client.login if (user + secret).isascii() else client.plain_login
            advice = "the password; many providers want an app password or an OAuth2 token"
        try:
            log_in(user, secret)
        except LoginError as error:
            said = _said(str(error).replace(secret, "..."))
            raise Refusal(f"Login refused ({said}). Check imap.user and {advice}.") from None

    def hang_up(self) -> None:
        """End the connection at once. This alone may be called while another call blocks."""
        self._hung_up = True
        if self._client:
            with suppress(OSError):
                # SSLSocket's own method would pull the TLS state from under a reader.
                socket.socket.shutdown(self._client.socket(), socket.SHUT_RDWR)

    def close(self) -> None:
        if self._client:
            with suppress(OSError, IMAPClientError):
                self._client.logout()
            with suppress(OSError):
                self._client.shutdown()

    def explain(self, error: Exception) -> str:
        """What went wrong, and what to try."""
        place = f"{self.settings.host}:{self.port}"
        if isinstance(error, ssl.SSLCertVerificationError):
            return (
                f"The certificate of {place} is not trusted ({error.verify_message}). "
                "Check imap.host, or name its authority's certificate in imap.ca_file."
            )
        if isinstance(error, ssl.SSLError | CapabilityError) and not self._opened:
            return f"{place} did not agree to {self.security.upper()}. Check imap.security."
        if isinstance(error, Refusal):
            return str(error)
        said = _said(getattr(error, "strerror", None) or error)
        if self._opened:
            return f"The connection to {place} failed ({said})."
        return f"Cannot talk to {place} ({said}). Check imap.host, imap.port and imap.security."

    def junk_folder(self) -> str:
        """Its name, or "" if there is none yet."""
        with _declining("The junk folder cannot be found"):
            if name := self.settings.junk_folder:
                return name if self._client.folder_exists(self._in_namespace(name)) else ""
            name = self._client.find_special_folder(JUNK) or ""
        return "" if name in (self.settings.folder, self.settings.done_folder) else name

    def open(self, folder: str, *, readonly: bool = False) -> int:
        """Make this the folder that the other methods work on, and return its UIDVALIDITY."""
        with _declining(f'The folder "{folder}" cannot be opened'):
            self._opened = self._client.select_folder(self._in_namespace(folder), readonly)
        self._folder = folder
        return int(self._opened[b"UIDVALIDITY"])

    @property
    def count(self) -> int:
        return int(self._opened[b"EXISTS"])

    def uids_from(self, first: int) -> list[int]:
        if not self.count:
            return []
        # "n:*" includes the last mail even if its UID is below n.
        found = self._search(["UID", f"{first}:*", "UNDELETED"])
        return sorted(uid for uid in found if uid >= first)

    def since(self, moment: float) -> list[int]:
        """With up to two days more, as IMAP compares only dates, and in any time zone."""
        return self._search(["SINCE", datetime.fromtimestamp(moment - DAY, UTC).date()])

    def with_subject(self, word: str) -> list[int]:
        return self._search(["SUBJECT", word])

    def _search(self, criteria: object) -> list[int]:
        with _declining(f'The folder "{self._folder}" cannot be searched'):
            return list(self._client.search(criteria))

    def fingerprints(self) -> dict[int, bytes]:
        """Eight bytes for each mail by UID, which stay the same when the UIDs change.

        They are empty for a mail that the server will not show.
        """
        prints: dict[int, bytes] = {}

        def fetch(some: Sequence[int]) -> None:
            wanted = "BODY.PEEK[HEADER.FIELDS (MESSAGE-ID DATE FROM SUBJECT)]"
            with _declining("Headers cannot be fetched"):
                answers = self._client.fetch(some, [wanted])
            for uid, answer in answers.items():
                words = sorted((_body(answer) or b"").lower().split())
                prints[uid] = hashlib.sha256(b" ".join(words)).digest()[:8]

        # Backwards, so that a mail deleted meanwhile cannot make us skip another.
        for last in range(self.count, 0, -_UIDS_IN_AN_ANSWER):
            uids = self._search(f"{max(1, last - _UIDS_IN_AN_ANSWER + 1)}:{last}")
            prints |= dict.fromkeys(_declined_among(uids, fetch), b"")
        return prints

    def read(self, uid: int) -> bytes | None:
        """The mail, with its flags untouched, or None if it has gone."""
        with _declining(f"Mail {uid} cannot be fetched"):
            raw, size = self._start_of(uid, MAX_HEADER_BYTES)
            if raw is not None and len(raw) >= MAX_HEADER_BYTES:
                if size > MAX_MAIL_BYTES:
                    # A refusal needs only the headers, and a length that is past the limit.
                    return raw.ljust(MAX_MAIL_BYTES + 1, b"\n")
                raw, _ = self._start_of(uid, MAX_MAIL_BYTES + 1)  # some sizes are estimates
            if raw is None and uid in self._client.search(["UID", uid]):
                raise IMAPClientError("the server sent no text")
        return raw

    def _start_of(self, uid: int, most: int) -> tuple[bytes | None, int]:
        answer = self._client.fetch([uid], ["RFC822.SIZE", f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
        return _body(answer), answer.get(b"RFC822.SIZE", 0)

    def put_away(self, uids: Sequence[int]) -> dict[int, Declined]:
        """Move these mails to the done folder, and return those that have to stay."""
        client, done = self._client, self._in_namespace(self.settings.done_folder)
        failure = f'Handled mail cannot be moved to "{done}"'

        def move(some: Sequence[int]) -> None:
            with _declining(failure):
                if client.has_capability("MOVE"):
                    client.move(some, done)
                    return
                client.copy(some, done)
                client.delete_messages(some, silent=True)
                # A plain EXPUNGE would also destroy whatever the owner has marked as deleted.
                if client.has_capability("UIDPLUS"):
                    client.uid_expunge(some)

        with _declining(failure):
            if not client.folder_exists(done):
                client.create_folder(done)
        return _declined_among(uids, move)

    def mark_to_expire(self, uid: int) -> None:
        with suppress(Declined), _declining("A keyword cannot be set"):  # some servers have none
            if self._client.has_capability("UIDPLUS"):
                self._client.add_flags([uid], [_EXPIRES], silent=True)

    def delete_expired(self, before: float) -> None:
        """From the done folder, which this leaves open."""
        client, done = self._client, self.settings.done_folder
        with _declining(f'Old mail cannot be deleted from "{done}"'):
            # A plain EXPUNGE would also destroy whatever the owner has marked as deleted.
            if client.has_capability("UIDPLUS") and client.folder_exists(self._in_namespace(done)):
                self.open(done)
                date = datetime.fromtimestamp(before, UTC).date()
                old = self._search(["KEYWORD", _EXPIRES, "BEFORE", date])
                for start in range(0, len(old), _UIDS_IN_A_COMMAND):
                    some = old[start : start + _UIDS_IN_A_COMMAND]
                    client.delete_messages(some, silent=True)
                    client.uid_expunge(some)

    def idle(self, seconds: float) -> None:
        """Wait until the open folder may have changed since it was opened."""
        # IDLE does not repeat news that came with the answer to an earlier command.
        before = self._opened
        self.open(self._folder)
        if any(before.get(key) != self._opened.get(key) for key in (b"UIDNEXT", b"EXISTS")):
            return
        try:
            with _declining("IDLE"):
                self._client.idle()
        except Declined:
            self.can_idle = False
            return
        began = time.monotonic()
        news = self._client.idle_check(min(seconds, _LONGEST_IDLE))
        self._client.idle_done()  # on a dead connection, only this raises
        if news:
            time.sleep(max(0, began + 0.05 - time.monotonic()))  # a chatty server must not spin us

    def _in_namespace(self, folder: str) -> str:
        """Some servers keep every folder under "INBOX."."""
        return folder if folder.upper().startswith("INBOX") else self._prefix + folder

    @cached_property
    def _prefix(self) -> str:
        personal = self._client.has_capability("NAMESPACE") and self._client.namespace().personal
        return personal[0][0] if personal and personal[0][0].upper().startswith("INBOX") else ""


@contextmanager
def _declining(what: str) -> Iterator[None]:
    try:
        yield
    except IMAPClientReadOnlyError:  # imaplib counts it as a broken connection
        raise Declined(f"{what} (it is read-only).") from None
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        raise Declined(f"{what} ({_said(error)}).") from None


def _said(error: object) -> str:
    """The server's words, fit for a log. imaplib leaves some as the repr of bytes."""
    text = str(error)
    return plain(text[2:-1] if text.startswith(("b'", 'b"')) else text)[:200].rstrip(".")


def _body(answer: dict[bytes, Any]) -> bytes | None:
    """Servers differ in how they spell the section that they send back."""
    return next((value for key, value in answer.items() if key.startswith(b"BODY[")), None)


def _declined_among(
    uids: Sequence[int], request: Callable[[Sequence[int]], None]
) -> dict[int, Declined]:
    """Make a request for many mails at once. One NO fails a whole batch, which is then halved."""
    if not uids:
        return {}
    if len(uids) <= _UIDS_IN_A_COMMAND:
        try:
            request(uids)
            return {}
        except Declined as refusal:
            if len(uids) == 1:
                return {uids[0]: refusal}
    half = len(uids) // 2
    return _declined_among(uids[:half], request) | _declined_among(uids[half:], request)
