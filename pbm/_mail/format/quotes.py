"""A body without its quotes, its attribution lines and the signatures that a client marks."""

import re
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from pbm._mail.format import limits, phrases
from pbm._text import plain
from pbm._views.quote_markers import (
    BOARD_OPENING,
    CHAT_OPENING,
    CLOSING,
    PREVIEW_OPENING,
    REFUSAL_OPENING,
    WAITING_OPENING,
)

#: The rest of a face that starts with ">": on its side, as in >:-D, or upright, as in >_> and ><.
_FACE = r"(?:[:;=]['^-]?[()\[\]|/\\<3DOPSop]+|[._~^/ow-]{0,3}<|[._~^/]{1,3}>)(?![\w<>])"
#: Some clients mark quotes in their own way: "| ", "pbm> ".
_ODD_MARK = r"(?:\w{1,12}>)?[^\w\"']{0,8}"
_BOARD_OPENING = re.compile(
    rf"{_ODD_MARK}(?:(?:{BOARD_OPENING}|{CHAT_OPENING}).{{1,40}} Board \d+|{WAITING_OPENING})"
    r"\W{0,3}"
)
#: A client that turns our HTML into text may bring its hidden line to light.
_PREVIEW_OPENING = re.compile(_ODD_MARK + PREVIEW_OPENING)
_REFUSAL_OPENING = re.compile(_ODD_MARK + re.escape(REFUSAL_OPENING))
_GAP = r"[\s>]{1,20}"
_CLOSING = re.compile(_GAP.join(map(re.escape, CLOSING.split())) + ".*")
#: Some phones leave out the line break between the reply and what they add to it.
_GLUED = [
    re.compile(shape)
    for shape in (
        r"-{5,8} ?[^\W\d][^-]{3,30}-{5,8}",
        r"(?<= )On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun).{9,200} wrote:",
        r"(?:^|(?<=  ))\w(?:(?!  )[^<>]){9,120}<[^<>\s]{3,100}>[^<>:]{0,20}:(?=  )",
        r"(?<=[^\s\"'(])(?:Sent (?:from|via) |Von meinem |Envoyé de|Enviado d|Inviato da).{1,80}$",
    )
]
#: Without its space, "--" may be a writer's own divider, so it ends only a few last lines.
_SIGNATURE_LINES = 6
_HEADER_LINES = 10
_LONGEST_TAIL = 30


class Place(Enum):
    TOP = auto()
    BELOW_QUOTE = auto()
    #: Below the last line of a letter of ours, with no quote after it.
    BELOW_LETTER = auto()


class Passage(NamedTuple):
    lines: list[str]
    place: Place


def unquoted(body: str, club: str) -> tuple[list[Passage], bool]:
    """What stands above, between and below the quotes, and whether the mail is a forward."""
    last_closing = max((found.end() for found in _CLOSING.finditer(body)), default=0)
    kept: list[Passage] = []
    forwarded = False
    at = line_count = char_count = 0
    while at < len(body):
        marked = _marked_lines(club).search(body, at)
        stop, resume = marked.span() if marked else (len(body), len(body))
        # What lies past the limits needs no look: it is history, or else the mail is refused.
        lines = body[at : min(stop, at + 2 * limits.MAX_TEXT_CHARS)].split("\n")
        stretch = _Stretch(lines[: limits.MAX_TEXT_LINES + _HEADER_LINES], bool(marked), club)
        if stretch.unmarked_quote:
            forwarded = forwarded or stretch.forwarded
            resume = last_closing if last_closing > at else len(body)
        elif closing := _CLOSING.search(body, at, stop):
            # Our text, with nothing to show where it starts. Only a top post is surely theirs.
            resume = last_closing
            stretch.keep_top_post(body[at : closing.start()], body[resume:])
        line_count += len(stretch.searched)
        char_count += sum(map(len, stretch.searched))
        limits.check(line_count, limits.MAX_TEXT_LINES, "lines of new text", "with fewer")
        limits.check(char_count, limits.MAX_TEXT_CHARS, "characters of new text", "with fewer")
        own = "\n".join(stretch.own_lines()).strip("\n")
        if own and not (marked and _is_folded_tail(body, at, stop)):
            below = Place.BELOW_LETTER if 0 < last_closing <= at else Place.BELOW_QUOTE
            kept.append(Passage(own.split("\n"), below if at else Place.TOP))
        at = resume
    return kept, forwarded


@cache
def _marked_lines(club: str) -> re.Pattern[str]:
    """Finds a run of quoted lines. A lone ">20 moves" is a comparison, and "| a | b |" a table.

    Some clients put the name or the initials of whom they quote before the ">". Only ours count,
    since a player may write "a> this, or b> that".
    """
    words = re.findall(r"[^\W\d_]+", club) or ["pbm"]
    initials = "".join(word[0] for word in words)
    names = {"pbm", "p", words[0], words[-1], initials[0], initials, initials[0] + initials[-1]}
    mark = rf"[ \t\xa0\ufeff]{{0,8}}(?:>(?!{_FACE})|(?i:{'|'.join(sorted(names))})>(?![^\s>]))"
    return re.compile(
        rf"^(?!>=?\d.*+(?!\n{mark}))(?:{mark}.*(?:\n|\Z))+"
        r"|^\| [^|\n]*\n(?:\|(?: .*)?(?:\n|\Z))+",
        re.MULTILINE,
    )


