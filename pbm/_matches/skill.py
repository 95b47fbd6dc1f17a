"""What a result does to its players' skill, by openskill's Bradley-Terry model."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pbm._matches.match import Match
from pbm._records.model import Outcome

START = 1200
#: Rating points for one unit of skill: 400 points then mean odds of about ten to one.
_SCALE = 30
#: A rating is provisional until its uncertainty falls to this, after about ten games.
_SETTLED_SIGMA = 6.0


class Skill(NamedTuple):
    """With nothing given, a newcomer's."""

    mu: float = 25
    sigma: float = 25 / 3
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def rating(self) -> int:
        """A cautious lower estimate of the skill, so that luck alone does not top the table."""
        return round(START + _SCALE * (self.mu - 3 * self.sigma))

    @property
    def is_settled(self) -> bool:
        return self.sigma <= _SETTLED_SIGMA


def after_match(match: Match, before: Sequence[Skill]) -> list[Skill]:
    """Both lists are by seat."""
    from openskill.models import BradleyTerryFull  # slow to load, and few mails end a game

    # Without limit_sigma, a win can add more doubt than skill, and so lower a rating.
    model = BradleyTerryFull(limit_sigma=True)
    in_order = sorted(match.seats, key=lambda seat: seat.team or 0)
    teams = [list(team) for _, team in groupby(in_order, lambda seat: seat.team)]
    # Given a tie, openskill moves both players alike, so a draw with a master would be worth
    # nothing. A tie is half a win and half a loss: break it each way, and take the mean.
    one_way, other_way = (
        model.rate(
            [[model.rating(*before[seat.number][:2]) for seat in team] for team in teams],
            ranks=[(team[0].place or 0) + sign * n / 100 for n, team in enumerate(teams)],
        )
        for sign in (1, -1)
    )
    after, drawn = list(before), match.outcome is Outcome.DRAWN
    for columns in zip(teams, one_way, other_way, strict=True):
        for seat, one, other in zip(*columns, strict=True):
            old, first = before[seat.number], seat.place == 1
            after[seat.number] = Skill(
                (one.mu + other.mu) / 2,
                one.sigma,
                old.won + (first and not drawn),
                old.drawn + (first and drawn),
                old.lost + (not first),
            )
    return after
