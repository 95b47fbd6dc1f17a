"""What a player's page shows to anyone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts import users
from pbm._archive import site_lists
from pbm._home import Home
from pbm._matches import catalogue, ratings
from pbm._matches.ratings import RatingChange
from pbm._tournaments import tournaments

_LATEST = 10
_PLAIN = "[A-Za-z][A-Za-z0-9_.-]*"
#: A graph's line is drawn in a box of this size, with this many points at most.
_WIDTH, _HEIGHT, _MOST_POINTS = 270, 80, 135


class Graph(NamedTuple):
    """A rating at the start, and after each rated game."""

    points: Sequence[tuple[float, float]]
    games: int
    start: int
    lowest: int
    highest: int
    #: When the first and the last of the games ended.
    since: int | None
    until: int | None


def path_of(name: str) -> str | None:
    """None for an imported name that not every system would take as a file's."""
    name = users.HOUSE_NAME if users.is_house_name(name) else name
    return f"players/{name.lower()}.html" if re.fullmatch(_PLAIN, name) else None


def paths(home: Home) -> list[str]:
    """The pages of all whom the other pages name."""
    names = {users.HOUSE_NAME, *(career.name for career in catalogue.careers(home))}
    for tournament in tournaments.newest_first(home):
        entrants = tournaments.entrants(home, tournament)
        names.update(users.by_id(home, each.user_id).name for each in entrants)
    return sorted({path for name in names if (path := path_of(name))})


def page(home: Home, name: str) -> dict[str, object] | None:
    """The values for player.html, or None if nobody of that name plays here or has a game."""
    name = users.HOUSE_NAME if users.is_house_name(name) else name
    account = users.find(home, name)
    if account and account.is_applicant:  # who has applied is for the moderators to know
        account = None
    latest = list(catalogue.newest_of(home, name, _LATEST))
    seated = [s.name for match in latest for s in match.seats if s.name.lower() == name.lower()]
    if not (account or seated):
        return None
    rated, graphs = {}, {}
    if account:
        rated = {rating.game: rating for rating in ratings.of_user(home, account.id)}
        histories = {game: ratings.history(home, account.id, game) for game in rated}
        graphs = {game: _graph(history) for game, history in histories.items() if history}
    return {
        "name": account.name if account else seated[0],
        "account": account,
        "is_house": name == users.HOUSE_NAME,
        "results": catalogue.career_by_game(home, name),
        "ratings": rated,
        "graphs": graphs,
        "latest": list(site_lists.entries(latest)),
        "entered": tournaments.entered_by(home, account) if account else [],
    }


def _graph(history: Sequence[tuple[int | None, RatingChange]]) -> Graph:
    values = [history[0][1].before, *(change.after for _, change in history)]
    lowest, highest, games = min(values), max(values), len(history)
    # A long line is thinned, but keeps its ends and its extremes.
    kept = {*range(0, games, 1 + games // _MOST_POINTS), games}
    kept |= {values.index(lowest), values.index(highest)}
    scale = _HEIGHT / max(1, highest - lowest)
    points = [
        (round(_WIDTH * n / games, 1), round(scale * (highest - values[n]), 1))
        for n in sorted(kept)
    ]
    return Graph(points, games, values[0], lowest, highest, history[0][0], history[-1][0])
