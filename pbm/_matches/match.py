"""A stored game with its seats, and what has happened to it since it was loaded."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._records.model import Event, Record
from pbm._records.position import Position, Step, position_after
from pbm._records.setup import Setup, read_options
from pbm._store.database import Stored
from pbm.boards import Game
from pbm.boards._registry import find_game

FIRST_BOARD = 101
_POSITIONS_KEPT = 128


class Seat(Stored):
    """One player's place at a board. The schema explains the columns."""

    table = "seats"
    number: int
    user_id: int | None
    name: str
    due: int
    moved: int
    place: int | None
    team: int | None
    rating_before: int | None
    rating_after: int | None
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
    spell: int
    alarm: float | None

    @property
    def is_person(self) -> bool:
        return self.user_id not in (None, HOUSE)


@dataclass(frozen=True)
class Comment:
    seat: Seat
    text: str


class Match(Stored):
    table = "matches"
    game: str
    board: int
    rules: int
    players: str
    options: str
    seat_count: int
    state: str
    rated: int
    started: int | None
    ended: int | None
    paused: int
    offer: str | None
    unanswered_for: int | None
    tournament_id: int | None
    finish_number: int | None
    event_count: int
    digest: bytes | None
    turn: int
    result: str
    verdict: str

    def __init__(self, home: Home, row: sqlite3.Row) -> None:
        super().__init__(row)
        self.home = home
        self._position: Position | None = None
        # For the mails about this change; none of it is stored.
        self.fresh: list[Step] = []
        self.went_out: set[str] = set()
        self.notices: list[str] = []
        self.comments: list[Comment] = []
        #: By seat number, for that player's eyes only.
        self.whispers: dict[int, list[str]] = defaultdict(list)

    @cached_property
    def setup(self) -> Setup:
        if not (game := find_game(self.game)):
            raise Refusal(f"Board {self.board} needs the game {self.game}, which is not installed.")
        options = read_options(game, self.options.split())
        return Setup(game, tuple(self.players.split()), options, self.rules)

    @cached_property
    def seats(self) -> list[Seat]:
        sql = "SELECT * FROM seats WHERE match_id = ? ORDER BY number"
        return [Seat(row) for row in self.home.db.all(sql, self.id)]

    @property
    def title(self) -> str:
        return f"{self.setup.game.title} Board {self.board}"

    @property
    def position(self) -> Position:
        """The position now. Only `add` may change it."""
        if self._position is None:
            self.require_started()
            known = self.home.positions.get(self.id)
            # Another process may have added events, or ours may have been rolled back.
            if not known or (known.digest, known.event_count) != (self.digest, self.event_count):
                known = position_after(self.setup, self.events())
            self._keep(known)
            return known
        return self._position

    def _keep(self, position: Position) -> None:
        positions = self.home.positions
        self._position = positions[self.id] = position
        positions.move_to_end(self.id)
        if len(positions) > _POSITIONS_KEPT:
            positions.popitem(last=False)

    def add(self, side: str, text: str, comment: str = "", author: int | None = None) -> Event:
        """Check an event, play it, and append it to the record."""
        position = self.position.copy()
        last_step = position.steps[-1] if position.steps else None
        event = position.apply(Event(side, text, int(self.home.now()), comment))
        self.store_event(position.event_count, event, author)
        self.went_out |= {*self.position.game.still_in()} - {*position.game.still_in()}
        self._keep(position)
        if position.steps and position.steps[-1] is not last_step:
            self.fresh.append(position.steps[-1])
        return event

    def store_event(self, number: int, event: Event, author: int | None = None) -> None:
        self.home.db.run(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(self.id, number, event.side, event.text, event.at, event.comment),
            author if event.comment else None,
        )

    def events(self) -> list[Event]:
        sql = "SELECT side, text, at, comment FROM events WHERE match_id = ? ORDER BY number"
        return [Event(*row) for row in self.home.db.run(sql, self.id)]

    def record(self) -> Record:
        """The whole game as anyone may see it."""
        return Record(self.setup, self.events(), self.board, self.started, self.ended, self.result)

    def summarise(self, position: Position) -> None:
        """Copy to the rows what lists need to know of the position."""
        self.event_count, self.digest = position.event_count, position.digest
        self.turn, self.result = position.turn, position.result
        self.verdict = position.verdict if position.over else ""
        ranks, teams = position.ranks, position.game.teams()
        for seat, side, name in zip(self.seats, position.sides, position.players, strict=True):
            seat.name, seat.place = name, ranks.get(side)
            seat.team = next(n for n, team in enumerate(teams) if side in team) if ranks else None

    def save_all(self) -> None:
        for row in (self, *self.seats):
            row.save(self.home.db)

    def side_of(self, seat: Seat) -> str:
        return self.position.sides[seat.number]

    def seat_at(self, side: str) -> Seat:
        return self.seats[self.position.sides.index(side)]

    def seat_of(self, user: User) -> Seat:
        for seat in self.seats:
            if seat.user_id == user.id:
                return seat
        raise Refusal(f"{user.name} is not a player on {self.title}.")

    def is_in(self, seat: Seat) -> bool:
        return self.side_of(seat) in self.position.game.still_in()

    @property
    def has_started(self) -> bool:
        return self.state not in ("open", "withdrawn")

    def require_started(self) -> None:
        if not self.has_started:
            raise Refusal(f"{self.title} has not started.")

    def require_in_play(self, seat: Seat | None = None) -> None:
        if self.state == "over":
            raise Refusal(f"{self.title} is over: {self.verdict}.")
        if self.state != "playing":
            raise Refusal(f"{self.title} is not being played.")
        if seat and not self.is_in(seat):
            raise Refusal(f"{seat.name} is out of this game.")


def select(home: Home, clauses: str, *values: object) -> list[Match]:
    """Matches by the SQL that follows `FROM matches`."""
    rows = home.db.all(f"SELECT matches.* FROM matches {clauses}", *values)
    return [Match(home, row) for row in rows]


def by_id(home: Home, match_id: int) -> Match:
    return select(home, "WHERE id = ?", match_id)[0]


def on_board(home: Home, game: type[Game], board: int, lister: str = "") -> Match:
    """`lister` is the command to suggest, if not the mailed one."""
    for match in select(home, "WHERE game = ? AND board = ?", game.name, board):
        return match
    lister = lister or f"{game.name} games"
    raise Refusal(f'{game.title} has no board of that number. "{lister}" lists them.')


def next_board(home: Home, game: str) -> int:
    last = home.db.value("SELECT max(board) FROM matches WHERE game = ?", game)
    return max(FIRST_BOARD, int(last or 0) + 1)


def create(home: Home, setup: Setup, state: str, **columns: object) -> Match:
    """A match with no seats yet."""
    defaults = {"seat_count": len(setup.players), "rated": not setup.has("unrated")}
    match_id = home.db.insert(
        "matches",
        game=setup.game.name,
        board=next_board(home, setup.game.name),
        rules=setup.rules,
        players=" ".join(setup.players),
        options=" ".join(setup.option_words),
        state=state,
        **defaults | columns,
    )
    return by_id(home, match_id)


def add_seat(match: Match, name: str, user_id: int | None) -> None:
    number = max((seat.number + 1 for seat in match.seats), default=0)
    match.home.db.insert("seats", match_id=match.id, number=number, user_id=user_id, name=name)
    del match.seats
