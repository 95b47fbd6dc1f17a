"""The games that hold something up, and rulings on any game."""

from math import inf
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._mail.outbound import tokens
from pbm._matches import clocks, game_time, queries, rulings
from pbm._matches.match import Match, Seat, State, find_board
from pbm._matches.rulings import Ruling
from pbm._moderation import accounts, games, hold_ups, impartiality
from pbm._requests.caller import Proof
from pbm._store.rows import Page
from pbm._text import counted, duration, listed, plain
from pbm._tournaments import tournaments
from pbm._tournaments.hold_ups import current as current_hold_ups
from pbm.commands._web.moderate.deeds import deed, require_shown
from pbm.commands._web.moderate.showing import ROWS, Values, page_of, shown_in
from pbm.commands._web.visit import TurnedAway, Visit

_LISTS = {"playing": "In play", "late": "Late", "paused": "Paused", "open": "Open", "over": "Ended"}


class Held(NamedTuple):
    match: Match
    why: str
    mark: str


def installed(matches: list[Match]) -> list[Match]:
    """A game whose plugin is missing cannot be shown. It is among the server's problems."""
    return [match for match in matches if match.has_its_game]


def held_up(visit: Visit) -> list[Held]:
    """Those that keep a tournament waiting, and any other that is paused."""
    home = visit.home
    causes = [(each.match, hold_ups.facts(home, each)) for each in current_hold_ups(home)]
    paused = installed(queries.search(home, None, None, games.FILTERS["paused"], Page(ROWS)))
    found: dict[int, Held] = {}
    for match, why in (*causes, *((match, games.standing(match)) for match in paused)):
        found.setdefault(match.id, Held(match, why, _mark(match)))
    return list(found.values())


def _mark(match: Match) -> str:
    """What a ruling is tied to. With the clocks, so that two devices do not both give more time."""
    seats = [(seat.user_id, bool(seat.due), seat.extra) for seat in match.seats]
    board = match.has_started and tokens.board_mark(match)
    return match.home.sign("ruling", match.id, board, match.state, bool(match.paused), seats).hex()


def _clock(match: Match, seat: Seat) -> str:
    if not (seat.due and match.state is State.PLAYING):
        return ""
    spent = clocks.elapsed(seat, game_time.now(match.home))
    left = clocks.allowed(match, seat) - spent
    limit = "no time limit" if left == inf else f"{duration(left)} left" if left > 0 else "overdue"
    return f"to move for {duration(spent)}, {limit}"


@shown_in("moderate_games.html")
def list_page(visit: Visit) -> Values:
    query = visit.request.query
    state = asked if (asked := query.get("state", "")) in _LISTS else "playing"
    name = plain(query.get("player", "")) or None
    found = queries.search(visit.home, None, name, games.FILTERS[state], page_of(visit))
    return {
        "held": held_up(visit),
        "lists": _LISTS,
        "state": state,
        "matches": installed(found),
        "clock": _clock,
    }


@shown_in("moderate_game.html")
def game_page(visit: Visit) -> Values:
    match = visit.match(started=False)
    kinds: dict[str, type[Ruling]]
    kinds = {"move": rulings.MoveFor, "undo": rulings.TakeBack, "replace": rulings.Replace}
    return {
        "match": match,
        "standing": games.standing(match),
        "mark": _mark(match),
        "clock": _clock,
        "tournament": match.tournament_id and tournaments.by_id(visit.home, match.tournament_id),
        "allowed": [name for name in kinds if not impartiality.why_not_rule(match, kinds[name])],
    }


def _shown_match(visit: Visit) -> Match:
    if not (match := find_board(visit.home, visit.text("game"), visit.number("board"))):
        raise TurnedAway(404, "There is no game with that name and number.")
    require_shown(visit, _mark(match), match.title)
    return match


def _rule(visit: Visit, match: Match, name: str, ruling: Ruling) -> str:
    if why := impartiality.why_not_rule(match, type(ruling)):
        raise impartiality.shell_only(why)
    match = games.rule(match, visit.words(), name, ruling)
    return f"{games.standing(match)} The players have been told."


def _seat(visit: Visit, match: Match) -> int:
    return games.seat_named(match, visit.text("seat")).number


@deed("extend", Proof.SESSION)
def _extend(visit: Visit) -> str:
    days = visit.number("days")
    done = _rule(visit, _shown_match(visit), "extend", rulings.Extend(days))
    return f"You have given {counted(days, 'day')} more. {done}"


@deed("pause", Proof.SESSION)
def _pause(visit: Visit) -> str:
    return _rule(visit, _shown_match(visit), "pause", rulings.Pause())


@deed("resume", Proof.SESSION)
def _resume(visit: Visit) -> str:
    return _rule(visit, _shown_match(visit), "resume", rulings.Resume())


@deed("resend", Proof.SESSION)
def _resend(visit: Visit) -> str:
    match = _shown_match(visit)
    names = games.resend(visit.home, match.setup.game, match.board, [])
    return f"The board is on its way to {listed(names)}."


@deed("rule", Proof.PASSWORD)
def _decide(visit: Visit) -> str:
    match = _shown_match(visit)
    winners = [seat.number for seat in match.seats if visit.flag(f"winner {seat.number}")]
    if bool(winners) == visit.flag("draw"):
        raise Refusal("Tick either who wins or the draw.")
    sides = {match.side_of(match.seats[number]) for number in winners}
    if all(sides.intersection(team) for team in match.position.game.teams()):  # it would be a draw
        raise Refusal("They cannot all win. Tick only who wins, or only the draw.")
    return _rule(visit, match, "rule", rulings.Decide(winners))


@deed("cancel", Proof.PASSWORD)
def _cancel(visit: Visit) -> str:
    return _rule(visit, _shown_match(visit), "cancel", rulings.Cancel())


@deed("undo", Proof.PASSWORD)
def _undo(visit: Visit) -> str:
    return _rule(visit, _shown_match(visit), "undo", rulings.TakeBack(visit.number("turns")))


@deed("move", Proof.PASSWORD)
def _move(visit: Visit) -> str:
    match = _shown_match(visit)
    move = rulings.MoveFor(_seat(visit, match), plain(visit.text("move")))
    return _rule(visit, match, "move", move)


@deed("replace", Proof.PASSWORD)
def _replace(visit: Visit) -> str:
    match, newcomer = _shown_match(visit), accounts.player(visit.home, plain(visit.text("new")))
    return _rule(visit, match, "replace", rulings.Replace(_seat(visit, match), newcomer))
