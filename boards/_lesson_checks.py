"""The conformance checks of `Game.lessons`. They judge every move that a learner can tap."""

import re

from pbm.boards._contract import Game
from pbm.boards._picture_checks import check_picture
from pbm.boards._tap_tree import tap_tree, whole_moves
from pbm.boards.lessons import Attempt, Lesson


def check_lessons(kind: type[Game]) -> None:
    keys = [lesson.key for lesson in kind.lessons()]
    if len(set(keys)) < len(keys):
        raise AssertionError("each lesson must have a key of its own")
    for lesson in kind.lessons():
        check_lesson(lesson)


def check_lesson(lesson: Lesson) -> None:
    """Each task can be solved, each answer can be given, and all that is scripted is legal."""
    try:
        if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", lesson.key):
            raise AssertionError("a lesson's key must be lower-case words with hyphens")
        _check_words(lesson.title, *lesson.idea.split("\n\n"))
        _check_task(lesson.attempt())
    except Exception as error:
        error.add_note(f"{lesson.game.name}, lesson {lesson.key}")
        raise


def check_lesson_for(game: Game) -> None:
    keys = {"", *(lesson.key for lesson in game.lessons())}
    if any(game.lesson_for(side) not in keys for side in game.sides):
        raise AssertionError('lesson_for() must give the key of one of the lessons, or ""')


def _check_words(*texts: str) -> None:
    if not all(text.strip() and text.isprintable() for text in texts):
        raise AssertionError("a lesson's titles, tasks, reasons and paragraphs must each be a line")


def _check_task(attempt: Attempt) -> None:
    task, game, side = attempt.task, attempt.game, attempt.side
    where = f"after {list(attempt.played)}"
    answers = (*task.right, *task.wrong)
    _check_words(task.ask, task.otherwise, *(answer.reason for answer in answers))
    if side not in game.to_move() or len(task.face_down) != len(game.to_move()) - 1:
        raise AssertionError(f"{where}, the learner must be to move, and any others face_down")
    if any(answer.then for answer in task.wrong):
        raise AssertionError("a wrong answer must not lead to another task")
    if (picture := game.picture(attempt.view)) is not None:
        check_picture(picture, for_mail=False)
    moves = whole_moves(tap_tree(game, side))
    for listed in (move for each in answers if not callable(each.moves) for move in each.moves):
        if listed not in moves:
            raise AssertionError(f"{where}, {listed!a} must be a legal move in canonical spelling")
    given = set()
    for move in moves:
        try:
            verdict = attempt.judge(move)
        except Exception as error:
            error.add_note(f"in the replies to {move!a}, {where}")
            raise
        given.add(id(verdict.answer))
        if verdict.following:
            _check_task(verdict.following)
    if unused := [answer.reason for answer in answers if id(answer) not in given]:
        raise AssertionError(f"{where}, some move must get the answer {unused[0]!a}")
    if not task.right:
        raise AssertionError(f"{where}, the task must have a right answer")
    attempt.solution()
