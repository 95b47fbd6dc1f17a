"""Draws and take-backs, which need the agreement of everyone still in the game."""

import json
from dataclasses import asdict, dataclass

from pbm._errors import Refusal
from pbm._matches import turns
from pbm._matches.match import Match, Seat
from pbm._text import counted


@dataclass
class Offer:
    #: The seats that agree, the one that made the offer first.
    seats: list[int]
    #: How many turns to take back; 0 offers a draw.
    turns: int
    made: float

    @property
    def what(self) -> str:
        return f"to take back {counted(self.turns, 'turn')}" if self.turns else "a draw"


def open_offer(match: Match) -> Offer | None:
    return Offer(**json.loads(match.offer)) if match.offer else None


def waiting_for(match: Match, offer: Offer) -> list[Seat]:
    return [seat for seat in match.seats if match.is_in(seat) and seat.number not in offer.seats]


def propose_draw(match: Match, seat: Seat) -> None:
    match.require_in_play(seat)
    if any(not other.is_person and match.is_in(other) for other in match.seats):
        match.notices.append(f"{seat.name} offered a draw. The house declines, and plays on.")
    elif (offer := open_offer(match)) and not offer.turns and seat.number not in offer.seats:
        accept(match, seat)  # two offers that crossed in the mail
    else:
        _open(match, seat, 0)


def propose_undo(match: Match, seat: Seat) -> None:
    """Ask to go back to just before this player's last move."""
    match.require_in_play(seat)
    count = 0
    for step in reversed(match.position.steps):
        if step.kind in ("undo", "replace"):
            continue
        if step.kind != "turn" or len(step.events) > 1:
            raise Refusal(
                "No take-back reaches across a draw, a deal, a revealed trick, a swap or a "
                "player's leaving."
            )
        count += 1
        if step.events[0].side == match.side_of(seat):
            _open(match, seat, count)
            return
    raise Refusal("You have no move to take back.")


def accept(match: Match, seat: Seat, written: float | None = None) -> None:
    offer = _answerable(match, seat, written)
    if seat.number in offer.seats:
        raise Refusal('You have agreed already. To withdraw, send "reject".')
    offer.seats.append(seat.number)
    match.notices.append(f"{seat.name} accepted.")
    _settle(match, offer)


def reject(match: Match, seat: Seat, written: float | None = None) -> None:
    offer = _answerable(match, seat, written)
    verb = "withdrew" if seat.number == offer.seats[0] else "rejected"
    match.notices.append(f"{seat.name} {verb} the proposal: {offer.what}.")
    match.offer = None


def _open(match: Match, seat: Seat, turns_back: int) -> None:
    if offer := open_offer(match):
        raise Refusal(f'A proposal is open already: {offer.what}. "accept" or "reject" settles it.')
    house = [other.number for other in match.seats if not other.is_person]
    _settle(match, Offer([seat.number, *house], turns_back, match.home.now()))


def _answerable(match: Match, seat: Seat, written: float | None) -> Offer:
    match.require_in_play(seat)
    if not (offer := open_offer(match)):
        raise Refusal("No draw or take-back is on offer. A move cancels an offer.")
    if written and written < offer.made - turns.CLOCK_SLACK:
        raise Refusal("This mail was written before the offer that is open now was made.")
    return offer


def _settle(match: Match, offer: Offer) -> None:
    if waiting_for(match, offer):
        match.offer = json.dumps(asdict(offer))
    else:
        turns.act(match, f"undo {offer.turns}" if offer.turns else "draw")
