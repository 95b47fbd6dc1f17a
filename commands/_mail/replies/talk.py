"""A reply that is neither a move nor a command. Its words are passed on, unless they may be more.

Nothing here plays a move. Where words may hold one, they are kept, and the answer asks.
"""

from dataclasses import replace

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound import board_mail
from pbm._matches.actors import Player
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._matches.turns import Say
from pbm._prompts import prompts
from pbm._prompts.kinds import MODERATORS, ConfirmMove, Conversation, ModeratorMessage
from pbm._views import boards
from pbm._views.matches import Viewer
from pbm.commands._mail import chat, comments
from pbm.commands._mail.replies import doubts, questions, talk_limits, to_the_house
from pbm.commands._mail.replies.model import Reply
from pbm.commands._mail.running import explain, refuse


def talk(reply: Reply) -> None:
    """Words that their writer did not mark as chat."""
    words = comments.comment_from(reply.request, reply.text)
    if comments.may_hold_password(reply.user.name, words):
        raise Refusal(
            f"{questions.NOT_SENT} They may hold a password. A move or a command stands alone on a "
            "reply's first line, and needs no userid or password. "
            'To send words, start with "chat".'
        )
    if reply.match and questions.asks_about_a_move(reply, words):
        return
    if not words:
        raise Refusal("Your reply has no new text. Write your move or your words at its top.")
    unread = to_the_house.is_only_reader(reply)
    if unread and to_the_house.coaches(reply, words):
        return
    if unread and reply.seat.due and not reply.memo:
        raise to_the_house.refusal(reply)
    if not talk_limits.allow(reply, words):
        return
    if unread and reply.board.state is State.OVER:
        # Not raised, which would undo the count that ends a loop with an auto-responder.
        refuse(reply.request, explain(reply.request, to_the_house.refusal(reply), None))
    elif (hint := to_the_house.hint_answered(reply)) and unread:
        to_the_house.repeat_hint(reply, hint)
    elif isinstance(reply.memo, ConfirmMove) and reply.memo.move and reply.is_current and not hint:
        questions.ask(reply, reply.memo, "That does not answer the question.")
    elif doubt := doubts.why_held(reply, words):
        questions.hold(reply, words, doubt)
    else:
        _pass_on(reply, words)


def chat_on_one_line(reply: Reply, text: str) -> None:
    """An auto-responder could start with "Chat" too, so this is rationed like unmarked words."""
    words = comments.comment_from(reply.request, text)
    if talk_limits.allow(reply, words):
        _pass_on(reply, words)


def chat_below(reply: Reply) -> None:
    """The first line is "chat" alone, which takes a person to write."""
    held = reply.memo.words if isinstance(reply.memo, ConfirmMove | Conversation) else ""
    fresh = comments.comment_from(reply.request, reply.rest)
    if held and not fresh and reply.match and not reply.is_current:
        raise Refusal(
            "You replied to an old mail: a question lasts only while the position does. To talk, "
            'write your words after "chat".'
        )
    if not (fresh or held):
        raise Refusal('There is nothing to pass on. Write your words after "chat".')
    talk_limits.start_afresh(reply)
    _pass_on(reply, fresh or held)


def drop_question(reply: Reply) -> None:
    prompts.settle(reply.home, reply.user, reply.board.id)
    _show_board(reply, "Nothing was played, and nothing was passed on.")


def _pass_on(reply: Reply, words: str) -> None:
    request, user = reply.request, reply.user
    if words == comments.WORD_LEFT_OUT:
        raise Refusal(
            f"{questions.NOT_SENT} A word by itself may be your password, which a reply never "
            "needs. Any other word gets through as part of a sentence."
        )
    request.what, request.outcome = f"{request.what} (chat)", Outcome.DONE
    prompts.settle(reply.home, user, reply.token.match_id)
    talk_limits.remember(reply, words)
    if isinstance(reply.memo, Conversation):
        reply.require_account()
        if reply.memo.other_id == MODERATORS:
            chat.write_to_moderators(request, user, words)
        elif isinstance(reply.memo, ModeratorMessage):
            chat.write_as_moderator(request, user, reply.memo.other_id, words)
        else:
            other = users.active(reply.home, questions.reader_name(reply, reply.memo))
            chat.send_message(request, user, [other], words)
        return
    perform(reply.board, Player(user, request), Say(words))
    if reply.seat.due and not request.answers:
        # They take no echo of their own words, but must not think that they have moved.
        _show_board(reply, boards.STILL_YOUR_TURN)


def _show_board(reply: Reply, remark: str) -> None:
    (draft,) = board_mail.drafts(reply.board, [Viewer.player(reply.seat)], remark=remark)
    reply.request.answer(replace(draft, urgent=False), reply.user)
