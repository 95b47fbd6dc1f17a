"""The conformance suite's search for leaks.

A twin is the same game with another move or chance event in place of one that a viewer could not
see. For as long as that viewer is told the same in both, both must look the same to them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from pbm.boards._contract import CHANCE, IllegalMove, View
from pbm.boards._secrets import SecretGame, house_can_play
from pbm.boards._taps import Choice

#: The moves of one turn, or the side that left.
Turn = dict[str, str] | str

_MOST_LISTED = 200
_OTHER_MOVES_TRIED = 6
_TWINS_KEPT = 4
_TEXTS_TRIED = 30
_TAPS_FOLLOWED = 4


def check_secrets(start: SecretGame, turns: Sequence[Turn], view: View, rng: Random) -> None:
    """Go through a game that was played from `start`, as the public and as each side."""
    for viewer in (None, *start.sides):
        watch = _Watch(start.copy(), replace(view, viewer=viewer, revealed=False), turns, rng)
        for turn in turns:
            watch.follow(turn)
        if viewer is None and watch.diagram_hid and not watch.had_twin:
            raise AssertionError("mask() must hide the moves that made what the diagram hides")


class _Watch:
    def __init__(self, game: SecretGame, view: View, turns: Sequence[Turn], rng: Random) -> None:
        self._game, self._view, self._rng = game, view, rng
        self._twins: list[SecretGame] = []
        played = [move for turn in turns if isinstance(turn, dict) for move in turn.values()]
        #: Moves of other turns and other sides, whose refusals could tell something.
        self._texts = ["", *rng.sample(played, min(len(played), _TEXTS_TRIED))]
        self.diagram_hid = self.had_twin = False

    def follow(self, turn: Turn) -> None:
        game, view = self._game, self._view
        others = [(game.copy(), other) for other in self._other_turns(turn)]
        told = self._advance(game, turn)
        if not game.to_move():
            return
        old = [
            twin
            for twin in self._twins
            if _is_legal(twin, turn)
            and self._advance(twin, turn) == told
            and twin.news(view) == game.news(view)  # as when a shot hits in only one of them
        ]
        new = [twin for twin, other in others if self._advance(twin, other) == told]
        self._twins = self._rng.sample(old + new, min(len(old + new), _TWINS_KEPT))
        self.had_twin |= bool(new)
        self.diagram_hid |= game.diagram(view) != game.diagram(replace(view, revealed=True))
        for twin in old + new:
            self._require_alike(twin, "{} must not show {} a secret that it was not told")
        if view.viewer and view.viewer in game.to_move() and house_can_play(type(game)):
            self._check_guess(view.viewer)

    def _other_turns(self, turn: Turn) -> Iterator[Turn]:
        if isinstance(turn, str):
            return
        for side in (side for side in turn if side != self._view.viewer):
            if side == CHANCE:
                moves = [self._game.roll(self._rng) for _ in range(_OTHER_MOVES_TRIED)]
            else:
                moves = list(islice(self._game.legal_moves(side), _MOST_LISTED))
            for move in self._rng.sample(moves, min(len(moves), _OTHER_MOVES_TRIED)):
                if move != turn[side]:
                    yield turn | {side: move}

    def _advance(self, game: SecretGame, turn: Turn) -> object:
        """Play a turn, and return what the server tells the viewer of it, news apart."""
        masks = []
        if isinstance(turn, str):
            game.leave(turn)
        else:
            game.play(turn)
            masks = [game.mask(s, turn[s], self._view) for s in turn if not self._view.knows(s)]
        for mask in masks:
            if not (mask and mask.isascii() and mask.isprintable() and mask == mask.strip()):
                raise AssertionError("mask() must return a line of ASCII")
        return masks, game.to_move(), game.still_in()

    def _look(self, game: SecretGame) -> Mapping[str, object]:
        view, side = self._view, self._view.viewer
        look: dict[str, object] = {
            "to_move()": game.to_move(),
            "diagram()": game.diagram(view),
            "picture()": [game.picture(view), game.picture(replace(view, small=True))],
            "news()": game.news(view),
        }
        if side and side in game.to_move():
            look["legal_moves()"] = list(islice(game.legal_moves(side), _MOST_LISTED))
            look["tap_choices()"] = _some_choices(game, side)
            look["check()"] = [_answer(game, side, text) for text in self._texts]
        return look

    def _require_alike(self, other: SecretGame, rule: str) -> None:
        ours, theirs = self._look(self._game), self._look(other)
        for part in ours:
            if ours[part] != theirs[part]:
                breach = AssertionError(rule.format(part, self._view.viewer or "the public"))
                breach.add_note(f"One position gives\n{ours[part]}\nand the other\n{theirs[part]}")
                raise breach

    def _check_guess(self, side: str) -> None:
        seed, revealed = self._rng.random(), replace(self._view, revealed=True)
        truth = self._game.diagram(revealed)
        guess = self._game.guess(side, Random(seed))
        if self._game.diagram(revealed) != truth:
            raise AssertionError("guess() must leave the position as it was")
        self._require_alike(guess, "{} must be the same for {} in a guess() as in the game")
        for twin in self._twins:
            if twin.guess(side, Random(seed)).diagram(revealed) != guess.diagram(revealed):
                raise AssertionError("guess() must depend only on its rng and what its side knows")


def _some_choices(game: SecretGame, side: str) -> list[Choice]:
    """The first taps, and those that follow a few of them."""
    first = list(game.tap_choices(side))
    return first + [
        choice for tap in first[:_TAPS_FOLLOWED] for choice in game.tap_choices(side, tap.text)
    ]


def _answer(game: SecretGame, side: str, text: str) -> object:
    try:
        return game.check(side, text)
    except IllegalMove as refusal:
        return type(refusal), str(refusal)


def _is_legal(game: SecretGame, turn: Turn) -> bool:
    return isinstance(turn, str) or all(_answer(game, s, move) == move for s, move in turn.items())
