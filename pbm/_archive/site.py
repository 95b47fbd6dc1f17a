"""The archive as static pages. Only records and tables of results go in, so nothing private can."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt

from pbm._archive import site_lists
from pbm._archive.site_folder import Folder
from pbm._archive.site_reel import Reel, picture
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import catalogue, ratings
from pbm._matches.match import Match
from pbm._records.model import Record
from pbm._records.position import Position
from pbm._records.setup import Setup
from pbm._records.text import write_record
from pbm._store.rows import Page
from pbm._text import counted, day
from pbm._tournaments import tournaments
from pbm._tournaments.standings import standings
from pbm._views.crosstables import LEGEND
from pbm._views.story import moments
from pbm.boards import Game, IllegalMove
from pbm.boards._registry import games

_TEMPLATES = Path(__file__).with_name("templates")
_STATIC = Path(__file__).with_name("static")
_ADDRESS = re.compile(r"[\w.+%'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_LATEST = 12
_TOP = 10
_MOST_STANDINGS = 100_000


class Site:
    """Call `add_game` for each game, then `add_lists`."""

    def __init__(self, home: Home, folder: Folder, title: str, *, pictures: bool) -> None:
        self._home, self._folder, self._pictures = home, folder, pictures
        self._tournaments = {event.id: event for event in tournaments.newest_first(home)}
        self._jinja = Environment(
            loader=FileSystemLoader(_TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.globals.update(site=title, kinds=games())
        self._jinja.filters.update(day=day, counted=counted)
        layout = b"".join(path.read_bytes() for path in sorted(_TEMPLATES.iterdir()))
        #: A game's page is built again when any of this changes.
        self._look = (version("pbm"), hashlib.sha256(layout).digest(), title, pictures)

    def add_game(self, match: Match) -> None:
        name = f"{match.game}/{match.board}"
        # The digest stands for the moves. Comments it leaves out, and they can be erased.
        # The ledger is published with the site, and secrets could be tried against a digest.
        moves = write_record(match.record()) if match.has_secrets else match.digest
        source = (
            *(self._look, moves, match.event_count, str(match.state), match.rated),
            *(match.started, match.ended, match.tournament_id, match.comments()),
            ratings.changes_in(match),
        )
        self._folder.write(f"{name}.html", lambda: self._game_page(match), source)
        self._folder.write(f"{name}.pbm", lambda: [write_record(_public(match))], source)

    def _game_page(self, match: Match) -> Iterator[str]:
        reel, told = Reel(pictures=self._pictures), []
        for moment, position in moments(_public(match), whole_turns=True):
            reel.add(position)
            told.append(moment)
        return self._jinja.get_template("game.html").generate(
            root="../",
            match=match,
            kind=match.setup.game,
            seats=list(zip(match.seats, position.sides, strict=True)),
            ratings=ratings.changes_in(match),
            tournament=self._tournaments.get(match.tournament_id or 0),
            moments=told,
            diagram=position.game.diagram(position.view),
            reel=reel.packed(),
        )

    def add_lists(self) -> None:
        home = self._home
        for path in sorted(_STATIC.iterdir()):
            self._text(f"static/{path.name}", path.read_text("utf-8"))
        covers = {name: self._add_kind(kind) for name, kind in games().items()}
        counts = {name: catalogue.count(home, name) for name in games()}
        latest = list(site_lists.entries(catalogue.newest(home, most=_LATEST)))
        self._page("index.html", "index.html", counts=counts, covers=covers, latest=latest)
        self._page("games.html", "games.html")
        self._folder.write("static/all-games.js", self._all_games)
        self._page("players.html", "players.html", players=catalogue.careers(home))
        leaders = {name: ratings.standings(home, name, Page(_TOP)) for name in games()}
        self._page("standings.html", "standings.html", tables=leaders, most=_TOP)
        events = [(event, tournaments.stage(home, event)) for event in self._tournaments.values()]
        self._page("tournaments.html", "tournaments.html", events=events)
        for event, stage in events:
            self._page(
                f"tournaments/{event.name.lower()}.html",
                "tournament.html",
                event=event,
                stage=stage,
                rows=standings(home, event),
                legend=LEGEND,
            )

    def _add_kind(self, kind: type[Game]) -> bool:
        """The pages of one kind of game. Returns whether it has a cover."""
        home, name = self._home, kind.name
        if cover := self._cover(kind):
            self._text(f"{name}/cover.svg", cover)
        # A game stays on its page, so old pages are seldom written again.
        ranges = catalogue.board_ranges(home, name, site_lists.BOARDS_A_PAGE)
        latest = list(site_lists.entries(catalogue.newest(home, name, _LATEST)))
        self._page(f"{name}/index.html", "kind.html", kind=kind, latest=latest, ranges=ranges)
        for boards in ranges:
            entries = site_lists.entries(catalogue.between(home, name, boards.first, boards.last))
            page = f"{name}/from-{boards.start}.html"
            self._page(page, "boards.html", kind=kind, boards=boards, entries=entries)
        everyone = {name: ratings.standings(home, name, Page(_MOST_STANDINGS))}
        self._page(
            f"{name}/standings.html", "standings.html", tables=everyone, most=_MOST_STANDINGS
        )
        rules = MarkdownIt("commonmark", {"html": False}).disable("image").render(kind.help)
        self._page(f"{name}/rules.html", "rules.html", kind=kind, rules=rules)
        return bool(cover)

    def _cover(self, kind: type[Game]) -> str | None:
        try:
            if match := site_lists.showpiece(self._home, kind.name):
                return picture(match.position)
            players = tuple(f"player{n + 1}" for n in range(kind.player_counts[0]))
            return picture(Position(Setup(kind, players, {}, kind.rules_version)))
        except (Refusal, IllegalMove):  # `add_game` has said so
            return None

    def _all_games(self) -> Iterator[str]:
        """A script and not JSON, since a page that is opened from a folder may fetch nothing."""
        yield "const GAMES = [\n"
        for entry in site_lists.entries(catalogue.newest(self._home)):
            yield json.dumps(entry, separators=(",", ":")) + ",\n"
        yield "];\n"

    def _page(self, name: str, template: str, **values: object) -> None:
        page = self._jinja.get_template(template)
        self._folder.write(name, lambda: page.generate(values, root="../" * name.count("/")))

    def _text(self, name: str, text: str) -> None:
        self._folder.write(name, lambda: [text])


def _public(match: Match) -> Record:
    """The record without any address that a signature has left in a public comment."""
    record = match.record()
    record.events = [
        replace(event, comment=_ADDRESS.sub("[address]", event.comment))
        if "@" in event.comment
        else event
        for event in record.events
    ]
    return record
