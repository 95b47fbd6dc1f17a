"""A reply about a board: the answer to a question, a move, a command or talk, in that order."""

from collections.abc import Callable
from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._matches.match import Match
from pbm._matches.words import unmarked
from pbm._prompts import prompts
from pbm._prompts.kinds import AboutBoard, ConfirmMove, Preview, ShownBoard, ShownHint
from pbm._vocabulary import is_only, opening_line, opens_with_no, yes_or_no
from pbm.commands._mail import grammar, move
from pbm.commands._mail.replies import (
    asking_back,
    commands,
    finding_moves,
    line_kinds,
    several_lines,
    talk,
)
from pbm.commands._mail.replies.finding_moves import Legal
from pbm.commands._mail.replies.intents import Do, Intents, Play
from pbm.commands._mail.replies.reply import Reply, reads

#: These are what a question's own words and buttons say, so no move of that name comes first.
_AS_ASKED = ("yes", "no", "play")


@reads(AboutBoard)
def read(prompt: AboutBoard, reply: Reply) -> Intents:
    if isinstance(prompt, ShownBoard):
        if _is_bare_move(reply):
            return play(reply)
    elif yes_or_no(opening_line(reply.text), "play"):
        return _read_as_one(reply)
    return several_lines.read(reply, _read_as_one)


def _is_bare_move(reply: Reply) -> bool:
    """As most replies are: one word of notation, which is a legal move and can be nothing else."""
    is_one_word = reply.text.split() == [reply.line] and finding_moves.is_notation(reply.line)
    return is_one_word and isinstance(line_kinds.reading_of(reply, reply.line), Legal)


def _read_as_one(reply: Reply) -> Intents:
    return read_with(reply, lambda: play(reply), lambda: talk.unmarked(reply))


def read_with(
    reply: Reply, as_move: Callable[[], Intents], other: Callable[[], Intents]
) -> Intents:
    """`as_move` reads a move, legal or not, and `other` what is no command either."""
    typed = grammar.move_and_turn(reply.line.split())[0]
    reading = finding_moves.read(reply.board, reply.seat, typed) if typed else None
    is_legal = isinstance(reading, Legal)
    if intents := talk.chat_below(reply):
        return intents
    if (not is_legal or typed.lower() in _AS_ASKED) and (intents := _answer(reply)):
        return intents
    if is_legal:
        return as_move()
    if move.is_servers_word(typed):
        is_step = isinstance(reply.prompt, Preview) and typed.lower() in ("undo", "swap", "pass")
        return as_move() if is_step else play(reply)
    if reading and (near := asking_back.about_near_miss(reply)):
        return near
    return (
        talk.chat_on_one_line(reply)
        or ([] if reading else talk.report(reply))
        or commands.read(reply, as_move if reading else other)
    )


def play(reply: Reply) -> Intents:
    reply.require_fit_for(reply.line)
    return [Play(reply.board, reply.line, reply.screened(reply.rest))]


def _answer(reply: Reply) -> Intents:
    prompt = reply.prompt
    agrees = None if isinstance(prompt, ShownBoard) else yes_or_no(opening_line(reply.text), "play")
    if isinstance(prompt, ConfirmMove) and prompt.move and opens_with_no(reply.text):
        names_move = finding_moves.spots(reply.board, reply.seat, reply.text)
        agrees = agrees if names_move else False  # "No, I meant e5x/" brings a new question
    if agrees is False and isinstance(prompt, ConfirmMove | ShownHint):
        return [Do(_drop_question, reply.board)]
    if not agrees:
        return []
    reply.require_current()
    if not (isinstance(prompt, ConfirmMove | ShownHint | Preview) and prompt.move):
        raise Refusal(
            "That mail named no move that you could play now. Reply with a move alone on the "
            'first line, or with your words after "chat".'
        )
    held = prompt.comment if isinstance(prompt, ConfirmMove) else ""
    is_final = unmarked(prompt.move) in ("resign", "accept")
    # The "if" of a plan sets no condition on the yes.
    said = line_kinds.words_of(line_kinds.parts_of(reply, line_kinds.numbered(reply.text)))
    if doubt := (reply if is_final else reply.saying(said)).doubt_about_yes(final=is_final):
        again = prompt if isinstance(prompt, ConfirmMove) else ConfirmMove(prompt.seen)
        return [asking_back.about_board(reply, replace(again, move=prompt.move), doubt)]
    if not isinstance(prompt, ConfirmMove) and is_only(reply.line, "acknowledges"):
        # A hint or a preview asks nothing, so "OK, thanks" may only say that it has come.
        return [asking_back.about_board(reply, ConfirmMove(prompt.seen, move=prompt.move))]
    comment = "\n\n".join(filter(None, [held, reply.below_answer.strip("\n")]))
    return several_lines.read(reply.saying(f"{prompt.move}\n{comment}"), play, held)


def _drop_question(request: Request, match: Match) -> None:
    assert request.user
    prompts.settle(request.home, request.user, match.id)
    talk.show_board(request, match, "Nothing was played, and nothing was passed on.")
