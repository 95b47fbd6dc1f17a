"""The settings in `pbm.toml`. Every one is optional; docs/settings.md describes them."""

import json
import re
import tomllib
from dataclasses import field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin
from urllib.parse import urlsplit

from pbm._address_syntax import is_address, is_spelling_of, with_ascii_domain
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._providers import PROVIDERS, of_host
from pbm._text import listed, plain, printable, suggestion
from pbm.boards._registry import game_names, game_words, known_name

SETTINGS = "pbm.toml"

_MOST = {"port": 65535, "digest_hour": 23}
_LONGEST_NAME = 60
_LONGEST_WELCOME = 2000
_LONGEST_URL = 200
_USUAL_PORT = {"http": 80, "https": 443}


@frozen
class ListenSettings:
    enabled: bool = True
    host: str = "127.0.0.1"
    port: int = 2525
    lmtp: bool = False


@frozen
class Login:
    """How to reach a mail server. With a user, give one of the password or token settings."""

    host: str = ""
    #: 0 stands for the usual port of the chosen security.
    port: int = 0
    #: "auto" is none on loopback, TLS on ports 465 and 993, and otherwise the protocol's usual.
    security: Literal["auto", "tls", "starttls", "none"] = "auto"
    ca_file: str = ""
    user: str = ""
    password: str = field(default="", repr=False)
    password_file: str = ""
    password_command: str = ""
    token_file: str = ""
    token_command: str = ""


#: The settings of a Login that can give its secret.
SECRET_SOURCES = ("password", "password_file", "password_command", "token_file", "token_command")


@frozen
class RelaySettings(Login):
    #: Unless it is given, that of the provider whose host this is.
    daily_quota: int = 0


@frozen
class ImapSettings(Login):
    folder: str = "INBOX"
    done_folder: str = "pbm-done"
    #: 0 keeps members' mail there for ever.
    done_days: int = 14
    #: Found by its special-use flag or its name when empty.
    junk_folder: str = ""
    poll_seconds: float = 60


@frozen
class MailSettings:
    pictures: bool = True
    plus_addressing: bool = False
    #: Unless it is given, that of the provider whose mailbox is read.
    trusted_server: str = ""
    parked_days: int = 14
    default: Literal["all", "turns", "daily"] = "all"
    digest_hour: int = 7


@frozen
class Limits:
    mails_per_hour: int = 300
    strangers_per_hour: int = 100
    connections: int = 50
    unanswered_challenges: int = 10
    broadcasts_per_week: int = 1
    invitations_per_week: int = 10
    accounts_per_address: int = 10


@frozen
class ClockSettings:
    max_step_minutes: float = 90
    vacation_days: int = 30
    auto_vacation: bool = False
    unreachable_days: float = 14
    #: With None, probes are sent, but a missing one counts only after one has come back.
    probe: bool | None = None


@frozen
class HouseSettings:
    seconds: float = 1
    games_per_player: int = 5


@frozen
class ClubSettings:
    name: str = ""
    welcome: str = ""
    signup: Literal["open", "approve", "closed"] = "open"
    #: Whom a stranger to a closed club is told to ask.
    contact: str = ""
    moderators: tuple[str, ...] = ()
    #: With None, it follows from the setting `signup`.
    public: bool | None = None
    #: Other addresses that reach the server.
    aliases: tuple[str, ...] = ()
    #: Those on offer. With none, it is all that are installed.
    games: tuple[str, ...] = ()

    @property
    def how_to_join(self) -> str:
        """For a stranger to a closed club. It never falls back on a moderator's own address."""
        if contact := plain(self.contact):
            return f"How to join: {contact}"
        return "To join, ask any member to put you in touch with the club's moderator."

    @property
    def is_public(self) -> bool:
        """Whether anyone may read the live site."""
        return self.signup == "open" if self.public is None else self.public


