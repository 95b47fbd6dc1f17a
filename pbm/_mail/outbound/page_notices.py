"""What a member with no address reads on "My games", in place of a letter.

Boards, hints and reviews are not kept here, since their own pages show them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound.drafts import Draft
from pbm._prompts.kinds import Conversation, ModeratorMessage
from pbm._text import DAY
from pbm._views import blocks
from pbm._views.blocks import Block, Quote

KEPT_DAYS = 90
_MOST_SHOWN = 20


class PageNotice(NamedTuple):
    id: int
    at: float
    topic: str
    blocks: Sequence[Block]
    #: The path of the page that it is about, or "".
    page: str


def keep(home: Home, user: User, draft: Draft) -> None:
    """A newer one about the same page takes the place of the older."""
    if not (shown := _shown(draft)):
        return
    table = home.db.table("page_notices")
    if draft.page:
        table.delete_where("user_id = ? AND page = ?", [user.id, draft.page])
    row = {"user_id": user.id, "at": home.now(), "topic": draft.topic, "page": draft.page}
    table.insert(row | {"blocks": blocks.to_json(shown)})


def _shown(draft: Draft) -> Sequence[Block]:
    """A letter with a prompt says what to reply, which a page must not."""
    if draft.on_page:
        return blocks.paragraphs(draft.on_page)
    if isinstance(draft.prompt, ModeratorMessage):  # the moderators' own pages have it
        return ()
    if isinstance(draft.prompt, Conversation):
        return [block for block in draft.blocks if isinstance(block, Quote)]
    return draft.blocks if draft.topic and not (draft.prompt or draft.secret) else ()


def newest(home: Home, user: User) -> list[PageNotice]:
    sql = "SELECT * FROM page_notices WHERE user_id = ? ORDER BY id DESC LIMIT ?"
    return [
        PageNotice(row["id"], row["at"], row["topic"], blocks.from_json(row["blocks"]), row["page"])
        for row in home.db.all(sql, user.id, _MOST_SHOWN)
    ]


def dismiss(home: Home, user: User, notice_id: int) -> None:
    home.db.table("page_notices").delete_where("user_id = ? AND id = ?", [user.id, notice_id])


def forget(home: Home, user: User) -> None:
    """Their own, and those that quote them."""
    for row in home.db.all("SELECT id, user_id, blocks FROM page_notices"):
        quoted = [each.name for each in blocks.from_json(row["blocks"]) if isinstance(each, Quote)]
        if row["user_id"] == user.id or user.is_among(quoted):
            home.db.table("page_notices").delete(row["id"])


def forget_name(home: Home, name: str) -> None:
    """Those about somebody under a former userid, such as the news of the change."""
    for number, topic in home.db.all("SELECT id, topic FROM page_notices"):
        if re.search(rf"\b{name}\b", topic):
            home.db.table("page_notices").delete(number)


def expire(home: Home) -> None:
    home.db.table("page_notices").delete_where("at < ?", [home.now() - KEPT_DAYS * DAY])
