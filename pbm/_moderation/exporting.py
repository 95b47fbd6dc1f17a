"""All that is kept about one person, for a data request.

Like a backup, this reads every table. Each is in `PERSONAL` or in `LEFT_OUT`, and a test fails
for one that is in neither. A new column is exported unless it is withheld here or is a keyed mark.
"""

import json
import re
import sqlite3
from typing import Any, NamedTuple

from pbm._accounts import addresses, invitations, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format import tags
from pbm._mail.inbound.parked import all_parked
from pbm._matches import match as matches
from pbm._moderation import accounts, audit
from pbm._moderation.reports import Report, when
from pbm._records.text import write_record
from pbm._views import blocks, text


class Part(NamedTuple):
    """Some rows of one table. `where` can use the values that `_values` names."""

    table: str
    where: str = "user_id = :id"
    #: Columns that would let the reader act for the account, or that tell of somebody else.
    withheld: str = ""


_OWN = "address IN (SELECT value FROM json_each(:own))"
_MARKED = "hex(mailbox) IN (SELECT value FROM json_each(:marks))"

#: By the name that the part has in the export.
PERSONAL = {
    "account": Part("users", "id = :id", "password_hash"),
    "addresses": Part("addresses"),
    "former_addresses": Part("former_addresses"),
    "application": Part("applications"),
    "import": Part("imported_members"),
    "bans_of_mailboxes": Part("banned_mailboxes"),
    "bounces": Part("bouncing", _OWN),
    "blocked_players": Part("blocks"),  # who blocks them is that player's secret
    "invitations_sent": Part("invitations", "inviter_id = :id"),
    "invitation_seats": Part("invitation_seats", f"user_id = :id OR {_MARKED}"),
    "wants_no_invitations": Part("uninvitable", _MARKED),
    "mailbox_given_up_before": Part("former_mailboxes", _MARKED),
    "seats": Part("seats"),
    # The moves are in `games`, since an event of a game in play may hold a secret.
    "comments": Part("events", "author_id = :id AND comment <> ''", "side text"),
    "notes": Part("notes"),
    "ratings": Part("ratings"),
    "rating_changes": Part(
        "rating_changes",
        "(match_id, seat) IN (SELECT match_id, number FROM seats WHERE user_id = :id)",
    ),
    "watching": Part("watchers"),
    "event_entries": Part("entrants", ":id IN (user_id, asked_id)"),
    "held_news": Part("held_news"),
    "words_held_for_others": Part("held_news", "author_id = :id", "user_id pressing"),
    "notices_on_the_web": Part("page_notices"),
    "prompts": Part("prompts", withheld="key"),
    "broadcasts": Part("broadcasts"),
    "newest_commands": Part("newest"),
    # An address can be shared, so a letter is known by the account in its token.
    "unsent_mail": Part(
        "outbox",
        "message_id LIKE '<' || :id || '-%'",
        "message_id reply_to reference tells unsubscribe",
    ),
    "mail_log": Part(
        "mail_log",
        f"address IN (SELECT value FROM json_each(:unshared)) OR {_OWN} AND names_them(what)",
        "reference tells",
    ),
    # A login in the shell may be spelled like a player's userid, and be somebody else.
    "moderation": Part(
        "audit",
        "moderator IN (:name || ' (mail)', :name || ' (web)') OR is_about_them(action, detail)",
    ),
    "browsers_signed_in": Part("sessions"),
    "sign_in_attempts": Part("sign_in_codes"),
    # Their own copy has what they said too. The others' copies would show who blocks them.
    "talk_at_boards": Part("remarks"),
    "hints": Part("hints"),
    "words_to_moderators": Part("moderator_inbox", withheld="accused quotes"),
    "reviews_asked_for": Part("review_readers"),
    "reviews_waited_for": Part("review_askers"),
}

#: Each with the reason.
LEFT_OUT = {
    "state": "the server's own few values",
    "outbox_queues": "an index of the unsent mail",
    "counters": "rate limits, which expire and are keyed by marks or numbers",
    "seen": "keyed marks of mails, which lead to nobody",
    "matches": "public, and given whole in `games`",
    "tournaments": "a tournament's own settings",
    "fixtures": "a tournament's public pairings; the person's games are in `games`",
    "alerts": "keyed marks of what the moderators were told",
    "said": "keyed marks of words, which cannot be read, and would show who blocks whom",
    "reviews": "public remarks on a finished game's moves",
    "puzzles": "positions from finished games, with no names",
}

