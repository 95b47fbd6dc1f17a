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
    how = "Reply with your move."
    if example := _wrong_move(attempt):
        how = "Reply with your move. This one is not the answer, but shows how to write one:"
    return placed(
        (Place.WORDS, asking(attempt)),
        (Place.PICTURE, _picture(lesson, attempt.history, attempt.view)),
        (Place.DIAGRAM, Diagram(game.diagram(attempt.view))),
        (Place.TO_DO, offered or choices.buttons_for(*choices.on_offer(game, side))),
        (Place.TO_DO, group(how, *[Command(example)] * bool(example))),
        (Place.TO_DO, f'Or reply "{SHOW_ME}" for the answer, or "{SKIP}" to go on without it.'),
        (Place.TO_DO, buttons(SHOW_ME, SKIP)),
    )


def hint(attempt: Attempt) -> str:
    """Where the answer starts. If it is a single tap, two moves to choose between."""
    move = attempt.solution().move
    first = attempt.game.tap_choices(attempt.side)
    if places := [each for each in first if not each.whole and move.startswith(each.text)]:
        label = max(places, key=lambda each: len(each.text)).label
        return f"A hint: the move starts with {label[:1].lower()}{label[1:]}."
    moves = sorted(filter(None, [move, _wrong_move(attempt)]))
    return f"A hint: it is {' or '.join(moves)}."


def _wrong_move(attempt: Attempt) -> str:
    moves = islice(attempt.game.legal_moves(attempt.side), 50)
    return next((move for move in moves if not attempt.judge(move).is_right), "")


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
