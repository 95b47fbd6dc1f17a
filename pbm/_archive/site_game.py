"""What a game's page shows."""

import re
from dataclasses import replace

from pbm._archive import site_review
from pbm._archive.site_frames import Replay
from pbm._matches import ratings
from pbm._matches.match import Match
from pbm._records.foreign import format_names
from pbm._records.model import Record
from pbm._records.sealing import PUBLIC
from pbm._runtime.time_slicing import computed, listing
from pbm._tournaments import tournaments
from pbm._views.story import Moment, moments

_ADDRESS = re.compile(r"[\w.+%'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def story(match: Match) -> list[Moment]:
    told = (moment for moment, _ in moments(public_record(match), whole_turns=True))
    return computed(match.key("story"), listing(told))


def values(match: Match, replay: Replay, viewer: str = PUBLIC) -> dict[str, object]:
    """For game.html. `viewer` is the side that the drawings face."""
    return {
        "match": match,
        "kind": match.setup.game,
        "formats": format_names(match.setup.game),
        "teams": [[(match.seats[seat], side) for seat, side in team] for team in replay.teams],
        "ratings": ratings.changes_in(match),
        "tournament": match.tournament_id and tournaments.by_id(match.home, match.tournament_id),
        "moments": replay.moments,
        "diagram": replay.last_diagram,
        "frames": replay.frames,
        "review": site_review.values(match, viewer, pictures=replay.has_pictures),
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
