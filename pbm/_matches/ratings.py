"""Ratings for each game, through openskill's Bradley-Terry model."""

from itertools import groupby
from typing import Any, NamedTuple

from pbm._accounts.users import Status
from pbm._home import Home
from pbm._matches import queries
from pbm._matches.change import Change
from pbm._matches.facts import Finished, Overruled, Seated
from pbm._matches.match import Match, Seat, by_id
from pbm._records.model import Outcome
from pbm._store.rows import Page

START = 1200
#: Rating points for one unit of skill: 400 points then mean odds of about ten to one.
_SCALE = 30
#: A rating is provisional until its uncertainty falls to this, after about ten games.
_SETTLED_SIGMA = 6.0


class RatingChange(NamedTuple):
    before: int
    after: int


class Rating(NamedTuple):
    name: str
    game: str
    #: None before the first rated game.
    rating: int | None
    settled: bool
    won: int
    drawn: int
    lost: int


def react(change: Change) -> None:
    match = change.match
    for seated in change.all(Seated):
        _enrol(change.home, match.game, seated.user_id)
    if change.has(Overruled) and match.rated:
        _forget_changes(match)
        rebuild(change.home, match.game)
    elif change.has(Finished):
        _rate(match)


def changes_in(match: Match) -> dict[int, RatingChange]:
    """By seat; empty unless the match has been rated."""
    sql = "SELECT seat, before, after FROM rating_changes WHERE match_id = ? ORDER BY seat"
    return {seat: RatingChange(*pair) for seat, *pair in match.home.db.run(sql, match.id)}


def standings(home: Home, game: str, page: Page, *, rated: bool = True) -> list[Rating]:
    """Settled ratings, then provisional ones, then (unless `rated`) players with none."""
    return _ratings(
        home,
        f"game = ? AND status = ? {'AND rating NOT NULL' if rated else ''} "
        "ORDER BY settled DESC, rating DESC, user_id LIMIT ? OFFSET ?",
        *(game, Status.ACTIVE, page.limit, page.offset),
    )


def of_user(home: Home, user_id: int) -> list[Rating]:
    return _ratings(home, "user_id = ? AND rating NOT NULL", user_id)


def _ratings(home: Home, clauses: str, *values: object) -> list[Rating]:
    rows = home.db.run(
        "SELECT name, game, rating, settled, won, drawn, lost FROM ratings "
        f"CROSS JOIN users ON id = user_id WHERE {clauses}",
        *values,
    )
    return [Rating(*row)._replace(settled=bool(row["settled"])) for row in rows]


def _enrol(home: Home, game: str, user_id: int | None) -> None:
    home.db.run("INSERT OR IGNORE INTO ratings (game, user_id) VALUES (?, ?)", game, user_id)


def _forget_changes(match: Match) -> None:
    match.home.db.run("DELETE FROM rating_changes WHERE match_id = ?", match.id)


def _rate(match: Match) -> None:
    placed = all(seat.is_person and seat.place for seat in match.seats)
    if not (match.rated and placed and len(match.seats) > 1):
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
            _store(match, seat, _shown(old.mu, old.sigma), (one.mu + other.mu) / 2, one.sigma)


def rebuild(home: Home, game: str) -> None:
    """Rate every finished match of a game afresh, in the order they ended."""
    home.db.run(
        "UPDATE ratings SET mu = NULL, sigma = NULL, rating = NULL, settled = 0, "
        "won = 0, drawn = 0, lost = 0 WHERE game = ?",
        game,
    )
    for match_id in queries.finished_ids(home, game):
        match = by_id(home, match_id)
        _forget_changes(match)
        _rate(match)


def _shown(mu: float, sigma: float) -> int:
    """The skill that a player has almost surely, so that luck alone does not top the table."""
    return round(START + _SCALE * (mu - 3 * sigma))


def _skill(match: Match, seat: Seat, model: Any) -> Any:
    sql = "SELECT mu, sigma FROM ratings WHERE game = ? AND user_id = ? AND mu NOT NULL"
    return model.rating(*match.home.db.one(sql, match.game, seat.user_id) or ())


def _store(match: Match, seat: Seat, before: int, mu: float, sigma: float) -> None:
    db, after = match.home.db, _shown(mu, sigma)
    column = "lost" if seat.place != 1 else "drawn" if match.outcome is Outcome.DRAWN else "won"
    _enrol(match.home, match.game, seat.user_id)
    db.run("INSERT INTO rating_changes VALUES (?, ?, ?, ?)", match.id, seat.number, before, after)
    db.run(
        f"UPDATE ratings SET mu = ?, sigma = ?, rating = ?, settled = ?, {column} = {column} + 1 "
        "WHERE game = ? AND user_id = ?",
        *(mu, sigma, after, sigma <= _SETTLED_SIGMA, match.game, seat.user_id),
    )
