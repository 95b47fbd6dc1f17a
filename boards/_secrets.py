"""The part of the contract for games in which a side knows what others do not."""

from abc import abstractmethod
from random import Random
from typing import Self

from pbm.boards._contract import Game, View


class SecretGame(Game):
    """A game with hidden information, which the server keeps until the game is over.

    `diagram`, `picture`, `news` and `mask` must show only what their view may know.
    `legal_moves` and `check` must depend only on what their side knows.
    """

    @abstractmethod
    def mask(self, side: str, move: str, view: View) -> str:
        """Another side's move, or a chance event, as the viewer sees it. It has just been played.

        Return a public move as it is. Keep whatever the viewer learns, such as their own cards.
        """

    def guess(self, side: str, rng: Random) -> Self:
        """A copy in which all that `side` does not know is drawn afresh, from `rng` alone.

        The house searches such guesses, and declines a game that has none.
        """
        raise NotImplementedError(f"{self.title} makes no guesses")


def house_can_play(kind: type[Game]) -> bool:
    return not issubclass(kind, SecretGame) or kind.guess is not SecretGame.guess
