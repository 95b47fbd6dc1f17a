"""A reply to a tournament's letter: a wish to enter, to withdraw or to challenge, or a command.

One clause must state the wish and hold nothing else but manners. A question, a condition or a
denial anywhere in the paragraph makes it no wish.
"""

import re
from collections.abc import Collection

from pbm._accounts import users
from pbm._mail.inbound.request import Request
from pbm._prompts.kinds import TournamentLetter
from pbm._tournaments import entries, tournaments
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Tournament
from pbm._vocabulary import (
    around,
    asks,
    folded,
    has,
    is_a,
    is_courtesy,
    is_doubtful,
    is_only,
    is_ordinary,
    words_in,
    yes_or_no,
)
from pbm.boards._registry import game_name
from pbm.commands._mail.newcomers.names import sounds_like_no
from pbm.commands._mail.replies import commands, everyday_requests
from pbm.commands._mail.replies.intents import Do, Intents
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.table import spelling_at, spellings, surely_names_game
from pbm.commands._mail.tournaments import answer_unread

_SUBJECT_OF_1_1 = re.compile(r"\bPBM Tournament (?!entry\b)([\w-]+)( invitation(?: from (\w+))?)?")
#: A wish in one's own words can start with one of these verbs. With any other, it is that command.
_ALSO_PROSE = ("enter", "withdraw", "climb", "signup", "join", "accept", "challenge")
#: Without the number of a board, these are meant of the tournament.
_FOR_BOARDS = ("join", "accept", "decline", "resign")
_MOST_READ = 400


@reads(TournamentLetter)
def read(prompt: TournamentLetter, reply: Reply) -> Intents:
    tournament, line = tournaments.by_id(reply.home, prompt.tournament_id), reply.line
    words, verb = line.lower().split(), _verb_of(line)
    is_prose = verb in ("", "signup") or (verb in _FOR_BOARDS and not re.search("[0-9]", line))
    may_be_wish = verb in ("", *_ALSO_PROSE) or yes_or_no(line)  # "confirm" is a verb too

    def unread() -> Intents:
        leaves = has(reply.text, "wish to withdraw")
        declines = sounds_like_no(reply.text) or (leaves and not asks(reply.text))
        terms = Do(answer_unread, prompt, declines=declines)
        is_invited = prompt.invites and not entries.is_in(reply.home, tournament, reply.user)
        if is_invited and (declines or leaves):
            return [terms]  # "too busy" asks for no vacation, and there is nothing to leave
        offer = everyday_requests.in_mail(reply.request, reply, reply.text)
        return [terms, *offer] if is_invited else offer or [terms]

    if words == ["rules"]:
        line = f"{tournament.game} rules"
    elif may_be_wish and (wish := _wish(prompt, reply, tournament)):
        line = wish
    elif words[:1] == ["challenge"] and tournament.terms.format is Format.LADDER:
        line = " ".join(["climb", tournament.name, *words[1:]])
    elif is_only(line, "wish for the table"):
        line = f"tournament {tournament.name}"
    elif is_prose or words[1:3] == ["me", "and"] or line.endswith("?"):
        return unread()
    return commands.read(reply, unread, line)


def as_release_1_1_sent(request: Request) -> TournamentLetter | None:
    """Its tournament letters had no prompt, so only their Subject tells."""
    found = _SUBJECT_OF_1_1.search(request.mail.subject)
    if not (found and (tournament := tournaments.find(request.home, found[1]))):
        return None
    partner = users.find(request.home, found[3] or "")
    return TournamentLetter(tournament.id, bool(found[2]), partner.id if partner else None)


def wishes_in(text: str, names: Collection[str]) -> set[str]:
    """`names` are the further words that a wish may hold, in lower case."""
    if "?" in (paragraph := _opening(text)) or has(paragraph, "hedge") or is_doubtful(text):
        return set()
    clauses = re.split(r"[.,;:!\n]| - ", paragraph)
    says_no = False in map(yes_or_no, clauses)  # as "OK, no thanks" does
    stated = {
        wish
        for clause in clauses
        for wish in ("withdraw", "enter", "challenge", *["accept"] * (not says_no))
        if (rest := around(clause, f"wish to {wish}"))
        and all(
            word in map(folded, names) or is_courtesy(word) or is_a(word, "around a wish")
            for word in [*rest[0], *rest[1]]
        )
    }
    # "Yes, with Bob" is a yes too.
    unnamed = re.sub(r"[\w-]+", lambda word: word[0] * (word[0].lower() not in names), paragraph)
    return stated | {"accept"} if yes_or_no(unnamed) and not says_no else stated


def _opening(text: str) -> str:
    """The first paragraph that is more than a greeting."""
    for paragraph in re.split(r"\n\s*\n", text.strip()[:_MOST_READ]):
        words = words_in(paragraph)
        if words and not (is_a(words[0], "greeting") and len(words) <= 2):
            return paragraph
    return ""


def _verb_of(line: str) -> str:
    """The name of the verb or the game that the line starts with, or ""."""
    words = line.lower().split()
    if name := spelling_at(words):
        return spellings()[name].name
    is_game = surely_names_game(words) or (spelling_at(words[1:]) and game_name(words[0]))
    return words[0] if words and (is_game or words[0] == "all") else ""


def _wish(prompt: TournamentLetter, reply: Reply, tournament: Tournament) -> str:
    """As a command, if it can be nothing else."""
    home, name, terms = reply.home, tournament.name, tournament.terms
    words = [word.lower() for word in words_in(_opening(reply.text))]
    own = {name.lower(), reply.user.name.lower()}
    rare = {word for word in words if not is_ordinary(word)} - own
    if any(tournaments.find(home, word) for word in rare):
        return ""
    players = [word for word in rare if users.find(home, word)]
    wishes = wishes_in(reply.text, [name.lower(), *players, *["with"] * bool(players)])
    enters = "enter" in wishes or (prompt.invites and "accept" in wishes)
    asker = users.by_id(home, prompt.partner_id).name.lower() if prompt.partner_id else ""
    if "withdraw" in wishes:
        return "" if enters or players else f"withdraw {name}"
    if not players:
        return f"enter {name}" + f" with {asker}" * bool(asker) if enters else ""
    other, *more = players
    before = words[words.index(other) - 1]
    if terms.format is Format.LADDER and "challenge" in wishes and not more and before != "with":
        return f"climb {name} {other}"
    is_partner = terms.partners > 1 and (before == "with" or other == asker)
    return f"enter {name} with {other}" if enters and is_partner and not more else ""
