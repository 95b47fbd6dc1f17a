"""The answer to a letter that asks whether words or an invitation were really its reader's."""

from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound.drafts import notice
from pbm._requests import questions
from pbm._requests.caller import Caller
from pbm.commands._mail.replies import commands
from pbm.commands._mail.replies.model import NO, YES, Reply


def answer(reply: Reply) -> None:
    request, word = reply.request, reply.line.lower()
    if (yes := bool(YES.fullmatch(word))) or NO.fullmatch(word):
        done = questions.answer(Caller.by_mail(request, reply.user), reply.token.key, yes=yes)
        if not done.mailed:
            request.answer(notice(done.topic, done.text))
        if yes:
            request.outcome = Outcome.DONE
    elif not commands.runs(reply):
        raise Refusal(
            'Answer with "yes" or "no" alone on the first line. To move, reply to a mail that '
            "shows the board."
        )