@frozen
class BackupSettings:
    #: In the home, unless the path is absolute.
    folder: str = "backups"
    #: 0 turns the daily backup off.
    keep: int = 7
    #: Run after each daily backup, with the file's path in place of {}.
    command: str = ""

    def path(self, home_folder: Path) -> Path:
        return (home_folder / Path(self.folder).expanduser()).resolve()


@frozen
class WebSettings:
    #: HOST:PORT. The web board is off while this is empty.
    listen: str = ""
    #: Where the public finds it, which is what mails link to. It ends in no slash.
    url: str = ""


@frozen
class Settings:
    #: Empty for a server that has no mail.
    address: str = "pbm@localhost"
    club: ClubSettings = ClubSettings()
    web: WebSettings = WebSettings()
    listen: ListenSettings = ListenSettings()
    relay: RelaySettings = RelaySettings()
    imap: ImapSettings = ImapSettings()
    mail: MailSettings = MailSettings()
    limits: Limits = Limits()
    clock: ClockSettings = ClockSettings()
    house: HouseSettings = HouseSettings()
    backup: BackupSettings = BackupSettings()

    @property
    def has_mail(self) -> bool:
        """Without it, no mail is taken and no letter is written: the club plays on the web."""
        return bool(self.address)

    def require_mail(self) -> None:
        if not self.has_mail:
            raise Refusal('This club has no mail yet. "pbm init" attaches a mailbox.')

    @property
    def listens(self) -> bool:
        """Whether the daemon takes mail by SMTP or LMTP."""
        return self.has_mail and self.listen.enabled

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    def is_own(self, address: str) -> bool:
        """Whether this is the server's address, in any spelling."""
        return is_spelling_of(self.address, address)

    def reaches_us(self, address: str) -> bool:
        """Whether it is the server's address or an alias. A person may read an alias too."""
        return any(is_spelling_of(ours, address) for ours in (self.address, *self.club.aliases))


