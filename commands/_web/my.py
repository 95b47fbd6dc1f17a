"""A player's own page: what waits on them, and their preferences."""

from math import inf

from aiohttp import web

from pbm._accounts import blocking, preferences, users
from pbm._accounts.preferences import SWITCHES
from pbm._accounts.users import Mailing
from pbm._archive import site_lists
from pbm._errors import Refusal
from pbm._matches import queries, vacations
from pbm._matches.match import Match, State
from pbm._matches.waiting import Wait, waits_on
from pbm._prompts.prompts import Key
from pbm._requests import account, questions
from pbm._store.rows import Page
from pbm._text import duration, listed, plain, timestamp
from pbm._views import text
from pbm.boards._registry import games
from pbm.boards.octex import Octex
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
            "questions": [
                (q, q.words(home, user), keys[0]) for q, keys in questions.open_for(home, user)
            ],
            "as_text": text.render,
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


async def answer_question(visit: Visit) -> web.Response:
    def answer() -> Answer:
        if (word := visit.text("do")) not in ("yes", "no"):
            raise Refusal('The answer is "yes" or "no".')
        named = visit.request.match_info
        key = Key(visit.player.id, int(named["match"]), named["key"])
        asked = (keys for _, keys in questions.open_for(visit.home, visit.player) if key in keys)
        # The same question from other letters, shown only once.
        for twin in set(next(asked, ())) - {key}:
            questions.answer(visit.caller, twin, yes=False)
        return {"notice": questions.answer(visit.caller, key, yes=word == "yes").text, "go": "my"}

    return await visit.change(answer)


async def set_preferences(visit: Visit) -> web.Response:
    def save() -> Answer:
        before = preferences.preferences_of(visit.home, visit.player)
        if (mail := visit.text("mail")) not in list(Mailing):
            raise Refusal("Choose how much mail you want.")
        for name in SWITCHES:
            if visit.flag(name) != getattr(before, name):
                account.switch(visit.caller, name, on=visit.flag(name))
        if mail != before.mail:
            account.choose_mail(visit.caller, Mailing(mail))
        return {"notice": "Your preferences are saved."}

    return await visit.change(save)


async def set_vacation(visit: Visit) -> web.Response:
    def save() -> Answer:
        account.vacation(visit.caller, days := visit.number("days"))
        return {"notice": f"Your clocks are {'stopped' if days else 'running'}.", "go": "my"}

    return await visit.change(save)


async def set_block(visit: Visit) -> web.Response:
    def save() -> Answer:
        other, lift = users.named(visit.home, plain(visit.text("name"))), bool(visit.text("lift"))
        account.block(visit.caller, other, on=not lift)
        return {"notice": f"{other.name} is {'no longer ' * lift}blocked.", "go": "my"}

    return await visit.change(save)
