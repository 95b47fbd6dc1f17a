"""Who is mailed about a change to a match."""

from pbm._accounts import blocking, users
from pbm._mail.outbound import board_mail, letters
from pbm._mail.outbound.asker import Asker
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import facts, watchers
from pbm._matches.actors import Player
from pbm._matches.change import Change
from pbm._matches.match import State
from pbm._views import wording
from pbm._views.matches import Viewer

#: After these, watchers are mailed as well as players.
_NEWS = (facts.Played, facts.Started, facts.Ruled)
_BARGAINING = (facts.Offered, facts.Accepted, facts.Rejected, facts.HouseDeclinedDraw)


def react(change: Change) -> None:
    match, actor = change.match, change.actor
    asker = actor.via if isinstance(actor, Player) and isinstance(actor.via, Asker) else None
    for ruling in change.all(facts.Replaced):
        words = f"On {match.title}, the moderator {wording.deed(ruling)}.\nReason: {ruling.reason}"
        _tell(change, ruling.old_user_id, notice(f"Ruling on {match.title}", words))
    if change.has(facts.BoardClosed):
        _tell_of_closing(change)
    elif change.has(facts.Imported):
        if match.state is State.PLAYING:
            _announce(change, None, watched=False)
    elif change.has(*_NEWS):
        _announce(change, asker, watched=True)
    elif change.has(*_BARGAINING):
        _announce(change, asker, watched=False)
    elif change.has(facts.Said):
        _announce(change, asker, watched=match.setup.has("publiccomments"))
    elif change.has(facts.Restored):
        _announce(change, None, watched=False)
    else:
        if asker and isinstance(actor, Player):
            _acknowledge(change, asker, actor)
        if change.has(facts.OfferLapsed):  # which has made the others' last mails stale
            _announce(change, None, watched=False)


def _announce(change: Change, asker: Asker | None, *, watched: bool) -> None:
    """Mail each player and any watchers, and the sender of the command if they are neither."""
    home, match = change.home, change.match
    went_out = {fact.seat for fact in change.all(facts.WentOut)}
    # A player who is out hears only of that, and of the end.
    viewers = [
        Viewer.player(seat)
        for seat in match.seats
        if seat.is_person and (match.is_in(seat) or seat.number in went_out or match.position.over)
    ]
    if watched:
        watching = watchers.of_board(home, match.game, match.board)
        viewers += map(Viewer, watching - {viewer.user_id for viewer in viewers})
    if (talk := change.all(facts.Said)) == change.facts:  # with the words blocked, there is no news
        viewers = [v for v in viewers if not blocking.blocks(home, v.user_id, talk[0].user_id)]
    answered = False
    for viewer, draft in zip(viewers, board_mail.drafts(match, viewers, change.facts), strict=True):
        user = users.by_id(home, viewer.user_id or 0)
        if asker:
            answered |= asker.tell(user, draft)
        else:
            letters.tell(home, user, draft)
    if asker and not answered:
        asker.answer(board_mail.draft(match, Viewer(), change.facts))


def _acknowledge(change: Change, asker: Asker, player: Player) -> None:
    """Answer what nobody else may learn of."""
    match = change.match
    for submitted in change.all(facts.Submitted):
        board_mail.show_submitted(asker, match, player.user, submitted.move)
    if change.has(facts.QueueEdited, facts.LaidFaceDown):
        topic = "queue" if change.has(facts.QueueEdited) else "confirmation"
        board_mail.show_own(asker, match, player.user, change.facts, topic=topic)


def _tell_of_closing(change: Change) -> None:
    """An open board has no position to show."""
    match, (opener, *others) = change.match, change.match.seats
    if rulings := change.all(facts.Ruled):
        for seat in match.seats:
            _tell(
                change, seat.user_id, notice(f"Ruling on {match.title}", wording.notice(rulings[0]))
            )
        return
    closed = notice(f"{match.title} closed", f"{opener.name} has closed {match.title}.")
    for seat in others:
        _tell(change, seat.user_id, closed)


def _tell(change: Change, user_id: int | None, draft: Draft) -> None:
    if user_id:
        letters.tell(change.home, users.by_id(change.home, user_id), draft)
