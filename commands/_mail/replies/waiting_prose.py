"""The boards of a "PBM Waiting", and questions about moves that its reply names only in prose."""

import re
from dataclasses import replace

from pbm._errors import Refusal
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._prompts.kinds import ConfirmMove, ShownBoard, Waiting
from pbm._views.blocks import Quote, group
from pbm._vocabulary import words_in
from pbm.commands._mail.replies import (
    asking_back,
    finding_moves,
    line_kinds,
)
from pbm.commands._mail.replies.intents import Ask, Intents, Line
from pbm.commands._mail.replies.reply import NOT_SHOWN, Reply

_MOST_ASKED = 3
PLACES = ("first", "second", "third", "fourth")
ASKED = "nothing was played. Another mail asks what you meant"


def shown_boards(reply: Reply) -> list[Match]:
    assert isinstance(reply.prompt, Waiting)
    return [matches.by_id(reply.home, match_id) for match_id, _ in reply.prompt.states]


def at_board(prompt: Waiting, reply: Reply, match: Match) -> Reply:
    """The reply as if it answered that board's own mail."""
    shown = dict(prompt.states)
    if match.id not in shown:
        raise Refusal("The mail that you answered did not show that board.")
    match.seat_of(reply.user)  # or it refuses
    return replace(reply, prompt=ShownBoard(shown[match.id] or NOT_SHOWN), match=match)


def ask_about_prose(prompt: Waiting, reply: Reply) -> Intents:
    """A question for each clause that names one board, by its number or a player, and a move."""
    asked: dict[int, Ask] = {}
    if finding_moves.is_too_long(reply.text):
        return []
    if any(part.call for part in line_kinds.parts_of(reply, line_kinds.numbered(reply.text))):
        return []
    boards = shown_boards(reply)
    if bare := _ask_about_bare_move(prompt, reply):
        return bare
    clauses = re.split(r"[,;.]\s(?:and )?|\n| and ", reply.screened(reply.text))
    with_moves = [each for each in clauses if any(_move_in(prompt, reply, m, each) for m in boards)]
    left: list[str] = []
    for clause in clauses:
        names = {word.lower().removesuffix("'s") for word in words_in(clause)}
        names.discard(reply.user.name.lower())
        named = [m for m in boards if str(m.board) in names] or [
            m for m in boards if any(seat.name.lower() in names for seat in m.seats)
        ]
        if not named and clause in with_moves:
            named = _by_place(boards, clause, with_moves)
        question = _ask_about_clause(prompt, reply, named, clause)
        if question and named[0].id not in asked:
            asked[named[0].id] = question
        elif clause.strip() and not reply.is_manners(clause):
            left.append(clause.strip())
    return [_with_words_left(reply, question, left) for question in asked.values()]


def _by_place(boards: list[Match], clause: str, with_moves: list[str]) -> list[Match]:
    """As in "game 2" and "the second", or by its turn where each board has got a move."""
    for place, match in enumerate(boards[: len(PLACES)], 1):
        if re.search(rf"\b(?:(?:game|board) {place}|{PLACES[place - 1]})\b", clause.lower()):
            return [match]
    return [boards[with_moves.index(clause)]] if len(with_moves) == len(boards) else []


def _with_words_left(reply: Reply, question: Ask, left: list[str]) -> Ask:
    """Clauses that brought no question may hold a move, which their writer would think made."""
    if not left:
        return question
    lead_in = 'Nothing was played for these words, and "yes" does not cover them:'
    heading, lead, *rest = question.draft.blocks
    blocks = [heading, lead, group(lead_in, Quote(reply.user.name, "\n".join(left))), *rest]
    return replace(question, draft=replace(question.draft, blocks=blocks))


def _ask_about_clause(prompt: Waiting, reply: Reply, named: list[Match], clause: str) -> Ask | None:
    if len(named) != 1 or not (found := _move_in(prompt, reply, named[0], clause)):
        return None
    here = at_board(prompt, reply, named[0])
    return asking_back.about_board(here, ConfirmMove(here.seen, move=found))


def _move_in(prompt: Waiting, reply: Reply, match: Match, clause: str) -> str:
    """The one move for that board that the clause names, or ""."""
    if not (here := at_board(prompt, reply, match)).is_current:
        return ""
    spots = finding_moves.spots(match, here.seat, clause)
    match [spot.reading for spot in spots if isinstance(spot.reading, finding_moves.Legal)]:
        case [legal]:
            return legal.move
    return ""


def ask_about_clauses(prompt: Waiting, reply: Reply, number: int, clauses: list[str]) -> list[Line]:
    """A question for each clause, if each has a move and the number of a board of its own."""
    if finding_moves.is_too_long(reply.text):
        return []
    lines: dict[int, Line] = {}
    for clause in clauses:
        named = [m for m in shown_boards(reply) if str(m.board) in words_in(clause)]
        if question := _ask_about_clause(prompt, reply, named, clause):
            lines[named[0].id] = Line(number, named[0], [question], ASKED)
    return list(lines.values()) if len(lines) == len(clauses) else []


def _ask_about_bare_move(prompt: Waiting, reply: Reply) -> Intents:
    """A question for each board where it is legal, if those are few."""
    asked: Intents = []
    for here in (at_board(prompt, reply, match) for match in shown_boards(reply) if not reply.rest):
        reading = here.is_current and finding_moves.read(here.board, here.seat, reply.line)
        if isinstance(reading, finding_moves.Legal) and finding_moves.is_notation(reply.line):
            asked.append(asking_back.about_board(here, ConfirmMove(here.seen, move=reading.move)))
    return asked if len(asked) <= _MOST_ASKED else []
