"""Making a mail's body safe to pass on: it loses passwords, tokens and command-like lines."""

import re
from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.format import tags
from pbm._mail.inbound.request import Request
from pbm._text import nearest, plain
from pbm.boards._registry import find_game
from pbm.commands._mail.grammar import board_and_turn
from pbm.commands._mail.table import SECRET_SLOTS, spellings

MAX_COMMENT = 10_000
_LEFT_OUT = "[a command was left out here]"


def without(passwords: Sequence[str], text: str) -> str:
    """Blot out these passwords, in any case, and however a keyboard prettied them."""
    for password in sorted(filter(None, (p.rstrip(".") for p in passwords)), key=len, reverse=True):
        # A very short one is also part of innocent words.
        shape = re.escape(password) if len(password) > 3 else rf"(?<!\w){re.escape(password)}(?!\w)"
        blot = re.compile(shape, re.IGNORECASE)
        lines = (blot.sub("*****", line) for line in text.split("\n"))
        text = "\n".join(
            blot.sub("*****", plain(line)) if blot.search(plain(line)) else line for line in lines
        )
    return text


def comment_from(request: Request, text: str, passwords: Sequence[str] = ()) -> str:
    if len(text) > MAX_COMMENT:
        raise Refusal(f"A comment or message may have {MAX_COMMENT:,} characters at most.")
    kept, folded = [], 0
    for line in text.split("\n"):
        words = plain(line).lower().split()
        if folded > 0:  # the rest of a command that a client folded before its password
            folded -= len(words)
        elif (missing := _command_in(request, words)) is not None:
            kept.append(_LEFT_OUT)
            folded = missing
        else:
            kept.append(line.rstrip())
    return without(passwords, tags.blot("\n".join(kept))).strip("\n")


def _command_in(request: Request, words: list[str]) -> int | None:
    """If the line holds a command, how many words short of its last password the line ends.

    Prose is full of words such as "move" and "message", so a verb alone proves nothing.
    """
    verbs = spellings()
    words = [word.strip("\"'`>") for word in words if not word.endswith(":")]
    words = [word for word in words if word and not word.startswith("-")]
    for index, word in enumerate(words):
        after_game = index > 0 and bool(find_game(words[index - 1]))
        name = next((n for n in (" ".join(words[index : index + 2]), word) if n in verbs), None)
        after = words[index + len((name or word).split()) :]
        on_board = bool(after and board_and_turn(after[0]))
        if not name and after_game and on_board:
            name = nearest(word, verbs)
        if name and _is_shaped(request, name, after, index - after_game, after_game):
            return max(0, len(verbs[name].slots) - len(after))
        if find_game(word) and on_board and _userid(request, after[1:]) and after[2:]:
            return 0  # the verb was forgotten
    return None


def _is_shaped(request: Request, name: str, after: list[str], at: int, after_game: bool) -> bool:
    """Whether these words after a verb make a command. `at` is where on the line it starts."""
    verb = spellings()[name]
    on_board = bool(after and (board_and_turn(after[0]) or after[0] == "all"))
    user = _userid(request, after[on_board:])
    if after_game and (on_board or (at == 0 and (user or not after))):
        return True
    if not set(SECRET_SLOTS) & set(verb.slots):
        return False
    if verb.name == "signup" and at == 0 and len(after) > 1:
        # Its alias "add" starts many a sentence, so there an address must follow.
        return all("@" in word for word in after[2:]) and (name != "add" or len(after) > 2)
    # People name themselves after a verb only in a command.
    own = user in addresses.owners(request.home, request.sender) or bool(
        request.user and request.user.id == user
    )
    return bool(user and after[on_board + 1 :]) and (own or on_board or " " in verb.name)


def _userid(request: Request, words: list[str]) -> int | None:
    user = users.find(request.home, words[0]) if words else None
    return user.id if user else None
