"""A tournament's standings, as blocks."""

from pbm._home import Home
from pbm._records.setup import game_named
from pbm._tournaments import tournaments
from pbm._tournaments.standings import standings
from pbm._tournaments.tournaments import Tournament
from pbm._views.blocks import Block, Table, paragraphs

LEGEND = (
    "1 win, = draw, 0 loss, * in play, - no result. Ties are broken by SB (Sonneborn-Berger: "
    "the points of those beaten, and half those of those drawn), then by the games between the "
    "tied players, then by wins."
)


def crosstable(home: Home, tournament: Tournament) -> list[Block]:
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
    games = paragraphs(Table(["", *letters], grid), LEGEND) if tournament.started else []
    return paragraphs(
        f"{tournament.name}: {game_named(tournament.game).title}, {kind} round robin, "
        f"{tournaments.stage(home, tournament)}.",
        Table(["Place", "", "Player", "Points", "SB", "Wins"], scores, "Place Points SB Wins"),
        *games,
    )
