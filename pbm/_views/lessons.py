"""The one line that offers a game's lessons, or the lesson that a lost game turned on."""

from pbm._accounts import users
from pbm._frozen import frozen
from pbm._matches.match import Match, Seat
from pbm._prompts import prompts
from pbm._prompts.kinds import AtLesson
from pbm._records.position import Position
from pbm._text import counted
from pbm._views.blocks import Block, buttons, group
from pbm.boards import Game
from pbm.boards._registry import game_name


@frozen
class Offer:
    label: str
    #: For a letter: a sentence that names the reply, and the reply.
    words: str
    command: str
    #: From the game's folder of the site.
    page: str = "learn.html"


def for_beginner(game: type[Game]) -> Offer | None:
    if not (lessons := game.lessons()):
        return None
    command = _command(game)
    words = f'For {counted(len(lessons), "short lesson")} of {game.title}, reply "{command}".'
    return Offer(f"Learn {game.title}", words, command)


def for_first_board(match: Match, seat: Seat) -> Offer | None:
    """Not for a member who has come to the end of them by mail."""
    kept = prompts.of(match.home, users.by_id(match.home, seat.user_id)) if seat.user_id else {}
    last = (each for each in kept.values() if isinstance(each, AtLesson) and not each.key)
    is_done = any(each.game == match.game_key for each in last)
    return None if is_done else for_beginner(match.setup.game)


def for_loser(position: Position, side: str) -> Offer | None:
    if not (position.over and position.winners and side not in position.winners):
        return None
    game, key = position.setup.game, position.game.lesson_for(side)
    for number, lesson in enumerate(game.lessons(), 1):
        if lesson.key == key:
            command = f"{_command(game)} {number}"
            words = f'This game turned on the lesson "{lesson.title}". For it, reply "{command}".'
            return Offer(f"Lesson: {lesson.title}", words, command, f"learn.html#{key}")
    return None


def in_letter(offer: Offer | None) -> Block | None:
    return group(offer.words, buttons((offer.label, offer.command))) if offer else None


def _command(game: type[Game]) -> str:
    """A plugin that is called "learn" keeps the commands that start with its name."""
    return f"{game.name} learn" if game_name("learn") else f"learn {game.name}"