def _is_folded_tail(body: str, start: int, stop: int) -> bool:
    """Whether this gap in a quote is the end of the line above, folded again without its mark."""
    above = body[body.rfind("\n", 0, max(start - 1, 0)) + 1 : start].rstrip()
    return (
        stop - start <= _LONGEST_TAIL
        and body.count("\n", start, stop) == 1
        and phrases.runs_on(above)
    )


class _Stretch:
    """Lines with no ">": the writer's own, up to `end`, where a quote is announced or begins."""

    def __init__(self, lines: list[str], above_quote: bool, club: str) -> None:
        self.lines = [piece for line in lines for piece in _unglued(line)]
        self.plain = [plain(line[: 2 * phrases.LONGEST]) for line in self.lines]
        self.plain = phrases.with_our_name(self.plain, club)
        self.end = len(self.lines)
        self.forwarded = self.unmarked_quote = False
        self.searched = self.lines
        if above_quote:
            self._drop_attribution()
        starts = (self._quote_start(index) for index in range(self.end) if self.plain[index])
        self._cut(next((start for start in starts if start is not None), None))
        self._cut(self._refusal_start())

    def _cut(self, start: int | None) -> None:
        if start is not None:
            self.unmarked_quote, self.end, self.searched = True, start, self.lines[:start]
            self._drop_attribution()

    def _quote_start(self, index: int) -> int | None:
        line = self.plain[index]
        if phrases.announces_forward(line):
            self.forwarded = True
            return index
        if phrases.announces_original(line) or _BOARD_OPENING.fullmatch(line):
            return index
        if _PREVIEW_OPENING.match(self.lines[index]):
            return index
        below = self.plain[index : index + _HEADER_LINES]
        if (":" in line and phrases.opens_headers(below)) or phrases.opens_short_headers(below):
            return index
        if "@" in line or line.endswith(phrases.ATTRIBUTION_ENDS):
            above = self.plain[max(0, index - 2) : index + 1]
            if length := phrases.attribution_length(above, above_quote=False):
                return index + 1 - length
        return None

    def _refusal_start(self) -> int | None:
        """A player may write the same words, but ours stand alone and have a reason below."""
        for index in range(self.end):
            if _REFUSAL_OPENING.fullmatch(self.plain[index]):
                return index if any(self.own_lines(index + 1)) else None
        return None

    def _drop_attribution(self) -> None:
        self._drop_blanks()
        if self.end:
            above = self.plain[max(0, self.end - 3) : self.end]
            self.end -= phrases.attribution_length(above, above_quote=True)
        self._drop_blanks()
        last = self.plain[self.end - 1] if self.end else ""
        # The line that announces a forward is left to be found as the start of a quote.
        ruled = phrases.is_rule(last) or (len(last) > 2 and phrases.is_divider(last))
        if ruled and not phrases.announces_forward(last):
            self.end -= 1

    def _drop_blanks(self) -> None:
        while self.end and not self.plain[self.end - 1]:
            self.end -= 1

    def keep_top_post(self, before: str, after: str) -> None:
        top, gap, _ = before.strip().partition("\n\n")
        blank_lines = before[: len(before) - len(before.lstrip())].count("\n")
        self.end = blank_lines + top.count("\n") + 1 if gap and not after.strip() else 0

    def own_lines(self, start: int = 0) -> list[str]:
        own = []
        for index, line in enumerate(self.plain[start : self.end], start):
            if line == "--" and self._is_signature(index):
                break
            if not phrases.is_filler(line):
                own.append(self.lines[index].rstrip() if line else "")
        return own

    def _is_signature(self, index: int) -> bool:
        below = self.plain[index + 1 : self.end]
        return self.lines[index] != "--" or len(below) - below.count("") <= _SIGNATURE_LINES


def _unglued(line: str) -> list[str]:
    pieces, rest = list[str](), line
    for shape in _GLUED:
        found = shape.search(rest, 0, limits.MAX_TEXT_CHARS)
        if found and _is_added_by_client(plain(found[0])):
            pieces[:0] = found[0], rest[found.end() :]
            rest = rest[: found.start()].rstrip()
    return [piece for piece in (rest, *pieces) if piece] if pieces else [line]


def _is_added_by_client(line: str) -> bool:
    return (
        phrases.announces_original(line)
        or phrases.is_filler(line)
        or phrases.attribution_length([line], above_quote=line.endswith(" wrote:")) > 0
    )
