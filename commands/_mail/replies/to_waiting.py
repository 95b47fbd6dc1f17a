"""A reply to "PBM Waiting", which moves in many games with a line for each."""

import re
from itertools import groupby
from typing import NamedTuple

from pbm._accounts.users import Mailing
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tokens
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._prompts.kinds import Waiting
from pbm._requests import reports, starting
from pbm._requests.caller import Caller
from pbm._text import plain
from pbm.boards._registry import find_game
from pbm.commands._mail import first_line
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import commands, finding_moves, loose_words
from pbm.commands._mail.replies.intents import Do, Intent, Intents, Line, Lines, Play, Say
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.table import spellings

MAX_LINES = 60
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
    #: The words below it.
    comment: str = ""


@reads(Waiting)
def read(prompt: Waiting, reply: Reply) -> Intents:
    if not has_lines(reply):
        return commands.read(reply, list)
    boards, typed = _boards(reply), _typed(reply)
    if len(typed) > MAX_LINES:
        raise Refusal(f"Send {MAX_LINES} lines at most in one reply.")
    lines = [
        _line(prompt, reply, number, line)
        for number, line in _with_comments(reply.request, boards, typed).items()
        if line.text or not line.match  # skips a line left as the button prepared it
    ]
    return [Lines(lines, prompt.quiet and reply.user.mail is Mailing.DAILY)]


def has_lines(reply: Reply) -> bool:
    """Whether the reply names a board, or had to name one and is no other command."""
    if any(line.meant for line in _typed(reply)):
        return True
    if len(_boards(reply)) < 2:
        return False
    try:
        return not (commands.command_of(reply) or first_line.command_in(reply.request))
    except Refusal:  # a command such as "resign", which lacks its board
        return True


def _boards(reply: Reply) -> list[Match]:
    assert isinstance(reply.prompt, Waiting)
    return [matches.by_id(reply.home, match_id) for match_id, _ in reply.prompt.states]


def _typed(reply: Reply) -> list[_Line]:
    boards, lines = _boards(reply), list(filter(None, map(plain, reply.text.split("\n"))))
    return [_read(reply.request, boards, line) for line in lines[: MAX_LINES + 1]]


def _read(request: Request, boards: list[Match], line: str) -> _Line:
    """A number will do without a game's name, if the mail showed only one board of that number."""
    if not (found := _LINE.fullmatch(line)):
        return _Line(None, line, meant=False)
    number, rest, name = int(found["board"]), found["rest"] or "", found["game"] or "board"
    if game := find_game(name):
        return _Line(matches.find_board(request.home, game.name, number), rest)
    alike = [match for match in boards if match.board == number]
    if name.lower() == "board" and len(alike) == 1:
        return _Line(alike[0], rest)
    return _Line(None, line, meant=bool(alike) and name.lower() not in spellings())


def _with_comments(request: Request, boards: list[Match], lines: list[_Line]) -> dict[int, _Line]:
    """By their numbers. Words that are safe to pass on join the line for a board above them."""
    found: dict[int, _Line] = {}
    for is_meant, run in groupby(enumerate(lines, 1), key=lambda each: each[1].meant):
        numbered = dict(run)
        above = found.get(min(numbered) - 1)
        if not is_meant and above and above.match and above.text:
            words = comment_from(request, "\n".join(line.text for line in numbered.values()))
            if loose_words.are_talk(request, boards, words):
                found[min(numbered) - 1] = above._replace(comment=words)
                continue
        found |= numbered
    return found


def _line(prompt: Waiting, reply: Reply, number: int, line: _Line) -> Line:
    intent: Intent | Exception
    try:
        intent = _intent(dict(prompt.states), reply, line)
    except Refusal as refusal:
        intent = refusal
    done = "done, with your comment" if line.comment else "done"
    done = "your words were passed on" if isinstance(intent, Say) else done
    return Line(number, line.match, intent, done, bool(line.comment))


def _intent(shown: dict[int, str], reply: Reply, line: _Line) -> Intent:
    match, text, _, comment = line
    if not match:
        raise Refusal(
            "It does not start with a game and a board of yours, so it was neither played "
            'nor passed on. For words, write the game, the board and "chat" before them.'
        )
    if match.id not in shown:
        raise Refusal("The mail that you answered did not show that board.")
    word, _, words = text.partition(" ")
    word = word.rstrip(":")
    if word.lower() == "chat" and (written := reply.screened(f"{words}\n{comment}")):
        return Say(written, match)
    if word.lower() == "report" and not finding_moves.read(match, match.seat_of(reply.user), text):
        return Do(_report, match, reply.screened(f"{words}\n{comment}"))
    if text.lower().removesuffix(".") == "rematch" and match.position.over:
        return Do(_rematch, match, comment)
    match.require_in_play()
    if shown[match.id] != tokens.board_mark(match):
        raise Refusal("That board is not as the mail that you answered showed it.")
    seat = match.seat_of(reply.user)
    starts_with_move = isinstance(finding_moves.read(match, seat, word), finding_moves.Legal)
    if starts_with_move and words[:1].isalpha() and not finding_moves.read(match, seat, text):
        raise Refusal('A move must fill its line. Send words on another line, with "chat".')
    return Play(match, text.removesuffix("."), comment)


def _report(request: Request, match: Match, why: str) -> str:
    assert request.user
    reports.report(Caller.by_mail(request, request.user), match, why, request.mail.whole)
    return "your report is on its way to the moderators"


def _rematch(request: Request, match: Match, comment: str) -> str:
    assert request.user
    again, _ = starting.rematch(Caller.by_mail(request, request.user), match, comment)
    return f"the rematch is {again.title}"
