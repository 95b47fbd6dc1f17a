"""Records as text. The format is defined in docs/records.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import BinaryIO

from pbm._records.lines import MAX_LINE, numbered_lines
from pbm._records.model import SERVER, Event, Record, RecordError
from pbm._records.replaying import replay
from pbm._records.tags import BROKEN_TAG, PLAYER, TAG, Tags, read_time, tag_lines
from pbm._records.titles import could_be_next_event
from pbm._text import plain, printable, timestamp
from pbm.boards import CHANCE

MAX_EVENTS = 50_000
MAX_TITLE_LINES = 100

_SIDE = re.compile(r"([*!])(?![*!]) ?|([^ :.]+)[ :.]*")
_NUMBERING = re.compile(r"#?[0-9]+(?:[.):]+ ?| )")
_TIME = re.compile(r"@ ?([0-9][-0-9:.+TtZz ]*)$")
_Lines = list[tuple[int, str]]


def write_record(record: Record) -> str:
    lines = [*tag_lines(record), ""]
    for event in record.events:
        time = "" if event.at is None else f" @{timestamp(event.at)}"
        lines.append(f"{event.side} {event.text}{time}")
        if event.comment:
            lines += [f"; {line}" if line else ";" for line in printable(event.comment).split("\n")]
    if record.remark:
        lines += ["", *(f"#  {line}".rstrip() for line in record.remark.splitlines())]
    return "\n".join(lines) + "\n"


def read_records(file: BinaryIO) -> Iterator[Record]:
    """Each record of a file, one at a time. Moves are not checked until they are replayed."""
    draft: _Draft | None = None
    # Lines that are neither tags nor events: a title if a record follows, and else a fault.
    strays: _Lines = []
    for number, raw in numbered_lines(file):
        line = plain(raw)
        if not line:
            continue
        if tag := TAG.fullmatch(line):
            name = tag[1].lower()
            if not draft:
                draft = _Draft(number, heading=strays)
            elif draft.events or name in draft.tags:
                yield draft.finish(strays)
                draft = _Draft(number, heading=[])
            elif strays:
                raise draft.fault(strays[0][0], among_tags=True)
            draft.tags.add(number, name, tag[2])
            strays = []
        elif line.startswith(";"):
            if draft and not strays:
                draft.add_comment(number, raw)
        elif BROKEN_TAG.match(line):
            raise RecordError(number, 'Write a tag on a line of its own, as [Game "octex"].')
        elif draft and (event := draft.event(number, line)):
            if strays:
                raise draft.fault(strays[0][0])
            draft.add_event(event)
        elif not line.startswith("#"):
            strays.append((number, line))
            if len(strays) > MAX_TITLE_LINES:
                break
    if not draft:
        first = strays[0][0] if strays else 1
        raise RecordError(first, 'No record here: one starts with a tag, as [Game "octex"].')
    if strays:
        raise draft.fault(strays[0][0])
    yield draft.finish([])


class _Draft:
    """A record that is being read. `heading` is whatever the file had before its first tag."""

    def __init__(self, line: int, heading: _Lines) -> None:
        self.tags = Tags(line)
        self.events: list[Event] = []
        self._heading = heading
        self._comment: list[str] = []
        self._comment_size = 0

    @cached_property
    def _sides(self) -> dict[str, str]:
        return {side.lower(): side for side in self.tags.game().all_sides}

    def event(self, number: int, line: str) -> Event | None:
        """The line as an event, if it starts with a side."""
        numbering = _NUMBERING.match(line)
        if line.startswith("#") and not numbering:
            return None
        found = _SIDE.match(line, numbering.end() if numbering else 0)
        side = found and (found[1] or self._sides.get(found[2].lower()))
        if not (found and side):
            return None
        text, at = line[found.end() :], None
        if time := _TIME.search(text):
            text, at = text[: time.start()].rstrip(), read_time(number, time[1])
        if side not in (CHANCE, SERVER) and text.lower().rstrip(".") in ("resign", "resigns"):
            side, text = SERVER, f"resign {side}"
        replaces = side == SERVER and text.lower().startswith("replace ")
        if replaces and not PLAYER.fullmatch(text.split()[-1]):
            raise RecordError(number, 'Name the new player in one word, as "! replace O dave".')
        return Event(side, text, at, line=number)

    def add_event(self, event: Event) -> None:
        if len(self.events) == MAX_EVENTS:
            raise RecordError(event.line, f"A record may hold {MAX_EVENTS:,} events at most.")
        self._close_comment()
        self.events.append(event)

    def add_comment(self, number: int, raw: str) -> None:
        self._comment.append(re.split("[;\uff1b] ?", printable(raw), maxsplit=1)[1])
        self._comment_size += len(self._comment[-1]) + 1
        if self._comment_size > MAX_LINE:
            raise RecordError(number, f"A comment may hold {MAX_LINE:,} characters at most.")

    def _close_comment(self) -> None:
        if self._comment and self.events:
            self.events[-1] = replace(self.events[-1], comment="\n".join(self._comment))
        self._comment, self._comment_size = [], 0

    def finish(self, title: _Lines) -> Record:
        """The record, unless a line that was taken for a title may be one of its events."""
        self._close_comment()
        record = self.tags.record(self.events)
        for number, line in self._heading:
            event = line[0] not in (CHANCE, SERVER) and self.event(number, line)
            if event and len(event.text.split()) == 1 and not event.text.isalpha():
                raise RecordError(number, "A move must come after the tags of its record.")
        if title and not record.masked:
            *_, (_, position) = replay(replace(record, result=""))
            for number, line in title:
                if could_be_next_event(line, position):
                    raise self.fault(number)
        return record

    def fault(self, number: int, *, among_tags: bool = False) -> RecordError:
        expected = 'a tag such as [Game "octex"]'
        if not among_tags:
            setup = self.tags.record([]).setup
            sides = ", ".join(setup.game.all_sides[: len(setup.players)])
            expected = f"a side ({sides}) and its move"
        return RecordError(number, f'Expected {expected}. Start a title or a remark with "#".')
