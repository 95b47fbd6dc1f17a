"""Looking after accounts."""

from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound import login
from pbm._mail.outbound import bounces, outbox
from pbm._matches import leaving, vacations
from pbm._matches.queries import Page
from pbm._moderation import audit, mail
from pbm._moderation.reports import Facts, when
from pbm._moderation.telling import notify, send_waiting_boards
from pbm._text import DAY, counted, day, listed


def person(home: Home, name: str) -> User:
    """An account of any status, but not the house's."""
    user = users.named(home, name, f'The userid "{name[:30]}"')
    if user.id == HOUSE:
        raise Refusal("The house is the server's own player, and has no account to look after.")
    return user


def player(home: Home, name: str) -> User:
    """Someone who can take a seat, which the house can too."""
    return users.active(home, name, f'The userid "{name[:30]}"')


def _member(home: Home, name: str) -> User:
    return player(home, person(home, name).name)


def names_from(home: Home, start: str) -> list[str]:
    sql = "SELECT name FROM users WHERE name >= ?1 AND name < ?1 || '~' ORDER BY name LIMIT 200"
    return home.db.column(sql, start)


def search(home: Home, text: str, status: str | None, page: Page) -> list[Facts]:
    """Accounts with this text in their userid or in an address."""
    rows = home.db.all(
        "SELECT * FROM users WHERE id <> ?1 AND coalesce(?2, status) = status AND "
        "(instr(lower(name), ?3) OR id IN (SELECT user_id FROM addresses WHERE instr(address, ?3)))"
        f" ORDER BY name {page.sql}",
        *(HOUSE, status, text.lower()),
    )
    return [_summary(home, User(row)) for row in rows]


def _summary(home: Home, user: User) -> Facts:
    playing = home.db.value(
        "SELECT count(*) FROM seats CROSS JOIN matches ON matches.id = match_id "
        "WHERE user_id = ? AND state = 'playing'",
        user.id,
    )
    return {
        "user": user.name,
        "status": user.status,
        "joined": day(user.joined),
        "playing": playing,
        "addresses": addresses.own(home, user.id),
    }


def details(home: Home, name: str) -> Facts:
    user = person(home, name)
    ratings = home.db.all(
        "SELECT game, rating, won, drawn, lost FROM ratings WHERE user_id = ? AND rating NOT NULL",
        user.id,
    )
    return _summary(home, user) | {
        "addresses": [
            {"address": address, "state": state, "paused": bounces.is_paused(home, address)}
            for address, state in addresses.states(home, user.id).items()
        ],
        "vacation_until": when(user.vacation_until),
        "vacation_days_left": vacations.days_left(home, user),
        "pictures": bool(home.settings.mail.pictures if user.pictures is None else user.pictures),
        "html": bool(user.html),
        "broadcasts": bool(user.broadcasts),
        "challenges": bool(user.challenges),
        "ratings": [dict(row) for row in ratings],
    }


def add(home: Home, name: str, words: Sequence[str], password: str) -> User:
    with home.db.transaction():
        wanted = dict.fromkeys(addresses.tidy(home, words), "confirmed")
        user = users.create(home, name, password)
        addresses.assign(home, user, wanted)
        audit.record(home, "user add", user.name)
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
        if "confirmed" not in addresses.states(home, user.id).values():
            raise Refusal(f'{user.name} has no confirmed address. "pbm user address" sets one.')
        login.forget_guesses(home, user)
        login.mail_reset_code(home, user)
        audit.record(home, "user password", f"{user.name}: a code was mailed")


def set_addresses(home: Home, name: str, words: Sequence[str]) -> list[str]:
    with home.db.transaction():
        user, wanted = _member(home, name), addresses.tidy(home, words)
        before = addresses.own(home, user.id)
        addresses.assign(home, user, dict.fromkeys(wanted, "confirmed"))
        for address in before:
            if not addresses.owners(home, address):  # it may be a stranger's by now
                mail.drop_letters(home, "the player's address changed", "address = ?", address)
        for address in wanted:
            bounces.forgive(home, address)
            outbox.release(home, address)
        text = f"The moderator has directed the mail of {user.name} to {listed(wanted)}."
        notify(home, user, "Address changed", text)
        send_waiting_boards(home, user)
        audit.record(home, "user address", user.name)
    return wanted


def ban(home: Home, name: str, reason: str) -> None:
    """Close the account and resign its games. Unlike erasing, this forgets nothing."""
    reason = audit.tidy_reason(reason)
    with home.db.transaction():
        user = _member(home, name)
        text = f"The moderator has closed the account {user.name}.\nReason: {reason}"
        notify(home, user, "Account closed", text)
        user.status = "banned"
        user.save(home.db)
        leaving.leave_all_games(home, user)
        audit.record(home, "user ban", f"{user.name}: {reason}")


def unban(home: Home, name: str) -> None:
    with home.db.transaction():
        user = person(home, name)
        if user.status != "banned":
            raise Refusal(f"{user.name} is not banned, but {user.status}.")
        user.status = "active"
        user.save(home.db)
        notify(home, user, "Account reopened", f"The account {user.name} is open again.")
        audit.record(home, "user unban", user.name)


def grant_vacation(home: Home, name: str, days: int) -> str:
    """Stop a player's clocks outside their allowance, or with 0 days start them again."""
    with home.db.transaction():
        user = _member(home, name)
        if days:
            vacations.begin(home, user, days, granted=True)
            until = day(home.now() + days * DAY)
            news = f"{user.name} is on vacation for {counted(days, 'day')}, until {until}."
        elif user.vacation_until is None:
            raise Refusal(f"{user.name} is not on vacation.")
        else:
            vacations.end(home, user)
            news = f"{user.name} is back from vacation, and the clocks run again."
        notify(home, user, "Vacation", f"By the moderator's decision, {news}")
        audit.record(home, "user vacation", news)
    return news
