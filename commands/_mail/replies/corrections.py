"""A move alone on its line, which the reply's other lines take back or put in doubt."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pbm._mail.outbound import tokens
from pbm._matches.words import unmarked
from pbm._prompts.kinds import ConfirmMove
from pbm._text import plain
from pbm._vocabulary import has, is_a, starts_with, words_in
from pbm.commands._mail.replies import asking_back, finding_moves
from pbm.commands._mail.replies.finding_moves import Legal, is_notation
from pbm.commands._mail.replies.intents import Ask
from pbm.commands._mail.replies.line_kinds import Kind, Part, only_greets, reading_of, words_of
from pbm.commands._mail.replies.reply import Reply

_CORRECTED = "Your reply seems to take its move back, so none of its lines for this board was run."
_CARRIED_ON = "The line below your move seems to belong to it, so no line for this board was run."
#: In words. A longer line that names no legal move is talk about the game.
_LONGEST_SLIP = 6
#: As in "actually no". "No way out of that" is a comment on a resignation.
_LONGEST_DOUBT = 3
#: So many lines are tried as a part of the move.
_MOST_JOINED = 5


def without_doubtful_move(reply: Reply, parts: list[Part]) -> list[Part]:
    """A move below words is one of them, if they run into it or name another."""
    at = next((index for index, part in enumerate(parts) if part.kind is Kind.MOVE), 0)
    above, words = words_of(parts[:at]), words_of(parts)
    if reply.is_manners(above) or only_greets(above):
        # "Yes" may answer an offer, which the move would end.
        is_short = not finding_moves.is_too_long(above)
        if not (is_short and "accept" in map(unmarked, _moves_in(reply, above))):
            return parts
    runs_in = _runs_into(plain(above.rpartition("\n")[2]), parts[at].text)
    # A move declines any offer, so "No thanks" above it agrees with it.
    is_long = finding_moves.is_too_long(words)
    if runs_in or is_long or {*map(unmarked, _moves_in(reply, words))} - {"", "reject"}:
        return [
            replace(each, kind=Kind.WORDS) if each.kind is Kind.MOVE else each for each in parts
        ]
    return parts


def _runs_into(line: str, move: str) -> bool:
    """Whether the move may be the end of that line's sentence, or the answer to its question."""
    last = re.split("[.!?] ", line)[-1]
    if re.search(r"(?<!\.)\.$|!$", last):
        return False
    is_remark = starts_with(last, "start of a remark")
    # In "Nice move, but I'm not worried", these two say nothing of the move.
    if has(re.sub(r"\b(?:but|not)\b", "", last) if is_remark else last, "wondering"):
        return True
    if last.endswith("?"):  # figures alone may be a time or a date
        return not any(map(str.isalpha, move))
    clause = re.split("[,;] | - ", last)[-1]
    words = words_in(clause)
    if not words or has(clause, "announcing a move"):
        return False
    return is_a(words[-1], "open end") or not is_remark


def is_marked(line: str) -> bool:
    """Whether the line has the words of a correction."""
    return has(line, "correction") or has(line, "retraction") or _tells_of_slip(line)


def _tells_of_slip(line: str) -> bool:
    is_short = len(words_in(line)) <= _LONGEST_SLIP
    return is_short and has(line, "slip")


def carries_on(reply: Reply, move: str, line: str) -> bool:
    """Whether the line, below that move, sets a condition or may be the rest of the move."""
    if starts_with(line, "carrying on"):
        return not (is_a(words_in(line)[0], "joining word") and has(line, "returned wish"))
    if line[:1].islower() and starts_with(line, "verb after a move"):
        return True
    rest = _without_joining_words(line)
    is_code = bool(rest) and all(map(is_notation, rest.split()))
    return bool(is_code and reading_of(reply, f"{move} {rest}")) or bool(_longer(reply, move, line))


def _without_joining_words(line: str) -> str:
    words = (word.strip(",.!") for word in line.split())
    return " ".join(word for word in words if not is_a(word, "joining word"))


