"""What a player has not been mailed yet, under `mail turns` or `daily`. Their next mail tells it.

Moves are not copied, as the record has them: only the place to tell them from is kept.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches.facts import Fact, Played, Recalled, RecalledSecret, Said
from pbm._matches.match import Match
from pbm._views import wording
from pbm._views.matches import Viewer, known_facts, word_for


class _Kind(StrEnum):
    #: The text is the index of the first step that has not been told.
    STEPS = "steps"
    SENTENCE = "sentence"
    SECRET = "secret"
    WORDS = "words"
    #: No news, but a mark that a letter is due as soon as there is time to write it.
    OWED = "owed"


def hold(
    match: Match, viewer: Viewer, facts: Sequence[Fact], *, pressing: bool, owed: bool = False
) -> None:
    """News that is `pressing` is reason enough for a daily mail."""
    if viewer.seat is None and users.mail_is_off(match.home, viewer.user_id):
        return  # a watcher's news would pile up for ever
    items: list[tuple[_Kind, object, int | None]] = [(_Kind.STEPS, _first_step(match, facts), None)]
    if owed:
        items.append((_Kind.OWED, "", None))
    for fact in known_facts(match, viewer, facts):
        if isinstance(fact, Said):
            if fact.user_id != viewer.user_id:
                items.append((_Kind.WORDS, fact.words, fact.user_id))
        elif sentence := wording.recalled(fact, partial(word_for, match, viewer)):
            items.append((_Kind.SENTENCE, sentence, None))
        elif sentence := wording.secret(fact):
            items.append((_Kind.SECRET, sentence, None))
    match.home.db.conn.executemany(
        "INSERT INTO held_news (user_id, match_id, pressing, kind, text, author_id) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        ((viewer.user_id, match.id, pressing, *item) for item in items),
    )


def take(match: Match, viewer: Viewer, facts: Sequence[Fact] = ()) -> Sequence[Fact]:
    """These facts, with all that was held back in front of them. It is held no longer."""
    db, key = match.home.db, (viewer.user_id, match.id)
    sql = (
        "SELECT kind, text, author_id FROM held_news WHERE user_id = ? AND match_id = ? ORDER BY id"
    )
    if not (rows := db.all(sql, *key)):
        return facts
    db.run("DELETE FROM held_news WHERE user_id = ? AND match_id = ?", *key)
    first = _first_step(match, facts)
    earlier: list[Fact] = []
    for kind, text, author_id in rows:
        if kind == _Kind.STEPS:
            first = min(first, int(text))  # a take-back moves it back
        elif kind == _Kind.WORDS:
            earlier.append(Said(users.by_id(match.home, author_id).name, author_id, text))
        elif kind == _Kind.SENTENCE:
            earlier.append(Recalled(text))
        elif kind == _Kind.SECRET and viewer.seat is not None:
            earlier.append(RecalledSecret(viewer.seat, text))
    moves = map(Played, match.position.steps[first:])
    return [*earlier, *moves, *(fact for fact in facts if not isinstance(fact, Played))]


def _first_step(match: Match, facts: Sequence[Fact]) -> int:
    return max(0, len(match.position.steps) - sum(isinstance(fact, Played) for fact in facts))


def matches_of(home: Home, user: User) -> dict[int, bool]:
    """The id of each match with news for this player, and whether any of it is pressing."""
    sql = "SELECT match_id, max(pressing) FROM held_news WHERE user_id = ? GROUP BY match_id"
    return {match_id: bool(pressing) for match_id, pressing in home.db.run(sql, user.id)}


def owed(home: Home, most: int = -1) -> list[tuple[int, int]]:
    """The readers and matches whose letters are due, those that have waited longest first."""
    sql = "SELECT DISTINCT user_id, match_id FROM held_news WHERE kind = ? ORDER BY id LIMIT ?"
    return list(map(tuple, home.db.run(sql, _Kind.OWED, most)))


def stop_owing(home: Home, user_id: int, match_id: int) -> None:
    sql = "DELETE FROM held_news WHERE user_id = ? AND match_id = ? AND kind = ?"
    home.db.run(sql, user_id, match_id, _Kind.OWED)


def forget(home: Home, user: User) -> None:
    home.db.run("DELETE FROM held_news WHERE user_id = ?", user.id)


def erase_words(home: Home, user: User) -> None:
    home.db.run("DELETE FROM held_news WHERE author_id = ?", user.id)
