"""What a reply means because it answers a tournament's letter, whose Subject it brings back."""

import re

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.tournament_mail import INVITATION, TOPIC
from pbm._tournaments import tournaments
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Tournament
from pbm._vocabulary import is_ordinary, words_in
from pbm.boards._registry import find_game
from pbm.commands._mail.replies.tournament_wishes import Wish, opening, wishes_in
from pbm.commands._mail.table import spelling_at, spellings

#: "Tournament entry" is the moderator's notice, whichever tournament it is about.
_SUBJECT = re.compile(rf"\bPBM {TOPIC} (?!entry\b)([\w-]+)( {INVITATION}(?: from (\w+))?)?")
_THIS_TABLE = re.compile(
    r"(?:show (?:me )?(?:the )?)?(?:tournament|(?:cross)?table|standings|bracket|results)\W*|show",
    re.IGNORECASE,
)
#: A wish in one's own words can start with one of these verbs. With any other, it is that command.
_ALSO_PROSE = ("enter", "withdraw", "climb", "signup", "join", "accept", "challenge")
#: Without the number of a board, these are meant of the tournament.
_FOR_BOARDS = ("join", "accept", "decline", "resign")


def tournament_of(request: Request) -> Tournament | None:
    found = _SUBJECT.search(request.mail.subject)
    return tournaments.find(request.home, found[1]) if found else None


def as_meant(request: Request, line: str, user: User) -> str:
    """The command for a reply's first line. Words that are none get the tournament's letter."""
    found, tournament = _SUBJECT.search(request.mail.subject), tournament_of(request)
    if not (found and tournament):
        return line
    words, verb = line.lower().split(), _verb_of(line)
    if words == ["rules"]:
        return f"{tournament.game} rules"
    if verb in ("", *_ALSO_PROSE) and (wish := _wish(request, user, tournament, found)):
        return wish
    if words[:1] == ["challenge"] and tournament.terms.format is Format.LADDER:
        return " ".join(["climb", tournament.name, *words[1:]])
    is_prose = verb in ("", "signup") or (verb in _FOR_BOARDS and not re.search("[0-9]", line))
    if is_prose or line.endswith("?") or _THIS_TABLE.fullmatch(line):
        return f"tournament {tournament.name}"
    return line


def is_unread(request: Request) -> bool:
    """Whether a reply gets the tournament's letter for want of a better answer."""
    line = request.mail.text.strip().partition("\n")[0].strip()
    asked = _THIS_TABLE.fullmatch(line) or _verb_of(line) == "tournaments"
    return bool(tournament_of(request)) and not asked


def _verb_of(line: str) -> str:
    """The name of the verb or the game that the line starts with, or ""."""
    words = line.lower().split()
    if name := spelling_at(words):
        return spellings()[name].name
    return words[0] if words and (find_game(words[0]) or words[0] == "all") else ""


def _wish(request: Request, user: User, tournament: Tournament, subject: re.Match[str]) -> str:
    """As a command, if it can be nothing else."""
    home, name, terms = request.home, tournament.name, tournament.terms
    paragraph = opening(request.mail.text)
    words = [word.lower() for word in words_in(paragraph)]
    rare = {word for word in words if not is_ordinary(word)} - {name.lower(), user.name.lower()}
    if any(tournaments.find(home, word) for word in rare):
        return ""
    players = [word for word in rare if users.find(home, word)]
    wishes = wishes_in(paragraph, [name.lower(), *players, *["with"] * bool(players)])
    enters = Wish.ENTER in wishes or (subject[2] and Wish.AGREE in wishes)
    if Wish.WITHDRAW in wishes:
        return "" if enters or players else f"withdraw {name}"
    if not players:
        partner = f" with {subject[3]}" if subject[3] else ""
        return f"enter {name}{partner}" if enters else ""
    other, *more = players
    before = words[words.index(other) - 1]
    if terms.format is Format.LADDER and Wish.CHALLENGE in wishes and not more and before != "with":
        return f"climb {name} {other}"
    is_partner = terms.partners > 1 and (before == "with" or other == (subject[3] or "").lower())
    return f"enter {name} with {other}" if enters and is_partner and not more else ""
