"""A letter before it has a recipient."""

from collections.abc import Sequence

from pbm._frozen import frozen
from pbm._prompts.kinds import Prompt
from pbm._views.blocks import Block, paragraphs


@frozen
class Draft:
    #: It must not read as a command, or an auto-responder that quotes it would run it.
    subject: str
    blocks: Sequence[Block]
    match_id: int | None = None
    #: What it shows or asks. One that gives a right goes only to that player's own addresses.
    prompt: Prompt | None = None
    #: It tells a player that it is their turn.
    urgent: bool = False
    #: It holds a face-down move, a queued move or a code.
    secret: bool = False
    #: Its reader has asked to be forgotten, so it leaves no trace in the log.
    anonymous: bool = False
    #: The tags of the clocks that wait for this to leave. See `_matches/turn_notices.py`.
    tells: tuple[str, ...] = ()
    attachment_name: str = ""
    attachment: str = ""
    #: It tells a moderator of trouble, so it goes first, and may use the last of the quota.
    alert: bool = False
    #: It answers what its reader asked for, by mail or on the web. A code is one.
    asked: bool = False
    #: It answers a reply from the address that it goes to, so that need not have been confirmed.
    reaches: bool = False
    #: It is one of many alike, such as a broadcast, and can wait.
    bulk: bool = False
    #: It reports a change to a game, and keeps its place among such letters even if `asked`.
    news: bool = False
    #: Of a letter that is not a board. A reader with no address finds it in `page_notices.py`.
    topic: str = ""
    #: For that reader: other words, if the letter's say what to reply, and a page's path.
    on_page: str = ""
    page: str = ""


def notice(topic: str, *parts: str | Block | None) -> Draft:
    """A letter that is not a board. "PBM" in front keeps its Subject from reading as a command."""
    return Draft(f"PBM {topic}", paragraphs(*parts), topic=topic)
