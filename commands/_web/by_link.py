"""What a moderator's links lead to: joining with no address, and a new password.

Opening either one changes nothing, since a messenger's preview opens it too.
"""

from contextlib import suppress

from aiohttp import web

from pbm._accounts import limits, sessions, users
from pbm._moderation import links
from pbm._requests import joining
from pbm._text import plain
from pbm.commands._web import signin
from pbm.commands._web.visit import TurnedAway, Visit


def _require_join_link(visit: Visit) -> None:
    if not links.leads_to(links.join_path(visit.home), visit.request.match_info["code"]):
        raise TurnedAway(
            404, "This join link has been withdrawn, or is not whole. Ask the moderator for one."
        )


async def join_page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        _require_join_link(visit)
        return visit.page("join_by_link.html", {})

    return await visit.reading(build)


async def join(visit: Visit) -> web.Response:
    home, name, password = visit.home, plain(visit.text("name")), visit.text("password")

    def is_taken() -> bool:
        _require_join_link(visit)
        return users.find(home, name) is not None

    # It may be theirs, if the answer to an earlier try was lost. That counts as a guess.
    if await visit.reading(is_taken):
        with suppress(TurnedAway):
            return await signin.by_password(visit)

    def work() -> str:
        _require_join_link(visit)
        if user := users.find(home, name):  # perhaps by this very request, sent twice at once
            secret = signin.secret_for_code(visit, user, password)
            if secret and sessions.user_of(home, secret, sessions.CODE_SECONDS):
                return secret
        if not limits.CLIENT_JOINS.take(home, signin.client(visit)):
            raise TurnedAway(429, "Too many have joined from your network. Try again in an hour.")
        user = joining.join_by_link(home, name, password)
        return sessions.begin(home, user, signin.secret_for_code(visit, user, password))

    return signin.signed_in(visit, await visit.writing(work), {"notice": f"Welcome, {name}!"})


async def password_page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        owner = links.owner_of_password_link(visit.home, visit.request.match_info["code"])
        return visit.page("password_by_link.html", {"owner": owner.name})

    return await visit.reading(build)


async def set_password(visit: Visit) -> web.Response:
    def work() -> str:
        code = visit.request.match_info["code"]
        return sessions.begin(visit.home, links.set_password(visit.home, code, visit.text("new")))

    return signin.signed_in(visit, await visit.writing(work), {"notice": "Your password is set."})


ROUTES = (
    ("GET", "/join/{code}", join_page),
    ("POST", "/join/{code}", join),
    ("GET", "/password/{code}", password_page),
    ("POST", "/password/{code}", set_password),
)
