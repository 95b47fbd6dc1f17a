"""Dates as people say them, in their own time zones.

Records, logs and JSON use `_text.timestamp` instead.
"""

import re
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from pbm._errors import Refusal
from pbm._text import DAY, listed, plain, suggestion, unaccented


def said_day(moment: float, zone: tzinfo, *, short: bool = False) -> str:
    """Such as "12 January 2027", or "12 Jan 2027" for a table."""
    local = datetime.fromtimestamp(moment, zone)
    return f"{local.day} {local:{'%b' if short else '%B'} %Y}"


def said_days(start: float, days: int, zone: tzinfo) -> str:
    """Whole days from a midnight, such as "from 12 January 2027 to 20 January 2027"."""
    return f"from {said_day(start, zone)} to {said_day(start + (days - 0.5) * DAY, zone)}"


def said(moment: float, zone: tzinfo) -> str:
    """Such as "Tuesday 12 January 2027 at 14:30 (Berlin time)".

    It names the zone, which may have been learnt from a mail that was sent on a journey.
    """
    local = datetime.fromtimestamp(moment, zone)
    return f"{local:%A} {said_day(moment, zone)} at {local:%H:%M} ({zone_name(zone)})"


def zone_name(zone: tzinfo) -> str:
    if isinstance(zone, ZoneInfo) and "/" in zone.key and not zone.key.startswith("Etc/"):
        return f"{zone.key.rpartition('/')[2].replace('_', ' ')} time"
    if (offset := zone.utcoffset(None)) is None:
        return str(zone)
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "-" if offset < timedelta() else "+"
    return "UTC" + f"{sign}{hours}" * bool(offset) + f":{minutes:02}" * bool(minutes)


def zone_named(typed: str) -> str:
    """The name in the tz database, from that name in any case, or from its city alone."""
    key = _zone_key(typed[:80])
    if hours := re.fullmatch(r"(?:utc|gmt) ?([+-]) ?0?([1-9][0-9]?)(?::?00)?", key):
        key = f"etc/gmt{'-' if hours[1] == '+' else '+'}{hours[2]}"  # these have the sign reversed
    zones = _zones()
    if not (found := zones.get(key)):
        raise Refusal(
            f"That is not a time zone that the server knows.{suggestion(key, zones)} Name a large "
            'city that has your time, as in "Europe/Berlin" or "New York".'
        )
    winter_and_summer = [datetime(date.today().year, month, 1) for month in (1, 7)]
    if len({tuple(map(ZoneInfo(name).utcoffset, winter_and_summer)) for name in found}) > 1:
        raise Refusal(f"That could be {listed(found, 'or')}. Give one of these in full.")
    return found[0]


@cache
def _zones() -> dict[str, list[str]]:
    """By whole name and by city. Bare names such as "EST" are left out: they never have summers."""
    zones = {"utc": ["UTC"], "gmt": ["UTC"]}
    names = files("tzdata").joinpath("zones").read_text().split()
    for name in sorted(name for name in names if "/" in name):
        zones[_zone_key(name)] = [name]
        if not name.startswith("Etc/"):
            zones.setdefault(_zone_key(name.rpartition("/")[2]), []).append(name)
    return zones


def _zone_key(name: str) -> str:
    words = unaccented(plain(name)).lower().replace("_", " ").strip(".\"'").removesuffix(" time")
    return re.sub(" ?/ ?", "/", words)


def last_at_hour(hour: int, now: float, zone: tzinfo) -> float:
    """The latest moment at which it was so many o'clock there."""
    today = datetime.fromtimestamp(now, zone).replace(
        hour=hour, minute=0, second=0, microsecond=0, fold=0
    )
    return (today if today.timestamp() <= now else today - timedelta(days=1)).timestamp()
