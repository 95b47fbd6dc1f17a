"""What a move brought about, in words."""

from collections.abc import Iterator

from pbm.boards import View
from pbm.boards.octi._notation import Entry, Move, Prong, Travel
from pbm.boards.octi._position import Position
from pbm.boards.octi._words import counted, listed


def news(before: Position, move: Move, after: Position, over: bool, view: View) -> Iterator[str]:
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
    elif isinstance(move, Prong) and move.old is None and not army.prongs:
        yield f"{name} has no prongs left to add."

    held, needed = after.turned().bases_taken(), after.board.form.bases_to_win
    if len(held) >= needed:
        bases = "base on" if len(held) == 1 else "bases on"
        yield f"{name} holds {enemy}'s {bases} {listed(held)}, which wins the game."
    elif over:
        yield f"{enemy} has no legal move, which loses the game."
    elif held != before.bases_taken():
        yield f"{name} now holds {len(held) or 'none'} of {enemy}'s {needed} bases."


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
