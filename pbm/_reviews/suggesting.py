"""Working out a hint, and why the move is good. This is slow, and runs in a worker process."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import median

from pbm._house.advice import Rated, rate_moves
from pbm._house.search_steps import LOST, WON, after, result, team_of
from pbm._house.search_tactics import MOST_LEGAL
from pbm._house.swap_rule import even_opening, is_worth_swapping
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup
from pbm._reviews.model import ALL_BUT_SURE, Hint
from pbm._reviews.wording import standing
from pbm.boards import CHANCE, Game, SecretGame

#: What "most other moves" do is judged by so many.
_SAMPLE = 16
_MUCH_WORSE = 0.3


def suggest(setup: Setup, events: Sequence[Event], side: str, work: int) -> Hint:
    """It is given the record, and so no move that waits face down."""
    position = position_after(setup, events)
    game, rng = position.game, Random(position.turn)
    if opening := even_opening(position, side, rng):
        return Hint(opening, "It is about even, so the house gains little by swapping.")
    best = rate_moves(game, side, work, rng)[0]
    if is_worth_swapping(position, side):
        return Hint(best.move, "It is the best move, but a swap would be better still.")
    is_first = all(event.side != side for event in events)
    return Hint(best.move, _why(game, side, best, work // 4, rng, is_first))


def _why(game: Game, side: str, best: Rated, work: int, rng: Random, is_first: bool) -> str:
    if len(list(islice(game.legal_moves(side), 2))) == 1:
        return "It is your only move."
    if isinstance(game, SecretGame):  # trying a move on the true position would tell a secret
        return "It did best against the house's guesses at what you cannot see."
    then = after(game, {side: best.move}) if game.to_move() == (side,) else None
    team = team_of(game, side)
    if then and result(then, team) == WON:
        return "It wins the game."
    if best.proven and best.value == WON:
        return "It leads to a forced win, whatever the house does."
    if best.proven:
        return "The house can force a win whatever you play, but it has yet to do so."
    others = _typical_moves(game, side, work, rng, but=best.move)
    if best.value > -ALL_BUT_SURE and _mostly_lose(others):
        return _threat(game, side, others)
    if then and (rival := _lone_rival(then, team)):
        replies = _typical_moves(then, rival, work, rng)
        if _mostly_lose(replies):
            return "It threatens to win: most of the house's answers would lose."
    if is_first:  # so early, the house's estimate of who leads means nothing
        return "It is a sound way to start."
    outlook = f"leaves you {standing(best.value)}"
    usual = median(each.value for each in others)
    if best.value - usual >= _MUCH_WORSE and standing(usual) != standing(best.value):
        return f"It {outlook}, where most other moves would leave you {standing(usual)}."
    if then is None:
        return f"It does best against what the house might play at the same time, and {outlook}."
    return f"It {outlook}, and the house sees nothing better."


def _typical_moves(game: Game, side: str, work: int, rng: Random, but: str = "") -> list[Rated]:
    """Rate a sample of all legal moves, since the promising ones may all happen to be safe."""
    legal = [move for move in islice(game.legal_moves(side), MOST_LEGAL) if move != but]
    sample = rng.sample(legal, min(_SAMPLE, len(legal)))
    return [each for each in rate_moves(game, side, work, rng, sample) if each.move in sample]


def _mostly_lose(moves: Sequence[Rated]) -> bool:
    return 2 * sum(each.proven and each.value == LOST for each in moves) > len(moves)


def _lone_rival(game: Game, team: frozenset[str]) -> str | None:
    movers = game.to_move()
    return movers[0] if len(movers) == 1 and movers[0] not in (CHANCE, *team) else None


def _threat(game: Game, side: str, others: Sequence[Rated]) -> str:
    """Say that the hint stops a threat, and name the house's winning move if there is one."""
    team = team_of(game, side)
    then = after(game, {side: others[-1].move}) if game.to_move() == (side,) else None
    if then and (rival := _lone_rival(then, team)):
        for reply in islice(then.legal_moves(rival), MOST_LEGAL):
            if result(after(then, {rival: reply}), team) == LOST:
                return (
                    f"It stops a threat: after {others[-1].move}, say, {reply} wins for the house."
                )
    return "It stops a threat: most other moves let the house force a win."
