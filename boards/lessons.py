"""Lessons: a position, one idea and a task, as data. `Attempt.judge` says what an answer comes to.

A game gives them with `Game.lessons`. The server plays them by mail and by taps, and a page holds
every answer's verdict beforehand, so a lesson must give the same verdict each time.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from pbm.boards._contract import CHANCE, Game, View
from pbm.boards._secrets import SecretGame

__all__ = ["Answer", "Attempt", "Lesson", "Task", "Tried", "Verdict", "loses", "wins"]


@dataclass(frozen=True)
class Tried:
    """A learner's move, for a test that picks out answers. Change neither position."""

    side: str
    #: In canonical spelling.
    move: str
    before: Game
    #: After the move, and any face-down moves that went with it.
    after: Game


def wins(tried: Tried) -> bool:
    if tried.after.to_move():
        return False
    ranks = tried.after.ranks()
    return ranks[tried.side] == 1 and (len(ranks) == 1 or max(ranks.values()) > 1)


def loses(tried: Tried) -> bool:
    return not tried.after.to_move() and tried.after.ranks()[tried.side] > 1


@dataclass(frozen=True)
class Answer:
    """Some of the moves that a learner may make, and what comes of them."""

    #: In canonical spelling, or a test such as `wins`.
    moves: tuple[str, ...] | Callable[[Tried], bool]
    #: Why it is right or wrong, in whole sentences. The server adds the game's `news`.
    reason: str
    #: What is played next: the others' moves and chance events. They may refute a wrong answer.
    replies: tuple[str, ...] = ()
    #: What is asked next, after a right answer that does not end the lesson.
    then: "Task | None" = None

    def covers(self, tried: Tried) -> bool:
        return self.moves(tried) if callable(self.moves) else tried.move in self.moves


@dataclass(frozen=True)
class Task:
    """One move to find. The first answer that covers a move counts, and right ones come first."""

    #: What to do, in a sentence or two.
    ask: str
    right: tuple[Answer, ...]
    #: The reason for a legal move that no answer covers.
    otherwise: str
    wrong: tuple[Answer, ...] = ()
    #: Where sides move at once: what the others have laid, in seat order.
    face_down: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lesson:
    #: Lower-case words with hyphens. Letters and links hold it, so it never changes.
    key: str
    title: str
    #: The one thing that it teaches, in a few sentences. A blank line starts a paragraph.
    idea: str
    task: Task
    #: Whose rules it is played by. A game may begin with the lessons of a simpler relative.
    game: type[Game]
    #: From the start, with the chance events. Sides that move at once go in seat order.
    moves: tuple[str, ...] = ()
    players: int = 2
    options: Mapping[str, Any] = field(default_factory=dict)
    #: The learner's, if that is not the first side to move.
    side: str = ""

    def attempt(self, played: Sequence[str] = ()) -> "Attempt":
        """At the first task, or at the one that the learner's right moves have led to."""
        game = position_after(self.game(self.players, self.options), self.moves)
        if game.to_move() in ((), (CHANCE,)):
            raise ValueError("A lesson must start with a side to move.")
        attempt = Attempt(self.task, game, self.side or game.to_move()[0], tuple(self.moves))
        for move in played:
            if not (following := attempt.judge(move).following):
                raise ValueError("Those moves lead to no task of this lesson.")
            attempt = following
        return attempt


@dataclass(frozen=True)
class Attempt:
    """A learner at a task."""

    task: Task
    game: Game
    side: str
    #: All that has been played, as in `Lesson.moves`.
    history: tuple[str, ...]
    #: The learner's moves so far, which `Lesson.attempt` takes to come back here.
    played: tuple[str, ...] = ()

    @property
    def view(self) -> View:
        return _view(self.game, self.side, frozenset(self.game.to_move()) - {self.side})

    def judge(self, text: str) -> "Verdict":
        """Raises IllegalMove, as `Game.check` does. Changes nothing."""
        task, side, move = self.task, self.side, self.game.check(self.side, text)
        turn = list(task.face_down)
        turn.insert(self.game.to_move().index(side), move)
        game = self.game.copy()
        news = [line for _ in _play(game, turn) for line in game.news(_view(game, side))]
        tried = Tried(side, move, self.game, game)
        right = next((each for each in task.right if each.covers(tried)), None)
        answer = right or next(
            (each for each in task.wrong if each.covers(tried)), Answer((), task.otherwise)
        )
        view = _view(game, side)
        for played in _play(game, answer.replies):
            view = _view(game, side)
            news += [*_told(game, played, view), *game.news(view)]
        then = right.then if right else None
        history = (*self.history, *turn, *answer.replies)
        following = Attempt(then, game, side, history, (*self.played, move)) if then else None
        return Verdict(move, bool(right), answer, tuple(news), game, view, history, following)

    def solution(self) -> "Verdict":
        """The right answer that is shown to a learner who asks: the first that is listed."""
        listed = (
            move for each in self.task.right if not callable(each.moves) for move in each.moves
        )
        for verdict in map(self.judge, chain(listed, self.game.legal_moves(self.side))):
            if verdict.is_right:
                return verdict
        raise ValueError("No legal move is a right answer.")


@dataclass(frozen=True)
class Verdict:
    #: In canonical spelling.
    move: str
    is_right: bool
    #: The one that covers the move, with its reason and its replies.
    answer: Answer
    #: What the move and its replies brought about.
    news: tuple[str, ...]
    #: The position after the replies, and how to draw it.
    game: Game
    view: View
    history: tuple[str, ...]
    #: The next task. After a right answer with none, the lesson is done.
    following: Attempt | None


def position_after(game: Game, moves: Sequence[str]) -> Game:
    """Plays them on that game. They are as in `Lesson.moves`."""
    for _ in _play(game, moves):
        pass
    return game


def _view(game: Game, side: str, laid: frozenset[str] = frozenset()) -> View:
    has_secrets = isinstance(game, SecretGame)
    viewer = side if has_secrets or game.faces_viewer else None
    return View(laid=laid, viewer=viewer, revealed=not (has_secrets and game.to_move()))


def _play(game: Game, moves: Sequence[str]) -> Iterator[dict[str, str]]:
    """Play whole turns, and give each once it is played."""
    left = list(moves)
    while left:
        sides = game.to_move()
        if not 0 < len(sides) <= len(left):
            raise ValueError(f"The moves {left} make no whole turn for the sides {sides}.")
        turn = {side: game.check(side, left.pop(0)) for side in sides}
        game.play(turn)
        yield turn


def _told(game: Game, turn: Mapping[str, str], view: View) -> Iterator[str]:
    for side, move in turn.items():
        if side != CHANCE:
            if isinstance(game, SecretGame) and not view.knows(side):
                move = game.mask(side, move, view)
            yield f"{side} plays {move}."
