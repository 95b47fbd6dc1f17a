"""A tournament's tables and bracket, as blocks."""

from collections.abc import Sequence

from pbm._text import listed
from pbm._tournaments.terms import Format
from pbm._views.blocks import Block, Heading, Table, paragraphs
from pbm._views.tournaments import Meeting, Ranking, TournamentView, meeting

#: More would not fit the width of a mail.
_MOST_IN_GRID = 16
_MOST_GAMES = 32


def heading(view: TournamentView) -> list[Block]:
    return paragraphs(f"{view.tournament.name}: {view.summary}", view.state)


def results(view: TournamentView, *, last_season: bool = False) -> list[Block]:
    """With `last_season`, a league's final tables come before the new ones."""
    rankings = [*(view.history[0] if last_season and view.history else ()), *view.rankings]
    blocks = [block for ranking in rankings for block in _ranking(ranking)]
    # A ladder has two short lists. Otherwise the table sums up all but the latest round.
    latest = view.rounds[: 2 if view.pairing.terms.format is Format.LADDER else 1]
    for title, meetings in (*view.bracket, *latest):
        if known := [each for each in meetings if each.entries]:
            blocks += [Heading(title), _meetings(known[:_MOST_GAMES])]
    lists = (f"{title}: {listed(names)}." for title, names in view.others.items())
    return blocks + paragraphs(*lists, view.legend)


def games_of(view: TournamentView, entry: str | None) -> list[Block]:
    """One entry's latest, or with None all that are in play, where the tables show no boards."""
    if view.bracket or (view.rounds and entry is None):
        return []
    pairing = view.pairing
    games = pairing.in_play if entry is None else [g for g in pairing.games if entry in g.entries]
    shown = [meeting(game) for game in (games if entry is None else games[-_MOST_GAMES:])]
    return [Heading("Your games" if entry else "In play"), _meetings(shown)] if shown else []


def _ranking(ranking: Ranking) -> list[Block]:
    rows, title = ranking.rows, Heading(ranking.title) if ranking.title else None
    right = " ".join(["Place", *ranking.columns])
    if not ranking.crossed or len(rows) > _MOST_IN_GRID:
        plain = [(str(row.place), row.name, *ranking.figures(row)) for row in rows]
        return paragraphs(title, Table(["Place", "Player", *ranking.columns], plain, right))
    lettered = {chr(ord("A") + n): row for n, row in enumerate(rows)}
    scores = [
        (str(row.place), key, row.name, *ranking.figures(row)) for key, row in lettered.items()
    ]
    # Apart from the names, so that sixteen players still fit the width of a mail.
    grid = [
        [letter, *("".join(mark for mark, _ in row.games.get(o.name, ())) or "." for o in rows)]
        for letter, row in lettered.items()
    ]
    table = Table(["Place", "", "Player", *ranking.columns], scores, right)
    return paragraphs(title, table, Table(["", *lettered], grid))


def _meetings(meetings: Sequence[Meeting]) -> Table:
    rows = [
        (" ".join(map(str, each.boards)), " v ".join(each.entries), each.result)
        for each in meetings
    ]
    return Table(["Board", "Players", "Result"], rows)
