"""Lessons and puzzles for a page, with the verdict on every move, so that it needs no server."""

import logging
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt

from pbm._archive.site_frames import Frames
from pbm._errors import where_raised
from pbm._views import tasks
from pbm.boards import Choice, Game, SecretGame, View
from pbm.boards._tap_tree import tap_tree, whole_moves
from pbm.boards.lessons import Attempt, Lesson, position_after

log = logging.getLogger("pbm")

_CODE_ONLY = MarkdownIt("zero").enable("backticks")


@cache
def page(kind: type[Game]) -> dict[str, object] | None:
    """The values for learn.html, or None if the game has no lessons."""
    try:
        lessons = kind.lessons()
        return {"kind": kind, "lessons": lessons, "packed": packed(lessons)} if lessons else None
    except Exception as error:  # a plugin's fault must not cost the site its other pages
        log.warning("the lessons of %s cannot be shown: %s", kind.title, where_raised(error))
        return None


def packed(lessons: Sequence[Lesson]) -> str:
    """What learn.js plays."""
    frames = Frames(pictures=True)
    return frames.packed(
        lessons=[
            {
                "key": lesson.key,
                "title": lesson.title,
                "idea": _CODE_ONLY.render(lesson.idea),
                "task": _task(lesson.attempt(), frames),
            }
            for lesson in lessons
        ]
    )


def _task(attempt: Attempt, frames: Frames) -> dict[str, object]:
    def drawn(game: Game, view: View) -> int:
        return frames.add_drawing(game.diagram(view), game.picture(view))

    tree, solution = tap_tree(attempt.game, attempt.side), attempt.solution()
    start = drawn(attempt.game, attempt.view)
    verdicts = {}
    for verdict in map(attempt.judge, dict.fromkeys([solution.move, *whole_moves(tree)])):
        verdicts[verdict.move] = {
            "isRight": verdict.is_right,
            "outcome": tasks.outcome(verdict),
            "reason": _CODE_ONLY.renderInline(verdict.answer.reason),
            "news": " ".join(verdict.news),
            "drawing": drawn(verdict.game, verdict.view),
            "following": verdict.following and _task(verdict.following, frames),
        }
    unfinished = (choice for choices in tree.values() for choice in choices if tree[choice.text])
    return {
        "ask": _CODE_ONLY.renderInline(tasks.asking(attempt)),
        "drawing": start,
        "choices": {begun: [vars(choice) for choice in choices] for begun, choices in tree.items()},
        "previews": {
            choice.text: drawn(game, attempt.view)
            for choice in unfinished
            if (game := _so_far(attempt, choice))
        },
        "verdicts": verdicts,
        "solution": {"move": solution.move, "outcome": tasks.outcome(solution, is_shown=True)},
    }


def _so_far(attempt: Attempt, choice: Choice) -> Game | None:
    """The position that shows a move which can still go on, as at a board."""
    game = attempt.game
    if isinstance(game, SecretGame) or attempt.task.face_down:
        return None
    if choice.whole:
        return position_after(game.copy(), [choice.text])
    return game.partly_played(attempt.side, choice.text)
