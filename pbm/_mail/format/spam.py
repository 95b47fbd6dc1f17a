"""What a mail's headers and parts say against it. Only a stranger's first mail is judged by this.

A sender can forge any of these signs, but only to their own harm.
"""

import re

from pbm._mail.format.address import addresses_in
from pbm._mail.format.parts import Part

_VERDICT_HEADERS = ("x-spam", "x-spam-flag", "x-spam-status", "x-spam-action", "x-bogosity")
_VERDICT = re.compile(r"yes|true|spam|add header|rewrite subject")
_MICROSOFT_VERDICT = re.compile(r"\bSCL:[5-9]")
_SUBJECT_TAG = re.compile(r"[\[{(*<][^\]})>]{0,30}(?:spam|junk|phish)|^\W*spam\W*:", re.IGNORECASE)
_FAILED = re.compile(r"\b(?:dmarc|spf|compauth)=(?:soft|hard)?fail", re.IGNORECASE)
_PASSED = re.compile(r"\b(?:dmarc|dkim)=pass", re.IGNORECASE)
_SIGNATURES = re.compile(r"signature|pgp-keys|vcard")


def why_suspect(mail: Part, sender: str, subject: str) -> str:
    """A reason for the log, or "". `subject` still has its tags."""
    if (
        any(_VERDICT.match(mail.word(name)) for name in _VERDICT_HEADERS)
        or _MICROSOFT_VERDICT.search(mail.header("x-forefront-antispam-report"))
        or _SUBJECT_TAG.search(subject)
    ):
        return "a filter marked it as spam"
    results = " ".join(mail.headers("authentication-results")).lower()
    if "dmarc=fail" in results or (_FAILED.search(results) and not _PASSED.search(results)):
        return "it failed authentication"
    if sender not in (addresses_in(mail.header("reply-to")) or [sender]):
        return "it wants its answer at another address"
    if mail.has("list-unsubscribe"):
        return "it may be a newsletter"
    return ""


def has_files(mail: Part) -> bool:
    return any(
        not (part.kind.startswith(("text/plain", "text/html", "multipart/")))
        and not _SIGNATURES.search(part.kind)
        for part in mail.walk()
    )
