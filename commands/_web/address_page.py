"""The first address of a member who joined with none. A mailed code proves it."""

from aiohttp import web

from pbm._accounts import addresses, limits
from pbm._requests import first_address
from pbm._requests.caller import Caller
from pbm.commands._web import settings_page, signin
from pbm.commands._web.visit import Answer, TurnedAway, Visit


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        if addresses.with_trust(visit.home, visit.player.id) or not visit.home.settings.has_mail:
            return web.Response(status=303, headers={"Location": "settings"})
        return visit.page("address.html", {})

    return await visit.reading(build)


async def ask_for_code(visit: Visit) -> web.Response:
    def send() -> Answer:
        address = signin.typed_address(visit.home, visit.text("address"))
        if not limits.CLIENT_CODES.take(visit.home, visit.player):
            raise TurnedAway(429, "You have asked for many codes. Try again in an hour.")
        first_address.mail_code(visit.caller, address)
        return {}

    return await visit.change(send)


async def by_code(visit: Visit) -> web.Response:
    def add(caller: Caller) -> str:
        address = signin.typed_address(visit.home, visit.text("address"))
        first_address.add(caller, address, signin.tidy_code(visit.text("code")))
        return f"Your mail now goes to {address}. Your other browsers are signed out."

    return await settings_page.with_password(visit, add, then="my")
