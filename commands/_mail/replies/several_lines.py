"""The lines of a reply about one board, read together: a move, what goes with it, and a comment."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tokens
from pbm._matches import match as matches
from pbm._matches import turns
from pbm._matches.words import MARK, unmarked
from pbm._prompts.kinds import ConfirmMove, Preview
from pbm._requests import account
from pbm._requests.caller import Caller
from pbm._requests.screening import MAX_COMMENT
from pbm._vocabulary import words_in
from pbm.commands._mail import chat, queue
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import (
    asking_back,
    board_facts,
    commands,
    corrections,
    everyday_requests,
    line_kinds,
    talk,
)
from pbm.commands._mail.replies.finding_moves import Legal
from pbm.commands._mail.replies.intents import Do, Intents, Line, Lines, Play, Say
from pbm.commands._mail.replies.line_kinds import Kind, Part, words_of
from pbm.commands._mail.replies.reply import Reply

MAX_LINES = 60
#: Words beside one of these commands go where the command sends them.
_WITH_COMMENT = ("challenge", "invite", "open", "join", "rematch", "submit", "confirm")
_DRAW = ("propose", "draw")


def read(reply: Reply, as_one: Callable[[Reply], Intents], confirmed: str = "") -> Intents:
    """`as_one` reads a reply that is one thing, which stands on its first line.

    The `confirmed` words are a comment that their writer has said yes to.
    """
    if len(reply.text) > MAX_COMMENT or _first_line_takes_all(reply):
        return as_one(reply)
    parts = line_kinds.parts_of(reply, line_kinds.numbered(reply.text))
    parts = corrections.without_doubtful_move(reply, parts)
    deeds, words = [part for part in parts if part.kind is not Kind.WORDS], words_of(parts)
    if not deeds or (isinstance(reply.prompt, Preview) and any(map(_is_step, deeds))):
        return as_one(reply)
    if len(deeds) > MAX_LINES:
        raise Refusal(f"Send {MAX_LINES} moves and commands at most in one reply.")
    only = deeds[0] if len(deeds) == 1 else None
    if only and only.kind is Kind.FINAL and only.text.lower() == "resign":
        return as_one(reply)  # which asks about a "resign" among words
    if only and (text := _as_one_command(reply, only, words)):
        return as_one(reply.saying(text))
    if question := corrections.question(reply, parts, confirmed):
        return [question]
    tried = reply.saying(f"{only.text}\n{words}") if only and only.kind is Kind.MOVE else None
    if tried and (near := asking_back.about_near_miss(tried)):
        return near
    lines = lines_of(reply, parts)
    if len(lines) == 1 and lines[0].is_plain:
        if isinstance(intents := lines[0].intents, Exception):
            raise intents
        return intents
    return [Lines(lines, board=reply.board)]


def read_commands(reply: Reply) -> Intents:
    """For a reply that is about no board. It has no intents if it holds no command."""
    if len(reply.text) > MAX_COMMENT or _first_line_takes_all(reply):
        return commands.read(reply, list)
    parts = line_kinds.parts_of(reply, line_kinds.numbered(reply.text))
    deeds = [part for part in parts if part.call][:MAX_LINES]
    if len(deeds) == 1 and deeds[0].kind is Kind.COMMAND:
        return commands.read(reply.saying(f"{deeds[0].whole}\n{words_of(parts)}"), list)
    return [Lines(lines_of(reply, deeds))] if deeds else commands.read(reply, list)


def _first_line_takes_all(reply: Reply) -> bool:
    if re.match(r"(?:chat|report)\b", reply.line, re.IGNORECASE):
        return True
    try:
        call = commands.command_of(reply)
    except Refusal:  # it may have a password, which is why the reply is refused whole
        return reply.user.is_among(reply.line.split())
    if not call:
        return False
    has_body = call.verb.name in line_kinds.WITH_BODY or (
        call.verb.name in ("note", "chat") and not call.words
    )
    return has_body or bool(call.passwords) or call.verb.password_only


def _is_step(part: Part) -> bool:
    return part.kind is Kind.MOVE or unmarked(part.text) == "undo"


def _as_one_command(reply: Reply, part: Part, words: str) -> str:
    """The reply's text as it would be with its one command on top, if that leaves nothing out."""
    if part.kind is Kind.PLAN:
        return f"queue {part.text}\n{'' if reply.is_manners(words) else words}"
    if part.kind is Kind.NOTE and reply.is_manners(words):
        return "note off" if part.whole.lower().rstrip(".") == "off" else f"note\n{part.whole}"
    if not (part.kind is Kind.COMMAND and part.call):
        return ""
    verb = part.call.verb
    if verb.name in line_kinds.WITH_BODY:
        return part.whole if reply.is_manners(words) else ""
    is_all = verb.name in _WITH_COMMENT or reply.is_manners(words)
    readings = (line_kinds.reading_of(reply, line) for line in words.split("\n"))
    if not is_all and any(isinstance(reading, Legal) for reading in readings):
        return ""  # a move that looks like a word, such as "d" or "O-O", is asked about
    # Words below "help" or "rules" explain the question, and are not for the other players.
    return f"{part.text}\n{words}" if is_all or (not verb.changes and part.number == 1) else ""


