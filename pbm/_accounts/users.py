"""Accounts."""

import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, timedelta, timezone, tzinfo
from enum import StrEnum
from itertools import count
from typing import Literal
from zoneinfo import ZoneInfo

from pbm._accounts import passwords
from pbm._dates import last_at_hour
from pbm._errors import Refusal
from pbm._home import Home
from pbm._store.rows import Stored
from pbm._text import DAY, HOUR, suggestion, unaccented

#: The account of the server's own player.
HOUSE = 1
HOUSE_NAME = "house"
TAKEN = "That userid is taken, or was once. Choose another."
_ERASED = "#"
_RESERVED = re.compile(
    "all|active|inactive|next|new|open|on|off|if|then|end|password|address|moderator|pbm"
)


class Status(StrEnum):
    ACTIVE = "active"
    #: Waits for a moderator's approval.
    APPLICANT = "applicant"
    BANNED = "banned"
    #: Signed off or erased.
    GONE = "gone"


class Mailing(StrEnum):
    """How much a player is mailed about their games."""

    ALL = "all"
    #: Only what needs them: a turn, an offer, words, a ruling or the end.
    TURNS = "turns"
    #: The same, as one mail a day.
    DAILY = "daily"
    #: Nothing but answers to their own mail. Their clocks still run.
    OFF = "off"


class User(Stored):
    table = "users"
    name: str
    #: For the moderators alone.
    real_name: str
    former_names: str
    mail_heard_at: float | None
    web_heard_at: float | None
    password_hash: str
    joined: float
    status: Status
    pictures: int | None
    html: int
    broadcasts: int
    announcements: int
    challenges: int
    mail: Mailing
    #: What `mail` was before it was turned off.
    mail_before: Mailing
    forced: int
    puzzles: int
    digest_at: float | None
    #: A name in the tz database, or "" to go by `utc_offset`.
    timezone: str
    #: In seconds, from the Date of their own mail, and when that was last seen.
    utc_offset: int
    utc_offset_at: float | None
    vacation_until: float | None
    vacation_year: int
    vacation_used: int
    vacation_charged: int
    #: When a vacation that is booked ahead starts, and its length.
    booked_at: float | None
    booked_days: int
    reset_mark: bytes | None
    reset_until: float | None

    def __init__(self, row: sqlite3.Row) -> None:
        super().__init__(row)
        self.status = Status(self.status)
        self.mail, self.mail_before = Mailing(self.mail), Mailing(self.mail_before)

    @property
    def formerly(self) -> list[str]:
        """Their earlier userids, as far as those are not erased."""
        return [name for name in self.former_names.split() if not name.startswith(_ERASED)]

    @property
    def names(self) -> set[str]:
        """Each userid that stands for them, in lower case."""
        return {name.lower() for name in (self.name, *self.formerly)}

    def is_among(self, words: Iterable[str]) -> bool:
        return not self.names.isdisjoint(map(str.lower, words))

    @property
    def is_active(self) -> bool:
        """Whether the account may act: it is not banned, closed or waiting for approval."""
        return self.status is Status.ACTIVE

    @property
    def is_applicant(self) -> bool:
        return self.status is Status.APPLICANT

    @property
    def gets_mail(self) -> bool:
        return self.is_active or self.is_applicant

    @property
    def mail_is_off(self) -> bool:
        return self.mail is Mailing.OFF

    @property
    def takes_challenges(self) -> bool:
        return bool(self.challenges) and not self.mail_is_off

    @property
    def zone(self) -> tzinfo:
        return _zone(self.timezone, self.utc_offset)


def _zone(name: str, offset: int) -> tzinfo:
    return ZoneInfo(name) if name else timezone(timedelta(seconds=offset))


def zone_of(reader: User | None) -> tzinfo:
    """UTC for a stranger."""
    return reader.zone if reader else UTC


def house_names() -> Iterator[str]:
    """What the house is called in its first, second and later seats at one board."""
    return (HOUSE_NAME + (str(seat) if seat > 1 else "") for seat in count(1))


def is_house_name(name: str) -> bool:
    return name.lower().rstrip("0123456789") == HOUSE_NAME


