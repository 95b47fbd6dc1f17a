"""The tags at the head of a record."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from pbm._errors import Refusal
from pbm._records.model import Event, Record, RecordError
from pbm._records.options import Options, split_options
from pbm._records.setup import Setup, game_named, game_of, read_options
from pbm._text import nearest, timestamp
from pbm.boards import Game
from pbm.boards._registry import classic_name, is_classic, key_for, why_missing

FORMAT = 1
#: A quote or a bracket may stand in a value only as part of an option's text: start=\"a b\".
TAG = re.compile(r"""\[ ?([A-Za-z]++)[ :=]*+["']? ?((?:=\\?"[^"]*+"|[^"\]])*?) ?["']? ?\]""")
PLAYER = re.compile(r"\w[\w.-]{0,39}")

_USUAL = ("game", "players", "options", "format", "rules", "board", "started", "ended", "result")
_KNOWN = (*_USUAL, "scores", "secrets", "edition")
#: The Edition of a classic, which tells it from a club's own plugin of the same name.
_BUILT_IN = "pbm"
_ANY = "|".join(_USUAL)
#: One of our tags that has lost a bracket or gained a quote.
BROKEN_TAG = re.compile(rf"""\[ ?({_ANY})\b|\W?({_ANY})[ :=]*("|.*\]$)|options\b""", re.IGNORECASE)


def tag_lines(record: Record) -> Iterator[str]:
    setup = record.setup
    tags = {
        "Game": setup.game.name,
        "Edition": _BUILT_IN if is_classic(setup.game) else None,
        "Players": " ".join(setup.players),
        "Options": " ".join(setup.option_words).replace('"', r"\"") or None,
        "Format": FORMAT,
        "Rules": setup.rules,
        "Board": record.board,
        "Started": None if record.started is None else timestamp(record.started),
        "Ended": None if record.ended is None else timestamp(record.ended),
        "Result": record.result or None,
        "Scores": record.scores or None,
        "Secrets": "masked" if record.masked else None,
    }
    return (f'[{name} "{value}"]' for name, value in tags.items() if value is not None)


class Tags:
    """One record's tags as they are read. Those that pbm has no use for are passed over."""

    def __init__(self, line: int) -> None:
        self.line = line
        self._found: dict[str, tuple[int, str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def add(self, line: int, name: str, value: str) -> None:
        if name in _KNOWN:
            self._found[name] = (line, value)
        # Passing over one of these would change the game, or leave its result unchecked.
        elif meant := nearest(name, ("options", "result")):
            raise RecordError(line, f'There is no such tag. Did you mean "{meant.title()}"?')

    def record(self, events: list[Event]) -> Record:
        if (self._number("format") or FORMAT) > FORMAT:
            raise RecordError(self._get("format")[0], "This record's format is newer: upgrade pbm.")
        game = self.game()
        rules = self._number("rules") or game.rules_version
        setup = Setup(game, self._players(), self._options(game), rules)
        started, ended = (
            read_time(line, text) if text else None
            for line, text in map(self._get, ("started", "ended"))
        )
        result = " ".join(self._get("result")[1].replace(",", " ").split())
        masked = setup.has_secrets and self._get("secrets")[1].lower() == "masked"
        scores = self._get("scores")[1].replace(",", " ") if setup.keeps_scores else ""
        board, scores = self._number("board"), " ".join(scores.split())
        return Record(setup, events, board, started, ended, result, self.line, scores, masked)

    def _get(self, name: str) -> tuple[int, str]:
        return self._found.get(name, (self.line, ""))

    def game(self) -> type[Game]:
        line, name = self._get("game")
        if not name:
            raise RecordError(
                line, 'This record has no Game tag, such as [Game "octex"]. Tags come before moves.'
            )
        try:
            if (classic := classic_name(name)) and self._get("edition")[1].lower() == _BUILT_IN:
                return game_of(key_for(classic, classic=True), "This record")
            game = game_named(name)
        except Refusal as refusal:
            raise RecordError(line, refusal) from None
        if is_classic(game) and "format" in self:  # a server wrote it, and not a person
            raise RecordError(
                line,
                f"This record needs {why_missing(game.name)}. If it is of the built-in game "
                f'after all, add the tag [Edition "{_BUILT_IN}"].',
            )
        return game

    def _players(self) -> tuple[str, ...]:
        line, names = self._get("players")
        players = tuple(re.sub("[,;]", " ", names).split())
        if not players or not all(map(PLAYER.fullmatch, players)):
            raise RecordError(line, 'Name each player in one word, as in [Players "alice bob"].')
        return players

    def _options(self, game: type[Game]) -> Options:
        line, words = self._get("options")
        parts = re.split('("[^"]*")', words.replace(r"\"", '"'))
        # Outside quotes, a comma between digits is a decimal point; any other parts two options.
        parts[::2] = (re.sub(";|,(?![0-9])", " ", re.sub(" ?= ?", "=", p)) for p in parts[::2])
        try:
            return read_options(game, split_options("".join(parts)))
        except Refusal as refusal:
            raise RecordError(line, refusal) from None

    def _number(self, name: str) -> int | None:
        line, value = self._get(name)
        if value and not (re.fullmatch("[0-9]{1,9}", value) and int(value)):
            raise RecordError(line, f"The {name.title()} tag takes a whole number, from 1 up.")
        return int(value) if value else None


def read_time(line: int, text: str) -> int:
    try:
        moment = datetime.fromisoformat(text.upper())
        seconds = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
        if seconds >= 0 and moment.year < 9000:
            return seconds
    except (ValueError, OverflowError):
        pass
    raise RecordError(line, "Write a time as 2030-01-31 or 2030-01-31T18:30:00Z, from 1970 on.")
