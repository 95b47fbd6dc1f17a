"""Making a mail's body safe to pass on: it loses passwords, tokens and command-like lines."""

import re
from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._accounts.passwords import MAX_LENGTH
from pbm._errors import Refusal
from pbm._mail.format import tags
from pbm._mail.inbound import stray_passwords
from pbm._mail.inbound.request import Request
from pbm._matches.match import FIRST_BOARD
from pbm._moderation import offered_actions
from pbm._text import nearest, plain
from pbm._vocabulary import is_ordinary, may_be_a_remark, words_in
from pbm.boards._registry import find_game
from pbm.commands._mail.grammar import board_and_turn
from pbm.commands._mail.table import Verb, spelling_at, spellings

MAX_COMMENT = 10_000
LEFT_OUT = "[a command was left out here]"
WORD_LEFT_OUT = "[a word was left out here]"
#: In one text. Any more are left out unread.
_MOST_LONE_WORDS = 100
_PASSWORD = re.compile(r"\b(?:password|passwd|pwd?)\b[ :=]\s*\S", re.IGNORECASE)
#: A word of prose, unlike a move or most passwords.
_WORD = re.compile(r"\(?[^\W\d_]+(?:'[a-z]+)?[.,;!?)]*")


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
            kept.append(LEFT_OUT)
            folded = missing
        else:
            kept.append(line.rstrip())
    text = without(passwords, tags.blot("\n".join(kept))).strip("\n")
    return text if passwords else _without_stray_password(request, text)


def _without_stray_password(request: Request, text: str) -> str:
    """A mail that needs no password may hold one all the same, where only its hash can tell."""
    if not (writer := request.owner() or request.user):
        return text
    lines = text.split("\n")
    lone = [_lone_word(writer.name, line) for line in lines]
    # Those that read as talk come last, as they can do without a check.
    words = sorted(list(dict.fromkeys(filter(None, lone)))[:_MOST_LONE_WORDS], key=_reads_as_talk)
    checked = stray_passwords.check(request, writer, words)
    safe = {word for word in words if not checked.get(word, not _reads_as_talk(word))}
    unsafe = set(lone) - safe - {""}
    request.left_out |= bool(unsafe)
    kept = (
        plain(line).removesuffix(word) + WORD_LEFT_OUT if word in unsafe else line
        for line, word in zip(lines, lone, strict=True)
    )
    return without([word for word, is_it in checked.items() if is_it], "\n".join(kept))


def _lone_word(name: str, line: str) -> str:
    """A word that stands as a password might: alone, or after a userid, a label or a move."""
    lead = rf"(?:{name},?|(?:my )?(?:password|passwd|pwd?)(?: is| ?[:=])?|[^ 0-9]*[0-9]\S*) "
    line = plain(line)
    found = len(line) < 2 * MAX_LENGTH and re.fullmatch(rf"(?:{lead}){{0,2}}(\S+)", line, re.I)
    return found[1] if found and found[1].lower() != name.lower() else ""


def _reads_as_talk(word: str) -> bool:
    """Such a word is passed on unchecked when the hour's checks are spent. No other is."""
    if len(word) <= 3 or "://" in word or not re.search("[0-9A-Za-z]", word):
        return True
    bare = " ".join(words_in(word)).lower()
    return is_ordinary(bare) or may_be_a_remark(bare) or bare in offered_actions.WORDS


def _command_in(request: Request, words: list[str]) -> int | None:
    """If the line holds a command, how many words short of its last password the line ends.

    Prose is full of words such as "move" and "message", so a verb alone proves nothing.
    """
    verbs = spellings()
    words = [word.strip("\"'`>") for word in words if not word.endswith(":")]
    words = [word for word in words if word and not word.startswith("-")]
    for index, word in enumerate(words):
        after_game = index > 0 and bool(find_game(words[index - 1]))
        name = spelling_at(words[index : index + 2])
        after = words[index + len((name or word).split()) :]
        on_board = bool(after and board_and_turn(after[0]))
        if not name and after_game and on_board:
            name = nearest(word, verbs) or ""
        if name and _is_shaped(request, name, after, index - after_game, after_game):
            return max(0, len(verbs[name].slots) - len(after))
        if find_game(word) and on_board and _logs_in(request, after[1:]):
            return 0  # the verb was forgotten
    return None


def _is_shaped(request: Request, name: str, after: list[str], at: int, after_game: bool) -> bool:
    """Whether these words after a verb make a command. `at` is where on the line it starts."""
    verb = spellings()[name]
    on_board = bool(after and (board_and_turn(after[0]) or after[0] == "all"))
    user = _userid(request, after[on_board:])
    if after_game and at == 0 and (not after or (user and not on_board)):
        return True
    if after_game and on_board and _is_board_command(request, verb, after, at):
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
    own = user in _own_ids(request)
    return bool(user and after[on_board + 1 :]) and (own or on_board or " " in verb.name)


def _is_board_command(request: Request, verb: Verb, after: list[str], at: int) -> bool:
    """Players talk of "octex move 3" and "octi game 102", so what follows the number decides."""
    number, *rest = after
    if _logs_in(request, rest):
        return True
    board, _ = board_and_turn(number) or (FIRST_BOARD, None)
    terse = len(rest) <= 3 and not after[-1].endswith((".", "!", "?"))
    if not verb.takes_password:
        return at == 0 and terse
    # The userid may have been mistyped or left out, or folded on to the next line.
    coded = not all(map(_WORD.fullmatch, rest[:2]))
    misspelt = bool(rest) and nearest(rest[0], _own_names(request)) is not None
    return misspelt or (terse or coded if board >= FIRST_BOARD else terse and coded)


def _logs_in(request: Request, words: list[str]) -> bool:
    """Whether the words start with a userid and what could be its password."""
    user = _userid(request, words)
    return bool(user and words[1:]) and (user in _own_ids(request) or not _WORD.fullmatch(words[1]))


def _own_ids(request: Request) -> set[int]:
    acting = [request.user.id] if request.user else []
    return {*addresses.owners(request.home, request.sender), *acting}


def _own_names(request: Request) -> list[str]:
    return [users.by_id(request.home, user).name.lower() for user in _own_ids(request)]


def _userid(request: Request, words: list[str]) -> int | None:
    user = users.find(request.home, words[0]) if words else None
    return user.id if user else None


def may_hold_password(name: str, text: str) -> bool:
    """A reply brings no password to blot, so one is known by where it stands."""
    lines = [plain(line) for line in text.split("\n")]
    for number, line in enumerate(lines):
        found = re.fullmatch(rf"(?:\S*[0-9:] )?{name},? (?!here\b)(.+)", line, re.IGNORECASE)
        is_signature = 0 < number == len(lines) - 1
        if found and (re.search("[0-9]", found[1]) or (line.count(" ") < 3 and not is_signature)):
            return True
    return LEFT_OUT in text or WORD_LEFT_OUT in text or bool(_PASSWORD.search(text))
