"""Signed, encrypted and wrapped mail. Signatures are stepped over, and never checked."""

import re

from pbm._mail.format.parts import Part

_SIGNED = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----[ \t]*\n(?:\w+: .*\n)*", re.MULTILINE)
_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"
_ESCAPE = re.compile(r"^- ", re.MULTILINE)
_ENCRYPTED = "-----BEGIN PGP MESSAGE-----"

_UNENCRYPTED = "Your mail is encrypted, so the server cannot read it. Send it again unencrypted."
_UNSIGNED = (
    "Your mail is sealed with S/MIME, so the server cannot read it. Send it again without "
    'encryption, and either unsigned or signed as "clear text".'
)
_NO_RICH_TEXT = (
    "Your mail came in Outlook's own Rich Text format (winmail.dat), which the server cannot "
    "read. Choose Plain Text or HTML under Format Text, and send it again."
)
_BY_KIND = {
    "multipart/encrypted": _UNENCRYPTED,
    "application/pgp-encrypted": _UNENCRYPTED,
    "application/pkcs7-mime": _UNSIGNED,
    "application/x-pkcs7-mime": _UNSIGNED,
    "application/ms-tnef": _NO_RICH_TEXT,
    "application/vnd.ms-tnef": _NO_RICH_TEXT,
}
_BY_FILE = {"smime.p7m": _UNSIGNED, "winmail.dat": _NO_RICH_TEXT}


def without_armour(text: str) -> str:
    """The text inside an inline PGP signature (RFC 4880, section 7)."""
    opening = _SIGNED.search(text)
    if opening is None:
        return text
    signed = text[opening.end() :].partition(_SIGNATURE)[0]
    return text[: opening.start()] + _ESCAPE.sub("", signed)


def why_unopened(mail: Part, text: str) -> str:
    """A sentence for the sender if their words are in a form that cannot be read, or ""."""
    if text:
        return _UNENCRYPTED if text.lstrip().startswith(_ENCRYPTED) else ""
    for part in mail.walk():
        name = part.parameters.get("name", "").lower()
        if reason := _BY_KIND.get(part.kind) or _BY_FILE.get(name):
            return reason
    return ""
