"""Advice on what to do after a refusal, in terms of mail commands."""

from pbm._matches import refusals


def advice(error: Exception) -> str:
    match error:
        case refusals.NotYourTurn():
            return (
                'The command "queue" keeps a move until your turn comes, and "chat" sends words '
                "without a move."
            )
        case refusals.AlreadyMoved(turn=turn):
            return f"To change it, reply to this mail, or put #{turn} straight after the new move."
        case refusals.SecondThought(turn=turn):
            return f"To play it now, reply to this mail, or put #{turn} after it."
        case refusals.AlreadyAgreed():
            return 'To withdraw, send "reject".'
        case refusals.OfferIsOpen():
            return '"accept" or "reject" settles it.'
        case refusals.QueueIsFull():
            return 'Queue "off" to drop them.'
        case refusals.NothingSubmitted():
            return 'Use "submit" first.'
        case refusals.NoFreeSeat():
            return '"list" shows the open boards.'
    return ""
