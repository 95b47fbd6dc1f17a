"""A game with secrets, sealed so that code which does not think of them cannot give them away."""

from collections.abc import Callable
from typing import Any

from pbm._errors import Refusal
from pbm.boards import Game

#: A position is seen by a side, or by one of these. No side can have their names.
PUBLIC, REFEREE = "-", "+"

#: These hold no secret, or are given a view that says who is looking.
_OPEN = {
    *("sides", "chosen", "rules", "to_move", "still_in", "teams", "ranks"),
    *("diagram", "picture", "news", "result_scores", "button_for", "move_number"),
    *Game.__annotations__,
}
#: These take a side, and tell only what that side knows.
_FOR_OWN_SIDE = {"check", "legal_moves", "example_move", "tap_choices", "yes_and_no"}


class KeptSecret(Refusal):
    """The answer would give away a secret of a game that is not over."""

    def __init__(self, title: str) -> None:
        super().__init__(f"That would give away what {title} keeps secret until the game is over.")


class SealedGame:
    """Stands in for a game. What is not listed above is refused, additions to the contract too."""

    def __init__(self, game: Game, viewer: str) -> None:
        self._game, self._viewer = game, viewer

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in _OPEN:
            return getattr(self._game, name)
        if name in _FOR_OWN_SIDE:
            return self._for_own_side(getattr(self._game, name))
        raise KeptSecret(self._game.title)

    def _for_own_side(self, method: Callable[..., object]) -> Callable[..., object]:
        def guarded(side: str, *others: object) -> object:
            if side != self._viewer:
                raise KeptSecret(self._game.title)
            return method(side, *others)

        return guarded
