"""What holds a tournament up, in words, with what a moderator can do about it."""

from datetime import UTC

from pbm._dates import said_day
from pbm._home import Home
from pbm._moderation import offered_actions
from pbm._moderation.problems import Problem
from pbm._moderation.reports import Report, when
from pbm._text import DAY, duration
from pbm._tournaments.hold_ups import Cause, HoldUp

_WHY = {
    Cause.VACATION: "{player} is on vacation",
    Cause.OVERDUE: "{player} is out of time, and automatic vacation puts off the forfeit",
    Cause.UNREACHABLE: "no mail reaches {player}",
    Cause.PAUSED: "a moderator has paused it",
    Cause.SILENT: "{player} has not moved",
}
_WAIT = 'You can wait, or decide the game with "pbm game rule {board} WINNER".'
_ADVICE = {
    Cause.VACATION: _WAIT,
    Cause.OVERDUE: _WAIT,
    Cause.UNREACHABLE: (
        'If you know another address, use "pbm user address {player} ADDRESS". Or decide the game '
        'with "pbm game rule {board} WINNER".'
    ),
    Cause.PAUSED: 'To let it go on, use "pbm game resume {board}".',
    Cause.SILENT: 'You can ask them to move, or decide it with "pbm game rule {board} WINNER".',
}
_ACTIONS = {Cause.PAUSED: ("resume", "rule", "cancel"), Cause.VACATION: ("extend", "rule")}


def facts(home: Home, hold_up: HoldUp) -> str:
    why = _WHY[hold_up.cause].format(player=hold_up.player)
    end = "It will not end by itself."
    if hold_up.until:
        day = said_day(hold_up.until, UTC)
        end = f"Without a move, {hold_up.player} forfeits on about {day}."
    if (waited := home.now() - hold_up.since) >= DAY:
        end = f"That game has waited {duration(waited)}. {end}"
    return f"{hold_up.tournament.name} is held up by {_board(hold_up)}, since {why}. {end}"


def problem(home: Home, hold_up: HoldUp) -> Problem:
    advice = _ADVICE[hold_up.cause].format(player=hold_up.player, board=_board(hold_up))
    return Problem(facts(home, hold_up), advice=advice)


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
