"""A tournament's tables and bracket, as blocks."""

from collections.abc import Sequence

from pbm._text import listed
from pbm._tournaments.standings import Standing
from pbm._tournaments.terms import Format
from pbm._views.blocks import Block, Heading, Table, paragraphs
from pbm._views.tournament_words import MARKS
from pbm._views.tournaments import BYE, Meeting, Ranking, TournamentView, meeting

#: More would not fit the width of a mail.
_MOST_IN_GRID = 16
_MOST_GAMES = 32


def heading(view: TournamentView) -> list[Block]:
    return paragraphs(f"{view.tournament.name}: {view.summary}", view.progress)


def results(view: TournamentView) -> list[Block]:
    """Until a league's season has a result, the final tables of the last one come first."""
    is_new = view.history and not any(row.played for each in view.rankings for row in each.rows)
    rankings = [*(view.history[0] if is_new else ()), *view.rankings]
    blocks = [block for ranking in rankings for block in _ranking(ranking)]
    # A ladder has two short lists. Otherwise the table sums up all but the latest round.
    latest = view.rounds[: 2 if view.pairing.terms.format is Format.LADDER else 1]
    for title, meetings in (*view.bracket, *latest):
        if known := [each for each in meetings if each.entries]:
            byes = [entry for each in known if each.result == BYE for entry in each.entries]
            games = [each for each in known if each.result != BYE][:_MOST_GAMES]
            table = _meetings(games) if games else None
            blocks += paragraphs(Heading(title), table, f"Bye: {listed(byes)}." if byes else "")
    lists = (f"{title}: {listed(names)}." for title, names in view.others.items())
    return blocks + paragraphs(*lists, MARKS * any(map(_has_grid, rankings)), view.tie_breaks)


def games_of(view: TournamentView, entry: str | None) -> list[Block]:
    """One entry's latest, or with None all that are in play, where the tables show no boards."""
    if view.bracket or (view.rounds and entry is None):
        return []
    pairing = view.pairing
    games = pairing.in_play if entry is None else [g for g in pairing.games if entry in g.entries]
    shown = [meeting(game) for game in (games if entry is None else games[-_MOST_GAMES:])]
    return [Heading("Your games" if entry else "In play"), _meetings(shown)] if shown else []


def _has_grid(ranking: Ranking) -> bool:
    return ranking.crossed and len(ranking.rows) <= _MOST_IN_GRID


def _ranking(ranking: Ranking) -> list[Block]:
    rows, title = ranking.rows, Heading(ranking.title) if ranking.title else None
    columns = [*ranking.columns, *["Goes"] * bool(ranking.goes)]

    def figures(row: Standing) -> list[str]:
        return [*ranking.figures(row), *[ranking.goes.get(row.name, "")] * bool(ranking.goes)]

    right = " ".join(["Place", *ranking.columns])
    if not _has_grid(ranking):
        plain = [(str(row.place), row.name, *figures(row)) for row in rows]
        return paragraphs(title, Table(["Place", "Player", *columns], plain, right))
    lettered = {chr(ord("A") + n): row for n, row in enumerate(rows)}
    scores = [(str(row.place), key, row.name, *figures(row)) for key, row in lettered.items()]
    # Apart from the names, so that sixteen players still fit the width of a mail.
    grid = [
        [letter, *("".join(mark for mark, _ in row.games.get(o.name, ())) or "." for o in rows)]
        for letter, row in lettered.items()
    ]
    table = Table(["Place", "", "Player", *columns], scores, right)
    return paragraphs(title, table, Table(["", *lettered], grid))


def _meetings(meetings: Sequence[Meeting]) -> Table:
    rows = [
        (" ".join(map(str, each.boards)), " v ".join(each.entries), each.result)
        for each in meetings
    ]
    return Table(["Board", "Players", "Result"], rows)