def load_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    try:
        return parse_settings(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        return Settings()
    except UnicodeError:
        raise Refusal(f"{path}: save this file as UTF-8.") from None
    except (tomllib.TOMLDecodeError, Refusal) as error:
        raise Refusal(f"{path}: {error}") from None


def parse_settings(toml: str) -> Settings:
    given = tomllib.loads(toml)
    settings = _with_providers_values(_build(Settings, given, ""), given)
    club, web = settings.club, settings.web
    if web.listen and not host_and_port(web.listen):
        raise Refusal('web.listen must be HOST:PORT, such as "127.0.0.1:8080".')
    if not settings.has_mail and (settings.relay.host or settings.imap.host):
        raise Refusal("an empty address turns mail off. Set it to the one that players write to.")
    aliases = tuple(checked_address(each, "Each of club.aliases") for each in club.aliases)
    club = replace(club, aliases=aliases, games=tuple(map(_checked_game, club.games)))
    return replace(
        settings,
        address=settings.address and checked_address(settings.address),
        club=replace(club, name=checked_name(club.name), welcome=checked_welcome(club.welcome)),
        web=replace(web, url=checked_url(web.url)),
    )


def _with_providers_values(settings: Settings, given: dict[str, Any]) -> Settings:
    relay, mail = settings.relay, settings.mail
    if "daily_quota" not in given.get("relay", {}):
        relay = replace(relay, daily_quota=PROVIDERS[of_host(relay.host)].quota)
    if "trusted_server" not in given.get("mail", {}):
        mail = replace(mail, trusted_server=PROVIDERS[of_host(settings.imap.host)].trusted_server)
    return replace(settings, relay=relay, mail=mail)


def quoted(value: object) -> str:
    """A text, a number, a truth value or a list of them, as TOML writes it."""
    return json.dumps(value, ensure_ascii=False)


def as_toml(given: dict[str, Any]) -> str:
    """The text of a settings file, from the keys and sections that `tomllib` gives."""
    lines = []
    for name in (each.name for each in fields(Settings) if each.name in given):
        if not isinstance(section := given[name], dict):
            lines.append(f"{name} = {quoted(section)}")
        elif section:
            lines += ["", f"[{name}]", *(f"{key} = {quoted(section[key])}" for key in section)]
    return "\n".join([*lines, ""]).lstrip()


def host_and_port(text: str) -> tuple[str, int] | None:
    """Reads HOST:PORT, [IPv6]:PORT, or a bare port, which is on loopback."""
    found = re.fullmatch(r"(?:(?:\[([\w:.%]+)\]|([\w.-]*)):)?([0-9]{1,5})", text.strip(), re.ASCII)
    if not found or int(found[3]) > _MOST["port"]:
        return None
    return found[1] or found[2] or "127.0.0.1", int(found[3])


def checked_address(text: str, name: str = "address") -> str:
    if not is_address(address := with_ascii_domain(text)):
        raise Refusal(f'{name} must be a plain mail address, such as "pbm@example.org".')
    return address


def _checked_game(text: str) -> str:
    if name := known_name(word := plain(text)):
        return name
    hint = suggestion(word, game_words()) or f" The games are {listed(game_names())}."
    raise Refusal(f"club.games lists {word!r}, but no such game is installed.{hint}")


def checked_name(text: str) -> str:
    if len(name := " ".join(printable(text).split())) > _LONGEST_NAME:
        raise Refusal(f"club.name may have {_LONGEST_NAME} characters at most.")
    return name


def checked_welcome(text: str) -> str:
    if len(welcome := printable(text).strip()) > _LONGEST_WELCOME:
        raise Refusal(f"club.welcome may have {_LONGEST_WELCOME:,} characters at most.")
    return welcome


def checked_url(text: str) -> str:
    """It comes back fit to stand in a header or a link, and to have a path added."""
    if not (url := plain(text)):
        return ""
    try:
        parts = urlsplit(url)
        fits = parts.scheme in _USUAL_PORT and parts.hostname and parts.port != 0
    except ValueError:
        fits = False
    if not (fits and re.fullmatch(r"[\w:/.~%\[\]-]+", url, re.ASCII)) or len(url) > _LONGEST_URL:
        raise Refusal(
            'web.url must be a web address such as "https://games.example.org": in ASCII, with no '
            f'"?", "#" or login, and of {_LONGEST_URL} characters at most.'
        )
    host = parts.netloc.lower().removesuffix(":")
    if parts.port == _USUAL_PORT[parts.scheme]:  # a browser leaves it out of its Origin
        host = host.rpartition(":")[0]
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def _build(section: Any, given: dict[str, Any], prefix: str) -> Any:
    kinds = {each.name: each.type for each in fields(section)}
    for key in given.keys() - kinds.keys():
        hint = suggestion(key, kinds) or f" The settings there are {listed(kinds)}."
        raise Refusal(f"there is no setting {prefix + key!r}.{hint}")
    return section(**{key: _value(kinds[key], given[key], prefix + key) for key in given})


def _value(kind: Any, value: Any, name: str) -> Any:
    if is_dataclass(kind):
        if isinstance(value, dict):
            return _build(kind, value, f"{name}.")
        raise Refusal(f"{name} is a section: write [{name}] on a line, and its settings below.")
    if get_origin(kind) is tuple:
        if type(value) is list and all(type(each) is str for each in value):
            return tuple(value)
        raise Refusal(f'{name} must be a list of texts in quotes, such as ["alice", "bob"].')
    if kind == bool | None:
        kind = bool
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        fits, wanted = value in choices, listed((f'"{choice}"' for choice in choices), "or")
    elif kind in (int, float):
        most = _MOST.get(name.rpartition(".")[2], 10**9)
        fits = type(value) in (int, kind) and 0 <= value <= most
        wanted = f"a {'whole ' * (kind is int)}number from 0 to {most}"
    else:
        fits, wanted = type(value) is kind, "true or false" if kind is bool else "text in quotes"
    if not fits:
        raise Refusal(f"{name} must be {wanted}.")
    return value
