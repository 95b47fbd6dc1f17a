"""The letters that the clocks cause. They go at once, however little mail a player wants."""

from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._mail.outbound import board_mail, letters, outbox
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import clocks, facts, queries, turn_notices
from pbm._matches.change import Change
from pbm._matches.match import Match, Seat
from pbm._text import DAY
from pbm._views import wording
from pbm._views.matches import Viewer

_AGAIN = "An earlier mail about this turn may not have reached you."


def react(change: Change) -> None:
    match = change.match
    for fact in change.facts:
        if isinstance(fact, facts.Reminded | facts.StillUntold):
            _remind(match, fact)
        elif isinstance(fact, facts.OutOfReach):
            _report_missing(match, fact)
        elif isinstance(fact, facts.Excused) and fact.first:
            for seat in match.seats:
                if seat.is_person and match.is_in(seat):
                    _tell(match, seat, board_mail.draft(match, Viewer.player(seat), [fact]))


def tell_missed_turns(home: Home, address: str) -> None:
    """An address that bounced works again: tell its players of the turns that they have missed."""
    for owner in addresses.owners(home, address):
        for match in queries.waiting_on(home, owner):
            for seat in match.seats:
                if seat.user_id == owner and seat.untold and match.has_its_game:
                    _remind(match, facts.StillUntold(seat.number))


def _remind(match: Match, fact: facts.Reminded | facts.StillUntold) -> None:
    seat = match.seats[fact.seat]
    if outbox.awaiting_tag(match.home, turn_notices.turn_tag(seat)):
        return
    if isinstance(fact, facts.StillUntold):
        board_mail.send_again(match, [seat], _AGAIN)
    else:
        draft = board_mail.draft(match, Viewer.player(seat), [fact])
        _tell(match, seat, replace(draft, subject=f"Nag: {draft.subject}"))


def _report_missing(match: Match, fact: facts.OutOfReach) -> None:
    """Tell those who wait. The moderators learn of it through `_moderation/concerns.py`."""
    missing = match.seats[fact.seat]
    tag = turn_notices.missing_tag(missing)
    words = wording.out_of_reach(fact, missing.name, match.title)
    draft = notice(f"Delay on {match.title}", words)
    readers = [match.user_at(match.seats[number]) for number in fact.others]
    if missing.vacation_left is not None and fact.silence > clocks.OUT_OF_REACH_AFTER + DAY / 2:
        # The others are out of reach too, and a tournament cannot wait for ever. A letter that
        # reaches a moderator shows just as well that the fault is not the server's.
        named = (users.find(match.home, name) for name in match.home.settings.club.moderators)
        readers += filter(None, named)
    # A letter that is stuck on its way to one reader must not keep the news from the others.
    stuck = outbox.awaiting_tag(match.home, tag)
    for user in {reader.id: reader for reader in readers}.values():
        if stuck.isdisjoint(addresses.own(match.home, user.id)):
            letters.tell(match.home, user, replace(draft, match_id=match.id, tells=(tag,)))


def _tell(match: Match, seat: Seat, draft: Draft) -> None:
    letters.tell(match.home, match.user_at(seat), draft)
