"""Refusals that the player can get round. Mail and the web each add their own advice on how."""

from pbm._errors import Refusal


class MatchChanged(Refusal):
    """The match is no longer as the actor saw it."""


class NotYourTurn(Refusal):
    pass


class AlreadyMoved(Refusal):
    """A face-down move is in. Another must name its turn."""

    def __init__(self, turn: int) -> None:
        super().__init__("Your move for this turn is in already.")
        self.turn = turn


class SecondThought(Refusal):
    def __init__(self, turn: int) -> None:
        super().__init__(
            "This mail was written before your last move arrived, so it may be meant for that turn."
        )
        self.turn = turn


class AlreadyAgreed(Refusal):
    pass


class OfferIsOpen(Refusal):
    pass


class QueueIsFull(Refusal):
    pass


class NothingSubmitted(Refusal):
    pass


class NoFreeSeat(Refusal):
    pass
