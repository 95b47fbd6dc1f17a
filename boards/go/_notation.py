"""Reading a move, and saying which rule it breaks."""

import re

from pbm.boards import IllegalMove, UnreadableMove
from pbm.boards.go._position import AGREE, DEAD, PASS, RESUME, Phase, Position

_POINT = r"[a-z] ?[0-9]{1,2}"
_POINTS = rf"{_POINT}(?:(?:, ?| |,? and ){_POINT})*"
_MARKING = re.compile(
    rf"dead(?: stones?| groups?)?:? ?(?:none|{_POINTS})?"
    rf"|(?:none|nothing|{_POINTS}) (?:is |are )?dead"
)
_ANSWERS = {AGREE: AGREE} | dict.fromkeys(
    [RESUME, "play on", "disagree", "don't agree", "do not agree"], RESUME
)
_NOW = {
    Phase.PLAYING: "Dead groups are marked and agreed only after two passes in a row, and only "
    "once. Play a stone, or pass.",
    Phase.MARKING: 'You have both passed, so now mark the dead groups. Write "dead" and one stone '
    'of each, as in "dead c3 e5", or "dead" alone if there are none.',
    Phase.ANSWERING: 'The dead groups have been marked. Write "agree" to end the game with that '
    'score, or "resume" to play on.',
}


def read(position: Position, text: str) -> str:
    """The canonical move. It raises as `Game.check` does."""
    text, phase = " ".join(text.lower().split()), position.phase
    if _MARKING.fullmatch(text) or (text == "none" and phase is Phase.MARKING):
        typed = re.findall(_POINT, text)
        if phase is Phase.MARKING:
            return _marking(position, typed)
        is_try = typed and text.startswith(DEAD)
        raise (IllegalMove if is_try else UnreadableMove)(_NOW[phase])
    if text in _ANSWERS:
        if phase is Phase.ANSWERING:
            return _ANSWERS[text]
        # Out of their place these are ordinary words, so they must not hold up talk.
        raise UnreadableMove(_NOW[phase])
    if phase is Phase.PLAYING:
        return PASS if text == PASS else _stone(position, position.board.grid.read(text))
    is_move = re.fullmatch(rf"{PASS}|{_POINTS}", text)
    raise (IllegalMove if is_move else UnreadableMove)(_NOW[phase])


def _marking(position: Position, typed: list[str]) -> str:
    stones = 0
    for name in map(position.board.grid.read, typed):
        if position.board.points[name] & position.empty:
            raise IllegalMove(f"There is no stone on {name}. Name one stone of each dead group.")
        stones |= position.board.points[name]
    return position.marking(stones)


def _stone(position: Position, name: str) -> str:
    point = position.board.points[name]
    if not point & position.empty:
        raise IllegalMove(f"There is a stone on {name} already.")
    if not (stones := position.stones_after(point)):
        raise IllegalMove(
            f"A stone on {name} would be suicide: it would capture nothing, and its group would "
            "have no liberty, which is an empty point next to it."
        )
    if stones in position.seen:
        raise IllegalMove(
            f"The ko rule forbids {name} now: the whole board would be just as it was before. "
            "Play somewhere else first."
        )
    return name
