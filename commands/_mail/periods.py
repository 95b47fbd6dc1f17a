"""Reading a length of time as people write it, such as "two weeks" or "until Friday".

The patterns are slow to compile and few mails need them, so they stay strings, which `re` caches.
"""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo

from pbm._dates import last_at_hour, said_day
from pbm._errors import Refusal
from pbm._text import DAY, listed, plain

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_NUMBERS = {word: number for number, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)}
_NUMBERS |= {"twenty": 20, "thirty": 30, "a couple of": 2, "another": 1, "an extra": 1, "a": 1}
_NUMBERS |= {f"twenty {word}": 20 + _NUMBERS[word] for word in _ONES.split()}
_UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 30}
_MONTHS = [name.lower() for name in calendar.month_name[1:]]
_WEEKDAYS = [name.lower() for name in calendar.day_name]
#: A day and month that are further off than this were meant of the past.
_FURTHEST = timedelta(days=300)


def _short_or_whole(names: list[str]) -> str:
    return "|".join(name[:size] for name in names for size in (None, 5, 4, 3))


_PIECE = rf"([0-9]{{1,4}}|{'|'.join(_NUMBERS)}) ?(?:more )?({'|'.join(_UNITS)})s?\b"
_LENGTH = rf"{_PIECE}(?:,? (?:and )?{_PIECE})?"
#: Not a part of "2-3 weeks", "half a day", "in two weeks" or "a week ago".
_LENGTH_IN_PROSE = (
    rf"(?<![\w/-])(?<![0-9][.,])(?<!\bor )(?<!\bhalf )(?<!(?<!back)\sin )(?<!^in )"
    rf"(?<!ty )(?>{_LENGTH})(?! ago| and a half)"
)
_MONTH, _DAY = rf"(?:{_short_or_whole(_MONTHS)})\b\.?", r"[0-9]{1,2}(?:st|nd|rd|th|\b)"
_DATE = (
    rf"(?P<figures>[0-9]{{1,4}}(?:[-/.][0-9]{{1,4}}){{1,2}})"
    rf"|(?P<words>{_DAY}\.? ?(?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY})(?:,? (?P<year>[0-9]{{4}}))?"
    r"|(?P<nth>[0-9]{1,2})(?:st|nd|rd|th)\b(?! of)|(?P<near>today|tomorrow)"
    rf"|end of (?P<whole>(?:the|this) month|{_MONTH})"
)
_END = (
    rf"(?=\w)(?:(?P<next>next )?(?P<weekday>{_short_or_whole(_WEEKDAYS)})\b(?:,? (?=\w))?)?"
    rf"(?:(?:the )?(?:{_DATE}))?(?(weekday)|(?<=\S))"
)
_UNTIL = r"(?:until|untill|till|til|through|to|back on|back)"
_END_IN_PROSE = rf"\b{_UNTIL} {_END}"
_START_IN_PROSE = (
    r"\b(?:(?:from|starting|leaving|as of|(?P<between>between))(?: on| from)? "
    rf"|(?=next (?:{'|'.join(_WEEKDAYS)})\b)){_END}"
)
#: "12 to 20 January", "January 12-20" and "the 12th to the 20th".
_RANGE = (
    rf"(?:(?:from|between) )?(?:the )?(?:\b(?P<before>{_MONTH}) )?(?<![\w/.-])(?P<first>{_DAY})"
    rf"(?: ?[-\u2013] ?| (?:to|until|till|and) )(?:the )?(?P<last>{_DAY})"
    rf"(?: (?:of )?(?P<after>{_MONTH}))?"
)


def span(text: str, now: float, zone: tzinfo) -> int | None:
    """The whole days from now that a text gives, if it is only a length or an end.

    It refuses an end that has passed, or that could be either of two days.
    """
    text = _tidied(text).rstrip(".!")
    if re.fullmatch("[0-9]{1,4}", text):
        return int(text)
    if re.fullmatch(rf"(?:for )?{_LENGTH}", text):
        return _length(text)
    end = re.fullmatch(rf"(?:{_UNTIL} )?{_END}", text)
    return _days_until(end, now, zone) if end else None


def span_in(text: str, now: float, zone: tzinfo) -> int | None:
    """As `span`, within prose. None unless the prose gives just one, and that is clear."""
    text = _tidied(text)
    if re.search("week after|after next|following week", text):
        return None  # the day named is not the next such
    try:
        spans = {_days_until(end, now, zone) for end in re.finditer(_END_IN_PROSE, text)}
    except Refusal:
        return None
    spans = spans or {_length(found[0]) for found in re.finditer(_LENGTH_IN_PROSE, text)}
    return (spans.pop() or None) if len(spans) == 1 else None


