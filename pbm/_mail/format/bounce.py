"""What a bounce says: which of our letters it is about, and whether the address is dead."""

import logging
import re

from pbm._charsets import to_text
from pbm._mail.format.limits import BOUNCE_BYTES
from pbm._mail.format.model import REFERENCE_SUFFIX, Bounce
from pbm._mail.format.parts import Part

_REFERENCE = re.compile(rf"([0-9a-f]{{16}}){re.escape(REFERENCE_SUFFIX)}\b")
_ORIGINAL = re.compile(r"^(?:received|return-path|dkim-signature|x-pbm-mail):", re.I | re.M)
_STATUS = re.compile(r"(?<![\w.])([245]\.[0-7]\.\d{1,3})(?!\.?\d)")
_NOT_FAILED = re.compile(r"^action: *(?:delayed|delivered|relayed|expanded)", re.I | re.M)
#: RFC 3463: no such mailbox, no such host, bad syntax, moved, null MX, disabled, no route.
_DEAD = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.4.4"}
#: These are given for any reason at all, so the words must decide.
_VAGUE = {"5.0.0", "5.1.0", "5.2.0", "5.3.0", "5.4.0", "5.4.1", "5.5.0"}
_PASSING = re.compile(
    r"delayed|will (?:be )?(?:retr|keep trying|continue)|still trying|warning (?:message )?only"
    r"|temporar|quota|\bfull\b(?! (?:text|message|header))|storage|too (?:large|big|many)|\brate\b"
    r"|spam|policy|blocked|bl[ao]cklist|reputation|\b(?:spf|dkim|dmarc)\b|timed out",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(
    r"(?:unknown|no such|invalid|no valid) (?:user|recipient|mailbox|address)|(?:user|host) unknown"
    r"|(?:user|recipient|mailbox|address) (?:was )?not found|does(?: not|n't) exist",
    re.IGNORECASE,
)
#: The heuristic detectors are slow, and a reason is given in the first few lines.
_DETECTED_BYTES = 16 * 1024


def read_bounce(mail: Part, raw: bytes) -> Bounce:
    reports, originals = [], [mail.header("in-reply-to"), mail.header("references")]
    room = BOUNCE_BYTES
    for part in mail.walk():
        if not part.children and part.kind.startswith(("text/", "message/", "multipart/")):
            data = part.content[:room]
            room -= len(data)
            text = to_text(data, part.parameters.get("charset", ""))
            originals.append(text)
            if "rfc822" not in part.kind and part.kind != "text/html":
                reports.append(_ORIGINAL.split(text, maxsplit=1)[0])
    references = dict.fromkeys(_REFERENCE.findall("\n".join(originals)))
    return Bounce(_is_hard(raw, "\n".join(reports)), tuple(references))


def _is_hard(raw: bytes, report: str) -> bool:
    if _NOT_FAILED.search(report):
        return False
    status = next((code for code in _STATUS.findall(report) if code not in _VAGUE), None)
    if status == "5.2.1" and _PASSING.search(report):  # Also said of a mailbox that is too busy.
        return False
    if status:
        return status in _DEAD
    if _PASSING.search(report):
        return False
    return bool(_UNKNOWN.search(report)) or _detects_failure(raw[:_DETECTED_BYTES])


def _detects_failure(raw: bytes) -> bool:
    from email import message_from_bytes

    from flufl.bounce import all_failures

    logging.getLogger("flufl.bounce").disabled = True  # It logs a traceback for each odd mail.

    try:
        temporary, permanent = all_failures(message_from_bytes(raw))
    except Exception:  # Its detectors assume well-formed mail, and fail in many ways without it.
        return False
    return bool(permanent) and not temporary