def _longer(reply: Reply, move: str, line: str) -> str:
    """The other legal move that the move makes with the line, or with the notation in it."""
    rest = _without_joining_words(line)
    ends = filter(None, (rest, " ".join(filter(is_notation, rest.split()))))
    found = filter(None, (_legal(reply, f"{move} {end}") for end in ends))
    return next((each for each in found if each != _legal(reply, move)), "")


def _with_other_end(reply: Reply, move: str, line: str) -> str:
    """The move that a word of the line makes in place of its last sign, as "rook" in b8=Q."""
    start = re.sub(r"\w\W*$", "", move)
    found = (_legal(reply, start + word) for word in words_in(line) if start and word[2:])
    return next(filter(None, found), "")


def question(reply: Reply, parts: Sequence[Part], confirmed: str = "") -> Ask | None:
    """What to ask, if the reply's move does not stand alone.

    Its writer has said yes to the move with the `confirmed` words beside it.
    """
    moves = [part for part in parts if part.kind is Kind.MOVE]
    if not (reply.is_current and reply.board.is_in(reply.seat)):
        return None
    if not moves:
        return _about_ending(reply, parts, confirmed)
    first, *others = (_legal(reply, part.text) for part in moves)
    said = [p for p in parts if p.kind is Kind.WORDS and p.text not in confirmed.split("\n")]
    above = [part.text for part in said if part.number < moves[0].number]
    below = [plain(part.text) for part in said if part.number > moves[0].number]
    talk = list(takewhile(lambda line: not reply.is_signed(line), filter(None, below)))
    marked = "\n".join(filter(is_marked, below))
    is_too_long = finding_moves.is_too_long(marked)
    others += [] if is_too_long else _moves_in(reply, marked)
    # A move with a star or the like, as people correct a slip in a chat.
    starred = (_legal(reply, line.strip(" *!^")) for line in talk if is_notation(line))
    longer = (_longer(reply, first, line) for line in talk[:_MOST_JOINED] if first)
    slips = [line for line in talk if first and _tells_of_slip(line)][:_MOST_JOINED]
    others += filter(None, (*starred, *longer))
    others = [each for each in others if each != first]
    others = others or [_with_other_end(reply, first, line) for line in slips]
    is_retracted = any(has(line, "retraction") for line in (*above, *below)) or any(
        part.kind is Kind.ACT and unmarked(part.text) == "undo" for part in parts
    )
    is_carried_on = bool(first) and (
        any(carries_on(reply, first, line) for line in talk[:1])
        or any(part.kind is Kind.PLAN and has(part.text, "condition on a move") for part in parts)
    )
    if not (others or is_carried_on or (first and (is_retracted or is_too_long))):
        return None
    meant = ConfirmMove(tokens.board_mark(reply.board), move=others[-1] if others else first)
    return asking_back.about_board(reply, meant, _CARRIED_ON if is_carried_on else _CORRECTED)


def _about_ending(reply: Reply, parts: Sequence[Part], confirmed: str) -> Ask | None:
    """A resignation or an agreed draw cannot be undone. Its comment often starts with "sorry"."""
    acts = (part for part in parts if part.kind is Kind.ACT)
    if not (act := next((p for p in acts if unmarked(p.text) in ("resign", "accept")), None)):
        return None
    said = [p for p in parts if p.kind is Kind.WORDS and p.text not in confirmed.split("\n")]
    below = [plain(part.text) for part in said if part.number > act.number]
    short = [line for line in below if is_marked(line) and len(words_in(line)) <= _LONGEST_SLIP]
    found = _moves_in(reply, "\n".join(short[:_MOST_JOINED]))
    others = [each for each in found if each and each.lstrip("!") not in finding_moves.NO_MOVES]
    curt = (line for line in below if len(words_in(line)) <= _LONGEST_DOUBT)
    is_doubted = any(has(line, "second thoughts") for line in curt)
    if not (others or is_doubted or any(has(line, "retraction") for line in below)):
        return None
    meant = ConfirmMove(tokens.board_mark(reply.board), move=others[-1] if others else act.text)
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
    reading = reading_of(reply, text)
    return reading.move if isinstance(reading, Legal) else ""
