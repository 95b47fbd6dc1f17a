"""A member's settings. Each request changes only what it names, so an old page undoes nothing."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from aiohttp import web

from pbm import _dates
from pbm._accounts import addresses, blocking, preferences, seen, sessions, users
from pbm._accounts.preferences import SWITCHES
from pbm._accounts.users import Mailing
from pbm._errors import Refusal
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._matches import queries, vacations
from pbm._moderation import exporting
from pbm._reactions import open_home
from pbm._requests import account, credentials, leaving
from pbm._requests.address_claims import Claimant
from pbm._requests.caller import Caller, Proof
from pbm._text import listed, plain
from pbm._views.vacations import limits
from pbm.commands._web import signin
from pbm.commands._web.visit import Answer, NotSignedIn, TurnedAway, Visit

#: An export reads all of a member's games, so it is made off the loop, and one at a time.
_exporter = ThreadPoolExecutor(1, "web export")
_exporting: set[int] = set()


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        home, user = visit.home, visit.player
        values = {
            "preferences": preferences.preferences_of(home, user),
            "blocked": blocking.blocked_names(home, user),
            "away_until": user.vacation_until and _dates.said(user.vacation_until, user.zone),
            "vacation_limits": limits(home, user, user.vacation_until),
            "booked": user.booked_at
            and _dates.said_days(user.booked_at, user.booked_days, user.zone),
            "zone": _dates.zone_name(user.zone),
            "vacation_days": vacations.days_left(home, user),
            "addresses": addresses.with_trust(home, user.id),
            "web_only": addresses.is_web_only(home, user.id),
            "in_play": queries.count_in_play(home, user.id),
        }
        return visit.page("settings.html", values)

    return await visit.reading(build)


async def set_preferences(visit: Visit) -> web.Response:
    def save() -> Answer:
        for name in SWITCHES:
            if name in visit.fields:
                account.switch(visit.caller, name, on=visit.flag(name))
        if "mail" in visit.fields:
            if (mail := visit.text("mail")) not in list(Mailing):
                raise Refusal("Choose how much mail you want.")
            if mail != visit.player.mail:
                account.choose_mail(visit.caller, Mailing(mail))
        return {"notice": "That is saved."}

    return await visit.change(save)


async def set_vacation(visit: Visit) -> web.Response:
    def save() -> Answer:
        account.vacation(visit.caller, days := visit.number("days"))
        more = limits(visit.home, visit.player, visit.player.vacation_until)
        return {"notice": " ".join([f"Your clocks are {'stopped' if days else 'running'}.", *more])}

    return await visit.change(save)


async def set_zone(visit: Visit) -> web.Response:
    def save() -> Answer:
        account.set_timezone(visit.caller, plain(visit.text("zone")))
        return {"notice": "That is saved."}

    return await visit.change(save)


async def set_block(visit: Visit) -> web.Response:
    def save() -> Answer:
        other = users.player(visit.home, plain(visit.text("name")), "That userid")
        account.block(visit.caller, other, on=not (lift := bool(visit.text("lift"))))
        return {"notice": f"{other.name} is {'no longer ' * lift}blocked."}

    return await visit.change(save)


async def resign_all(visit: Visit) -> web.Response:
    return await with_password(
        visit, lambda caller: leaving.ResignAll().agree(caller).text, then="my"
    )


async def ask_for_code(visit: Visit) -> web.Response:
    def send() -> Answer:
        if addresses.is_web_only(visit.home, visit.player.id):
            raise Refusal("You get no mail from us, so use your password.")
        signin.mail_own_code(visit.home, visit.player)
        return {"notice": "Look in your mail for a code. Any unused one of the past day works."}

    return await visit.change(send)


async def change_password(visit: Visit) -> web.Response:
    def change(caller: Caller) -> str:
        credentials.change_password(caller, visit.text("new"))
        return "Your password is changed, and your other browsers are signed out."

    return await with_password(visit, change)


async def change_addresses(visit: Visit) -> web.Response:
    def change(caller: Caller) -> str:
        home, now = visit.home, addresses.with_trust(visit.home, caller.user.id)
        wanted = [address for address in now if not visit.flag(f"remove {address}")]
        if added := plain(visit.text("add")):
            wanted.append(signin.typed_address(home, added))
        elif len(wanted) == len(now):
            raise Refusal("Type an address to add, or tick one to remove.")
        if not wanted:
            raise Refusal("Keep one address, or add a new one.")
        claimed = credentials.change_addresses(caller, Claimant(home, "", on_web=True), wanted)
        if claimed.unsent:
            raise Refusal(f"We cannot write to {listed(claimed.unsent)} just now. Try again later.")
        own = addresses.own(home, caller.user.id)
        asked = [each for each in addresses.with_trust(home, caller.user.id) if each not in own]
        if asked:
            return (
                f"Reply to the mail that we sent to {listed(asked)}. "
                f"Until then, your mail goes to {listed(own)}."
            )
        return f"Your mail now goes to {listed(own)}."

    return await with_password(visit, change, then="")


async def delete_account(visit: Visit) -> web.Response:
    def delete(caller: Caller) -> str:
        theirs = addresses.confirmed(visit.home, caller.user.id)
        done = leaving.DeleteAccount().agree(caller)
        for address in theirs:
            goodbye = replace(notice(done.topic, done.text), anonymous=True, asked=True)
            letters.send(visit.home, address, goodbye)
        return done.text

    return await with_password(visit, delete, then="signin")


async def with_password(
    visit: Visit, work: Callable[[Caller], str], then: str = "settings"
) -> web.Response:
    """For what a stolen cookie must not be enough for. A mailed code stands for the password.

    The work may end every session, so this browser gets a new one. If the answer is lost, the same
    request is answered again: from the old session, or from the new one if only the headers came.
    """
    home, typed = visit.home, visit.text("password")
    mark = home.sign("with password", visit.secret, visit.request.path, visit.fields)
    renewed = home.sign("renewed session", mark).hex()

    def began(secret: str) -> bytes:
        """The mark which says that this very request began that session."""
        return home.sign("began session", secret, visit.request.path, visit.fields)

    def said_before(secret: str) -> web.Response:
        answer = visit.site.answers.get(began(secret), {"notice": "That is done.", "go": then})
        return web.json_response(answer)

    def is_proved() -> bool:
        """Apart from the work, or a refusal would take back the count of guesses."""
        return signin.is_own_secret(home, visit.player, typed)

    def change() -> Answer:
        seen.mark_seen(home, mark)
        seen.mark_seen(home, began(renewed))
        sessions.take_code(home, visit.player, signin.tidy_code(typed))
        said = work(replace(visit.caller, proof=Proof.PASSWORD))
        sessions.end(home, visit.secret)
        if visit.player.is_active:
            sessions.begin(home, visit.player, renewed)
        visit.site.answers[began(renewed)] = answer = {"notice": said, "go": then}
        return answer

    if await visit.reading(lambda: seen.is_seen(home, began(visit.secret))):
        return said_before(visit.secret)
    try:
        if not await visit.writing(is_proved):
            raise await visit.reading(lambda: signin.not_proved(home, visit.player))
        response = await visit.change(change)
    except NotSignedIn:
        if not await visit.reading(lambda: seen.is_seen(home, mark)):
            raise
        response = said_before(renewed)
    return signin.with_cookie(visit, response, renewed)


async def download_data(visit: Visit) -> web.Response:
    home, user = visit.home, await visit.reading(lambda: visit.player)

    def export() -> str:
        with open_home(home.folder, home.settings) as own:  # a connection serves only one thread
            own.now = home.now
            return json.dumps(exporting.own_data(own, user), indent=2, ensure_ascii=False)

    if user.id in _exporting:
        raise TurnedAway(429, "Your data is being put together already. Try again in a moment.")
    _exporting.add(user.id)
    try:
        body = await asyncio.wrap_future(_exporter.submit(export))
    finally:
        _exporting.remove(user.id)
    headers = {"Content-Disposition": f'attachment; filename="pbm-{user.name}.json"'}
    return web.Response(text=body, content_type="application/json", headers=headers)
