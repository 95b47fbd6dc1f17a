"""A move alone on its line, which the reply's other lines take back or put in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pbm._mail.outbound import tokens
from pbm._matches.words import unmarked
from pbm._prompts.kinds import ConfirmMove
from pbm._vocabulary import has
from pbm.commands._mail import grammar
from pbm.commands._mail.replies import asking_back, finding_moves
from pbm.commands._mail.replies.finding_moves import MOST_ATOMS, Legal, is_notation
from pbm.commands._mail.replies.intents import Ask
from pbm.commands._mail.replies.line_kinds import Kind, Part, only_greets, words_of
from pbm.commands._mail.replies.reply import Reply

_CORRECTED = "Your reply seems to take its move back, so none of its lines for this board was run."
#: In words. A longer line that names a move which is not legal is talk about the game.
_LONGEST_SLIP = 6


def without_doubtful_move(reply: Reply, parts: list[Part]) -> list[Part]:
    """A move below words is one of them, if they wonder about it or name another."""
    at = next((index for index, part in enumerate(parts) if part.kind is Kind.MOVE), 0)
    above, words = words_of(parts[:at]), words_of(parts)
    if reply.is_manners(above) or only_greets(above):
        return parts
    last = above.rpartition("\n")[2]
    wonders = has(last, "wondering") and not last.endswith((".", "!"))
    if wonders or finding_moves.size(words) > MOST_ATOMS or any(_moves_in(reply, words)):
        return [
            replace(each, kind=Kind.WORDS) if each.kind is Kind.MOVE else each for each in parts
        ]
    return parts


def is_marked(line: str) -> bool:
    """Whether the line has the words of a correction."""
    return has(line, "correction") or has(line, "retraction")


def question(reply: Reply, parts: Sequence[Part]) -> Ask | None:
    """What to ask, if the reply takes its own move back."""
    moves = [part for part in parts if part.kind is Kind.MOVE]
    if not (moves and reply.is_current and reply.board.is_in(reply.seat)):
        return None
    first, *others = (_legal(reply, part.text) for part in moves)
    below = [p.text for p in parts if p.kind is Kind.WORDS and p.number > moves[0].number]
    talk = list(takewhile(lambda line: not reply.is_signed(line), below))
    marked = "\n".join(filter(is_marked, below))
    is_too_long = finding_moves.size(marked) > MOST_ATOMS
    others += [] if is_too_long else _moves_in(reply, marked)
    # A move with a star or the like, as people correct a slip in a chat.
    starred = (_legal(reply, line.strip(" *!^")) for line in talk if is_notation(line))
    others = [each for each in (*others, *filter(None, starred)) if each != first]
    is_retracted = any(has(line, "retraction") for line in below) or any(
        part.kind is Kind.ACT and unmarked(part.text) == "undo" for part in parts
    )
    if not (others or (first and (is_retracted or is_too_long))):
        return None
    meant = ConfirmMove(tokens.board_mark(reply.board), move=others[-1] if others else first)
    return asking_back.about_board(reply, meant, _CORRECTED)


def _moves_in(reply: Reply, text: str) -> list[str]:
    """Those that the text names, with "" for one that seems meant and is not legal."""
    found = []
    for spot in finding_moves.spots(reply.board, reply.seat, text) if text else []:
        before = text[: spot.start].rpartition("\n")[2]
        ends_line = not text[spot.end :].partition("\n")[0].strip(" .!")
        if isinstance(spot.reading, Legal):
            found.append(spot.reading.move)
        elif ends_line and len(before.split()) < _LONGEST_SLIP:
            found += [""] * is_notation(text[spot.start : spot.end])
    return found


def _legal(reply: Reply, text: str) -> str:
    typed = grammar.move_and_turn(text.split())[0]
    reading = finding_moves.read(reply.board, reply.seat, typed) if typed else None
    return reading.move if isinstance(reading, Legal) else ""
