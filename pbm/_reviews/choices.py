"""The moves of a finished game, each with what the house makes of it and of the others there."""

from dataclasses import dataclass, field
from random import Random

from pbm._accounts.users import HOUSE_NAME
from pbm._house.advice import Rated, rate_moves
from pbm._house.search_steps import LOST, WON, promising, team_of
from pbm._records.position import Position
from pbm._records.steps import Step
from pbm._reviews.model import ALL_BUT_SURE, Kind
from pbm.boards import CHANCE

#: A move that gives up less than this, of the 2 between won and lost, is a matter of taste.
LEAST_LOSS = 0.1
#: A fall of the graph that catches the eye, and so needs a mark.
STEEP = 0.4
MOST_CHECKS = 3


@dataclass(eq=False)
class Choice:
    """One side's move in one turn."""

    turn: int
    position: Position
    side: str
    #: None if the game ended before the move was made.
    move: str | None
    #: The choice that this move led straight to, with nothing left to chance or to a third team.
    answer: "Choice | None" = None
    #: Best first.
    rated: list[Rated] = field(default_factory=list)
    had_long_look: bool = False

    def look(self, work: int) -> None:
        include = [self.move] if self.move else []
        self.rated = rate_moves(self.position.game, self.side, work, Random(self.turn), include)

    def withstands_checks(self, work: int) -> bool:
        """Whether the fault is more than a proof that was left unfinished, or a search's luck.

        A search by samples can favour any move, so fresh samples must agree each time.
        """
        if self.kind is not Kind.MISTAKE:
            return not self.move or self.loss > WON - ALL_BUT_SURE
        pair = self.best.move, self.played.move
        for number in range(MOST_CHECKS):
            rng = Random(f"{self.turn} {number}")
            again = rate_moves(self.position.game, self.side, work, rng, pair)
            values = {each.move: each.value for each in again}
            loss = values[pair[0]] - values[pair[1]]
            if loss < LEAST_LOSS:
                return False
            if loss == self.loss:  # this search takes no samples
                break
        return True

    def revalue(self, move: str, next_side: str, best_next: Rated) -> None:
        """`move` is worth as much as the best that the next side can do after it."""
        allied = next_side in team_of(self.position.game, self.side)
        new = Rated(move, best_next.value if allied else -best_next.value, best_next.proven)
        rated = [new, *(each for each in self.rated if each.move != move)]
        if all(is_sure(each, LOST) for each in rated) and not is_sure(self.best, LOST):
            # The search gave only its best few, and a move that it left out may yet hold.
            listed = {each.move for each in rated}
            left_out = (m for m in promising(self.position.game, self.side) if m not in listed)
            rated += (Rated(each, -ALL_BUT_SURE) for each in left_out)
        self.rated = sorted(rated, key=_merit, reverse=True)

    @property
    def is_by_house(self) -> bool:
        return self.position.names[self.side] == HOUSE_NAME

    @property
    def best(self) -> Rated:
        return self.rated[0]

    @property
    def played(self) -> Rated:
        return next((each for each in self.rated if each.move == self.move), self.best)

    @property
    def loss(self) -> float:
        return self.best.value - self.played.value

    @property
    def punishment(self) -> str:
        """The rival's reply that is known to win by force, if there is one."""
        answer = self.answer
        is_rival = answer and answer.side not in team_of(self.position.game, self.side)
        return answer.best.move if answer and is_rival and is_sure(answer.best, WON) else ""

    @property
    def kind(self) -> Kind | None:
        best, played = self.best, self.played
        if not self.move:
            return Kind.MISSED_WIN if is_sure(best, WON) else None
        if is_sure(best, WON):
            return None if is_sure(played, WON) else Kind.MISSED_WIN
        if is_sure(played, LOST):
            return None if is_sure(best, LOST) else Kind.LOSING_MOVE
        return Kind.MISTAKE if self.loss >= LEAST_LOSS else None


def turns_of(end: Position) -> list[list[Choice]]:
    """The turns that stand after take-backs, and any that a resignation left unplayed."""
    turns: list[list[Choice]] = []
    foreseeable = len(end.game.teams()) <= 2 and not end.setup.has_secrets
    leading: Choice | None = None
    for step in end.steps:
        if step.is_turn:
            position = end.after_turn(len(turns))
            turns.append([Choice(position.turn, position, e.side, e.text) for e in step.events])
        if step.is_turn and len(step.events) == 1 and foreseeable:
            if leading:
                leading.answer = turns[-1][0]
            leading = turns[-1][0]
        elif not _leaves_game_as_it_is(step, end):
            leading = None
    if unplayed := [Choice(end.turn, end, s, None) for s in end.game.to_move() if s != CHANCE]:
        turns.append(unplayed)
        if leading and len(unplayed) == 1:
            leading.answer = unplayed[0]
    return turns


def _leaves_game_as_it_is(step: Step, end: Position) -> bool:
    """With more than two sides, an act may have been that one of them left."""
    return step.is_only_a_note or (step.act is not None and len(end.game.sides) == 2)


def is_sure(rated: Rated, value: float) -> bool:
    return rated.proven and rated.value == value


def _merit(rated: Rated) -> tuple[float, float]:
    return rated.value, rated.value * rated.proven
