"""Which userids a newcomer may have, and how a person's name becomes one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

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
_TITLE = re.compile(r"(?:mr|mrs|ms|miss|mx|dr|prof|rev|sir|jr|sr)\.?", re.IGNORECASE)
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


def name_parts(name: str) -> list[str]:
    """The given name first, also from "Smith, Dr. Ann". An initial is no name."""
    words = " ".join(reversed(name.split(",", 1))).split()
    parts = [as_userid(word).strip("_") for word in words if not _TITLE.fullmatch(word)]
    return [part.title() if part.isupper() else part for part in parts if len(part) > 1]


def stem(name: str) -> str:
    """The same for "Ann_Lee", "annlee2" and "Ann Lee"."""
    return re.sub(r"[\W\d_]", "", unaccented(name).lower())


def likely_stems(name: str) -> set[str]:
    """Of the userids that somebody of this name may have chosen: ann, annl, alee, annlee."""
    if not (parts := name_parts(name)):
        return set()
    first, last = parts[0], parts[-1]
    guesses = [first, "".join(parts)]
    guesses += [first + last[0], first[0] + last, first + last] * (len(parts) > 1)
    return set(map(stem, guesses))


@contextmanager
def proposing(home: Home, typed: str) -> Iterator[None]:
    """Add a userid that works to a refusal of this one. For a form, which keeps passwords apart."""
    try:
        yield
    except Refusal as refusal:
        base = as_userid(typed).strip("_")
        if free := next((each for each in (base, *numbered(base)) if is_open(home, each)), ""):
            raise Refusal(f"{refusal} You could be {free}.") from None
        raise


def numbered(base: str, below: int = 100) -> Iterator[str]:
    """Tom2, Tom3 and so on, each short enough for a userid."""
    return (f"{base[: 20 - len(str(number))]}{number}" for number in range(2, below))
