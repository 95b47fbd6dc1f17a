"""A reply to "PBM Waiting", which moves in many games with a line for each."""

import re
from dataclasses import replace
from typing import NamedTuple

from pbm._accounts.users import Mailing
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._matches.words import unmarked
from pbm._prompts.kinds import Waiting
from pbm._requests import reports, starting
from pbm._requests.caller import Caller
from pbm._requests.screening import may_hold_password
from pbm._text import plain
from pbm._vocabulary import is_only
from pbm.boards._registry import game_name
from pbm.commands._mail import first_line, grammar, move
from pbm.commands._mail.replies import (
    asking_back,
    commands,
    corrections,
    everyday_requests,
    finding_moves,
    line_kinds,
    loose_words,
    several_lines,
)
from pbm.commands._mail.replies.intents import Ask, Do, Intents, Line, Lines
from pbm.commands._mail.replies.line_kinds import Kind, Part
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.replies.several_lines import MAX_LINES
from pbm.commands._mail.replies.waiting_prose import (
    ASKED,
    PLACES,
    ask_about_clauses,
    ask_about_prose,
    at_board,
    shown_boards,
)
from pbm.commands._mail.table import spellings

#: "octex 101 e5x/", "Octex Board 101: e5x/" or "octex move #101 e5x/". A list's bullet may lead.
_LINE = re.compile(
    r"(?:[-*•] |\d{1,2}[.)] )?(?:(?P<game>[a-z]\S*?) ?)?(?:(?:board|move) )?"
    r"#?(?P<board>[0-9]{3,9})[:,]?(?:(?: |(?=[a-z]))(?P<rest>.*))?",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    #: None if the line names no board.
    match: Match | None
    text: str
    #: It has the shape of a line for a board, if perhaps with a slip in it.
    meant: bool = True
    #: With its game and board.
    whole: str = ""


@reads(Waiting)
def read(prompt: Waiting, reply: Reply) -> Intents:
    return several_lines.read_commands(reply)


def read_lines(prompt: Waiting, reply: Reply) -> Intents:
    """For a reply that `has_lines`."""
    typed = _typed(reply)
    if len(typed) > MAX_LINES:
        raise Refusal(f"Send {MAX_LINES} lines at most in one reply.")
    if not any(line.meant for line in typed) and (asked := ask_about_prose(prompt, reply)):
        return asked
    lines: list[Line] = []
    parts: dict[int, list[Part]] = {}
    as_typed: dict[int, list[Part]] = {}
    on_board: dict[int, Reply] = {}
    corrected, corrections_at = _corrected_later(prompt, reply, typed)
    for head, below in _passages(typed, corrections_at):
        if not (head and head[1].match):
            lines += [_no_board(head[0])] if head else []
            lines += _without_board(reply, below)
            continue
        number, match = head[0], head[1].match
        if match.id in corrected:
            if not any(line.match and line.match.id == match.id for line in lines):
                lines.append(Line(number, match, [corrected[match.id]], ASKED))
            continue
        if several := _ask_about_each(prompt, reply, number, head[1].whole):
            lines += [*several, *_without_board(reply, below)]
            continue
        try:
            here = on_board.setdefault(match.id, at_board(prompt, reply, match))
            found, typed_parts, stray = _passage(reply, here, number, head[1].text, below)
        except Refusal as refusal:
            lines.append(Line(number, match, refusal, has_comment=bool(below)))
            continue
        parts.setdefault(match.id, []).extend(found)
        as_typed.setdefault(match.id, []).extend(typed_parts)
        lines += stray
    for match_id, found in parts.items():
        lines += _lines_for(on_board[match_id], found, as_typed[match_id])
    for at, line in enumerate(lines):  # such as "I resign 102"
        if not line.match and isinstance(line.intents, Refusal):
            offers = ask_about_clauses(prompt, reply, line.number, [typed[line.number - 1].whole])
            if offers and offers[0].match and offers[0].match.id not in on_board:
                lines[at] = offers[0]
    is_quiet = prompt.quiet and reply.user.mail is Mailing.DAILY
    return [Lines(several_lines.in_order(lines), is_quiet and all(line.is_move for line in lines))]


def follows_move(reply: Reply) -> bool:
    """Whether a reply to the receipt of a move is a plan, a note, chat or "undo" for its board."""
    if not (reply.match and any(seat.user_id == reply.token.user_id for seat in reply.match.seats)):
        return False
    return any(
        part.kind in (Kind.PLAN, Kind.NOTE, Kind.CHAT) or unmarked(part.text) == "undo"
        for part in line_kinds.parts_of(reply, line_kinds.numbered(reply.text)[:MAX_LINES])
    )


def has_lines(reply: Reply) -> bool:
    """Whether the reply names a board, or had to name one and is no other command."""
    if any(line.meant for line in _typed(reply)):
        return True
    if len(shown_boards(reply)) < 2 or is_only(reply.text, "only thanks"):
        return False
    try:
        if commands.command_of(reply) or first_line.command_in(reply.request):
            return False
        return not several_lines.read_commands(reply)
    except Refusal:  # a command such as "resign", which lacks its board
        return True


def _ask_about_each(prompt: Waiting, reply: Reply, number: int, line: str) -> list[Line]:
    """For the lines of several boards that were typed as one."""
    clauses = re.split(r"[,;] (?:and )?| and ", line)
    found = (_LINE.fullmatch(clause) for clause in clauses)
    if not clauses[1:] or not all(
        each and len((each["rest"] or "").split()) == 1 for each in found
    ):
        return []
    return ask_about_clauses(prompt, reply, number, clauses)


def _typed(reply: Reply) -> list[_Line]:
    boards, lines = shown_boards(reply), list(filter(None, map(plain, reply.text.split("\n"))))
    return [
        _read(reply.request, boards, line)._replace(whole=line) for line in lines[: MAX_LINES + 1]
    ]


def _read(request: Request, boards: list[Match], line: str) -> _Line:
    """A number will do without a game's name, if the mail showed only one board of that number."""
    if not (found := _LINE.fullmatch(line)):
        return _Line(None, line, meant=False)
    number, rest, name = int(found["board"]), found["rest"] or "", found["game"] or "board"
    if game := game_name(name):
        return _Line(matches.find_board(request.home, game, number), rest)
    alike = [match for match in boards if match.board == number]
    if name.lower() == "board" and len(alike) == 1:
        return _Line(alike[0], rest)
    return _Line(None, line, meant=bool(alike) and name.lower() not in spellings())


def _corrected_later(
    prompt: Waiting, reply: Reply, typed: list[_Line]
) -> tuple[dict[int, Ask], set[int]]:
    """Questions for the boards whose move a later line names and takes back, and those lines."""
    asked: dict[int, Ask] = {}
    numbers: set[int] = set()
    shown = {match.id for match in shown_boards(reply)}
    moves: list[tuple[Reply, Part]] = []
    for number, line in enumerate(typed, 1):
        kind = Kind.WORDS
        if line.match and line.match.id in shown:
            here = at_board(prompt, reply, line.match)
            (part,) = line_kinds.parts_of(here, [(number, line.text)])
            if (kind := part.kind) is Kind.MOVE:
                moves.append((here, part))
        for place, (here, played) in enumerate(moves if kind is Kind.WORDS else []):
            words = _as_about(here, place, line)
            parts = [played, Part(number, Kind.WORDS, words)]
            if corrections.is_marked(words) and (question := corrections.question(here, parts)):
                asked[here.board.id] = question
                numbers.add(number)
    return asked, numbers


def _as_about(here: Reply, place: int, line: _Line) -> str:
    """The line with "that" where it names the board, or "" if it does not."""
    match = here.board
    if line.match:
        return line.text if line.match.id == match.id else ""
    game = re.escape(match.setup.game.name)
    names = [rf"(?:(?:{game}|board|game) )?#?{match.board}"]
    if not re.search(r"\b[0-9]{3}", line.text):
        rivals = (re.escape(seat.name) for seat in match.seats if seat is not here.seat)
        names += [rf"(?:the )?{game}(?: game| move)?", rf"against (?:{'|'.join(rivals)})"]
        names += [rf"the {each}(?: one| game| move| line)?" for each in PLACES[place : place + 1]]
    words, count = re.subn(rf"\b(?:{'|'.join(names)})\b", "that", line.text, flags=re.IGNORECASE)
    return words if count else ""


def _passages(
    lines: list[_Line], left_out: set[int]
) -> list[tuple[tuple[int, _Line] | None, list[tuple[int, str]]]]:
    """Each line for a board with those below it. The first passage has those above them all."""
    found: list[tuple[tuple[int, _Line] | None, list[tuple[int, str]]]] = [(None, [])]
    for number, line in enumerate(lines, 1):
        if number in left_out:
            continue
        if line.meant:
            found.append(((number, line), []))
        else:
            found[-1][1].append((number, line.text))
    return found


def _passage(
    reply: Reply, here: Reply, number: int, text: str, below: list[tuple[int, str]]
) -> tuple[list[Part], list[Part], list[Line]]:
    """Its parts, those that bear on a correction, and the lines that stand by themselves."""
    if not text:  # as the button prepared it
        return [], [], _without_board(reply, below)
    if re.match(r"report\b", text, re.I) and not finding_moves.read(here.board, here.seat, text):
        why = "\n".join([text[len("report") :].lstrip(": "), *(line for _, line in below)])
        return [], [], [Line(number, here.match, [Do(_report, here.board, reply.screened(why))])]
    first, *rest = line_kinds.parts_of(here, [(number, text), *below])
    if asked := _ask_about_line(here, first, rest):
        return [], [], [Line(number, here.match, asked, ASKED), *_without_board(reply, below)]
    if first.kind is Kind.WORDS:  # whatever follows a board is meant to be played
        first = replace(first, kind=Kind.MOVE, text=_as_move(here, text))
    # A move with no board of its own may be for another one.
    rest = [replace(each, kind=Kind.WORDS) if each.kind is Kind.MOVE else each for each in rest]
    typed = [first, *(each for each in rest if _bears_on(here, first, each))]
    if corrections.question(here, typed):
        return [], typed, []
    stray: list[Line] = []
    words = line_kinds.words_of(rest)
    if words and not _are_talk(reply, here.board, words):
        if not reply.is_manners(words):
            stray = [_no_board(each.number) for each in rest if each.kind is Kind.WORDS]
        rest = [each for each in rest if each.kind is not Kind.WORDS]
    parts = [first, *rest]
    if (
        (last := parts[-1]).kind is Kind.CHAT
        and last.body
        and not _are_talk(reply, here.board, last.body)
    ):
        stray += [_no_board(each) for each, _ in below if each > last.number]
        parts[-1] = replace(last, body="")
    if first.call and first.call.verb.name == "rematch":
        again = Do(_rematch, here.board, reply.screened(line_kinds.words_of(parts)))
        others = [each for each in parts[1:] if each.kind is not Kind.WORDS]
        return others, [], [Line(number, here.match, [again]), *stray]
    return parts, typed, stray


def _bears_on(reply: Reply, first: Part, part: Part) -> bool:
    if part.kind is not Kind.WORDS or corrections.is_marked(part.text):
        return True
    return part.number == first.number + 1 and corrections.carries_on(reply, first.text, part.text)


def _ask_about_line(reply: Reply, first: Part, rest: list[Part]) -> Intents:
    """For a board's line that is nearly a move, has one among other words, or asks for more."""
    if first.kind not in (Kind.WORDS, Kind.MOVE) or not reply.is_current:
        return []
    typed = grammar.move_and_turn(first.text.removesuffix(".").split())[0]
    reading = finding_moves.read(reply.board, reply.seat, typed)
    if isinstance(reading, finding_moves.Legal) or move.is_servers_word(typed):
        return []
    if any(part.kind not in (Kind.WORDS, Kind.MOVE) for part in rest):
        return []  # these have lines of their own in the receipt
    line = reply.saying(reply.screened(first.text))
    if may_hold_password(reply.user, line.text):
        return []
    if reading:
        return asking_back.about_near_miss(line)
    if not (wished := everyday_requests.read(reply.request, line, line.text)):
        return asking_back.about_named_move(line)
    is_plan = not wished.passes_on and wished.beside_move is None
    return ([] if is_plan else asking_back.about_named_move(line)) or wished.intents


def _lines_for(reply: Reply, parts: list[Part], typed: list[Part]) -> list[Line]:
    """Of two moves with no word of correction between them, the first stands."""
    kinds = [part.kind for part in typed]
    may_correct = Kind.WORDS in kinds or kinds.count(Kind.MOVE) == 1
    if may_correct and (question := corrections.question(reply, typed)):
        return [Line(typed[0].number, reply.match, [question], ASKED)]
    return several_lines.lines_of(reply, parts)


def _are_talk(reply: Reply, to: Match, words: str) -> bool:
    return loose_words.are_talk(reply.request, shown_boards(reply), to, reply.screened(words))


def _as_move(reply: Reply, text: str) -> str:
    word, _, words = text.partition(" ")
    starts_with_move = isinstance(
        finding_moves.read(reply.board, reply.seat, word), finding_moves.Legal
    )
    if starts_with_move and words[:1].isalpha():
        raise Refusal('A move must fill its line. Send words on another line, with "chat".')
    return text.removesuffix(".")


def _without_board(reply: Reply, typed: list[tuple[int, str]]) -> list[Line]:
    """Commands run, manners need no answer, and anything else fails."""
    parts = line_kinds.parts_of(reply, typed)
    commands = [part for part in parts if part.call]
    others = [part for part in parts if not part.call]
    if reply.is_manners(line_kinds.words_of(others)):
        others = [part for part in others if part.kind is not Kind.WORDS]
    return [*several_lines.lines_of(reply, commands), *(_no_board(part.number) for part in others)]


def _no_board(number: int) -> Line:
    why = Refusal(
        "It does not start with a game and a board of yours, so it was neither played "
        'nor passed on. For words, write the game, the board and "chat" before them.'
    )
    return Line(number, None, why)


def _report(request: Request, match: Match, why: str) -> str:
    assert request.user
    reports.report(Caller.by_mail(request, request.user), match, why, request.mail.whole)
    return "your report is on its way to the moderators"


def _rematch(request: Request, match: Match, comment: str) -> str:
    assert request.user
    again, _ = starting.rematch(Caller.by_mail(request, request.user), match, comment)
    return f"the rematch is {again.title}"
