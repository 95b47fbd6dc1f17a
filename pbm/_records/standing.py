"""How a game stands: who plays which side, who is to move, and who has won."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pbm._errors import Refusal
from pbm._records.model import Event, Outcome
from pbm._records.options import number_text
from pbm._records.setup import Setup
from pbm._text import listed


@dataclass
class Ending:
    """An end that the game itself knows nothing of. No ranks means no result."""

    ranks: Mapping[str, int] = field(default_factory=dict)


class Standing:
    """The present alone. A `Position` adds how it came about, and plays on from it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = setup.start()
        #: By seat. A replacement changes this list; a swap changes only who plays which side.
        self.players = list(setup.players)
        self.swapped = False
        self._laid: dict[str, Event] = {}
        self._ending: Ending | None = None

    @property
    def has_secrets(self) -> bool:
        return self.setup.has_secrets and not self.over

    @property
    def sides(self) -> tuple[str, ...]:
        """The side that each seat plays."""
        return self.game.sides[::-1] if self.swapped else self.game.sides

    @property
    def names(self) -> dict[str, str]:
        return dict(zip(self.sides, self.players, strict=True))

    @property
    def to_move(self) -> tuple[str, ...]:
        if self._ending:
            return ()
        due = tuple(self.game.to_move())
        return tuple(side for side in due if side not in self._laid) if self._laid else due

    @property
    def over(self) -> bool:
        return not self.to_move

    @property
    def ranks(self) -> Mapping[str, int]:
        """Each side's place; empty during play, and for a game that ended without a result."""
        if self._ending:
            return self._ending.ranks
        return self.game.ranks() if self.over else {}

    @property
    def winners(self) -> list[str] | None:
        """None during play, and empty unless one player or team stands alone at the top."""
        if not self.over:
            return None
        ranks = self.ranks
        top = [side for side in self.game.sides if ranks.get(side) == 1]
        return top if set(top) in map(set, self.game.teams()) else []

    @property
    def outcome(self) -> Outcome:
        if not self.over:
            return Outcome.UNFINISHED
        if not self.ranks:
            return Outcome.VOID
        if self.winners:
            return Outcome.WON
        return Outcome.LOST if self.setup.is_solo else Outcome.DRAWN

    @property
    def result(self) -> str:
        """The outcome as a record spells it: the winning sides, or the value of another."""
        return " ".join(self.winners or ()) or self.outcome.value

    @property
    def scores(self) -> dict[str, float]:
        """By side, once there is a result in a game that keeps scores."""
        scores = self.game.result_scores(ranks) if (ranks := self.ranks) else {}
        return {side: scores[side] for side in self.game.sides if side in scores}

    @property
    def score_text(self) -> str:
        """The scores as a record spells them."""
        return " ".join(f"{side}={number_text(score)}" for side, score in self.scores.items())

    @property
    def verdict(self) -> str:
        """The result in words, with names and any scores."""
        scores = ", ".join(
            f"{self.names[side]} {number_text(round(n, 3))}" for side, n in self.scores.items()
        )
        return f"{self._who_won()} ({scores})" if scores else self._who_won()

    def _who_won(self) -> str:
        names, ranks = self.names, self.ranks
        if self.outcome is Outcome.LOST:
            return f"{self.players[0]} lost"
        if self.winners:
            return f"{listed(names[side] for side in self.winners)} won"
        top = [names[side] for side in ranks if ranks[side] == 1]
        if len(top) < len(ranks):
            return f"{listed(top)} drew"
        return "drawn" if ranks else "no result" if self.over else "unfinished"

    def side_named(self, word: str) -> str:
        for side in self.game.sides:
            if side.lower() == word.lower():
                return side
        raise Refusal(f"The sides in this game are {listed(self.game.sides)}.")

    def _leave(self, side: str) -> bool:
        """Whether the game was told, as it is when it can go on without that side."""
        if side not in self.game.still_in():
            raise Refusal(f"{self.names[side]} is already out of the game.")
        if self.setup.is_solo:
            self._ending = Ending({side: 2})
            return False
        if len(self.game.sides) == 2:
            self._ending = self._won_by(set(self.game.sides) - {side})
            return False
        self.game.leave(side)
        return True

    def _won_by(self, winners: Iterable[str]) -> Ending:
        """The winners' teams come first, then all who are still in, then the rest."""
        first = {s for team in self.game.teams() if set(team) & set(winners) for s in team}
        if self.setup.is_solo and not first:
            raise Refusal("A game for one player cannot be drawn.")
        still_in = self.game.still_in()
        tiers = {s: 0 if s in first else 1 if s in still_in else 2 for s in self.game.sides}
        order = sorted(set(tiers.values()))
        return Ending({side: order.index(tier) + 1 for side, tier in tiers.items()})
