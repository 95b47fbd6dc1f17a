"""What a newcomer asks for before they have an account. It is kept until they give a name."""

import re
from dataclasses import replace

from pbm._accounts.users import User
from pbm._address_syntax import is_address
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._prompts.kinds import AskName
from pbm._requests import questions, starting
from pbm._requests.questions import Question
from pbm._vocabulary import games_in, has
from pbm.boards import Game
from pbm.boards._registry import find_game, key_of

_MOST_READ = 2000
_COMPARISON = re.compile(r"\b(?:(?<!d )(?<!i )like|than|similar to) \w+", re.IGNORECASE)


def game_in(text: str) -> type[Game] | None:
    """The one game that is named, other than for comparison."""
    text = _COMPARISON.sub("", text[:_MOST_READ])
    named = set(filter(None, map(find_game, games_in(text).values())))
    return named.pop() if len(named) == 1 else None


def friend_in(request: Request, text: str) -> str:
    """The one address in the text that is neither its writer's nor the server's."""
    text = text[:_MOST_READ]
    words = (word.strip(".,;:!?()<>\"'").lower() for word in text.split())
    found = {w for w in words if is_address(w) and not request.home.settings.reaches_us(w)}
    found.discard(request.sender.lower())
    is_own = has(text, "own address") or has(text, "automatic answer")
    return found.pop() if len(found) == 1 and not is_own else ""


def noted(request: Request, question: AskName, text: str) -> AskName:
    text = text[:_MOST_READ]
    if (game := game_in(text)) and not (question.guest_id or has(text, "turning down")):
        question = replace(question, game=key_of(game))
    return replace(
        question,
        friend=friend_in(request, text) or question.friend,
        wants_person=question.wants_person or has(text, "wish for a person"),
    )


def acknowledged(question: AskName) -> str:
    if question.friend:
        return f"Once you have a name here, you can invite {question.friend} to a game."
    if question.wants_person and not question.guest_id:
        return "Once you have a name here, you can open a board for any member to join."
    return ""


def offer(request: Request, question: AskName, user: User) -> None:
    """To somebody who has just got their account."""
    home, game = request.home, on_offer.first_game(request.home, question.game)
    asked: Question
    if question.friend:
        players = [user.name, question.friend]
        asked = starting.SendInvitation(key_of(game), players, [], "", guessed=True)
    elif acknowledged(question):
        asked = starting.OpenBoard(key_of(game))
    else:
        return
    why = questions.why_not(home, user, asked)
    draft = notice("Nothing more was started", why) if why else questions.letter(home, user, asked)
    request.answer(draft, user)
