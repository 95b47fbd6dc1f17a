"""The task of a lesson or a puzzle, and the verdict on an answer, as the blocks of a letter."""

import json
from itertools import islice

from pbm._views import choices
from pbm._views.blocks import (
    Block,
    Card,
    Command,
    Diagram,
    Heading,
    Picture,
    Place,
    buttons,
    group,
    paragraphs,
    placed,
)
from pbm.boards import Game, View
from pbm.boards.lessons import Attempt, Lesson, Verdict, position_after

SKIP, SHOW_ME = "skip", "show me"


def opening(lesson: Lesson, label: str) -> list[Block]:
    return paragraphs(Heading(f"{label}: {lesson.title}"), *lesson.idea.split("\n\n"))


def asking(attempt: Attempt) -> str:
    return f"You play {attempt.side}. {attempt.task.ask}"


def outcome(verdict: Verdict, *, is_shown: bool = False) -> str:
    """`is_shown`: the learner asked for the answer."""
    if is_shown:
        return f"The answer is {verdict.move}."
    return f"{'Right' if verdict.is_right else 'Not quite'}: you played {verdict.move}."


def task(lesson: Lesson, attempt: Attempt, offered: Block | None = None) -> Block:
    """`offered` stands in place of the buttons for all moves."""
    game, side = attempt.game, attempt.side
    # The example must not give the answer away.
    wrong = (m for m in islice(game.legal_moves(side), 50) if not attempt.judge(m).is_right)
    how = "Reply with your move."
    if example := next(wrong, ""):
        how = "Reply with your move, written like this one:"
    return placed(
        (Place.WORDS, asking(attempt)),
        (Place.PICTURE, _picture(lesson, attempt.history, attempt.view)),
        (Place.DIAGRAM, Diagram(game.diagram(attempt.view))),
        (Place.TO_DO, offered or choices.buttons_for(*choices.on_offer(game, side))),
        (Place.TO_DO, group(how, *[Command(example)] * bool(example))),
        (Place.TO_DO, f'Or reply "{SHOW_ME}" for the answer, or "{SKIP}" to go on without it.'),
        (Place.TO_DO, buttons(SHOW_ME, SKIP)),
    )


def verdict_on(lesson: Lesson, verdict: Verdict, *, is_shown: bool = False) -> list[Block]:
    """With its board, unless the next task shows that."""
    words = [f"{outcome(verdict, is_shown=is_shown)} {verdict.answer.reason}"]
    words.append(" ".join(verdict.news))
    if verdict.following:
        return paragraphs(*words)
    shown = placed(
        *((Place.NEWS, each) for each in words),
        (Place.PICTURE, _picture(lesson, verdict.history, verdict.view)),
        (Place.DIAGRAM, Diagram(verdict.game.diagram(verdict.view))),
    )
    return [Card(shown.blocks, shown.places)]


def _picture(lesson: Lesson, moves: tuple[str, ...], view: View) -> Picture:
    """Its name holds all that `svg_of` needs, since a puzzle is in no game's list of lessons."""
    seen = view.viewer, sorted(view.laid), view.revealed
    name = json.dumps([lesson.players, dict(lesson.options), moves, *seen])
    return Picture(lesson.game.name, 0, name)


def svg_of(game: type[Game], name: str) -> str | None:
    players, options, moves, viewer, laid, revealed = json.loads(name)
    view = View(laid=frozenset(laid), viewer=viewer, revealed=revealed, small=True)
    return position_after(game(players, options), moves).picture(view)
