"""The page where a new club gets its name and its first moderator."""

from dataclasses import replace

from aiohttp import web

from pbm import _web_address
from pbm._accounts import sessions
from pbm._archive.pages import Pages
from pbm._errors import Refusal
from pbm._mail.transport.credentials import is_loopback
from pbm._moderation import links
from pbm._requests import setting_up
from pbm._settings import Settings, WebSettings, host_and_port
from pbm._text import plain
from pbm.commands._web import guards, signin
from pbm.commands._web.visit import TEMPLATES, TurnedAway, Visit


async def page(visit: Visit) -> web.Response:
    """Without the code, it only says where the link is, or that the club is set up."""

    def build() -> web.Response:
        settings, path = visit.home.settings, links.setup_path(visit.home)
        values = {
            "is_done": not path,
            "has_code": links.leads_to(path, visit.request.match_info.get("code", "")),
            "here": _web_address.link(settings),
            "is_private": is_private(settings),
            "in_network": _web_address.link(replace(settings, web=_in_network(settings)))
            if _can_open_to_network(settings)
            else "",
        }
        return visit.page("setup.html", values)

    return await visit.reading(build)


def is_private(settings: Settings) -> bool:
    """Whether only this computer can open the web board."""
    host, _ = host_and_port(settings.web.listen) or ("", 0)
    return is_loopback(host) and not settings.web.url


def _can_open_to_network(settings: Settings) -> bool:
    """Never on a machine that the internet can reach: passwords would cross it unencrypted."""
    return is_private(settings) and _web_address.in_home_network()


def _in_network(settings: Settings) -> WebSettings:
    _, port = host_and_port(settings.web.listen) or ("", 0)
    return WebSettings(f"{_web_address.EVERY_NETWORK}:{port}")


def _chosen_place(visit: Visit) -> WebSettings:
    settings = visit.home.settings
    match visit.text("reach"):
        case "as now":
            return settings.web
        case "network" if _can_open_to_network(settings):
            return _in_network(settings)
        case "url" if url := plain(visit.text("url")):
            return replace(settings.web, url=url if "://" in url else f"https://{url}")
        case "url":
            raise Refusal("Type the address that leads here, such as https://games.example.org.")
    raise Refusal("Choose how your friends will reach the club.")


async def finish(visit: Visit) -> web.Response:
    """The code is proof enough, so it also works through a proxy that is not yet in `web.url`."""
    home, site, code = visit.home, visit.site, visit.request.match_info["code"]
    visit.fields = await guards.read_fields(visit.request)

    def set_up() -> tuple[str, Settings]:
        if not links.leads_to(links.setup_path(home), code):
            if links.setup_path(home):
                raise TurnedAway(403, "This is not the set-up link.")
            raise TurnedAway(403, 'The club is set up already. If you did that, tap "Sign in".')
        club, name = plain(visit.text("club")), plain(visit.text("name"))
        place = _chosen_place(visit)
        user, settings = setting_up.set_up(home, club, name, visit.text("password"), place)
        return sessions.begin(home, user), settings

    secret, home.settings = await visit.writing(set_up)
    site.pages = Pages(home, more_templates=TEMPLATES)
    for follow in site.followers:
        await follow()
    origin = visit.request.headers.get("Origin", "")
    if site.is_secure and not f"{home.settings.web.url}/".startswith(f"{origin}/"):
        return web.json_response({"go": "setup"})  # the cookie can be set only at the new address
    return signin.signed_in(visit, secret, {"go": "moderate"})
