"""What a player's games add up to: results, scores against others, and pace."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pbm._home import Home
from pbm._matches.match import State, by_id
from pbm._records.model import SERVER, Act, Outcome
from pbm.boards import CHANCE
from pbm.boards._registry import stored_game

_PACE_GAMES = 10
_FEWEST_MOVES = 5


class Score(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


def results(home: Home, user_id: int) -> dict[str, Score]:
    """By game, unrated games included."""
    rows = home.db.run(
        "SELECT game, sum(place = 1 AND result <> ?1), sum(place = 1 AND result = ?1), "
        "sum(place > 1) FROM seats CROSS JOIN matches ON matches.id = match_id "
        "WHERE user_id = ?2 AND place NOT NULL AND state = ?3 GROUP BY game",
        *(Outcome.DRAWN.value, user_id, State.OVER),
    )
    return {game: Score(*counts) for game, *counts in rows}


def score_against(home: Home, user_id: int, other_id: int) -> Score:
    """To finish above the other is a win. Games as partners do not count."""
    (row,) = home.db.all(
        "SELECT total(own < best), total(own = best), total(own > best) FROM ("
        "SELECT mine.place AS own, min(theirs.place) AS best FROM seats AS mine "
        "CROSS JOIN seats AS theirs ON theirs.match_id = mine.match_id "
        "WHERE mine.user_id = ? AND +theirs.user_id = ? AND mine.team <> theirs.team "
        "GROUP BY mine.id)",
        *(user_id, other_id),
    )
    return Score(*map(int, row))


def usual_pace(home: Home, user_id: int) -> float | None:
    """The median seconds from a position to this player's move in it, over their latest games."""
    sql = "SELECT match_id, number FROM seats WHERE user_id = ? ORDER BY match_id DESC LIMIT ?"
    seats = home.db.all(sql, user_id, _PACE_GAMES)
    waits = [wait for match_id, number in seats for wait in _waits(home, match_id, number)]
    return median(waits) if len(waits) >= _FEWEST_MOVES else None


def _waits(home: Home, match_id: int, seat: int) -> list[int]:
    """From the stored times alone, as a replay of ten games would hold up the mail."""
    match = by_id(home, match_id)
    if not (game := stored_game(match.game_key)):
        return []
    events = [event for event in match.true_events() if event.act is not Act.CHAT]
    own = game.all_sides[seat]
    waits: list[int] = []
    for index, (before, event) in enumerate(pairwise(events)):
        if event.act is Act.SWAP:
            own = game.all_sides[1 - seat]
        elif event.act is Act.REPLACE and event.text.split()[1] == own:
            waits.clear()  # the earlier moves were the replaced player's
        elif event.side == own and event.at and before.at:
            # Moves that are revealed together share one time, which is the slowest player's.
            near = (e for e in events[index : index + 3] if e.side not in (own, SERVER, CHANCE))
            if all(other.at != event.at for other in near):
                waits.append(max(0, event.at - before.at))
    return waits
