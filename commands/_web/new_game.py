"""The page that starts a game: against the house, named players or whoever joins."""

from aiohttp import web

from pbm._accounts import blocking, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._matches import on_offer, queries
from pbm._matches.match import STARTED
from pbm._records.setup import (
    CLOCK_OPTIONS,
    LEVEL_OPTION,
    game_named,
    has_levels,
    require_player_count,
)
from pbm._requests import starting
from pbm._store.rows import Page
from pbm._text import plain
from pbm.boards import Game
from pbm.boards._registry import game_name
from pbm.boards._secrets import house_can_play
from pbm.commands._web import game_options
from pbm.commands._web.board_actions import page_of
from pbm.commands._web.signin import typed_address
from pbm.commands._web.visit import Answer, Visit

_LISTED = 12
_SUGGESTED = 500
_LEVELS = ("Gentle", "Easy", "Fair", "Strong", "Its best")


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        query = visit.request.query
        asked = users.find(visit.home, query.get("opponent", ""))
        asked = asked if asked and asked.is_active and asked.id != HOUSE else None
        names = _opponents(visit, asked)
        wished = game_name(query.get("game", ""))
        values = {
            "chosen": wished
            if wished in on_offer.names(visit.home)
            else on_offer.first_game(visit.home).name,
            "asked": asked and asked.name,
            "listed": names[:_LISTED],
            "suggested": names[_LISTED:],
            "levels": _LEVELS,
            "paces": game_options.PACES,
            "clock_options": CLOCK_OPTIONS,
            "shared_options": game_options.SHARED,
            "own_options": game_options.own_options,
            "label_of": game_options.label,
            "house_can_play": house_can_play,
        }
        return visit.page("new_game.html", values)

    return await visit.reading(build)


def _opponents(visit: Visit, asked: User | None) -> list[str]:
    """The one who was asked for, then the latest opponents, and then other members."""
    home, user = visit.home, visit.player
    latest = queries.of_players(home, None, [user], queries.Filter(STARTED), Page(_LISTED))
    met = [match.user_at(seat) for match in latest for seat in match.seats if seat.is_person]
    members = (*met, *users.everyone(home, most=_SUGGESTED))
    blocked = blocking.blocked_names(home, user)
    willing = [m.name for m in members if m.is_active and m.takes_challenges]
    names = [asked.name] if asked else []
    names += [name for name in willing if name not in blocked]
    return [name for name in dict.fromkeys(names) if name != user.name]


async def start(visit: Visit) -> web.Response:
    def work() -> Answer:
        with game_options.called_by_labels(game := game_named(visit.text("game"))):
            return _start(visit, game)

    return await visit.change(work)


def _start(visit: Visit, game: type[Game]) -> Answer:
    home, user = visit.home, visit.player
    options, against = game_options.chosen(visit, game), visit.text("against")
    others: list[User | str]
    if against == "anyone":
        if (seats := visit.number("seats")) == 1:
            raise Refusal("An open board needs two players or more.")
        match = starting.open_board(visit.caller, game, seats, options)
        return {"go": page_of(match)}
    if against == "house":
        require_player_count(game, seats := visit.number("seats"))
        others = [users.by_id(home, HOUSE)] * (seats - 1)
        if others and has_levels(game):
            options.append(f"{LEVEL_OPTION.name}={visit.number('level')}")
    else:
        others = _named(visit, game)
    players = [*others, user] if visit.text("first") == "they" else [user, *others]
    if started := starting.challenge(visit.caller, game, players, options, visit.words()).match:
        return {"go": page_of(started)}
    return {"notice": "Your invitation is made. The game starts when it is accepted.", "go": "my"}


def _named(visit: Visit, game: type[Game]) -> list[User | str]:
    """Those who are ticked in the list, and then those who are typed."""
    names = visit.ticked_players() + plain(visit.text("players")).lower().replace(",", " ").split()
    names = [n for n in dict.fromkeys(map(str.lower, names)) if n != visit.player.name.lower()]
    if not names:
        raise Refusal("Choose whom you want to play, or type a userid or a friend's address.")
    if len(names) >= max(game.player_counts):
        raise Refusal(f"{game.title} seats {max(game.player_counts)} at most, counting you.")
    which = "One of those userids" if len(names) > 1 else "That userid"
    return [
        typed_address(visit.home, name.strip("()\"'"))
        if "@" in name
        else starting.player_named(visit.home, name, which)
        for name in names
    ]
