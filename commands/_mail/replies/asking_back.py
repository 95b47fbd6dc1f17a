"""Keeping a reply's words, and asking their writer what they meant."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import chat_fingerprints, tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import match as matches
from pbm._matches import turns
from pbm._matches.match import State
from pbm._prompts.kinds import MODERATORS, ConfirmMove, Conversation, Preview
from pbm._records.position import Position
from pbm._text import listed
from pbm._views import boards
from pbm._views.blocks import Block, Picture, Quote, buttons, group, paragraphs
from pbm._views.matches import Viewer, match_views, position_for
from pbm._vocabulary import has, opening_line
from pbm.commands._mail.replies import doubts, finding_moves, line_kinds, named_boards, near_misses
from pbm.commands._mail.replies.finding_moves import NO_MOVES, Legal, Spot, Unplayable
from pbm.commands._mail.replies.intents import Ask, Do, Intents
from pbm.commands._mail.replies.reply import Reply, is_our_subject

NOT_SENT = "Your words have not been passed on."


def about_a_move(reply: Reply, words: str, *, is_private: bool = False) -> Intents:
    """Hold the words if they may be meant as a move, or would give one away."""
    match, subject = reply.board, reply.request.mail.subject
    if finding_moves.is_too_long(words):
        return []  # `doubts.why_held` keeps these words back
    found = finding_moves.spots(match, reply.seat, words)
    as_subject = (
        [] if is_our_subject(subject) else finding_moves.spots(match, reply.seat, subject[:99])
    )
    readings = [spot.reading for spot in (*found, *as_subject)]
    moves = list(dict.fromkeys(each.move for each in readings if isinstance(each, Legal)))
    attempt, question = _attempt(reply, found, words), ConfirmMove(tokens.board_mark(match), words)
    # Below a move with a slip in it, a legal one is no more than mentioned.
    is_slip = finding_moves.opens_like_move(words) and not _legal_in(reply, opening_line(words))
    if is_private and not moves:
        return []
    if (is_slip or not moves) and not is_private and (near := about_near_miss(reply)):
        return near
    if is_slip and turns.words_wait(match, reply.seat):
        return [about_board(reply, question, "Their first line seems to be a mistyped move.")]
    if not (moves or attempt):
        return []
    if not reply.is_current:
        why = "You replied to an old mail, so nothing was played. The board as it is now is below."
    elif _is_for_another_board(reply, words):
        why = "They seem to hold a move for another board, which only its own mail can play."
    elif len(moves) == 1:
        spot = next((spot for spot in found if isinstance(spot.reading, Legal)), None)
        comment = finding_moves.without(spot, words) if spot else words
        others = f"{words[: spot.start]} {words[spot.end :]}".strip() if spot else ""
        if (
            spot
            and not is_private
            and (longer := _about_longer_move(reply, question, moves[0], others))
        ):
            return longer
        is_face_down = turns.words_wait(match, reply.seat) and moves[0].lstrip("!") not in NO_MOVES
        if is_private or is_face_down:
            comment = ""  # words around a face-down move may be its writer's plan
        question, why = replace(question, move=moves[0], comment=comment), ""
    elif corrected := _corrected(found, words):
        question, why = replace(question, move=corrected), ""
    elif moves:
        why = f"They name {listed(moves[:4])}, so nothing was played. Which did you mean?"
        return [about_board(reply, question, why, [buttons(*moves[:4])])]
    else:
        why = f"They seem to hold a move. {(attempt and attempt.reason) or 'It is not your turn.'}"
    return [about_board(reply, question, why)]


def about_named_move(reply: Reply) -> Intents:
    """Ask only if the words name one move, or are near to some."""
    if finding_moves.is_too_long(reply.text):
        return []
    is_named = len(_legal_in(reply, reply.text)) == 1
    return about_a_move(reply, reply.text) if is_named else about_near_miss(reply)


def _legal_in(reply: Reply, words: str) -> set[Legal]:
    found = finding_moves.spots(reply.board, reply.seat, words)
    return {spot.reading for spot in found if isinstance(spot.reading, Legal)}


def _is_for_another_board(reply: Reply, words: str) -> bool:
    named = named_boards.named_in(reply.home, reply.user, words)
    if named is None:
        return False
    here = reply.board
    return all(m.id != here.id for m in named) or any(m.board != here.board for m in named)


def about_near_miss(reply: Reply) -> Intents:
    """Offer what the first line may mean, if it is nearly a move or names only a place."""
    if not _may_move(reply):
        return []
    match, seat = reply.board, reply.seat
    side, position = match.side_of(seat), _own_position(reply)
    line = opening_line(reply.text).removesuffix(".")
    reading = finding_moves.read(match, seat, line)
    if isinstance(reading, Legal) or isinstance(line_kinds.reading_of(reply, line), Legal):
        return []
    if not (near := near_misses.find(position.game, side, line, readable=bool(reading))):
        return []
    if _is_for_another_board(reply, line):
        return []
    question = ConfirmMove(tokens.board_mark(match), reply.screened(reply.text))
    # A place alone is no attempt at a whole move, so it breaks no rule.
    is_attempt = not (near.place and line.isalnum())
    return _offer(reply, question, near, reading.reason if reading and is_attempt else "")


def refuse_place_without_move(reply: Reply) -> None:
    """A place alone is meant as a move, even where none can start."""
    line = opening_line(reply.text).removesuffix(".")
    if not (reply.match and line.isalnum() and _may_move(reply)):
        return
    game, side = _own_position(reply).game, reply.board.side_of(reply.seat)
    if why := near_misses.why_no_start(game, side, line):
        raise Refusal(f'{why} To send words, start with "chat".')


def _may_move(reply: Reply) -> bool:
    match = reply.board
    if match.state is not State.PLAYING or match.paused or not reply.is_current:
        return False
    is_preview = isinstance(reply.prompt, Preview)  # its moves are for another position
    return not is_preview and match.side_of(reply.seat) in match.position.to_move


def _about_longer_move(reply: Reply, question: ConfirmMove, move: str, others: str) -> Intents:
    """In "33 to 34", the legal move 33 is only the place where the move that is meant starts."""
    side, position = reply.board.side_of(reply.seat), _own_position(reply)
    near = None
    if side in position.to_move:
        near = near_misses.instead_of(position.game, side, move, opening_line(reply.text))
    near = near or near_misses.beyond(position.game, side, move, others)
    return _offer(reply, question, near, "") if near else []


def _own_position(reply: Reply) -> Position:
    return position_for(reply.board, Viewer.player(reply.seat))


def _offer(reply: Reply, question: ConfirmMove, near: near_misses.NearMiss, reason: str) -> Intents:
    side, position = reply.board.side_of(reply.seat), _own_position(reply)
    if len(near.moves) == 1:
        is_face_down = turns.words_wait(reply.board, reply.seat)  # the words may be a plan
        comment = "" if is_face_down else reply.screened(reply.below_answer)
        question = replace(question, move=near.moves[0], comment=comment)
        return [about_board(reply, question, reason)]
    why, offered = near_misses.question(position.game, side, near)
    why = f"{reason} {why}" if reason else why
    return [about_board(reply, question, why, offered)]


def about_secret_comment(reply: Reply, move: str, words: str) -> Intents:
    """Ask, after a face-down move, about a comment that names a move which its writer keeps."""
    match, seat = reply.board, reply.seat
    if not turns.words_wait(match, seat) or finding_moves.is_too_long(words):
        return []
    laid = finding_moves.read(match, seat, move)
    for spot in finding_moves.spots(match, seat, words):
        is_named = _is_notation(spot, words) or " " in words[spot.start : spot.end]
        if is_named and isinstance(spot.reading, Legal) and spot.reading != laid:
            return [Do(_ask_about_comment, reply, words, spot.reading.move)]
    return []


def _ask_about_comment(request: Request, reply: Reply, words: str, named: str) -> None:
    reply = replace(reply, match=matches.by_id(request.home, reply.board.id))
    question = ConfirmMove(tokens.board_mark(reply.board), words)
    why = f"Your move stands, but they name {named} too, which could give your plan away."
    request.answer(about_board(reply, question, why).draft)


def _corrected(found: list[Spot], words: str) -> str:
    """The second of two moves, if the words between them take the first back."""
    match [spot for spot in found if isinstance(spot.reading, Legal)]:
        case [first, Spot(start, _, Legal(move))]:
            between = words[first.end : start]
            is_choice = has(between, "first of two") or "or" in between.split()
            is_second = has(between, "correction") or "but" in between.split()
            return move if is_second and not is_choice else ""
    return ""


def _attempt(reply: Reply, found: list[Spot], words: str) -> Unplayable | None:
    """A move that cannot be made now, but looks meant. Any other is talk about the game."""
    for spot in found:
        if isinstance(move := spot.reading, Unplayable) and _is_notation(spot, words):
            opens_line = words[spot.start - 1 : spot.start] in ("", "\n")
            if opens_line or move.too_early or _may_be_secret(reply):
                return move
    return None


def _may_be_secret(reply: Reply) -> bool:
    return reply.board.has_secrets or turns.words_wait(reply.board, reply.seat)


def _is_notation(spot: Spot, words: str) -> bool:
    """Not just a word or a number that happens to read as a move, such as "Ah" or "10"."""
    run = words[spot.start : spot.end]
    return not (run.isdigit() or re.fullmatch(r"[^\W\d]+(?:\s+[^\W\d]+)*", run))


def hold(reply: Reply, words: str, why: str) -> Ask:
    if not isinstance(to := reply.prompt, Conversation):
        return about_board(reply, ConfirmMove(tokens.board_mark(reply.board), words), why)
    is_person = to.other_id != MODERATORS
    name = users.by_id(reply.home, to.other_id).name if is_person else "the moderators"
    draft = notice(
        "Message not sent yet",
        f"{NOT_SENT} {why}",
        f'Reply "chat" to send them to {name}.',
        buttons("chat"),
        *_way_to_report(reply, words),
    )
    return Ask(replace(draft, prompt=replace(to, words=words)))


def about_board(
    reply: Reply,
    question: ConfirmMove,
    why: str = "",
    offered: Sequence[Block] = (),
    also: str = "",
) -> Ask:
    """`offered` has buttons for moves. Of the words, only a move's comment is repeated."""
    match, move = reply.board, question.move
    ways: list[str | Block]
    if move:
        deed = "do that" if move.lstrip("!") in NO_MOVES else "play it"
        lead = f"{why} Did you mean {move}? Nothing has been played or passed on.".lstrip()
        ways = [f'Reply "yes" to {deed}{also}.']
        if move == "resign":
            lead += f" It would {turns.cost_of_resigning(match)}, and that cannot be undone."
        if question.comment and not also:
            lead_in = f'Reply "yes" to {deed}, with these words as a comment:'
            ways = [group(lead_in, Quote(reply.user.name, question.comment))]
        elif not also and question.words.lower() not in ("", move.lower()):
            ways.append("No comment will go with it.")
    else:
        lead = f"{why} Nothing has been played or passed on." if offered else f"{NOT_SENT} {why}"
        still = "It is still your turn: to move, reply with a move alone on the first line."
        ways = [still] if reply.seat.due else []
    if question.words:
        ways.append('Reply "chat" to send your words as they are, and play nothing.')
    answers = [(f"Yes, {move}", "yes")] * bool(move) + [("Chat", "chat")] * bool(question.words)
    (view,) = match_views(match, [Viewer.player(reply.seat)])
    position = boards.position(view.position, Picture(view.game, view.board, view.position.picture))
    blocks = paragraphs(
        boards.heading(match.title),
        lead,
        *offered,
        *ways,
        buttons(*answers),
        *_way_to_report(reply, question.words),
        *position,
    )
    return Ask(Draft(f"{match.title} question", blocks, match.id, question, secret=True))


def _way_to_report(reply: Reply, words: str) -> list[Block]:
    """Offer "report". The others' words are quoted again, as a report finds them in the quote."""
    if not doubts.may_be_complaint(reply, words):
        return []
    home, user = reply.home, reply.user
    place = (
        chat_fingerprints.at_board(reply.match)
        if reply.match
        else chat_fingerprints.to_reader(user)
    )
    remarks = chat_fingerprints.found_in(home, place, reply.request.mail.whole, user)
    return paragraphs(
        'Reply "report" to send your words to the moderators alone, with any that are shown here.',
        buttons("report"),
        *(Quote(users.by_id(home, each.author_id).name, each.words) for each in remarks),
    )
