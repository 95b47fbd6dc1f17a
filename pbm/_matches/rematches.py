"""Playing a finished game's opponents again."""

from dataclasses import replace

from pbm._errors import Refusal
from pbm._matches import lobby, on_offer, openings, queries
from pbm._matches.actors import Player
from pbm._matches.match import Match, State
from pbm._matches.perform import perform


def running(match: Match) -> Match | None:
    """The rematch that is being played. Players often ask at once, and mean the same game."""
    return queries.rematch_in_play(match.home, match.id)


def start(match: Match, player: Player, comment: str = "") -> Match:
    """Challenge the same players under the same options. Each moves one seat up."""
    match.seat_of(player.user)  # called for its refusal
    if match.state is not State.OVER:
        raise Refusal(f"{match.title} is not over yet. A challenge starts a second game.")
    for seat in match.seats:
        if not match.is_filled(seat):
            raise Refusal(f"{seat.name} no longer plays here.")
    on_offer.require(match.home, match.setup.game)
    first, *others = (match.user_at(seat) for seat in match.seats)
    new = lobby.new_match(match.home, match.setup.game, [*others, first], match.setup.options)
    if opening := match.started_from:
        new = openings.from_opening(new, opening, match.rules)
    return perform(replace(new, rematch_of=match.id), player, lobby.Challenge(comment)).match
