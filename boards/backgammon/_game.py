"""Backgammon as the server sees it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Any, Self

from pbm.boards import CHANCE, Choice, Game, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.backgammon import _news, _referee, _taps
from pbm.boards.backgammon._board import Dice, plays
from pbm.boards.backgammon._notation import spelled_plays
from pbm.boards.backgammon._picture import picture
from pbm.boards.backgammon._scene import LastPlay, Scene, diagram
from pbm.boards.backgammon._state import AUTOROLL_OFF, Phase, State
from pbm.boards.engine import Engine


class Backgammon(Game):
    name = "backgammon"
    title = "Backgammon"
    summary = "Race your checkers home, with dice and a doubling cube"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("White", "Black")
    options = (Option("match", "the points that win the match", 3, low=1, high=25),)
    faces_viewer = True
    resign_note = (
        'It gives up the whole match. To offer only this game, play "concede single" in your turn.'
    )
    illustrations = (
        Illustration("The board", "White's view of the start, with 3-1 to play.", ("roll 3 1",)),
        Illustration(
            "Hitting",
            "Black has hit on White's point 18. White must enter from the bar.",
            ("roll 6 2", "24/18 13/11", "roll", "roll 6 1", "13/7* 8/7"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.state = self._before = State(self.chosen["match"])
        #: The latest move, or the dice of the latest roll.
        self._event: str | Dice = ""
        self._last: LastPlay | None = None

    def to_move(self) -> tuple[str, ...]:
        if self.state.phase in (Phase.OPENING, Phase.ROLLING):
            return (CHANCE,)
        return () if self.state.phase is Phase.OVER else (self.sides[self.state.actor],)

    def roll(self, rng: Random) -> str:
        faces = range(1, 7)
        is_first = self.state.phase is Phase.OPENING
        dice = rng.sample(faces, 2) if is_first else [rng.choice(faces), rng.choice(faces)]
        return "roll {} {}".format(*dice)

    def check(self, side: str, text: str) -> str:
        return (_referee.check_roll if side == CHANCE else _referee.check_move)(self.state, text)

    def play(self, moves: Mapping[str, str]) -> None:
        ((side, move),) = moves.items()
        self._before, self._event = (state := self.state), move
        if side == CHANCE:
            self._event = tuple(map(int, move.split()[1:]))
            self.state = state.after_roll(self._event)
        elif "/" in move:
            end = spelled_plays(state.board, state.dice)[move]
            self._last = LastPlay(state.turn, state.dice, plays(state.board, state.dice)[end])
            self.state = state.after_play(end)
        else:
            self.state = state.after_word(move)
        if self.state.phase is Phase.OPENING:
            self._last = None

    def legal_moves(self, side: str) -> Iterator[str]:
        state = self.state
        return iter(_referee.words_for(state) or spelled_plays(state.board, state.dice))

    def yes_and_no(self, side: str) -> tuple[str, str] | None:
        words = _referee.words_for(self.state)
        return (words[0], words[1]) if self.state.actor != self.state.turn and words else None

    def example_move(self, side: str) -> str:
        """One that moves two checkers, if there is any."""
        return max(self.legal_moves(side), key=lambda move: move.count(" ") == 1)

    def ranks(self) -> dict[str, int]:
        return {side: 1 + (self.state.needs(n) > 0) for n, side in enumerate(self.sides)}

    def result_scores(self, ranks: Mapping[str, int]) -> Mapping[str, float]:
        """The score says nothing of a match that was given up, or whose result was ruled."""
        is_played_out = self.state.phase is Phase.OVER and ranks == self.ranks()
        return dict(zip(self.sides, self.state.score, strict=True)) if is_played_out else {}

    def _scene(self, view: View) -> Scene:
        names = tuple(map(view.name, self.sides))
        return Scene(self.state, int(view.viewer == self.sides[1]), names, self._last, view.verdict)

    def diagram(self, view: View) -> str:
        return diagram(self._scene(view))

    def picture(self, view: View) -> str:
        return picture(self._scene(view))

    def news(self, view: View) -> list[str]:
        names = [view.name(side) for side in self.sides]
        if isinstance(self._event, tuple):
            return _news.of_roll(self._before, self._event, self.state, names)
        return _news.of_move(self._before, self._event, self.state, names) if self._event else []

    def tap_choices(self, side: str, begun: str = "") -> Sequence[Choice]:
        return self.taps_seen_by(side, side, begun)

    def taps_seen_by(self, viewer: str | None, side: str, begun: str = "") -> Sequence[Choice]:
        state, words = self.state, [*_referee.words_for(self.state)]
        found = []
        if not words:
            is_viewers = side == (viewer or self.sides[0])
            found = _taps.choices(state.board, state.dice, begun, is_viewers)
        words += [AUTOROLL_OFF] * (state.actor in state.autoroll)
        return found + [Choice(word, word.capitalize(), whole=True) for word in words if not begun]

    def partly_played(self, side: str, begun: str) -> Self | None:
        state, shown = self.state, self.copy()
        steps, stage = _taps.followed(state.board, state.dice, begun)
        shown.state = state._replace(board=stage.board, dice=stage.dice_left)
        shown._last = LastPlay(state.turn, state.dice, steps)
        return shown if steps else None

    def first_lesson(self) -> list[str]:
        return [
            "Bring all fifteen of your checkers round to your points 1 to 6, and then bear them "
            "off before the other player does.",
            "Each die moves one checker that many points, from 24 down towards 1. Write where "
            "each goes from and to: `8/5 6/5` plays a 3 and a 1.",
            *[
                "Before your dice, you may be asked to `roll` or `double` the stake. Say "
                "`autoroll` to be rolled for from then on."
            ]
            * (self.state.length > 1),
        ]

    def usual_length(self) -> str:
        one = "A game takes about 25 plays each"
        if self.state.length == 1:
            return f"{one}."
        return f"{one}, and a match may take several games. With -match=1 it is a single game."

    def copy(self) -> Self:
        return copy.copy(self)

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.backgammon._engine import BackgammonEngine

        return BackgammonEngine(self, side, rng)
