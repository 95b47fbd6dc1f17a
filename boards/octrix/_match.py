"""A whole game: the rounds, the totals, who has left and who has won."""

from typing import NamedTuple

from pbm.boards._contract import View
from pbm.boards.octrix._cards import Hand
from pbm.boards.octrix._round import Round, Team


class Match(NamedTuple):
    """A game so far. It never changes: each event makes a new one."""

    sides: tuple[str, ...]
    teams: tuple[Team, ...]
    target: int
    #: Each team's points from the finished rounds.
    totals: dict[Team, int]
    finished: tuple[Round, ...] = ()
    #: The round in play, or None before a deal and after the end.
    current: Round | None = None
    #: The sides that have left, earliest first.
    left: tuple[str, ...] = ()
    winner: Team | None = None

    @property
    def seated(self) -> tuple[str, ...]:
        return tuple(side for side in self.sides if side not in self.left)

    @property
    def contenders(self) -> list[Team]:
        """The teams that nobody has left."""
        return [team for team in self.teams if set(team).isdisjoint(self.left)]

    @property
    def shown(self) -> Round | None:
        """The round on the table: the one in play, else the last one finished."""
        return self.current or (self.finished[-1] if self.finished else None)

    @property
    def round_number(self) -> int:
        """The number of the round on the table."""
        return len(self.finished) + bool(self.current)

    def leaders_at_target(self) -> list[Team]:
        bar = max(self.target, *(self.totals[team] for team in self.contenders))
        return [team for team in self.contenders if self.totals[team] == bar]

    def after_deal(self, hands: tuple[Hand, ...]) -> "Match":
        return self._replace(current=Round(self.seated, hands))

    def after_trick(self, current: Round) -> "Match":
        """The game once the round in play has become `current`."""
        if not current.is_over:
            return self._replace(current=current)
        totals = {team: total + current.points(team) for team, total in self.totals.items()}
        scored = self._replace(totals=totals, finished=(*self.finished, current), current=None)
        return scored._won_if_alone(scored.leaders_at_target())

    def without(self, side: str) -> "Match":
        rest = self._replace(left=(*self.left, side), current=None)
        return rest._won_if_alone(rest.contenders)

    def ranks(self) -> dict[str, int]:
        """Places by total, with those who left behind the rest, and the first to go last."""

        def standing(team: Team) -> tuple[int, int]:
            gone = [self.left.index(side) for side in team if side in self.left]
            return min(gone, default=len(self.left)), self.totals[team]

        return {
            side: 1 + sum(standing(other) > standing(team) for other in self.teams)
            for side in self.sides
            for team in self.teams
            if side in team
        }

    def _won_if_alone(self, teams: list[Team]) -> "Match":
        return self._replace(winner=teams[0]) if len(teams) == 1 else self


def team_name(team: Team, view: View) -> str:
    return " and ".join(map(view.name, team))
