"""Round-robin tournaments, in which every game starts at once."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import notifications
from pbm._matches import lobby
from pbm._matches.match import Match, select
from pbm._records.setup import Setup, game_named, read_options
from pbm._store.database import Stored
from pbm._text import suggestion, table, wrap
from pbm.boards import Game

MAX_ENTRANTS = 16
_MARKS = {1: "1", 0.5: "=", 0: "0"}
LEGEND = (
    "1 win, = draw, 0 loss, * in play, - no result. Ties are broken by SB (Sonneborn-Berger: "
    "the points of those beaten, and half those of those drawn), then by the games between the "
    "tied players, then by wins."
)


class Tournament(Stored):
    table = "tournaments"
    name: str
    game: str
    options: str
    rounds: int
    started: float | None


@dataclass(frozen=True)
class Standing:
    place: int
    name: str
    points: float
    sonneborn_berger: float
    wins: int
    #: For each opponent's name, a mark and a board number for each game.
    games: Mapping[str, list[tuple[str, int]]]


def create(
    home: Home, name: str, game: type[Game], options: Mapping[str, float], rounds: int
) -> Tournament:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{1,29}", name):
        raise Refusal('A tournament\'s name is a letter, then 1 to 29 letters, digits, "-" or "_".')
    if home.db.value("SELECT 1 FROM tournaments WHERE name = ?", name):
        raise Refusal("There is a tournament of that name already.")
    setup = Setup(game, ("one", "other"), options, game.rules_version)
    setup.start()
    words = " ".join(setup.option_words)
    home.db.insert("tournaments", name=name, game=game.name, options=words, rounds=rounds)
    return named(home, name)


def every(home: Home) -> list[Tournament]:
    return [Tournament(row) for row in home.db.all("SELECT * FROM tournaments ORDER BY id DESC")]


def named(home: Home, name: str) -> Tournament:
    if row := home.db.one("SELECT * FROM tournaments WHERE name = ?", name):
        return Tournament(row)
    hint = suggestion(name, (tournament.name.lower() for tournament in every(home)))
    raise Refusal(f"There is no tournament of that name.{hint}")


def entrants(home: Home, tournament: Tournament) -> list[User]:
    sql = "SELECT users.* FROM entrants JOIN users ON id = user_id WHERE tournament_id = ?"
    return [User(row) for row in home.db.all(f"{sql} ORDER BY entrants.rowid", tournament.id)]


def enter(home: Home, tournament: Tournament, user: User) -> None:
    _refuse_if_started(tournament)
    if user.id == HOUSE:
        raise Refusal("The house does not play in tournaments.")
    home.db.run("INSERT OR IGNORE INTO entrants VALUES (?, ?)", tournament.id, user.id)
    if len(entrants(home, tournament)) > MAX_ENTRANTS:
        raise Refusal(f"{tournament.name} is full, with {MAX_ENTRANTS} players.")


def withdraw(home: Home, tournament: Tournament, user: User) -> None:
    _refuse_if_started(tournament)
    sql = "DELETE FROM entrants WHERE tournament_id = ? AND user_id = ?"
    home.db.run(sql, tournament.id, user.id)


def start(home: Home, tournament: Tournament) -> list[Match]:
    _refuse_if_started(tournament)
    players, game = entrants(home, tournament), game_named(tournament.game)
    if len(players) < 2:
        raise Refusal("A tournament needs two players at least.")
    options = read_options(game, tournament.options.split())
    for round_number in range(tournament.rounds):
        for one, other in combinations(range(len(players)), 2):
            # By parity, so that everyone moves first in half their games, give or take one.
            pair = [players[one], players[other]][:: 1 if (one + other + round_number) % 2 else -1]
            match = lobby.start(home, game, pair, options, tournament_id=tournament.id)
            match.notices.append(f'This game is part of the tournament "{tournament.name}".')
            notifications.announce(match, new=True)
    tournament.started = home.now()
    tournament.save(home.db)
    return boards(home, tournament)


def boards(home: Home, tournament: Tournament) -> list[Match]:
    return select(home, "WHERE tournament_id = ? ORDER BY id", tournament.id)


def stage(home: Home, tournament: Tournament) -> str:
    if not tournament.started:
        return "taking entries"
    sql = "SELECT 1 FROM matches WHERE tournament_id = ? AND +state = 'playing'"
    return "in play" if home.db.value(sql, tournament.id) else "finished"


def standings(home: Home, tournament: Tournament) -> list[Standing]:
    """The crosstable's rows, best first. A replacement plays for whoever began in that seat."""
    names = [user.name for user in entrants(home, tournament)]
    games: dict[str, dict[str, list[tuple[str, int]]]] = {name: defaultdict(list) for name in names}
    scores: dict[str, list[tuple[str, float]]] = {name: [] for name in names}
    for match in boards(home, tournament):
        pair = match.players.split()
        for seat, name, opponent in zip(match.seats, pair, pair[::-1], strict=True):
            mark = "-" if match.result else "*"
            if seat.place:
                score = 0.5 if match.result == "draw" else float(seat.place == 1)
                scores[name].append((opponent, score))
                mark = _MARKS[score]
            games[name][opponent].append((mark, match.board))
    points = {name: sum(score for _, score in scores[name]) for name in names}
    berger = {name: sum(points[who] * score for who, score in scores[name]) for name in names}
    wins = Counter(name for name in names for _, score in scores[name] if score == 1)

    def merit(name: str) -> tuple[float, ...]:
        level = (points[name], berger[name])
        direct = sum(score for who, score in scores[name] if (points[who], berger[who]) == level)
        return (*level, direct, wins[name])

    names.sort(key=merit, reverse=True)
    merits = [merit(name) for name in names]
    return [
        Standing(merits.index(mine) + 1, name, points[name], berger[name], wins[name], games[name])
        for name, mine in zip(names, merits, strict=True)
    ]


def crosstable(home: Home, tournament: Tournament) -> str:
    rows = standings(home, tournament)
    letters = [chr(ord("A") + n) for n in range(len(rows))]
    scores = [
        (row.place, letter, row.name, f"{row.points:g}", f"{row.sonneborn_berger:g}", row.wins)
        for letter, row in zip(letters, rows, strict=True)
    ]
    # Apart from the names, so that sixteen players still fit the width of a mail.
    grid = [
        [letter, *("".join(mark for mark, _ in row.games.get(o.name, ())) or "." for o in rows)]
        for letter, row in zip(letters, rows, strict=True)
    ]
    kind = "double" if tournament.rounds == 2 else "single"
    parts = [
        wrap(
            f"{tournament.name}: {game_named(tournament.game).title}, {kind} round robin, "
            f"{stage(home, tournament)}."
        ),
        table(["Place", "", "Player", "Points", "SB", "Wins"], scores, "Place Points SB Wins"),
    ]
    return "\n\n".join(
        parts + ([table(["", *letters], grid), wrap(LEGEND)] * bool(tournament.started))
    )


def _refuse_if_started(tournament: Tournament) -> None:
    if tournament.started:
        raise Refusal(f"{tournament.name} has started already.")
