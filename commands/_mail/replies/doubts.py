"""Why words in a reply may not be meant for those whom they would reach."""

import re
from itertools import takewhile
from math import isfinite

from pbm._accounts import users
from pbm._dates import said_day
from pbm._matches import clocks, game_time, queries
from pbm._matches.match import State
from pbm._moderation import moderators
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage, ShownBoard
from pbm._text import plain
from pbm._vocabulary import has, starts_with
from pbm.boards._registry import game_name
from pbm.commands._mail.replies import finding_moves
from pbm.commands._mail.replies.finding_moves import Legal
from pbm.commands._mail.replies.reply import Reply, starts_as_our_subject

_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_FOR_MODERATORS = "They may be meant for the moderators."
_TOO_LONG = "They are too long to be searched for a move."


def why_private(reply: Reply, words: str) -> str:
    """Why these words are for no other player, even as a move's comment, or ""."""
    if has(words, "for the moderators") and may_be_complaint(reply, words):
        return _FOR_MODERATORS
    if may_be_automatic(words):  # it may name a colleague's address
        return ""
    unsigned = takewhile(lambda line: not reply.is_signed(line), words.split("\n"))
    # An address with no sentence around it is part of a signature, unless it is all there is.
    holds_address = not has(words, "disclaimer") and any(
        _ADDRESS.search(line) and (line == words or has(line, "around an address"))
        for line in unsigned
    )
    if holds_address or has(words, "wish to change address"):
        return (
            'They seem to be about a mail address. To change yours, reply "reset": the code that '
            "you get comes with the command."
        )
    if has(words, "wish for a reminder"):
        return (
            "The server cannot remind you on a day of your choice. For the boards where it is "
            'your turn, reply "waiting" at any time.'
        )
    return ""


def listeners(reply: Reply) -> list[int]:
    """The people whom its words would reach."""
    if isinstance(to := reply.talks_to, Conversation):
        return [to.other_id]
    people = [seat.user_id for seat in to.seats if seat.is_person] if to else []
    return [each for each in people if each and each != reply.token.user_id]


def why_about_reader(reply: Reply, words: str) -> str:
    """Words that speak of a player in the third person are not meant for that player."""
    for user in (users.by_id(reply.home, each) for each in listeners(reply) if each != MODERATORS):
        text = re.sub(rf"\b{re.escape(user.name)}\b", "PLAYERNAME", words, flags=re.IGNORECASE)
        is_subject = has(text, "player as subject") and not has(text, "player who is asked")
        is_object = has(text, "player as object") or has(text, "player in a sentence")
        if is_subject or is_object or (reply.match and _speaks_of_opponent(text)):
            return f"They speak of {user.name}, who would read them.{_next_reminder(reply, user)}"
    return ""


def _speaks_of_opponent(text: str) -> bool:
    """As "he" does in words about the game, where nobody else has been mentioned."""
    if has(text, "the opponent"):
        return True
    names_other = has(text, "somebody else") or re.search(r"[a-z,] (?!PLAYERNAME)[A-Z][a-z]", text)
    is_about_play = has(text, "of the game") or has(text, "of an opponent")
    return has(text, "he or she") and is_about_play and not names_other


def next_reminders(reply: Reply) -> str:
    others = listeners(reply) if reply.match else []
    return "".join(_next_reminder(reply, users.by_id(reply.home, each)) for each in others)


def _next_reminder(reply: Reply, user: users.User) -> str:
    match = reply.match
    if not match or match.state is not State.PLAYING or not (seat := match.seat_of(user)).due:
        return ""
    left = clocks.reminder_at(match, seat) - clocks.elapsed(seat, game_time.now(reply.home))
    if match.paused or not isfinite(left):
        return ""
    day = said_day(reply.home.now() + max(left, 0), reply.user.zone)
    return f" The server reminds {user.name} by itself, on {day} at the earliest."


def may_be_automatic(words: str) -> bool:
    return has(words, "automatic answer")


def why_held(reply: Reply, words: str) -> str:
    """Why these words may not be meant for the other players, or ""."""
    mail = reply.request.mail
    if may_be_complaint(reply, words):
        return _FOR_MODERATORS
    if may_be_automatic(words):
        return (
            'They read like an automatic answer. If you are away, reply "vacation" and the number '
            "of days to stop your clocks."
        )
    if starts_with(words, "private note"):
        return 'They start like a private note. To keep one, write "note" alone on the first line.'
    if mail.below_quote:
        return "They stand below the quote, where a mail system may have added them."
    if not (mail.prefixed or starts_as_our_subject(mail.subject)):
        return "Your mail has a Subject of its own, as an automatic answer would."
    if isinstance(reply.prompt, Conversation):
        return _why_message_held(reply, reply.prompt, words)
    if reply.match and _may_make_secret_move(reply):
        return "They could be a mistyped move, and this game has secrets."
    if not isinstance(reply.prompt, ShownBoard):
        return "The mail that you answered came from the server, and not from another player."
    return _TOO_LONG * finding_moves.is_too_long(words)


def is_with_moderators(reply: Reply) -> bool:
    """Whether it continues a conversation with the moderators, on either side."""
    return isinstance(prompt := reply.prompt, ModeratorMessage) or (
        isinstance(prompt, Conversation) and prompt.other_id == MODERATORS
    )


def may_be_complaint(reply: Reply, words: str) -> bool:
    """Such words must not reach the very player whom they are about."""
    if is_with_moderators(reply):
        return False
    is_one = has(words, "complaint") or why_about_reader(reply, words)
    return bool(is_one and moderators.everyone(reply.home))


def names_board(line: str) -> bool:
    found = re.match(r"\W*(\w+) (?:board |move )?#?[0-9]{3}", line, re.IGNORECASE)
    return bool(found and game_name(found[1]))


def _may_make_secret_move(reply: Reply) -> bool:
    """No search finds every way to misspell a move, and a secret cannot be called back."""
    match = reply.board
    return match.has_secrets and match.side_of(reply.seat) in match.position.to_move


def _why_message_held(reply: Reply, conversation: Conversation, words: str) -> str:
    """A card sent in reply to the wrong mail must not reach an opponent."""
    if plain(words) in plain(conversation.words):
        return "They are the same again, as an automatic answer would be."
    if any(map(names_board, words.split("\n"))):
        return "They start like a line for a board, which only that board's mail can play."
    room = finding_moves.MOST_ATOMS
    readers = {conversation.other_id}
    if conversation.other_id == MODERATORS:
        readers = {user.id for user in moderators.everyone(reply.home)}
    for match in queries.active_of(reply.home, reply.user.id):
        if any(seat.user_id in readers for seat in match.seats):
            if (room := room - finding_moves.size(words)) < 0:
                return _TOO_LONG
            found = finding_moves.spots(match, match.seat_of(reply.user), words)
            if any(isinstance(spot.reading, Legal) for spot in found):
                return f"They may hold a move for {match.title}, which only its mail can play."
    return ""
