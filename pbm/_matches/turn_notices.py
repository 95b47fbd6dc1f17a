"""How a seat's clock learns whether its player has been told. See `clocks.py`.

A letter carries a *tag* for each turn that it tells of. Whoever sends it reports the tag as `left`,
and as `came_back` if no letter with that tag has arrived after all.
"""

from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import clocks, game_time, queries
from pbm._matches.actors import Server
from pbm._matches.change import Action, Change
from pbm._matches.match import Seat
from pbm._matches.perform import perform
from pbm._text import DAY, HOUR


def turn_tag(seat: Seat) -> str:
    """For a letter that shows a player their turn. An older letter's tag counts for nothing."""
    return f"{seat.id} {seat.spell}"


def missing_tag(seat: Seat) -> str:
    """For a letter that tells the others that this player is out of reach."""
    return f"{turn_tag(seat)} missing"


def is_for_dead_address(home: Home, tag: str) -> bool:
    """Whether the letter is for a seat whose clock no longer waits for one."""
    match = queries.with_due_seat(home, int(tag.split()[0]))
    return bool(match and any(seat.dead_address and tag == turn_tag(seat) for seat in match.seats))


def left(home: Home, tag: str) -> None:
    _report(home, tag, _Left(tag))


def came_back(home: Home, tag: str, *, retry_soon: bool) -> None:
    _report(home, tag, _CameBack(tag, retry_soon))


def _report(home: Home, tag: str, action: Action) -> None:
    if match := queries.with_due_seat(home, int(tag.split()[0])):
        perform(match, Server(), action)


@frozen
class _Left(Action):
    touches_play = False
    tag: str

    def apply(self, change: Change) -> None:
        for seat in change.match.seats:
            if self.tag == turn_tag(seat):
                clocks.mark_told(change.match, seat)
                try:
                    clocks.reset_alarm(change.match, seat)
                except Refusal:  # the game's plugin is missing, and a later tick must see to it
                    seat.alarm = seat.since
            elif self.tag == missing_tag(seat) and seat.missed is None:
                now = game_time.now(change.home)
                # A letter to the player may have left just before this one, and will come back.
                seat.missed = clocks.silence(seat, now) if seat.untold else seat.spared


@frozen
class _CameBack(Action):
    touches_play = False
    tag: str
    retry_soon: bool

    def apply(self, change: Change) -> None:
        now = game_time.now(change.home)
        for seat in change.match.seats:
            if self.tag == turn_tag(seat):
                clocks.mark_untold(change.match, seat)
                # The waits double, as the next letter may well come back too.
                wait = min(max(clocks.silence(seat, now), HOUR), DAY) if self.retry_soon else DAY
                if seat.since is not None:
                    seat.alarm = now + wait
            elif self.tag == missing_tag(seat):
                seat.missed = None
