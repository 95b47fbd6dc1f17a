"""Finding and counting matches. A list reads one page, however much is stored.

A unary plus keeps SQLite from choosing the index on that column.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pbm._accounts.users import HOUSE, User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches.match import ACTIVE, Match, State, by_id
from pbm._records.model import Act
from pbm._records.setup import LEVEL_OPTION
from pbm._store.rows import Page
from pbm.boards import Game
from pbm.boards._registry import is_classic, key_for

#: A player is late once they have needed a reminder, unless their clock has been stopped since.
_LATE = "alarm NOT NULL AND since NOT NULL AND nagged NOT NULL"
_OF_USER = "id IN (SELECT match_id FROM seats WHERE user_id = ?)"
_PLAYING = f"state = '{State.PLAYING}'"
_BATCH = 500
#: The index on states starts with the game. This steps from game to game in it, and scans nothing.
_OF_ANY_GAME = (
    "game IN (WITH RECURSIVE games (name) AS (SELECT min(game) FROM matches UNION ALL "
    "SELECT (SELECT min(game) FROM matches WHERE game > name) FROM games WHERE name NOT NULL) "
    "SELECT name FROM games)"
)


@frozen
class Filter:
    states: Sequence[State]
    #: Only where the named player is to move.
    due: bool = False
    late: bool = False
    paused: bool = False


class LatePlayer(NamedTuple):
    name: str
    game: str
    board: int
    waited: float


class HouseTurn(NamedTuple):
    match_id: int
    seat_number: int
    #: 0 if none was chosen.
    level: int
    #: The accounts in the other seats.
    people: list[int]


class Result(NamedTuple):
    board: int
    #: The time and the finish number, once it is over.
    ended: tuple[int, int] | None
    #: By the name of whoever began in each seat. Empty unless there is a result.
    places: dict[str, int]
    #: In a game that was lost on time, those of the names whose seat never moved.
    unmoved: set[str]


def _select(home: Home, clauses: str, *values: object) -> list[Match]:
    return [Match(home, row) for row in home.db.all(f"SELECT * FROM matches {clauses}", *values)]


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


def of_players(
    home: Home, game: str | None, players: Sequence[User], which: Filter, page: Page
) -> list[Match]:
    """Matches of any of these players, the newest first."""
    return _select(
        home,
        f"WHERE id IN (SELECT match_id FROM seats WHERE user_id IN ({_marks(players)}) "
        f"AND due >= ?) AND +state IN ({_marks(which.states)}) AND coalesce(?, game) = game "
        "ORDER BY id DESC LIMIT ? OFFSET ?",
        *(*(user.id for user in players), which.due, *which.states, game, page.limit, page.offset),
    )


def of_game(home: Home, game: str, states: Sequence[State], page: Page) -> list[Match]:
    """In the order of the states, and the newest first in each."""
    ids: list[int] = []
    for state in states:
        sql = "SELECT id FROM matches WHERE game = ? AND state = ? ORDER BY board DESC LIMIT ?"
        ids += home.db.column(sql, game, state, page.offset + page.limit - len(ids))
    return [by_id(home, match_id) for match_id in ids[page.offset :]]


def search(
    home: Home, game: str | None, name: str | None, which: Filter, page: Page
) -> list[Match]:
    """The newest first. The name may be one in an imported game, with no account."""
    clauses = [f"state IN ({_marks(which.states)})", "coalesce(?, game) = game", "paused >= ?"]
    values = [*which.states, game, which.paused]
    if which.late:
        clauses.append(f"id IN (SELECT match_id FROM seats WHERE {_LATE})")
    if name:
        clauses.append("id IN (SELECT match_id FROM seats WHERE name = ? COLLATE NOCASE)")
        values.append(name)
    sql = f"WHERE {' AND '.join(clauses)} ORDER BY id DESC LIMIT ? OFFSET ?"
    return _select(home, sql, *values, page.limit, page.offset)


def open_boards(home: Home, most: int = -1) -> list[Match]:
    """The newest first."""
    clauses = f"WHERE {_OF_ANY_GAME} AND state = '{State.OPEN}' ORDER BY id DESC LIMIT ?"
    return _select(home, clauses, most)


def finished(home: Home, game: str, user: User | None, page: Page) -> list[Match]:
    """The latest to end first."""
    order = "AND finish_number NOT NULL ORDER BY finish_number DESC LIMIT ? OFFSET ?"
    if user:
        sql = f"WHERE {_OF_USER} AND +game = ? {order}"
        return _select(home, sql, user.id, game, page.limit, page.offset)
    return _select(home, f"WHERE game = ? {order}", game, page.limit, page.offset)


def finished_ids(home: Home, game: str, *, classic: bool) -> list[int]:
    """In the order in which they ended."""
    sql = "SELECT id FROM matches WHERE game = ? AND classic = ? AND finish_number NOT NULL"
    return home.db.column(f"{sql} ORDER BY finish_number", game, classic)


def finished_after(home: Home, game: str, finish_number: int, most: int) -> list[Match]:
    clauses = "WHERE game = ? AND finish_number > ? ORDER BY finish_number LIMIT ?"
    return _select(home, clauses, game, finish_number, most)


def last_finish_number(home: Home, game: str) -> int:
    sql = "SELECT max(finish_number) FROM matches WHERE game = ? AND finish_number NOT NULL"
    return int(home.db.value(sql, game) or 0)


def all_ids(home: Home) -> Iterator[int]:
    """Read in batches, so that no long read keeps the write-ahead log growing."""
    batch, sql = [0], "SELECT id FROM matches WHERE id > ? ORDER BY id LIMIT ?"
    while batch := home.db.column(sql, batch[-1], _BATCH):
        yield from batch


def ids_in_play(home: Home) -> list[int]:
    return home.db.column(f"SELECT id FROM matches WHERE {_PLAYING}")


def in_play_of(home: Home, game: type[Game]) -> list[Match]:
    clauses = f"WHERE game = ? AND {_PLAYING} AND classic = ?"
    return _select(home, clauses, game.name, is_classic(game))


def games_in_play(home: Home) -> list[str]:
    """Their keys."""
    rows = home.db.run(f"SELECT DISTINCT game, classic FROM matches WHERE {_PLAYING}")
    return [key_for(*row) for row in rows]


def active_of(home: Home, user_id: int) -> list[Match]:
    return _select(home, f"WHERE {_OF_USER} AND +state IN ({_marks(ACTIVE)})", user_id, *ACTIVE)


def waiting_on(home: Home, user_id: int) -> list[Match]:
    return _select(
        home, "WHERE id IN (SELECT match_id FROM seats WHERE user_id = ? AND due)", user_id
    )


def rematch_in_play(home: Home, match_id: int) -> Match | None:
    return next(iter(_select(home, f"WHERE rematch_of = ? AND +{_PLAYING}", match_id)), None)


def results_in(home: Home, tournament_id: int) -> dict[int, Result]:
    """By the id of the match."""
    rows = home.db.run(
        "SELECT match_id, board, ended, finish_number, players, number, place, "
        "CASE WHEN NOT moved THEN EXISTS (SELECT 1 FROM events WHERE match_id = matches.id "
        f"AND text LIKE '{Act.FORFEIT} %') END "
        "FROM matches CROSS JOIN seats ON match_id = matches.id WHERE tournament_id = ?",
        tournament_id,
    )
    results: dict[int, Result] = {}
    for match_id, board, ended, finish_number, players, seat, place, unmoved in rows:
        if match_id not in results:
            results[match_id] = Result(board, (ended, finish_number) if ended else None, {}, set())
        if unmoved:
            results[match_id].unmoved.add(players.split()[seat])
        if place:
            results[match_id].places[players.split()[seat]] = place
    return results


def with_comments_by(home: Home, user_id: int) -> list[Match]:
    return _select(home, "WHERE id IN (SELECT match_id FROM events WHERE author_id = ?)", user_id)


def with_alarms(home: Home, game_time: float, most: int) -> list[int]:
    """A match's id for each of its clocks that needs a look."""
    sql = "SELECT match_id FROM seats WHERE alarm <= ? ORDER BY alarm LIMIT ?"
    return home.db.column(sql, game_time, most)


