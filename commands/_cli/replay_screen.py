"""`pbm replay` in a terminal: a position on each screen, and keys to step with."""

import os
import re
import select
import shutil
import sys
import termios
import textwrap
import tty
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, zip_longest
from typing import Any

import click

from pbm._records.model import Record
from pbm._text import WIDTH
from pbm._views.story import Moment, headline, moments

_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_FAR = 10**6
# Arrows, Home and End as different terminals send them, with their ESC [ or ESC O cut to ^.
_STEPS = {
    **dict.fromkeys(["^C", "l", " ", "\n"], 1),
    **dict.fromkeys(["^D", "h", "\x7f"], -1),
    **dict.fromkeys(["^H", "^1~", "^7~", "g"], -_FAR),
    **dict.fromkeys(["^F", "^4~", "^8~", "G"], _FAR),
    "^6~": 10,
    "^5~": -10,
}
_SCROLLS = {"^B": 3, "j": 3, "^A": -3, "k": -3}
_PANS = {">": 12, "<": -12}
_GAMES = {"n": 1, "p": -1}
_QUITS = ("q", "Q", "\x1b", "\x04")
_NEWS_ROWS = 4
_Style = dict[str, Any]


def caption(moment: Moment) -> str:
    return " ".join(filter(None, [moment.turn, moment.who, moment.what]))


def narration(moment: Moment, width: int = WIDTH) -> Iterator[tuple[str, _Style]]:
    """The lines of news and comments, each with its colour."""
    for sentence in moment.news:
        yield from ((line, {}) for line in textwrap.wrap(sentence, width))
    for name, words in moment.comments:
        yield f"{name} writes:", {"fg": "magenta", "bold": True}
        for paragraph in words.split("\n"):
            for line in textwrap.wrap(paragraph, width - 2) or [""]:
                yield f"  {line}".rstrip(), {"fg": "magenta"}


def has_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def step_through(records: Sequence[Record], at: int) -> None:
    viewer = _Viewer(records, at)
    with _terminal() as keyboard:
        shown = None
        while True:
            size = shutil.get_terminal_size()
            if size != shown:
                rows = viewer.screen(max(size.columns, 20), max(size.lines, 5))
                click.echo("\x1b[H" + "\x1b[K\n".join(rows) + "\x1b[K", nl=False)
                shown = size
            if select.select([keyboard], [], [], 0.25)[0]:  # wakes to notice a new size
                typed = os.read(keyboard, 4096).decode("ascii", "ignore") or "q"
                for key in _KEY.findall(typed):
                    if key in _QUITS:
                        return
                    viewer.press(re.sub(r"\x1b.", "^", key))
                shown = None


@contextmanager
def _terminal() -> Iterator[int]:
    """Take over the screen. Keys come from the terminal itself: the record may be a pipe."""
    keyboard = os.dup(0) if os.isatty(0) else os.open("/dev/tty", os.O_RDONLY)
    before = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSANOW)
        click.echo("\x1b[?1049h\x1b[?25l\x1b[?7l", nl=False)  # spare screen, no cursor, no wrap
        yield keyboard
    finally:
        click.echo("\x1b[?7h\x1b[?25h\x1b[?1049l", nl=False)
        termios.tcsetattr(keyboard, termios.TCSANOW, before)
        os.close(keyboard)


class _Viewer:
    def __init__(self, records: Sequence[Record], at: int) -> None:
        self.records, self.top, self.left = records, 0, 0
        self._open(0, at)

    def _open(self, index: int, at: int) -> None:
        self.index, self.at = index, at
        self.frames = [
            (moment, position.game.diagram(position.view).split("\n"))
            for moment, position in moments(self.records[index])
        ]

    def press(self, key: str) -> None:
        self.at = _within(self.at + _STEPS.get(key, 0), len(self.frames) - 1)
        self.top += _SCROLLS.get(key, 0)
        self.left += _PANS.get(key, 0)
        if key in _GAMES and len(self.records) > 1:
            self._open((self.index + _GAMES[key]) % len(self.records), 0)

    def screen(self, width: int, height: int) -> list[str]:
        moment, diagram = self.frames[self.at]
        before = self.frames[max(0, self.at - 1)][1]
        overhang = max(map(len, diagram)) - width
        self.left = _within(self.left, overhang)
        told = [_paint(line, **style) for line, style in narration(moment, min(width, WIDTH))]
        # Room is kept for the news, so that the board does not jump from move to move.
        body = [*told, *[""] * max(1, _NEWS_ROWS - len(told))]
        body += _marked(diagram, before, slice(self.left, self.left + width))
        room = height - 4
        self.top = _within(self.top, len(body) - room)
        hints = ["Left/Right step", "Home/End", "q quit"]
        hints += ["Up/Down scroll"] * (len(body) > room) + ["</> pan"] * (overhang > 0)
        hints += [f"n/p game {self.index + 1}/{len(self.records)}"] * (len(self.records) > 1)
        count = f"Event {self.at} of {len(self.frames) - 1}: "
        return [
            _paint(headline(self.records[self.index])[:width], fg="cyan", bold=True),
            count + _paint(caption(moment)[: width - len(count)], fg="yellow", bold=True),
            *[*body, *[""] * room][self.top : self.top + room],
            _paint(moment.standing[:width], fg="green", bold=True),
            _paint("  ".join(hints)[: width - 1], reverse=True),
        ]


def _marked(diagram: list[str], before: list[str], columns: slice) -> list[str]:
    """The diagram with what the last event changed in colour, unless the whole board shifted."""
    rows = [
        [(new, new not in (old, " ")) for new, old in zip_longest(line, was, fillvalue=" ")]
        for line, was in zip(diagram, [*before, *[""] * len(diagram)], strict=False)
    ]
    ink = [changed for row in rows for mark, changed in row if mark != " "]
    if sum(ink) > len(ink) / 2:
        return [line[columns] for line in diagram]
    return [
        "".join(
            _paint(text, fg="yellow", bold=True) if changed else text
            for changed, run in groupby(row[columns], lambda cell: cell[1])
            for text in ["".join(mark for mark, _ in run)]
        )
        for row in rows
    ]


def _paint(text: str, **style: Any) -> str:
    if os.environ.get("NO_COLOR"):
        style.pop("fg", None)
    return click.style(text, **style)


def _within(number: int, most: int) -> int:
    return max(0, min(number, most))
