"""The tournaments that a fault in pairing has stopped."""

import json

from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.tournaments import Tournament

_FAILING = "failing tournaments"


def note(home: Home, tournament_id: int) -> None:
    home.db.remember(_FAILING, json.dumps([*_failing(home), tournament_id]))


def clear(home: Home, tournament_id: int) -> None:
    if tournament_id in (failing := _failing(home)):
        home.db.remember(_FAILING, json.dumps([*failing - {tournament_id}]))


def stopped(home: Home) -> list[Tournament]:
    found = (tournaments.by_id(home, each) for each in sorted(_failing(home)))
    return [tournament for tournament in found if not tournament.is_over]


def _failing(home: Home) -> set[int]:
    return set(json.loads(home.db.recall(_FAILING, "[]")))
