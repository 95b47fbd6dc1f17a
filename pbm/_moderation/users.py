"""Looking after accounts."""

from collections.abc import Sequence

from pbm._errors import Refusal
from pbm._moderation import audit, mail
from pbm._moderation.facts import Facts, when
from pbm._moderation.telling import notify, send_waiting_boards
from pbm._people import accounts, addresses
from pbm._people.accounts import HOUSE, User
from pbm._play import leaving, vacation
from pbm._play.listing import Page
from pbm._post import bounces, login, outbox
from pbm._server import Server
from pbm._text import DAY, counted, day, listed


def person(server: Server, name: str) -> User:
    """An account of any status, but not the house's."""
    user = accounts.named(server, name, f'The userid "{name[:30]}"')
    if user.id == HOUSE:
        raise Refusal("The house is the server's own player, and has no account to look after.")
    return user


def player(server: Server, name: str) -> User:
    """Someone who can take a seat, which the house can too."""
    return accounts.active(server, name, f'The userid "{name[:30]}"')


def _member(server: Server, name: str) -> User:
    return player(server, person(server, name).name)


def names_from(server: Server, start: str) -> list[str]:
    sql = "SELECT name FROM users WHERE name >= ?1 AND name < ?1 || '~' ORDER BY name LIMIT 200"
    return server.db.column(sql, start)


def search(server: Server, text: str, status: str | None, page: Page) -> list[Facts]:
    """Accounts with this text in their userid or in an address."""
    rows = server.db.all(
        "SELECT * FROM users WHERE id <> ?1 AND coalesce(?2, status) = status AND "
        "(instr(lower(name), ?3) OR id IN (SELECT user_id FROM addresses WHERE instr(address, ?3)))"
        f" ORDER BY name {page.sql}",
        *(HOUSE, status, text.lower()),
    )
    return [_summary(server, User(row)) for row in rows]


def _summary(server: Server, user: User) -> Facts:
    playing = server.db.value(
        "SELECT count(*) FROM seats CROSS JOIN matches ON matches.id = match_id "
        "WHERE user_id = ? AND state = 'playing'",
        user.id,
    )
    return {
        "user": user.name,
        "status": user.status,
        "joined": day(user.joined),
        "playing": playing,
        "addresses": addresses.own(server, user.id),
    }


def details(server: Server, name: str) -> Facts:
    user = person(server, name)
    ratings = server.db.all(
        "SELECT game, rating, won, drawn, lost FROM ratings WHERE user_id = ? AND rating NOT NULL",
        user.id,
    )
    return _summary(server, user) | {
        "addresses": [
            {"address": address, "state": state, "paused": bounces.is_paused(server, address)}
            for address, state in addresses.states(server, user.id).items()
        ],
        "vacation_until": when(user.vacation_until),
        "vacation_days_left": vacation.days_left(server, user),
        "pictures": bool(server.settings.mail.pictures if user.pictures is None else user.pictures),
        "html": bool(user.html),
        "broadcasts": bool(user.broadcasts),
        "challenges": bool(user.challenges),
        "ratings": [dict(row) for row in ratings],
    }


def add(server: Server, name: str, words: Sequence[str], password: str) -> User:
    with server.db.transaction():
        wanted = dict.fromkeys(addresses.tidy(server, words), "confirmed")
        user = accounts.create(server, name, password)
        addresses.assign(server, user, wanted)
        audit.record(server, "user add", user.name)
    return user


def set_password(server: Server, name: str, password: str) -> None:
    with server.db.transaction():
        user = _member(server, name)
        accounts.set_password(server, user, password)
        login.forget_guesses(server, user)
        notify(server, user, "Password changed", f"The moderator gave {user.name} a new password.")
        audit.record(server, "user password", user.name)


def mail_reset_code(server: Server, name: str) -> None:
    with server.db.transaction():
        user = _member(server, name)
        if "confirmed" not in addresses.states(server, user.id).values():
            raise Refusal(f'{user.name} has no confirmed address. "pbm user address" sets one.')
        login.forget_guesses(server, user)
        login.mail_reset_code(server, user)
        audit.record(server, "user password", f"{user.name}: a code was mailed")


def set_addresses(server: Server, name: str, words: Sequence[str]) -> list[str]:
    with server.db.transaction():
        user, wanted = _member(server, name), addresses.tidy(server, words)
        before = addresses.own(server, user.id)
        addresses.assign(server, user, dict.fromkeys(wanted, "confirmed"))
        for address in before:
            if not addresses.owners(server, address):  # it may be a stranger's by now
                mail.drop_letters(server, "the player's address changed", "address = ?", address)
        for address in wanted:
            bounces.forgive(server, address)
            outbox.release(server, address)
        text = f"The moderator has directed the mail of {user.name} to {listed(wanted)}."
        notify(server, user, "Address changed", text)
        send_waiting_boards(server, user)
        audit.record(server, "user address", user.name)
    return wanted


def ban(server: Server, name: str, reason: str) -> None:
    """Close the account and resign its games. Unlike erasing, this forgets nothing."""
    reason = audit.tidy_reason(reason)
    with server.db.transaction():
        user = _member(server, name)
        text = f"The moderator has closed the account {user.name}.\nReason: {reason}"
        notify(server, user, "Account closed", text)
        user.status = "banned"
        user.save(server.db)
        leaving.leave_all_games(server, user)
        audit.record(server, "user ban", f"{user.name}: {reason}")


def unban(server: Server, name: str) -> None:
    with server.db.transaction():
        user = person(server, name)
        if user.status != "banned":
            raise Refusal(f"{user.name} is not banned, but {user.status}.")
        user.status = "active"
        user.save(server.db)
        notify(server, user, "Account reopened", f"The account {user.name} is open again.")
        audit.record(server, "user unban", user.name)


def grant_vacation(server: Server, name: str, days: int) -> str:
    """Stop a player's clocks outside their allowance, or with 0 days start them again."""
    with server.db.transaction():
        user = _member(server, name)
        if days:
            vacation.begin(server, user, days, granted=True)
            until = day(server.now() + days * DAY)
            news = f"{user.name} is on vacation for {counted(days, 'day')}, until {until}."
        elif user.vacation_until is None:
            raise Refusal(f"{user.name} is not on vacation.")
        else:
            vacation.end(server, user)
            news = f"{user.name} is back from vacation, and the clocks run again."
        notify(server, user, "Vacation", f"By the moderator's decision, {news}")
        audit.record(server, "user vacation", news)
    return news
