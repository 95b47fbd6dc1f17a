"""What the pages of tournaments show."""

from datetime import UTC, tzinfo

from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.entries import why_closed
from pbm._tournaments.tournaments import Tournament
from pbm._views import tournament_words
from pbm._views.tournaments import tournament_view


def listing(home: Home) -> dict[str, object]:
    """The values for tournaments.html."""
    every = tournaments.newest_first(home)
    return {"tournaments": [(each, tournament_words.kind(each.terms)) for each in every]}


def page(home: Home, tournament: Tournament, zone: tzinfo = UTC) -> dict[str, object]:
    """The values for tournament.html."""
    return {
        "tournament": tournament,
        "view": tournament_view(home, tournament),
        "progress": tournament_words.progress(tournament, zone),
        "marks": tournament_words.MARKS,
        "open": not why_closed(home, tournament),
    }
