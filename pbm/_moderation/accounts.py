"""Looking after accounts."""

from collections.abc import Sequence

from pbm._accounts import addresses, applications, bans, sessions, users
from pbm._accounts.addresses import Trust
from pbm._accounts.preferences import preferences_of
from pbm._accounts.users import HOUSE, Status, User
from pbm._dates import said
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound import login
from pbm._mail.outbound import bounces, letters, outbox, reset_codes, vacation_mail
from pbm._mail.outbound.drafts import notice
from pbm._matches import ratings, vacations
from pbm._moderation import audit, closing, roster
from pbm._moderation.notices import notify, send_waiting_boards
from pbm._moderation.reports import Report, when
from pbm._text import counted, listed, plain
from pbm._views.vacations import limits as vacation_limits

MAX_REAL_NAME = 100


def person(home: Home, name: str) -> User:
    """An account of any status, but not the house's."""
    user = users.named(home, name, f'The userid "{name[:30]}"')
    if user.id == HOUSE:
        raise Refusal("The house is the server's own player, and has no account to look after.")
    return user


def player(home: Home, name: str) -> User:
    """An account that can take a seat. The house is one."""
    return users.active(home, name, f'The userid "{name[:30]}"')


def _member(home: Home, name: str) -> User:
    """A member or an applicant, whose account is open."""
    return users.reachable(home, person(home, name).name)


def details(home: Home, name: str) -> Report:
    user = person(home, name)
    return roster.row(home, user).report() | {
        "former_names": user.formerly,
        "addresses": [
            {"address": address, "state": state, "paused": bounces.is_paused(home, address)}
            for address, state in addresses.with_trust(home, user.id).items()
        ],
        "vacation_until": when(user.vacation_until),
        "vacation_days_left": vacations.days_left(home, user),
        **vars(preferences_of(home, user)),
        "ratings": [
            {"game": r.game, "rating": r.rating, "won": r.won, "drawn": r.drawn, "lost": r.lost}
            for r in ratings.of_user(home, user.id)
        ],
    }


def add(home: Home, name: str, words: Sequence[str], password: str | None) -> User:
    """A moderator may do this despite a reserved name, a banned mailbox or a closed club."""
    with home.db.transaction():
        wanted = dict.fromkeys(addresses.tidy(home, words), Trust.CONFIRMED)
        user = users.create(home, name, password)
        addresses.assign(home, user, wanted)
        audit.record(home, "user add", user.name)
    return user


def set_real_name(home: Home, name: str, real_name: str) -> User:
    """With "" it is removed. It stays out of the audit log, which erasing leaves."""
    if len(real_name := plain(real_name)) > MAX_REAL_NAME:
        raise Refusal(f"A real name may have {MAX_REAL_NAME} characters at most.")
    with home.db.transaction():
        if (user := person(home, name)).status is Status.GONE:
            raise Refusal(f"{user.name} has left, so nothing more is kept about them.")
        user.real_name = real_name
        user.save(home.db)
        audit.record(home, "user real-name", user.name)
    return user


def set_password(home: Home, name: str, password: str) -> None:
    with home.db.transaction():
        user = _member(home, name)
        users.set_password(home, user, password)
        login.forget_guesses(home, user)
        notify(home, user, "Password changed", f"The moderator gave {user.name} a new password.")
        audit.record(home, "user password", user.name)


def mail_reset_code(home: Home, name: str) -> None:
    with home.db.transaction():
        user = _member(home, name)
        if not addresses.confirmed(home, user.id):
            raise Refusal(f'{user.name} has no confirmed address. "pbm user address" sets one.')
        login.forget_guesses(home, user)
        reset_codes.send(home, user, vouched=True)
        audit.record(home, "user password", f"{user.name}: a code was mailed")


def set_addresses(home: Home, name: str, words: Sequence[str]) -> list[str]:
    with home.db.transaction():
        user, wanted = _member(home, name), addresses.tidy(home, words)
        before = addresses.own(home, user.id)
        addresses.assign(home, user, dict.fromkeys(wanted, Trust.CONFIRMED))
        for address in before:
            # The address may belong to somebody else by now.
            if not addresses.owners(home, address):
                outbox.drop(home, "the player's address changed", address=address)
        for address in wanted:
            bounces.forgive(home, address)
            outbox.release(home, address)
        text = f"The moderator has directed the mail of {user.name} to {listed(wanted)}."
        notify(home, user, "Address changed", text)
        send_waiting_boards(home, user)
        audit.record(home, "user address", user.name)
    return wanted


def ban(home: Home, name: str, reason: str) -> None:
    """Close the account, resign its games, and keep new accounts from its mailboxes."""
    reason = audit.tidy_reason(reason)
    with home.db.transaction():
        user = _member(home, name)
        applications.forget(home, user)
        user.status = Status.BANNED
        user.save(home.db)
        text = f"The moderator has closed the account {user.name}.\nReason: {reason}"
        for address in addresses.own(home, user.id):  # `notify` writes only to open accounts
            letters.send(home, address, notice("Account closed", text), user)
        sessions.end_all(home, user)
        closing.leave_all_games(home, user)
        audit.record(home, "user ban", f"{user.name}: {reason}")


def sharing_a_mailbox(home: Home, user: User) -> list[str]:
    """The other open accounts at this one's mailboxes: the same person's, or their family's."""
    theirs = addresses.own(home, user.id)
    there = {owner for address in theirs for owner in addresses.mailbox_owners(home, address)}
    others = (users.by_id(home, owner) for owner in sorted(there - {user.id}))
    return [other.name for other in others if other.gets_mail]


def unban(home: Home, name: str) -> User:
    """An account that was erased meanwhile stays closed, but its mailbox may sign up again."""
    with home.db.transaction():
        user = person(home, name)
        if bans.lift(home, user):
            audit.record(home, "user unban", user.name)
            return user
        if user.status is not Status.BANNED:
            raise Refusal(f"{user.name} is not banned, but {user.status}.")
        user.status = Status.ACTIVE
        user.save(home.db)
        notify(home, user, "Account reopened", f"The account {user.name} is open again.")
        audit.record(home, "user unban", user.name)
    return user


def grant_vacation(home: Home, name: str, days: int) -> str:
    """Stop a player's clocks outside their allowance, or with 0 days start them again."""
    with home.db.transaction():
        user = _member(home, name)
        if days:
            vacations.begin(home, user, days, granted=True)
            vacation_mail.tell_opponents(home, user)
            until = said(user.vacation_until or 0, user.zone)
            news = f"{user.name} is on vacation for {counted(days, 'day')}, until {until}."
        elif user.vacation_until is None:
            raise Refusal(f"{user.name} is not on vacation.")
        else:
            vacations.end(home, user)
            news = f"{user.name} is back from vacation, and the clocks run again."
        limits = vacation_limits(home, user, user.vacation_until)
        notify(
            home, user, "Vacation", "\n\n".join([f"By the moderator's decision, {news}", *limits])
        )
        audit.record(home, "user vacation", news)
    running = " Their tournament clocks can still run. To give more time, extend those games."
    return news + running * bool(limits)
