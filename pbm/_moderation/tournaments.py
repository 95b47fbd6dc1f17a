"""Running tournaments."""

from collections.abc import Sequence

from pbm._errors import Refusal
from pbm._moderation import audit, users
from pbm._moderation.facts import Facts, when
from pbm._moderation.telling import notify
from pbm._play import tournaments
from pbm._play.listing import Page
from pbm._play.tournaments import Tournament
from pbm._records.setup import read_options
from pbm._server import Server
from pbm.boards import Game


def create(server: Server, name: str, game: type[Game], words: Sequence[str], rounds: int) -> None:
    """`words` are the games' options, and any first entrants."""
    options = read_options(game, [word for word in words if word.startswith("-")])
    with server.db.transaction():
        tournaments.create(server, name, game, options, rounds)
        audit.record(server, "tournament create", f"{name}: {game.name}")
        if entrants := [word for word in words if not word.startswith("-")]:
            enter(server, name, entrants)


def enter(server: Server, name: str, players: Sequence[str]) -> None:
    with server.db.transaction():
        tournament = tournaments.named(server, name)
        for user in (users.player(server, player) for player in players):
            if not _has_entered(server, tournament, user.id):
                text = (
                    f'The moderator has entered {user.name} in the tournament "{tournament.name}".'
                )
                notify(server, user, "Tournament entry", text)
            tournaments.enter(server, tournament, user)
        audit.record(server, "tournament enter", f"{tournament.name}: {' '.join(players)}")


def withdraw(server: Server, name: str, player: str) -> None:
    with server.db.transaction():
        tournament, user = tournaments.named(server, name), users.person(server, player)
        if not _has_entered(server, tournament, user.id):
            raise Refusal(f"{user.name} has not entered {tournament.name}.")
        tournaments.withdraw(server, tournament, user)
        text = f'The moderator has withdrawn {user.name} from the tournament "{tournament.name}".'
        notify(server, user, "Tournament entry", text)
        audit.record(server, "tournament withdraw", f"{tournament.name}: {user.name}")


def _has_entered(server: Server, tournament: Tournament, user_id: int) -> bool:
    return any(user.id == user_id for user in tournaments.entrants(server, tournament))


def start(server: Server, name: str) -> list[int]:
    """Start every game, and return their boards."""
    with server.db.transaction():
        tournament = tournaments.named(server, name)
        matches = tournaments.start(server, tournament)
        audit.record(server, "tournament start", tournament.name)
    return [match.board for match in matches]


def listing(server: Server, page: Page) -> list[Facts]:
    rows = server.db.all(f"SELECT * FROM tournaments ORDER BY id DESC {page.sql}")
    return [_summary(server, Tournament(row)) for row in rows]


def details(server: Server, tournament: Tournament) -> Facts:
    standings = [vars(row) for row in tournaments.standings(server, tournament)]
    return _summary(server, tournament) | {"standings": standings}


def _summary(server: Server, tournament: Tournament) -> Facts:
    return {
        "name": tournament.name,
        "game": tournament.game,
        "options": tournament.options.split(),
        "rounds": tournament.rounds,
        "players": len(tournaments.entrants(server, tournament)),
        "stage": tournaments.stage(server, tournament),
        "started": when(tournament.started),
    }
