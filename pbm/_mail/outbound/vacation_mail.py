"""Telling those who wait for a move that its player is on vacation."""

from pbm._accounts import blocking, limits, users
from pbm._accounts.users import Mailing, User
from pbm._dates import said, said_day
from pbm._home import Home
from pbm._mail.outbound import held_news, letters
from pbm._mail.outbound.drafts import notice
from pbm._matches import queries, vacations
from pbm._matches.facts import Recalled
from pbm._matches.match import Match
from pbm._text import DAY
from pbm._views.matches import Viewer
from pbm._views.vacations import limits as vacation_limits


def begin_booked(home: Home) -> None:
    """Its owner is told too, since the allowance may have been spent since the booking."""
    with home.db.transaction():
        for user in vacations.begin_booked(home):
            text = "You have no vacation left this year, so the one you booked could not begin."
            if until := user.vacation_until:
                text = (
                    f"The vacation that you booked has begun. Your clocks are stopped until "
                    f'{said(until, user.zone)}. To end it sooner, reply "vacation off".'
                )
            letters.tell(home, user, notice("Vacation", text, *vacation_limits(home, user, until)))
            tell_opponents(home, user)


def tell_opponents(home: Home, away: User) -> None:
    for match in queries.waiting_on(home, away.id):
        for seat in match.seats:
            if seat.is_person and seat.user_id != away.id and match.is_in(seat):
                _tell(match, away, match.user_at(seat))


def tell_of_wait(match: Match, reader: User) -> None:
    """For a player who is not sent the board after a move, whose clocks would show it."""
    for seat in match.seats:
        if seat.due and seat.user_id != reader.id and users.is_away(match.home, seat.user_id):
            _tell(match, match.user_at(seat), reader)


def _tell(match: Match, away: User, reader: User) -> None:
    """Once for all their boards, and again only if the end is put off."""
    home, until, pair = match.home, away.vacation_until, (away.id, reader.id)
    stopped = match.seat_of(away).since is None  # in a tournament it may not be
    if not (until and stopped) or match.paused or blocking.blocks(home, reader.id, away.id):
        return
    further = int(until // DAY) - limits.VACATION_END_TOLD.count(home, *pair)
    if further <= 0 or not limits.VACATION_NOTICES.take(home, *pair):
        return
    limits.VACATION_END_TOLD.add(home, *pair, amount=further)
    news = (
        f"{away.name} is on vacation until {said_day(until, reader.zone)}, so {match.title} and "
        "any other game with them may wait. They can still move, or come back sooner."
    )
    if reader.mail is Mailing.DAILY:
        viewer = Viewer.player(match.seat_of(reader))
        held_news.hold(match, viewer, [Recalled(news)], pressing=True)
    else:
        own = "Your own clock runs only when it is your turn."
        letters.tell(home, reader, notice(f"Vacation of {away.name}", news, own))
