"""A tournament's tables, rounds and bracket as data, for a letter and for a page alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from pbm._accounts import users
from pbm._frozen import frozen
from pbm._home import Home
from pbm._tournaments import entries, tournaments
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats.knockout import Knockout, Tie
from pbm._tournaments.formats.league import League, changing_places
from pbm._tournaments.formats.pairing import Pairing
from pbm._tournaments.standings import Standing
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Tournament
from pbm._views import tournament_words
from pbm.boards._registry import stored_game

BYE = "bye"
#: By title. A ladder has no points.
_COLUMNS: dict[str, Callable[[Standing], float]] = {
    "Points": lambda row: row.points,
    "Games": lambda row: row.played,
    "Opp": lambda row: row.buchholz,
    "SB": lambda row: row.sonneborn_berger,
    "Wins": lambda row: row.wins,
}
_SHOWN = {Format.SWISS: "Points Opp SB Wins", Format.LADDER: "Games Wins"}


@frozen
class Ranking:
    title: str
    rows: Sequence[Standing]
    columns: Sequence[str]
    #: Everyone in it meets everyone, so a grid can show their games.
    crossed: bool = False
    #: In a league, "up" or "down" for those who change division after this season.
    goes: Mapping[str, str] = field(default_factory=dict)

    def figures(self, row: Standing) -> list[str]:
        return [f"{round(_COLUMNS[title](row), 2):g}" for title in self.columns]


class Meeting(NamedTuple):
    """A game, a bye, or a tie of a bracket that may still lack its players."""

    entries: Sequence[str]
    winners: Sequence[str]
    #: Such as "alice won" or "in play".
    result: str
    boards: Sequence[int]


class Round(NamedTuple):
    title: str
    meetings: Sequence[Meeting]


@dataclass
class TournamentView:
    tournament: Tournament
    pairing: Pairing
    #: Such as "Octex, double round robin, in play."
    summary: str
    #: How it stands, and its dates.
    progress: str
    about: Sequence[str]
    tie_breaks: str = ""
    rankings: Sequence[Ranking] = ()
    #: A league's, for each earlier season from the latest.
    history: Sequence[Sequence[Ranking]] = ()
    #: The latest first.
    rounds: Sequence[Round] = ()
    bracket: Sequence[Round] = ()
    #: Lists of names, by their titles.
    others: dict[str, list[str]] = field(default_factory=dict)


def tournament_view(home: Home, tournament: Tournament) -> TournamentView:
    pairing, terms = entries.pairing_of(home, tournament), tournament.terms
    title = game.title if (game := stored_game(tournament.game_key)) else tournament.game
    view = TournamentView(
        tournament,
        pairing,
        f"{title}, {tournament_words.kind(terms)}, {tournament.stage}.",
        tournament_words.progress(tournament),
        tournament_words.about(home, tournament),
    )
    alone = [each.user_id for each in tournaments.entrants(home, tournament) if not each.entry]
    others = {
        "Entered": [] if tournament.started else list(pairing.entries),
        "Without a partner": [users.by_id(home, user_id).name for user_id in alone],
        "Withdrawn": [entry for entry in pairing.entries if entry in pairing.withdrawn],
    }
    if tournament.started:
        view.tie_breaks = tournament_words.tie_breaks(terms)
        _add_results(view, others)
    view.others = {title: names for title, names in others.items() if names}
    return view


def _add_results(view: TournamentView, others: dict[str, list[str]]) -> None:
    pairing = view.pairing
    terms = pairing.terms
    columns = _SHOWN.get(terms.format, "Points SB Wins").split()
    if isinstance(pairing, Knockout):
        view.bracket = [
            Round(pairing.round_name(number).capitalize(), [_tie(tie) for tie in ties])
            for number, ties in enumerate(pairing.bracket(), 1)
        ]
    elif isinstance(pairing, League):
        view.rankings, *view.history = (
            _divisions(view.tournament, pairing, season, columns)
            for season in range(pairing.season, 0, -1)
        )
        playing = {row.name for ranking in view.rankings for row in ranking.rows}
        others["From next season"] = [entry for entry in pairing.active if entry not in playing]
    else:
        crossed = terms.format is Format.ROUND_ROBIN and not terms.at_tables
        view.rankings = [Ranking("", pairing.standings(), columns, crossed)]
        if terms.format is Format.LADDER:
            over = [game for game in pairing.games if game.ended]
            over.sort(key=lambda game: game.ended or (), reverse=True)
            both = (_round("Challenges in play", pairing.in_play), _round("Results", over))
            view.rounds = [each for each in both if each.meetings]
        elif not crossed:
            rounds = groupby(pairing.fixtures, lambda fixture: fixture.round)
            view.rounds = [_round(f"Round {number}", own) for number, own in rounds][::-1]


def _divisions(
    tournament: Tournament, league: League, season: int, columns: Sequence[str]
) -> list[Ranking]:
    """An earlier season marks who did go up or down, and this one who would as it stands."""
    tables = [division.standings() for division in league.divisions(season)]
    goes: dict[str, str] = {}
    if season < league.season:
        later = enumerate(league.divisions(season + 1))
        went = {entry: number for number, division in later for entry in division.entries}
        for number, table in enumerate(tables):
            moved = (row.name for row in table if went.get(row.name, number) != number)
            goes |= {name: "up" if went[name] < number else "down" for name in moved}
    elif not (league.is_last_season or tournament.is_over):
        for upper, lower in pairwise(tables):
            moving = changing_places(upper, lower)
            goes |= {row.name: "down" for row in upper[-moving:]}
            goes |= {row.name: "up" for row in lower[:moving]}
    return [
        Ranking(f"Season {season}, division {number}", table, columns, True, goes)
        for number, table in enumerate(tables, 1)
    ]


def _round(title: str, fixtures: Iterable[Fixture]) -> Round:
    return Round(title, [meeting(fixture) for fixture in fixtures])


def meeting(fixture: Fixture) -> Meeting:
    places = fixture.places
    first = [entry for entry in fixture.entries if places and fixture.place_of(entry) == 1]
    if fixture.kind is Kind.BYE:
        result = BYE
    elif not places:
        result = "in play" if fixture.in_play else "no result"
    elif len(first) == len(places):
        result, first = "drawn", []
    elif len(places) == 2:
        result = f"{first[0]} won{' unplayed' * (fixture.kind is Kind.WALKOVER)}"
    else:
        in_order = sorted(fixture.entries, key=fixture.place_of)
        result = ", ".join(f"{fixture.place_of(entry)}. {entry}" for entry in in_order)
    return Meeting(fixture.entries, first, result, [fixture.board] if fixture.board else [])


def _tie(tie: Tie) -> Meeting:
    results = [meeting(fixture).result for fixture in tie.fixtures]
    last = tie.fixtures[-1] if tie.fixtures else None
    if last and last.kind is Kind.BYE and len(last.entries) < len(tie.entries):
        results[-1] = "walkover"
    elif last and last.kind is Kind.GAME and tie.through and len(set(last.places)) < 2:
        results.append("decided by seed")
    boards = [fixture.board for fixture in tie.fixtures if fixture.board]
    return Meeting(tie.entries, tie.through or (), "; ".join(results) or "to come", boards)
