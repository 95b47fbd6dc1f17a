"""Words for the moderators or the inviter, from somebody who has no account to write from."""

import re

from pbm._accounts import limits
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators
from pbm._prompts.kinds import Alert, AskName
from pbm._views.blocks import Quote, buttons
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.newcomers import asking

_MARKED = re.compile(r"\W*(?:message )?moderators?\b(?::\s*(?=\S)|\W*(?=\w+\W+\w))", re.IGNORECASE)
_MOST_PASSED_ON = 1000


def words_in(home: Home, text: str) -> str:
    """Those that a reply marks as for the moderators, if there are any moderators."""
    found = _MARKED.match(text)
    return text[found.end() :][:_MOST_PASSED_ON] if found and moderators.everyone(home) else ""


def words_for(inviter: User, text: str) -> str:
    found = re.match(rf"\W*tell {re.escape(inviter.name)}[:,\s]+", text, re.IGNORECASE)
    return text[found.end() :][:_MOST_PASSED_ON] if found else ""


def tell_inviter(request: Request, question: AskName, inviter: User, words: str) -> None:
    """The limit on answers to one mailbox is the limit on these too."""
    home = request.home
    if not limits.NAME_QUESTIONS.is_spent(home, mailbox_of(request.sender)):
        draft = notice(
            "Answer to your invitation",
            Quote(request.sender, comment_from(request, words)),
            "Your invitation is still open. To answer them, write to that address yourself.",
        )
        letters.tell(home, inviter, draft)
        request.outcome = Outcome.DONE
    text = f"Your words are on their way to {inviter.name}, and the invitation is still open."
    taps = buttons("accept", "decline")
    asking.answer(request, "Message sent", question, text, 'Reply "accept" or "decline".', taps)


def pass_on(request: Request, question: AskName, words: str) -> None:
    """The reply's token has shown that the address is the sender's own."""
    home, text = request.home, "The moderators have had many mails today. Try again tomorrow."
    has_room = not limits.NAME_QUESTIONS.is_spent(home, mailbox_of(request.sender))
    if has_room and limits.ALL_APPLICANTS_MESSAGES.take(home):
        draft = notice(
            "Question from a newcomer",
            Quote("A newcomer", comment_from(request, words)),
            f"They have no account. To answer, write to {request.sender} yourself.",
        )
        moderators.pass_on(home, draft, Alert())
        request.outcome = Outcome.DONE
        text = "Your words are on their way to the moderators, with your address."
    asking.answer(request, "Your question", question, text)
