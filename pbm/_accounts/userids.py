"""Which userids a newcomer may have, and how a person's name becomes one."""

import re
from collections.abc import Iterator

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._home import Home
from pbm._text import unaccented

#: These sound official even as part of a name, as in "ClubAdmin".
_OFFICES = re.compile(
    "(?:admin|administrator|moderator|sysadmin|sysop|(?:post|web|host)master|official|staff)s?"
)
#: These sound official only as the whole name, so that Joe_Root can play.
_ROLES = re.compile(
    "(?:the)?(?:mod|root|system|server|support|help(?:desk)?|info|abuse|security|owner|operator"
    "|organi[sz]er|referee|arbiter|club|noreply|mailerdaemon|pbm|pbmserv)s?"
)
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def require_open(home: Home, name: str) -> None:
    """Refuse a name that is taken, or that only `pbm user add` gives out."""
    users.require_free_name(home, name)
    if is_moderators(home, name):  # whoever had it would be a moderator
        raise Refusal(users.TAKEN)
    if _sounds_official(home, name):
        raise Refusal("That userid would seem to speak for the server. Choose another.")


def is_open(home: Home, name: str) -> bool:
    try:
        require_open(home, name)
    except Refusal:
        return False
    return True


def is_moderators(home: Home, name: str) -> bool:
    return name.lower() in (each.strip().lower() for each in home.settings.club.moderators)


def _sounds_official(home: Home, name: str) -> bool:
    whole = name.lower().replace("_", "").rstrip("0123456789")
    spellings = [whole, whole.translate(_DIGITS_AS_LETTERS)]
    parts = map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))
    return (
        any(map(_OFFICES.fullmatch, [*spellings, *parts]))
        or any(map(_ROLES.fullmatch, spellings))
        or as_userid(home.settings.club.name).lower().replace("_", "") in spellings
    )


def as_userid(name: str) -> str:
    """The nearest thing to this name that a userid can spell; it may still be none."""
    spelled = re.sub("[ .-]+", "_", unaccented(name.partition("@")[0]))
    return re.sub("[^A-Za-z0-9_]", "", spelled).lstrip("0123456789_")[:20]


def numbered(base: str, below: int = 100) -> Iterator[str]:
    """Tom2, Tom3 and so on, each short enough for a userid."""
    return (f"{base[: 20 - len(str(number))]}{number}" for number in range(2, below))
