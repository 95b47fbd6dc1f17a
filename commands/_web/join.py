"""Joining on the web: a name, and an address that a mailed code proves.

Until the code is typed, no answer may tell whether the name or the address has an account.
"""

from aiohttp import web

from pbm._accounts import addresses, join_codes, limits, seen, sessions
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._matches import queries
from pbm._requests import address_claims, joining
from pbm._text import plain
from pbm.commands._web import signin
from pbm.commands._web.board_actions import page_of
from pbm.commands._web.visit import Answer, TurnedAway, Visit


async def page(visit: Visit) -> web.Response:
    return await signin.page(visit, "join.html")


def _typed(visit: Visit) -> tuple[str, str]:
    address_claims.require_signup(visit.home)
    return plain(visit.text("name")), signin.typed_address(visit.home, visit.text("address"))


def _member(visit: Visit, name: str, address: str) -> User | None:
    """Somebody who has forgotten that they joined, and is signed in instead."""
    named = signin.members(visit.home, name)
    return next((u for u in named if address in addresses.own(visit.home, u.id)), None)


async def ask_for_code(visit: Visit) -> web.Response:
    home, (name, address) = visit.home, _typed(visit)

    def send() -> str:
        if not limits.CLIENT_CODES.take(home, signin.client(visit)):
            return signin.TOO_MANY_CODES
        if member := _member(visit, name, address):
            signin.mail_code(home, member)
        else:
            joining.mail_code(home, address)
        return ""

    return web.json_response({"notice": await signin.in_even_time(visit, send)})


async def by_code(visit: Visit) -> web.Response:
    home, (name, address) = visit.home, _typed(visit)
    code = signin.tidy_code(visit.text("code"))
    applied = home.sign("applied", address, code)
    waits = {
        "go": "join?applied",
    }

    def join() -> tuple[str, Answer] | None:
        member = _member(visit, name, address)
        if member and (secret := signin.session_by_code(visit, member, code)):
            return secret, {}
        if seen.is_seen(home, applied):
            return "", waits
        if not join_codes.is_right(home, address, code):
            return None
        if member:
            raise Refusal(f'You play here as {member.name} already. Choose "Sign in".')
        user = joining.join_with_code(home, name, address)
        if user.is_applicant:
            seen.mark_seen(home, applied)
            return "", waits
        secret = sessions.begin(home, user, signin.secret_for_code(visit, user, code))
        return secret, {"notice": f"Welcome, {user.name}!", **_first_page(visit, user)}

    if not (joined := await signin.in_even_time(visit, join)):
        raise TurnedAway(403, join_codes.WRONG)
    secret, answer = joined
    return signin.signed_in(visit, secret, answer) if secret else web.json_response(answer)


def _first_page(visit: Visit, user: User) -> Answer:
    """Whoever came for nothing in particular gets a game against the house, as they do by mail."""
    home = visit.home
    if signin.own_page(visit.text("next")) != "my" or joining.invitations_to(home, user):
        return {}
    joining.try_the_house(home, user)
    started = queries.active_of(home, user.id)
    return {"go": page_of(started[0])} if started else {}
