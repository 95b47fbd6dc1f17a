"""The schema, as the steps that lead to it. Never edit a step that has been released."""

import json
from importlib.resources import files

from sqlite_utils import Database, Migrations

steps = Migrations("pbm")


@steps()
def first_schema(db: Database) -> None:
    if not db.table("matches").exists():  # version 1 has the tables, but no list of steps
        db.executescript((files("pbm._store") / "first_schema.sql").read_text("utf-8"))


@steps()
def ratings_apart_from_seats(db: Database) -> None:
    db.executescript("""
        CREATE TABLE rating_changes (
            match_id INTEGER NOT NULL REFERENCES matches,
            seat INTEGER NOT NULL,
            before INTEGER NOT NULL,
            after INTEGER NOT NULL,
            PRIMARY KEY (match_id, seat)
        ) WITHOUT ROWID;
        INSERT INTO rating_changes
            SELECT match_id, number, rating_before, rating_after FROM seats
            WHERE rating_after NOT NULL;
        ALTER TABLE seats DROP COLUMN rating_before;
        ALTER TABLE seats DROP COLUMN rating_after;
    """)


@steps()
def letters_as_blocks(db: Database) -> None:
    db.execute("ALTER TABLE outbox RENAME COLUMN text TO blocks")
    for letter_id, text, secret in db.execute("SELECT id, blocks, secret FROM outbox").fetchall():
        db.table("outbox").update(
            letter_id,
            {
                "blocks": json.dumps([["Verbatim", text.removesuffix("\n")]]),
                # A player's words cannot be masked by themselves inside finished text.
                "secret": secret or " writes:\n" in text,
            },
        )


#: Kept in the file's `user_version`, by which an older pbm knows to refuse it. Each new step
#: raises it by one.
VERSION = 3
