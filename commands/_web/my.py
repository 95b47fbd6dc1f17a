"""A player's own page: what waits on them, and their preferences."""

from math import inf

from aiohttp import web

from pbm._accounts import blocking, preferences, users
from pbm._accounts.preferences import SWITCHES
from pbm._accounts.users import Mailing
from pbm._archive import site_lists
from pbm._errors import Refusal
from pbm._mail.outbound import digests
from pbm._matches import queries, vacations
from pbm._matches.match import Match, State
from pbm._matches.waiting import Wait, waits_on
from pbm._store.rows import Page
from pbm._text import duration, listed, plain, timestamp
from pbm.boards._registry import games
from pbm.boards.octex import Octex
from pbm.commands._web.acting import come_before_older_mail
from pbm.commands._web.new_game import options_of
from pbm.commands._web.visit import Answer, Visit

_FINISHED_SHOWN = 10
_OPEN_SHOWN = 50


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        home, user = visit.home, visit.player
        waits = waits_on(home, user)
        waiting = {wait.match.id for wait in waits}
        others = [m for m in queries.active_of(home, user.id) if m.id not in waiting]
        over = queries.of_players(
            home, None, [user], queries.Filter([State.OVER]), Page(_FINISHED_SHOWN)
        )
        free = queries.search(home, None, None, queries.Filter([State.OPEN]), Page(_OPEN_SHOWN))
        values = {
            "waits": [_entry(wait.match, _urgency(wait)) for wait in waits],
            "playing": [_entry(m, _whose_move(m)) for m in others if m.state is State.PLAYING],
            "finished": list(site_lists.entries(over[:_FINISHED_SHOWN])),
            "open_boards": [match for match in free if match.game in games()],
            "options_of": options_of,
            "preferences": preferences.preferences_of(home, user),
            "blocked": blocking.blocked_names(home, user),
            "away_until": user.vacation_until and timestamp(user.vacation_until),
            "vacation_days": vacations.days_left(home, user),
            "chosen": visit.request.query.get("game", Octex.name),
        }
        return visit.page("my.html", values)

    return await visit.reading(build)


def _entry(match: Match, outcome: str) -> site_lists.Entry:
    return next(site_lists.entries([match]))._replace(outcome=outcome)


def _whose_move(match: Match) -> str:
    due = [seat.name for seat in match.seats if seat.due]
    return "paused" if match.paused else f"{listed(due)} to move" if due else "in play"


def _urgency(wait: Wait) -> str:
    if wait.left != inf:
        return f"{duration(wait.left)} left"
    return "your move" if wait.seat.due and not wait.match.paused else "an offer"


async def set_preferences(visit: Visit) -> web.Response:
    def save() -> Answer:
        home, user = visit.home, visit.player
        before = preferences.preferences_of(home, user)
        if (mail := visit.text("mail")) not in list(Mailing):
            raise Refusal("Choose how much mail you want.")
        for name in SWITCHES:
            if visit.flag(name) != getattr(before, name):
                come_before_older_mail(visit, name)
                preferences.switch(home, user, name, visit.flag(name))
        come_before_older_mail(visit, "mail")
        digests.choose_mail(home, user, Mailing(mail))
        return {"notice": "Your preferences are saved."}

    return await visit.change(save)


async def set_vacation(visit: Visit) -> web.Response:
    def save() -> Answer:
        come_before_older_mail(visit, "vacation")
        if days := visit.number("days"):
            vacations.begin(visit.home, visit.player, days)
        else:
            vacations.end(visit.home, visit.player)
        return {"notice": f"Your clocks are {'stopped' if days else 'running'}.", "go": "my"}

    return await visit.change(save)


async def set_block(visit: Visit) -> web.Response:
    def save() -> Answer:
        other, lift = users.named(visit.home, plain(visit.text("name"))), bool(visit.text("lift"))
        come_before_older_mail(visit, f"block {other.id}")
        (blocking.unblock if lift else blocking.block)(visit.home, visit.player, other)
        return {"notice": f"{other.name} is {'no longer ' * lift}blocked.", "go": "my"}

    return await visit.change(save)
