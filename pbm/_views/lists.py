"""Tables of boards and of ratings, as blocks."""

from collections.abc import Sequence
from datetime import tzinfo

from pbm._dates import said_day
from pbm._matches import ratings
from pbm._matches.match import Match, State
from pbm._matches.ratings import Rating
from pbm._text import counted
from pbm._views.blocks import Table
from pbm._views.option_words import options_of
from pbm._views.positions import turn_in_words
from pbm.boards import Game
from pbm.boards._registry import stored_game


def boards(matches: Sequence[Match]) -> Table:
    rows = [
        (f"{match.game} {match.board}", ", ".join(seat.name for seat in match.seats), stage(match))
        for match in matches
    ]
    return Table(["Board", "Players", "State"], rows)


def stage(match: Match) -> str:
    if match.state is State.OPEN:
        seats = counted(match.seat_count - len(match.seats), "free seat")
        return ", ".join(filter(None, [f"open: {seats}", options_of(match)]))
    if match.state is State.PLAYING:
        due = ", ".join(seat.name for seat in match.seats if seat.due)
        now = turn_in_words(match.turn, _move_number(match, match.turn)).lower()
        return f"{now}: {'paused' if match.paused else due}"
    return match.verdict or "unfinished"


def length(match: Match) -> str:
    """How long the game has been, as its players count."""
    first, last = _move_number(match, 1), _move_number(match, match.turn - 1)
    if first is None or last is None or match.turn == 1:
        return counted(match.turn - 1, "turn" if first is None else "move")
    return counted(last - first + 1, "move")


def _move_number(match: Match, turn: int) -> int | None:
    """In a game that numbers its own moves, each is a turn of every side. A list replays none."""
    if (stored_game(match.game_key) or Game).move_number is Game.move_number:
        return None
    start = match.setup.start()
    if (first := start.move_number()) is None:
        return None
    mover = next((n for n, side in enumerate(start.sides) if side in start.to_move()), 0)
    return first + (mover + turn - 1) // len(start.sides)


def standings(rows: Sequence[Rating], first_place: int) -> Table:
    cells = [
        (place, row.name, rating_cell(row), row.won, row.drawn, row.lost)
        for place, row in enumerate(rows, first_place)
    ]
    head = ["#", "Player", "Rating", "Won", "Drawn", "Lost"]
    return Table(head, cells, "# Rating Won Drawn Lost")


def rating_cell(rating: Rating) -> str:
    """A provisional one has a question mark, and the others a space, so that they line up."""
    return f"{rating.rating}{' ' if rating.settled else '?'}"


def history(matches: Sequence[Match], zone: tzinfo) -> Table:
    rows = [
        (m.board, said_day(m.ended, zone, short=True) if m.ended else "", _gains(m), m.verdict)
        for m in matches
    ]
    return Table(["Board", "Ended", "Players", "Result"], rows, "Board")


def _gains(match: Match) -> str:
    gains = {seat: f" {new - old:+d}" for seat, (old, new) in ratings.changes_in(match).items()}
    return ", ".join(seat.name + gains.get(seat.number, "") for seat in match.seats)
