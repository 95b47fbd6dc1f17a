"""A player's own page: what waits on them, new games, and their preferences."""

from math import inf

from aiohttp import web

from pbm._accounts import addresses, blocking, preferences, users
from pbm._accounts.preferences import SWITCHES
from pbm._accounts.users import HOUSE, Mailing, User
from pbm._archive import site_lists
from pbm._errors import Refusal
from pbm._mail.outbound import digests, inviting
from pbm._matches import lobby, openings, queries, vacations
from pbm._matches.actors import Player
from pbm._matches.match import Match, State
from pbm._matches.perform import perform
from pbm._matches.waiting import Wait, waits_on
from pbm._records.options import option_word
from pbm._records.setup import LEVEL_OPTION, SERVER_OPTIONS, game_named, has_levels
from pbm._store.rows import Page
from pbm._text import duration, listed, plain, timestamp
from pbm.boards import Game, Option
from pbm.boards._registry import games
from pbm.boards.octex import Octex
from pbm.commands._web.acting import come_before_older_mail, page_of
from pbm.commands._web.visit import Answer, Visit

_FINISHED_SHOWN = 10
_OPEN_SHOWN = 50


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        if not (user := visit.user):
            return web.Response(status=303, headers={"Location": "signin"})
        home = visit.home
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
            "options_of": _options_of,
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


def _options_of(game: type[Game]) -> list[Option]:
    return [*game.options, *(option for option in SERVER_OPTIONS if option is not LEVEL_OPTION)]


async def new_game(visit: Visit) -> web.Response:
    return await visit.change(lambda: _new_game(visit))


def _new_game(visit: Visit) -> Answer:
    home, user, game = visit.home, visit.player, game_named(visit.text("game"))
    options, against = _chosen_options(visit, game), visit.text("against")
    others: list[User | str]
    if against == "anyone":
        new = openings.new_match(home, game, [user], options, visit.number("seats"))
        match = perform(new, Player(user), lobby.Open()).match
        return {"notice": f"{match.title} is open, and waits for players.", "go": "my"}
    if against == "house":
        others = [users.by_id(home, HOUSE)] * (min(visit.number("seats"), 99) - 1)
        if others and has_levels(game):
            options.append(f"{LEVEL_OPTION.name}={visit.number('level')}")
    else:
        others = _named(visit, game)
    players = [*others, user] if visit.text("first") == "they" else [user, *others]
    members = [player for player in players if isinstance(player, User)]
    if len(members) < len(players):
        inviting.invite(home, user, game, players, options, visit.words())
        return {
            "notice": "Your invitation is made. The game starts when it is accepted.",
            "go": "my",
        }
    new = openings.new_match(home, game, members, options)
    return {"go": page_of(perform(new, Player(user), lobby.Challenge(visit.words())).match)}


def _named(visit: Visit, game: type[Game]) -> list[User | str]:
    home, names = visit.home, plain(visit.text("players")).replace(",", " ").split()
    names = [name for name in names if name.lower() != visit.player.name.lower()]
    if not names:
        raise Refusal("Say whom you want to play: a userid, or a friend's address.")
    if len(names) >= max(game.player_counts):
        raise Refusal(f"{game.title} seats {max(game.player_counts)} at most, counting you.")
    which = "Name {}" if len(names) > 1 else "That userid"
    return [
        addresses.tidy(home, [name])[0]
        if "@" in name
        else users.active(home, name, which.format(n))
        for n, name in enumerate(names, 1)
    ]


def _chosen_options(visit: Visit, game: type[Game]) -> list[str]:
    """The options that differ from their defaults, as they would be typed in a challenge."""
    words = []
    for option in _options_of(game):
        field = f"option {option.name}"
        if option.is_switch:
            words += [option.name] * visit.flag(field)
        elif (value := plain(visit.text(field))) not in ("", str(option.default)):
            words.append(
                option_word(option.name, value) if option.is_text else f"{option.name}={value}"
            )
    return words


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
