"""A reply to the task of a lesson or a puzzle. It needs no account, since nothing is at stake.

A reply either gets further, or counts as a refusal. So an auto-responder soon falls silent.
"""

from collections.abc import Callable
from dataclasses import replace

from pbm._accounts import addresses, limits
from pbm._address_syntax import mailbox_of
from pbm._frozen import frozen
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.drafts import Draft
from pbm._prompts.kinds import AtTask
from pbm._text import plain
from pbm._views import choices, tasks
from pbm._views.blocks import Block, Group, buttons, paragraphs
from pbm._views.choices import CHOOSE
from pbm._vocabulary import has, is_only, opening_line, yes_or_no
from pbm.boards import Game, IllegalMove, UnreadableMove
from pbm.boards.lessons import Attempt, Lesson, Verdict
from pbm.commands._mail.newcomers import first_mail
from pbm.commands._mail.replies import common_questions, finding_moves, near_misses, to_notice
from pbm.commands._mail.replies.intents import Answer, Ask, Intents
from pbm.commands._mail.replies.near_misses import NearMiss
from pbm.commands._mail.replies.reply import Reply

_LONGEST_LINE = 1000
_NO_MOVE = "The server is a program, and found no move in your reply."
_LAST_BY_SUBJECT = (
    "For more lessons or puzzles this week, reply to this one, with words such as "
    '"learn" and a game. Without an account, another new mail that asks for one gets no answer.'
)


@frozen
class Exercise:
    """A lesson or a puzzle, as one reader has it."""

    lesson: Lesson
    #: The Subject, such as "Octex Lesson 1 of 6".
    label: str
    prompt: AtTask
    #: The letter that follows once it is solved or skipped, given the blocks that open it.
    afterwards: Callable[[list[Block]], Draft]
    earlier: "Callable[[], Exercise] | None" = None

    def first_letter(self, above: list[Block]) -> Draft:
        return self.letter(self.lesson.attempt(), *above, *tasks.opening(self.lesson, self.label))

    def letter(
        self, attempt: Attempt, *above: str | Block, offered: Block | None = None, meant: str = ""
    ) -> Draft:
        blocks = paragraphs(*above, tasks.task(self.lesson, attempt, offered))
        prompt = replace(self.prompt, played=attempt.played, meant=meant)
        return Draft(self.label, blocks, prompt=prompt)


def gets_our_mail(request: Request) -> bool:
    """Whether the mail answers a letter that went to its sender. Anyone can forge a From line."""
    return bool(request.sender and request.token and request.token.sealed)


def why_no_answer(request: Request) -> str:
    """A reason for the log, or "". It counts a stranger's mail whose sender is not proved."""
    home, mail = request.home, request.mail
    if not request.sender:
        return "it failed authentication"
    if addresses.owners(home, request.sender):
        return ""
    if addresses.is_banned(home, request.sender):
        return "its mailbox is banned"
    if gets_our_mail(request):
        return ""
    if mail.suspect or not first_mail.is_addressed_to_us(home, mail):
        return mail.suspect or "it is not addressed to us"
    if not limits.FIRST_TASKS.take(home, mailbox_of(request.sender)):
        return f"a stranger who has asked for {limits.FIRST_TASKS.size} tasks this week"
    return ""


def send(request: Request, draft: Draft) -> None:
    """Call `why_no_answer` first."""
    is_proved = gets_our_mail(request)
    is_counted = not (is_proved or addresses.owners(request.home, request.sender))
    if is_counted and limits.FIRST_TASKS.is_spent(request.home, mailbox_of(request.sender)):
        draft = replace(draft, blocks=paragraphs(*draft.blocks, _LAST_BY_SUBJECT))
    request.answer(replace(draft, reaches=is_proved))


def read(exercise: Exercise, reply: Reply) -> Intents:
    """No intents: it is a member's command. Call `why_no_answer` first."""
    reply.request.what = f"an answer to {exercise.label}"
    if not (intent := _intent(exercise, reply)):
        return []
    return [replace(intent, draft=replace(intent.draft, reaches=gets_our_mail(reply.request)))]


