"""The players' boards of posts, the tricks and the scores, in ASCII."""

from collections.abc import Iterable
from itertools import zip_longest

from pbm.boards._contract import View
from pbm.boards.drawing import fold
from pbm.boards.octrix._cards import CARDS, HAND_SIZE, NAMES, RANKS, SUITS, Hand, spell
from pbm.boards.octrix._match import Match
from pbm.boards.octrix._round import Round

#: The room for a name above a board; the boards are one column further apart.
_NAME_WIDTH = 9
_OVER = "The game is over"
_LEGEND = "o is a card held. Cards go by rank, then suit: AC lowest, 8S highest."


def diagram(match: Match, view: View) -> str:
    blocks = [_boards(match, view)]
    if match.shown and match.shown.tricks:
        blocks.append(_tricks(match.shown, view))
    blocks += [_scores(match, view), _notes(match, view)]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if block)


def headline(match: Match) -> str:
    if match.current is None:
        return _OVER if match.winner else "Waiting for the deal"
    number = len(match.current.tricks) + 1
    return f"Trick {number} of {HAND_SIZE}: {'HIGH' if match.current.high else 'LOW'} takes it"


def label(side: str, view: View, width: int = _NAME_WIDTH) -> str:
    """A player's name, or their side if the name has no room."""
    name = view.name(side)
    return name if len(name) <= width else side


def _columns(cells: Iterable[str]) -> str:
    return " ".join(f"{cell:^{_NAME_WIDTH}}" for cell in cells)


def _boards(match: Match, view: View) -> list[str]:
    sides, current = match.seated, match.current
    hands = current.hands if current else ((),) * len(sides)
    panel = [_OVER if view.verdict else headline(match)]
    if current:
        panel += [f"Round {match.round_number}", ""]
    if current and not view.verdict:
        panel += [
            f"{label(side, view)}: {'card laid' if side in view.laid else 'to play'}"
            for side in sides
        ]
    rows = [f"{rank} {_columns(_posts(hand, rank) for hand in hands)}" for rank in RANKS[::-1]]
    return [
        "  " + _columns(label(side, view) for side in sides),
        "  " + _columns(" ".join(SUITS) for _ in sides),
        *(f"{row}    {note}" for row, note in zip_longest(rows, panel, fillvalue="")),
    ]


def _posts(hand: Hand, rank: str) -> str:
    return " ".join(["o" if CARDS[rank + suit] in hand else "." for suit in SUITS])


def _tricks(shown: Round, view: View) -> list[str]:
    lines = [f"Trick   {_columns(label(side, view) for side in shown.sides)}  Taken by"]
    for number, trick in enumerate(shown.tricks, 1):
        cards = (f"[{NAMES[card]}]" if card == trick.best else NAMES[card] for card in trick.cards)
        way = "high" if trick.high else "low"
        lines.append(f"{number} {way:<6}{_columns(cards)}  {label(trick.taker, view)}")
    return lines


def _scores(match: Match, view: View) -> list[str]:
    """The points of the last finished round, the totals, and the round in play so far."""
    rounds = {f"Round {len(match.finished)}": last for last in match.finished[-1:]}
    table = [[f"Playing to {match.target}", *rounds, "Total"]]
    if match.current:
        table[0].append("This round")
    for team in match.teams:
        name = " and ".join(label(side, view, 16) for side in team)
        row = [name, *(str(last.points(team)) for last in rounds.values()), str(match.totals[team])]
        if team not in match.contenders:
            row[0] += " (out)"
        elif match.current:
            row.append(f"+{match.current.points(team)}")
        table.append(row)
    width = max(len(row[0]) for row in table)
    return [
        name.ljust(width)
        + "".join(
            cell.rjust(len(head) + 2) for cell, head in zip(cells, table[0][1:], strict=False)
        )
        for name, *cells in table
    ]


def _notes(match: Match, view: View) -> list[str]:
    notes = [
        f"{side} is {view.name(side)}."
        for side in match.sides
        if label(side, view) != view.name(side)
    ]
    if match.current:
        notes.append(_LEGEND)
        notes += (
            f"{view.name(s)} holds {spell(match.current.hand(s))}" for s in match.current.sides
        )
    return list(map(fold, notes))
