"""Questions that a plain yes or no answers, in a reply or on the web."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace
from typing import ClassVar, NamedTuple

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound.drafts import Draft, notice
from pbm._prompts import prompts
from pbm._prompts.kinds import Prompt
from pbm._prompts.prompts import Key
from pbm._requests.caller import Caller, NotProved, Proof
from pbm._text import DAY
from pbm._views.blocks import Block, buttons
from pbm.boards import IllegalMove

CLOSED = "That question has been answered already, or has lapsed."


class _OnlyTried(Exception):
    pass


class Done(NamedTuple):
    """What came of an answer."""

    #: For the Subject, if it is mailed.
    topic: str
    text: str
    #: The request has written a letter of its own that says as much.
    mailed: bool = False

    @classmethod
    def unless_answered(cls, caller: Caller, topic: str, text: str) -> "Done":
        """For a request whose own letter, such as a board, is answer enough where it is sent."""
        return cls(topic, text, mailed=bool(caller.via and caller.via.answers))


@frozen
class Question(Prompt):
    topic: ClassVar[str]
    #: Of the button that agrees.
    label: ClassVar[str]
    #: What a yes needs.
    proof: ClassVar[Proof] = Proof.FRESH_TOKEN
    #: For what cannot be undone: a yes must come within so many days, as a letter may lie about.
    fresh_days: ClassVar[int | None] = None
    declined: ClassVar[Done] = Done("Nothing changed", "That is fine. Nothing was changed.")

    _: KW_ONLY
    #: When it was asked. `letter` fills it in.
    asked: float = 0
    #: The key of the previous letter. A reply that is no yes or no is read as an answer to that.
    match_id: int = 0
    state: str = ""

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__(kind)
        cls.may_be_final = bool(cls.fresh_days)

    def words(self, home: Home, user: User) -> list[Block]:
        """What is asked. How to answer is for the letter or the page to say."""
        raise NotImplementedError

    def other_replies(self, home: Home, user: User) -> list[Block]:
        """What else a reply might say. A page leaves this out."""
        return []

    def agree(self, caller: Caller) -> Done:
        raise NotImplementedError

    def is_moot(self, home: Home, user: User) -> bool:
        """A yes would change nothing, so no page need show it."""
        return False

    def after_refusal(self, fresh: bool) -> Prompt:
        return self


def letter(
    home: Home,
    user: User,
    question: Question,
    *remarks: str | Block,
    more_buttons: Sequence[tuple[str, str]] = (),
) -> Draft:
    """Sending it to the user opens the question."""
    within = f" within {question.fresh_days} days" if question.fresh_days else ""
    draft = notice(
        question.topic,
        *question.words(home, user),
        *question.other_replies(home, user),
        f'To go ahead, reply "yes"{within}.',
        buttons((question.label, "yes"), "no", *more_buttons),
        *remarks,
        "If you did not ask for this, do nothing.",
    )
    return replace(draft, prompt=replace(question, asked=home.now()), asked=True)


def answer(caller: Caller, key: Key, *, yes: bool) -> Done:
    """The question is closed either way. After NotProved it is still open."""
    home, question = caller.home, prompts.recall(caller.home, key)
    if key.user_id != caller.user.id or not isinstance(question, Question):
        raise Refusal(CLOSED)
    if yes:
        caller.require(question.proof)
        if not _is_fresh(home, question):
            raise NotProved(f"That question had to be answered within {question.fresh_days} days.")
    prompts.drop(home, key)
    if question.state:  # the previous letter's prompt held words, which are dropped too
        prompts.settle(home, caller.user, question.match_id)
    return question.agree(caller) if yes else question.declined


def why_not(home: Home, user: User, question: Question) -> str:
    """Why a yes would be refused now, or "". It is tried, and taken back."""
    try:
        with home.db.transaction():
            # A copy of the user, since a rollback does not undo what is changed in memory.
            question.agree(Caller(home, users.by_id(home, user.id), question.proof, None))
            raise _OnlyTried
    except _OnlyTried:
        return ""
    except (Refusal, IllegalMove) as refusal:
        return str(refusal)


def open_for(home: Home, user: User) -> list[tuple[Question, list[Key]]]:
    """The newest first. One that was asked in several letters comes once, with all their keys."""
    found: dict[str, tuple[Question, list[Key]]] = {}
    for key, each in prompts.of(home, user).items():
        if isinstance(each, Question) and _is_fresh(home, each) and not each.is_moot(home, user):
            gist = repr(replace(each, asked=0, match_id=0, state=""))
            found.setdefault(gist, (each, []))[1].append(key)
    return list(found.values())


def _is_fresh(home: Home, question: Question) -> bool:
    return not question.fresh_days or abs(home.now() - question.asked) <= question.fresh_days * DAY