def rules_asked_for(reply: Reply, game: type[Game]) -> list[Block]:
    """For a reply to the letter that ends a lesson or a puzzle, unless it is a command."""
    is_command = reply.token.user_id and to_notice.has_command(reply)
    return [] if is_command else common_questions.on_rules(reply.text, [game])


def _intent(exercise: Exercise, reply: Reply) -> Answer | Ask | None:
    try:
        attempt = exercise.lesson.attempt(exercise.prompt.played)
    except (ValueError, IllegalMove):  # it has been rewritten since the letter
        return Ask(exercise.first_letter([]), "the task has changed")
    line = plain(opening_line(reply.text)[:_LONGEST_LINE]).removesuffix(".")
    if exercise.prompt.meant and yes_or_no(line, "play"):
        line = exercise.prompt.meant
    try:
        return _judged(exercise, attempt, attempt.judge(line))
    except IllegalMove as error:
        rule = "" if isinstance(error, UnreadableMove) else str(error)
    if line.lower().startswith(CHOOSE):
        path = choices.follow(attempt.game, attempt.side, line[len(CHOOSE) :])
        if path and (steps := choices.buttons_after(attempt.game, attempt.side, path)):
            return Answer(exercise.letter(attempt, "Nothing is played yet.", offered=Group(steps)))
    if intent := _from_words(exercise, attempt, reply.text, line, rule):
        return intent
    if has(line, "wish for a hint"):
        return Ask(exercise.letter(attempt, tasks.hint(attempt)), "a wish for a hint")
    if has(line, "wish for the answer"):
        return _judged(exercise, attempt, attempt.solution(), is_shown=True)
    if is_only(line, "wish to skip"):
        return Answer(exercise.afterwards([]))
    if is_only(line, "wish to go back"):
        earlier = exercise.earlier() if exercise.earlier and not attempt.played else exercise
        return Ask(earlier.first_letter([]), "a wish to go back")
    if not rule and reply.token.user_id and to_notice.has_command(reply):
        return None
    rules = [] if rule else common_questions.on_rules(reply.text, [exercise.lesson.game])
    if not (rule or rules):
        rule = finding_moves.rule_broken_in(attempt.game, attempt.side, reply.text) or _NO_MOVE
    return Ask(exercise.letter(attempt, rule, *rules), "no move for the task")


def _from_words(
    exercise: Exercise, attempt: Attempt, text: str, line: str, rule: str
) -> Answer | Ask | None:
    """One move among other words is the answer. What is only nearly a move is offered."""
    game, side = attempt.game, attempt.side
    found = {} if rule else finding_moves.legal_in(game, side, text)
    near: NearMiss | None = NearMiss(list(found))
    if len(found) == 1:
        ((move, others),) = found.items()
        near = near_misses.instead_of(game, side, move, line)
        if not (near := near or near_misses.beyond(game, side, move, others)):
            return _judged(exercise, attempt, attempt.judge(move))
    elif not found:
        near = near_misses.find(game, side, line, readable=bool(rule))
        near = near or (None if rule else near_misses.in_other_order(game, side, line))
    if not near:
        return None
    question, offered = near_misses.question(game, side, near)
    meant = near.moves[0] if len(near.moves) == 1 else ""
    if meant:
        question, offered = f'{question} If so, reply "yes".', [buttons((f"Play {meant}", meant))]
    # A place alone is no attempt at a whole move, so it breaks no rule.
    said = question if near.place and line.isalnum() else f"{rule} {question}".lstrip()
    return Ask(exercise.letter(attempt, said, offered=Group(offered), meant=meant))


def _judged(
    exercise: Exercise, attempt: Attempt, verdict: Verdict, *, is_shown: bool = False
) -> Answer | Ask:
    told = tasks.verdict_on(exercise.lesson, verdict, is_shown=is_shown)
    if not verdict.is_right:
        again = "That move is taken back, so try again."
        return Ask(exercise.letter(attempt, *told, again), "a wrong answer")
    if verdict.following:
        return Answer(exercise.letter(verdict.following, *told))
    return Answer(exercise.afterwards(told))
