"""What a game's page shows."""

import re
from collections.abc import Callable
from dataclasses import replace

from pbm._archive import site_review
from pbm._archive.site_reel import Reel
from pbm._matches import ratings
from pbm._matches.match import Match
from pbm._records.model import Record
from pbm._records.position import Position
from pbm._runtime.pacing import computed, listing
from pbm._tournaments import tournaments
from pbm._views.story import Moment, moments

_ADDRESS = re.compile(r"[\w.+%'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def story(match: Match, see: Callable[[Position], None] | None = None) -> list[Moment]:
    """`see` is shown the position of each moment."""
    record = public_record(match)

    def told(moment: Moment, position: Position) -> Moment:
        if see:
            see(position)
        return moment

    return computed(
        match.key("story"), listing(told(*m) for m in moments(record, whole_turns=True))
    )


def values(match: Match, told: list[Moment], reel: Reel) -> dict[str, object]:
    """For game.html. The reel holds the drawings of the last moments, or of them all."""
    position = match.position
    return {
        "match": match,
        "kind": match.setup.game,
        "teams": [[(match.seat_at(side), side) for side in team] for team in position.game.teams()],
        "ratings": ratings.changes_in(match),
        "tournament": match.tournament_id and tournaments.by_id(match.home, match.tournament_id),
        "moments": told,
        "diagram": reel.last_diagram,
        "reel": reel.packed(),
        "review": site_review.values(match.home, match),
    }


def public_record(match: Match) -> Record:
    """The record without any address that a signature has left in a public comment."""
    record = match.record()
    events = [
        replace(event, comment=_ADDRESS.sub("[address]", event.comment))
        if "@" in event.comment
        else event
        for event in record.events
    ]
    return replace(record, events=events)
