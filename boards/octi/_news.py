"""What a move brought about, in words."""

from collections.abc import Iterator

from pbm.boards import View
from pbm.boards._words import counted, listed
from pbm.boards.octi._board import COMPASS, LETTERS
from pbm.boards.octi._notation import Entry, Move, Prong, Travel
from pbm.boards.octi._position import Position

#: With -drawafter, the last turns are counted down.
_TURNS_OF_WARNING = 6


def news(before: Position, move: Move, after: Position, won: bool, view: View) -> Iterator[str]:
    name, enemy = view.name(before.mover.side), view.name(before.enemy.side)
    army = after.enemy
    if isinstance(move, Travel):
        yield from _captures(before, move, name, enemy)
        for square in sorted({route.legs[-1].end for route in move.routes} - {move.square}):
            if (height := len(army.pods[square])) > 1:
                yield f"{name} has a stack of {height} on {square}."
    elif isinstance(move, Entry) and move.liberates:
        yield f"{name} liberated a captured pod on {move.square}."
    elif isinstance(move, Entry):
        left = army.reserve or "no"
        yield f"{name} entered a pod on {move.square} and has {left} more in reserve."
    else:
        yield _pointing(move, name)
        if move.old is None and not army.prongs:
            yield f"{name} has no prongs left to add."

    held, needed = after.turned().bases_taken(), after.board.form.bases_to_win
    if len(held) >= needed:
        bases = "base on" if len(held) == 1 else "bases on"
        yield f"{name} holds {enemy}'s {bases} {listed(held)}, which wins the game."
    elif won:
        yield f"{enemy} has no legal move, which loses the game."
    elif held != before.bases_taken():
        yield f"{name} now holds {len(held) or 'none'} of {enemy}'s {needed} bases."


def draw_news(quiet_turns: int, draw_after: int) -> Iterator[str]:
    left, progress = draw_after - quiet_turns, "no capture, new pod or added prong"
    if not left:
        yield f"After {counted(draw_after, 'turn')} with {progress}, the game is drawn."
    elif quiet_turns and left <= _TURNS_OF_WARNING:
        yield f"The game is drawn after {counted(left, 'more turn')} with {progress}."


def _pointing(move: Prong, name: str) -> str:
    new = f"{COMPASS[move.new]} ({LETTERS[move.new]})"
    if move.old is None:
        return f"{name}'s new prong on {move.square} points {new}."
    old = f"{COMPASS[move.old]} ({LETTERS[move.old]})"
    return f"{name} turned a prong on {move.square} from {old} to {new}."


def _captures(before: Position, move: Travel, name: str, enemy: str) -> Iterator[str]:
    captures = before.captures(move)
    if not captures:
        return
    victims = []
    for square, pods in captures.items():
        whose = "their own" if square in before.mover.pods else f"{enemy}'s"
        alone = len(before.stack(square)) == 1
        victims.append(
            f"{whose} pod on {square}" if alone else f"{len(pods)} of {whose} pods on {square}"
        )
    prongs = sum(pod.bit_count() for pods in captures.values() for pod in pods)
    gain = f", gaining {counted(prongs, 'prong')}" if prongs else ""
    yield f"{name} captured {listed(victims)}{gain}."
