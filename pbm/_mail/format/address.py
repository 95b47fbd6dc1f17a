"""Mail addresses and message ids: finding them, and knowing which are safe to write."""

import re

from pbm._address_syntax import is_address, with_ascii_domain

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
# The closing quote is optional so that a missing one costs one pass, not one for each quote.
_ASIDE = re.compile(r'"(?:[^"\\]|\\.)*"?|\((?:[^()\\]|\\.|\([^()]*\))*\)?')
_BRACKETED = re.compile(r"<([^<>]*)>")


def without_asides(header: str) -> str:
    """A structured header without its quoted strings and comments."""
    return _ASIDE.sub(" ", header)


def addresses_in(header: str) -> list[str]:
    """The usable addresses of a From, To or Cc, in lower case."""
    found = []
    for mailbox in without_asides(header).replace(";", ",").split(","):
        for candidate in _BRACKETED.findall(mailbox) or [mailbox]:
            # What comes before a colon is the name of a group, or a route.
            address = with_ascii_domain(candidate.rpartition(":")[2].strip())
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
