"""Writing the site to a folder."""

import hashlib
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version

from pbm._archive import site_game, site_review
from pbm._archive.pages import STATIC, TEMPLATES, Pages
from pbm._archive.site_folder import Folder
from pbm._archive.site_reel import Reel
from pbm._home import Home
from pbm._matches import ratings
from pbm._matches.match import Match
from pbm._records.text import write_record


class Site:
    """Call `add_game` for each game, then `add_lists`."""

    def __init__(self, home: Home, folder: Folder, title: str, *, pictures: bool) -> None:
        self._pages, self._folder, self._pictures = Pages(home, title), folder, pictures
        layout = b"".join(path.read_bytes() for path in sorted(TEMPLATES.iterdir()))
        #: A game's page is built again when any of this changes.
        self._look = (version("pbm"), hashlib.sha256(layout).digest(), self._pages.face, pictures)

    def add_game(self, match: Match) -> None:
        name = f"{match.game}/{match.board}"
        # The digest stands for the moves. Comments it leaves out, and they can be erased.
        # The ledger is published with the site, and secrets could be tried against a digest.
        moves = write_record(match.record()) if match.has_secrets else match.digest
        source = (
            *(self._look, moves, match.event_count, str(match.state), match.rated),
            *(match.started, match.ended, match.tournament_id, match.comments()),
            *(ratings.changes_in(match), site_review.values(match.home, match)),
        )
        write = self._folder.write
        write(f"{name}.html", lambda: self._game_page(f"{name}.html", match), source)
        write(f"{name}.pbm", lambda: [write_record(site_game.public_record(match))], source)

    def _game_page(self, path: str, match: Match) -> Iterator[str]:
        reel = Reel(pictures=self._pictures)
        told = site_game.story(match, reel.add)
        return self._pages.render(path, "game.html", site_game.values(match, told, reel))

    def add_lists(self) -> None:
        for file in sorted(STATIC.iterdir()):
            self._folder.write(f"static/{file.name}", partial(list, [file.read_text("utf-8")]))
        for path in list(self._pages.list_paths()):
            self._folder.write(path, partial(iter, self._pages.list_page(path) or ()))
