"""Running the lines of a reply, each of which stands or falls alone, and their one receipt."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import board_mail, held_news, waiting_mail
from pbm._mail.outbound.asker import Echo
from pbm._mail.outbound.drafts import Draft
from pbm._matches import match as matches
from pbm._matches.change import Change
from pbm._matches.facts import HouseDeclinedDraw, Offered
from pbm._matches.match import Match
from pbm._views.blocks import Paragraph, paragraphs
from pbm._views.matches import Viewer
from pbm.commands._mail.multiple import Allowance
from pbm.commands._mail.replies.intents import Ask, Intent, Line, Lines, Play, Run
from pbm.commands._mail.running import REFUSALS, explain

#: In one reply. Unlike a move, a command can cost much and changes no board's turn.
MAX_COMMANDS = 10
_Doer = Callable[[Request, Intent], object]


def run(request: Request, each: Lines, do: _Doer) -> None:
    """`do` carries out one intent."""
    user, what = request.user, request.what
    assert user
    request.echo = Echo.GATHERED
    receipt: list[str] = []
    done: list[str] = []
    played: dict[int, object] = {}
    allowance, commands, failed, asked = Allowance(request), 0, not each.lines, False
    for line in each.lines:
        board = f"{line.match.game} {line.match.board}" if line.match and not each.board else ""
        where = f"Line {line.number}" + f", {board}" * bool(board)
        try:
            if isinstance(line.intents, Exception):
                raise line.intents
            if any(isinstance(intent, Run) for intent in line.intents):
                if (commands := commands + 1) > MAX_COMMANDS:
                    raise Refusal(f"One reply runs {MAX_COMMANDS} such commands at most.")
                allowance.require_room()
            with request.home.db.transaction():
                receipt.append(f"{where}: {_run_line(request, line, line.intents, played, do)}.")
            if any(isinstance(intent, Ask) for intent in line.intents):
                asked = True
            else:
                done.append(board)
        except REFUSALS as error:
            why = [
                each.text for each in explain(request, error, None) if isinstance(each, Paragraph)
            ]
            unsent = "The words below that line were not passed on." * line.has_comment
            receipt.append(" ".join(filter(None, [f"{where}: FAILED.", *why, unsent])))
            failed = True
    request.outcome = Outcome.DONE if done else Outcome.REFUSED
    if each.board:
        request.what, request.match_id = f"{what} ({len(done)} lines)", each.board.id
        draft = _with_board(request, each.board, receipt)
    else:
        request.what = f"a reply to waiting by {user.name} ({'; '.join(done)})"
        if each.quiet and not (failed or asked):
            return
        about = {line.match.id for line in each.lines if line.match}
        report = paragraphs(*receipt or ["No line had a move after its board."])
        draft = waiting_mail.draft(request.home, user, report, about)
    error_subject = f"{each.board.title if each.board else draft.subject} Error"
    request.tell(user, replace(draft, subject=error_subject) if failed else draft)


def _run_line(
    request: Request, line: Line, intents: Sequence[Intent], played: dict[int, object], do: _Doer
) -> str:
    """`played` has the change that each board's move brought."""
    board = line.match.id if line.match else 0
    if line.follows and board not in played:
        raise Refusal("It goes with your move, which was not played.")
    if line.is_offer:
        return _what_came_of_offer(played[board])
    if line.is_move and board in played:
        raise Refusal("An earlier line had a move for that board too, and that one stands.")
    done = line.done
    for intent in intents:
        if isinstance(intent, Play):
            now = matches.by_id(request.home, board)
            if line.is_move and now.position.digest != intent.match.position.digest:
                raise Refusal("An earlier line has changed the position. Look at it first.")
            intent = replace(intent, match=now)
        result = do(request, intent)
        if line.is_move and isinstance(intent, Play):
            played[board] = result
        done = result if isinstance(result, str) else done
    return done


def _what_came_of_offer(change: object) -> str:
    if isinstance(change, Change) and change.has(Offered):
        return "your offer of a draw went with your move"
    if isinstance(change, Change) and change.has(HouseDeclinedDraw):
        return "the house agrees to no draw"
    raise Refusal("No draw was offered: the game is over, or you have made this turn's offer.")


def _with_board(request: Request, match: Match, receipt: Sequence[str]) -> Draft:
    """The receipt stands above the board, so that a reply to it is a reply to that board."""
    assert request.user
    match = matches.by_id(request.home, match.id)
    viewer = Viewer.player(match.seat_of(request.user))
    (draft,) = board_mail.drafts(
        match, [viewer], held_news.take(match, viewer), remark="\n".join(receipt)
    )
    return replace(draft, secret=True)
