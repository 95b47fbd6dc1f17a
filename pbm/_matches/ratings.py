"""Ratings for each game, through openskill's Bradley-Terry model."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from pbm._home import Home
from pbm._matches.match import Match, Seat, by_id

START = 1200
#: Rating points for one unit of skill: 400 points then mean odds of about ten to one.
_SCALE = 30
#: A rating is provisional until its uncertainty falls to this, after about ten games.
_SETTLED_SIGMA = 6.0


def enrol(home: Home, game: str, user_id: int) -> None:
    home.db.run("INSERT OR IGNORE INTO ratings (game, user_id) VALUES (?, ?)", game, user_id)


def rate(match: Match) -> None:
    """Apply a finished match. Its seats must hold their places and teams."""
    for seat in match.seats:
        seat.rating_before = seat.rating_after = None
    if not (match.rated and all(seat.is_person and seat.place for seat in match.seats)):
        return
    from openskill.models import BradleyTerryFull  # slow to load, and few mails end a game

    # Without limit_sigma, a win can add more doubt than skill, and so lower a rating.
    model = BradleyTerryFull(limit_sigma=True)
    in_order = sorted(match.seats, key=lambda seat: seat.team or 0)
    teams = [list(team) for _, team in groupby(in_order, lambda seat: seat.team)]
    before = [[_skill(match, seat, model) for seat in team] for team in teams]
    # Given a tie, openskill moves both players alike, so a draw with a master would be worth
    # nothing. A tie is half a win and half a loss: break it each way, and take the mean.
    one_way, other_way = (
        model.rate(
            [[model.rating(old.mu, old.sigma) for old in team] for team in before],
            ranks=[(team[0].place or 0) + sign * n / 100 for n, team in enumerate(teams)],
        )
        for sign in (1, -1)
    )
    for columns in zip(teams, before, one_way, other_way, strict=True):
        for seat, old, one, other in zip(*columns, strict=True):
            seat.rating_before = _shown(old.mu, old.sigma)
            _store(match, seat, (one.mu + other.mu) / 2, one.sigma)


def rebuild(home: Home, game: str, each: Callable[[Match], object] = id) -> None:
    """Rate every finished match of a game afresh, in the order they ended.

    `each` sees a match just before it is rated.
    """
    home.db.run(
        "UPDATE ratings SET mu = NULL, sigma = NULL, rating = NULL, settled = 0, "
        "won = 0, drawn = 0, lost = 0 WHERE game = ?",
        game,
    )
    sql = "SELECT id FROM matches WHERE game = ? AND finish_number NOT NULL ORDER BY finish_number"
    for match_id in home.db.column(sql, game):
        match = by_id(home, match_id)
        each(match)
        rate(match)
        match.save_all()


def next_finish_number(match: Match) -> int:
    sql = "SELECT max(finish_number) FROM matches WHERE game = ? AND finish_number NOT NULL"
    return int(match.home.db.value(sql, match.game) or 0) + 1


def _shown(mu: float, sigma: float) -> int:
    """The skill that a player has almost surely, so that luck alone does not top the table."""
    return round(START + _SCALE * (mu - 3 * sigma))


def _skill(match: Match, seat: Seat, model: Any) -> Any:
    sql = "SELECT mu, sigma FROM ratings WHERE game = ? AND user_id = ? AND mu NOT NULL"
    return model.rating(*match.home.db.one(sql, match.game, seat.user_id) or ())


def _store(match: Match, seat: Seat, mu: float, sigma: float) -> None:
    seat.rating_after = _shown(mu, sigma)
    column = "lost" if seat.place != 1 else "drawn" if match.result == "draw" else "won"
    enrol(match.home, match.game, seat.user_id or 0)
    match.home.db.run(
        f"UPDATE ratings SET mu = ?, sigma = ?, rating = ?, settled = ?, {column} = {column} + 1 "
        "WHERE game = ? AND user_id = ?",
        *(mu, sigma, seat.rating_after, sigma <= _SETTLED_SIGMA, match.game, seat.user_id),
    )
