"""The house's play: each play is judged as it stands, and the best again after every reply."""

from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from pbm.boards.backgammon._board import CHECKERS, OFF, ROLLS, Board, pips, plays
from pbm.boards.backgammon._equity import EFFICIENCY, Stakes, before_roll, if_rolled, with_no_cube
from pbm.boards.backgammon._equity import between_games as match_chance
from pbm.boards.backgammon._network import Chances, chances
from pbm.boards.backgammon._notation import spelled_plays
from pbm.boards.backgammon._referee import words_for
from pbm.boards.backgammon._state import AGREE, AUTOROLL, DOUBLE, DROP, REFUSE, TAKE, Phase, State
from pbm.boards.engine import Budget, Engine, Rated, Spent

if TYPE_CHECKING:
    from pbm.boards.backgammon._game import Backgammon

#: The work of looking at every reply to one play.
_LOOK_AHEAD = 6_000
_MOST_LOOKED_AT = 10
#: A level's blur of 1 misjudges a play by this share of what the game is worth.
_BLUR = 0.5
#: Smaller differences in the chance of winning the match are rounding.
_NOTHING = 1e-6


class BackgammonEngine(Engine):
    """A value is twice the chance of winning the match, less 1."""

    def __init__(self, game: "Backgammon", side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self._state, self._player = game.state, game.sides.index(side)

    def moves(self) -> list[str]:
        """Only the best word is offered, so that no level gives a match away with the cube."""
        state = self._state
        if not (words := words_for(state)):
            return [each.move for each in self.rate(list(self._plays()), Budget(0))]
        values = {word: self._rated(word, True).value for word in words if word != AUTOROLL}
        # With nothing to choose between them, do what ends the game sooner.
        return [max(values, key=lambda w: values[w] + _NOTHING * (w in (AGREE, DOUBLE)))]

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        if words_for(self._state):
            return self._best_first([self._rated(move, True) for move in moves])
        rated = self._best_first([self._rated(move, False) for move in moves])
        deeper: list[Rated] = []
        with suppress(Spent):
            for each in rated[:_MOST_LOOKED_AT] if len(rated) > 1 else ():
                budget.spend(_LOOK_AHEAD)
                deeper.append(self._rated(each.move, True))
        if len(deeper) < 2:
            return rated
        # The two looks may differ by a constant, so the others keep their distance from the best.
        shift = min(max(each.value for each in deeper) - rated[0].value, deeper[0].value + 1)
        rest = [
            each if each.proven else each._replace(value=max(-1, min(1, each.value + shift)))
            for each in rated[len(deeper) :]
        ]
        return self._best_first(deeper + rest)

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        if len(moves) == 1:
            return moves[0]
        stakes = _stakes(self._state, self._player)
        return super().choose(moves, budget, blur * _BLUR * (stakes.won() - stakes.lost()))

    def evaluate(self) -> float:
        return 2 * _value(self._state, self._player, False) - 1

    def _plays(self) -> dict[str, Board]:
        return spelled_plays(self._state.board, self._state.dice)

    def _rated(self, move: str, looks_ahead: bool) -> Rated:
        state = self._state
        later = state.after_play(self._plays()[move]) if "/" in move else state.after_word(move)
        value = 2 * _value(later, self._player, looks_ahead) - 1
        return Rated(move, max(-1, min(1, value)), later.phase is Phase.OVER)

    def _best_first(self, rated: list[Rated]) -> list[Rated]:
        """Where the result is all but sure, it still takes checkers off."""

        def merit(each: Rated) -> tuple[float, float, int]:
            off = self._plays()[each.move].own[OFF] if "/" in each.move else 0
            return each.value, each.value * each.proven, off

        return sorted(rated, key=merit, reverse=True)


def _stakes(state: State, player: int) -> Stakes:
    own, other = (not state.is_crawford and state.owner in (None, n) for n in (player, 1 - player))
    return Stakes(state.needs(player), state.needs(1 - player), state.cube, own, other)


def _value(state: State, player: int, looks_ahead: bool) -> float:
    """That player's chance of winning the match."""
    if state.phase is Phase.OVER:
        return float(state.needs(player) <= 0)
    if state.phase is Phase.OPENING:
        return match_chance(state.needs(player), state.needs(1 - player), state.is_crawford)
    if state.offered or state.phase is Phase.DOUBLED:
        answers = (AGREE, REFUSE) if state.offered else (TAKE, DROP)
        values = [_value(state.after_word(word), player, looks_ahead) for word in answers]
        return max(values) if player == state.actor else min(values)
    board, stakes = state.board, _stakes(state, state.turn)
    if state.phase is Phase.PLAYING:
        value = max(_after_play(end, stakes) for end in plays(board, state.dice))
    elif looks_ahead:
        value = _over_all_rolls(board, stakes)
        if state.phase is Phase.MAY_DOUBLE:
            value = max(value, min(stakes.won(), _over_all_rolls(board, stakes.doubled())))
    else:
        judge = before_roll if state.phase is Phase.MAY_DOUBLE else if_rolled
        value = judge(chances(board), stakes, _efficiency(board))
    return value if player == state.turn else 1 - value


def _after_play(end: Board, stakes: Stakes) -> float:
    if size := end.win():
        return stakes.won(size)
    board = end.turned()
    return 1 - before_roll(chances(board), stakes.turned(), _efficiency(board))


@lru_cache(maxsize=64)
def _over_all_rolls(board: Board, stakes: Stakes) -> float:
    def worth(end: Board) -> float:
        return with_no_cube(_ours(end), stakes)

    total = 0.0
    for roll, ways in ROLLS.items():
        total += ways * _after_play(max(plays(board, roll) or [board], key=worth), stakes)
    return total / 36


def _ours(end: Board) -> Chances:
    return chances(end.turned()).turned()


def _efficiency(board: Board) -> float:
    """In the last rolls of a race, the lead jumps past the point where a double is best."""
    if not board.is_race():
        return EFFICIENCY
    return 0 if board.own[OFF] >= CHECKERS - 2 else min(EFFICIENCY, 0.3 + pips(board.own) / 150)
