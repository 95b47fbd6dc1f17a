"""Who is mailed about a change to a match. `now_or_later.py` says whether now or later."""

from dataclasses import replace

from pbm._accounts import addresses, blocking, users
from pbm._accounts.users import User
from pbm._mail.outbound import (
    board_mail,
    held_news,
    letters,
    now_or_later,
    quota,
    vacation_mail,
    watcher_batches,
)
from pbm._mail.outbound.asker import Asker, Echo
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import contact_limit, facts, watchers
from pbm._matches.actors import Player, Server
from pbm._matches.change import Change
from pbm._matches.match import State
from pbm._views import wording
from pbm._views.blocks import Quote
from pbm._views.matches import Viewer

#: After these, watchers are mailed as well as players.
_NEWS = (facts.Played, facts.Started, facts.Ruled)
_BARGAINING = (facts.Offered, facts.Accepted, facts.Rejected, facts.HouseDeclinedDraw)


def react(change: Change) -> None:
    match, actor, asker = change.match, change.actor, now_or_later.asker_of(change)
    for ruling in change.all(facts.Replaced):
        _tell_of_replacement(change, ruling)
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
    viewers = [viewer for viewer in viewers if not addresses.is_web_only(home, viewer.user_id)]
    if isinstance(actor := change.actor, Player) and contact_limit.is_only_talk(change):
        viewers = _listeners(change, actor.user, viewers)
    answered, shared = False, []
    said = change.all(facts.Said)
    is_chat = said == change.facts and isinstance(actor, Player)
    # Watchers come last, and no more of them are written to now than there is room for.
    players = sum(viewer.seat is not None for viewer in viewers)
    room = quota.bulk_to_write(home, watcher_batches.AT_ONCE - players) if viewers[players:] else 0
    for number, viewer in enumerate(viewers):
        user = users.by_id(home, viewer.user_id or 0)
        if is_chat and now_or_later.is_actor(change, user):
            answered = _confirm_chat(change, asker, user, viewer)
        elif not now_or_later.goes_now(change, viewer, user):
            pressing = now_or_later.is_eventful(change, viewer)
            held_news.hold(match, viewer, change.facts, pressing=pressing)
            answered |= now_or_later.is_actor(change, user)
            if viewer.seat is not None and change.has(facts.Played):
                vacation_mail.tell_of_wait(match, user)
        elif number >= players + room:
            held_news.hold(match, viewer, change.facts, pressing=True, owed=True)
        elif is_chat and not _lacks_board(change, viewer):
            draft = board_mail.chat_draft(match, viewer, said, to_writer=False)
            _send(change, asker, user, viewer, draft)
        elif (news := held_news.take(match, viewer, change.facts)) == change.facts:
            shared.append((user, viewer))
        else:
            answered |= _send(change, asker, user, viewer, board_mail.draft(match, viewer, news))
    if shared:
        drafts = board_mail.drafts(match, [viewer for _, viewer in shared], change.facts)
        for (user, viewer), draft in zip(shared, drafts, strict=True):
            answered |= _send(change, asker, user, viewer, draft)
    if asker and not answered and is_chat:
        asker.answer(board_mail.chat_draft(match, Viewer(), said, to_writer=True))
    elif asker and not answered:
        asker.answer(board_mail.draft(match, Viewer(), change.facts))


def _lacks_board(change: Change, viewer: Viewer) -> bool:
    """The reader is to move, on a position that no letter has shown them yet."""
    return any(s.number == viewer.seat and s.due and s.untold for s in change.match.seats)


def _confirm_chat(change: Change, asker: Asker | None, writer: User, viewer: Viewer) -> bool:
    """Only for a command in a Subject, or for one who might think that they have moved.

    False if the sender is still owed an answer.
    """
    match = change.match
    if not asker or asker.echo is Echo.GATHERED:
        return True
    if asker.echo is Echo.IF_WANTED and not match.seat_of(writer).due:
        return True
    if _lacks_board(change, viewer):
        draft = board_mail.draft(match, viewer, held_news.take(match, viewer, change.facts))
    else:
        draft = board_mail.chat_draft(match, viewer, change.all(facts.Said), to_writer=True)
    return asker.tell(writer, replace(draft, news=draft.urgent))


def _listeners(change: Change, speaker: User, viewers: list[Viewer]) -> list[Viewer]:
    """Those who are mailed talk. Whoever has had too much of it reads it in their next mail."""
    home, listeners = change.home, []
    for viewer in viewers:
        if blocking.blocks(home, viewer.user_id, speaker.id):
            continue
        if contact_limit.is_too_much(home, speaker.id, viewer.user_id or 0):
            held_news.hold(change.match, viewer, change.facts, pressing=False)
        else:
            listeners.append(viewer)
    return listeners


def _send(change: Change, asker: Asker | None, user: User, viewer: Viewer, draft: Draft) -> bool:
    """Whether it went to the sender of the command, among others."""
    draft = replace(draft, news=True, bulk=viewer.seat is None)
    if asker:
        return asker.tell(user, draft)
    letters.tell(change.home, user, draft)
    return False


def _acknowledge(change: Change, asker: Asker, player: Player) -> None:
    """Confirm to the sender alone what the other players must not learn of."""
    match = change.match
    for submitted in change.all(facts.Submitted):
        board_mail.show_submitted(asker, match, player.user, submitted.move)
    if not change.has(facts.QueueEdited, facts.LaidFaceDown, facts.WordsWait):
        return
    if now_or_later.goes_now(change, Viewer.player(change.seat), player.user):
        topic = "queue" if change.has(facts.QueueEdited) else "confirmation"
        if change.has(facts.WordsWait) and change.seat.due:
            topic = "no move yet"
        board_mail.show_own(asker, match, player.user, change.facts, topic=topic)


def _tell_of_replacement(change: Change, ruling: facts.Replaced) -> None:
    """The leaver has no view any more, but is owed any words that were held for them."""
    match = change.match
    words = f"On {match.title}, the moderator {wording.deed(ruling)}.\nReason: {ruling.reason}"
    held = held_news.take(match, Viewer(ruling.old_user_id))
    said = [Quote(fact.name, fact.words) for fact in held if isinstance(fact, facts.Said)]
    for unsent in change.all(facts.WordsReturned):
        words += "\nYour words that waited for the turn to end were not passed on."
        said.append(Quote(ruling.old_name, unsent.words))
    _tell(change, ruling.old_user_id, notice(f"Ruling on {match.title}", words, *said))


def _tell_of_closing(change: Change) -> None:
    """An open board has no position to show."""
    match, (opener, *others) = change.match, change.match.seats
    if rulings := change.all(facts.Ruled):
        for seat in match.seats:
            _tell(
                change, seat.user_id, notice(f"Ruling on {match.title}", wording.notice(rulings[0]))
            )
        return
    if isinstance(change.actor, Server):
        text = f"{match.title} has lapsed, since nobody filled it and {opener.name} has been away."
        for seat in match.seats:
            _tell(change, seat.user_id, notice(f"{match.title} closed", text))
        return
    closed = notice(f"{match.title} closed", f"{opener.name} has closed {match.title}.")
    for seat in others:
        _tell(change, seat.user_id, closed)


def _tell(change: Change, user_id: int | None, draft: Draft) -> None:
    if user_id:
        letters.tell(change.home, users.by_id(change.home, user_id), draft)
