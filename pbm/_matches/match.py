"""A stored game with its seats. It is for reading: `perform` makes every change."""

import json
import sqlite3
from collections.abc import Hashable, Sequence
from dataclasses import field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._records.masking import masking
from pbm._records.model import Event, Outcome, Record
from pbm._records.options import Options, split_options
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC
from pbm._records.setup import Setup, game_of, read_options
from pbm._runtime.time_slicing import Steps, computed
from pbm._store.rows import Stored
from pbm.boards import Game
from pbm.boards._registry import key_for, stored_game

FIRST_BOARD = 101


class State(StrEnum):
    #: Waiting for players.
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"
    #: Imported unfinished, for reading only.
    SHELVED = "shelved"
    #: Closed before it had its players.
    WITHDRAWN = "withdrawn"


ACTIVE = (State.OPEN, State.PLAYING)
ENDED = (State.OVER, State.SHELVED)
#: These have a position and a record.
STARTED = (State.PLAYING, *ENDED)


class Seat(Stored):
    """One player's place at a board. The schema explains the columns."""

    table = "seats"
    number: int
    user_id: int | None
    name: str
    due: int
    moved: int
    accepted: int
    place: int | None
    team: int | None
    face_down: str | None
    face_down_comment: str
    queue: str | None
    submitted: str | None
    bank: float | None
    since: float | None
    used: float
    extra: float
    nagged: float | None
    warned: float | None
    #: The turn serial. It rises whenever a new letter is due, so an older letter's tag no longer
    #: fits.
    spell: int
    alarm: float | None
    untold: int
    owed: float
    spared: float
    missed: float | None
    excused: int
    vacation_left: float | None
    away_since: float | None
    dead_address: int

    @property
    def is_person(self) -> bool:
        return self.user_id not in (None, HOUSE)


class Opening(NamedTuple):
    """The position of another board that a match starts from."""

    board: int
    turn: int
    #: The side and the text of each event that leads to it.
    events: Sequence[tuple[str, str]]


