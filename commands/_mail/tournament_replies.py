"""What a reply means because it answers a tournament's letter, whose Subject it brings back."""

import re

from pbm._mail.inbound.request import Request
from pbm._mail.outbound.tournament_mail import INVITATION, TOPIC
from pbm._tournaments import tournaments
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Tournament

#: "Tournament entry" is the moderator's notice, whichever tournament it is about.
_SUBJECT = re.compile(rf"\bPBM {TOPIC} (?!entry\b)([\w-]+)( {INVITATION}(?: from (\w+))?)?")
_YES = re.compile(r"(?:yes|join|enter)(?:,? (?:please|thanks))?!*", re.IGNORECASE)


def tournament_of(request: Request) -> Tournament | None:
    found = _SUBJECT.search(request.mail.subject)
    return tournaments.find(request.home, found[1]) if found else None


def as_meant(request: Request, line: str) -> str:
    """To an invitation "yes" is "enter", and on a ladder "challenge" is "climb"."""
    found, tournament = _SUBJECT.search(request.mail.subject), tournament_of(request)
    if not (found and tournament):
        return line
    if found[2] and _YES.fullmatch(line):
        return f"enter {tournament.name}" + (f" with {found[3]}" if found[3] else "")
    verb, _, rival = line.partition(" ")
    if verb.lower() == "challenge" and tournament.terms.format is Format.LADDER:
        return f"climb {tournament.name} {rival}"
    return line
