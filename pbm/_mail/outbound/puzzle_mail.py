"""A puzzle's letter, and the puzzle a day of members with `puzzles on`."""

import logging
from dataclasses import replace

from pbm._accounts import addresses
from pbm._accounts.users import User
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import letters, quota
from pbm._mail.outbound.drafts import Draft
from pbm._prompts.kinds import AtPuzzle
from pbm._puzzles import puzzles
from pbm._puzzles.puzzles import Numbered
from pbm._views import tasks
from pbm._views.blocks import Block, Heading, buttons, paragraphs
from pbm.boards._registry import key_of

log = logging.getLogger("pbm")


def draft(puzzle: Numbered) -> Draft:
    lesson = puzzle.lesson
    blocks = [*tasks.opening(lesson, puzzle.title), tasks.task(lesson, lesson.attempt())]
    return Draft(puzzle.title, blocks, prompt=AtPuzzle(key_of(puzzle.game), puzzle.number))


def send_by_itself(home: Home, user: User) -> None:
    """It is bulk mail, and is left out on a day when the relay's quota has no room for that."""
    reaches = addresses.confirmed(home, user.id) and not user.mail_is_off
    if reaches and quota.bulk_to_write(home, 1) and (puzzle := _daily(home, user)):
        letter, how = draft(puzzle), 'To end only the daily puzzles, reply "set puzzles off".'
        letters.tell(home, user, replace(letter, blocks=paragraphs(*letter.blocks, how), bulk=True))


def in_digest(home: Home, user: User) -> list[Block]:
    """Without its board: a move in reply to a digest would be played in a real game."""
    if not (puzzle := _daily(home, user)):
        return []
    return paragraphs(
        Heading("Today's puzzle"),
        f'{puzzle.title} is a win in {puzzle.puzzle.length}. To see it, reply "{puzzle.command}".',
        buttons(("Show the puzzle", puzzle.command)),
    )


def _daily(home: Home, user: User) -> Numbered | None:
    try:
        game = puzzles.game_for(home, user) if user.puzzles else None
        return puzzles.of_today(home, game) if game else None
    except TryLater:
        raise
    except Exception as error:  # it must not cost a player the digest that has their turns
        log.error("the daily puzzle of %s failed: %s", user.name, where_raised(error))
        return None