def by_id(home: Home, user_id: int) -> User:
    return User(home.db.all("SELECT * FROM users WHERE id = ?", user_id)[0])


def find(home: Home, name: str) -> User | None:
    """By their userid, or by one that they had before."""
    if row := home.db.one("SELECT * FROM users WHERE name = ?", name):
        return User(row)
    user = _once_called(home, name)
    return user if user and user.is_among([name]) else None


def _once_called(home: Home, name: str) -> User | None:
    row = home.db.one(
        "SELECT * FROM users WHERE former_names <> '' "
        "AND instr(' ' || lower(former_names) || ' ', ?)",
        f" {name.lower()} ",
    )
    return User(row) if row else None


def named(home: Home, name: str, which: str = "That userid") -> User:
    """The account, whatever its status. An unknown word is not repeated: it may be a password."""
    if user := find(home, name):
        return user
    raise _unknown(home, name, which)


def _unknown(home: Home, name: str, which: str) -> Refusal:
    sql = "SELECT lower(name) FROM users WHERE name >= ? AND status = ? ORDER BY name LIMIT 500"
    alike = home.db.column(sql, name[:1], Status.ACTIVE)
    return Refusal(f"{which} is not that of any player here.{suggestion(name, alike)}")


def player(home: Home, name: str, which: str = "That userid") -> User:
    """One who plays here or once did. Who has applied is for the moderators to know."""
    if (user := named(home, name, which)).is_applicant:
        raise _unknown(home, name, which)
    return user


def active(home: Home, name: str, which: str = "That userid") -> User:
    user = player(home, name, which)
    if not user.is_active:
        raise Refusal(f"{user.name} no longer plays here.")
    return user


def reachable(home: Home, name: str, which: str = "That userid") -> User:
    """A member or an applicant."""
    user = named(home, name, which)
    return user if user.is_applicant else active(home, name, which)


def has_form_of_userid(name: str) -> bool:
    return bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]{1,19}", name))


def require_free_name(home: Home, name: str) -> None:
    if not has_form_of_userid(name):
        raise Refusal(
            'A userid is a letter, then 1 to 19 letters, digits or "_". It has no space or accent.'
        )
    if _RESERVED.fullmatch(name.lower()) or is_house_name(name):
        raise Refusal("That userid is a word that commands use. Choose another.")
    if find(home, name) or _once_called(home, _erased(home, name)):
        raise Refusal(TAKEN)


def set_name(home: Home, user: User, name: str) -> None:
    """The account's own row only. `_moderation/renaming.py` sees to the rest."""
    former = [*user.former_names.split(), user.name]
    user.former_names = " ".join(each for each in former if each.lower() != name.lower())
    user.name = name
    user.save(home.db)


def erase_former_names(home: Home, user: User) -> None:
    """A keyed mark of each stays, so that it is not given out again."""
    plain = user.formerly
    kept = (_erased(home, name) if name in plain else name for name in user.former_names.split())
    user.former_names = " ".join(dict.fromkeys(kept))
    user.save(home.db)


def _erased(home: Home, name: str) -> str:
    return _ERASED + home.sign("former name", name.lower()).hex()


def note_heard(home: Home, user: User, by: Literal["mail", "web"]) -> None:
    """Only once an hour, so that most requests need not write it."""
    last, now = getattr(user, column := f"{by}_heard_at"), home.now()
    if last is None or abs(now - last) >= HOUR:
        with home.db.transaction():
            sql = f"UPDATE users SET {column} = ? WHERE id = ? AND status <> ?"
            home.db.run(sql, now, user.id, Status.GONE)


def create(home: Home, name: str, password: str | None, mail: Mailing | None = None) -> User:
    """With no password, only a reply or a mailed code can act for the account."""
    require_free_name(home, name)
    password_hash = "" if password is None else passwords.hashed(password, name)
    row = {"name": name, "password_hash": password_hash, "joined": home.now()}
    home.db.table("users").insert(row | {"mail": mail or home.settings.mail.default})
    return named(home, name)


def set_password(home: Home, user: User, password: str) -> None:
    user.password_hash = passwords.hashed(password, user.name)
    user.reset_mark = user.reset_until = None
    user.save(home.db)


