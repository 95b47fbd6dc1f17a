"""Members' messages and reports, kept for the moderators' pages until one has dealt with them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound.chat_fingerprints import Remark
from pbm._matches import remarks
from pbm._matches.match import Match, by_id
from pbm._moderation import audit, moderators
from pbm._moderation.reports import Report, when
from pbm._text import DAY

DAYS = 90


class Message(NamedTuple):
    #: Unlike a row's number, it is never given out again, so an old page cannot close a new one.
    key: str
    id: int
    at: float
    sender: User
    words: str
    #: A report has some, and a message none.
    accused: list[User]
    #: What the server confirms that they said.
    quotes: list[tuple[User, str]]
    match: Match | None

    def report(self) -> Report:
        return {
            "key": self.key,
            "at": when(self.at),
            "from": self.sender.name,
            "words": self.words,
            "reported": [user.name for user in self.accused],
            "quotes": [f"{user.name}: {words}" for user, words in self.quotes],
            "game": self.match and f"{self.match.game} {self.match.board}",
        }


def keep(
    home: Home,
    sender: User,
    words: str,
    accused: Sequence[int] = (),
    quotes: Sequence[Remark] = (),
    match: Match | None = None,
) -> None:
    if not remarks.has_web_board(home):  # nobody could read it
        return
    row = {"user_id": sender.id, "at": home.now(), "words": words, "match_id": match and match.id}
    row |= {"accused": json.dumps(accused), "quotes": json.dumps(quotes, ensure_ascii=False)}
    home.db.table("moderator_inbox").insert(row)


def readers(home: Home, accused: Sequence[int]) -> list[User]:
    """An accused moderator reads a report only if there is no other."""
    everyone = moderators.everyone(home)
    return [user for user in everyone if user.id not in accused] or everyone


def waiting_for(home: Home, moderator: User | None) -> list[Message]:
    """The oldest first. With no moderator, as in the shell, it is all of them."""
    return [
        Message(
            home.sign("inbox", row["id"], row["at"], row["user_id"], row["words"]).hex()[:8],
            row["id"],
            row["at"],
            users.by_id(home, row["user_id"]),
            row["words"],
            [users.by_id(home, each) for each in json.loads(row["accused"])],
            [(users.by_id(home, author), words) for author, words in json.loads(row["quotes"])],
            by_id(home, row["match_id"]) if row["match_id"] else None,
        )
        for row in home.db.all("SELECT * FROM moderator_inbox ORDER BY id")
        if not moderator
        or any(each.id == moderator.id for each in readers(home, json.loads(row["accused"])))
    ]


def close(home: Home, moderator: User | None, key: str) -> None:
    with home.db.transaction():
        if not (message := next((m for m in waiting_for(home, moderator) if m.key == key), None)):
            raise Refusal("That has been dealt with already.")
        home.db.run("DELETE FROM moderator_inbox WHERE id = ?", message.id)
        kind = "report" if message.accused else "message"
        audit.record(home, f"{kind} close", message.sender.name)


def note_answered(home: Home, sender: User) -> None:
    """A report stays, since an answer to its writer does nothing about the accused."""
    home.db.run("DELETE FROM moderator_inbox WHERE user_id = ? AND accused = '[]'", sender.id)


def forget(home: Home, user: User) -> None:
    """What they wrote, and what others quoted of them."""
    home.db.run("DELETE FROM moderator_inbox WHERE user_id = ?", user.id)
    for number, quotes in home.db.all("SELECT id, quotes FROM moderator_inbox"):
        left = [quote for quote in json.loads(quotes) if quote[0] != user.id]
        sql = "UPDATE moderator_inbox SET quotes = ? WHERE id = ?"
        home.db.run(sql, json.dumps(left, ensure_ascii=False), number)


def expire(home: Home) -> None:
    with home.db.transaction():
        home.db.run("DELETE FROM moderator_inbox WHERE at < ?", home.now() - DAYS * DAY)
