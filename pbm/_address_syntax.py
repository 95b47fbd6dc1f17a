"""What counts as a mail address."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")


def is_address(text: str) -> bool:
    """Whether this is an ASCII address that is safe in a header and in an SMTP command."""
    return (
        len(text) <= 254
        and not text.startswith("-")  # An option, to a sendmail program.
        and "=?" not in text  # An encoded word, which some readers decode even here.
        and _ADDRESS.fullmatch(text) is not None
    )


def mention_of(address: str) -> re.Pattern[str]:
    """Finds the address in prose, but not a longer one that contains it."""
    return re.compile(rf"(?<![\w.+-]){re.escape(address)}(?!\.?[\w-])", re.IGNORECASE)


def blank_out(address: str, text: str) -> str:
    return mention_of(address).sub("(erased)", text)
