"""A request in a member's own words gets an offer, which one "yes" takes up.

Nothing is changed on a guess. Only a preview is made at once, as it changes nothing.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from pbm._accounts import limits
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import match as matches
from pbm._matches.match import State
from pbm._moderation import moderators
from pbm._prompts import prompts
from pbm._prompts.kinds import AboutBoard, ConfirmMove
from pbm._requests import account_questions, board_questions, questions, screening
from pbm._requests.questions import Question
from pbm._vocabulary import has, is_a, lines_with
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.periods import span_in
from pbm.commands._mail.replies import (
    asking_back,
    board_facts,
    common_questions,
    doubts,
    finding_moves,
    plans,
    short_forms,
)
from pbm.commands._mail.replies.everyday_questions import AT_BOARD, about_address, questions_for
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from pbm.commands._mail.replies.intents import Answer, Attempt, Do, Ignore, Intents, Refuse, Run
from pbm.commands._mail.replies.prose import Prose
from pbm.commands._mail.replies.reply import Reply
from pbm.commands._mail.running import explain

#: If the words could be about several boards or tournaments, up to so many get an offer each.
_MOST_OFFERS = 3
#: Words that ask for one of these are for the server alone.
_PRIVATE = (
    *(Want.NO_GAMES, Want.BLOCK, Want.DAILY_MAIL, Want.EVERY_MAIL, Want.PLAIN_TEXT),
    *(Want.TURN_MAIL, Want.NO_CHALLENGES, Want.PASSWORD, Want.NAME, Want.NUDGE),
)


class Wished(NamedTuple):
    #: They go last, so that the offer is about the board as the mail has left it.
    intents: Intents
    #: Whether the words may still reach those whom they were written to.
    passes_on: bool
    #: What goes beside a question about a move in private words. None if they are a plan.
    beside_move: Intents | None = None


def read(
    request: Request, reply: Reply | None, words: str, *, is_comment: bool = False
) -> Wished | None:
    """`words` have been screened. None if they ask for nothing that could be offered."""
    user = request.owner()
    if not (user and user.is_active) or screening.may_hold_password(user, words):
        return None
    if reply and doubts.is_with_moderators(reply):
        return None  # a person reads these, and can do more than an offer
    prose = Prose(request, reply, user, words)
    why = doubts.why_private(reply, words) if reply and prose.is_read else ""
    may_move = why or has(words, "wish to change address") or not prose.is_read
    if may_move and Want.BLOCK not in prose.wants and (question := about_address(prose)):
        offer: Intents = [Do(_offer_about_address, prose, question)]
        return Wished(offer, passes_on=False, beside_move=offer)
    if why and Want.BLOCK not in prose.wants:
        return Wished([Do(_hold, prose, why)], passes_on=False, beside_move=[])
    if intents := _read_plan(prose):
        return Wished(intents, passes_on=False)
    about = doubts.why_about_reader(reply, words) if reply else ""
    for want in prose.wants:
        if questions_for(prose, want):
            is_news = has(words, "private news") and (not is_comment or _is_request(prose, want))
            passes_on = not (want in _PRIVATE or about or is_news)
            offer = [Do(_offer_wanted, prose, want, passes_on)]
            return Wished(offer, passes_on, beside_move=offer)
    return Wished([Do(_hold, prose, "")], passes_on=False, beside_move=[]) if about else None


def _is_request(prose: Prose, want: Want) -> bool:
    """False if only the news itself, such as the word "hospital", suggests the wish."""
    words = prose.words
    days = span_in(words, prose.request.home.now(), prose.user.zone)
    rest = re.sub(r"\w+", lambda word: "news" if is_a(word[0], "private news") else word[0], words)
    return bool(days) or want in wants_in(rest) or common_questions.is_request(words)


def in_comment(reply: Reply, words: str) -> Wished | None:
    """For a comment. The move is played even if the comment is kept back."""
    tells = lines_with(words, "telling a password", skipping="warning of a password")
    if tells or screening.LEFT_OUT in words:
        draft = notice(
            "Comment not sent",
            "The words beside your move were not passed on, and no command in them was run: they "
            "may hold a password. A command with a password goes on the first line of a mail of "
            'its own. To send words, start with "chat".',
        )
        return Wished([Answer(draft)], passes_on=False)
    # A signature can look like a userid and its password, and must not hide a plan above it.
    lines = (x for x in words.split("\n") if not screening.may_hold_password(reply.user, x))
    return read(reply.request, reply, "\n".join(lines), is_comment=True)


def in_mail(request: Request, reply: Reply | None, text: str) -> Intents:
    """For words that would reach nobody, and have not been screened."""
    if request.mail.forwarded or len(text) > screening.MAX_COMMENT:
        return []
    wished = read(request, reply, words := comment_from(request, text))
    is_echo = reply and isinstance(reply.prompt, Question)  # as an auto-responder's would be
    if wished and is_echo and limits.SAME_WORDS.is_spent(request.home, _mark(request, words)):
        return [Ignore("the same words have had their offer")]
    return wished.intents if wished else []


def _read_plan(prose: Prose) -> Intents:
    request, reply, user = prose.request, prose.reply, prose.user
    boards, here = prose.boards(State.PLAYING), prose.board
    if len(boards) != 1 and here and here.state is State.PLAYING:
        boards = [here]  # a plan stays private, whatever else it mentions
    if len(boards) != 1:
        return []
    seat = (match := boards[0]).seat_of(user)
    line = reply.line if reply and reply.match and reply.line not in prose.words else ""
    has_moved = bool(line) and isinstance(
        finding_moves.read(match, seat, line), finding_moves.Legal
    )
    match plans.read(match, seat, prose.words, due=bool(seat.due) and not has_moved):
        case plans.Trial(moves):
            call = short_forms.command_in(request, f"preview {'; '.join(moves)}", user, match)
            assert call
            return [Attempt(Run(call), lambda error: [Refuse(explain(request, error, None))])]
        case plans.MoveAndPlan(move, plan) if (
            reply and here and here.id == match.id and reply.is_current
        ):
            meant = ConfirmMove(tokens.board_mark(match), prose.words, move=move, comment=plan)
            also = f', and to queue "{plan}", which only you can see' * bool(plan)
            return [asking_back.about_board(reply, meant, also=also)]
        case plans.MoveAndPlan():
            return [Do(_offer_plan, prose, match.id, [])]
        case plans.Plan([]) if reply and (played := plans.sent_again(match, seat, prose.words)):
            return [Do(_hold, prose, f"Your move {played} has been played already.")]
        case plans.Plan([]) if reply and _may_be_complaint(reply, prose.words):
            return [Do(_hold, prose, "")]
        case plans.Plan(moves):
            return [Do(_offer_plan, prose, match.id, moves)]
    return []


def _may_be_complaint(reply: Reply, words: str) -> bool:
    """Words in confidence about the opponent, with no move in them, are no plan."""
    return not any(map(str.isdigit, words)) and bool(doubts.why_about_reader(reply, words))


def _offer_wanted(request: Request, prose: Prose, want: Want, passes_on: bool) -> None:
    found = questions_for(prose, want)
    if len(found) > _MOST_OFFERS and want in AT_BOARD:
        text = (
            "You have several games, and nothing was changed in any. Reply to a mail that shows "
            f'the one you mean, with "{AT_BOARD[want][1]}". Replying "games" lists them.'
        )
        _send(prose, notice("Which game?", text))
        return
    tried = [(each, questions.why_not(request.home, prose.user, each)) for each in found]
    possible = [question for question, why in tried if not why]
    for question in possible[:_MOST_OFFERS]:
        _ask(prose, question, _remark(prose, question), held=not passes_on)
    if tried and not possible:
        lead = f"You seem to ask for {want}, but that cannot be done now."
        _send(prose, notice("Nothing changed", lead, tried[0][1]))


def _offer_about_address(request: Request, prose: Prose, question: Question) -> None:
    if refused := questions.why_not(request.home, prose.user, question):
        lead = "Your words seem to be about a mail address, but nothing can be done with it."
        if prose.is_read:
            _hold(request, prose, f"{lead} {refused}")
        else:
            _send(prose, notice("Nothing changed", lead, refused))
    else:
        _ask(prose, question, held=True)


def _remark(prose: Prose, question: Question) -> str:
    """What else the words asked for, which a yes would not do."""
    home = prose.request.home
    if isinstance(question, account_questions.BlockPlayer) and moderators.everyone(home):
        return 'To send your words to the moderators instead, reply "report".'
    if isinstance(question, account_questions.TakeVacation) and has(prose.words, "later start"):
        return (
            'To start it later, reply with its dates, as in "vacation from the 12th to the 20th".'
        )
    ends_game = isinstance(question, board_questions.Resign | board_questions.OfferDraw)
    if ends_game and has(prose.words, "starting afresh"):
        return 'To start afresh, this game must end first. Then "rematch" starts a new one.'
    if isinstance(question, board_questions.Nudge) and prose.reply:
        return doubts.next_reminders(prose.reply).strip()
    return ""


def _hold(request: Request, prose: Prose, why: str) -> None:
    assert prose.reply
    if not prose.reply.talks_to:
        _send(prose, notice("Nothing changed", why))
        return
    reply = replace(prose.reply, match=prose.board)
    why = why or doubts.why_about_reader(reply, prose.words)  # whose turn it may be by now
    held = asking_back.hold(reply, prose.words, why)
    _send(prose, board_facts.with_facts(held, reply, prose.words).draft)


def _offer_plan(request: Request, prose: Prose, match_id: int, line: list[str]) -> None:
    """What cannot be queued is offered as a note."""
    match, why = matches.by_id(request.home, match_id), ""
    question: Question = board_questions.QueueMove(match_id, tokens.board_mark(match), line)
    if not line or (why := questions.why_not(request.home, prose.user, question)):
        question = board_questions.AddNote(match_id, prose.words)
    _ask(prose, question, why and f"No move can be queued from that. {why}", held=True)


def _ask(prose: Prose, question: Question, remark: str = "", *, held: bool) -> None:
    """Any reply to the offer but a yes or a no is read as one about the letter's board."""
    home, reply, board = prose.request.home, prose.reply, prose.board
    unsent = "Your words were not passed on." * bool(held and reply and reply.talks_to)
    if reply and board and isinstance(reply.prompt, AboutBoard):
        before = ConfirmMove(reply.seen, prose.words * held)
        key = prompts.keep(home, prose.user.id, board.id, before if held else before.settled())
        question = replace(question, match_id=key.match_id, state=key.key)
        unsent += ' To send them as they are, reply "chat".' * held
    is_due = board and board.state is State.PLAYING and board.seat_of(prose.user).due
    turn = "It is still your turn." * bool(is_due)
    draft = questions.letter(home, prose.user, question, remark, unsent, turn)
    _send(prose, replace(draft, secret=held))


def _send(prose: Prose, draft: Draft) -> None:
    """Alone it counts as a refusal, so that an auto-responder falls silent."""
    request = prose.request
    limits.SAME_WORDS.add(request.home, _mark(request, prose.words))
    if request.outcome is not Outcome.DONE:
        request.outcome, request.reason = Outcome.REFUSED, "asked what was meant"
    request.answer(draft, prose.user)


def _mark(request: Request, words: str) -> str:
    return request.home.sign("offered", request.sender, words).hex()