def with_due_seat(home: Home, seat_id: int) -> Match | None:
    sql = "WHERE id = (SELECT match_id FROM seats WHERE id = ? AND due)"
    return next(iter(_select(home, sql, seat_id)), None)


def slow_in_tournaments(home: Home) -> list[Match]:
    """Tournament games in which a turn is late, or its clock is stopped or waits for a letter."""
    slow = "due AND (since IS NULL OR untold OR nagged NOT NULL)"
    return _select(
        home,
        f"WHERE {_PLAYING} AND tournament_id NOT NULL "
        f"AND EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id AND {slow}) ORDER BY id",
    )


def with_dead_address(home: Home) -> list[int]:
    """The users whose seat in a game in play is marked so."""
    sql = "SELECT user_id FROM seats CROSS JOIN matches ON matches.id = match_id WHERE dead_address"
    return home.db.column(f"{sql} AND {_PLAYING}")


def last_event_at(home: Home, match_id: int) -> int | None:
    sql = "SELECT at FROM events WHERE match_id = ? ORDER BY number DESC LIMIT 1"
    moment: int | None = home.db.value(sql, match_id)
    return moment


def out_of_reach(home: Home, game_time: float, silence: float) -> list[LatePlayer]:
    """Those whom no letter has told of their turn for this long, the longest first."""
    rows = home.db.run(
        "SELECT name, game, board, used + ? - since - owed AS silence FROM seats "
        "CROSS JOIN matches ON matches.id = match_id "
        "WHERE alarm NOT NULL AND untold AND silence >= ? ORDER BY silence DESC",
        *(game_time, silence),
    )
    return [LatePlayer(*row) for row in rows]