_TIMES = re.compile(r"at|began|joined|made|written|dated|latest|next_try|expires|\w+_(?:at|until)")


def export(home: Home, name: str) -> Report:
    report = _data(home, user := accounts.person(home, name))
    audit.record(home, "user export", user.name)
    return report


def own_data(home: Home, user: User) -> Report:
    """Without the moderators' log, which can name others, so a moderator must read it first."""
    return {title: part for title, part in _data(home, user).items() if title != "moderation"}


def _data(home: Home, user: User) -> Report:
    _add_sql_functions(home, user)
    with home.db.snapshot():
        values = _values(home, user)
        report: Report = {"user": user.name, "exported": when(home.now())}
        report |= {title: _rows(home, part, values) for title, part in PERSONAL.items()}
        played = home.db.execute("SELECT DISTINCT match_id FROM seats WHERE user_id = :id", values)
        report["games"] = [_game(matches.by_id(home, row[0])) for row in played.fetchall()]
    unshared = json.loads(values["unshared"])
    report["parked_mail"] = [
        {"at": when(parked.at), "sender": parked.sender, "name": parked.name}
        for parked in all_parked(home)
        if parked.sender in unshared
    ]
    return report


def _values(home: Home, user: User) -> dict[str, Any]:
    own = addresses.own(home, user.id)
    return {
        "id": user.id,
        "name": user.name,
        "own": json.dumps(own),
        "unshared": json.dumps([each for each in own if addresses.owners(home, each) == [user.id]]),
        "marks": json.dumps([invitations.mark(home, each).hex().upper() for each in own]),
    }


def _add_sql_functions(home: Home, user: User) -> None:
    name = re.compile(rf"\b(?:{'|'.join(user.names)})\b", re.IGNORECASE)

    def is_about_them(action: str, detail: str) -> bool:
        """What was done to another's account is not theirs, even if the reason names them."""
        return bool((name.match if action.startswith("user ") else name.search)(detail))

    home.db.conn.create_function("names_them", 1, lambda words: bool(name.search(words)))
    home.db.conn.create_function("is_about_them", 2, is_about_them)


def _rows(home: Home, part: Part, values: dict[str, Any]) -> list[Report]:
    table = home.db.table(part.table)
    marks = [column.name for column in table.columns if column.type == "BLOB"]
    left_out = {"id", *marks, *part.withheld.split()}
    leads_to = {"match_id": "matches"} | {key.column: key.other_table for key in table.foreign_keys}
    rows = home.db.execute(f"SELECT * FROM {part.table} WHERE {part.where}", values).fetchall()
    return [
        dict(
            _readable(home, row, column, leads_to.get(column))
            for column in row.keys()  # noqa: SIM118
            if column not in left_out
        )
        for row in rows
    ]


def _readable(home: Home, row: sqlite3.Row, column: str, leads_to: str | None) -> tuple[str, Any]:
    """Names in place of the database's numbers, dates in place of seconds, and no token."""
    value, name = row[column], column.removesuffix("_id")
    if leads_to == "users":
        return name, value and users.by_id(home, value).name
    if leads_to == "matches":
        found = home.db.one("SELECT game, board FROM matches WHERE id = ?", value)
        return "board", found and f"{found['game']} {found['board']}"
    if leads_to == "tournaments":
        return name, home.db.value("SELECT name FROM tournaments WHERE id = ?", value)
    if column == "blocks":  # a secret letter may hold a code that stands for the password
        is_secret = dict(row).get("secret")
        return "text", None if is_secret else tags.blot(text.render(blocks.from_json(value)))
    if _TIMES.fullmatch(column) and isinstance(value, int | float):
        return column, when(value)
    return column, value


def _game(match: matches.Match) -> Report:
    try:
        record = write_record(match.record()) if match.has_started else None
    except Refusal:  # its plugin is not installed, so nothing says which events are secret
        record = None
    return {"board": f"{match.game} {match.board}", "state": match.state, "record": record}
