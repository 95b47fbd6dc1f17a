"""The questions of `pbm init`, and the settings that their answers make. It writes nothing."""

import re
import shutil
import tomllib
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pbm import _providers, _settings
from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._home import DATABASE, Home
from pbm._mail.transport import credentials
from pbm._providers import OTHER, POSTFIX, PROVIDERS
from pbm._reactions import open_home
from pbm._settings import SECRET_SOURCES, SETTINGS, Login, Settings, host_and_port
from pbm._text import listed, plain
from pbm._web_address import USUAL_PLACE
from pbm.commands._cli.init_asking import Asker

PASSWORD = "password"
#: In place of a provider, for a club that plays on the web only.
NO_MAILBOX = "none"
SIGNUPS = ("open", "approve", "closed")

_SECRET_FLAGS = ("password_file", "password_command", "token_command")
_MAILBOX_FLAGS = ("imap", "user", *_SECRET_FLAGS)
_MAIL_FLAGS = (
    "address",
    "relay",
    "listen",
    "quota",
    "moderator",
    "moderator_address",
    *_MAILBOX_FLAGS,
)


class Plan:
    """Starts from the settings that the home has, so that a second run loses none of them."""

    def __init__(self, folder: Path, asker: Asker, source: Path | None = None) -> None:
        """`source` is a home that is yet to be moved to `folder`."""
        self._folder, self._asker, self._source = folder, asker, source or folder
        self._old, sections = _present(self._source)
        sections.pop("address", None)
        self._sections: dict[str, dict[str, Any]] = defaultdict(dict, sections)
        #: For the home's password file, if one was typed.
        self.password = ""
        #: The userid and address of an account to make, or of one that has no address yet.
        self.account: tuple[str, str] | None = None

        #: Empty with no mailbox.
        self.address = self._ask_for_address()
        if self.address:
            self._ask_about_mail()
            self._sections["mail"].setdefault("default", "turns")
        self._ask_about_club()
        self._ask_for_moderator()
        self._ask_about_web()
        self._sections["clock"].setdefault("auto_vacation", True)

    def toml(self) -> str:
        given = {name: self._sections[name] for name in vars(self._old) if self._sections.get(name)}
        return _settings.as_toml({"address": self.address, **given})

    def _set(self, section: str, **values: object) -> None:
        """What is empty is left to its default."""
        for key, value in values.items():
            if value:
                self._sections[section][key] = value
            else:
                self._sections[section].pop(key, None)

    def _ask_for_address(self) -> str:
        flags, question = self._asker.flags, "The address that players will write to"
        wants_none = (flags["provider"] or "").lower() == NO_MAILBOX
        if mail_is_set_up(self._old):
            if wants_none:
                raise Refusal("This club plays by mail, and its members rely on that.")
            known = self._old.address if self._old.address != Settings.address else None
            return self._asker.ask("address", question, _settings.checked_address, known)
        given = [flag for flag in _MAIL_FLAGS if flags[flag] is not None]
        if wants_none:
            if given:
                raise Refusal(f"--{given[0].replace('_', '-')} is of no use with no mailbox.")
            return ""
        if given or flags["provider"] is not None:
            return self._asker.ask("address", question, _settings.checked_address)
        question += " (Enter for none: they then play on the web)"
        return self._asker.ask(
            "address", question, lambda text: text and _settings.checked_address(text), ""
        )

    def _ask_about_mail(self) -> None:
        ask, before = self._asker.ask, _provider_in(self._old)
        same = before and self.address == self._old.address
        likely = before if same else _providers.of_address(self.address)
        question = f"Who carries its mail ({', '.join(PROVIDERS)})"
        question *= likely == OTHER and self._asker.flags["imap"] is None
        name = ask("provider", question, partial(_one_of, PROVIDERS), likely)
        provider, behind_postfix = PROVIDERS[name], name == POSTFIX
        if name != before:
            self._sections.update(imap={}, relay={})
            self._sections["listen"] = {"lmtp": True} if behind_postfix else {"enabled": False}
            self._set("mail", trusted_server=provider.trusted_server)
            self._set("clock", probe=behind_postfix)
        for flag in _MAILBOX_FLAGS if behind_postfix else ["listen"]:
            if self._asker.flags[flag] is not None:
                raise Refusal(f"--{flag.replace('_', '-')} is of no use with --provider {name}.")

        unknown = name == OTHER  # a preset is not asked about, though a flag can change it
        if behind_postfix:
            self._ask_for_server("listen", "", "127.0.0.1:2525")
        else:
            self._ask_for_server("imap", "Its IMAP server, as HOST[:PORT]" * unknown, provider.imap)
        self._ask_for_server("relay", "Its SMTP server, as HOST[:PORT]" * unknown, provider.relay)
        if self._asker.flags["quota"] is not None:  # else the provider's applies, by its host
            self._sections["relay"]["daily_quota"] = ask("quota", "", _number)
        if not behind_postfix:
            self._ask_for_login(name, keep=bool(same) and name == before)

    def _ask_for_server(self, section: str, question: str, preset: str) -> None:
        present = self._sections[section]
        if host := present.get("host"):
            preset = f"[{host}]" if ":" in host else host
        if port := present.get("port"):
            preset = f"{preset if host else ''}:{port}"
        host, port = self._asker.ask(section, question, _server, preset or None)
        self._set(section, host=host, port=port)

    def _ask_for_login(self, name: str, *, keep: bool) -> None:
        keep = keep and bool(self._old.imap.user)
        usual = self._old.imap.user if keep else self.address
        user = self._asker.ask("user", "", _words, usual)
        # Restored settings have a user, but no password to keep.
        has_secret = any(getattr(self._old.imap, each) for each in SECRET_SOURCES)
        source = self._ask_for_secret(name, keep=keep and has_secret)
        for section in ("imap", "relay"):
            if user != usual or not keep:
                self._set(section, user=user)
            if source and self._sections[section].get("user"):
                self._set(section, **dict.fromkeys(SECRET_SOURCES) | source)

    def _ask_for_secret(self, name: str, *, keep: bool) -> dict[str, str]:
        """The setting that gives the password or token. Empty if the present one stays."""
        asker, provider = self._asker, PROVIDERS[name]
        # An address in the club's own domain shows its provider only by the hosts.
        by_host = [_providers.of_host(self._sections[each]["host"]) for each in ("imap", "relay")]
        for each in dict.fromkeys([name, *by_host]):
            asker.tell(PROVIDERS[each].obstacle)
        given = [flag for flag in _SECRET_FLAGS if asker.flags[flag] is not None]
        if len(given) > 1:
            raise Refusal("Give only one of --password-file, --password-command, --token-command.")
        if provider.needs_token and given not in ([], ["token_command"]):
            raise Refusal("This provider takes only OAuth2. Give --token-command.")
        if given:
            check: Callable[[str], str] = _password_file if "password_file" in given else _words
            return {given[0]: asker.ask(given[0], "", check)}
        if provider.needs_token:
            question = "A command that prints a fresh access token"
            present = self._old.imap.token_command if keep else ""
            return {"token_command": asker.ask("token_command", question, _words, present or None)}
        self.password = asker.password(may_keep=keep)
        return {"password_file": str(self._folder / PASSWORD)} if self.password else {}

    def _ask_about_club(self) -> None:
        ask, old = self._asker.ask, self._old.club
        # With no mailbox, the set-up page asks for the name, the moderator and the web address.
        question = "The club's name, which its mail comes from" * bool(
            self.address and not old.name
        )
        name = ask("name", question, _settings.checked_name, old.name)
        self._set(
            "club", name=name, welcome=ask("welcome", "", _settings.checked_welcome, old.welcome)
        )
        if self._asker.flags["signup"] is not None:
            self._set("club", signup=ask("signup", "", partial(_one_of, SIGNUPS)))

    def _ask_for_moderator(self) -> None:
        ask, named = self._asker.ask, self._old.club.moderators
        if not self.address:
            return
        question = "A userid for yourself, to moderate by mail" * (not named)
        with ExitStack() as stack:
            # A new home must not be made until all is answered.
            exists = (self._folder / DATABASE).exists()
            folder = self._folder if exists else Path(stack.enter_context(TemporaryDirectory()))
            if self._source != self._folder:  # opening a home can change it, so this is a copy
                for path in self._source.glob(f"{DATABASE}*"):
                    shutil.copy(path, folder)
            home = stack.enter_context(open_home(folder, Settings(self.address)))
            name = ask("moderator", question, partial(_userid, home), "")
            is_new = name and name.lower() not in map(str.lower, named)
            has_account = users.find(home, name) if name else None
            given = self._asker.flags["moderator_address"] is not None
            if given and not name:
                raise Refusal("--moderator-address needs --moderator too.")
            has_none = bool(has_account and not addresses.with_trust(home, has_account.id))
            if name and ((is_new and not has_none) or given or not has_account):
                check = partial(_moderators_address, home, name)
                address = ask("moderator_address", f"The mail address of {name}", check)
                self.account = None if has_account and not has_none else (name, address)
        if is_new:
            self._set("club", moderators=[*named, name])

    def _ask_about_web(self) -> None:
        ask, old = self._asker.ask, self._old.web
        question = "The web board's public address, if it has one" * bool(
            self.address and not old.url
        )
        url = ask("url", question, _settings.checked_url, old.url)
        needed = (url and not old.url) or not self.address
        usual = old.listen or (USUAL_PLACE if needed else "")
        self._set("web", listen=ask("web", "", _web_place, usual), url=url)


