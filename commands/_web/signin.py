"""Signing in, by password or by a mailed code, and signing out.

Anyone can come here, so no answer may tell whether a name has an account, or in what state.
"""

import asyncio
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from aiohttp import web

from pbm._accounts import addresses, limits, passwords, sessions, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters, reset_codes
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, plain
from pbm._views.blocks import Command
from pbm.commands._web.guards import client_of
from pbm.commands._web.visit import TurnedAway, Visit

T = TypeVar("T")

#: The most unused codes for one account. At that limit, its owner already has some by mail.
MOST_WORKING_CODES = 3
#: Well above what writing a letter takes, which would otherwise show that there is an account.
_LEAST_SECONDS = 0.1


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        after = _own_page(visit.request.query.get("next", ""))
        if visit.user:
            return web.Response(status=303, headers={"Location": after})
        return visit.page("signin.html", {"next": after})

    return await visit.reading(build)


def _own_page(path: str) -> str:
    """With no scheme, host or "..", it cannot lead off the site."""
    fits = re.fullmatch(r"(?:[\w-]+/)*(?:[\w-]+(?:\.\w+)?)?(?:[?#][!-~]*)?", path, re.ASCII)
    return path if fits and path[:1].isalnum() else "my"


def _members(home: Home, name: str) -> list[User]:
    """Those who may sign in under this userid or address."""
    if "@" in name:
        owners = addresses.owners(home, addresses.tidy(home, [name])[0])
        found = [users.by_id(home, owner) for owner in owners]
    else:
        found = [user] if (user := users.find(home, name)) else []
    return [user for user in found if user.is_active and user.id != HOUSE]


async def _in_even_time(visit: Visit, work: Callable[[], T]) -> T:
    done, _ = await asyncio.gather(visit.writing(work), asyncio.sleep(_LEAST_SECONDS))
    return done


async def by_password(visit: Visit) -> web.Response:
    home, name, password = visit.home, plain(visit.text("name")), visit.text("password")
    if "@" in name:
        raise Refusal("With a password, give your userid. An address gets a code instead.")
    client = _client(visit)

    def account() -> User | None:
        if limits.CLIENT_GUESSES.is_spent(home, client):
            raise TurnedAway(
                429, "Too many wrong passwords have come from your network. Ask for a code."
            )
        # It shares the count of guesses by mail from a strange address.
        members = _members(home, name)
        return next((u for u in members if not limits.GUESSES.is_spent(home, u.id, "away")), None)

    def check() -> str | None:
        if user := account():
            if is_right and user.password_hash == stored:
                return sessions.begin(home, user)
            limits.GUESSES.add(home, user.id, "away")
        limits.CLIENT_GUESSES.add(home, client)
        return None

    stored = found.password_hash if (found := await visit.reading(account)) else ""
    hashing = visit.site.hashing.submit(passwords.is_right_in_even_time, password, stored)
    is_right = await asyncio.wrap_future(hashing)
    if not (secret := await (visit.writing(check) if is_right else _in_even_time(visit, check))):
        raise TurnedAway(
            403,
            "That did not sign you in. Check the userid and the password, in which capitals "
            f"matter. After {limits.GUESSES.size} wrong tries an account takes no password for "
            "up to an hour. You can ask for a code instead.",
        )
    return _signed_in(visit, secret)


async def ask_for_code(visit: Visit) -> web.Response:
    home, name = visit.home, plain(visit.text("name"))

    def send() -> str:
        members = _members(home, name)
        if not limits.CLIENT_CODES.take(home, _client(visit)):
            return "No new code was mailed, since your network has asked for too many this hour."
        for user in members:
            if _may_have_code(home, user):
                _mail_code(home, user, sessions.new_code(home, user))
        return ""

    return web.json_response({"notice": await _in_even_time(visit, send)})


def _may_have_code(home: Home, user: User) -> bool:
    """Strangers can use up the limit on codes. A member can then still use "reset" by mail."""
    has_room = len(sessions.working_codes(home, user)) < MOST_WORKING_CODES
    return has_room and limits.ALL_CODES.take(home)


def _mail_code(home: Home, user: User, code: str) -> None:
    draft = notice(
        "Sign-in code",
        f"To sign in as {user.name}, type this code into the sign-in page:",
        Command(" ".join(textwrap.wrap(code, 4))),
        "It works once, within a day. Tell it to nobody: whoever has it can move for you. If you "
        "did not ask for it, do nothing.",
    )
    letters.tell(home, user, replace(draft, secret=True, asked=True))


async def by_code(visit: Visit) -> web.Response:
    home, name, once = visit.home, plain(visit.text("name")), visit.text("once")
    code = re.sub("[^0-9a-z]", "", visit.text("code").lower()).replace("o", "0").replace("l", "1")

    def check() -> str | None:
        for user in _members(home, name):
            # If the answer is lost, the browser's retry finds the session that it began.
            secret = once and home.sign("code's session", user.id, code, once).hex()
            if secret and sessions.user_of(home, secret, sessions.CODE_SECONDS):
                return secret
            if sessions.take_code(home, user, code) or reset_codes.take(home, user, code):
                return sessions.begin(home, user, secret)
        return None

    if not (secret := await _in_even_time(visit, check)):
        raise TurnedAway(
            403,
            "That code does not work for that name. A code lasts a day, and using one ends the "
            'others. For a new one, choose "Start again".',
        )
    return _signed_in(visit, secret)


async def sign_out(visit: Visit) -> web.Response:
    def end() -> None:
        if visit.flag("everywhere"):
            sessions.end_all(visit.home, visit.player)
        sessions.end(visit.home, visit.secret)

    await visit.writing(end)
    response = web.json_response({"notice": "You are signed out.", "go": "signin"})
    response.del_cookie(visit.site.cookie, secure=visit.site.is_secure)
    return response


def _signed_in(visit: Visit, secret: str) -> web.Response:
    response, site = web.json_response({"go": _own_page(visit.text("next"))}), visit.site
    # "Strict" would greet whoever follows the link in a board mail as a stranger.
    response.set_cookie(
        site.cookie,
        secret,
        max_age=sessions.DAYS * DAY,
        httponly=True,
        secure=site.is_secure,
        samesite="Lax",
    )
    return response


def _client(visit: Visit) -> str:
    """A keyed mark of the client, so that the database keeps no network address."""
    return visit.home.sign("client", client_of(visit.request)).hex()
