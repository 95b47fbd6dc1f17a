"""What has just happened and what comes next, in words."""

from pbm.boards._contract import View
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import COLOUR_NAMES, Branch


def news(position: Position, view: View) -> list[str]:
    lines = []
    if position.just_drawn:
        drew = f"{view.name(position.turn)} drew a {COLOUR_NAMES[position.just_drawn]} tile"
        aside = ", which has no legal place and is set aside" if position.just_set_aside else ""
        lines.append(f"{drew}{aside}.")
    elif position.just_set_aside:
        lines.append(f"The drawn {COLOUR_NAMES[position.just_set_aside]} tile is set aside.")
    lines += [_death(position, branch, view) for branch in position.just_died]
    lines += [
        f"{view.name(side)} owes a bud but has none, and is out."
        for side in position.just_knocked_out
    ]
    if position.is_over:
        lines.append(_ending(position, view))
    elif position.owing:
        lines.append(status(position, view))
    return lines


def status(position: Position, view: View) -> str:
    if view.verdict:
        return f"Game over: {view.verdict}"
    if position.is_over:
        return _ending(position, view)
    if position.owing:
        first, *later = map(view.name, position.owing)
        then = f" Buds owed after that: {', '.join(later)}." if later else ""
        return f"{first} must lay a {COLOUR_NAMES[position.owing[0]]} bud.{then}"
    name = view.name(position.turn)
    if position.drawn:
        return f"{name} must lay the drawn tile: {COLOUR_NAMES[position.drawn]} ({position.drawn})."
    return f"{name} draws next."


def _death(position: Position, branch: Branch, view: View) -> str:
    size = len(branch.tiles)
    cause = f"it has {size} tiles" if size >= position.table.fatal_size else "it cannot grow"
    return (
        f"{view.name(branch.colour)}'s {COLOUR_NAMES[branch.colour]} branch at tile "
        f"{branch.tiles[0]} dies: {cause}."
    )


def _ending(position: Position, view: View) -> str:
    best = [side for side, rank in position.ranks().items() if rank == 1]
    names = " and ".join(map(view.name, best))
    if len(position.still_in) == 1:
        return f"{names} is the last player in."
    verb = "has the" if len(best) == 1 else "tie for the"
    return f"The bag is empty, and {names} {verb} most buds ({position.buds[best[0]]})."
