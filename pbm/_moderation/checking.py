"""Holding the database against itself, and its rows against the records that they sum up."""

from collections.abc import Iterator

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import ratings
from pbm._matches.match import Match, by_id
from pbm._moderation import audit
from pbm._moderation.reports import Progress
from pbm._records.position import Position
from pbm._store.database import Database
from pbm.boards import IllegalMove

_BATCH = 500


def database_faults(db: Database) -> Iterator[str]:
    for fault in db.column("PRAGMA integrity_check"):
        if fault != "ok":
            yield f"The database is damaged: {' '.join(fault.split())}"
    for table, _, parent, _ in db.run("PRAGMA foreign_key_check"):
        yield f"A row of {table} refers to one of {parent} that is missing."


def match_count(home: Home) -> int:
    return int(home.db.value("SELECT count(*) FROM matches"))


def faults(home: Home, progress: Progress) -> Iterator[str]:
    """Each game is read on its own, so neither memory nor the daemon's log has to grow."""
    yield from database_faults(home.db)
    for match_id in progress(_ids(home), "Replaying", match_count(home)):
        with home.db.snapshot():
            match = by_id(home, match_id)
            fault = _fault_in(match)
        if fault:
            yield f"{match.game} {match.board}: {fault}"


def rebuild_ratings(home: Home, game: str, progress: Progress) -> int:
    """Rate a game afresh from its records, and say how many finished games it has."""
    sql = "SELECT id FROM matches WHERE game = ? AND finish_number NOT NULL"
    finished, misstated = home.db.column(sql, game), set()
    # Replaying is the slow part, so it is done before the write lock is taken.
    for match_id in progress(finished, f"Replaying {game}", len(finished)):
        with home.db.snapshot():
            match = by_id(home, match_id)
            try:
                if _corrections(match, _replay(match)):
                    misstated.add(match_id)
            except Refusal as error:
                raise Refusal(f"{match.title} cannot be rated: {error}") from None

    def correct(match: Match) -> None:
        if match.id in misstated:
            match.summarise(_replay(match))

    with home.db.transaction():
        ratings.rebuild(home, game, correct)
        audit.record(home, "ratings rebuild", game)
    return len(finished)


def _ids(home: Home) -> Iterator[int]:
    batch, sql = [0], f"SELECT id FROM matches WHERE id > ? ORDER BY id LIMIT {_BATCH}"
    while batch := home.db.column(sql, batch[-1]):
        yield from batch


def _fault_in(match: Match) -> str:
    if not match.has_started:
        return "it has events, but never started." if match.events() else ""
    try:
        position = _replay(match)
        wrong = _corrections(match, position)
    except Refusal as error:
        return str(error)
    except Exception as error:  # damaged rows can fail in any way, and the other games still count
        return f"it cannot be replayed ({type(error).__name__})."
    if position.over != (match.state == "over"):
        wrong.append("state")
    for seat, side in zip(match.seats, position.sides, strict=True):
        due = match.state == "playing" and side in position.to_move and not seat.face_down
        if seat.due != due:
            wrong.append(f"whether {seat.name} is to move")
    return f"its rows and its record disagree on: {', '.join(wrong)}." if wrong else ""


def _replay(match: Match) -> Position:
    """From the stored events themselves, never from a position that is kept in memory."""
    position = Position(match.setup)
    if len(match.seats) != len(position.sides):
        raise Refusal(f"it has {len(match.seats)} seats for {len(position.sides)} players.")
    for number, event in enumerate(match.events(), 1):
        try:
            position.apply(event)
        except (Refusal, IllegalMove) as error:
            raise Refusal(f"event {number}: {error}") from None
    return position


def _corrections(match: Match, position: Position) -> list[str]:
    """Put the match right in memory, and name what that changed."""

    def stated() -> dict[str, object]:
        return {
            "history": (match.event_count, match.digest),
            "turn": match.turn,
            "result": (match.result, match.verdict),
            "players": [seat.name for seat in match.seats],
            "places": [(seat.place, seat.team) for seat in match.seats],
        }

    before = stated()
    match.summarise(position)
    return [name for name, value in stated().items() if value != before[name]]
