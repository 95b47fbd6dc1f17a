"""Every way to tap a move in one position, for a page that has no server to ask."""

from collections.abc import Mapping, Sequence

from pbm.boards._contract import Game
from pbm.boards._taps import Choice

MOST_CHOICES = 1000


def tap_tree(game: Game, side: str) -> dict[str, Sequence[Choice]]:
    """The choices after "" and after each choice's text. A game with no taps gets buttons."""
    tree: dict[str, Sequence[Choice]] = {}
    waiting, count = [""], 0
    while waiting:
        if (begun := waiting.pop()) in tree:
            continue
        choices = game.taps_seen_by(side, side, begun)
        if not (begun or choices):
            moves = zip(game.legal_moves(side), range(MOST_CHOICES + 1), strict=False)
            choices = [Choice(move, move, whole=True) for move, _ in moves]
        tree[begun] = choices
        waiting += (choice.text for choice in reversed(choices))
        if (count := count + len(choices)) > MOST_CHOICES:
            raise ValueError(f"A task's position may have {MOST_CHOICES} choices to tap at most.")
    return tree


def whole_moves(tree: Mapping[str, Sequence[Choice]]) -> list[str]:
    return list(dict.fromkeys(c.text for choices in tree.values() for c in choices if c.whole))
