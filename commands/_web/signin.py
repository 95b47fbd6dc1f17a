"""Signing in, by password or by a mailed code, and signing out."""

import asyncio
import re
import secrets
from dataclasses import replace

from aiohttp import web

from pbm._accounts import addresses, passwords, rations, sessions, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.inbound import login
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, HOUR, plain
from pbm._views.blocks import Command
from pbm.commands._web.guards import client_of
from pbm.commands._web.visit import TurnedAway, Visit

CODES_PER_DAY = 10
CODES_PER_CLIENT_HOUR = 10
GUESSES_PER_CLIENT_HOUR = 30
#: Of the relay's daily quota, so that strangers who ask for codes cannot stop the games.
CODES_SHARE = 0.1


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        after = _own_page(visit.request.query.get("next", ""))
        if visit.user:
            return web.Response(status=303, headers={"Location": after})
        return visit.page("signin.html", {"next": after, "digits": sessions.CODE_DIGITS})

    return await visit.reading(build)


def _own_page(path: str) -> str:
    """With no scheme, host or "..", it cannot lead off the site."""
    fits = re.fullmatch(r"(?:[\w-]+/)*(?:[\w-]+(?:\.\w+)?)?(?:[?#][!-~]*)?", path, re.ASCII)
    return path if fits and path[:1].isalnum() else "my"


async def by_password(visit: Visit) -> web.Response:
    home, name, password = visit.home, plain(visit.text("name")), visit.text("password")
    # With no sender, it shares the count of guesses by mail from a strange address.
    request = Request(home, Mail())
    guesses = f"web guesses {_client(visit)}"

    def account() -> User:
        if "@" in name:
            raise Refusal("With a password, give your userid. An address gets a code instead.")
        user = users.active(home, name)
        spent = rations.is_spent(home, guesses, GUESSES_PER_CLIENT_HOUR)
        if spent or login.is_throttled(request, user):
            raise TurnedAway(
                429, "There have been too many wrong passwords. Wait an hour, or ask for a code."
            )
        return user

    def check() -> str | None:
        if account().password_hash == stored and is_right:
            return sessions.begin(home, account())
        rations.add(home, login.guesses_key(request, account()), HOUR)
        rations.add(home, guesses, HOUR)
        return None

    stored = (await visit.reading(account)).password_hash
    hashing = visit.site.hashing.submit(passwords.is_right, password, stored)
    is_right = await asyncio.wrap_future(hashing)
    if not (secret := await visit.writing(check)):
        raise TurnedAway(
            403, "That is not the password. Capitals matter. If you have none, ask for a code."
        )
    return _signed_in(visit, secret)


async def ask_for_code(visit: Visit) -> web.Response:
    """For an address, the answer is the same whether or not it has an account."""
    home, name, ticket = visit.home, plain(visit.text("name")), secrets.token_urlsafe(16)

    def send() -> None:
        if "@" in name:
            owners = addresses.owners(home, addresses.tidy(home, [name])[0])
            accounts = [users.by_id(home, owner) for owner in owners]
        else:
            accounts = [users.active(home, name)]
        if not rations.allow(home, f"web codes {_client(visit)}", CODES_PER_CLIENT_HOUR, HOUR):
            raise TurnedAway(429, "You have asked for too many codes. Try again in an hour.")
        for user in accounts:
            if user.is_active and user.id != HOUSE and _may_have_code(home, user):
                _mail_code(home, user, sessions.new_code(home, user, ticket))
            elif "@" not in name:
                raise TurnedAway(
                    429, f"No more codes can go to {user.name} today. Mail still works."
                )

    await visit.writing(send)
    return web.json_response({"ticket": ticket})


def _may_have_code(home: Home, user: User) -> bool:
    quota = home.settings.relay.daily_quota
    most = max(CODES_PER_DAY, quota * CODES_SHARE) if quota else float("inf")
    own = rations.allow(home, f"web codes of {user.id}", CODES_PER_DAY, DAY)
    return own and rations.allow(home, "web codes", most, DAY)


def _mail_code(home: Home, user: User, code: str) -> None:
    draft = notice(
        "Sign-in code",
        f"To sign in as {user.name}, type this code into the page that asked for it:",
        Command(f"{code[:4]} {code[4:]}"),
        "It works once, within an hour. Tell it to nobody: whoever has it can move for you. If you "
        "did not ask for it, do nothing.",
    )
    letters.tell(home, user, replace(draft, secret=True, asked=True))


async def by_code(visit: Visit) -> web.Response:
    home, code = visit.home, re.sub("[^0-9]", "", visit.text("code"))
    if len(code) != sessions.CODE_DIGITS:
        raise Refusal(f"A code has {sessions.CODE_DIGITS} digits.")

    def check() -> str | None:
        user = sessions.take_code(home, visit.text("ticket"), code)
        return sessions.begin(home, user) if user else None

    if not (secret := await visit.writing(check)):
        raise TurnedAway(
            403,
            "That is not the code that this page asked for last. A code works for an hour, and "
            f"for {sessions.CODE_TRIES} tries.",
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
