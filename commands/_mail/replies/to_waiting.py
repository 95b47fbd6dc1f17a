"""A reply to "PBM Waiting", which moves in many games with a line for each."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from pbm._accounts import users
from pbm._accounts.users import Mailing, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import tokens, waiting_mail
from pbm._mail.outbound.asker import Echo
from pbm._mail.outbound.tokens import Token
from pbm._matches import match as matches
from pbm._matches import rematches, turns
from pbm._matches.actors import Player
from pbm._matches.match import Match
from pbm._matches.perform import perform
from pbm._moderation import complaints
from pbm._prompts.kinds import Waiting
from pbm._text import plain
from pbm._views.blocks import Block, paragraphs
from pbm.boards._registry import find_game
from pbm.commands._mail import first_line, move
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import loose_words, memos, spotting
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.replies.model import is_our_subject
from pbm.commands._mail.running import REFUSALS, explain, refuse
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


@dataclass
class _Report:
    blocks: list[Block] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    failed: bool = False
    #: The ids of the matches that it speaks of.
    about: set[int] = field(default_factory=set)


def answer_lines(request: Request, token: Token) -> bool:
    """Act on a reply to "PBM Waiting". False if this is none, or if it has no lines for boards."""
    home, mail = request.home, request.mail
    shown = memos.shown(home, token)
    if not shown or mail.fault:
        return False
    user = users.by_id(home, token.user_id)
    typed = list(filter(None, map(plain, mail.text.split("\n"))))
    boards = [matches.by_id(home, match_id) for match_id, _ in shown.states]
    lines = [_read(request, boards, line) for line in typed[: MAX_LINES + 1]]
    if not (any(line.meant for line in lines) or _forgets_boards(request, token, shown)):
        return False
    request.what = "a reply to waiting"
    try:
        _admit(request, user, lines)
        numbered = _with_comments(request, boards, lines)
    except Refusal as error:
        refuse(request, explain(request, error, None))
    else:
        _answer(request, user, shown, _run(request, shown, numbered))
    return True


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


def _forgets_boards(request: Request, token: Token, shown: Waiting) -> bool:
    """Whether a reply that names no board had to name one, and is no other command."""
    if len(shown.states) < 2 or not is_our_subject(request.mail.subject):
        return False
    try:
        return not (command_of(request, token) or first_line.command_in(request))
    except Refusal:  # a command such as "resign", which lacks its board
        return True


def for_only_board(home: Home, token: Token) -> Token:
    """A "PBM Waiting" about one board can be answered as that board's own mail can."""
    shown = memos.shown(home, token)
    if not shown or len(shown.states) != 1:
        return token
    ((match_id, state),) = shown.states
    return replace(token, match_id=match_id, state=state) if state else token


def _admit(request: Request, user: User, lines: list[_Line]) -> None:
    if not request.is_from(user.id):
        raise Refusal(
            "That mail was meant for a player at another address, so a reply from this one plays "
            'nothing. A player can add an address with "change address".'
        )
    request.act_as(user)
    if request.mail.forwarded:
        raise Refusal(
            'A forwarded mail plays nothing. Send "waiting", and use Reply on the answer.'
        )
    if len(lines) > MAX_LINES:
        raise Refusal(f"Send {MAX_LINES} lines at most in one reply.")


def _run(request: Request, shown: Waiting, lines: dict[int, _Line]) -> _Report:
    request.echo, report = Echo.GATHERED, _Report()
    acted_on: set[int] = set()
    for number, (named, text, _, comment) in lines.items():
        if named and not text:  # as the button prepared it
            continue
        where = f"Line {number}" + (f", {named.game} {named.board}" if named else "")
        try:
            if not named:
                raise Refusal(
                    "It does not start with a game and a board of yours, so it was neither played "
                    'nor passed on. For words, write the game, the board and "chat" before them.'
                )
            report.about.add(named.id)
            with request.home.db.transaction():
                match = matches.by_id(named.home, named.id)
                outcome = _act(request, shown, match, text, comment, acted_on)
        except REFUSALS as error:
            report.failed = True
            unsent = "The words below that line were not passed on." * bool(comment)
            report.blocks += paragraphs(f"{where}: FAILED.", *explain(request, error, None), unsent)
        else:
            report.done.append(f"{named.game} {named.board}")
            report.blocks += paragraphs(f"{where}: {outcome}.")
    return report


def _act(
    request: Request, shown: Waiting, match: Match, text: str, comment: str, acted_on: set[int]
) -> str:
    """Do what one line says, and return a few words for the report."""
    assert request.user and request.token
    if match.id not in dict(shown.states):
        raise Refusal("The mail that you answered did not show that board.")
    player, (word, _, words) = Player(request.user, request), text.partition(" ")
    word = word.rstrip(":")
    is_talk = word.lower() in ("chat", "report")
    written = comment_from(request, f"{words}\n{comment}") if is_talk else ""
    if word.lower() == "chat" and written:
        perform(match, player, turns.Say(written))
        return "your words were passed on"
    if word.lower() == "report" and not spotting.read(match, match.seat_of(request.user), text):
        complaints.report(match.home, request.user, written, match=match, shown=request.mail.whole)
        return "your report is on its way to the moderators"
    if text.lower().removesuffix(".") == "rematch" and match.position.over:
        if not request.token.for_account:
            raise Refusal('That mail is too old for this. "help rematch" has the command.')
        again = rematches.running(match) or rematches.start(match, player)
        if comment:
            perform(again, player, turns.Say(comment))
        return f"the rematch is {again.title}"
    if match.id in acted_on:
        raise Refusal("An earlier line was for that board too, and that one stands.")
    match.require_in_play()
    if dict(shown.states)[match.id] != tokens.state_of(match):
        raise Refusal("That board is not as the mail that you answered showed it.")
    seat = match.seat_of(request.user)
    starts_with_move = isinstance(spotting.read(match, seat, word), spotting.Legal)
    if starts_with_move and words[:1].isalpha() and not spotting.read(match, seat, text):
        raise Refusal('A move must fill its line. Send words on another line, with "chat".')
    move.take_turn_by_reply(request, match, text.removesuffix("."), comment)
    acted_on.add(match.id)
    return "done, with your comment" if comment else "done"


def _answer(request: Request, user: User, shown: Waiting, report: _Report) -> None:
    request.what = f"a reply to waiting by {user.name} ({'; '.join(report.done)})"
    request.outcome = Outcome.DONE if report.done else Outcome.REFUSED
    if not report.blocks:
        report.failed, report.blocks = True, paragraphs("No line had a move after its board.")
    if shown.quiet and user.mail is Mailing.DAILY and not report.failed:
        return  # tomorrow's mail tells of it
    draft = waiting_mail.draft(request.home, user, report.blocks, report.about)
    request.tell(user, replace(draft, subject=f"{draft.subject} Error") if report.failed else draft)
