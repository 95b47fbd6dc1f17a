"""A tick: game time moves on, vacations end, reminders go out and late players forfeit."""

import logging

from pbm._accounts.users import User
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.flow import stoppage
from pbm._mail.outbound import notifications
from pbm._matches import clocks, turns, vacations
from pbm._matches.match import Match, by_id
from pbm._text import HOUR

log = logging.getLogger("pbm")

_ALARMS_AT_ONCE = 200  # so that one tick never holds up the mail for long


def tick(home: Home) -> bool:
    """Run the clocks once. True if there is more to do straight away."""
    db = home.db
    with db.transaction():
        now, step = home.now(), home.settings.clock.max_step_minutes * 60
        flowing = not stoppage(home)
        # The cap keeps an outage or a jump of the system clock from counting against anyone.
        passed = min(max(0, now - db.recall("ticked", now)), step)
        db.remember("game time", clocks.game_time(home) + passed * flowing)
        db.remember("ticked", now)
        for row in db.all("SELECT * FROM users WHERE vacation_until <= ?", now):
            vacations.end(home, User(row))
    if not flowing:
        return False
    sql = "SELECT match_id FROM seats WHERE alarm <= ? ORDER BY alarm LIMIT ?"
    ringing = db.column(sql, clocks.game_time(home), _ALARMS_AT_ONCE)
    for match_id in dict.fromkeys(ringing):
        try:
            with db.transaction():
                _look_at(by_id(home, match_id))
        except TryLater:
            raise
        except Exception as error:  # one broken game must not stop the other clocks
            log.error("the clock of match %d failed: %s", match_id, where_raised(error))
            sql = "UPDATE seats SET alarm = ? WHERE match_id = ? AND alarm IS NOT NULL"
            db.run(sql, clocks.game_time(home) + HOUR, match_id)
    return len(ringing) == _ALARMS_AT_ONCE


def _look_at(match: Match) -> None:
    now = clocks.game_time(match.home)
    running = [seat for seat in match.seats if seat.since is not None]
    spent = {seat: clocks.elapsed(seat, now) for seat in running}
    if late := [seat for seat in running if spent[seat] >= clocks.forfeit_at(match, seat)]:
        game = match.position.game
        in_time = [team for team in game.teams() if not {*team} & {*map(match.side_of, late)}]
        if not any(side in game.still_in() for team in in_time for side in team):
            match.notices.append("Every side ran out of time.")
            turns.act(match, "cancel")
        for seat in late:
            if not match.position.over:
                turns.leave(match, seat, "forfeit")
        turns.carry_on(match)
        notifications.announce(match)
        return
    for seat in running:
        if spent[seat] >= clocks.reminder_at(match, seat):
            seat.nagged = spent[seat]
            notifications.remind(match, seat)
        clocks.reset_alarm(match, seat)
    match.save_all()
