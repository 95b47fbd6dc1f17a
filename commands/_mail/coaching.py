"""Learning from the house: a hint during a game against it, and a review after any game."""

from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._reviews import hints, mailing, reviews
from pbm._text import counted
from pbm.commands._mail.table import Call, verb

#: Behind fewer than this, a review comes too soon for a mail that announces it to be of use.
_LONG_QUEUE = 3


@verb("Playing", "GAME hint BOARD USER PASSWORD", "octex hint 101 alice s3cret")
def hint(call: Call) -> None:
    """Ask what the house would play in your place, and why.

    It is only for games in which every opponent is the house, and those are never rated. The hint
    uses only what you may know, and goes to your own addresses. Nothing is played until you reply.
    """
    match, user, request = call.match, call.user, call.request
    hints.ask(match, user, request.mail.message_id)
    if ready := hints.of(match, user):
        request.tell(user, mailing.hint_draft(match, user, ready))
    else:
        request.outcome, request.reason = Outcome.DONE, "the hint will follow"
    if not request.is_from(user.id):
        call.answer(f"{match.title} hint", f"The hint goes to {user.name}'s own addresses.")


@verb("Looking", "GAME review BOARD", "octex review 101")
def review(call: Call) -> None:
    """Mail the moves at which a finished game turned, each with a better one.

    It also shows a forced win that was missed. A move is judged by what its player could know, so
    bad luck is no mistake. The first to ask waits a minute or so while the house works it out.
    You can have 10 new reviews a day.
    """
    match, request, reader = call.match, call.request, call.request.owner()
    if ready := reviews.of(match):
        request.answer(mailing.review_draft(match, ready, reader))
        return
    if not request.sender:
        raise Refusal("There is no address to send the review to.")
    reviews.ask(match, request.user or request.sender)
    reader_id = reader.id if reader else None
    reviews.add_reader(match, reviews.Reader(request.sender, reader_id, request.mail.message_id))
    request.outcome, request.reason = Outcome.DONE, "the review will follow"
    if (ahead := reviews.count_ahead_of(match)) >= _LONG_QUEUE:
        games = counted(ahead, "game")
        wait = f"The house has about {games} to review first. Yours will follow by mail."
        call.answer(f"{match.title} review is coming", wait)
