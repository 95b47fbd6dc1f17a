"""From the bytes of a mail to what its sender meant."""

import re
from collections.abc import Sequence
from email.utils import mktime_tz, parsedate_tz
from hashlib import sha256

from pbm._mail.format import limits, spam, tags
from pbm._mail.format.address import addresses_in, message_id_in
from pbm._mail.format.automatic import BOUNCE, is_reaction, why_automatic
from pbm._mail.format.body import small_files
from pbm._mail.format.bounce import read_bounce
from pbm._mail.format.encoded_words import decode_words
from pbm._mail.format.encrypted import why_unopened
from pbm._mail.format.model import Mail
from pbm._mail.format.new_text import NewText, read_new_text
from pbm._mail.format.parts import Part, parse, parse_start
from pbm._mail.format.signatures import Sender
from pbm._mail.format.subject import read_subject
from pbm._mail.format.trust import is_distrusted

_RECIPIENT_HEADERS = ("to", "cc", "delivered-to", "x-original-to")
_DELIVERY_HEADERS = ("delivered-to", "x-original-to", "x-forwarded-for", "resent-from")
#: In a Received header (RFC 5321, section 4.4).
_RECEIVED_FOR = re.compile(r"\bfor\s{1,20}<?([^\s<>;]{3,254})")


def read_mail(
    raw: bytes,
    *,
    envelope_from: str | None = None,
    envelope_to: Sequence[str] = (),
    trusted_server: str = "",
    club: str = "",
) -> Mail:
    """Read any bytes at all. A mail past a limit has a `fault` and no text.

    `envelope_from` is "" or "<>" for the null sender, and None if it is not known. `club` is the
    name that our letters come from.
    """
    try:
        mail, fault = parse(raw), ""
    except limits.PastLimit as refusal:
        mail, fault = parse_start(raw), str(refusal)
    senders = set(addresses_in(",".join(mail.headers("from"))))
    sender = senders.pop() if len(senders) == 1 else ""
    from_header = mail.header("from")
    sender_name = decode_words(from_header[:500].rpartition("<")[0]).strip(' "')
    whole_subject = decode_words(mail.header("subject"))
    short_subject = whole_subject[: limits.MAX_SUBJECT_CHARS]
    subject = read_subject(tags.remove(short_subject))
    unsubscribe = "" if subject.prefixed else tags.unsubscribe_code(subject.text)
    # Clients mark this mail as automatic, though a person pressed the button.
    automatic = "" if unsubscribe else why_automatic(mail, sender, short_subject, envelope_from)

    written = NewText()
    try:
        if not fault:
            most = limits.MAX_SUBJECT_CHARS
            limits.check(len(whole_subject), most, "characters in its Subject", "with fewer")
            written = read_new_text(mail, Sender(sender, sender_name), club)
    except limits.PastLimit as refusal:
        fault = str(refusal)
    # Some clients attach the original to a reply too, so a prefix has the last word.
    encloses = not subject.prefixed and any(part.kind == "message/rfc822" for part in mail.walk())

    unopened = "" if fault else why_unopened(mail, "".join(written.passages))
    passages = () if unopened else written.passages
    text = "\n\n".join(passages).strip()
    if not automatic and is_reaction(mail, text):
        automatic = "a reaction"
    message_id, date = mail.header("message-id"), mail.header("date")
    dated, utc_offset = _moment_and_offset(date)
    identity = (sender, message_id, date, subject.prefixed, subject.text, text)
    return Mail(
        sender=sender,
        sender_name=sender_name,
        unanswerable=not (sender or automatic) and "@" in from_header,
        subject=subject.text,
        prefixed=subject.prefixed,
        forwarded=subject.forwarded or written.forwarded or encloses,
        text=text,
        whole=written.whole,
        first_passage=passages[0] if passages else "",
        below_quote=written.below_quote,
        message_id=message_id_in(message_id),
        parent_tags=tags.tags_in(mail.header("in-reply-to")),
        thread_tags=tags.tags_in(" ".join(reversed(mail.header("references").split("<")))),
        shown_tags=tags.tags_in(f"{short_subject}\n{written.whole}"),
        recipients=_recipients(mail, envelope_to),
        addressed=tuple(addresses_in(f"{mail.header('to')},{mail.header('cc')}")),
        delivered_to=_delivered_to(mail),
        dated=dated,
        utc_offset=utc_offset,
        automatic=automatic,
        bounce=read_bounce(mail) if automatic == BOUNCE else None,
        unsubscribe=unsubscribe,
        distrusted=bool(trusted_server) and is_distrusted(mail, trusted_server),
        suspect=spam.why_suspect(mail, sender, short_subject),
        has_files=spam.has_files(mail),
        files=small_files(mail),
        identity=sha256("\n".join(map(str, identity)).encode()).digest(),
        fault=fault or unopened,
        unopened=bool(unopened),
    )


def _recipients(mail: Part, envelope_to: Sequence[str]) -> tuple[str, ...]:
    found = [address.strip("<> ").lower() for address in envelope_to]
    for name in _RECIPIENT_HEADERS:
        for header in mail.headers(name):
            found += addresses_in(header)
    return tuple(dict.fromkeys(found))


def _delivered_to(mail: Part) -> tuple[str, ...]:
    traces = " ".join(header for name in _DELIVERY_HEADERS for header in mail.headers(name))
    received = _RECEIVED_FOR.findall(" ".join(mail.headers("received")))
    return tuple(addresses_in(",".join([*traces.split(), *received])))


def _moment_and_offset(date: str) -> tuple[float | None, int | None]:
    try:
        fields = parsedate_tz(date[:100])
        return (float(mktime_tz(fields)), fields[9]) if fields else (None, None)
    except (ValueError, OverflowError, IndexError):
        return None, None
