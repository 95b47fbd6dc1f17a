"""Limits on words that are not marked as chat. They end a loop with an auto-responder."""

from pbm._accounts import rations
from pbm._prompts.kinds import Conversation
from pbm._text import DAY, plain
from pbm.commands._mail.replies import questions
from pbm.commands._mail.replies.model import Reply

#: How often in a row one player's words are taken as chat, with no move or "chat" line between.
IN_A_ROW = 5
#: For so long, that count and the words that were passed on are remembered.
MEMORY_DAYS = 30
#: A player who is past a limit is told so once in so many days.
QUIET_DAYS = 7
_QUIET = (
    "So that two programs cannot answer each other for ever, more such replies get no answer. "
    'Moves, commands and "help" still work.'
)


def allow(reply: Reply, words: str) -> bool:
    """Past a limit, the sender is told once, and then hears nothing."""
    home, streak = reply.home, _streak(reply)
    if rations.count(home, same := _said(reply, words)):
        told, why = f"told {streak} {same}", "You have sent the same words before."
    elif rations.add(home, streak, MEMORY_DAYS * DAY) > IN_A_ROW:
        told, why = f"told {streak}", f"You have sent {IN_A_ROW} such replies with no move between."
    else:
        return True
    if rations.add(home, told, QUIET_DAYS * DAY) == 1:
        questions.hold(reply, words, f"{why} {_QUIET}")
    else:
        reply.request.ignore("too much unmarked chat")
    return False


def remember(reply: Reply, words: str) -> None:
    """Note words that were passed on, so that the same are not passed on again."""
    rations.add(reply.home, _said(reply, words), MEMORY_DAYS * DAY)


def start_afresh(reply: Reply) -> None:
    for key in (_streak(reply), f"told {_streak(reply)}"):
        rations.clear(reply.home, key)


def _said(reply: Reply, words: str) -> str:
    return f"said {_channel(reply)} {reply.home.sign(plain(words).casefold()).hex()}"


def _channel(reply: Reply) -> str:
    if isinstance(reply.memo, Conversation):
        return f"{reply.user.id} to {reply.memo.other_id}"
    return f"{reply.user.id} at {reply.board.id}"


def _streak(reply: Reply) -> str:
    return f"talk {_channel(reply)} {reply.match.turn if reply.match else ''}"
