"""What the pages of tournaments show."""

from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.entries import why_closed
from pbm._views import tournament_words
from pbm._views.tournaments import tournament_view


def listing(home: Home) -> dict[str, object]:
    """The values for tournaments.html."""
    every = tournaments.newest_first(home)
    return {"tournaments": [(each, tournament_words.kind(each.terms)) for each in every]}


def page(home: Home, name: str) -> dict[str, object] | None:
    """The values for tournament.html, or None if no tournament has that name."""
    if not (tournament := tournaments.find(home, name)):
        return None
    return {
        "tournament": tournament,
        "view": tournament_view(home, tournament),
        "marks": tournament_words.MARKS,
        "open": not why_closed(home, tournament),
    }
