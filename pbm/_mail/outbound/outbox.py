"""Putting letters into the outbox, in the same transaction as whatever they report."""

import secrets
from dataclasses import dataclass

from pbm._accounts import addresses, rations
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import CLOSING, REFERENCE_SUFFIX
from pbm._mail.outbound import bounces, tokens
from pbm._text import DAY

UNCONFIRMED_PER_DAY = 20
_DAYS_HELD = 7
_PLEASE_CONFIRM = (
    "Reply once to any mail from this server to confirm your address.\n"
    f"Until then it gets {UNCONFIRMED_PER_DAY} mails a day at most."
)


@dataclass(frozen=True)
class Draft:
    """A letter before it has a recipient.

    Its Subject must not read as a command, or an auto-responder that quotes it would run it.
    """

    subject: str
    text: str
    match_id: int | None = None
    #: The match's state, if a reply may act on it. Only for that player's own addresses.
    token: str = ""
    #: Names the position to draw.
    picture: str | None = None
    urgent: bool = False
    secret: bool = False
    #: Its reader has asked to be forgotten, so it leaves no trace in the log.
    anonymous: bool = False
    warning: str | None = None
    attachment_name: str = ""
    attachment: str = ""


def tell(home: Home, user: User, draft: Draft, threads: dict[str, str] | None = None) -> list[str]:
    """Write to each of a player's own addresses. `threads` has, by address, a mail to answer."""
    if user.status != "active":
        return []
    own = addresses.own(home, user.id)
    for address in own:
        send(home, address, draft, user, (threads or {}).get(address, ""))
    return own


def send(
    home: Home, address: str, draft: Draft, user: User | None = None, in_reply_to: str = ""
) -> None:
    text, moment = draft.text, home.now()
    if bounces.is_paused(home, address):
        _withhold(home, address, draft, "the address bounces")
        return
    if not addresses.is_confirmed(home, address):
        if (allowed := _first_moment_allowed(home, address, draft.urgent)) is None:
            _withhold(home, address, draft, "the unconfirmed address has had enough today")
            return
        moment = allowed
        if addresses.owners(home, address):
            text += f"\n\n{_PLEASE_CONFIRM}"
    settings = home.settings
    local, _, domain = settings.address.rpartition("@")
    board = (draft.match_id or 0) if draft.token else 0
    tag = tokens.tag(home, address, user.id if user else 0, board, draft.token)
    reference = secrets.token_hex(8)
    pictures = settings.mail.pictures if not user or user.pictures is None else user.pictures
    home.db.insert(
        "outbox",
        address=address,
        reference=reference,
        message_id=f"<{tag}.{reference}{REFERENCE_SUFFIX}@{domain}>",
        reply_to=f"{local}+{tag}@{domain}" if settings.mail.plus_addressing else "",
        in_reply_to=in_reply_to,
        subject=draft.subject,
        text=f"{text}\n\n{CLOSING}\n",
        html=user.html if user else True,
        attachment_name=draft.attachment_name,
        attachment=draft.attachment,
        match_id=draft.match_id,
        picture=draft.picture if pictures else None,
        urgent=draft.urgent,
        secret=draft.secret,
        anonymous=draft.anonymous,
        warning=draft.warning,
        written=home.now(),
        next_try=moment,
    )


def release(home: Home, address: str) -> None:
    """Let go what was held back while the address was unconfirmed."""
    sql = "UPDATE outbox SET next_try = ? WHERE address = ? AND attempts = 0"
    home.db.run(sql, home.now(), address)


def _first_moment_allowed(home: Home, address: str, may_wait: bool) -> float | None:
    """A turn mail waits for a day with room, so that a game never stalls in silence."""
    now = home.now()
    for ahead in range(_DAYS_HELD if may_wait else 1):
        day = int(now // DAY) + ahead
        if rations.allow(home, f"day {day} {address}", UNCONFIRMED_PER_DAY, (ahead + 1) * DAY):
            return max(now, day * DAY)
    return None


def _withhold(home: Home, address: str, draft: Draft, reason: str) -> None:
    mail_log.note(home, "out", address, draft.subject, f"not sent: {reason}", draft.match_id)
