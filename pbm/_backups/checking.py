"""Checking that the database is sound, and that each match's rows agree with its record."""

from collections.abc import Iterator

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import queries, ratings
from pbm._matches.actors import Moderator
from pbm._matches.match import Match, State, by_id
from pbm._matches.perform import perform
from pbm._matches.summary import Summary
from pbm._matches.upkeep import CorrectSummary
from pbm._moderation import audit
from pbm._moderation.reports import Progress
from pbm._records.position import Position
from pbm._store import health
from pbm.boards import IllegalMove
from pbm.boards._registry import key_named


def faults(home: Home, progress: Progress) -> Iterator[str]:
    """Each game is read on its own, so neither memory nor the daemon's log has to grow."""
    yield from health.faults(home.db)
    for match_id in progress(queries.all_ids(home), "Replaying", queries.count(home)):
        with home.db.snapshot():
            match = by_id(home, match_id)
            fault = _fault_in(match)
        if fault:
            yield f"{match.game} {match.board}: {fault}"


def rebuild_ratings(home: Home, game: str, progress: Progress) -> int:
    """Rate a game afresh from its records, and say how many finished games it has."""
    key, misstated = key_named(game), []
    finished = queries.finished_ids(home, game, classic=key != game)
    # Replaying is the slow part, so it is done before the write lock is taken.
    for match_id in progress(finished, f"Replaying {game}", len(finished)):
        with home.db.snapshot():
            match = by_id(home, match_id)
            try:
                if _misstated(match, _replay(match)):
                    misstated.append(match_id)
            except Refusal as error:
                raise Refusal(f"{match.title} cannot be rated: {error}") from None
    with home.db.transaction():
        for match in (by_id(home, match_id) for match_id in misstated):
            perform(match, Moderator(), CorrectSummary(Summary.of(_replay(match))))
        rebuild = ratings.Rebuild(home, key).begin()
        audit.record(home, "ratings rebuild", game)
    rebuild.finish()
    return len(finished)


def _fault_in(match: Match) -> str:
    if not match.has_started:
        return "it has events, but never started." if match.true_events() else ""
    try:
        position = _replay(match)
        wrong = _misstated(match, position)
    except Refusal as error:
        return str(error)
    except Exception as error:  # damaged rows can fail in any way, and the other games still count
        return f"it cannot be replayed ({type(error).__name__})."
    if position.over != (match.state is State.OVER):
        wrong.append("state")
    for seat, side in zip(match.seats, position.sides, strict=True):
        due = match.state is State.PLAYING and side in position.to_move and not seat.face_down
        if seat.due != due:
            wrong.append(f"whether {seat.name} is to move")
    return f"its rows and its record disagree on: {', '.join(wrong)}." if wrong else ""


def _replay(match: Match) -> Position:
    """From the stored events themselves, never from a position that is kept in memory."""
    position = Position(match.setup)
    if len(match.seats) != len(position.sides):
        raise Refusal(f"it has {len(match.seats)} seats for {len(position.sides)} players.")
    for number, event in enumerate(match.true_events(), 1):
        try:
            position.apply(event)
        except (Refusal, IllegalMove) as error:
            raise Refusal(f"event {number}: {error}") from None
    return position


def _misstated(match: Match, position: Position) -> list[str]:
    """The parts of the match's summary that its record does not bear out."""
    stored = vars(Summary.stored(match))
    return [name for name, value in vars(Summary.of(position)).items() if value != stored[name]]
