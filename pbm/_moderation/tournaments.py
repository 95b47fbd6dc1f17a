"""Running tournaments."""

from collections.abc import Sequence

from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation import accounts, audit
from pbm._moderation.reports import Report, when
from pbm._moderation.telling import notify
from pbm._records.options import split_options
from pbm._records.setup import read_options
from pbm._store.rows import Page
from pbm._tournaments import running, tournaments
from pbm._tournaments.standings import standings
from pbm._tournaments.tournaments import Tournament
from pbm.boards import Game


def create(home: Home, name: str, game: type[Game], words: Sequence[str], rounds: int) -> None:
    """`words` are the games' options, and any first entrants."""
    options = read_options(game, [word for word in words if word.startswith("-")])
    with home.db.transaction():
        tournaments.create(home, name, game, options, rounds)
        audit.record(home, "tournament create", f"{name}: {game.name}")
        if entrants := [word for word in words if not word.startswith("-")]:
            enter(home, name, entrants)


def enter(home: Home, name: str, players: Sequence[str]) -> None:
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        for user in (accounts.player(home, player) for player in players):
            if not tournaments.has_entered(home, tournament, user):
                text = (
                    f'The moderator has entered {user.name} in the tournament "{tournament.name}".'
                )
                notify(home, user, "Tournament entry", text)
            tournaments.enter(home, tournament, user)
        audit.record(home, "tournament enter", f"{tournament.name}: {' '.join(players)}")


def withdraw(home: Home, name: str, player: str) -> None:
    with home.db.transaction():
        tournament, user = tournaments.named(home, name), accounts.person(home, player)
        if not tournaments.has_entered(home, tournament, user):
            raise Refusal(f"{user.name} has not entered {tournament.name}.")
        tournaments.withdraw(home, tournament, user)
        text = f'The moderator has withdrawn {user.name} from the tournament "{tournament.name}".'
        notify(home, user, "Tournament entry", text)
        audit.record(home, "tournament withdraw", f"{tournament.name}: {user.name}")


def start(home: Home, name: str) -> list[int]:
    """Start every game, and return their boards."""
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        matches = running.start(home, tournament)
        audit.record(home, "tournament start", tournament.name)
    return [match.board for match in matches]


def listing(home: Home, page: Page) -> list[Report]:
    return [_summary(home, each) for each in tournaments.newest_first(home, page)]


def details(home: Home, tournament: Tournament) -> Report:
    rows = [vars(row) for row in standings(home, tournament)]
    return _summary(home, tournament) | {"standings": rows}


def _summary(home: Home, tournament: Tournament) -> Report:
    return {
        "name": tournament.name,
        "game": tournament.game,
        "options": split_options(tournament.options),
        "rounds": tournament.rounds,
        "players": len(tournaments.entrants(home, tournament)),
        "stage": tournaments.stage(home, tournament),
        "started": when(tournament.started),
    }
