"""A member's mail that was never meant as a command: thanks, or a question for a person."""

import re
from dataclasses import replace

from pbm._accounts.users import User
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators
from pbm._prompts.kinds import MODERATORS, Conversation
from pbm._text import plain
from pbm._views.blocks import Items, buttons, group
from pbm.commands._mail import comments
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.replies.model import SENTENCE, is_our_subject

_THANKS = {"thanks", "thank", "thx", "cheers", "ta", "\N{THUMBS UP SIGN}"}
#: Neither "yes" nor "no" is among them, since those answer something.
_WITH_THANKS = re.compile(
    "you|very|so|much|many|a|lot|again|ok|okay|great|good|perfect|lovely|got|it|noted|"
    "for|the|that|this|your|help|letting|me|know"
)
_SIGNATURE = re.compile(r"[^\W\d]*(?:[ ,.-]+[^\W\d]+){0,3}")
_FOR_A_PERSON = re.compile(r"\b(?:moderators?|admin|question)\b", re.IGNORECASE)


def takes_thanks(request: Request) -> bool:
    """Thanks want no answer. The log has them."""
    if not is_thanks(request):
        return False
    request.what = "thanks"
    request.ignore("no answer is due")
    return True


def is_thanks(request: Request) -> bool:
    line, _, rest = _words(request).partition("\n")
    words = re.findall(r"\w+|[?\N{THUMBS UP SIGN}]", line.lower())
    others = [word for word in words if word not in _THANKS]
    polite = len(others) < len(words) and all(map(_WITH_THANKS.fullmatch, others))
    return polite and bool(_SIGNATURE.fullmatch(plain(rest)))


def takes_question(request: Request, miss: NoCommand) -> bool:
    """Say what the server is, and offer to pass the words on. They go only after "chat"."""
    mail, user, words = request.mail, request.owner(), _words(request)
    # A Subject that is nearly a command gets its correction, unless it is prose itself.
    judged = mail.subject if miss.near and not is_our_subject(mail.subject) else words
    is_prose = _FOR_A_PERSON.search(judged) or (
        len(judged.split()) > 2 and any(SENTENCE.search(plain(line)) for line in judged.split("\n"))
    )
    if not (user and user.is_active and is_prose) or miss.game or mail.forwarded:
        return False
    if user.name.lower() in mail.subject.lower().split()[:-1]:  # as before a password
        return False
    held = _for_moderators(request, user, words)
    ways = [
        '"chat" to send your words to the moderators, who are people' * bool(held),
        '"message moderator", with words below it, to reach a person'
        * (not held and bool(moderators.everyone(request.home))),
        '"waiting" for the boards where it is your turn. To move or to talk, reply to a board',
        '"reset" if you have lost your password',
        '"help" for everything else',
    ]
    draft = notice(
        "What would you like to do?",
        "This server is a program, and found no move or command in your mail. Nobody has read it.",
        group("You can reply", Items([("-", way) for way in ways if way])),
        buttons(*[("Send to the moderators", "chat")] * bool(held), "waiting", "help"),
    )
    state = Conversation(MODERATORS, held) if held else None
    request.outcome, request.reason = Outcome.REFUSED, "words, and no command"
    request.answer(replace(draft, prompt=state), user)
    return True


def _words(request: Request) -> str:
    mail = request.mail
    own_subject = not (mail.prefixed or is_our_subject(mail.subject))
    return f"{mail.subject * own_subject}\n{mail.text}".strip()


def _for_moderators(request: Request, user: User, words: str) -> str:
    """The words, if they can be kept until "chat"."""
    if not moderators.everyone(request.home) or len(words) > comments.MAX_COMMENT:
        return ""
    words = comments.comment_from(request, words)
    return "" if comments.may_hold_password(user.name, words) else words
