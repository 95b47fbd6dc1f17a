"""The front mail server's verdict on who sent a mail (RFC 8601)."""

import re
from collections.abc import Iterator

from pbm._mail.format.address import without_asides
from pbm._mail.format.parts import Part

_RESULT = re.compile(r"\s*(dmarc|spf|dkim)(?:/\d+)?\s*=\s*(\w+)")


def is_distrusted(mail: Part, trusted_server: str) -> bool:
    """For each check, only the topmost verdict counts: the sender may have written any below."""
    verdicts: dict[str, set[str]] = {}
    for clauses in _reports(mail, trusted_server.lower()):
        reported: dict[str, set[str]] = {}
        for found in filter(None, map(_RESULT.match, clauses)):
            reported.setdefault(found[1], set()).add(found[2])
        verdicts = reported | verdicts
        if len(reported) > 1:  # a server that reports several checks at once writes no more
            break
    if "fail" in verdicts.get("dmarc", ()):
        return True
    outcomes = set().union(*verdicts.values())
    return "pass" not in outcomes and not outcomes.isdisjoint(["fail", "softfail", "hardfail"])


def _reports(mail: Part, trusted: str) -> Iterator[list[str]]:
    """The clauses of each header by that server or a host in its domain, within one hop."""
    topmost, begun = True, False
    for name, header in mail.items():
        if begun and name.lower() == "received":
            return
        if name.lower() != "authentication-results":
            continue
        clauses = without_asides(header).lower().split(";")
        server, *_ = clauses[0].split() or [""]
        if topmost and _RESULT.match(clauses[0]):  # Microsoft leaves its name out
            yield clauses
            return
        if f".{server}".endswith(f".{trusted}"):
            begun = True
            yield clauses[1:]
        topmost = False
