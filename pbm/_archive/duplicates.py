"""Recognising a game that the server has already, or that an import has met before."""

import sqlite3
from collections import defaultdict
from dataclasses import replace

from pbm._accounts import users
from pbm._home import Home
from pbm._matches import catalogue
from pbm._matches.match import Match, by_id, find_board
from pbm._records.model import Act, Event, Record


class Duplicates:
    """A game is its set-up, its moves and its start time. What was met is noted in `scratch`."""

    def __init__(self, home: Home, scratch: sqlite3.Connection) -> None:
        self._home, self._scratch = home, scratch
        scratch.execute("CREATE TABLE met (digest, started, board)")
        scratch.execute("CREATE INDEX met_in_order ON met (digest, started, board)")
        # Digests are not indexed during play, when they change with every move.
        self._playing: dict[tuple[object, ...], list[int]] = defaultdict(list)
        for match in catalogue.in_play(home):
            self._playing[match.game, match.players, match.started].append(match.id)

    def is_known(self, record: Record, digest: bytes) -> bool:
        """Ask once for each record, in canonical spelling."""
        key = (digest, record.started)
        if self._times_met(*key, record.board):
            return True
        self._scratch.execute("INSERT INTO met VALUES (?, ?, ?)", (*key, record.board or 0))
        game, players = record.setup.game.name, " ".join(record.setup.players)
        in_place = find_board(self._home, game, record.board)
        if in_place and _covers(in_place, record, digest):
            return True
        stored = catalogue.count_at_rest(self._home, *key)
        for match_id in self._playing.get((game, players, record.started), ()):
            stored += _covers(by_id(self._home, match_id), record, digest)
        # Two games can have the same moves and start time, so a stored game matches only one
        # record.
        return stored > 0 and stored >= self._times_met(*key)

    def _times_met(self, digest: bytes, started: int | None, board: int | None = None) -> int:
        sql = "SELECT count(*) FROM met WHERE digest = ? AND started IS ?"
        sql += f" AND board IN (0, {board:d})" if board else ""
        return int(self._scratch.execute(sql, (digest, started)).fetchone()[0])


def _covers(match: Match, record: Record, digest: bytes) -> bool:
    """Whether the record is this game, as it is now or as it was when it was exported."""
    if match.started != record.started:
        return False
    if match.digest == digest:
        return True

    def today(name: str) -> str:
        return user.name if (user := users.find(match.home, name)) else name

    def plain(event: Event) -> tuple[object, ...]:
        words = event.text.split()
        if event.act is Act.REPLACE:
            words[-1] = today(words[-1])
        return event.side, words, event.at

    # A player may have been renamed since.
    ours, theirs = (
        replace(setup, players=tuple(map(today, setup.players)))
        for setup in (match.setup, record.setup)
    )
    if record.started is None or ours != theirs:
        return False
    if record.board == match.board and not any(event.at for event in record.events):
        # Another program's format has no times, and only the moves that stand.
        moves = [(e.side, e.text) for e in record.events if not e.act]
        stand = [(e.side, e.text) for s in match.position.steps if not s.act for e in s.events]
        if moves == stand[: len(moves)] and record.result in ("", match.position.result):
            return True
    stored = match.true_events()[: len(record.events)]
    return [*map(plain, stored)] == [*map(plain, record.events)]
