"""What a bounce says: which of our letters it is about, and whether the address is dead."""

import re

from pbm._charsets import to_text
from pbm._mail.format.limits import BOUNCE_BYTES
from pbm._mail.format.model import REFERENCE_SUFFIX, Bounce
from pbm._mail.format.parts import Part

_REFERENCE = re.compile(rf"([0-9a-f]{{16}}){re.escape(REFERENCE_SUFFIX)}\b")
_ORIGINAL = re.compile(r"^(?:received|return-path|dkim-signature|x-pbm-mail):", re.I | re.M)
_STATUS = re.compile(r"(?<![\w.])([245]\.[0-7]\.\d{1,3})(?!\.?\d)")
_NOT_FAILED = re.compile(r"^action: *(?:delayed|delivered|relayed|expanded)", re.I | re.M)
_FAILED = re.compile(r"^action: *failed", re.I | re.M)
_DELAYED = re.compile(
    r"delayed|will (?:be )?(?:retr|keep trying|continue)|still trying|warning (?:message )?only",
    re.IGNORECASE,
)
#: RFC 3463: no such mailbox, no such host, bad syntax, moved, null MX, disabled, no route.
_DEAD = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.4.4"}
#: These are given for any reason at all, so the words must decide.
_VAGUE = {"5.0.0", "5.1.0", "5.2.0", "5.3.0", "5.4.0", "5.4.1", "5.5.0"}
_PASSING = re.compile(
    r"temporar|quota|\bfull\b(?! (?:text|message|header))|storage|too (?:large|big|many)|\brate\b"
    r"|spam|policy|blocked|bl[ao]cklist|reputation|\b(?:spf|dkim|dmarc)\b|timed out",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(
    r"(?:unknown|no such|invalid|no valid) (?:user|recipient|mailbox|address)|(?:user|host) unknown"
    r"|(?:user|recipient|mailbox|address) (?:was )?not found"
    r"|\b(?:user|recipient|mailbox|address|e-?mail account|domain)\b.{0,80}does(?: not|n't) exist",
    re.IGNORECASE,
)
#: Postfix, for one, refuses our own address with the words that it has for a recipient's.
_ABOUT_US = re.compile(r"\b(?:sender|from|return)[- ](?:address|verif|path|domain)", re.IGNORECASE)


def read_bounce(mail: Part) -> Bounce:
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
    report = "\n".join(reports)
    delayed = not _FAILED.search(report) and any(p.search(report) for p in (_NOT_FAILED, _DELAYED))
    told = f"{mail.header('x-failed-recipients')} {report}".lower()
    words = re.split(r"""[\s<>()\[\]"',;:]+""", told)
    named = tuple(dict.fromkeys(word.rstrip(".") for word in words if "@" in word))[:20]
    return Bounce(not delayed and says_no_such_user(report), tuple(references), delayed, named)


def says_no_such_user(report: str) -> bool:
    """Whether a refusal or a bounce says so plainly. Words that we do not know blame nobody."""
    if _ABOUT_US.search(report):
        return False
    status = next((code for code in _STATUS.findall(report) if code not in _VAGUE), None)
    if status and status != "5.2.1":  # which is also said of a mailbox that is too busy
        return status in _DEAD
    return not _PASSING.search(report) and bool(status or _UNKNOWN.search(report))
