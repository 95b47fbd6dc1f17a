"""Running a `pbm` command for a moderator's mail, inside that mail's transaction.

The words are sorted into options and arguments here, so that click never prompts, never opens a
file and never takes "-1" for an option. Its own errors repeat what was typed, and so are reworded.
"""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

import click

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation import accounts, audit, impartiality
from pbm._moderation.impartiality import shell_only
from pbm._records.setup import SERVER_OPTIONS
from pbm._text import listed, suggestion
from pbm._views.blocks import Block, Items, group, paragraphs
from pbm.boards._registry import games
from pbm.commands._cli import main
from pbm.commands._cli.audience import ByMail
from pbm.commands._cli.mail_variants import VARIANTS

#: The commands that a mail may run, each with its allowed subcommands, or None for all of them.
GROUPS = {
    **dict.fromkeys(["status", "user", "game", "tournament", "audit"]),
    "mail": ("log", "outbox", "parked", "bouncing", "retry", "drop", "resume", "announce"),
}
MOST_WORDS = 100
#: These options take the rest of the line, or else the mail's body.
_PROSE = ("reason", "body")
_FOR_THE_SHELL = {
    "reveal": "it shows secrets",
    "password": "it takes a player's password",
    "as_json": "JSON is for programs",
    "home": "it names a folder on the server",
}
_OPTION = re.compile(r"(--?)([A-Za-z][\w-]*)(?:=(.*))?")


def words_of(line: str) -> list[str]:
    """Only double quotes group words, as an apostrophe is part of many."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        return list(lexer)
    except ValueError:
        raise Refusal('A " is opened and never closed.') from None


def run(
    home: Home, moderator: User, words: Sequence[str], body: str = "", agreed: str = ""
) -> tuple[str, list[Block]]:
    """The command's name, and what it printed. `agreed` is a question that has had its "yes"."""
    if len(words) > MOST_WORDS:
        raise Refusal(f"A command may have {MOST_WORDS} words. Put a long text below it.")
    if words and words[0].lower() == "pbm":  # as the manual and many answers write it
        words = words[1:]
    asks_for_help = any(word.lower() in ("--help", "-help", "-h") for word in words)
    if words and words[0].lower() == "help":
        words, asks_for_help = words[1:], True
    path, command, rest = _find(words)
    name = " ".join(path)
    if command is None or isinstance(command, click.Group):
        return "help", _commands(path, command)
    if asks_for_help:
        return "help", paragraphs(_usage(name, command), command.get_short_help_str(200))
    mail = ByMail(home, agreed, [])
    try:
        arguments = _click_arguments(command, rest, body)
        with (
            home.db.transaction(),
            audit.acting(moderator, "mail"),
            command.make_context(name, arguments, obj=mail) as context,
            suppress(click.exceptions.Exit),  # a status for monitors, and no failure
        ):
            if name == "user address":
                player = accounts.person(home, context.params["name"])
                if why := impartiality.why_not_redirect(home, moderator, player):
                    raise shell_only(why)
            command.invoke(context)
    except click.ClickException as error:
        refusal = Refusal(_reworded(error))
        refusal.add_note(f"It goes like this: {_usage(name, command)}")
        raise refusal from None
    return name, mail.printed


def _find(words: Sequence[str]) -> tuple[list[str], click.Command | None, Sequence[str]]:
    path: list[str] = []
    command: click.Command | None = None
    while words and not _OPTION.fullmatch(words[0]) and (choices := _below(path, command)):
        word, words = words[0].lower(), words[1:]
        if word == "help":
            break
        if word not in choices and not path and (homes := _groups_with(word)):
            if len(homes) > 1:
                ways = listed((f'"{each} {word}"' for each in homes), "or")
                raise Refusal(f"Say which you mean: {ways}.")
            words = [homes[0], word, *words]
            continue
        if word not in choices:
            parent = command if isinstance(command, click.Group) else main
            if word in parent.list_commands(click.Context(parent)):
                raise shell_only("it works on the server's files or its process")
            after = f' after "{path[-1]}"' if path else ""
            known = f"By mail, the commands{after} are {listed(choices)}."
            raise Refusal(f"There is no such command.{suggestion(word, choices)} {known}")
        path.append(word)
        command = choices[word]
    return path, command, words


def _groups_with(word: str) -> list[str]:
    """So that "approve dave" does for "user approve dave". "import" is a command of its own."""
    if word in main.list_commands(click.Context(main)):
        return []
    return [name for name, each in _below([], None).items() if word in _below([name], each)]


