"""What the pages of tournaments show."""

from pbm._errors import Refusal
from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.standings import standings
from pbm._views.crosstables import LEGEND


def listing(home: Home) -> dict[str, object]:
    """The values for tournaments.html."""
    every = tournaments.newest_first(home)
    return {"events": [(event, tournaments.stage(home, event)) for event in every]}


def page(home: Home, name: str) -> dict[str, object] | None:
    """The values for tournament.html, or None if no tournament has that name."""
    try:
        event = tournaments.named(home, name)
    except Refusal:
        return None
    stage, rows = tournaments.stage(home, event), standings(home, event)
    return {"event": event, "stage": stage, "rows": rows, "legend": LEGEND}
