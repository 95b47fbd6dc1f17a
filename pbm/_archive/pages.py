"""The site's pages by their paths, for `pbm site` to write and for the daemon to serve.

Only records and tables of results go in, so nothing private can.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from itertools import islice
from pathlib import Path
from random import Random
from time import monotonic

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pbm._archive import (
    site_lessons,
    site_lists,
    site_players,
    site_puzzles,
    site_rules,
    site_tournaments,
)
from pbm._archive.site_frames import picture
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import catalogue, on_offer, ratings
from pbm._records.foreign import format_of
from pbm._records.position import Position
from pbm._records.setup import Setup
from pbm._store.rows import Page
from pbm._text import counted, day
from pbm._tournaments import tournaments
from pbm._views.option_words import options_of
from pbm.boards import CHANCE, Game, IllegalMove
from pbm.boards._registry import games

TEMPLATES = Path(str(files("pbm._archive") / "templates"))
STATIC = TEMPLATES.with_name("static")
ALL_GAMES = "static/all-games.js"

_LATEST = 12
_TOP = 10
_MOST_STANDINGS = 100_000
_COVER_SECONDS = 600
_COVER_STEPS = 12


class Pages:
    def __init__(self, home: Home, title: str = "", more_templates: Sequence[Path] = ()) -> None:
        self._home, settings = home, home.settings
        self._covers: dict[str, tuple[float, str | None]] = {}
        self._jinja = Environment(
            loader=FileSystemLoader([TEMPLATES, *more_templates]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        #: What every page shows of the server.
        self.site_values = {
            "site": title or settings.club.name or "Game archive",
            "club": settings.club,
            "address": settings.address,
            "has_mail": settings.has_mail,
            # The demo's address is in the domain that is reserved for those that cannot exist.
            "takes_mail": settings.has_mail and not settings.address.endswith(".invalid"),
            "web_url": settings.web.url,
        }
        # `signed_in` is None on a static site. A live one says whether the visitor has signed in.
        self._jinja.globals.update(self.site_values, signed_in=None)
        self._jinja.globals.update(kinds=games(), offered=on_offer.games(home))
        self._jinja.filters.update(options=options_of, puzzle_path=site_puzzles.path_of)
        self._jinja.filters.update(day=day, counted=counted, player_path=site_players.path_of)

    def render(self, path: str, template: str, values: Mapping[str, object]) -> Iterator[str]:
        root = "../" * path.count("/")
        return self._jinja.get_template(template).generate(values, root=root, path=path)

    def list_paths(self) -> Iterator[str]:
        """The path of every page that `list_page` can make, but for `task_paths`."""
        yield from ("index.html", "games.html", "players.html", "standings.html", ALL_GAMES)
        yield from ("tournaments.html", "puzzles.html")
        for tournament in tournaments.newest_first(self._home):
            yield f"tournaments/{tournament.name.lower()}.html"
        yield from site_players.paths(self._home)
        for name, kind in games().items():
            yield from (f"{name}/{page}.html" for page in ("index", "standings", "rules"))
            yield from (f"{name}/from-{boards.start}.html" for boards in self._ranges(kind))
            yield from [f"{name}/cover.svg"] * bool(self._cover(kind))

    def task_paths(self) -> Iterator[tuple[str, type[Game], object]]:
        """Where lessons and puzzles may be, each with its game and the data that it depends on."""
        offered = on_offer.names(self._home)
        for name, kind in games().items():
            yield f"{name}/learn.html", kind, name in offered
        for kind, listed in site_puzzles.listing(self._home, is_live=False).items():
            stored = [(each.number, each.puzzle.to_json()) for each in listed]
            yield from ((site_puzzles.path_of(each), kind, stored) for each in listed)

    def list_page(self, path: str, signed_in: bool | None = None) -> Iterator[str] | None:
        """Any page but a game's own, or None if there is none at that path."""
        folder, _, name = path.rpartition("/")
        kind = games().get(folder)
        if path == ALL_GAMES:
            return self._all_games()
        if kind and name == "cover.svg":
            return iter([cover]) if (cover := self._cover(kind)) else None
        if not name.endswith(".html"):
            return None
        name = name.removesuffix(".html")
        found = self._of_kind(kind, name) if kind else None
        is_live = signed_in is not None
        if path == "puzzles.html":
            found = path, {"listing": site_puzzles.listing(self._home, is_live=is_live)}
        elif kind and (shown := site_puzzles.page(self._home, kind, name, is_live=is_live)):
            found = "puzzle.html", shown
        elif not folder:
            found = self._at_top(name)
        elif folder == "tournaments" and (tournament := tournaments.find(self._home, name)):
            found = "tournament.html", site_tournaments.page(self._home, tournament)
        elif folder == "players" and (values := site_players.page(self._home, name)):
            found = "player.html", values
        return found and self.render(path, found[0], {**found[1], "signed_in": signed_in})

    def _at_top(self, name: str) -> tuple[str, Mapping[str, object]] | None:
        home = self._home
        match name:
            case "index":
                return "index.html", {
                    "counts": {name: catalogue.count(home, name) for name in games()},
                    "covers": {name: bool(self._cover(kind)) for name, kind in games().items()},
                    "latest": list(site_lists.entries(catalogue.newest(home, most=_LATEST))),
                }
            case "games":
                return "games.html", {}
            case "players":
                return "players.html", {"players": catalogue.careers(home)}
            case "standings":
                leaders = {name: ratings.standings(home, name, Page(_TOP + 1)) for name in games()}
                leaders = {n: top for n, top in leaders.items() if top or n in on_offer.names(home)}
                return "standings.html", {"tables": leaders, "most": _TOP, "kind": None}
            case "tournaments":
                return "tournaments.html", site_tournaments.listing(home)
        return None

    def _of_kind(self, kind: type[Game], name: str) -> tuple[str, Mapping[str, object]] | None:
        home = self._home
        if name == "index":
            latest = list(site_lists.entries(catalogue.newest(home, kind.name, _LATEST)))
            values = {"kind": kind, "latest": latest, "ranges": self._ranges(kind)}
            return "kind.html", {**values, "file_format": format_of(kind)}
        if name == "standings":
            everyone = {kind.name: ratings.standings(home, kind.name, Page(_MOST_STANDINGS))}
            return "standings.html", {"tables": everyone, "most": _MOST_STANDINGS, "kind": kind}
        if name == "learn" and (lessons := site_lessons.page(kind)):
            return "learn.html", lessons
        if name == "rules":
            return "rules.html", site_rules.values(kind, has_mail=home.settings.has_mail)
        if (found := re.fullmatch("from-([1-9][0-9]{0,9})", name)) and (
            entries := list(site_lists.page_from(home, kind.name, int(found[1])))
        ):
            return "boards.html", {"kind": kind, "entries": entries}
        return None

    def _ranges(self, kind: type[Game]) -> list[catalogue.BoardRange]:
        return catalogue.board_ranges(self._home, kind.name, site_lists.BOARDS_A_PAGE)

    def _cover(self, kind: type[Game]) -> str | None:
        if kind.name not in self._covers or self._covers[kind.name][0] < monotonic():
            self._covers[kind.name] = monotonic() + _COVER_SECONDS, self._draw_cover(kind)
        return self._covers[kind.name][1]

    def _draw_cover(self, kind: type[Game]) -> str | None:
        try:
            if match := site_lists.cover_match(self._home, kind.name):
                return picture(match.position)
            players = tuple(f"player{n + 1}" for n in range(kind.player_counts[0]))
            position = Position(Setup(kind, players, {}, kind.rules_version))
            with suppress(Exception):  # a plugin's fault must not cost the site its front page
                position.game = _after_some_moves(position.game.copy())
            return picture(position)
        except (Refusal, IllegalMove):  # that game's own page says so
            return None

    def _all_games(self) -> Iterator[str]:
        """A script and not JSON, since a page that is opened from a folder may fetch nothing."""
        yield "const GAMES = [\n"
        for entry in site_lists.entries(catalogue.newest(self._home)):
            yield json.dumps(entry, separators=(",", ":")) + ",\n"
        yield "];\n"


def _after_some_moves(game: Game) -> Game:
    """For a cover while no game has ended here. A game's start may be an empty table."""
    rng = Random(1)

    def move_of(side: str) -> str:
        if side == CHANCE:
            return game.roll(rng)
        return rng.choice(list(islice(game.legal_moves(side), 100)))

    for _ in range(_COVER_STEPS):
        if sides := game.to_move():
            game.play({side: move_of(side) for side in sides})
    return game
