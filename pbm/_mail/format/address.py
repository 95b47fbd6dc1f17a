"""Mail addresses and message ids: finding them, and knowing which are safe to write."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
# The closing quote is optional so that a missing one costs one pass, not one for each quote.
_ASIDE = re.compile(r'"(?:[^"\\]|\\.)*"?|\((?:[^()\\]|\\.|\([^()]*\))*\)?')
_BRACKETED = re.compile(r"<([^<>]*)>")


def is_address(text: str) -> bool:
    """Whether this is an ASCII address that is safe in a header and in an SMTP command."""
    return (
        len(text) <= 254
        and not text.startswith("-")  # An option, to a sendmail program.
        and "=?" not in text  # An encoded word, which some readers decode even here.
        and _ADDRESS.fullmatch(text) is not None
    )


def without_asides(header: str) -> str:
    """A structured header without its quoted strings and comments."""
    return _ASIDE.sub(" ", header)


def addresses_in(header: str) -> list[str]:
    """The usable addresses of a From, To or Cc, in lower case."""
    found = []
    for mailbox in without_asides(header).replace(";", ",").split(","):
        for candidate in _BRACKETED.findall(mailbox) or [mailbox]:
            # What comes before a colon is the name of a group, or a route.
            address = candidate.rpartition(":")[2].strip()
            if is_address(address):
                found.append(address.lower())
    return found


def message_id_in(header: str) -> str:
    """The first id in the header, with its angle brackets, if it is safe to repeat."""
    if "<" not in header and "@" in header:
        header = f"<{header}>"
    found = _MESSAGE_ID.search(header)
    if found is None:
        return ""
    return "" if "=?" in found[0] else found[0]
