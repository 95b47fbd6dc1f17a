"""What the pages of tournaments show."""

from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.entries import why_closed
from pbm._views import tournament_words
from pbm._views.tournaments import tournament_view


def listing(home: Home) -> dict[str, object]:
    """The values for tournaments.html."""
    every = tournaments.newest_first(home)
    return {"events": [(event, tournament_words.kind(event.terms)) for event in every]}


def page(home: Home, name: str) -> dict[str, object] | None:
    """The values for tournament.html, or None if no tournament has that name."""
    if not (event := tournaments.find(home, name)):
        return None
    return {
        "event": event,
        "view": tournament_view(home, event),
        "marks": tournament_words.MARKS,
        "open": not why_closed(home, event),
    }
