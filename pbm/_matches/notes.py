"""A player's private note on a match. It belongs to the person, so a replacement never sees it."""

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.match import Match

MAX_LENGTH = 2000


def note_of(match: Match, user_id: int | None) -> str:
    sql = "SELECT text FROM notes WHERE user_id = ? AND match_id = ?"
    return match.home.db.value(sql, user_id, match.id) or ""


def keep(match: Match, user: User, text: str) -> None:
    """In place of the last one. An empty text removes it."""
    match.seat_of(user)  # called for its refusal
    match.require_started()
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A note may have {MAX_LENGTH:,} characters at most.")
    db = match.home.db
    db.run("DELETE FROM notes WHERE user_id = ? AND match_id = ?", user.id, match.id)
    if text:
        db.run("INSERT INTO notes VALUES (?, ?, ?)", user.id, match.id, text)


def forget(home: Home, user: User) -> None:
    home.db.run("DELETE FROM notes WHERE user_id = ?", user.id)
