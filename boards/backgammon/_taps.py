"""A play by taps: a checker, then where it goes, until the dice are used.

Until the play is whole, its text is the steps so far, each followed by a comma, and then any
checker that has been picked up.
"""

from collections.abc import Iterator
from functools import lru_cache

from pbm.boards import Choice
from pbm.boards.backgammon._board import BAR, OFF, Board, Dice, Stage, Step, plays
from pbm.boards.backgammon._notation import place_name, spell
from pbm.boards.backgammon._picture import area_of


def followed(board: Board, roll: Dice, begun: str) -> tuple[tuple[Step, ...], Stage]:
    steps, stage = [], Stage.first(board, roll)
    for text in begun.split(",")[:-1]:
        step, stage = next(way for way in _onward(board, roll, stage) if _text(way[0]) == text)
        steps.append(step)
    return tuple(steps), stage


def choices(board: Board, roll: Dice, begun: str, is_viewers: bool) -> list[Choice]:
    stage, held = followed(board, roll, begun)[1], begun.rpartition(",")[2]
    so_far = begun.removesuffix(held)
    starts = {step.start for step, _ in _onward(board, roll, stage)}
    if not held:
        return [
            Choice(so_far + place_name(start), _label("From", start), area_of(start, is_viewers))
            for start in sorted(starts, reverse=True)
        ]
    found: dict[int, Choice] = {}
    for start in (start for start in starts if place_name(start) == held):
        # The shortest way to each place. To hit on the way, a player stops there.
        for steps, later in sorted(_journeys(board, roll, stage, start), key=lambda j: len(j[0])):
            end, whole = steps[-1].end, _is_whole(board, roll, later)
            text = so_far + "".join(f"{_text(step)}," for step in steps)
            text = spell(plays(board, roll)[later.board]) if whole else text
            label = "Bear off" if end == OFF else _label("Hit on" if steps[-1].hits else "To", end)
            found.setdefault(end, Choice(text, label, area_of(end, is_viewers), whole))
    return list(found.values())


def _text(step: Step) -> str:
    return f"{place_name(step.start)}/{place_name(step.end)}"


def _label(word: str, place: int) -> str:
    return f"{word} {'the bar' if place == BAR else place}"


def _is_whole(board: Board, roll: Dice, stage: Stage) -> bool:
    return stage.board in plays(board, roll) and not any(stage.onward())


@lru_cache(maxsize=2048)
def _onward(board: Board, roll: Dice, stage: Stage) -> list[tuple[Step, Stage]]:
    """The steps that lead on to a legal play, those of the higher die first."""
    return [
        (step, later)
        for step, later in stage.onward()
        if _is_whole(board, roll, later) or _onward(board, roll, later)
    ]


def _journeys(
    board: Board, roll: Dice, stage: Stage, start: int
) -> Iterator[tuple[tuple[Step, ...], Stage]]:
    for step, later in _onward(board, roll, stage):
        if step.start == start:
            yield (step,), later
            if not step.hits:
                for steps, last in _journeys(board, roll, later, step.end):
                    yield (step, *steps), last
