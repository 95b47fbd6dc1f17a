"""The house at Go. It asks GNU Go where that is installed, and else the built-in search."""

from contextlib import suppress
from functools import cached_property
from math import copysign, tanh
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from pbm.boards.engine import WORK_PER_SECOND, Budget, Engine, Rated
from pbm.boards.go import _gnugo, _playouts
from pbm.boards.go._instinct import cost_of_slip, rough_lead, urges, usual_gain
from pbm.boards.go._position import AGREE, PASS, RESUME, Phase, Position
from pbm.boards.go._survey import Fates, Survey
from pbm.boards.programs import ProgramFailed

if TYPE_CHECKING:
    from pbm.boards.go._game import Go

#: With less work than this, only a slip is told from other moves.
_LEAST_WORK = 120
#: With more empty points, GNU Go would take too long to say what is dead.
_MOST_EMPTY = 260


class GoEngine(Engine):
    def __init__(self, game: "Go", side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self._position = game.position
        #: The lead in points that wins about seven games in eight.
        self._scale = 2.0 * game.position.board.size

    def moves(self) -> list[str]:
        return list(self._offered)

    @cached_property
    def _offered(self) -> list[str]:
        """At the count it offers only the honest move, so that every level plays that."""
        position = self._position
        if position.phase is Phase.MARKING:
            return [position.marking(_fates(position).dead)]
        if position.phase is Phase.ANSWERING:
            return [AGREE if _is_fair(position) else RESUME]
        if (ending := self._ending(PASS)) and ending.value == 1:
            return [PASS]
        useful = _survey(position, Budget(0), self.rng).gains if _is_late(position) else None
        if useful is not None and (position.passes or position.resumed or not useful):
            return sorted(useful, key=useful.__getitem__, reverse=True) or [PASS]
        if not (sensible := urges(position)):
            return list(useful or [PASS])
        # Level 1 plays one of the first few, so these overlook what is urgent, and include slips.
        stones = [move for move in self.game.legal_moves(self.side) if move != PASS]
        return sorted(
            stones, key=lambda move: -min(sensible.get(move, 1), 1) - 2 * self.rng.random()
        )

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        position = self._position
        if position.phase is not Phase.PLAYING or moves == [PASS]:
            return moves[0]
        gains = _survey(position, budget, self.rng, self.rng.randrange(1, 1 << 30)).gains
        # The built-in search has less to tell its moves apart by.
        error = blur * (self._scale if _gnugo.GNU_GO.is_available() else 2)
        return max(gains, key=lambda move: gains[move] + self.rng.gauss(0, error), default=PASS)

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        is_playing = self._position.phase is Phase.PLAYING
        leads = self._leads(moves, budget) if is_playing else self._leads_at_the_count(moves)
        rated = [self._ending(m) or Rated(m, 0.99 * tanh(leads[m] / self._scale)) for m in moves]
        return sorted(rated, key=lambda each: each.value, reverse=True)

    def evaluate(self) -> float:
        lead = rough_lead(self._position)
        return tanh((lead if self.game.to_move() == (self.side,) else -lead) / self._scale)

    def _ending(self, move: str) -> Rated | None:
        if move not in (PASS, AGREE) or (end := self._position.after(move)).phase is not Phase.OVER:
            return None
        lead = -end.lead(end.dead)
        return Rated(move, copysign(1, lead), True) if lead else Rated(move, 0)

    def _leads(self, moves: list[str], budget: Budget) -> dict[str, float]:
        position = self._position
        sensible = urges(position)
        slips = {m: -cost_of_slip(position, m) for m in moves if m != PASS and m not in sensible}
        if budget.work_left < _LEAST_WORK:
            lead = rough_lead(position)
            return {move: lead + slips.get(move, 0) for move in moves}
        lead, gains = _survey(position, budget, self.rng)
        best = max(gains.values(), default=0)
        # A stone that the survey does not list is seldom worthless.
        unlisted = min(usual_gain(position), 0.8 * median(gains.values())) if gains else -0.5
        worth = {PASS: 0.0, **slips, **gains}
        return {move: lead - best + worth.get(move, unlisted) for move in moves}

    def _leads_at_the_count(self, moves: list[str]) -> dict[str, float]:
        """A marking can give points away, but it gains none, since it can be turned down."""
        position = self._position
        fair = position.lead(_fates(position).dead)
        if position.phase is Phase.ANSWERING:
            return dict.fromkeys(moves, fair)
        return {move: min(fair, position.lead(position.marked_by(move))) for move in moves}


def _is_fair(position: Position) -> bool:
    """No group is plainly marked wrong, for either side, and no doubtful one costs the game."""
    dead, alive = _fates(position)
    if position.dead & alive or dead & ~position.dead:
        return False
    marked, judged = position.lead(position.dead), position.lead(dead)
    return marked > 0 or marked >= judged or judged < 0


def _is_late(position: Position) -> bool:
    """Whether it may be time to pass."""
    black, white = position.areas(0)
    neutral = position.board.all ^ black ^ white
    is_walled = all(position.stones) and neutral.bit_count() <= position.board.size
    return bool(position.passes or position.resumed or is_walled)


def _survey(position: Position, budget: Budget, rng: Random, seed: int = 1) -> Survey:
    with suppress(ProgramFailed):
        work = min(budget.work_left, budget.seconds_left() * WORK_PER_SECOND)
        return _gnugo.survey(position, _gnugo.level_for(work), seed)
    return _playouts.survey(position, budget, rng, late=_is_late(position))


def _fates(position: Position) -> Fates:
    if position.empty.bit_count() <= _MOST_EMPTY:
        with suppress(ProgramFailed):
            return _gnugo.fates(position)
    return _playouts.fates(position)
