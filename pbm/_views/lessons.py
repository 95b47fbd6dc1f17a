"""What a game tells a new player about itself, from its start, which has no secret yet.

A plugin that is older than these two methods may keep data of its own under their names.
"""

from pbm._records.setup import Setup
from pbm.boards import Game


def first_lesson(setup: Setup) -> list[str]:
    start = setup.start()
    lesson = start.first_lesson() if callable(start.first_lesson) else Game.first_lesson(start)
    return list(filter(None, [*lesson, usual_length(start)]))


def usual_length(start: Game) -> str:
    return start.usual_length() if callable(start.usual_length) else ""