def owed_by_house(home: Home) -> list[HouseTurn]:
    """Each turn that the house can take now."""
    rows = home.db.run(
        "SELECT match_id, number, options, (SELECT json_group_array(user_id) FROM seats "
        f"WHERE match_id = matches.id AND +user_id <> {HOUSE}) "
        "FROM seats INDEXED BY seats_of_house JOIN matches ON matches.id = match_id "
        f"WHERE due AND user_id = {HOUSE} AND {_PLAYING} AND NOT paused"
    )
    return [
        HouseTurn(match_id, number, _level_in(options), json.loads(people))
        for match_id, number, options, people in rows
    ]


def _level_in(options: str) -> int:
    found = re.search(rf"(?<!\S){LEVEL_OPTION.name}=(\d+)", options)
    return int(found[1]) if found else 0


def latest_players(home: Home, game_time: float, most: int) -> list[LatePlayer]:
    rows = home.db.run(
        "SELECT name, game, board, used + ? - since AS waited FROM seats "
        f"CROSS JOIN matches ON matches.id = match_id WHERE {_LATE} ORDER BY waited DESC LIMIT ?",
        *(game_time, most),
    )
    return [LatePlayer(*row) for row in rows]


def count(home: Home) -> int:
    return home.db.count("FROM matches")


def count_started_since(home: Home, moment: float) -> int:
    return home.db.count("FROM matches WHERE started >= ?", moment)


def count_ended_since(home: Home, moment: float) -> int:
    return home.db.count("FROM matches WHERE started NOT NULL AND ended >= ?", moment)


def count_late(home: Home) -> int:
    return home.db.count(f"FROM seats WHERE {_LATE}")


def count_in_play(home: Home, user_id: int | None = None) -> int:
    if user_id is None:
        return home.db.count(f"FROM matches WHERE {_PLAYING}")
    return home.db.count(f"FROM matches WHERE {_OF_USER} AND +{_PLAYING}", user_id)


def count_unanswered(home: Home, user_id: int | None) -> int:
    return home.db.count("FROM matches WHERE unanswered_for = ?", user_id)


def count_against_house(home: Home, user_id: int | None) -> int:
    with_house = "EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id AND user_id = ?)"
    sql = f"{_OF_USER} AND +{_PLAYING} AND {with_house}"
    return home.db.count(f"FROM matches WHERE {sql}", user_id, HOUSE)