class Match(Stored):
    table = "matches"
    game: str
    classic: int
    board: int
    rules: int
    players: str
    options: str
    seat_count: int
    state: State
    rated: int
    rated_if_played: int
    started: int | None
    ended: int | None
    paused: int
    offer: str | None
    unanswered_for: int | None
    owner_seen: float | None
    tournament_id: int | None
    opening: str | None
    rematch_of: int | None
    finish_number: int | None
    event_count: int
    digest: bytes | None
    signed_digests: str | None
    turn: int
    result: str
    verdict: str

    def __init__(self, home: Home, row: sqlite3.Row) -> None:
        super().__init__(row)
        self.home = home
        self.state = State(self.state)
        self._position: Position | None = None
        self._public_position: Position | None = None

    @property
    def game_key(self) -> str:
        return key_for(self.game, bool(self.classic))

    @property
    def has_its_game(self) -> bool:
        """Without it, the board waits."""
        return stored_game(self.game_key) is not None

    @cached_property
    def setup(self) -> Setup:
        game = game_of(self.game_key, f"Board {self.board}")
        return Setup(game, tuple(self.players.split()), _options(game, self.options), self.rules)

    @cached_property
    def seats(self) -> list[Seat]:
        sql = "SELECT * FROM seats WHERE match_id = ? ORDER BY number"
        return [Seat(row) for row in self.home.db.all(sql, self.id)]

    @property
    def title(self) -> str:
        game = stored_game(self.game_key)
        return f"{game.title if game else self.game.title()} Board {self.board}"

    @property
    def started_from(self) -> Opening | None:
        return Opening(*json.loads(self.opening)) if self.opening else None

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.result)

    @property
    def position(self) -> Position:
        """The position now, as anyone may know it. It is shared: copy it before trying a move."""
        if self._public_position is None:
            self._public_position = self.true_position.seen_by(PUBLIC)
        return self._public_position

    @property
    def has_secrets(self) -> bool:
        """The game has secrets, and they must still be kept."""
        return self.has_started and self.setup.has_secrets and self.true_position.has_secrets

    @property
    def true_position(self) -> Position:
        """With every side's secrets. It is for playing on, and never for showing."""
        if self._position is None:
            self.require_started()
            known = self.home.positions.get(self.id)
            # Another process may have added events, or ours may have been rolled back.
            if not known or (known.digest, known.event_count) != (self.digest, self.event_count):
                known = computed(self.key("position"), replayed(self))
            self.true_position = known
            return known
        return self._position

    @true_position.setter
    def true_position(self, position: Position) -> None:
        self._position, self._public_position = position, None
        self.home.positions.keep(self.id, position)

    def as_signed(self, digest: bytes) -> bytes:
        """A rename changes every digest, but letters that were sent must stay good."""
        signed = self.signed_digests and json.loads(self.signed_digests).get(digest.hex())
        return bytes.fromhex(signed) if signed else digest

    def key(self, *what: Hashable) -> Hashable:
        """Names something that is computed from the record as it now stands."""
        # A new match has no digest yet, and after a rollback its id may go to another.
        start = (self.game_key, self.rules, self.players, self.options, self.opening)
        return (self.id, *start, self.digest, self.event_count, *what)

    def events(self) -> list[Event]:
        """As anyone may know them."""
        return self.record().events

    def true_events(self) -> list[Event]:
        sql = "SELECT side, text, at, comment FROM events WHERE match_id = ? ORDER BY number"
        return [Event(*row) for row in self.home.db.run(sql, self.id)]

    def comments(self) -> list[tuple[int, str]]:
        """The public words in the record, by the number of their event."""
        sql = "SELECT number, comment FROM events WHERE match_id = ? AND comment <> ''"
        return list(map(tuple, self.home.db.run(sql, self.id)))

    def record(self) -> Record:
        """The whole game as anyone may see it."""
        record = self.true_record()
        if not self.has_secrets:
            return record
        return computed(self.key("masked", len(record.events)), masking(record))

    def true_record(self) -> Record:
        setup, events = self.setup, self.true_events()
        # Only scores take a replay, which an export of many games should not wait for.
        scores = self.true_position.score_text if self.result and setup.keeps_scores else ""
        times = (self.started, self.ended)
        return Record(setup, events, self.board, *times, self.result, scores=scores)

    def side_of(self, seat: Seat) -> str:
        return self.true_position.sides[seat.number]

    def seat_at(self, side: str) -> Seat:
        return self.seats[self.position.sides.index(side)]

    def seat_of(self, user: User) -> Seat:
        for seat in self.seats:
            if seat.user_id == user.id:
                return seat
        raise Refusal(f"{user.name} is not a player on {self.title}.")

    def user_at(self, seat: Seat) -> User:
        """Only for a seat that has an account, which one in an imported game may lack."""
        return users.by_id(self.home, seat.user_id or 0)

    def is_in(self, seat: Seat) -> bool:
        return self.side_of(seat) in self.position.game.still_in()

    def is_filled(self, seat: Seat) -> bool:
        """False for a closed account's seat, and for one in an imported game with no account."""
        return seat.user_id is not None and self.user_at(seat).is_active

    def empty_seats(self) -> list[str]:
        """The names of those who are still in the game, but cannot play."""
        return [seat.name for seat in self.seats if self.is_in(seat) and not self.is_filled(seat)]

    @property
    def has_started(self) -> bool:
        return self.state in STARTED

    def require_started(self) -> None:
        if not self.has_started:
            raise Refusal(f"{self.title} has not started.")

    def require_in_play(self, seat: Seat | None = None) -> None:
        if self.state is State.OVER:
            raise Refusal(f"{self.title} is over: {self.verdict}.")
        if self.state is not State.PLAYING:
            raise Refusal(f"{self.title} is not being played.")
        if seat and not self.is_in(seat):
            raise Refusal(f"{seat.name} is out of this game.")

    def require_unpaused(self) -> None:
        if self.paused:
            raise Refusal("The moderator has paused this game.")


@frozen
class NewMatch:
    """A match that is not stored yet. `perform` stores it along with its first action."""

    home: Home = field(repr=False)
    setup: Setup
    #: Each seat's name and account.
    seats: Sequence[tuple[str, int | None]]
    #: How many seats it has when it is full.
    seat_count: int
    #: With none, it gets the next number.
    board: int | None = None
    opening: Opening | None = None
    rematch_of: int | None = None


@lru_cache(maxsize=64)
def _options(game: type[Game], stored: str) -> Options:
    return read_options(game, split_options(stored))


def replayed(match: Match, count: int | None = None) -> Steps[Position]:
    """The true position after all the events, or after so many."""
    position = Position(match.setup)
    for event in match.true_events()[:count]:
        position.apply(event)
        yield
    return position


def find(home: Home, match_id: int) -> Match | None:
    row = home.db.one("SELECT * FROM matches WHERE id = ?", match_id)
    return Match(home, row) if row else None


def by_id(home: Home, match_id: int) -> Match:
    return Match(home, home.db.all("SELECT * FROM matches WHERE id = ?", match_id)[0])


def find_board(home: Home, game: str, board: int | None) -> Match | None:
    row = home.db.one("SELECT * FROM matches WHERE game = ? AND board = ?", game, board)
    return Match(home, row) if row else None


def on_board(home: Home, game: type[Game], board: int, advice: str = "") -> Match:
    """`advice` ends the refusal if there is no such board."""
    if match := find_board(home, game.name, board):
        return match
    raise Refusal(f"{game.title} has no board of that number. {advice}".rstrip())


def next_board(home: Home, game: str) -> int:
    last = home.db.value("SELECT max(board) FROM matches WHERE game = ?", game)
    return max(FIRST_BOARD, int(last or 0) + 1)
