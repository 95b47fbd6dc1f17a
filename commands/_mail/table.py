"""The table of commands. It drives the parser, the help and docs/commands.md alike."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from inspect import cleandoc
from itertools import takewhile
from types import ModuleType

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.drafts import notice
from pbm._matches.change import Action, Change
from pbm._matches.match import Match, Seat, on_board
from pbm._prompts.kinds import Prompt
from pbm._requests.caller import Caller
from pbm._views.blocks import Block
from pbm._vocabulary import is_rare_game
from pbm.boards import Game
from pbm.boards._registry import game_name

GROUPS = (
    *("Getting started", "Playing", "Thinking ahead", "Looking", "Your account", "Talking"),
    "Moderating",
)
#: Words of a usage line that stand for exactly one word, in this order, before anything else.
_SLOTS = ("BOARD", "BOARD|all", "USER", "PASSWORD", "OLD", "NEW")
_SECRET_SLOTS = ("PASSWORD", "OLD", "NEW")


class WrongShape(Refusal):
    """The words do not fit the command's usage, which the answer will show."""


@frozen
class Verb:
    group: str
    #: Such as "GAME move BOARD USER PASSWORD MOVE[#N]". Lower-case words are typed as they stand.
    usage: str
    examples: tuple[str, ...]
    aliases: tuple[str, ...]
    #: It changes something, so it must not run again by accident.
    changes: bool
    run: Callable[["Call"], None]
    #: A reply's token never stands for its password. A mailed one-use code does.
    password_only: bool = False

    @cached_property
    def _parts(self) -> list[str]:
        return self.usage.split()[self.needs_game :]

    @property
    def needs_game(self) -> bool:
        return self.usage.startswith("GAME")

    @property
    def takes_all_games(self) -> bool:
        return self.usage.startswith("GAME|all")

    @cached_property
    def name(self) -> str:
        return " ".join(takewhile(str.islower, self._parts))

    @cached_property
    def slots(self) -> tuple[str, ...]:
        return tuple(takewhile(_SLOTS.__contains__, self._parts[len(self.name.split()) :]))

    @cached_property
    def rest(self) -> tuple[str, ...]:
        """What the usage says may follow the slots, options apart."""
        after = self._parts[len(self.name.split()) + len(self.slots) :]
        return tuple(part for part in after if not part.startswith("[-"))

    @property
    def takes_options(self) -> bool:
        return "[-" in self.usage

    @property
    def takes_password(self) -> bool:
        return not set(_SECRET_SLOTS).isdisjoint(self.slots)

    @property
    def text(self) -> str:
        """Its help, which is its function's docstring: a summary line, then details."""
        return cleandoc(self.run.__doc__ or "")


@dataclass
class Call:
    """One command, parsed. `running` fills in what its slots name before it runs."""

    request: Request
    verb: Verb
    game_named: type[Game] | None
    slots: dict[str, str]
    words: list[str]
    options: list[str]
    #: The body, without passwords and commands.
    comment: str = ""
    match_named: Match | None = field(default=None, init=False)
    #: That of the letter in reply to which it stands.
    prompt: Prompt | None = field(default=None, init=False)
    #: A match's id and a prompt, with which the answer can be replied to like that board's mail.
    board_info: tuple[int, Prompt] | None = field(default=None, init=False)

    @property
    def home(self) -> Home:
        return self.request.home

    @property
    def in_reply(self) -> bool:
        return self.prompt is not None

    @property
    def surely_names_game(self) -> bool:
        """False for what may be a sentence, such as "Go set up the board"."""
        game = self.game_named
        return bool(game and surely_names_game([game.name, *self.slots.values(), *self.words]))

    @property
    def game(self) -> type[Game]:
        assert self.game_named, "only for a verb whose usage starts with GAME"
        return self.game_named

    @property
    def match(self) -> Match:
        assert self.match_named, "only for a verb with a BOARD"
        return self.match_named

    @property
    def user(self) -> User:
        assert self.request.user, "only for a verb with a PASSWORD"
        return self.request.user

    @property
    def caller(self) -> Caller:
        return Caller.by_mail(self.request, self.user)

    @property
    def seat(self) -> Seat:
        return self.match.seat_of(self.user)

    @property
    def passwords(self) -> list[str]:
        """Those that were typed. The slot is empty where a token stands for one."""
        return [word for slot, word in self.slots.items() if slot in _SECRET_SLOTS and word]

    @property
    def listed(self) -> list[str]:
        """The further words as a list of names: in lower case, and parted by commas too."""
        return " ".join(self.words).lower().replace(",", " ").split()

    def board(self, number: int) -> Match:
        return on_board(self.home, self.game, number, f'"{self.game.name} games" lists them.')

    def perform(self, action: Action) -> Change:
        """Act on the named board. Whoever should hear of it, the sender too, is mailed."""
        return self.caller.perform(self.match, action)

    def answer(self, topic: str, *parts: str | Block | None) -> None:
        """An answer that is not a board. Each string is a paragraph."""
        match_id, prompt = self.board_info or (None, None)
        self.request.answer(replace(notice(topic, *parts), match_id=match_id, prompt=prompt))


_Run = Callable[[Call], None]
#: By name.
VERBS: dict[str, Verb] = {}


def verb(
    group: str,
    usage: str,
    *examples: str,
    aliases: tuple[str, ...] = (),
    changes: bool = False,
    password_only: bool = False,
) -> Callable[[_Run], _Run]:
    def enter(run: _Run) -> _Run:
        entry = Verb(group, usage, examples, aliases, changes, run, password_only)
        VERBS[entry.name] = entry
        spellings.cache_clear()
        return run

    return enter


def put_in_order(*modules: ModuleType) -> None:
    """Sort the table by these modules. Otherwise its order would be that of their first imports."""
    names = [module.__name__ for module in modules]
    for entry in sorted(VERBS.values(), key=lambda entry: names.index(entry.run.__module__)):
        VERBS[entry.name] = VERBS.pop(entry.name)


@cache
def spellings() -> Mapping[str, Verb]:
    return {alias: verb for verb in VERBS.values() for alias in verb.aliases} | VERBS


def spelling_at(words: Sequence[str]) -> str:
    """The verb's name or alias that these words start with, or "". It may take two of them."""
    verbs, starts = spellings(), (" ".join(words[:count]).lower() for count in (2, 1))
    return next((start for start in starts if start in verbs), "")


def has_board(words: Sequence[str]) -> bool:
    """Whether a board's number stands where a command would have it."""
    return any(re.match("#?[0-9]{3}", word) for word in words[1:3])


def surely_names_game(words: Sequence[str]) -> bool:
    """Whether the first word is a game's name. A sentence may start with "Go" or "Chess" too."""
    return bool(words and game_name(words[0])) and (is_rare_game(words[0]) or has_board(words))
