"""Starting a tournament's games: at its start, and whenever one of them ends."""

from collections.abc import Callable, Sequence

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import lobby, queries
from pbm._matches.actors import Server
from pbm._matches.change import Change
from pbm._matches.facts import Finished
from pbm._matches.match import Match
from pbm._matches.perform import perform
from pbm._records.options import split_options
from pbm._records.setup import game_named, read_options
from pbm._tournaments import round_robin, tournaments
from pbm._tournaments.tournaments import Tournament

#: A format. Given the entrants and the boards so far, it seats the games that are to start now.
Pairing = Callable[[Tournament, Sequence[User], Sequence[Match]], list[list[User]]]


def start(home: Home, tournament: Tournament) -> list[Match]:
    tournament.require_unstarted()
    if len(tournaments.entrants(home, tournament)) < 2:
        raise Refusal("A tournament needs two players at least.")
    tournament.started = home.now()
    tournament.save(home.db)
    return _start_games(home, tournament)


def react(change: Change) -> None:
    if change.match.tournament_id and change.has(Finished):
        _start_games(change.home, tournaments.by_id(change.home, change.match.tournament_id))


def _start_games(
    home: Home, tournament: Tournament, pair: Pairing = round_robin.pair
) -> list[Match]:
    game = game_named(tournament.game)
    options = read_options(game, split_options(tournament.options))
    players, boards = (
        tournaments.entrants(home, tournament),
        queries.of_tournament(home, tournament.id),
    )
    action = lobby.Start(tournament.id, tournament.name)
    return [
        perform(lobby.new_match(home, game, table, options), Server(), action).match
        for table in pair(tournament, players, boards)
    ]
