"""Prose about moves that are not to be played yet. It must never reach an opponent."""

import re
from typing import NamedTuple

from pbm._matches import turns
from pbm._matches.match import Match, Seat
from pbm._text import plain
from pbm._vocabulary import has
from pbm.commands._mail.replies import finding_moves
from pbm.commands._mail.replies.finding_moves import NO_MOVES, Legal, Spot

_SENTENCE_END = re.compile(r"[.!;,]\s")


class Plan(NamedTuple):
    #: As in a queued `Line`. There are none if the words can only be kept as a note.
    line: list[str]


class MoveAndPlan(NamedTuple):
    """As in "c3o/, and if d4x/ then g5x/"."""

    move: str
    #: As a line of a reply would have it, or "" if nothing can be queued.
    plan: str


class Trial(NamedTuple):
    """Moves to preview."""

    moves: list[str]


def read(match: Match, seat: Seat, words: str, *, due: bool) -> Plan | MoveAndPlan | Trial | None:
    """`due`: it is the writer's turn, and their mail has no move for it."""
    spots = _moves(match, seat, words)
    typed = [plain(words[spot.start : spot.end]) for spot in spots]
    ahead = bool(spots) and not has(words, "hindsight")
    tries = ahead and has(words, "wish for a preview")
    if tries and due and isinstance(spots[0].reading, Legal):
        is_choice = spots[1:] and "or" in words[spots[0].end : spots[1].start].lower().split()
        return Trial(typed[:1] if is_choice else typed)
    if ahead and spots[1:] and has(words, "condition"):
        if has(words[spots[0].end : spots[1].start], "condition") and not has(
            words[: spots[0].start], "condition"
        ):
            if due and isinstance(first := spots[0].reading, Legal):
                if len(spots) == 3:
                    return MoveAndPlan(first.move, f"if {typed[1]} then {typed[2]}")
                if _SENTENCE_END.match(words, spots[0].end):  # "c3o/. If you go e3o/, I am lost"
                    return MoveAndPlan(first.move, "")
            typed[:2] = typed[1], typed[0]  # as in "g3o/ if he plays g5x/"
        return Plan([] if len(typed) % 2 else typed)
    if ahead and not due and has(words, "move in advance"):
        return Plan([] if spots[1:] or has(words, "condition") else ["", *typed])
    is_hypothesis = ahead and not due and (tries or has(words, "condition") or has(words, "later"))
    # Below a mistyped face-down move, the slip matters more, and its question holds the words.
    has_move = spots or (turns.words_wait(match, seat) and finding_moves.opens_like_move(words))
    return Plan([]) if is_hypothesis or (has(words, "plan") and not (due and has_move)) else None


def sent_again(match: Match, seat: Seat, words: str) -> str:
    """The writer's last move, if the words start with it and name no other."""
    last = seat.face_down or match.position.last_move_of(match.side_of(seat)) or ""
    starts = f"{plain(words)} ".lower().startswith(f"{last.lower()} ")
    return last if starts and not _moves(match, seat, words)[1:] else ""


def _moves(match: Match, seat: Seat, words: str) -> list[Spot]:
    def is_move(spot: Spot) -> bool:
        if isinstance(spot.reading, Legal):
            return spot.reading.move.lstrip("!") not in NO_MOVES
        run = words[spot.start : spot.end]
        return spot.reading.too_early or finding_moves.is_notation(run)

    if finding_moves.is_too_long(words):
        return []
    return list(filter(is_move, finding_moves.spots(match, seat, words)))
