"""A reply that is neither a move nor a command. Its words are passed on, unless they may be more.

Nothing here plays a move. Where words may hold one, they are kept, and the answer asks.
"""

import re
from dataclasses import replace

from pbm._accounts import rations, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound import board_mail, memos, said, tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.memos import MODERATORS, Conversation, Plea, Question
from pbm._matches import queries
from pbm._matches.actors import Player
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._matches.turns import Say
from pbm._moderation import moderators
from pbm._text import DAY, listed, plain
from pbm._views import boards
from pbm._views.blocks import Block, Picture, Quote, buttons, paragraphs
from pbm._views.matches import Viewer, match_views
from pbm.commands._mail import chat, comments
from pbm.commands._mail.replies import spotting, to_the_house
from pbm.commands._mail.replies.model import Reply, is_our_subject, starts_as_our_subject
from pbm.commands._mail.replies.spotting import Legal, Spot, Unplayable
from pbm.commands._mail.running import explain, refuse

#: How often in a row one player's words are taken as chat, with no move or "chat" line between.
IN_A_ROW = 5
#: For so long, that count and the words that were passed on are remembered.
MEMORY_DAYS = 30
#: A player who is past a limit is told so once in so many days.
QUIET_DAYS = 7

_PASSWORD = re.compile(r"\b(?:password|passwd|pwd?)\b[ :=]\s*\S", re.IGNORECASE)
NOTE = re.compile(r"\W*(?:private |my )?notes?\b", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"\b(?:report(?:ing)?|complain(?:t|ing)?|moderators?|admin)\b", re.IGNORECASE
)
_NOT_SENT = "Your words have not been passed on."
_TOO_LONG = "They are too long to be searched for a move."
_GIVES_AWAY = "They may give away a move that the others must not see yet."
_QUIET = (
    "So that two programs cannot answer each other for ever, more such replies get no answer. "
    'Moves, commands and "help" still work.'
)


def talk(reply: Reply) -> None:
    """Words that their writer did not mark as chat."""
    words = comments.comment_from(reply.request, reply.text)
    if may_hold_password(reply.user.name, words):
        raise Refusal(
            f"{_NOT_SENT} They may hold a password. A move or a command stands alone on a reply's "
            'first line, and needs no userid or password. To send words, start with "chat".'
        )
    if reply.match and _asks_about_a_move(reply, words):
        return
    if not words:
        raise Refusal("Your reply has no new text. Write your move or your words at its top.")
    unread = to_the_house.is_only_reader(reply)
    if unread and to_the_house.coaches(reply, words):
        return
    if unread and reply.seat.due and not reply.memo:
        raise to_the_house.refusal(reply)
    if not _is_within_ration(reply, words):
        return
    if unread and reply.board.state is State.OVER:
        # Not raised, which would undo the count that ends a loop with an auto-responder.
        refuse(reply.request, explain(reply.request, to_the_house.refusal(reply), None))
    elif (hint := to_the_house.hint_answered(reply)) and unread:
        to_the_house.repeat_hint(reply, hint)
    elif isinstance(reply.memo, Question) and reply.memo.move and reply.is_current and not hint:
        _ask(reply, reply.memo, "That does not answer the question.")
    elif doubt := _doubt(reply, words):
        _hold(reply, words, doubt)
    else:
        _pass_on(reply, words)


def chat_on_one_line(reply: Reply, text: str) -> None:
    """An auto-responder could start with "Chat" too, so this is rationed like unmarked words."""
    words = comments.comment_from(reply.request, text)
    if _is_within_ration(reply, words):
        _pass_on(reply, words)


def chat_below(reply: Reply) -> None:
    """The first line is "chat" alone, which takes a person to write."""
    held = reply.memo.words if isinstance(reply.memo, Question | Conversation) else ""
    fresh = comments.comment_from(reply.request, reply.rest)
    if held and not fresh and reply.match and not reply.is_current:
        raise Refusal(
            "You replied to an old mail: a question lasts only while the position does. To talk, "
            'write your words after "chat".'
        )
    if not (fresh or held):
        raise Refusal('There is nothing to pass on. Write your words after "chat".')
    for key in (_streak(reply), f"told {_streak(reply)}"):
        rations.clear(reply.home, key)
    _pass_on(reply, fresh or held)


def drop_question(reply: Reply) -> None:
    memos.settle(reply.home, reply.user, reply.board.id)
    _show_board(reply, "Nothing was played, and nothing was passed on.")


