"""Fingerprints of what players say to each other, so that a report can quote it truly.

The words are not kept. A reporter's mail brings them back, among much that the moderators must not
get, such as the reporter's own cards. Only a run of words that fits a fingerprint is taken from it.
"""

import re
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches.change import Change
from pbm._matches.facts import Said
from pbm._matches.match import Match
from pbm._text import DAY, plain

KEPT_DAYS = 30
#: A search reads so many words of a mail, for so many of the latest remarks.
_MOST_WORDS, _MOST_REMARKS = 8000, 20
#: A text that repeats one opening has no more of its runs hashed in full.
_MOST_TRIES = 20
_OPENING = 3


class Remark(NamedTuple):
    author_id: int
    words: str


def at_board(match: Match) -> str:
    return f"board {match.id}"


def to_reader(user: User) -> str:
    return f"user {user.id}"


def react(change: Change) -> None:
    for fact in change.all(Said):
        if fact.user_id:
            keep(change.home, at_board(change.match), fact.user_id, fact.words)


def keep(home: Home, place: str, author_id: int, text: str) -> None:
    if home.settings.club.moderators and (words := _words(text)):
        marks = home.sign("said", *words[:_OPENING]), home.sign("said", *words)
        row = (place, author_id, home.now(), len(words), *marks)
        home.db.run("INSERT INTO said VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)


def found_in(home: Home, place: str, text: str, reader: User) -> list[Remark]:
    """What others have said there, as far as this text repeats it. The oldest first."""
    sql = "SELECT * FROM said WHERE place = ? AND author_id <> ? ORDER BY id DESC LIMIT ?"
    rows, words = home.db.all(sql, place, reader.id, _MOST_REMARKS), _words(text)[:_MOST_WORDS]
    starts: dict[bytes, list[int]] = {}
    for size in {min(row["length"], _OPENING) for row in rows}:
        for start in range(len(words) - size + 1):
            starts.setdefault(home.sign("said", *words[start : start + size]), []).append(start)
    found = []
    for row in reversed(rows):
        for start in starts.get(row["opening"], [])[:_MOST_TRIES]:
            if home.sign("said", *(run := words[start : start + row["length"]])) == row["mark"]:
                found.append(Remark(row["author_id"], " ".join(run)))
    return list(dict.fromkeys(found))


def expire(home: Home) -> None:
    home.db.table("said").delete_where("at < ?", [home.now() - KEPT_DAYS * DAY])


def _words(text: str) -> list[str]:
    """As they stand after any folding and quoting."""
    return re.findall(r"[^ >]+", plain(text))
