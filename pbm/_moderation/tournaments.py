"""Running tournaments."""

from collections.abc import Sequence

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.queries import Page
from pbm._moderation import accounts, audit
from pbm._moderation.reports import Facts, when
from pbm._moderation.telling import notify
from pbm._records.setup import read_options
from pbm._tournaments import tournaments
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
            if not _has_entered(home, tournament, user.id):
                text = (
                    f'The moderator has entered {user.name} in the tournament "{tournament.name}".'
                )
                notify(home, user, "Tournament entry", text)
            tournaments.enter(home, tournament, user)
        audit.record(home, "tournament enter", f"{tournament.name}: {' '.join(players)}")


def withdraw(home: Home, name: str, player: str) -> None:
    with home.db.transaction():
        tournament, user = tournaments.named(home, name), accounts.person(home, player)
        if not _has_entered(home, tournament, user.id):
            raise Refusal(f"{user.name} has not entered {tournament.name}.")
        tournaments.withdraw(home, tournament, user)
        text = f'The moderator has withdrawn {user.name} from the tournament "{tournament.name}".'
        notify(home, user, "Tournament entry", text)
        audit.record(home, "tournament withdraw", f"{tournament.name}: {user.name}")


def _has_entered(home: Home, tournament: Tournament, user_id: int) -> bool:
    return any(user.id == user_id for user in tournaments.entrants(home, tournament))


def start(home: Home, name: str) -> list[int]:
    """Start every game, and return their boards."""
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        matches = tournaments.start(home, tournament)
        audit.record(home, "tournament start", tournament.name)
    return [match.board for match in matches]


def listing(home: Home, page: Page) -> list[Facts]:
    rows = home.db.all(f"SELECT * FROM tournaments ORDER BY id DESC {page.sql}")
    return [_summary(home, Tournament(row)) for row in rows]


def details(home: Home, tournament: Tournament) -> Facts:
    standings = [vars(row) for row in tournaments.standings(home, tournament)]
    return _summary(home, tournament) | {"standings": standings}


def _summary(home: Home, tournament: Tournament) -> Facts:
    return {
        "name": tournament.name,
        "game": tournament.game,
        "options": tournament.options.split(),
        "rounds": tournament.rounds,
        "players": len(tournaments.entrants(home, tournament)),
        "stage": tournaments.stage(home, tournament),
        "started": when(tournament.started),
    }