def may_hold_password(name: str, text: str) -> bool:
    """A reply brings no password to blot, so one is known by where it stands."""
    lines = [plain(line) for line in text.split("\n")]
    for number, line in enumerate(lines):
        found = re.fullmatch(rf"(?:\S*[0-9:] )?{name},? (?!here\b)(.+)", line, re.IGNORECASE)
        is_signature = 0 < number == len(lines) - 1
        if found and (re.search("[0-9]", found[1]) or (line.count(" ") < 3 and not is_signature)):
            return True
    return comments.LEFT_OUT in text or bool(_PASSWORD.search(text))


def _asks_about_a_move(reply: Reply, words: str) -> bool:
    """Hold the words if they may be meant as a move, or would give one away."""
    match, subject = reply.board, reply.request.mail.subject
    if spotting.size(words) > spotting.MOST_ATOMS:
        return False  # `_doubt` holds them
    found = spotting.spots(match, reply.seat, words)
    as_subject = [] if is_our_subject(subject) else spotting.spots(match, reply.seat, subject[:99])
    readings = [spot.reading for spot in (*found, *as_subject)]
    moves = list(dict.fromkeys(each.move for each in readings if isinstance(each, Legal)))
    attempt, question = _attempt(reply, found, words), Question(tokens.state_of(match), words)
    if not (moves or attempt):
        return False
    if not reply.is_current:
        why = "You replied to an old mail, so nothing was played. The board as it is now is below."
    elif len(moves) == 1:
        spot = next((spot for spot in found if isinstance(spot.reading, Legal)), None)
        comment = spotting.without(spot, words) if spot else words
        question, why = replace(question, move=moves[0], comment=comment), ""
    elif moves:
        why = f"They name {listed(moves[:4])}, so nothing was played."
    else:
        why = f"They seem to hold a move. {(attempt and attempt.reason) or 'It is not your turn.'}"
    _ask(reply, question, why)
    return True


def _attempt(reply: Reply, found: list[Spot], words: str) -> Unplayable | None:
    """A move that cannot be made now, but looks meant. Any other is talk about the game."""
    for spot in found:
        if isinstance(move := spot.reading, Unplayable) and _is_notation(spot, words):
            opens_line = words[spot.start - 1 : spot.start] in ("", "\n")
            if opens_line or move.too_early or reply.board.has_secrets:
                return move
    return None


def _is_notation(spot: Spot, words: str) -> bool:
    """Not just a word or a number that happens to read as a move, such as "Ah" or "10"."""
    run = words[spot.start : spot.end]
    return not (run.isdigit() or re.fullmatch(r"[^\W\d]+(?:\s+[^\W\d]+)*", run))


def _doubt(reply: Reply, words: str) -> str:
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
        return _doubt_of_message(reply, reply.memo, words)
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
    if isinstance(memo, Plea) or (isinstance(memo, Conversation) and memo.other_id == MODERATORS):
        return False
    return bool(_COMPLAINT.search(words) and moderators.everyone(reply.home))


def _way_to_report(reply: Reply, words: str) -> list[Block]:
    """It repeats what the others said, since a report takes that from the mail that it answers."""
    if not may_be_complaint(reply, words):
        return []
    home, user = reply.home, reply.user
    place = said.at_board(reply.match) if reply.match else said.to_reader(user)
    remarks = said.found_in(home, place, reply.request.mail.whole, user)
    return paragraphs(
        'Reply "report" to send your words to the moderators alone, with any that are shown here.',
        *(Quote(users.by_id(home, each.author_id).name, each.words) for each in remarks),
    )


def _may_make_secret_move(reply: Reply) -> bool:
    """No search finds every way to misspell a move, and a secret cannot be called back."""
    match = reply.board
    return match.has_secrets and match.side_of(reply.seat) in match.position.to_move


def _doubt_of_message(reply: Reply, conversation: Conversation, words: str) -> str:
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


def _is_within_ration(reply: Reply, words: str) -> bool:
    """Past a limit, the sender is told once, and then hears nothing."""
    home, streak = reply.home, _streak(reply)
    if rations.count(home, same := _said(reply, words)):
        told, why = f"told {streak} {same}", "You have sent the same words before."
    elif rations.add(home, streak, MEMORY_DAYS * DAY) > IN_A_ROW:
        told, why = f"told {streak}", f"You have sent {IN_A_ROW} such replies with no move between."
    else:
        return True
    if rations.add(home, told, QUIET_DAYS * DAY) == 1:
        _hold(reply, words, f"{why} {_QUIET}")
    else:
        reply.request.outcome, reply.request.reason = Outcome.IGNORED, "too much unmarked chat"
    return False


