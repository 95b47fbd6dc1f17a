"""Each seat's clock. It runs only while its player could have known and could have moved.

*Could have moved* is the same for everyone, so clocks are read against game time, which leaves out
every outage (`game_time.py`). *Could have known* is the seat's own: when a turn begins or a
reminder is due, the seat is *untold* until a letter that says so has left. That wait is its
*silence*, and is not charged. A letter that comes back makes it untold again, as from the start.
A player who has stopped their mail was told that their clocks run, and is never untold.
Nor is one who has no address, and looks at the web board instead.

A vacation stops a clock. In a tournament it does so only for the seat's `vacation_left`, which is
spent in game time too.

A running clock is not written at every tick. Its `alarm` says when it next needs a look, so a
tick costs the same however many games there are.
"""

from math import inf

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._matches import game_time
from pbm._matches.match import Match, Seat
from pbm._text import DAY, HOUR

#: After this much silence, a player is taken to be out of reach.
OUT_OF_REACH_AFTER = 3 * DAY
_TO_BE_REACHED_IN_A_TOURNAMENT = 3 * DAY


def _stopwatch(seat: Seat, now: float) -> float:
    """What has been charged for this turn, plus any present silence."""
    return seat.used + (0 if seat.since is None else now - seat.since)


def elapsed(seat: Seat, now: float) -> float:
    """What has been charged for this turn."""
    return seat.owed if seat.untold else _stopwatch(seat, now)


def silence(seat: Seat, now: float) -> float:
    return _stopwatch(seat, now) - elapsed(seat, now)


def is_out_of_reach(seat: Seat, now: float) -> bool:
    return bool(seat.untold and (seat.dead_address or silence(seat, now) >= OUT_OF_REACH_AFTER))


def vacation_left(seat: Seat, now: float) -> float:
    """How much longer vacations can stop this clock."""
    if seat.vacation_left is None:
        return inf
    left = seat.vacation_left - (0 if seat.away_since is None else now - seat.away_since)
    return left if left >= 1 else 0  # less could be lost in rounding, and so never run out


def _charge_vacation(seat: Seat, now: float) -> None:
    if seat.away_since is not None:
        seat.vacation_left, seat.away_since = vacation_left(seat, now), None


def allowed(match: Match, seat: Seat) -> float:
    """How long this turn may take."""
    bank = inf if seat.bank is None else seat.bank
    return min(match.setup.seconds("forfeittime") or inf, bank) + seat.extra


def _grace(limit: float) -> float:
    """The least time between the last warning and a forfeit."""
    return min(DAY, max(HOUR, limit / 2))


def _last_warning_at(match: Match, seat: Seat) -> float:
    limit = allowed(match, seat)
    return max(0, limit - _grace(limit))


def _had_last_warning(match: Match, seat: Seat) -> bool:
    return seat.nagged is not None and seat.nagged >= _last_warning_at(match, seat)


