"""A server's puzzles: those that are shipped, and those that it has found in its own games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches import on_offer, queries
from pbm._matches.coaching import why_no_review
from pbm._matches.match import Match, State, by_id
from pbm._puzzles.model import Puzzle, moves_in
from pbm._store.rows import Page
from pbm._text import DAY
from pbm.boards import Game
from pbm.boards._registry import find_game, key_named, key_of
from pbm.boards.lessons import Lesson

#: A server's own are numbered from here, so a release can ship more without moving them.
FIRST_FOUND = 101
_LATEST = 20


class Numbered(NamedTuple):
    game: type[Game]
    number: int
    puzzle: Puzzle

    @property
    def title(self) -> str:
        return f"{self.game.title} Puzzle {self.number}"

    @property
    def command(self) -> str:
        return f"puzzle {self.game.name} {self.number}"

    @property
    def lesson(self) -> Lesson:
        return self.puzzle.lesson(self.game, self.number)


def file_name(key: str) -> str:
    """By the game's key, so a club's own chess never gets the built-in one's puzzles."""
    return f"{key.replace(':', '-')}.jsonl"


@cache
def shipped(key: str) -> tuple[Puzzle, ...]:
    path = files(__package__).joinpath("shipped", file_name(key))
    return tuple(map(Puzzle.from_json, path.read_text().splitlines())) if path.is_file() else ()


def numbers(home: Home, key: str) -> list[int]:
    found = home.db.column("SELECT number FROM puzzles WHERE game = ? ORDER BY number", key)
    return [*range(1, len(shipped(key)) + 1), *found]


def games(home: Home, first: Sequence[str] = ()) -> Iterator[type[Game]]:
    """Those on offer that have puzzles, starting with any of these keys."""
    offered = {key_named(name): name for name in on_offer.names(home)}
    for key in dict.fromkeys([*first, *offered]):
        if key in offered and numbers(home, key) and (game := find_game(offered[key])):
            yield game


def game_for(home: Home, user: User | None, at_hand: str = "") -> type[Game] | None:
    """For somebody who names no game: the one at hand, or the one that they started last."""
    which = queries.Filter([State.PLAYING, State.OVER])
    played = queries.of_players(home, None, [user], which, Page(_LATEST)) if user else []
    return next(games(home, [at_hand, *(match.game_key for match in played)]), None)


def available(home: Home, game: type[Game], wanted: Iterable[int]) -> Iterator[Numbered]:
    """Those of these numbers that may be shown now. Nothing else gives a puzzle out.

    One that a game in play has reached would be advice in that game, so it waits for the end.
    """
    in_play = queries.in_play_of(home, game)
    for number in wanted:
        puzzle = _stored(home, key_of(game), number)
        if puzzle and puzzle.rules == game.rules_version and not _is_reached(puzzle, in_play):
            yield Numbered(game, number, puzzle)


def numbered(home: Home, game: type[Game], number: int) -> Numbered | None:
    return next(available(home, game, [number]), None)


def following(home: Home, game: type[Game], number: int) -> Numbered | None:
    """After the last comes the first."""
    in_turn = sorted(numbers(home, key_of(game)), key=lambda each: each <= number)
    return next(available(home, game, in_turn), None)


def of_today(home: Home, game: type[Game]) -> Numbered | None:
    """The same for everyone. Each day on which one is wanted takes the next in turn."""
    key, today = f"puzzle of the day {key_of(game)}", int(home.now() // DAY)
    day, number = map(int, home.db.recall(key, "0 0").split())
    chosen = (day == today and numbered(home, game, number)) or following(home, game, number)
    if chosen:
        home.db.remember(key, f"{today} {chosen.number}")
    return chosen


def _stored(home: Home, key: str, number: int) -> Puzzle | None:
    if 0 < number <= len(shipped(key)):
        return shipped(key)[number - 1]
    sql = "SELECT match_id, puzzle FROM puzzles WHERE game = ? AND number = ?"
    row = home.db.one(sql, key, number)
    # A ruling can reopen its game, and that game can have started from one that is still in play.
    return Puzzle.from_json(row[1]) if row and not why_no_review(by_id(home, row[0])) else None


def _is_reached(puzzle: Puzzle, in_play: Sequence[Match]) -> bool:
    """By the same moves in any order. Only the games that are long enough are replayed."""
    lines = [sorted(line) for line in puzzle.lines()]
    played = (moves_in(match.true_position) for match in in_play if match.turn > len(puzzle.moves))
    return any(sorted(moves[: len(line)]) == line for moves in played for line in lines)


def keep(match: Match, puzzle: Puzzle) -> None:
    """Unless its game has given one before, or another game has given the same."""
    db, key = match.home.db, match.game_key
    last = db.value("SELECT max(number) FROM puzzles WHERE game = ?", key)
    sql = "SELECT 1 FROM puzzles WHERE game = ? AND puzzle = ?"
    if not db.value(sql, key, text := puzzle.to_json()):
        number = last + 1 if last else FIRST_FOUND
        db.run("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?)", key, number, match.id, text)
