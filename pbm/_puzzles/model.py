"""A puzzle as it is stored, and the lesson that plays it. It names no player and no board."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from pbm._frozen import frozen
from pbm._records.model import SERVER
from pbm._records.position import Position
from pbm._text import counted
from pbm.boards import Game
from pbm.boards.lessons import Answer, Lesson, Task, wins

#: What is known of a position with a win in two or more. Under "right" is each move that wins in
#: time, with the defence and the proof that follows it, which is None if one move is left to find.
#: Under "wrong" are all other moves, by the reply that refutes them. That is "" if the move itself
#: ends the game.
Proof = Mapping[str, Any]


@frozen
class Puzzle:
    #: The game's own, where they were chosen.
    options: Mapping[str, Any]
    #: The version of the rules under which it was proved.
    rules: int
    moves: Sequence[str]
    #: How many moves the solver needs against the best defence. No fewer will do.
    length: int
    proof: Proof

    @classmethod
    def from_json(cls, text: str) -> "Puzzle":
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    def lines(self) -> Iterator[list[str]]:
        """The moves that lead to each position on the way to the win."""
        return _lines(list(self.moves), self.proof)

    def lesson(self, game: type[Game], number: int) -> Lesson:
        return Lesson(
            f"puzzle-{number}",
            f"Win in {self.length}",
            "There is a win here that no defence can stop. Any move that wins in time is right.",
            _task(self.proof, self.length),
            game,
            tuple(self.moves),
            options=self.options,
        )


def moves_in(position: Position) -> list[str]:
    """Those that stand after any take-backs."""
    return [event.text for step in position.steps for event in step.events if event.side != SERVER]


def _lines(moves: list[str], proof: Proof | None) -> Iterator[list[str]]:
    yield moves
    for move, (defence, rest) in proof["right"].items() if proof else ():
        yield [*moves, move]
        yield from _lines([*moves, move, defence], rest)


def _task(proof: Proof | None, length: int) -> Task:
    if not proof:
        won = Answer(wins, "That wins the game.")
        return Task("Win with this move.", (won,), "Another move wins at once.")
    moves = counted(length, "move")
    right = (
        Answer(
            (move,),
            f"That wins in {moves}, whatever the reply.",
            (defence,),
            _task(rest, length - 1),
        )
        for move, (defence, rest) in proof["right"].items()
    )
    too_slow = f"Against this reply, that move does not win in {moves}."
    wrong = (
        Answer(tuple(tried), too_slow, (reply,))
        if reply
        else Answer(tuple(tried), "That ends the game without a win.")
        for reply, tried in proof["wrong"].items()
    )
    unknown = f"The search found no win in {moves} that starts so."
    return Task(f"Win in {moves}.", tuple(right), unknown, tuple(wrong))