def reminder_at(match: Match, seat: Seat) -> float:
    """How far into the turn the next reminder is due: a regular one, or the last warning."""
    every = match.setup.seconds("nagtime")
    regular = ((seat.nagged or 0) // every + 1) * every if every else inf
    if not _had_last_warning(match, seat):
        return min(regular, _last_warning_at(match, seat))
    # A warning that does not count is written again, or the game could never end.
    return min(regular, (seat.nagged or 0) + DAY if seat.warned is None else inf)


def least_to_be_reached(home: Home, *, others_wait: bool) -> float:
    """A tournament that limits its waiting gives less. Its moderator is told, and can add more."""
    least = home.settings.clock.unreachable_days * DAY
    return min(least, _TO_BE_REACHED_IN_A_TOURNAMENT) if others_wait else least


def time_to_be_reached(match: Match, seat: Seat, silent: float) -> float:
    """From when the others hear that this player is out of reach, after so long, to the forfeit."""
    if seat.dead_address:
        return max(DAY, allowed(match, seat) - seat.owed - silent)
    least = least_to_be_reached(match.home, others_wait=seat.vacation_left is not None)
    return max(least, allowed(match, seat) - seat.owed)


def time_to_forfeit(match: Match, seat: Seat, now: float) -> float:
    """Infinite until a warning has left: to the player or, failing that, to the others."""
    if seat.untold:
        if seat.missed is None:
            return inf
        return seat.missed + time_to_be_reached(match, seat, seat.missed) - silence(seat, now)
    if seat.warned is None or not _had_last_warning(match, seat):
        return inf
    limit = allowed(match, seat)
    return max(limit, seat.warned + _grace(limit)) - elapsed(seat, now)


def start(match: Match, seat: Seat) -> None:
    """Begin a turn's count."""
    seat.used, seat.extra, seat.nagged, seat.warned = 0, 0, None, None
    seat.since, seat.untold, seat.excused = None, False, False
    wait_for_letter(match, seat)


def remind(match: Match, seat: Seat) -> None:
    if not _had_last_warning(match, seat):
        seat.warned = None
    seat.nagged = elapsed(seat, game_time.now(match.home))
    wait_for_letter(match, seat)


def gets_letters(match: Match, seat: Seat) -> bool:
    home = match.home
    return not (users.mail_is_off(home, seat.user_id) or addresses.is_web_only(home, seat.user_id))


def wait_for_letter(match: Match, seat: Seat) -> None:
    """Charge nothing more until a letter that is written from now on has left."""
    now = game_time.now(match.home)
    _set_stopwatch(seat, elapsed(seat, now), now)
    seat.owed, seat.untold, seat.missed = seat.used, seat.is_person, None
    seat.spell += 1
    if seat.is_person and not gets_letters(match, seat):
        mark_told(match, seat)
    reset_alarm(match, seat)


def mark_told(match: Match, seat: Seat) -> None:
    now = game_time.now(match.home)
    if seat.untold:
        seat.untold, seat.spared = False, silence(seat, now)
        _set_stopwatch(seat, seat.owed, now)
    if seat.nagged is not None and seat.warned is None:
        # Game time stands at the last tick, which under cron may be an hour ago.
        seat.warned = elapsed(seat, now) + game_time.pending(match.home)


def mark_untold(match: Match, seat: Seat) -> None:
    """Undo `mark_told`: the time since the letter left is not charged after all."""
    if not seat.untold and gets_letters(match, seat):
        now = game_time.now(match.home)
        _set_stopwatch(seat, _stopwatch(seat, now) + seat.spared, now)
        seat.untold, seat.warned = True, None


def _set_stopwatch(seat: Seat, reading: float, now: float) -> None:
    seat.used, seat.since = reading, None if seat.since is None else now


def stop(match: Match, seat: Seat, *, moved: bool) -> None:
    """End a turn's count, and charge it to the total time."""
    now = game_time.now(match.home)
    if seat.bank is not None:
        spent = max(0, elapsed(seat, now) - seat.extra)
        seat.bank = max(0, seat.bank - spent) + moved * match.setup.seconds("increment")
    _charge_vacation(seat, now)
    seat.due, seat.since, seat.alarm, seat.used, seat.extra = False, None, None, 0, 0
    seat.untold = False


def reset_alarm(match: Match, seat: Seat) -> None:
    """Run or hold the clock as things now stand, and note when it next needs a look."""
    now = game_time.now(match.home)
    seat.used, seat.since, seat.alarm = _stopwatch(seat, now), None, None
    _charge_vacation(seat, now)
    if match.paused or not (seat.due and seat.is_person):
        return
    if users.is_away(match.home, seat.user_id) and (left := vacation_left(seat, now)):
        if left != inf:
            seat.away_since, seat.alarm = now, now + left
    else:
        seat.since = now
        if seat.untold:
            to_tell_others = 0 if seat.dead_address else OUT_OF_REACH_AFTER - silence(seat, now)
            to_next_letter = max(to_tell_others, DAY)
        else:
            to_next_letter = reminder_at(match, seat) - seat.used
        wait = min(to_next_letter, time_to_forfeit(match, seat, now))
        seat.alarm = None if wait == inf else now + wait
