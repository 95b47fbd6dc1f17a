"""A position with what can be tapped there: for stepping, for building a move, and for trials.

It saves nothing. It is a POST so that no face-down card ends up in a proxy's log.
"""

from collections.abc import Sequence

from aiohttp import web

from pbm._archive.site_frames import picture
from pbm._errors import Refusal
from pbm._matches import history
from pbm._matches.match import Match
from pbm._matches.refusals import NotYourTurn
from pbm._records.model import Event
from pbm._records.position import Position
from pbm._records.sealing import KeptSecret
from pbm._runtime.time_slicing import Steps, computed
from pbm._text import plain
from pbm._views import boards
from pbm._views.matches import position_for
from pbm._views.positions import standing_of
from pbm.boards import View
from pbm.commands._web import choices as tap_choices
from pbm.commands._web.board_actions import require_shown
from pbm.commands._web.game_page import view_now
from pbm.commands._web.visit import Answer, Visit

MOST_MOVES = 200
MOST_TAPS = 100
_LONGEST_MOVE = 1000


async def position(visit: Visit) -> web.Response:
    """`for` is "show", "move" or "trial"."""
    ways = {"show": _to_show, "move": _to_move, "trial": _to_try}
    if not (way := ways.get(visit.text("for"))):
        raise Refusal('"for" must be "show", "move" or "trial".')
    return web.json_response(await visit.reading(lambda: way(visit, visit.match())))


def _asked_for(visit: Visit, match: Match) -> Position:
    viewer = position_for(match, visit.viewer(match)).viewer
    return history.after_events(match, visit.number("event"), viewer)


def _to_show(visit: Visit, match: Match) -> Answer:
    position = _asked_for(visit, match)
    return {"drawing": _drawing(position, position.view)}


def _to_move(visit: Visit, match: Match) -> Answer:
    seat = match.seat_of(visit.player)
    require_shown(visit, match)
    match.require_in_play(seat)
    position, side = position_for(match, visit.viewer(match)), match.side_of(seat)
    if side not in position.to_move:
        raise NotYourTurn("It is not your turn.")
    choices, move = _follow_taps(visit, position, side)
    answer: dict[str, object] = {"choices": choices, "move": move}
    answer["isTogether"] = len(position.to_move) > 1
    if move and not match.has_secrets:  # the move's outcome could give a secret away
        after = _played(position, side, move)
        view = view_now(match, after) if after.turn == position.turn else after.view
        answer |= {"drawing": _drawing(after, view), "news": _news(position, after)}
    elif not match.has_secrets:
        answer |= _part_played(visit, position, side)
    return answer


def _to_try(visit: Visit, match: Match) -> Answer:
    """The position after `line`, or after the line and the move that the taps have made."""
    if match.has_secrets:
        raise KeptSecret(match.setup.game.title)
    start, line = _asked_for(visit, match), visit.texts("line", MOST_MOVES)
    key = match.key("trial", start.event_count, start.viewer, *line)
    before, position, made_up = computed(key, _along(start, line))
    answer: dict[str, object] = {"standing": boards.standing(standing_of(position))}
    choices, move = (
        _follow_taps(visit, position, position.to_move[0]) if not position.over else ([], "")
    )
    if move:
        before, position = position, _played(position, position.to_move[0], move)
    if move or not visit.texts("taps", MOST_TAPS):
        answer |= {"drawing": _drawing(position, position.view), "news": _news(before, position)}
    elif choices:
        answer |= _part_played(visit, position, position.to_move[0])
    return answer | {
        "choices": choices,
        "move": move,
        "madeUp": made_up,
        "isTogether": len(start.to_move) > 1,
    }


def _along(start: Position, line: Sequence[str]) -> Steps[tuple[Position, Position, bool]]:
    """The positions before the line's last move and after it, and whether chance was made up."""
    before, position = start, start.copy()
    made_up = history.make_up_chance(position)
    for number, move in enumerate(line, 1):
        if position.over:
            raise Refusal("The game is over before the end of that line.")
        before = position.copy() if number == len(line) else before
        position.apply(Event(position.to_move[0], _typed(move)))
        made_up |= history.make_up_chance(position)
        yield
    return before, position, made_up


def _follow_taps(
    visit: Visit, position: Position, side: str
) -> tuple[list[dict[str, object]], str]:
    """What can be tapped next, and the move if it is whole."""
    if typed := _typed(visit.text("typed")):
        return [], position.check(side, typed)
    return tap_choices.after(position, side, visit.texts("taps", MOST_TAPS))


def _part_played(visit: Visit, position: Position, side: str) -> Answer:
    """For taps that have been followed, and make no whole move yet."""
    taps = visit.texts("taps", MOST_TAPS)
    if not (taps and (game := position.game.partly_played(side, taps[-1]))):
        return {}
    shown = position.copy()
    shown.game = game
    return {"drawing": _drawing(shown, shown.view)}


def _typed(text: str) -> str:
    if len(text) > _LONGEST_MOVE:
        raise Refusal(f"A move may have {_LONGEST_MOVE:,} characters at most.")
    return plain(text)


def _played(position: Position, side: str, move: str) -> Position:
    after = position.copy()
    after.apply(Event(side, move))
    return after


def _news(before: Position, after: Position) -> list[str]:
    steps = after.steps[len(before.steps) :]
    # The first sentence of one player's turn says only that the move was played.
    return [line for step in steps for line in step.news[step.is_turn and len(step.events) == 1 :]]


def _drawing(position: Position, view: View) -> Answer:
    return {"picture": picture(position, view), "diagram": position.game.diagram(view)}
