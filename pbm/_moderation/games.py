"""Finding, showing and starting games."""

import json
from collections.abc import Sequence
from math import inf

from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import notifications
from pbm._matches import clocks, lobby, queues
from pbm._matches.match import Match, Seat, on_board, select
from pbm._matches.queries import Page
from pbm._moderation import accounts, audit
from pbm._moderation.reports import Facts, masked, when
from pbm._moderation.telling import send_board
from pbm._records.setup import read_options
from pbm._text import DAY, listed
from pbm.boards import Game

#: A player is late once they have needed a reminder, unless their clock has been stopped since.
LATE = "alarm NOT NULL AND nagged NOT NULL"

FILTERS = {
    "active": "state IN ('open', 'playing')",
    "open": "state = 'open'",
    "playing": "state = 'playing'",
    "late": f"id IN (SELECT match_id FROM seats WHERE {LATE})",
    "paused": "paused",
    "over": "state IN ('over', 'shelved')",
    "all": "TRUE",
}


def find(home: Home, game: type[Game], board: int) -> Match:
    return on_board(home, game, board, "pbm game list --state all")


def seat_named(match: Match, word: str) -> Seat:
    """By its player's name, who may have no account, or else by its side."""
    for names in ([seat.name for seat in match.seats], match.position.sides):
        for seat, name in zip(match.seats, names, strict=True):
            if name.lower() == word.lower():
                return seat
    raise Refusal(f"The players on {match.title} are {listed(s.name for s in match.seats)}.")


def search(home: Home, game: str | None, name: str | None, state: str, page: Page) -> list[Facts]:
    clauses, values = [FILTERS[state], "coalesce(?, game) = game"], [game]
    if name:
        clauses.append("id IN (SELECT match_id FROM seats WHERE name = ? COLLATE NOCASE)")
        values.append(name)
    sql = f"WHERE {' AND '.join(clauses)} ORDER BY id DESC {page.sql}"
    return [_summary(match) for match in select(home, sql, *values)]


def _summary(match: Match) -> Facts:
    return {
        "game": match.game,
        "board": match.board,
        "state": "paused" if match.paused else match.state,
        "players": [seat.name for seat in match.seats],
        "turn": match.turn,
        "to_move": [seat.name for seat in match.seats if seat.due],
        "result": match.verdict or None,
    }


def details(home: Home, game: type[Game], board: int, reveal: bool) -> Facts:
    with home.db.snapshot():
        match = find(home, game, board)
        begun = match.has_started
        facts = _summary(match) | {
            "options": match.options.split(),
            "rated": bool(match.rated),
            "started": when(match.started),
            "ended": when(match.ended),
            "seats": [_seat(match, seat) for seat in match.seats if begun],
            "secrets": [secret for seat in match.seats for secret in _secrets(seat, reveal)],
            "view": notifications.BoardMail(match, whole=True).public().text if begun else None,
        }
    if reveal:
        audit.record(home, "reveal", match.title)
    return facts


def _seat(match: Match, seat: Seat) -> Facts:
    spent, limit = clocks.elapsed(seat, clocks.game_time(match.home)), clocks.allowed(match, seat)
    return {
        "player": seat.name,
        "side": match.side_of(seat),
        "days_waited": round(spent / DAY, 1) if seat.due else None,
        "days_left": round((limit - spent) / DAY, 1) if seat.due and limit != inf else None,
        "place": seat.place,
    }


def _secrets(seat: Seat, reveal: bool) -> list[Facts]:
    kinds = {
        "face-down": seat.face_down,
        "queued": "; ".join(map(str, queues.lines_of(seat))),
        "submitted": seat.submitted and json.loads(seat.submitted)[0],
    }
    return [
        {"player": seat.name, "kind": kind, "move": masked(move, reveal)}
        for kind, move in kinds.items()
        if move
    ]


def standing(match: Match) -> str:
    """One line on where a game stands."""
    if match.state != "playing":
        return f"{match.title} is {match.state}{': ' * bool(match.verdict)}{match.verdict}."
    due = listed(seat.name for seat in match.seats if seat.due)
    return f"{match.title} is {'paused ' * match.paused}at turn {match.turn}, with {due} to move."


def start(home: Home, game: type[Game], words: Sequence[str]) -> Match:
    """`words` are the players in seat order, with options among them as in a challenge."""
    options = read_options(game, [word for word in words if word.startswith("-")])
    with home.db.transaction():
        players = [accounts.player(home, word) for word in words if not word.startswith("-")]
        match = lobby.start(home, game, players, options)
        match.notices.append("The moderator started this game.")
        notifications.announce(match, new=True)
        audit.record(home, "game start", f"{match.title}: {match.players}")
    return match


def resend(home: Home, game: type[Game], board: int, names: Sequence[str]) -> list[str]:
    """Mail the board to these players or to all, and say to whom."""
    with home.db.transaction():
        match = find(home, game, board)
        seats = [seat_named(match, name) for name in names] or match.seats
        if not (seats := [s for s in dict.fromkeys(seats) if s.is_person and is_filled(match, s)]):
            raise Refusal("No such player on this board has an open account to write to.")
        send_board(match, seats, "The moderator has sent this board again.")
        reached = [seat.name for seat in seats]
        audit.record(home, "game resend", f"{match.title}: {' '.join(reached)}")
    return reached


def is_filled(match: Match, seat: Seat) -> bool:
    """False for a closed account's seat, and for one in an imported game that has no account."""
    sql = "SELECT 1 FROM users WHERE id = ? AND status = 'active'"
    return bool(match.home.db.value(sql, seat.user_id))
