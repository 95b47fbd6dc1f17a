"""A reply to any question that a plain yes or no answers."""

from pbm._errors import Refusal
from pbm._mail.format.wishes import asks_to_delete, wish_in
from pbm._mail.inbound.request import Outcome, Request
from pbm._requests import leaving, questions
from pbm._requests.caller import Caller, NotProved, Proof
from pbm._requests.questions import Question
from pbm._vocabulary import (
    asks,
    has,
    is_a,
    is_only,
    opening_line,
    opens_with_no,
    words_in,
    yes_or_no,
)
from pbm.commands._mail import no_command
from pbm.commands._mail.replies import commands, everyday_requests, leaving_offers
from pbm.commands._mail.replies.intents import Ask, Attempt, Do, Intents
from pbm.commands._mail.replies.reply import UNSURE_YES, Reply, reads


@reads(Question)
def read(question: Question, reply: Reply) -> Intents:
    def neither() -> Intents:
        if offer := everyday_requests.in_mail(reply.request, reply, reply.text):
            return offer
        if asks(reply.text):
            about = no_command.about(reply.home)
            return [Ask(questions.letter(reply.home, reply.user, question, *about))]
        raise Refusal(
            'Answer with "yes" or "no" alone on the first line. To move, reply to a mail that '
            "shows the board."
        )

    def ask_again(error: Exception) -> Intents:
        if not isinstance(error, NotProved):
            raise error
        return [Do(leaving_offers.ask, [reply.user], question)]

    if (yes := answer_in(reply)) is None:
        if is_only(opening_line(reply.text), "nod"):
            return [Do(_refuse_unsure, reply, UNSURE_YES)]
        return no_command.thanks(reply.request) or commands.read(reply, neither)
    is_final = bool(question.fresh_days)
    # "OK, thanks" may only say that the letter has come.
    only_thanks = is_final and is_only(opening_line(reply.text), "only thanks")
    if yes and (doubt := UNSURE_YES if only_thanks else reply.doubt_about_yes(final=is_final)):
        return [Do(_refuse_unsure, reply, doubt)]
    intents: Intents = [Attempt(Do(_answer, reply, yes), ask_again)]
    if isinstance(question, leaving.StopMail) and asks_to_delete(reply.below_answer):
        intents.append(Do(leaving_offers.ask_to_delete_too, [reply.user]))
    return intents


def answer_in(reply: Reply) -> bool | None:
    """None unless it answers a question. A yes may go on in the words of the question's button."""
    if not (isinstance(reply.prompt, Question) and reply.user.gets_mail):
        return None
    # "No, just stop the mail" asks for something else, and is read as that wish.
    if opens_with_no(reply.text) and not wish_in(reply.text):
        return False
    line = opening_line(reply.text).lower()
    if reply.prompt.fresh_days and has(line, "change of mind") and not has(line, "assent"):
        return False
    first, *rest = words_in(line) or [""]
    echoed = {*words_in(reply.prompt.label.lower()), "it"}
    echoes = is_a(first, "plain yes") and "?" not in line
    return yes_or_no(" ".join([first, *(w for w in rest if w not in echoed)]) if echoes else line)


def _refuse_unsure(request: Request, reply: Reply, doubt: str) -> None:
    if Caller.by_mail(request, reply.user).proof >= Proof.TOKEN:
        request.user = reply.user  # so that the refusal can be answered as the question can
    raise Refusal(f'{doubt} To go ahead, reply "yes" and nothing else.')


def _answer(request: Request, reply: Reply, yes: bool) -> None:
    caller = Caller.by_mail(request, reply.user)
    if caller.proof < Proof.LETTER:
        raise NotProved("A forwarded mail answers no question.")
    request.what = f"{'yes' if yes else 'no'} to {reply.prompt.kind} by {reply.user.name}"
    before, request.user = request.user, reply.user
    try:
        done = questions.answer(caller, reply.token.key, yes=yes)
    except NotProved:
        request.user = before
        raise
    request.outcome = Outcome.DONE if yes else Outcome.ANSWERED
    leaving_offers.tell(request, done)
