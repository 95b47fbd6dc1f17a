"""The page on which a member brings in games from another program's file."""

from aiohttp import web

from pbm._archive import uploads
from pbm._records.foreign import format_of
from pbm._text import counted
from pbm.boards import Game
from pbm.boards._registry import games
from pbm.commands._web import file_forms
from pbm.commands._web.visit import Answer, TurnedAway, Visit

_MOST_BYTES = 100_000
#: A player or a tournament may be called "import", but their pages end in ".html".
_PATH = "/{game:[^/]+}/import"


def _game_and_format(visit: Visit) -> tuple[type[Game], str]:
    visit.player  # noqa: B018  # refuses a visitor
    game = games().get(visit.request.match_info["game"])
    if not (game and (form := format_of(game))):
        raise TurnedAway(404, "No game of that name has files that other programs write.")
    return game, form.name.upper()


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        game, form = _game_and_format(visit)
        return visit.page("import.html", {"kind": game, "form": form, "most_bytes": _MOST_BYTES})

    return await visit.reading(build)


async def upload(visit: Visit) -> web.Response:
    data = await file_forms.read(visit, _MOST_BYTES, _game_and_format)

    def work() -> Answer:
        game, _ = _game_and_format(visit)
        boards, known = uploads.take(visit.home, visit.player, game, [data], "web")
        said = [f"Imported {counted(len(boards), 'game')}."] * bool(boards)
        said += [f"Skipped, being here already: {counted(known, 'game')}."] * bool(known)
        name = boards[0] if len(boards) == 1 else "index"
        return {"notice": " ".join(said), "go": f"{game.name}/{name}.html"}

    return await visit.change(work)


ROUTES = (("GET", _PATH, page), ("FORM", _PATH, upload))