def lines_of(reply: Reply, parts: Sequence[Part]) -> list[Line]:
    deeds, words = [part for part in parts if part.kind is not Kind.WORDS], words_of(parts)
    turn = next((part for part in deeds if part.kind is Kind.MOVE), None)
    carrier = turn or next((part for part in deeds if part.kind is Kind.ACT), None)
    offer = next((part for part in deeds if turn and _offers_draw(part)), None)
    notes = [part for part in deeds if part.kind is Kind.NOTE]
    said = next((part for part in deeds if part.kind is Kind.CHAT), None)
    # The comment of a face-down move waits for the trick to turn, and chat does not.
    joined = said if turn and len(reply.board.position.to_move) == 1 else None
    lines = []
    for part in deeds:
        if (
            part is joined
            or part in notes[1:]
            or (_offers_draw(part) and offer not in (None, part))
        ):
            continue
        follows = bool(turn) and (part.kind is Kind.PLAN or part is offer)
        match = None if part.kind is Kind.FINAL and part.call else reply.match  # it names its own
        line = Line(part.number, match, [], _DONE.get(part.kind, "done"), follows=follows)
        try:
            if part is carrier:
                _carry_comment(reply, line, part, words, joined.whole if joined else "", offer)
            elif part.kind is Kind.NOTE:
                line.intents = [Do(_keep_note, reply, "\n".join(note.whole for note in notes))]
            else:
                line.intents = _intents(reply, part)
        except Refusal as refusal:
            line.intents = refusal
        line.is_move, line.is_offer = part.kind is Kind.MOVE, part is offer
        lines.append(line)
    if words and not carrier and not reply.is_manners(words):
        lines.append(_words(reply, parts, words))
    return in_order(lines)


def in_order(lines: Sequence[Line]) -> list[Line]:
    """As they were written, except that what needs a board's move comes after it."""
    moves = {line.match.id: line.number for line in lines[::-1] if line.match and line.is_move}

    def place(line: Line) -> tuple[int, bool]:
        earliest = moves[line.match.id] if line.match and line.follows else 0
        return max(line.number, earliest), line.follows

    return sorted(lines, key=place)


_DONE = {
    Kind.PLAN: "your queue is changed, and only you can see it",
    Kind.FINAL: "nothing was done yet. Another mail asks whether you mean it",
    Kind.CHAT: "your words were passed on",
    Kind.COMMAND: "done, and its answer comes in a mail of its own",
    Kind.REPORT: "your report is on its way to the moderators",
}


def _offers_draw(part: Part) -> bool:
    return part.kind is Kind.ACT and unmarked(part.text) in _DRAW


