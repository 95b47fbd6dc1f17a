"""The conformance checks of `Game.tap_choices`."""

import heapq
from collections.abc import Sequence
from itertools import takewhile
from random import Random
from xml.etree import ElementTree

from pbm.boards._contract import Game, IllegalMove, View
from pbm.boards._taps import Choice

_WALKS = 4
_MOST_TAPS = 200
_STOP_MARKING = 0.2
#: How many choices may be opened in looking for one listed move.
_MOST_OPENED = 5000


def check_taps(game: Game, side: str, moves: Sequence[str], view: View, rng: Random) -> None:
    """Random taps must end in legal moves, and each of `moves` must be within reach."""
    if not game.tap_choices(side):
        return
    taps = _Taps(game, side, view)
    for _ in range(_WALKS):
        taps.walk(rng)
    for move in moves:
        if not taps.reach(move):
            raise AssertionError(f"tap_choices() must lead to each listed move, such as {move!a}")


class _Taps:
    def __init__(self, game: Game, side: str, view: View) -> None:
        self._game, self._side = game, side
        self._page = view_box(game.picture(view))
        self._known: dict[str, Sequence[Choice]] = {}

    def walk(self, rng: Random) -> None:
        choice = rng.choice(self._after(""))
        for _ in range(_MOST_TAPS):
            if not (further := self._after(choice.text)):
                if not choice.whole:
                    raise AssertionError(f"the choice {choice.text!a} must lead on to a whole move")
                return
            if choice.toggles and rng.random() < _STOP_MARKING:
                return
            choice = rng.choice(further)
        raise AssertionError(f"tap_choices() must come to an end within {_MOST_TAPS} taps")

    def reach(self, move: str) -> bool:
        """Choices that are spelled like the start of the move are opened first."""
        waiting, opened = [(0, 0, "")], set[str]()
        while waiting and len(opened) < _MOST_OPENED:
            if (begun := heapq.heappop(waiting)[2]) in opened:
                continue
            opened.add(begun)
            for choice in self._after(begun):
                if choice.whole and choice.text == move:
                    return True
                shared = sum(takewhile(bool, map(str.__eq__, choice.text, move)))
                heapq.heappush(waiting, (len(choice.text) - 2 * shared, -shared, choice.text))
        return False

    def _after(self, begun: str) -> Sequence[Choice]:
        if begun not in self._known:
            self._known[begun] = found = self._game.tap_choices(self._side, begun)
            for at, choice in enumerate(found):
                if fault := self._fault_in(choice, [*found[:at], *found[at + 1 :]]):
                    raise AssertionError(f"the choice {choice.text!a} after {begun!a} must {fault}")
        return self._known[begun]

    def _fault_in(self, choice: Choice, others: Sequence[Choice]) -> str:
        if not choice.text or any(other.text == choice.text for other in others):
            return "have a text of its own"
        if not (choice.label.strip() and choice.label.isprintable()):
            return "have a label of one line"
        if choice.whole and not self._is_canonical(choice.text):
            return "be a legal move in canonical spelling, or not be called whole"
        if choice.toggles and not choice.whole:
            return "be whole, since it toggles"
        if not (area := choice.area):
            return ""
        if self._page is None:
            return "have no area, as there is no picture with a viewBox"
        left, top, width, height = self._page
        if not (0 <= area.x - left <= width and 0 <= area.y - top <= height and min(area[2:]) > 0):
            return "lie on the picture"
        if any(other.area and other.area.holds(area.x, area.y) for other in others):
            return "not have its centre under another's area"
        return ""

    def _is_canonical(self, move: str) -> bool:
        try:
            return self._game.check(self._side, move) == move
        except IllegalMove:
            return False


def view_box(picture: str | None) -> list[float] | None:
    box = ElementTree.fromstring(picture).get("viewBox") if picture else None
    return [float(number) for number in box.replace(",", " ").split()] if box else None
