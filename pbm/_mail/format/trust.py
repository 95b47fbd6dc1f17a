"""The front mail server's verdict on who sent a mail (RFC 8601)."""

import re
from collections.abc import Iterable

from pbm._mail.format.address import without_asides

_RESULT = re.compile(r"\s*(dmarc|spf|dkim)(?:/\d+)?\s*=\s*(\w+)")


def is_distrusted(results: Iterable[str], trusted_server: str) -> bool:
    """Only the server's topmost header counts: the sender may have written any below it."""
    for header in results:
        server, *clauses = without_asides(header).lower().split(";")
        if server.split()[:1] == [trusted_server.lower()]:
            return _failed({(found[1], found[2]) for found in map(_RESULT.match, clauses) if found})
    return False


def _failed(verdicts: set[tuple[str, str]]) -> bool:
    if ("dmarc", "fail") in verdicts:
        return True
    outcomes = {outcome for _, outcome in verdicts}
    return "pass" not in outcomes and not outcomes.isdisjoint(["fail", "softfail", "hardfail"])
