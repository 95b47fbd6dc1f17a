"""The latest talk and news at each board, for its players to read on the web.

News is what the record does not tell, such as a refused offer. Without the web board, only the
talk that a letter of chat shows is kept.
"""

import json
from dataclasses import asdict
from typing import NamedTuple

from pbm._accounts import blocking, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches import facts
from pbm._matches.actors import Player
from pbm._matches.change import Change
from pbm._matches.facts import DropReason, Fact, Line, Private, QueueDropped, Said
from pbm._matches.match import Match, State
from pbm._text import DAY

KEPT_DAYS = 30
MOST_KEPT = 20
MOST_NEWS = 3
#: The lines in a letter of chat, the new one among them.
MOST_IN_LETTER = 4

_WEB_BOARD = "served the web board"
_AT_BOARD = "FROM remarks WHERE user_id = ? AND match_id = ?"
_TALK, _NEWS = f"{_AT_BOARD} AND fact IS NULL", f"{_AT_BOARD} AND fact NOT NULL"
#: By the name that is stored.
_KINDS_OF_NEWS: dict[str, type[Fact]] = {
    "accepted": facts.Accepted,
    "rejected": facts.Rejected,
    "house declined": facts.HouseDeclinedDraw,
    "offer lapsed": facts.OfferLapsed,
    "void on time": facts.VoidOnTime,
    "queue dropped": QueueDropped,
    "queued move played": facts.QueuedMovePlayed,
    "queued move refused": facts.QueuedMoveRefused,
    "forced move played": facts.ForcedMovePlayed,
    "handed back": facts.HandedBack,
}
_NAMES_OF_NEWS = {kind: name for name, kind in _KINDS_OF_NEWS.items()}


class Remark(NamedTuple):
    name: str
    words: str
    at: float


def note_web_board(home: Home) -> None:
    """For the daemon to call as it starts: other processes cannot see `pbm serve --web`."""
    home.db.remember(_WEB_BOARD, bool(home.settings.web.listen))


def has_web_board(home: Home) -> bool:
    return bool(home.settings.web.listen or home.db.recall(_WEB_BOARD))


def react(change: Change) -> None:
    """Each reader has a copy, so that whoever takes over a seat sees nothing from before."""
    home, match = change.home, change.match
    if has_web_board(home):
        _keep_news(change)
    for said in change.all(Said):
        for seat in match.seats:
            listens = seat.user_id == said.user_id or match.is_in(seat) or match.position.over
            if seat.is_person and listens and not blocking.blocks(home, seat.user_id, said.user_id):
                _keep(match, seat.user_id, said.user_id, said.words)


def _keep_news(change: Change) -> None:
    """A player's news stays until they next do more than talk, or the game outdates it."""
    match, author = change.match, None
    is_over = match.state is State.OVER
    if isinstance(change.actor, Player):
        author = change.actor.user.id
    if not all(isinstance(fact, Said) for fact in change.facts):
        for seat in match.seats:
            if seat.user_id == author or is_over:
                match.home.db.run(f"DELETE {_NEWS}", seat.user_id, match.id)
            elif change.has(facts.Played):
                lapse = "json_extract(fact, '$[0]') = 'offer lapsed'"
                match.home.db.run(f"DELETE {_NEWS} AND {lapse}", seat.user_id, match.id)
    for fact in change.all(Fact):
        if not (name := _NAMES_OF_NEWS.get(type(fact))):
            continue
        if isinstance(fact, facts.OfferLapsed) and is_over:
            continue
        fields = asdict(fact)
        if isinstance(fact, QueueDropped):
            fields |= {"lines": [line.moves for line in fact.lines], "reason": fact.reason.name}
        for seat in [match.seats[fact.seat]] if isinstance(fact, Private) else match.seats:
            if seat.is_person:
                _keep(match, seat.user_id, author or seat.user_id, "", json.dumps([name, fields]))


def _keep(
    match: Match, reader: int | None, author: int | None, words: str, fact: str | None = None
) -> None:
    db, row = match.home.db, (reader, match.id, author, words, match.home.now(), fact)
    db.run("INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)
    most_talk = MOST_KEPT if has_web_board(match.home) else MOST_IN_LETTER
    rows, most = (_NEWS, MOST_NEWS) if fact else (_TALK, most_talk)
    old = f"SELECT id {rows} ORDER BY id DESC LIMIT -1 OFFSET {most}"
    db.run(f"DELETE FROM remarks WHERE id IN ({old})", reader, match.id)


def news(match: Match, user: User) -> list[Fact]:
    """The oldest first, and each only once."""
    rows = match.home.db.column(f"SELECT fact {_NEWS} ORDER BY id", user.id, match.id)
    found = []
    for name, fields in map(json.loads, dict.fromkeys(rows)):
        if (kind := _KINDS_OF_NEWS[name]) is QueueDropped:
            fields["lines"] = tuple(map(Line, fields["lines"]))
            fields["reason"] = DropReason[fields["reason"]]
        found.append(kind(**fields))
    return found


def at_board(match: Match, user: User) -> list[Remark]:
    """The oldest first."""
    home = match.home
    rows = home.db.all(f"SELECT author_id, words, at {_TALK} ORDER BY id", user.id, match.id)
    return [
        Remark(users.by_id(home, author_id).name, words, at)
        for author_id, words, at in rows
        if not blocking.blocks(home, user.id, author_id)
    ]


def forget(home: Home, user: User) -> None:
    """What they could read, and what they said."""
    home.db.run("DELETE FROM remarks WHERE ?1 IN (user_id, author_id)", user.id)


def expire(home: Home) -> None:
    home.db.run("DELETE FROM remarks WHERE at < ?", home.now() - KEPT_DAYS * DAY)
