"""A preview as a letter that can be answered, with further moves or with "play"."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._mail.outbound import tokens
from pbm._mail.outbound.drafts import Draft
from pbm._matches.match import Match, Seat
from pbm._prompts.kinds import Preview
from pbm._records.position import Position
from pbm._views.blocks import buttons, group, paragraphs
from pbm.commands._mail import grammar
from pbm.commands._mail.replies import finding_moves
from pbm.commands._mail.table import Call

_HOW = 'To go on, reply with the next moves. "preview" and some moves starts again.'


def answer(call: Call, draft: Draft, moves: Sequence[str], reached: Position) -> None:
    """Send the preview of these moves. A stranger's cannot be answered."""
    if not (user := call.request.owner()):
        call.request.answer(draft)
        return
    start, seen, move = call.words[0], "", ""
    if found := grammar.board_and_turn(start):
        match = call.board(found[0])
        played = match.position.turn - 1
        start = f"{match.board}#{played if found[1] is None else found[1]}"
        seat = next((seat for seat in match.seats if seat.user_id == user.id), None)
        if seat and found[1] in (None, played):
            seen, move = tokens.board_mark(match), _first_move(match, seat, moves)
            draft = replace(draft, match_id=match.id)
    command = " ".join([call.game.name, "preview", start, *call.words[1:], *call.options])
    play = group(f'To play {move} for real, reply "play".', buttons((f"Play {move}", "play")))
    blocks = paragraphs(*draft.blocks, _how_to_go_on(call, reached), play if move else None)
    call.request.answer(replace(draft, blocks=blocks, prompt=Preview(seen, command, move)), user)


def _how_to_go_on(call: Call, reached: Position) -> str:
    if reached.over:
        return 'The game ends here. "preview" and some moves starts again.'
    if all(map(reached.view.knows, reached.to_move)):
        return _HOW
    afresh = f"{call.game.name} preview new {len(reached.sides)}"
    return (
        "No move can be tried on this board, since that could give away a secret. To play, reply "
        f'to the board mail. To try moves in a made-up game, reply "{afresh}".'
    )


def _first_move(match: Match, seat: Seat, moves: Sequence[str]) -> str:
    """The seat's move in the preview's first turn, if it has one."""
    typed = dict(zip(match.position.to_move, moves, strict=False)).get(match.side_of(seat))
    reading = typed and finding_moves.read(match, seat, typed)
    return reading.move if isinstance(reading, finding_moves.Legal) else ""
