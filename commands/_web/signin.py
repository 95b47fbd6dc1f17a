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
from pbm._accounts.users import HOUSE, Status, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters, reset_codes
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, plain
from pbm._views.blocks import Command
from pbm.commands._web.guards import client_of
from pbm.commands._web.visit import Answer, TurnedAway, Visit

T = TypeVar("T")

#: The most unused codes for one account. At that limit, its owner already has some by mail.
MOST_WORKING_CODES = 3
#: Well above what writing a letter takes, which would otherwise show that there is an account.
_LEAST_SECONDS = 0.1
#: An address always costs this many hashes, so the time does not show how many accounts it has.
_ACCOUNTS_TRIED = 3
_WRONG_PASSWORD = (
    "That is not your password, so nothing was changed. After several wrong tries, none is taken "
    "for up to an hour."
)
_WRONG_PASSWORD_OR_CODE = (
    "That is not your password or a working code, so nothing was changed. After several wrong "
    "tries only a code works, for up to an hour."
)
TOO_MANY_CODES = "No new code was mailed, since your network has asked for too many this hour."


async def page(visit: Visit, template: str = "signin.html") -> web.Response:
    def build() -> web.Response:
        after = own_page(visit.request.query.get("next", ""))
        if visit.user:
            return web.Response(status=303, headers={"Location": after})
        return visit.page(template, {"next": after, "query": visit.request.query})

    return await visit.reading(build)


def own_page(path: str) -> str:
    """With no scheme, host or "..", it cannot lead off the site."""
    fits = re.fullmatch(r"(?:[\w-]+/)*(?:[\w-]+(?:\.\w+)?)?(?:[?#][!-~]*)?", path, re.ASCII)
    return path if fits and path[:1].isalnum() else "my"


def typed_address(home: Home, typed: str) -> str:
    if not home.settings.has_mail:
        raise Refusal("This club has no mail, so it knows its members only by their userids.")
    try:
        (address,) = addresses.tidy(home, [plain(typed)])
    except (Refusal, ValueError):
        raise Refusal(
            "That is not one address that we can write to. An address looks like name@example.org."
        ) from None
    return address


def members(home: Home, name: str) -> list[User]:
    """Those who may sign in under this userid or address."""
    if "@" in name:
        owners = addresses.owners(home, typed_address(home, name))
        found = [users.by_id(home, owner) for owner in owners]
    else:
        found = [user] if (user := users.find(home, name)) else []
    return [user for user in found if user.is_active and user.id != HOUSE]


def _banned_with_no_letter(home: Home, name: str) -> list[User]:
    """They can learn of the ban only by giving their password."""
    user = users.find(home, name)
    if user and user.status is Status.BANNED and addresses.is_web_only(home, user.id):
        return [user]
    return []


async def in_even_time(visit: Visit, work: Callable[[], T]) -> T:
    done, _ = await asyncio.gather(visit.writing(work), asyncio.sleep(_LEAST_SECONDS))
    return done


async def by_password(visit: Visit) -> web.Response:
    home, name, password = visit.home, plain(visit.text("name")), visit.text("password")
    network, tries = client(visit), _ACCOUNTS_TRIED if "@" in name else 1

    def accounts() -> list[User]:
        if limits.CLIENT_GUESSES.is_spent(home, network):
            advice = "Ask for a code." if home.settings.has_mail else "Try again in an hour."
            raise TurnedAway(429, f"Too many wrong passwords have come from your network. {advice}")
        found = members(home, name) or _banned_with_no_letter(home, name)
        return [user for user in found if _takes_guesses(home, user)][:tries]

    def verify(hashes: list[str]) -> list[str]:
        padded = [*hashes, *[""] * tries][:tries]
        return [each for each in padded if passwords.is_right_in_even_time(password, each)]

    def check() -> str | None:
        if user := next((u for u in accounts() if u.password_hash in right), None):
            if not user.is_active:
                raise TurnedAway(403, "The moderator has closed this account.")
            return sessions.begin(home, user)
        for user in accounts():
            limits.GUESSES.add(home, user.id, "away")
        limits.CLIENT_GUESSES.add(home, network)
        return None

    stored = [user.password_hash for user in await visit.reading(accounts)]
    right = await asyncio.wrap_future(visit.site.hashing.submit(verify, stored))
    if not (secret := await (visit.writing(check) if right else in_even_time(visit, check))):
        raise TurnedAway(
            403,
            "That did not sign you in. Check the name and the password, in which capitals "
            f"matter. After {limits.GUESSES.size} wrong tries an account takes no password for "
            f"up to an hour.{' You can ask for a code instead.' * home.settings.has_mail}",
        )
    return signed_in(visit, secret)


