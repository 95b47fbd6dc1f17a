"""Draws and take-backs, which need the agreement of everyone still in the game."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from pbm._accounts import blocking, limits
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._matches import turns
from pbm._matches.change import Action, Change
from pbm._matches.facts import Accepted, HouseDeclinedDraw, Offered, Rejected
from pbm._matches.match import Match, Seat, State
from pbm._matches.refusals import AlreadyAgreed, OfferIsOpen
from pbm._matches.turns import InPlaceOfMove
from pbm._records.model import Act
from pbm._text import counted


@dataclass
class Offer:
    #: The seats that agree, the one that made the offer first.
    seats: list[int]
    #: How many turns to take back; 0 offers a draw.
    turns: int
    made: float
    #: All who must agree block its maker. They get no mail, so their last board stays good.
    quiet: bool = False


def open_offer(match: Match) -> Offer | None:
    return Offer(**json.loads(match.offer)) if match.offer else None


def waiting_for(match: Match, offer: Offer) -> list[Seat]:
    return [seat for seat in match.seats if match.is_in(seat) and seat.number not in offer.seats]


def terms(turns_back: int) -> str:
    return f"to take back {counted(turns_back, 'turn')}" if turns_back else "a draw"


class OfferDraw(InPlaceOfMove):
    def apply(self, change: Change) -> None:
        super().apply(change)
        match, seat = change.match, change.seat
        if any(not other.is_person and match.is_in(other) for other in match.seats):
            change.note(HouseDeclinedDraw(seat.name))
        elif (offer := open_offer(match)) and not offer.turns and seat.number not in offer.seats:
            _agree(change, offer)  # two offers that crossed in the mail
        else:
            _open(change, 0)


@frozen
class WithDrawOffer(Action):
    """A move and then an offer of a draw, so that the others get both in one letter.

    The move stands even if the offer cannot be made.
    """

    move: Action

    def apply(self, change: Change) -> None:
        self.move.apply(change)
        if not change.match.position.over:
            with suppress(Refusal):
                OfferDraw().apply(change)


class OfferTakeBack(InPlaceOfMove):
    """Ask to go back to just before this player's last move."""

    def apply(self, change: Change) -> None:
        super().apply(change)
        change.match.require_unpaused()
        _open(change, _turns_back(change.match, change.seat))


def may_take_back(match: Match, seat: Seat) -> bool:
    try:
        return _turns_back(match, seat) > 0
    except Refusal:
        return False


def _turns_back(match: Match, seat: Seat) -> int:
    if match.has_secrets:
        raise Refusal("A game with secrets has no take-backs: what was seen stays known.")
    count = 0
    for step in reversed(match.position.steps):
        if step.is_only_a_note:
            continue
        if not step.is_turn or len(step.events) > 1:
            raise Refusal(
                "No take-back reaches across a roll, a draw, a deal, a revealed trick, a swap or "
                "a player's leaving."
            )
        count += 1
        if step.events[0].side == match.side_of(seat):
            return count
    raise Refusal("You have no move to take back.")


class Accept(InPlaceOfMove):
    """Agree to the open offer or, with none, to the challenge that began the game."""

    def apply(self, change: Change) -> None:
        super().apply(change)
        if is_challenged(change.match, change.seat):
            _accept_challenge(change)
            return
        _require_no_move_meant(change)
        offer = _answerable(change.match, self.written)
        if change.seat.number in offer.seats:
            raise AlreadyAgreed("You have agreed already.")
        if offer.turns:
            change.match.require_unpaused()
        _agree(change, offer)


class Reject(InPlaceOfMove):
    def apply(self, change: Change) -> None:
        super().apply(change)
        _require_no_move_meant(change)
        offer, seat = _answerable(change.match, self.written), change.seat
        own = seat.number == offer.seats[0]
        change.note(Rejected(seat.name, offer.turns, own, quiet=own and offer.quiet))
        change.match.offer = None