def _said(reply: Reply, words: str) -> str:
    return f"said {_channel(reply)} {reply.home.sign(plain(words).casefold()).hex()}"


def _channel(reply: Reply) -> str:
    if isinstance(reply.memo, Conversation):
        return f"{reply.user.id} to {reply.memo.other_id}"
    return f"{reply.user.id} at {reply.board.id}"


def _streak(reply: Reply) -> str:
    return f"talk {_channel(reply)} {reply.match.turn if reply.match else ''}"


def _pass_on(reply: Reply, words: str) -> None:
    request, user = reply.request, reply.user
    request.what, request.outcome = f"{request.what} (chat)", Outcome.DONE
    memos.settle(reply.home, user, reply.token.match_id)
    rations.add(reply.home, _said(reply, words), MEMORY_DAYS * DAY)
    if isinstance(reply.memo, Conversation):
        reply.require_account()
        if reply.memo.other_id == MODERATORS:
            chat.write_to_moderators(request, user, words)
        elif isinstance(reply.memo, Plea):
            chat.write_as_moderator(request, user, reply.memo.other_id, words)
        else:
            other = users.active(reply.home, _reader(reply, reply.memo))
            chat.send_message(request, user, [other], words)
        return
    perform(reply.board, Player(user, request), Say(words))
    if reply.seat.due and not request.answers:
        # They take no echo of their own words, but must not think that they have moved.
        _show_board(reply, boards.STILL_YOUR_TURN)


def _reader(reply: Reply, conversation: Conversation) -> str:
    other = conversation.other_id
    return "the moderators" if other == MODERATORS else users.by_id(reply.home, other).name


def _show_board(reply: Reply, remark: str) -> None:
    (draft,) = board_mail.drafts(reply.board, [Viewer.player(reply.seat)], remark=remark)
    reply.request.answer(replace(draft, urgent=False), reply.user)


def _hold(reply: Reply, words: str, why: str) -> None:
    if not isinstance(reply.memo, Conversation):
        _ask(reply, Question(tokens.state_of(reply.board), words), why)
        return
    request, name = reply.request, _reader(reply, reply.memo)
    request.outcome, request.reason = Outcome.REFUSED, "asked what was meant"
    way = f'Reply "chat" to send them to {name}.'
    draft = notice(
        "Message not sent yet",
        f"{_NOT_SENT} {why}",
        way,
        buttons("chat"),
        *_way_to_report(reply, words),
    )
    state = memos.keep(reply.home, reply.user, None, replace(reply.memo, words=words))
    request.answer(replace(draft, state=state), reply.user)


def _ask(reply: Reply, question: Question, why: str = "") -> None:
    """The words are not repeated, since they may hold a password."""
    request, match, move = reply.request, reply.board, question.move
    request.outcome, request.reason = Outcome.REFUSED, "asked what was meant"
    if move:
        deed = "do that" if move.lstrip("!") in ("resign", "accept", "reject") else "play it"
        also = ", with your other words as a comment" * bool(question.comment)
        lead = f"{why} Did you mean {move}? Nothing has been played or passed on.".lstrip()
        ways = [f'Reply "yes" to {deed}{also}.']
    else:
        lead = f"{_NOT_SENT} {why}"
        still = "It is still your turn: to move, reply with a move alone on the first line."
        ways = [still] if reply.seat.due else []
    if question.words:
        ways.append('Reply "chat" to send your words as they are, and play nothing.')
    choices = [(f"Yes, {move}", "yes")] * bool(move) + [("Chat", "chat")] * bool(question.words)
    (view,) = match_views(match, [Viewer.player(reply.seat)])
    position = boards.position(view.position, Picture(view.game, view.board, view.position.picture))
    blocks = paragraphs(
        boards.heading(match.title),
        lead,
        *ways,
        buttons(*choices),
        *_way_to_report(reply, question.words),
        *position,
    )
    state = memos.keep(reply.home, reply.user, match.id, question)
    draft = Draft(f"{match.title} question", blocks, match.id, state, secret=True)
    request.answer(draft, reply.user)
