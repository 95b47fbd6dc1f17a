"""A player's switches, with the server's defaults for those that they have not set."""

from dataclasses import fields

from pbm._accounts.users import Mailing, User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._text import DAY, HOUR

#: How long a Date in UTC is not believed, after one with another offset.
_OFFSET_STANDS = 30 * DAY


@frozen
class Preferences:
    pictures: bool
    html: bool = True
    broadcasts: bool = True
    challenges: bool = True
    #: Play a move that is the only one.
    forced: bool = False
    #: A puzzle each day.
    puzzles: bool = False
    mail: Mailing = Mailing.ALL


SWITCHES = tuple(field.name for field in fields(Preferences) if field.type is bool)


def preferences_of(home: Home, user: User | None) -> Preferences:
    """With no user, those for a stranger."""
    chosen = {name: getattr(user, name) for name in SWITCHES} if user else {}
    values = {name: bool(value) for name, value in chosen.items() if value is not None}
    mail = user.mail if user else Mailing.ALL
    return Preferences(**{"pictures": home.settings.mail.pictures} | values, mail=mail)


def choose_mail(home: Home, user: User, mail: Mailing) -> None:
    if mail is not user.mail:
        user.mail_before, user.mail, user.digest_at = user.mail, mail, home.now()
        user.save(home.db)


def note_daily_mail(home: Home, user: User) -> None:
    user.digest_at = home.now()
    user.save(home.db)


def set_timezone(home: Home, user: User, name: str) -> None:
    user.timezone = name
    user.save(home.db)


def learn_offset(home: Home, user: User, offset: int | None) -> None:
    """From the Date of a member's own mail. Some providers write UTC wherever their user is."""
    if offset is None or offset % (HOUR // 4) or not -12 * HOUR <= offset <= 14 * HOUR:
        return
    age = abs(home.now() - (user.utc_offset_at or 0))
    if offset:
        is_news = offset != user.utc_offset or age > DAY
    else:
        is_news = bool(user.utc_offset) and age > _OFFSET_STANDS
    if is_news:
        user.utc_offset, user.utc_offset_at = offset, home.now()
        user.save(home.db)


def switch(home: Home, user: User, name: str, on: bool) -> None:
    if name == "puzzles" and not (user.puzzles or user.mail is Mailing.DAILY):
        user.digest_at = home.now()  # or today's would come now, and again at its hour
    setattr(user, name, on)
    if user.broadcasts:  # announcements end only together with broadcasts
        user.announcements = True
    user.save(home.db)
