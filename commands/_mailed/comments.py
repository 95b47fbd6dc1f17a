"""Making a mail's body safe to pass on: it loses its passwords, and lines shaped like commands."""

import re
from collections.abc import Sequence

from pbm._errors import Refusal
from pbm._people import accounts
from pbm._post.request import Request
from pbm._text import nearest, plain
from pbm.boards._registry import find_game
from pbm.commands._mailed.grammar import board_and_turn
from pbm.commands._mailed.table import SECRET_SLOTS, spellings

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
    return without(passwords, "\n".join(kept)).strip("\n")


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
        if not (name := name or (nearest(word, verbs) if after_game else None)):
            continue
        verb, after = verbs[name], words[index + len(name.split()) :]
        slots = dict(zip(verb.slots, after, strict=False))
        on_board = bool(after and board_and_turn(after[0]))
        user = accounts.find(request.server, slots.get("USER", ""))
        if after_game:
            shaped = on_board or bool(after and accounts.find(request.server, after[0]))
            shaped = shaped or bool(user) or (index == 1 and not after)
        elif "BOARD" in slots:
            shaped = on_board and bool(user) and len(after) > 2
        elif index or not set(SECRET_SLOTS) & slots.keys():
            shaped = False
        elif verb.name == "signup":
            shaped = all("@" in w for w in after[2:]) and (word == "signup" or len(after) > 2)
        else:
            own = user and (not request.user or user.id == request.user.id)
            shaped = bool(own) or verb.name.startswith("change ")
        if shaped:
            return max(0, len(verb.slots) - len(after))
    return None
