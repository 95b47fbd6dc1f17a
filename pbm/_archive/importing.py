"""Taking records in.

Every record is checked and set aside in a scratch database first. Only then is the real one
locked, so that mail is not kept waiting while moves are replayed.
"""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from pbm._accounts import users
from pbm._accounts.users import HOUSE
from pbm._archive.duplicates import Duplicates
from pbm._home import Home
from pbm._matches import catalogue
from pbm._matches.actors import Moderator
from pbm._matches.match import NewMatch, State, find_board, next_board
from pbm._matches.perform import perform
from pbm._matches.summary import Summary
from pbm._matches.upkeep import Adopt
from pbm._records.model import SERVER, Event, Record
from pbm._records.position import Position
from pbm._records.replaying import replay
from pbm._views.story import author
from pbm.boards._secrets import house_can_play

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
    #: Unfinished games that were left out, as their records lack their secrets.
    masked: int = 0


@dataclass
class _Checked:
    record: Record
    position: Position
    #: The author of each event's comment.
    authors: list[str]


class Import:
    """`add` each record, then `commit`. Until then the server is only read."""

    def __init__(self, home: Home, scratch: sqlite3.Connection, *, link: bool, rated: bool) -> None:
        self.home, self._scratch = home, scratch
        self._link, self._rated = link or rated, rated
        self.tally = Tally()
        self._newest = catalogue.last_id(home)
        self._duplicates = Duplicates(home, scratch)
        scratch.execute("CREATE TABLE staged (game, board, digest, started, ended, pickled)")

    def add(self, record: Record) -> None:
        if record.masked:
            self.tally.masked += 1
            return
        checked = _check(record)
        if self._duplicates.is_known(checked.record, checked.position.digest):
            self.tally.skipped += 1
            return
        self.tally.unrevealed += len(record.events) - len(checked.record.events)
        self._set_aside(checked)

    def _set_aside(self, checked: _Checked) -> None:
        record, position = checked.record, checked.position
        players = [self._account(name) for name in position.players]
        people = [user for user in players if user != HOUSE]
        linked = bool(people) and None not in people and len(set(people)) == len(people)
        linked &= people == players or house_can_play(record.setup.game)
        self.tally.unlinked += self._link and not linked
        authors = (self._account(name) if name else None for name in checked.authors)
        ratable = people == players and len(people) > 1 and record.setup.can_be_rated
        adopt = Adopt(
            list(zip(record.events, authors, strict=True)),
            Summary.of(position),
            State.OVER if position.over else State.PLAYING if linked else State.SHELVED,
            rated=self._rated and linked and ratable,
            started=record.started,
            ended=record.ended if position.over else None,
            moved=[position.swapped or position.has_moved(side) for side in position.sides],
        )
        seats = list(zip(position.players, players, strict=True))
        keys = (record.setup.game.name, record.board, position.digest, adopt.started, adopt.ended)
        self._scratch.execute(
            "INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)",
            (*keys, pickle.dumps((record.setup, seats, adopt))),
        )

    def _account(self, name: str) -> int | None:
        if not self._link:
            return None
        if users.is_house_name(name):
            return HOUSE
        user = users.find(self.home, name)
        return user.id if user and user.is_active else None

    def commit(self) -> None:
        """Write all of it or none. Inside a transaction of the caller's, it joins that one."""
        home, tally = self.home, self.tally
        with home.db.transaction():
            # Another import may have brought the same games while these were being checked.
            for added in catalogue.added_after(home, self._newest):
                sql = "DELETE FROM staged WHERE digest = ? AND started IS ?"
                tally.skipped += self._scratch.execute(sql, (added.digest, added.started)).rowcount
            boards, states = self._boards(), Counter[State]()
            # Ratings depend on the order in which games end.
            for (row,) in self._scratch.execute("SELECT rowid FROM staged ORDER BY ended, rowid"):
                sql = "SELECT pickled FROM staged WHERE rowid = ?"
                setup, seats, adopt = pickle.loads(self._scratch.execute(sql, [row]).fetchone()[0])
                perform(NewMatch(home, setup, seats, len(seats), boards[row]), Moderator(), adopt)
                states[adopt.state] += 1
                tally.rated += adopt.rated
        tally.imported = states.total()
        tally.resumed, tally.shelved = states[State.PLAYING], states[State.SHELVED]

    def _boards(self) -> dict[int, int]:
        """Each staged row's board. Those that can keep theirs come first, lest others take them."""
        wanted = self._scratch.execute("SELECT rowid, game, board FROM staged").fetchall()
        free = {game: next_board(self.home, game) for game in {game for _, game, _ in wanted}}
        kept: dict[tuple[str, int], int] = {}
        for row, game, board in wanted:
            if board and board <= _HIGHEST_BOARD_KEPT and not find_board(self.home, game, board):
                kept.setdefault((game, board), row)
                free[game] = max(free[game], board + 1)
        boards = {row: board for (_, board), row in kept.items()}
        for row, game, board in wanted:
            if row not in boards:
                boards[row], free[game] = free[game], free[game] + 1
                self.tally.renumbered += board is not None
        return boards


@contextmanager
def importing(home: Home, *, link: bool = False, rated: bool = False) -> Iterator[Import]:
    """`link` ties players to accounts of the same name. `rated` does so too, and rates them."""
    with closing(sqlite3.connect("")) as scratch:  # a private file, which SQLite deletes
        yield Import(home, scratch, link=link, rated=rated)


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