def _carry_comment(
    reply: Reply, line: Line, part: Part, words: str, said: str, offer: Part | None
) -> None:
    """Words that ask for something get their offer after the move. `said` was marked as chat."""
    line.has_comment, line.is_plain = bool(words or said), True
    whole, words = reply.saying(f"{part.text}\n{words}"), reply.screened(words)
    wished = everyday_requests.in_comment(whole, words) if words else None
    if part.kind is Kind.MOVE and (not wished or wished.passes_on):
        asked = asking_back.about_secret_comment(reply, part.text, words)
        wished = everyday_requests.Wished(asked, passes_on=False) if asked else wished
    if wished and not wished.passes_on:
        words, line.done = "", "done, but your other words were not passed on"
    elif line.has_comment:
        line.done = "done, with your comment"
    comment = "\n".join(filter(None, [words, reply.screened(said)]))
    after = wished.intents if wished else board_facts.after_move(reply, words)
    line.intents = [*_play(reply, part, comment, bool(offer)), *after]


def _play(reply: Reply, part: Part, comment: str = "", offers_draw: bool = False) -> Intents:
    reply.require_fit_for(part.text)
    return [Play(reply.board, part.text, comment, offers_draw)]


def _intents(reply: Reply, part: Part) -> Intents:
    match part.kind:
        case Kind.MOVE | Kind.ACT:
            return _play(reply, part)
        case Kind.PLAN:
            reply.require_fit_for("queue")
            return [Do(_keep_plan, reply, part.text)]
        case Kind.CHAT if part.whole:
            return [Say(reply.screened(part.whole), reply.board)]
        case Kind.CHAT:
            raise Refusal('There is nothing to pass on. Write your words after "chat".')
        case Kind.REPORT:
            return [Do(chat.send_report, reply.user, reply.board, reply.screened(part.whole))]
        case Kind.COMMAND if part.call:
            return [commands.intent_of(reply.saying(f"{part.text}\n{part.body}"), part.call)]
        case Kind.FINAL if unmarked(part.text) == "resign":
            return [Do(_ask_about_resigning, reply)]
        case Kind.FINAL:
            if part.call and (wished := everyday_requests.read(reply.request, reply, part.text)):
                return wished.intents
            word = part.call.verb.name if part.call else unmarked(part.text)
            raise Refusal(
                f'"{word}" cannot be undone, so it was not done. If you mean it, put it on the '
                "first line of a reply."
            )
    raise Refusal(
        'It may be a private note, so it was neither kept nor passed on. Start it with "note:" to '
        'keep it, or with "chat" to pass it on.'
    )


def _words(reply: Reply, parts: Sequence[Part], words: str) -> Line:
    """With no move to go with, they are read as any talk is."""
    number = next(part.number for part in parts if part.kind is Kind.WORDS and words_in(part.text))
    try:
        intents = talk.unmarked(reply.saying(words))
    except Refusal as refusal:
        return Line(number, reply.match, refusal)
    done = "your words were not passed on"
    if any(isinstance(intent, Say) for intent in intents):
        waits = reply.match and turns.words_wait(reply.match, reply.seat)
        done = "your words wait until the face-down moves are turned" if waits else _DONE[Kind.CHAT]
    return Line(number, reply.match, intents, done)


def _as_it_stands(reply: Reply) -> Reply:
    """With its board as the lines before have left it."""
    return replace(reply, match=matches.by_id(reply.home, reply.board.id))


def _keep_plan(request: Request, reply: Reply, text: str) -> None:
    queue.keep(Caller.by_mail(request, reply.user), _as_it_stands(reply).board, text)


def _keep_note(request: Request, reply: Reply, text: str) -> str:
    if not text:
        raise Refusal('Write the note after "note". "note off" removes the one you have.')
    is_off = text.lower().removeprefix(MARK).rstrip(".") == "off"
    kept = "" if is_off else comment_from(request, text, is_note=True)
    account.note(Caller.by_mail(request, reply.user), reply.board, kept)
    return "your note is removed" if is_off else "your note is kept, and only you can see it"


def _ask_about_resigning(request: Request, reply: Reply) -> str:
    reply = _as_it_stands(reply)
    reply.board.require_in_play(reply.seat)
    question = ConfirmMove(tokens.board_mark(reply.board), move="resign")
    why = 'Your reply had "resign" below its first line, and its other lines have a receipt.'
    request.answer(asking_back.about_board(reply, question, why).draft)
    return "you have not resigned. Another mail asks whether you mean to"