class Decline(Reject):
    """Turn down the open offer or, with none, the game. It never resigns one that has begun."""

    def apply(self, change: Change) -> None:
        match, seat = change.match, change.seat
        if match.offer or asked_by_game(match, seat):
            super().apply(change)
        elif seat.moved or not turns.leaving_voids(match):
            match.require_in_play(seat)
            raise Refusal("Nothing is on offer, and this game can no longer be declined.")
        else:
            turns.Resign(self.comment, self.turn).apply(change)


def is_challenged(match: Match, seat: Seat) -> bool:
    """Whether a challenge is the one thing that waits for this player's answer."""
    is_asked = match.unanswered_for not in (None, seat.user_id)
    return is_asked and not (seat.moved or seat.accepted or match.offer)


def asked_by_game(match: Match, seat: Seat) -> tuple[str, str] | None:
    """The moves for yes and no, if nothing but the game asks this player, as with a double."""
    if match.state is not State.PLAYING or match.offer or is_challenged(match, seat):
        return None
    side, position = match.side_of(seat), match.position
    return position.seen_by(side).game.yes_and_no(side) if side in position.to_move else None


def move_for_word(match: Match, seat: Seat, word: str) -> str:
    """The move that "accept", "reject" or "decline" means in a reply to that question, or ""."""
    word = word.lower()
    moves = asked_by_game(match, seat) if word in ("accept", "reject", "decline") else None
    return moves[word != "accept"] if moves else ""


def _require_no_move_meant(change: Change) -> None:
    """A command may have been written for an offer that has lapsed, so it plays no move."""
    if moves := asked_by_game(change.match, change.seat):
        raise Refusal('To answer the last move, play "{}" or "{}".'.format(*moves))


def _accept_challenge(change: Change) -> None:
    match = change.match
    change.note(Accepted(change.seat.name))
    change.seat.accepted = True
    if not any(seat.is_person and is_challenged(match, seat) for seat in match.seats):
        match.unanswered_for = None


def _open(change: Change, turns_back: int) -> None:
    match, seat = change.match, change.seat
    if offer := open_offer(match):
        raise OfferIsOpen(f"A proposal is open already: {terms(offer.turns)}.")
    home, position = change.home, match.position
    turn = seat.id, position.turn, position.take_backs
    first = limits.OFFERS_IN_A_TURN.add(home, *turn) == 1
    if limits.OFFERS_IN_A_TURN.is_spent(home, *turn, extra=1):
        raise Refusal("Each player can make one offer a turn, and you have made yours.")
    house = [other.number for other in match.seats if not other.is_person]
    offer = Offer([seat.number, *house], turns_back, home.now())
    asked = waiting_for(match, offer)
    # A quiet offer sends no mail, so "accept" means the challenge only if it can mean nothing else.
    if asked and first and match.unanswered_for is None:
        offer.quiet = all(blocking.blocks(home, other.user_id, seat.user_id) for other in asked)
    change.note(Offered(seat.name, turns_back, offer.quiet))
    _keep_or_carry_out(change, offer)


def _answerable(match: Match, written: float | None) -> Offer:
    if not (offer := open_offer(match)):
        raise Refusal("No draw or take-back is on offer. A move cancels an offer.")
    if written and turns.is_before(match.home, written, offer.made):
        raise Refusal("This mail was written before the offer that is open now was made.")
    return offer


def _agree(change: Change, offer: Offer) -> None:
    offer.seats.append(change.seat.number)
    change.note(Accepted(change.seat.name))
    _keep_or_carry_out(change, offer)


def _keep_or_carry_out(change: Change, offer: Offer) -> None:
    if waiting_for(change.match, offer):
        change.match.offer = json.dumps(asdict(offer))
    elif offer.turns:
        turns.act(change, Act.UNDO, offer.turns)
    else:
        turns.act(change, Act.DRAW)
