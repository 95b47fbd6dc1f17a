"""A new club's first account, and the settings that make it the moderator."""

import tomllib
from dataclasses import replace

from pbm._accounts import userids, users
from pbm._accounts.users import User
from pbm._backups import files, kept_settings
from pbm._errors import Refusal
from pbm._home import Home, write_privately
from pbm._moderation import audit, links
from pbm._settings import SETTINGS, Settings, WebSettings, as_toml, parse_settings


def set_up(
    home: Home, club_name: str, name: str, password: str, web: WebSettings
) -> tuple[User, Settings]:
    """For whoever has the set-up link. Returns the moderator, and the settings to go on with.

    The file is written before the transaction commits. If that is lost, the link still works.
    """
    if not club_name:
        raise Refusal("Give the club a name.")
    with userids.proposing(home, name):
        users.require_free_name(home, name)
    user, path = users.create(home, name, password), home.folder / SETTINGS
    given = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    club = given.setdefault("club", {})
    club.update(name=club_name, moderators=list(dict.fromkeys([*club.get("moderators", ()), name])))
    given.setdefault("web", {}).update({key: value for key, value in vars(web).items() if value})
    if not (home.settings.has_mail or given.setdefault("address", "")):
        club.setdefault("signup", "closed")
        given.setdefault("clock", {}).setdefault("auto_vacation", True)
    saved = parse_settings(toml := as_toml(given))
    audit.record(home, "setup", f"{user.name} is the first moderator")
    links.renew_join(home)
    if path.exists():
        files.keep_copy(path)
    write_privately(path, toml.encode())
    kept_settings.keep(home)
    return user, replace(home.settings, club=saved.club, web=saved.web, clock=saved.clock)
