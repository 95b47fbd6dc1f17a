"""The pages of players and tournaments for a member, and what a member does in a tournament."""

from collections.abc import Mapping

from aiohttp import web

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._archive import site_players, site_tournaments
from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation import moderators
from pbm._requests import entering
from pbm._text import plain
from pbm._tournaments import climbing, entries, tournaments
from pbm._tournaments.formats.ladder import Ladder
from pbm._tournaments.tournaments import Tournament
from pbm._views import players
from pbm.commands._web.board_actions import page_of
from pbm.commands._web.visit import Answer, TurnedAway, Visit

#: A template and its values.
_Page = tuple[str, Mapping[str, object]]


def page_for(home: Home, viewer: User, path: str) -> _Page | None:
    """None unless the page at that path depends on which member reads it."""
    folder, _, file = path.partition("/")
    name, _, suffix = file.rpartition(".")
    make = {"players": _player, "tournaments": _tournament}.get(folder)
    return make(home, viewer, name) if make and suffix == "html" else None


def _player(home: Home, viewer: User, name: str) -> _Page | None:
    values = site_players.page(home, name)
    if not values or not isinstance(account := values["account"], User):
        return None
    view = players.player_view(home, account, viewer, moderator=moderators.includes(home, viewer))
    return "live_player.html", values | {
        "about": players.about(view, viewer.zone),
        "score": view.viewers_score and players.score_words(view.name, view.viewers_score),
    }


def _tournament(home: Home, viewer: User, name: str) -> _Page | None:
    if not (tournament := tournaments.find(home, name)):
        return None
    pairing = entries.pairing_of(home, tournament)
    own = tournaments.entrant(home, tournament, viewer)
    entry = own.entry if own else None
    is_in = bool(own and not own.withdrawn)
    rivals = None
    if isinstance(pairing, Ladder) and tournament.started and entry and entry in pairing.active:
        rivals = pairing.open_to(entry, climbing.stepped_over(home, tournament, pairing, entry))
    return "live_tournament.html", site_tournaments.page(home, tournament, viewer.zone) | {
        "own": own,
        "is_in": is_in,
        "why_closed": "" if is_in else entries.why_closed(home, tournament, viewer),
        "asked": users.by_id(home, own.asked_id).name if own and own.asked_id else "",
        "askers": [] if entry else entries.asking_for(home, tournament, viewer),
        "boards": [game for game in pairing.in_play if game.board and entry in game.entries],
        "rivals": rivals,
    }


async def act(visit: Visit) -> web.Response:
    def change() -> Answer:
        if not (tournament := tournaments.find(visit.home, visit.request.match_info["name"])):
            raise TurnedAway(404, "There is no tournament of that name.")
        match visit.text("do"):
            case "enter":
                return _enter(visit, tournament)
            case "decline":
                return _decline(visit, tournament)
            case "withdraw":
                return _withdraw(visit, tournament)
            case "climb":
                return _climb(visit, tournament)
        raise Refusal('In a tournament you can "enter", "decline", "withdraw" or "climb".')

    return await visit.change(change)


def _enter(visit: Visit, tournament: Tournament) -> Answer:
    named = plain(visit.text("partner")).strip()
    partner = users.active(visit.home, named, "Your partner's name") if named else None
    entering.enter(visit.caller, tournament, partner)
    return {"notice": f"You are entered in {tournament.name}."}


def _decline(visit: Visit, tournament: Tournament) -> Answer:
    asker = users.active(visit.home, visit.text("partner"), "That name")
    entering.decline_partner(visit.caller, tournament, asker)
    return {"notice": f"You have declined to be {asker.name}'s partner."}


def _withdraw(visit: Visit, tournament: Tournament) -> Answer:
    boards = entering.withdraw(visit.caller, tournament)
    words = "You are not entered." if boards is None else "You have withdrawn."
    return {"notice": words + " What you have in play goes on." * bool(boards)}


def _climb(visit: Visit, ladder: Tournament) -> Answer:
    if not entries.is_in(visit.home, ladder, visit.player):
        raise Refusal(f"You are not entered in {ladder.name}.")
    rival = users.active(visit.home, visit.text("rival").partition("+")[0], "That name")
    match = entering.climb(visit.caller, ladder, rival)
    return {"notice": f"You have challenged {rival.name}.", "go": page_of(match)}


ROUTES = (("POST", "/tournaments/{name}/act", act),)
