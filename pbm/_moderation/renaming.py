"""Giving a member another userid. The old one still stands for them, and is nobody else's."""

from pbm._accounts import blocking, userids, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import page_notices
from pbm._matches import queries
from pbm._matches.actors import Moderator
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from pbm._matches.renaming import Rename, ids_naming
from pbm._moderation import accounts, audit
from pbm._moderation.notices import notify
from pbm._prompts import prompts
from pbm._reviews import hints, reviews
from pbm._tournaments import renaming


def rename(home: Home, old: str, new: str) -> User:
    """An account of any status, so that a closed one can lose a name that gives its owner away."""
    with home.db.transaction():
        user = accounts.person(home, old)
        if (old := user.name) == new:
            raise Refusal(f"That is the userid of {old} already.")
        if not user.is_among([new]):
            users.require_free_name(home, new)
            if userids.is_moderators(home, new):
                raise Refusal(f"club.moderators names {new}, so {old} would become a moderator.")
        everywhere(home, user, new)
        _tell(home, user, old)
        audit.record(home, "user rename", f"{new}: was {old}")
    return user


def everywhere(home: Home, user: User, name: str) -> None:
    """With no checks, and no letters."""
    with renaming.around_matches(home, user, name):
        for match_id in ids_naming(home, user):
            before = by_id(home, match_id)
            after = perform(before, Moderator(), Rename(user, name)).match
            if after.digest != before.digest:
                reviews.after_rename(before, after)
                hints.after_rename(before, after)
        users.set_name(home, user, name)
    prompts.withdraw_name(home, name)


def _tell(home: Home, user: User, old: str) -> None:
    news = f"The moderator has changed the userid {old} to {user.name}."
    own = "Your games, ratings and any password stay as they are. The old userid still works."
    notify(home, user, f"You are now {user.name}", f"{news} {own}")
    seats = (seat for match in queries.active_of(home, user.id) for seat in match.seats)
    others = {seat.user_id for seat in seats if seat.user_id and seat.is_person} - {user.id}
    for other in sorted(others):
        if not blocking.blocks(home, other, user.id):
            theirs = "Your games with them go on, and you can still reply to the boards you have."
            notify(home, users.by_id(home, other), f"{old} is now {user.name}", f"{news} {theirs}")


def erase_former_names(home: Home, user: User) -> None:
    for name in user.formerly:
        audit.replace_name(home, name, user.name)
        mail_log.replace_name(home, name, user.name)
        page_notices.forget_name(home, name)
    users.erase_former_names(home, user)