def period_in(text: str, now: float, zone: tzinfo) -> tuple[float, int] | None:
    """The midnight at which a period begins, today or later, and its days with the last."""
    text = re.sub(_RANGE, _spelt_out, _tidied(text))
    if not (start := re.search(_START_IN_PROSE, text)):
        return None
    try:
        today = datetime.fromtimestamp(now, zone).date()
        is_today = _day_meant(start, today) == today
        first = now if is_today else now + _days_until(start, now, zone) * DAY
    except Refusal:
        return None
    after = text[start.end() :]
    after = re.sub(r"^ ?and\b", " to", after) if start["between"] else after
    rest = f"{text[: start.start()]} {after}"
    if not (days := span_in(rest, first, zone)):
        return None
    return last_at_hour(0, first, zone), days + bool(re.search(_END_IN_PROSE, rest))


def _spelt_out(days: re.Match[str]) -> str:
    """With "from" and "to", and the month for each day."""
    first, last = (int(days[end].rstrip("stndrh")) for end in ("first", "last"))
    month = days["after"] or days["before"] or ""
    if not month and days["last"].isdigit():  # as in "2-3 weeks"
        return days[0]
    begins = days["before"] or (month if first < last else "")
    ends = days["after"] or (month if first < last else "")
    return f"from {first}th {begins}".rstrip() + f" to {last}th {ends}".rstrip()


def _tidied(text: str) -> str:
    return re.sub("(?<=[a-z])-(?=[a-z])|(?<=[0-9])-(?=day|week)", " ", plain(text).lower())


def _length(text: str) -> int:
    pieces = re.findall(_PIECE, text)
    return sum((_NUMBERS.get(number) or int(number)) * _UNITS[unit] for number, unit in pieces)


def _days_until(end: re.Match[str], now: float, zone: tzinfo) -> int:
    def day_after(days: int) -> date:
        return datetime.fromtimestamp(now + days * DAY, zone).date()

    last = _day_meant(end, today := day_after(0))
    if last <= today:
        raise Refusal(f"The day must be after today, which is {said_day(now, zone)}.")
    if last - today > _FURTHEST:
        raise Refusal(f"That day has passed, or is too far off. Today is {said_day(now, zone)}.")
    # Near midnight, a change to or from summer time would make it end on another day.
    days = (last - today).days
    return next((n for n in (days, days + 1, days - 1) if n and day_after(n) == last), days)


def _day_meant(end: re.Match[str], today: date) -> date:
    weekday = _place_in(_WEEKDAYS, end["weekday"]) if end["weekday"] else None
    if end["near"]:
        days = {today + timedelta(days=end["near"] == "tomorrow")}
    elif whole := end["whole"]:
        month = today.month if whole.endswith("month") else _place_in(_MONTHS, whole) + 1
        year = today.year + (month < today.month)
        days = {date(year, month, calendar.monthrange(year, month)[1])}
    elif readings := _readings(end):
        days = {day for reading in readings if (day := _next_such_day(today, *reading))}
    else:
        assert weekday is not None
        first = today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
        # "Next Friday", said on a Monday, is this week's to some people and next week's to others.
        unclear = end["next"] and weekday > today.weekday()
        days = {first, first + timedelta(days=7)} if unclear else {first}
    soon = today + timedelta(days=7)
    how = f'Give the day and the name of its month, as in "until {soon.day} {soon:%B}".'
    if not days:
        raise Refusal(f"The calendar has no such day. {how}")
    if not (fitting := sorted(day for day in days if weekday in (None, day.weekday()))):
        day = min(days)
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. {how}")
    if fitting[1:]:
        either = listed((f"{day.day} {day:%B}" for day in fitting), "or")
        raise Refusal(f"That could be {either}. {how}")
    return fitting[0]


def _readings(end: re.Match[str]) -> list[tuple[int, int | None, int | None]]:
    """Each day, month and year that it may stand for."""
    if end["nth"]:
        return [(int(end["nth"]), None, None)]
    if words := end["words"]:
        (day,), (month,) = re.findall("[0-9]+", words), re.findall(_MONTH, words)
        return [(int(day), _place_in(_MONTHS, month) + 1, int(end["year"] or 0) or None)]
    if not end["figures"]:
        return []
    first, second, *third = map(int, re.findall("[0-9]+", end["figures"]))
    if first > 31 and third:
        return [(third[0], second, first)]
    year = 2000 + third[0] % 2000 if third else None
    return [(first, second, year), (second, first, year)]


def _next_such_day(today: date, day: int, month: int | None, year: int | None) -> date | None:
    found = []
    for each_year in [year] if year else [today.year, today.year + 1]:
        for each_month in range(1, 13) if month is None else [month]:
            with suppress(ValueError):
                found.append(date(each_year, each_month, day))
    return next((each for each in found if year or each >= today), None)


def _place_in(names: list[str], word: str) -> int:
    return [name[:3] for name in names].index(word[:3])
