"""What holds a tournament up, in words, with what a moderator can do about it."""

from collections.abc import Iterable
from datetime import UTC

from pbm._dates import said_day
from pbm._home import Home
from pbm._moderation import offered_actions
from pbm._moderation.problems import Problem
from pbm._moderation.reports import Report, when
from pbm._text import DAY, duration, listed
from pbm._tournaments.hold_ups import Cause, HoldUp

_WHY = {
    Cause.VACATION: "{player} is on vacation",
    Cause.OVERDUE: "{player} is out of time, and automatic vacation puts off the forfeit",
    Cause.UNREACHABLE: "no mail reaches {player}",
    Cause.PAUSED: "a moderator has paused {it}",
    Cause.SILENT: "{player} has not moved",
}
_WAIT = 'You can wait, or decide {game} with "pbm game rule {board} WINNER".'
_ADVICE = {
    Cause.VACATION: _WAIT,
    Cause.OVERDUE: _WAIT,
    Cause.UNREACHABLE: (
        'If you know another address, use "pbm user address {player} ADDRESS". Or decide {game} '
        'with "pbm game rule {board} WINNER".'
    ),
    Cause.PAUSED: 'To let {game} go on, use "pbm game resume {board}".',
    Cause.SILENT: 'You can ask them to move, or decide {game} with "pbm game rule {board} WINNER".',
}
_ACTIONS = {Cause.PAUSED: ("resume", "rule", "cancel"), Cause.VACATION: ("extend", "rule")}


def facts(home: Home, *alike: HoldUp) -> str:
    """Of one game, or of several that wait for one player for one cause."""
    first, several = alike[0], len(alike) > 1
    why = _WHY[first.cause].format(player=first.player, it="them" if several else "it")
    end = "They will not end by themselves." if several else "It will not end by itself."
    if ends := sorted(each.until for each in alike if each.until):
        soonest, latest = said_day(ends[0], UTC), said_day(ends[-1], UTC)
        day = f"on about {latest}" if soonest == latest else f"between about {soonest} and {latest}"
        end = f"Without a move, {first.player} forfeits {day}."
    if (waited := home.now() - min(each.since for each in alike)) >= DAY:
        end = f"{'The slowest' if several else 'That game'} has waited {duration(waited)}. {end}"
    boards = listed(map(_board, sorted(alike, key=lambda each: each.match.board)))
    return f"{first.tournament.name} is held up by {boards}, since {why}. {end}"


def problem(home: Home, *alike: HoldUp) -> Problem:
    first = alike[0]
    board, game = (f"{first.match.game} BOARD", "a") if alike[1:] else (_board(first), "the")
    advice = _ADVICE[first.cause].format(player=first.player, board=board, game=f"{game} game")
    return Problem(facts(home, *alike), advice=advice)


def by_player(home: Home, held: Iterable[HoldUp]) -> list[Problem]:
    """One for all the games of a tournament that wait for a player in the same way."""
    groups: dict[object, list[HoldUp]] = {}
    for each in held:
        key = each.tournament.id, each.player, each.cause, each.until is None
        groups.setdefault(key, []).append(each)
    return [problem(home, *alike) for alike in groups.values()]


def actions(hold_up: HoldUp) -> list[str]:
    return offered_actions.for_match(hold_up.match, *_ACTIONS.get(hold_up.cause, ()))


def report(hold_up: HoldUp) -> Report:
    return {
        "tournament": hold_up.tournament.name,
        "game": hold_up.match.game,
        "board": hold_up.match.board,
        "player": hold_up.player,
        "cause": hold_up.cause,
        "since": when(hold_up.since),
        "until": when(hold_up.until),
    }


def _board(hold_up: HoldUp) -> str:
    return f"{hold_up.match.game} {hold_up.match.board}"
