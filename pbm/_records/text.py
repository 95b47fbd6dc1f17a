"""Records as text. The format is defined in docs/records.md."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import BinaryIO

from pbm._errors import Refusal
from pbm._records.model import SERVER, Event, Record, RecordError
from pbm._records.setup import Setup, game_named, read_options
from pbm._text import plain, printable, timestamp
from pbm.boards import Game

FORMAT = 1
MAX_LINE = 100_000
MAX_EVENTS = 50_000

_TAG = re.compile(r"""\[ ?([A-Za-z]+)[ :=]*["']?([^"\]]*?)["']? ?\]""")
_TIME = re.compile(r" @ ?([0-9][-0-9:.+TtZz]*)$")
_NAME = re.compile(r"\w[\w.-]{0,39}")
_Tags = dict[str, tuple[int, str]]


def write_record(record: Record) -> str:
    setup = record.setup
    tags = {
        "Game": setup.game.name,
        "Players": " ".join(setup.players),
        "Options": " ".join(setup.option_words),
        "Format": FORMAT,
        "Rules": setup.rules,
        "Board": record.board,
        "Started": record.started and timestamp(record.started),
        "Ended": record.ended and timestamp(record.ended),
        "Result": record.result,
    }
    lines = [*(f'[{name} "{value}"]' for name, value in tags.items() if value), ""]
    for event in record.events:
        lines.append(f"{event.side} {event.text}{f' @{timestamp(event.at)}' if event.at else ''}")
        if event.comment:
            lines += [f"; {line}" if line else ";" for line in event.comment.split("\n")]
    return "\n".join(lines) + "\n"


def read_records(file: BinaryIO) -> Iterator[Record]:
    """Each record of a file, one at a time. Moves are not checked until they are replayed."""
    tags: _Tags = {}
    events: list[Event] = []
    # A line that is no event is a title if a record follows it, and else a fault.
    stray = 0
    for number, raw in _lines(file):
        line = plain(raw)
        if not line or line.startswith("#"):
            continue
        if tag := _TAG.fullmatch(line[:2000]):
            name = tag[1].lower()
            if events or name in tags:
                yield _record(tags, events)
                tags, events = {}, []
            tags[name], stray = (number, tag[2].strip()), 0
        elif not tags:
            stray = stray or number
        elif line.startswith(";"):
            if events:
                events[-1] = _commented(events[-1], raw)
        elif event := _event(number, line, tags):
            if stray:
                break
            events.append(event)
            if len(events) > MAX_EVENTS:
                raise RecordError(number, f"A record may hold {MAX_EVENTS:,} events at most.")
        else:
            stray = stray or number
            if not (events and _could_be_title(line)):
                break
    if not tags:
        raise RecordError(stray or 1, 'No record here: one starts with a tag, as [Game "octex"].')
    record = _record(tags, events)
    if stray:
        sides = ", ".join(record.setup.game.all_sides[: len(record.setup.players)])
        raise RecordError(
            stray, f'Expected a tag such as [Game "octex"], or a side ({sides}) and its move.'
        )
    yield record


def _could_be_title(line: str) -> bool:
    """Not a broken tag, nor a move with a slip in its side: those must not pass in silence."""
    return not re.match(r"\[|\w{1,2}\b|\S*[0-9]", line)


def _lines(file: BinaryIO) -> Iterable[tuple[int, str]]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", "surrogateescape")
    number = 0
    try:
        while line := text.readline(MAX_LINE + 1):
            number += 1
            if len(line) > MAX_LINE:
                raise RecordError(number, f"A line may hold {MAX_LINE:,} characters at most.")
            if not wide and re.search("[\udc80-\udcff]", line):  # Notepad's "ANSI"
                line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
            yield number, line.rstrip("\n")
    except UnicodeError:
        raise RecordError(number + 1, "This is not text: save the file as UTF-8.") from None


def _event(number: int, line: str, tags: _Tags) -> Event | None:
    at = None
    if time := _TIME.search(line):
        at, line = _moment(number, time[1]), line[: time.start()]
    line = re.sub(r"^[0-9]+[.)] ?", "", line)
    if line.startswith(("*", SERVER)):
        return Event(line[0], line[1:].strip(), at, line=number)
    side, _, text = line.partition(" ")
    side = side.rstrip(":")
    if side.lower() not in map(str.lower, _game(tags, number).all_sides):
        return None
    if text.lower() in ("resign", "resigns"):
        return Event(SERVER, f"resign {side}", at, line=number)
    return Event(side, text, at, line=number)


def _commented(event: Event, raw: str) -> Event:
    words = printable(raw).partition(";")[2].removeprefix(" ")
    if len(event.comment) > MAX_LINE:
        raise RecordError(event.line, f"A comment may hold {MAX_LINE:,} characters at most.")
    return replace(event, comment=f"{event.comment}\n{words}" if event.comment else words)


def _game(tags: _Tags, number: int) -> type[Game]:
    if "game" not in tags:
        raise RecordError(number, 'The record has no Game tag, such as [Game "octex"].')
    try:
        return game_named(tags["game"][1])
    except Refusal as refusal:
        raise RecordError(tags["game"][0], refusal) from None


def _record(tags: _Tags, events: list[Event]) -> Record:
    start = min(number for number, _ in tags.values())
    if (_number(tags, "format") or FORMAT) > FORMAT:
        raise RecordError(tags["format"][0], "This record's format is newer: upgrade pbm.")
    game = _game(tags, start)
    number, names = tags.get("players", (start, ""))
    players = tuple(names.replace(",", " ").split())
    if not players or not all(map(_NAME.fullmatch, players)):
        raise RecordError(number, 'Name each player in one word, as in [Players "alice bob"].')
    number, words = tags.get("options", (start, ""))
    try:
        options = read_options(game, re.sub(" ?= ?", "=", words).replace(", ", " ").split())
    except Refusal as refusal:
        raise RecordError(number, refusal) from None
    setup = Setup(game, players, options, _number(tags, "rules") or game.rules_version)
    started, ended = (_moment(*tags[t]) if t in tags else None for t in ("started", "ended"))
    result = tags.get("result", (0, ""))[1]
    return Record(setup, events, _number(tags, "board"), started, ended, result, start)


def _number(tags: _Tags, name: str) -> int | None:
    if name not in tags:
        return None
    number, value = tags[name]
    if not re.fullmatch("[0-9]{1,9}", value):
        raise RecordError(number, f"The {name.title()} tag takes a whole number.")
    return int(value)


def _moment(number: int, text: str) -> int:
    try:
        moment = datetime.fromisoformat(text.upper())
        if 1970 <= moment.year < 9000:
            return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except ValueError:
        pass
    raise RecordError(number, "Write a time as 2030-01-31 or 2030-01-31T18:30:00Z, from 1970 on.")