def _takes_guesses(home: Home, user: User) -> bool:
    """It shares the count of guesses by mail from a strange address."""
    return bool(user.password_hash) and not limits.GUESSES.is_spent(home, user.id, "away")


def is_own_secret(home: Home, user: User, typed: str) -> bool:
    """Whether it is the member's password or a code of theirs. It uses up no code."""
    is_code = sessions.is_code(home, user, tidy_code(typed))
    if is_code or (_takes_guesses(home, user) and passwords.is_right(typed, user.password_hash)):
        return True
    limits.GUESSES.add(home, user.id, "away")
    return False


def not_proved(home: Home, user: User) -> TurnedAway:
    no_code = addresses.is_web_only(home, user.id)
    return TurnedAway(403, _WRONG_PASSWORD if no_code else _WRONG_PASSWORD_OR_CODE)


async def ask_for_code(visit: Visit) -> web.Response:
    home, name = visit.home, plain(visit.text("name"))

    def send() -> str:
        found = members(home, name)
        if not limits.CLIENT_CODES.take(home, client(visit)):
            return TOO_MANY_CODES
        for user in found:
            mail_code(home, user)
        return ""

    return web.json_response({"notice": await in_even_time(visit, send)})


def mail_code(home: Home, user: User) -> None:
    """Strangers can use up the limit on codes. A member can then still use "reset" by mail."""
    if _has_room_for_code(home, user) and limits.ALL_CODES.take(home):
        _mail_new_code(home, user)


def mail_own_code(home: Home, user: User) -> None:
    """For one who is signed in, and whose letters count against their own limits."""
    if _has_room_for_code(home, user):
        _mail_new_code(home, user)


def _has_room_for_code(home: Home, user: User) -> bool:
    return len(sessions.working_codes(home, user)) < MOST_WORKING_CODES


def _mail_new_code(home: Home, user: User) -> None:
    code = sessions.new_code(home, user)
    draft = notice(
        "Sign-in code",
        f"To show that you are {user.name}, type this code into the page that asks for it:",
        Command(" ".join(textwrap.wrap(code, 4))),
        "It works once, within a day. Tell it to nobody: whoever has it can take your account. If "
        "you did not ask for it, do nothing.",
    )
    letters.tell(home, user, replace(draft, secret=True, asked=True))


def tidy_code(typed: str) -> str:
    return re.sub("[^0-9a-z]", "", typed.lower()).replace("o", "0").replace("l", "1")


def secret_for_code(visit: Visit, user: User, code: str) -> str:
    """If the answer is lost, the browser's retry finds by this the session that it began."""
    once = visit.text("once")
    return once and visit.home.sign("code's session", user.id, code, once).hex()


def session_by_code(visit: Visit, user: User, code: str) -> str | None:
    home, secret = visit.home, secret_for_code(visit, user, code)
    if secret and sessions.user_of(home, secret, sessions.CODE_SECONDS):
        return secret
    if sessions.take_code(home, user, code) or reset_codes.take(home, user, code):
        return sessions.begin(home, user, secret)
    return None


async def by_code(visit: Visit) -> web.Response:
    name, code = plain(visit.text("name")), tidy_code(visit.text("code"))

    def check() -> str | None:
        begun = (session_by_code(visit, user, code) for user in members(visit.home, name))
        return next(filter(None, begun), None)

    if not (secret := await in_even_time(visit, check)):
        raise TurnedAway(
            403,
            "That code does not work for that name. A code lasts a day, and using one ends the "
            'others. For a new one, choose "Start again".',
        )
    return signed_in(visit, secret)


async def sign_out(visit: Visit) -> web.Response:
    def end() -> None:
        if visit.flag("everywhere"):
            sessions.end_all(visit.home, visit.player)
        sessions.end(visit.home, visit.secret)

    await visit.writing(end)
    response = web.json_response({"notice": "You are signed out.", "go": "signin"})
    response.del_cookie(visit.site.cookie, secure=visit.site.is_secure)
    return response


def signed_in(visit: Visit, secret: str, answer: Answer | None = None) -> web.Response:
    response = web.json_response({"go": own_page(visit.text("next")), **(answer or {})})
    return with_cookie(visit, response, secret)


def with_cookie(visit: Visit, response: web.Response, secret: str) -> web.Response:
    site = visit.site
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


def client(visit: Visit) -> str:
    """A keyed mark of the client, so that the database keeps no network address."""
    return visit.home.sign("client", client_of(visit.request)).hex()
