"""Taking records in.

Every record is checked and stored in a scratch server first. Only then is the real database
locked, to copy finished rows, so that mail is not kept waiting while moves are replayed.
"""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pbm._accounts import users
from pbm._accounts.users import HOUSE
from pbm._archive.twins import Twins
from pbm._home import Home
from pbm._mail.outbound import notifications
from pbm._matches import match as matches
from pbm._matches import ratings, turns
from pbm._matches.match import Match
from pbm._records.model import SERVER, Event, Record
from pbm._records.position import Position, replay
from pbm._views.story import author

#: New games are numbered on from the highest board, so one record must not use the numbers up.
_HIGHEST_BOARD_KEPT = 9_999_999


@dataclass
class Tally:
    imported: int = 0
    skipped: int = 0
    renumbered: int = 0
    shelved: int = 0
    resumed: int = 0
    rated: int = 0
    #: Games with a player for whom no account was found, when accounts were asked for.
    unlinked: int = 0
    #: Face-down moves that were left out.
    unrevealed: int = 0


@dataclass
class _Checked:
    record: Record
    position: Position
    #: Of each event's comment.
    authors: list[str]


class Import:
    """`add` each record, then `commit`. Until then the server is only read."""

    def __init__(self, home: Home, stage: Home, *, link: bool, rated: bool) -> None:
        self.home, self._stage = home, stage
        self._link, self._rated = link or rated, rated
        self.tally = Tally()
        self._newest = home.db.value("SELECT max(id) FROM matches") or 0
        self._twins = Twins(home, stage.db)
        stage.db.run("ALTER TABLE matches ADD COLUMN wanted_board")
        stage.db.run("CREATE TABLE copied (staged_id INTEGER PRIMARY KEY, match_id)")

    def add(self, record: Record) -> None:
        checked = _check(record)
        if self._twins.is_known(checked.record, checked.position.digest):
            self.tally.skipped += 1
            return
        self.tally.unrevealed += len(record.events) - len(checked.record.events)
        self._store(checked)

    def _store(self, checked: _Checked) -> None:
        record, position = checked.record, checked.position
        players = [self._account(name) for name in position.players]
        people = [user for user in players if user != HOUSE]
        linked = bool(people) and None not in people and len(set(people)) == len(people)
        self.tally.unlinked += self._link and not linked
        match = matches.create(
            self._stage,
            record.setup,
            "over" if position.over else "playing" if linked else "shelved",
            rated=self._rated and linked and people == players and not record.setup.has("unrated"),
            started=record.started,
            ended=record.ended if position.over else None,
            wanted_board=record.board,
        )
        for name, user in zip(position.players, players, strict=True):
            matches.add_seat(match, name, user)
        for number, (event, name) in enumerate(zip(record.events, checked.authors, strict=True), 1):
            match.store_event(number, event, self._account(name) if name else None)
        match.summarise(position)
        for seat, side in zip(match.seats, position.sides, strict=True):
            seat.moved = position.swapped or position.has_moved(side)
            seat.bank = record.setup.seconds("totaltime") or None
        match.save_all()

    def _account(self, name: str) -> int | None:
        if not self._link:
            return None
        if re.fullmatch("house[0-9]*", name.lower()):
            return HOUSE
        user = users.find(self.home, name)
        return user.id if user and user.status == "active" else None

    def commit(self) -> None:
        """Write all of it or none. Inside a transaction of the caller's, it joins that one."""
        db, stage = self.home.db, self._stage.db
        with db.transaction():
            # Another import may have brought the same games while these were being checked.
            for twin in db.run("SELECT digest, started FROM matches WHERE id > ?", self._newest):
                for staged in stage.column(
                    "SELECT id FROM matches WHERE digest = ? AND started IS ?", *twin
                ):
                    stage.run("DELETE FROM matches WHERE id = ?", staged)
                    self.tally.skipped += 1
            # Those that can keep their numbers go first, lest the others take them.
            for row in stage.run("SELECT * FROM matches WHERE wanted_board NOT NULL ORDER BY id"):
                board = row["wanted_board"]
                sql = "SELECT 1 FROM matches WHERE game = ? AND board = ?"
                if board <= _HIGHEST_BOARD_KEPT and not db.value(sql, row["game"], board):
                    self._copy(row, board)
            for row in stage.run(
                "SELECT * FROM matches WHERE id NOT IN (SELECT staged_id FROM copied) ORDER BY id"
            ):
                self._copy(row, matches.next_board(self.home, row["game"]))
                self.tally.renumbered += row["wanted_board"] is not None
            in_order = (
                "SELECT match_id FROM copied JOIN matches ON id = staged_id ORDER BY ended, id"
            )
            for (match_id,) in stage.run(in_order):
                self._settle(matches.by_id(self.home, match_id))

    def _copy(self, row: sqlite3.Row, board: int) -> None:
        db, stage = self.home.db, self._stage.db
        columns = dict(row) | {"id": None, "board": board}
        del columns["wanted_board"]
        match_id = db.insert("matches", **columns)
        for seat in stage.run("SELECT * FROM seats WHERE match_id = ?", row["id"]):
            db.insert("seats", **dict(seat) | {"id": None, "match_id": match_id})
        events = (
            "SELECT ?, number, side, text, at, comment, author_id FROM events WHERE match_id = ?"
        )
        db.connection.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
            stage.run(events, match_id, row["id"]),
        )
        stage.run("INSERT INTO copied VALUES (?, ?)", row["id"], match_id)

    def _settle(self, match: Match) -> None:
        self.tally.imported += 1
        self.tally.rated += match.rated
        for seat in match.seats:
            if seat.user_id and seat.is_person:
                ratings.enrol(self.home, match.game, seat.user_id)
        if match.state == "over":
            match.finish_number = ratings.next_finish_number(match)
            ratings.rate(match)
            match.save_all()
        elif match.state == "playing":
            self.tally.resumed += 1
            match.notices.append("The moderator has brought this game in from a record.")
            turns.carry_on(match)
            notifications.announce(match, watchers=False)
        else:
            self.tally.shelved += 1


@contextmanager
def importing(home: Home, *, link: bool = False, rated: bool = False) -> Iterator[Import]:
    """`link` ties players to accounts of the same name. `rated` does so too, and rates them."""
    with TemporaryDirectory(prefix="pbm-import-") as folder, Home(Path(folder)) as stage:
        stage.db.run("PRAGMA foreign_keys = OFF")  # the accounts are in the real database
        stage.db.run("PRAGMA journal_mode = MEMORY")
        stage.db.run("BEGIN")  # never committed: nothing here needs to last
        yield Import(home, stage, link=link, rated=rated)


def _check(record: Record) -> _Checked:
    """Replay a record, and leave out face-down moves that were never turned over.

    A server stores none, since whatever is in a record is public.
    """
    events: list[Event] = []
    authors: list[str] = []
    laid: list[int] = []
    unrevealed: set[int] = set()
    for event, position in replay(record):
        if not event:
            continue
        if position.view.laid:
            laid += [len(events)] if event.side != SERVER else []
        else:
            unrevealed.update(laid if event.side == SERVER else ())
            laid = []
        events.append(event)
        authors.append(author(event, position) if event.comment else "")
    if unrevealed := unrevealed.union(laid):
        return _check(
            replace(record, events=[e for n, e in enumerate(events) if n not in unrevealed])
        )
    return _Checked(replace(record, events=events), position, authors)
