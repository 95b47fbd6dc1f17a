"""Each table's SQL stays with its owner."""

import ast
import re
from functools import cache

from tests.support.cases import for_each
from tests.support.paths import ROOT

OWNERS = {
    "state": "_store/database.py",
    "users": "_accounts/users.py",
    "addresses": "_accounts/addresses.py",
    "former_addresses": "_accounts/addresses.py",
    "blocks": "_accounts/blocking.py",
    "invitations": "_accounts/invitations.py",
    "invitation_seats": "_accounts/invitations.py",
    "uninvitable": "_accounts/invitations.py",
    "former_mailboxes": "_accounts/former_mailboxes.py",
    "counters": "_accounts/counters.py",
    "matches": "_matches/change.py",
    "seats": "_matches/change.py",
    "events": "_matches/change.py",
    "ratings": "_matches/ratings.py",
    "rating_changes": "_matches/ratings.py",
    "notes": "_matches/notes.py",
    "watchers": "_matches/watchers.py",
    "tournaments": "_tournaments/tournaments.py",
    "entrants": "_tournaments/tournaments.py",
    "fixtures": "_tournaments/fixtures.py",
    "seen": "_accounts/seen.py",
    "newest": "_accounts/out_of_order.py",
    "held_news": "_mail/outbound/held_news.py",
    "page_notices": "_mail/outbound/page_notices.py",
    "outbox": "_mail/outbound/outbox.py",
    "broadcasts": "_mail/outbound/broadcasts.py",
    "prompts": "_prompts/prompts.py",
    "bouncing": "_mail/outbound/bounces.py",
    "mail_log": "_mail/mail_log.py",
    "moderator_inbox": "_moderation/inbox.py",
    "audit": "_moderation/audit.py",
    "applications": "_accounts/applications.py",
    "sessions": "_accounts/sessions.py",
    "sign_in_codes": "_accounts/sessions.py",
    "remarks": "_matches/remarks.py",
    "alerts": "_moderation/alerts.py",
    "said": "_mail/outbound/chat_fingerprints.py",
    "banned_mailboxes": "_accounts/bans.py",
    "imported_members": "_accounts/imported.py",
    "reviews": "_reviews/reviews.py",
    "review_readers": "_reviews/reviews.py",
    "review_askers": "_reviews/reviews.py",
    "puzzles": "_puzzles/puzzles.py",
    "hints": "_reviews/hints.py",
}
#: Paged lists that filter on another package's table, and so must join it.
JOINS = {("users", "_matches/ratings.py"), ("matches", "_mail/mail_log.py")}


@cache
def sources():
    """Those that may use a table, without the two that carry rows to another database."""
    return {
        str(path.relative_to(ROOT / top)): ast.unparse(ast.parse(path.read_text()))
        for top in ("pbm", "commands")
        for path in (ROOT / top).rglob("*.py")
        if re.search(r"INTO|UPDATE|FROM|JOIN|\.table\(", path.read_text())
        and not path.match("_store/migrations.py")
        and not path.match("_backups/opt_outs.py")
    }


def using(table, pattern):
    return {name for name, text in sources().items() if table in text and re.search(pattern, text)}


def test_every_table_has_an_owner(club):
    tables = {name for name in club.db.utils.table_names() if "sqlite" not in name}
    assert tables == {*OWNERS, "outbox_queues"}  # which triggers keep


@for_each("table", OWNERS)
def test_only_the_owner_writes_and_only_its_package_reads(table):
    by_table = rf"\.table\('{table}'\)"
    writing = rf"(INTO|UPDATE|DELETE FROM) {table}\b|{by_table}\.(insert|upsert|update|delete)"
    assert using(table, writing) == {OWNERS[table]}
    package = OWNERS[table].partition("/")[0]
    readers = using(table, rf"(FROM|JOIN) {table}\b|{by_table}")
    readers.discard("_moderation/exporting.py")  # all that is held about a person
    assert {(table, name) for name in readers if not name.startswith(package)} <= JOINS