def _below(path: list[str], command: click.Command | None) -> dict[str, click.Command]:
    """What may follow these words."""
    if not isinstance(parent := command or main, click.Group):
        return {}
    context = click.Context(parent)
    names = (GROUPS[path[0]] or parent.list_commands(context)) if path else GROUPS
    return {
        name: VARIANTS.get((*path, name), found)
        for name in names
        if (found := parent.get_command(context, name))
    }


def _click_arguments(command: click.Command, words: Sequence[str], body: str) -> list[str]:
    """The options, each with its value, then "--" and the arguments."""
    options = {
        spelling.lstrip("-"): (param, spelling)
        for param in command.params
        if isinstance(param, click.Option)
        for spelling in (*param.opts, *param.secondary_opts)
    }
    takes_game_options = command.context_settings.get("ignore_unknown_options", False)
    of_games = _game_options() if takes_game_options else set()

    def own(word: str) -> re.Match[str] | None:
        """A phone turns "--" into one dash, which is also how a game's option starts."""
        found = _OPTION.fullmatch(word)
        if not found or (found[1] == "-" and found[2].lower() in of_games):
            return None
        return found if found[2].lower() in options else None

    left, given, flags, arguments = list(words), [], [], []
    while left:
        if not (found := own(word := left.pop(0))):
            if _OPTION.fullmatch(word) and not takes_game_options:
                raise click.NoSuchOption("")
            arguments.append(word)
            continue
        option, spelling = options[found[2].lower()]
        values = [] if found[3] is None else [found[3]]
        most = len(left) if option.name in _PROSE else 0 if option.is_flag or values else 1
        more = list(takewhile(lambda word: not own(word), left[:most]))
        del left[: len(more)]
        if not (option.is_flag or values or more):
            raise click.BadOptionUsage(spelling, "")
        given.append(option)
        flags.append(f"{spelling}={' '.join(values + more)}" if values or more else spelling)
    for param in command.params:
        asks = isinstance(param, click.Option) and param.prompt is not None
        if (why := _why_shell(param)) and (param in given or asks or _is_argument(param)):
            raise shell_only(why)
        if param.name in _PROSE and param not in given and body:
            flags.append(f"{param.opts[0]}={body}")
        elif asks and param not in given:
            raise click.MissingParameter(param=param)
    return [*flags, "--", *arguments]


def _game_options() -> set[str]:
    offered = [*SERVER_OPTIONS, *(option for game in games().values() for option in game.options)]
    return {option.name for option in offered}


def _is_argument(param: click.Parameter) -> bool:
    return isinstance(param, click.Argument)


def _why_shell(param: click.Parameter) -> str:
    if isinstance(param.type, click.Path | click.File):
        return "it names a file on the server"
    is_hidden = isinstance(param, click.Option) and param.hide_input
    return _FOR_THE_SHELL.get("password" if is_hidden else param.name or "", "")


def _reworded(error: click.ClickException) -> str:
    if isinstance(error, click.BadParameter) and (param := error.param):
        name = param.human_readable_name if _is_argument(param) else param.opts[0]
        if not isinstance(error, click.MissingParameter):
            return f"{name} must be {_kind(param)}."
        if param.name == "reason":
            return "Give a reason, on the lines below the command. The players are told it."
        return f"{name} is missing."
    if isinstance(error, click.NoSuchOption):
        return "The command has no such option."
    if isinstance(error, click.BadOptionUsage):
        return f"{error.option_name} has a value too few or too many."
    return "The words do not fit the command."


def _kind(param: click.Parameter) -> str:
    kind = param.type
    if isinstance(kind, click.Choice):
        return listed(map(str, kind.choices), "or")
    if isinstance(kind, click.DateTime):
        return "a date, such as 2030-01-31"
    if isinstance(kind, click.IntRange) and kind.min is not None:
        upper = "up" if kind.max is None else f"to {kind.max:,}"
        return f"a whole number from {kind.min} {upper}"
    return {"integer": "a whole number", "float": "a number"}.get(kind.name, "written another way")


def _usage(name: str, command: click.Command) -> str:
    context, parts = click.Context(command), [name]
    for param in sorted(command.params, key=_is_argument, reverse=True):
        if not isinstance(param, click.Option):
            parts += param.get_usage_pieces(context)
        elif not _why_shell(param):
            value = "" if param.is_flag else f" {param.opts[0].lstrip('-').upper()}"
            parts.append(f"[{param.opts[0]}{value}]")
    return " ".join(parts)


def _commands(path: list[str], command: click.Command | None) -> list[Block]:
    items = [
        ("-", f"{' '.join([*path, name])}: {each.get_short_help_str(200)}")
        for name, each in _below(path, command).items()
    ]
    more = 'Put "help" in front of a command to see how it goes.'
    return paragraphs(group("The commands:", Items(items)), more)
