"""Knowing a game that the server has already, or that an import has met before."""

from collections import defaultdict

from pbm._home import Home
from pbm._matches.match import Match, by_id, select
from pbm._records.model import Record
from pbm._store.database import Database


class Twins:
    """A game is its set-up, its moves and its start time. What was met is noted in `scratch`."""

    def __init__(self, home: Home, scratch: Database) -> None:
        self._home, self._scratch = home, scratch
        scratch.run("CREATE TABLE met (digest, started, board)")
        scratch.run("CREATE INDEX met_in_order ON met (digest, started, board)")
        # Digests are not indexed during play, when they change with every move.
        self._playing: dict[tuple[object, ...], list[int]] = defaultdict(list)
        sql = "SELECT id, game, players, started FROM matches WHERE state = 'playing'"
        for match_id, *key in home.db.run(sql):
            self._playing[tuple(key)].append(match_id)

    def is_known(self, record: Record, digest: bytes) -> bool:
        """Ask once for each record, in canonical spelling."""
        met = "SELECT count(*) FROM met WHERE digest = ? AND started IS ?"
        key = (digest, record.started)
        boards = f" AND board IN (0, {record.board:d})" if record.board else ""
        if self._scratch.value(met + boards, *key):
            return True
        self._scratch.run("INSERT INTO met VALUES (?, ?, ?)", *key, record.board or 0)
        game, players = record.setup.game.name, " ".join(record.setup.players)
        in_place = select(self._home, "WHERE game = ? AND board = ?", game, record.board)
        if any(_covers(match, record, digest) for match in in_place):
            return True
        stored: int = self._home.db.value(
            "SELECT count(*) FROM matches WHERE digest = ? AND started IS ? AND state <> 'playing'",
            *key,
        )
        for match_id in self._playing.get((game, players, record.started), ()):
            stored += _covers(by_id(self._home, match_id), record, digest)
        # Two boards can be alike to the second, so each stored game answers for one record.
        return stored > 0 and stored >= self._scratch.value(met, *key)


def _covers(match: Match, record: Record, digest: bytes) -> bool:
    """Whether the record is this game, as it is now or as it was when it was exported."""
    if match.started != record.started:
        return False
    if match.digest == digest:
        return True
    if record.started is None or match.setup != record.setup:
        return False
    ours, theirs = (
        [(event.side, event.text, event.at) for event in events]
        for events in (match.events(), record.events)
    )
    return ours[: len(theirs)] == theirs
