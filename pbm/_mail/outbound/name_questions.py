"""What a welcome or an invitation has asked, so that a reply is read as the answer to that letter.

The letter's token names the question in place of a board's state, and its seal stands for the
address. So nothing here says who was asked.
"""

import secrets
from dataclasses import asdict, dataclass, replace

from pbm._home import Home
from pbm._mail.outbound.drafts import Draft
from pbm._mail.outbound.tokens import Token
from pbm._text import DAY

_KEPT_DAYS = 90


@dataclass(frozen=True)
class Question:
    #: For the first board, if the newcomer has named one.
    game: str = ""
    #: The seat that an invitation offers.
    guest_id: int | None = None
    #: The name that "yes" agrees to.
    proposed: str = ""


def asking(home: Home, question: Question, draft: Draft) -> Draft:
    """The draft, made into a letter that can be answered with a name."""
    state = secrets.token_hex(4)
    if question != Question():
        row = {"state": state, "asked": home.now(), **asdict(question)}
        home.db.table("name_questions").insert(row, replace=True)
    return replace(draft, state=state)


def answered_by(home: Home, token: Token | None) -> Question | None:
    if not token or token.match_id or not token.state:
        return None
    sql = "SELECT game, guest_id, proposed FROM name_questions WHERE state = ?"
    if row := home.db.one(sql, token.state):
        return Question(*row)
    return None if token.user_id else Question()


def forget(home: Home, name: str) -> None:
    home.db.run("UPDATE name_questions SET proposed = '' WHERE proposed = ? COLLATE NOCASE", name)


def expire(home: Home) -> None:
    home.db.table("name_questions").delete_where("asked < ?", [home.now() - _KEPT_DAYS * DAY])