def void_reset_codes(home: Home) -> None:
    home.db.run("UPDATE users SET reset_mark = NULL, reset_until = NULL")


def everyone(home: Home, after_id: int = 0, most: int = -1) -> list[User]:
    sql = "SELECT * FROM users WHERE status = ? AND id <> ? AND id > ? ORDER BY id LIMIT ?"
    rows = home.db.all(sql, Status.ACTIVE, HOUSE, after_id, most)
    return [User(row) for row in rows]


def last_id(home: Home) -> int:
    return int(home.db.value("SELECT max(id) FROM users"))


def count_active(home: Home) -> int:
    return home.db.count("FROM users WHERE status = ? AND id <> ?", Status.ACTIVE, HOUSE)


def count_broadcast_readers(home: Home, after_id: int) -> int:
    sql = "FROM users WHERE status = ? AND id <> ? AND id > ? AND broadcasts"
    return home.db.count(sql, Status.ACTIVE, HOUSE, after_id)


def password_hash_of(home: Home, user_id: int | None) -> str:
    return home.db.value("SELECT password_hash FROM users WHERE id = ?", user_id) or ""


def is_away(home: Home, user_id: int | None) -> bool:
    return bool(home.db.value("SELECT vacation_until FROM users WHERE id = ?", user_id))


def mail_is_off(home: Home, user_id: int | None) -> bool:
    return bool(home.db.value("SELECT mail = ? FROM users WHERE id = ?", Mailing.OFF, user_id))


def wants_forced_moves(home: Home, user_id: int | None) -> bool:
    return bool(home.db.value("SELECT forced FROM users WHERE id = ?", user_id))


def due_to_leave(home: Home) -> list[User]:
    """Those whose booked vacation should have begun."""
    rows = home.db.all("SELECT * FROM users WHERE booked_at <= ?", home.now())
    return [User(row) for row in rows]


def due_back(home: Home) -> list[User]:
    """Those whose vacation has run out."""
    rows = home.db.all("SELECT * FROM users WHERE vacation_until <= ?", home.now())
    return [User(row) for row in rows]


def without_daily_mail(home: Home, hour: int, most: int) -> list[User]:
    """Those due a digest or a puzzle, with none since this hour last struck in their zone."""
    daily, found = f"FROM users WHERE (mail = '{Mailing.DAILY}' OR puzzles)", list[User]()
    for name, offset in home.db.all(f"SELECT DISTINCT timezone, utc_offset {daily}"):
        since = last_at_hour(hour, home.now(), _zone(name, offset))
        # After a jump of the system's clock, a last daily mail dated in the future is ignored.
        rows = home.db.all(
            f"SELECT * {daily} AND timezone = ? AND utc_offset = ? AND status = ? "
            "AND coalesce(digest_at, joined) NOT BETWEEN ? AND ? LIMIT ?",
            *(name, offset, Status.ACTIVE, since, max(since + DAY, home.now()), most - len(found)),
        )
        found += map(User, rows)
    return found


def away_for_more_than_charged(home: Home) -> list[User]:
    """Those whose vacation began while the system's clock was ahead."""
    sql = (
        "SELECT * FROM users WHERE vacation_until > ?1 AND vacation_charged "
        "AND vacation_until > ?1 + (vacation_charged + 1) * 86400"
    )
    return [User(row) for row in home.db.all(sql, home.now())]


def names_from(home: Home, start: str) -> list[str]:
    sql = "SELECT name FROM users WHERE name >= ?1 AND name < ?1 || '~' ORDER BY name LIMIT 200"
    return home.db.column(sql, start)


def search(home: Home, text: str, also: Collection[int], status: Status | None) -> Iterator[User]:
    """People with this text in a userid or their real name, or whose id is in `also`."""
    sql = "SELECT * FROM users WHERE id <> ? AND coalesce(?, status) = status ORDER BY name"
    wanted = unaccented(text).casefold()
    for user in map(User, home.db.all(sql, HOUSE, status)):
        names = (unaccented(user.real_name).casefold(), *user.names)
        if user.id in also or any(wanted in name for name in names):
            yield user
