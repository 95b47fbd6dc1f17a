"""From a line as typed to a Call. No refusal here repeats a word that it did not recognise."""

import re
from collections.abc import Callable
from functools import cached_property, partial

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._matches import on_offer
from pbm._records.options import QUOTED
from pbm._store.rows import Page
from pbm._text import listed, nearest, suggestion
from pbm._vocabulary import is_ordinary, is_rare_game
from pbm.boards import Game
from pbm.boards._registry import find_game, game_name, game_words, known_name
from pbm.commands._mail.table import (
    Call,
    WrongShape,
    has_board,
    spelling_at,
    spellings,
    surely_names_game,
)

_OPTION = re.compile("--?[A-Za-z]")
_WORD = re.compile(rf"(--?[A-Za-z][\w-]*) ?= ?({QUOTED}|\S*)|(\S+)")
_BOARD = re.compile("#?([0-9]{1,9})(?:#([0-9]{1,6}))?,?")
#: "101 #7" is a turn of one board, but "#101 #102" is two boards.
_SPACED_TURN = re.compile("(?<![^ ])([0-9]{1,9}) ?# ?(?=[0-9])")
_TURN = re.compile("(.*?) ?# ?([0-9]{1,6})")


class NoCommand(Refusal):
    """The line is no command. If it is `near` one, somebody was trying."""

    def __init__(
        self, message: str, *, near: bool, game: type[Game] | None = None, usage: str = ""
    ) -> None:
        super().__init__(message)
        self.near, self.game, self.usage = near, game, usage


class _NoVerb(NoCommand):
    """Most such lines are moves or talk, so the nearest command is looked for only on demand."""

    def __init__(self, nearest: Callable[[], NoCommand]) -> None:
        self._find_nearest = nearest

    @cached_property
    def _nearest(self) -> NoCommand:
        return self._find_nearest()

    def __str__(self) -> str:
        return str(self._nearest)

    def __getattr__(self, name: str) -> object:
        return getattr(self._nearest, name)


def parse(request: Request, line: str) -> Call:
    """Find the verb, and deal the other words to its slots. `check_shape` says if they fit."""
    typed = _typed_words(line.rstrip(". "))
    words = [word for word in typed if not _OPTION.match(word)]
    lowered = [word.lower() for word in words[:3]]
    named = game_name(words[0]) if words else ""
    for_all = lowered[:1] in (["all"], ["games"])
    start = 1 if named or lowered[:1] == ["all"] else 0
    if not (name := spelling_at(lowered[start:])):
        raise _NoVerb(partial(_nearest_command, request, lowered, start))
    verb, game = spellings()[name], find_game(named)
    if game and name == "puzzle" and len(words) > 2:  # the Subject of a puzzle's own letter
        raise NoCommand("Name the game after the command:", near=True, usage=verb.usage)
    if verb.needs_game and not (game or (for_all and verb.takes_all_games)):
        offered = listed(on_offer.names(request.home), "or")
        raise NoCommand(
            f"Start that command with the name of a game ({offered}):",
            near=True,
            usage=verb.usage,
        )
    used = start + len(name.split())
    slots = dict(zip(verb.slots, words[used:], strict=False))
    rest = words[used + len(slots) :]
    options = [word for word in typed if _OPTION.match(word)]
    if "[WORDS...]" in verb.rest:  # which the verb reads for itself, dashes and all
        after = line.rstrip(". ").split()[used:]
        slots, rest, options = dict(zip(verb.slots, after, strict=False)), after[len(slots) :], []
    if options and rest and not verb.takes_options and "MOVE" in verb.usage:
        # In a move with stray spaces, such as "33+a -b", a dash starts no option.
        rest, options = typed[used + len(slots) :], []
    if "BOARD[#N]" in verb.usage:
        rest = _SPACED_TURN.sub(r"\1#", " ".join(rest)).split()
    return Call(request, verb, game, slots, rest, options)


def _typed_words(line: str) -> list[str]:
    """An option stays whole, despite spaces around its "=" or in its quoted text."""
    found = _WORD.findall(line)
    return [f"{option}={value}" if option else word for option, value, word in found]


def check_shape(call: Call) -> None:
    verb = call.verb
    if call.options and not verb.takes_options:
        dash = " A password cannot start with a dash." if "PASSWORD" in verb.usage else ""
        raise WrongShape(f'"{verb.name}" takes no options.{dash}')
    needed = [*verb.slots, *(part for part in verb.rest[:1] if not part.startswith("["))]
    if len(call.slots) + len(call.words) < len(needed):
        raise WrongShape("A part of the command is missing.")
    if call.words and not verb.rest:
        raise WrongShape("The command has too many words.")


def _nearest_command(request: Request, words: list[str], start: int) -> NoCommand:
    verbs = spellings()
    is_sure = surely_names_game(words) or (start and _is_slip_for_verb(words[1:]))
    game = find_game(words[0]) if is_sure else None
    start = int(bool(game) or words[:1] == ["all"])
    first, second = [*words, "", "", ""][start:][:2]
    is_plain = second == "challenge" or has_board(words)
    absent = is_plain and not find_game(first) and known_name(first)
    if not start and second in verbs and absent:
        waits = " Its boards wait, with clocks stopped." if has_board(words) else ""
        return NoCommand(f"The game {absent} is not installed here.{waits}", near=True)
    # Many words are near "go" or "hex", so those are suggested only in what is plainly a command.
    names = [word for word in game_words() if is_plain or is_rare_game(word)]
    if not start and second in verbs and (meant := nearest(first, names, 0.6)):
        return NoCommand(f'There is no such game. Did you mean "{meant}"?', near=True)
    if not start and second in verbs and verbs[second].needs_game and len(words) > 2:
        known = f"There is no such game here. The games are {listed(on_offer.names(request.home))}."
        return NoCommand(known, near=second in ("challenge", "resign") or words[2].isdigit())
    pairs = [name for name in verbs if " " in name]
    singles = [name for name in verbs if name not in pairs]
    if meant := nearest(f"{first} {second}", pairs, 0.6 if first == "change" else 0.8) or nearest(
        first, singles, 0.75
    ):
        message = f'There is no such command. Did you mean "{meant}"?'
        return NoCommand(message, near=True, game=game, usage=verbs[meant].usage)
    return NoCommand(
        'The Subject holds no command that this server knows. Send "help" as the Subject to '
        'get started, or "help commands" for the whole list.',
        near=bool(game) or first == "change",
        game=game,
    )


def _is_slip_for_verb(words: list[str]) -> bool:
    return bool(words and not is_ordinary(words[0]) and nearest(words[0], spellings(), 0.8))


def board_and_turn(word: str) -> tuple[int, int | None] | None:
    """101, #101 or 101#7."""
    found = _BOARD.fullmatch(word)
    return (int(found[1]), int(found[2]) if found[2] else None) if found else None


def move_and_turn(words: list[str]) -> tuple[str, int | None]:
    text = " ".join(words)
    found = _TURN.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, None)


def page_of(call: Call, size: int) -> Page:
    """The page that `-page=N` asks for."""
    for option in call.options:
        name, _, number = option.lstrip("-").lower().partition("=")
        if name != "page" or not re.fullmatch("[1-9][0-9]{0,3}", number):
            hint = suggestion(name, ["page"], "-{}=2")
            raise WrongShape(f"The only option here is -page=N, from 1 to 9999.{hint}")
        return Page(size, int(number))
    return Page(size)
