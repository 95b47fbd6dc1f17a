"""A preview as a letter that can be answered, with further moves or with "play"."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound import tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches.match import Match, Seat
from pbm._prompts.kinds import Preview
from pbm._records.position import Position
from pbm._records.sealing import KeptSecret
from pbm._views.blocks import buttons, group, paragraphs
from pbm._views.landmarks import REFUSAL_OPENING
from pbm.commands._mail import grammar
from pbm.commands._mail.replies import spotting
from pbm.commands._mail.replies.model import Reply
from pbm.commands._mail.running import REFUSALS, explain, run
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
            seen, move = tokens.state_of(match), _first_move(match, seat, moves)
            draft = replace(draft, match_id=match.id)
    command = " ".join([call.game.name, "preview", start, *call.words[1:], *call.options])
    play = group(f'To play {move} for real, reply "play".', buttons((f"Play {move}", "play")))
    blocks = paragraphs(*draft.blocks, _how_to_go_on(call, reached), play if move else None)
    state = Preview(seen, command, move)
    call.request.answer(replace(draft, blocks=blocks, prompt=state), user)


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


def extend(reply: Reply, preview: Preview) -> None:
    request = reply.request
    try:
        run(grammar.parse(request, f"{preview.command} {reply.line}"), "")
    except REFUSALS as error:
        # A refusal with the real board would have the corrected move played for real.
        again = "Reply to this mail with the moves corrected, and the preview goes on."
        if isinstance(error, KeptSecret):
            again = "No move can be tried on this board. To play, reply to the board mail."
        draft = notice("Preview Error", REFUSAL_OPENING, *explain(request, error, None), again)
        request.outcome = Outcome.REFUSED
        draft = replace(draft, match_id=reply.token.match_id or None, prompt=preview)
        request.answer(draft, reply.user)


def _first_move(match: Match, seat: Seat, moves: Sequence[str]) -> str:
    """The seat's move in the preview's first turn, if it has one."""
    typed = dict(zip(match.position.to_move, moves, strict=False)).get(match.side_of(seat))
    reading = typed and spotting.read(match, seat, typed)
    return reading.move if isinstance(reading, spotting.Legal) else ""
