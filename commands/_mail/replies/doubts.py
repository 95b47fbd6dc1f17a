"""Why words in a reply may not be meant for those whom they would reach."""

import re

from pbm._matches import queries
from pbm._moderation import moderators
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage
from pbm._text import plain
from pbm.commands._mail.replies import spotting
from pbm.commands._mail.replies.model import Reply, starts_as_our_subject
from pbm.commands._mail.replies.spotting import Legal

NOTE = re.compile(r"\W*(?:private |my )?notes?\b", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"\b(?:report(?:ing)?|complain(?:t|ing)?|moderators?|admin)\b", re.IGNORECASE
)
_TOO_LONG = "They are too long to be searched for a move."
_GIVES_AWAY = "They may give away a move that the others must not see yet."


def why_held(reply: Reply, words: str) -> str:
    """Why these words may not be meant for the other players, or ""."""
    mail = reply.request.mail
    if may_be_complaint(reply, words):
        return "They may be meant for the moderators."
    if NOTE.match(words):
        return 'They start like a private note. To keep one, write "note" alone on the first line.'
    if mail.below_quote:
        return "They stand below the quote, where a mail system may have added them."
    if not (mail.prefixed or starts_as_our_subject(mail.subject)):
        return "Your mail has a Subject of its own, as an automatic answer would."
    if isinstance(reply.memo, Conversation):
        return _why_message_held(reply, reply.memo, words)
    if reply.match and _may_make_secret_move(reply):
        return "They could be a mistyped move, and this game has secrets."
    if reply.memo:
        return "The mail that you answered came from the server, and not from another player."
    if spotting.size(words) > spotting.MOST_ATOMS:
        return _TOO_LONG
    return _GIVES_AWAY * spotting.hints_at_face_down(reply.board, reply.seat, words)


def may_be_complaint(reply: Reply, words: str) -> bool:
    """Such words must not reach the very player whom they are about."""
    memo = reply.memo
    if isinstance(memo, ModeratorMessage) or (
        isinstance(memo, Conversation) and memo.other_id == MODERATORS
    ):
        return False
    return bool(_COMPLAINT.search(words) and moderators.everyone(reply.home))


def _may_make_secret_move(reply: Reply) -> bool:
    """No search finds every way to misspell a move, and a secret cannot be called back."""
    match = reply.board
    return match.has_secrets and match.side_of(reply.seat) in match.position.to_move


def _why_message_held(reply: Reply, conversation: Conversation, words: str) -> str:
    """A card sent in reply to the wrong mail must not reach an opponent."""
    if plain(words) in plain(conversation.words):
        return "They are the same again, as an automatic answer would be."
    room = spotting.MOST_ATOMS
    readers = {conversation.other_id}
    if conversation.other_id == MODERATORS:
        readers = {user.id for user in moderators.everyone(reply.home)}
    for match in queries.active_of(reply.home, reply.user.id):
        if any(seat.user_id in readers for seat in match.seats):
            if (room := room - spotting.size(words)) < 0:
                return _TOO_LONG
            found = spotting.spots(match, match.seat_of(reply.user), words)
            if any(isinstance(spot.reading, Legal) for spot in found):
                return f"They may hold a move for {match.title}, which only its mail can play."
    return ""