def mail_is_set_up(settings: Settings) -> bool:
    chosen = settings.address != Settings.address or settings.imap.host or settings.relay.host
    return settings.has_mail and bool(chosen)


def _present(folder: Path) -> tuple[Settings, dict[str, Any]]:
    """The home's settings. A mistake in them is refused, as starting afresh would lose the rest."""
    path = folder / SETTINGS
    settings = _settings.load_settings(folder)
    return settings, tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}


def _provider_in(settings: Settings) -> str:
    """The one that is set up, or ""."""
    if settings.imap.host:
        return _providers.of_host(settings.imap.host)
    return POSTFIX if settings.relay.host else ""


def _one_of(choices: Collection[str], text: str) -> str:
    if text.lower() not in choices:
        raise Refusal(f"Choose {listed(choices, 'or')}.")
    return text.lower()


def _server(text: str) -> tuple[str, int]:
    """Port 0 stands for the usual one."""
    if not (found := host_and_port(text) or (text and host_and_port(f"{text}:0"))):
        raise Refusal("Write HOST or HOST:PORT, such as mail.example.org:993.")
    return found


def _web_place(text: str) -> str:
    if text and not host_and_port(text):
        raise Refusal("Write HOST:PORT, such as 127.0.0.1:8080.")
    return text


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", digits := text.replace(",", "")):
        raise Refusal("Write a whole number, such as 450.")
    return int(digits)


def _words(text: str) -> str:
    if not text:
        raise Refusal("It cannot be empty.")
    return text


def _password_file(text: str) -> str:
    path = str(Path(text).expanduser().absolute())
    credentials.secret(Login(password_file=path))
    return path


def _userid(home: Home, text: str) -> str:
    if users.find(home, name := plain(text)) and not users.is_house_name(name):
        return users.active(home, name).name
    if name:
        users.require_free_name(home, name)
    return name


def _moderators_address(home: Home, name: str, text: str) -> str:
    """A userid alone proves nothing: a namesake or a stranger may have taken it first."""
    address, *more = addresses.tidy(home, [text])
    if more:
        raise Refusal("Give one address.")
    user = users.find(home, name)
    if (
        user
        and addresses.with_trust(home, user.id)
        and address not in addresses.confirmed(home, user.id)
    ):
        raise Refusal(
            f"The account {name} has not confirmed that address, so it may be somebody else's. "
            f'See "pbm user show {name}", or start again with another userid.'
        )
    return address
