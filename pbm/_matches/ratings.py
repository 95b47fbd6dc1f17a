"""Each game's ratings: kept up as matches end, and worked out afresh after a ruling on one.

They are stored by the game's key, so a classic and a plugin of its name never share them.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Mapping, MutableMapping
from typing import NamedTuple

from pbm._accounts.users import Status
from pbm._home import Home
from pbm._matches import queries
from pbm._matches.change import Change
from pbm._matches.facts import Finished, Overruled, Seated
from pbm._matches.match import Match
from pbm._matches.skill import Skill, after_match
from pbm._store.rows import Page
from pbm.boards._registry import key_named, name_in

#: So many finished matches are rated afresh in one transaction.
AT_ONCE = 250
_PAUSE_SECONDS = 0.05


class RatingChange(NamedTuple):
    before: int
    after: int


class Rating(NamedTuple):
    name: str
    game: str
    #: None before the first rated game.
    rating: int | None
    settled: bool
    won: int
    drawn: int
    lost: int


def react(change: Change) -> None:
    home, match = change.home, change.match
    for seated in change.all(Seated):
        _enrol(home, match.game_key, seated.user_id)
    if change.has(Overruled):
        _forget_changes(match)
        rebuild = Rebuild(home, match.game_key).begin()
        if queries.last_finish_number(home, match.game) < AT_ONCE:
            rebuild.step()  # one step does it all, so the ruling's letters show the new ratings
    elif change.has(Finished) and _counts(match):
        skills = {user_id: _stored(home, match.game_key, user_id) for user_id in _players(match)}
        _rate(match, skills)
        _store(home, match.game_key, skills)


class Rebuild:
    """Rating every finished match of a game afresh, in the order in which they ended.

    Each step is a short transaction, and the old ratings stand until the last one. That a rebuild
    is due is stored, so after a crash it begins again, as it does after another ruling.
    """

    def __init__(self, home: Home, game_key: str) -> None:
        self._home, self._game, self._key = home, game_key, f"ratings of {game_key} are stale"
        self._cause: str | None = None
        self._reached = 0
        self._skills: dict[int, Skill] = {}

    def begin(self) -> "Rebuild":
        self._home.db.remember(self._key, secrets.token_hex(8))
        return self

    def finish(self) -> None:
        """For a command in the shell. It pauses, so that a daemon gets its turn to write."""
        while self.step():
            time.sleep(_PAUSE_SECONDS)

    def step(self) -> bool:
        """True if there is more to do."""
        home, game = self._home, self._game
        if not home.db.recall(self._key):
            return False
        with home.db.transaction():
            if not (cause := home.db.recall(self._key)):
                return False
            reached, known = (self._reached, self._skills) if cause == self._cause else (0, {})
            skills = defaultdict(Skill, known)  # a copy, as the transaction may yet fail
            matches = queries.finished_after(home, name_in(game), reached, AT_ONCE)
            for match in (match for match in matches if match.game_key == game):
                _forget_changes(match)
                if _counts(match):
                    _rate(match, skills)
            if not (more := len(matches) == AT_ONCE):
                _clear(home, game)
                _store(home, game, skills)
                home.db.remember(self._key, None)
        if more:
            self._cause, self._reached, self._skills = cause, matches[-1].finish_number or 0, skills
        return more


def rebuilds(home: Home) -> list[Rebuild]:
    """One for each game that anybody has sat at. Its steps do nothing unless it is due."""
    return [Rebuild(home, key) for key in home.db.column("SELECT DISTINCT game FROM ratings")]


def changes_in(match: Match) -> dict[int, RatingChange]:
    """By seat; empty unless the match has been rated."""
    sql = "SELECT seat, before, after FROM rating_changes WHERE match_id = ? ORDER BY seat"
    return {seat: RatingChange(*pair) for seat, *pair in match.home.db.run(sql, match.id)}


def standings(home: Home, game: str, page: Page, *, rated: bool = True) -> list[Rating]:
    """Settled ratings, then provisional ones, then (unless `rated`) players with none."""
    return _ratings(
        home,
        f"game = ? AND status = ? {'AND rating NOT NULL' if rated else ''} "
        "ORDER BY settled DESC, rating DESC, user_id LIMIT ? OFFSET ?",
        *(key_named(game), Status.ACTIVE, page.limit, page.offset),
    )


def of_user(home: Home, user_id: int) -> list[Rating]:
    """Where two games have had one name, only the rating in the one that has it now."""
    keys = home.db.column("SELECT game FROM ratings WHERE user_id = ?", user_id)
    current = (key for key in keys if key == key_named(name_in(key)))
    return [rating for key in current for rating in in_game(home, user_id, key)]


def in_game(home: Home, user_id: int, game_key: str) -> list[Rating]:
    """Empty before their first rated game."""
    return _ratings(home, "user_id = ? AND game = ? AND rating NOT NULL", user_id, game_key)


def history(home: Home, user_id: int, game: str) -> list[tuple[int | None, RatingChange]]:
    """When each of a player's rated games ended, and what it changed, from the first."""
    rows = home.db.run(
        "SELECT ended, before, after FROM seats "
        "CROSS JOIN rating_changes AS changes ON changes.match_id = seats.match_id "
        "AND seat = number CROSS JOIN matches ON matches.id = seats.match_id "
        "WHERE user_id = ? AND game = ? AND classic = ? ORDER BY finish_number",
        *(user_id, game, key_named(game) != game),
    )
    return [(ended, RatingChange(*pair)) for ended, *pair in rows]


