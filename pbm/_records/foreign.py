"""Records in the formats of other programs, which a game's `FileFormat` reads and writes."""

import re
from collections.abc import Generator, Iterator
from dataclasses import replace
from datetime import UTC, datetime, time
from io import BytesIO
from typing import BinaryIO

from pbm._charsets import file_text, to_text
from pbm._errors import Refusal
from pbm._records.lines import file_bytes
from pbm._records.model import SERVER, Act, Event, Outcome, Record, RecordError
from pbm._records.options import option_word, split_options
from pbm._records.position import Position
from pbm._records.setup import Setup, read_options
from pbm._records.text import MAX_EVENTS, read_records, write_record
from pbm._text import plain, printable
from pbm.boards import Game, IllegalMove, SecretGame
from pbm.boards._registry import games
from pbm.boards.files import BadFile, End, FileFormat, SavedGame, SavedMove

#: The name of our own format.
OURS = "pbm"
#: So much of a file tells its format.
_START_BYTES = 20_000
_OUR_TAG = re.compile(r"^[ \t]*\[ ?players\b", re.IGNORECASE | re.MULTILINE)
#: `SavedGame.extra` is these numbers, as in "board:101", and then the options.
_NUMBER = re.compile(r"(board|rules|started|ended):([0-9]{1,11})")
_ENDS = {
    Act.RESIGN: End.RESIGNED,
    Act.FORFEIT: End.TIME,
    Act.DRAW: End.AGREED,
    Act.RULE: End.RULED,
}


def format_of(game: type[Game]) -> FileFormat | None:
    """A game with secrets has none, since no other format can mask them."""
    return None if issubclass(game, SecretGame) else game.file_format()


def format_names(game: type[Game]) -> list[str]:
    """Those that its records can be written in. The first is what its players most likely want."""
    return [found.name, OURS] if (found := format_of(game)) else [OURS]


def require_format(game: type[Game], name: str) -> None:
    if name not in (names := format_names(game)):
        raise Refusal(f"A record of {game.title} can be written as {' or '.join(names)} only.")


def is_in_format(form: FileFormat, data: bytes) -> bool:
    return form.recognises(to_text(data[:_START_BYTES]))


def read_file(file: BinaryIO) -> Iterator[Record]:
    """Each record of a file in any format. Its contents tell which, since it may have no name."""
    data = file_bytes(file)
    for game in () if _OUR_TAG.search(to_text(data[:_START_BYTES])) else games().values():
        if (found := format_of(game)) and is_in_format(found, data):
            return (record for record in reading(game, found, data) if record)
    return read_records(BytesIO(data))


def reading(game: type[Game], found: FileFormat, data: bytes) -> Iterator[Record | None]:
    """Each record, and None after each move, so that a long game can be done in steps."""
    count = 0
    try:
        for saved in found.read(data, file_text):
            count += 1
            yield (yield from _record(game, saved))
    except BadFile as error:
        raise RecordError(error.line, plain(str(error))) from None
    if not count:
        raise RecordError(1, f"This {found.name.upper()} file holds no game.")


def _record(game: type[Game], saved: SavedGame) -> Generator[None, None, Record]:
    words = split_options(saved.extra)
    numbers = {m[1]: int(m[2]) for m in map(_NUMBER.fullmatch, words) if m}
    place, events = "", []
    try:
        if len(saved.moves) >= MAX_EVENTS:
            raise Refusal(f"A record may hold {MAX_EVENTS:,} events at most.")
        options = [word for word in words if not _NUMBER.fullmatch(word)]
        position = Position(_setup(game, saved, options, numbers.get("rules", game.rules_version)))
        for side, text, comment in saved.moves:
            place = f"Move {position.game.move_number() or position.turn} of this game: "
            events.append(position.apply(Event(side, text, comment=printable(comment).strip())))
            yield
        place = ""
        if ending := _ending(saved, position):
            events.append(position.apply(Event(SERVER, ending)))
    except (Refusal, IllegalMove) as error:
        raise RecordError(saved.line, f"{place}{error}") from None
    started = numbers.get("started")
    if started is None and saved.started and 1970 <= saved.started.year < 9000:
        started = int(datetime.combine(saved.started, time(), UTC).timestamp())
    board, ended = numbers.get("board") or None, numbers.get("ended")
    return Record(position.setup, events, board, started, ended, position.result, saved.line)


def _setup(game: type[Game], saved: SavedGame, kept_options: list[str], rules: int) -> Setup:
    sides = [side for side in game.all_sides if side in saved.names]
    players: list[str] = []
    for side in game.all_sides[: max(len(sides), min(game.player_counts))]:
        name = re.sub(r"[^\w.-]+", "_", plain(saved.names.get(side, ""))).strip("_.-")[:40] or side
        is_taken = name.lower() in map(str.lower, players)
        players.append(f"{name[:37]}_{len(players) + 1}" if is_taken else name)
    given = (
        option_word(name, value) for name, value in saved.options.items() if value is not False
    )
    kept = Setup(game, tuple(players), read_options(game, kept_options), rules)
    whole = replace(kept, options={**kept.options, **read_options(game, given)})
    # A file spells out what a challenge left to its default, which would make it another game.
    return kept if saved.extra and kept.start().chosen == whole.start().chosen else whole


def _ending(saved: SavedGame, position: Position) -> str:
    """The event that gives the game the file's result, if its moves do not."""
    if saved.end is End.UNFINISHED:
        return ""
    if saved.end is End.VOID:
        return Act.CANCEL
    if position.over and set(position.winners or ()) == set(saved.winners):
        return ""
    losers = [side for side in position.sides if side not in saved.winners]
    if position.over or saved.end is End.RULED or (saved.winners and len(position.sides) != 2):
        return f"{Act.RULE} {' '.join(saved.winners) or 'draw'}"
    if not saved.winners:
        return Act.DRAW
    return f"{Act.FORFEIT if saved.end is End.TIME else Act.RESIGN} {losers[0]}"


def writing(record: Record, name: str) -> Generator[None, None, str]:
    """The record in the format of that name. This yields after each event."""
    setup = record.setup
    require_format(setup.game, name)
    yield
    if name == OURS or not (found := format_of(setup.game)):
        return write_record(record)
    position = Position(setup)
    for event in record.events:
        position.apply(event)
        yield
    numbers = {"board": record.board, "rules": setup.rules}
    numbers |= {"started": record.started, "ended": record.ended}
    kept = [f"{key}:{value}" for key, value in numbers.items() if value is not None]
    played = (event for step in position.steps if not step.act for event in step.events)
    return found.write(
        SavedGame(
            position.names,
            [SavedMove(event.side, event.text, printable(event.comment)) for event in played],
            {o.name: setup.options[o.name] for o in setup.game.options if o.name in setup.options},
            _end(position),
            tuple(position.winners or ()),
            None if record.started is None else datetime.fromtimestamp(record.started, UTC).date(),
            " ".join([*kept, *setup.option_words]),
            f"{setup.game.title} {record.board or ''}".strip(),
            position.scores,
        )
    )


def written(record: Record, name: str) -> str:
    steps = writing(record, name)
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return str(stop.value)


def _end(position: Position) -> End:
    if position.outcome in (Outcome.UNFINISHED, Outcome.VOID):
        return End.VOID if position.over else End.UNFINISHED
    acts = (step.act for step in reversed(position.latest))
    return next((_ENDS[act] for act in acts if act in _ENDS), End.PLAYED)
