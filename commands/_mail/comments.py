"""A mail's body as a comment, and telling a line that holds a command from one of prose."""

import re
from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._matches.match import FIRST_BOARD
from pbm._requests import screening
from pbm._text import nearest, plain
from pbm.boards._registry import game_name
from pbm.commands._mail.grammar import board_and_turn
from pbm.commands._mail.table import Verb, spelling_at, spellings, surely_names_game

#: A word of prose, unlike a move or most passwords.
_WORD = re.compile(r"\(?[^\W\d_]+(?:'[a-z]+)?[.,;!?)]*")


def comment_from(
    request: Request, text: str, passwords: Sequence[str] = (), *, is_note: bool = False
) -> str:
    if not text:
        return ""
    home, user = request.home, request.user
    own = {*addresses.owners(home, request.sender), *([user.id] if user else [])}
    commands = _without_logins if is_note else without_commands
    text = screening.screened(home, own, text, commands, passwords)
    if passwords or not (writer := request.owner() or user):
        return text
    tried = request.stray_guesses
    safe = screening.without_stray_password(home, writer, text, tried, vouched=bool(user))
    request.left_out |= safe != text
    return safe


def without_commands(home: Home, own: set[int], text: str) -> str:
    """`own` has the ids of the writer's accounts."""
    kept, folded = [], 0
    for line in text.split("\n"):
        words = plain(line).lower().split()
        if folded > 0:  # the rest of a command that a client folded before its password
            folded -= len(words)
        elif (missing := _command_in(home, own, words)) is not None:
            kept.append(screening.LEFT_OUT)
            folded = missing
        else:
            kept.append(line.rstrip())
    return "\n".join(kept)


def _without_logins(home: Home, own: set[int], text: str) -> str:
    """A private note keeps its commands, unless they may be followed by a password."""
    names = [name for each in own for name in users.by_id(home, each).names]
    logs_in = any(nearest(word, names, 0.8) for word in plain(text).lower().split())
    return without_commands(home, own, text) if logs_in else text


def _command_in(home: Home, own: set[int], words: list[str]) -> int | None:
    """If the line holds a command, how many words short of its last password the line ends.

    Prose is full of words such as "move" and "message", so a verb alone proves nothing.
    """
    verbs = spellings()
    words = [word.strip("\"'`>") for word in words if not word.endswith(":")]
    words = [word for word in words if word and not word.startswith("-")]
    for index, word in enumerate(words):
        after_game = index > 0 and surely_names_game(words[index - 1 : index + 2])
        name = spelling_at(words[index : index + 2])
        after = words[index + len((name or word).split()) :]
        on_board = bool(after and board_and_turn(after[0]))
        if not name and after_game and on_board:
            name = nearest(word, verbs) or ""
        if name and _is_shaped(home, own, name, after, index - after_game, after_game):
            return max(0, len(verbs[name].slots) - len(after))
        if game_name(word) and on_board and _logs_in(home, own, after[1:]):
            return 0  # the verb was forgotten
    return None


def _is_shaped(
    home: Home, own: set[int], name: str, after: list[str], at: int, after_game: bool
) -> bool:
    """Whether these words after a verb make a command. `at` is where on the line it starts."""
    verb = spellings()[name]
    on_board = bool(after and (board_and_turn(after[0]) or after[0] == "all"))
    user = _userid(home, after[on_board:])
    if after_game and at == 0 and (not after or (user and not on_board)):
        return True
    if after_game and on_board and _is_board_command(home, own, verb, after, at):
        return True
    if (
        at == 0
        and "MOVE" in verb.usage
        and name != "move"
        and not all(map(_WORD.fullmatch, after[:2]))
    ):
        return True  # a plan as a reply would have it, such as "queue if c5x/ then g5o/"
    if not verb.takes_password:
        return False
    if verb.name == "signup" and at == 0 and len(after) > 1:
        # Its alias "add" starts many a sentence, so there an address must follow.
        return all("@" in word for word in after[2:]) and (name != "add" or len(after) > 2)
    # People name themselves after a verb only in a command.
    return bool(user and after[on_board + 1 :]) and (user in own or on_board or " " in verb.name)


def _is_board_command(home: Home, own: set[int], verb: Verb, after: list[str], at: int) -> bool:
    """Players talk of "octex move 3" and "octi game 102", so what follows the number decides."""
    number, *rest = after
    if _logs_in(home, own, rest):
        return True
    board, _ = board_and_turn(number) or (FIRST_BOARD, None)
    terse = len(rest) <= 3 and not after[-1].endswith((".", "!", "?"))
    if not verb.takes_password:
        return at == 0 and terse
    # The userid may have been mistyped or left out, or folded on to the next line.
    coded = not all(map(_WORD.fullmatch, rest[:2]))
    names = [name for each in own for name in users.by_id(home, each).names]
    misspelt = bool(rest) and nearest(rest[0], names) is not None
    return misspelt or (terse or coded if board >= FIRST_BOARD else terse and coded)


def _logs_in(home: Home, own: set[int], words: list[str]) -> bool:
    """Whether the words start with a userid and what could be its password."""
    user = _userid(home, words)
    return bool(user and words[1:]) and (user in own or not _WORD.fullmatch(words[1]))


def _userid(home: Home, words: list[str]) -> int | None:
    user = users.find(home, words[0]) if words else None
    return user.id if user else None