def _ratings(home: Home, clauses: str, *values: object) -> list[Rating]:
    rows = home.db.run(
        "SELECT name, game, rating, settled, won, drawn, lost FROM ratings "
        f"CROSS JOIN users ON id = user_id WHERE {clauses}",
        *values,
    )
    return [
        Rating(*row)._replace(game=name_in(row["game"]), settled=bool(row["settled"]))
        for row in rows
    ]


def _enrol(home: Home, game: str, user_id: int | None) -> None:
    home.db.run("INSERT OR IGNORE INTO ratings (game, user_id) VALUES (?, ?)", game, user_id)


def _forget_changes(match: Match) -> None:
    match.home.db.run("DELETE FROM rating_changes WHERE match_id = ?", match.id)


def _counts(match: Match) -> bool:
    placed = all(seat.is_person and seat.place for seat in match.seats)
    return bool(match.rated) and placed and len(match.seats) > 1


def _players(match: Match) -> list[int]:
    return [seat.user_id or 0 for seat in match.seats]


def _rate(match: Match, skills: MutableMapping[int, Skill]) -> None:
    """Bring the players' skills up to date, and note the change with the match."""
    before = [skills[user_id] for user_id in _players(match)]
    after = after_match(match, before)
    skills.update(zip(_players(match), after, strict=True))
    match.home.db.conn.executemany(
        "INSERT INTO rating_changes VALUES (?, ?, ?, ?)",
        [(match.id, n, old.rating, after[n].rating) for n, old in enumerate(before)],
    )


def _stored(home: Home, game: str, user_id: int) -> Skill:
    sql = "SELECT mu, sigma, won, drawn, lost FROM ratings WHERE game = ? AND user_id = ?"
    return Skill(*home.db.one(f"{sql} AND mu NOT NULL", game, user_id) or ())


def _store(home: Home, game: str, skills: Mapping[int, Skill]) -> None:
    home.db.conn.executemany(
        "INSERT OR REPLACE INTO ratings "
        "(game, user_id, mu, sigma, won, drawn, lost, rating, settled) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(game, user_id, *each, each.rating, each.is_settled) for user_id, each in skills.items()],
    )


def _clear(home: Home, game: str) -> None:
    home.db.run(
        "UPDATE ratings SET mu = NULL, sigma = NULL, rating = NULL, settled = 0, "
        "won = 0, drawn = 0, lost = 0 WHERE game = ?",
        game,
    )
