"""The schema, as the steps that lead to it. Never edit a step that has been released.

Each new step raises `database.VERSION` by one.
"""

import json
import re
import sqlite3
from importlib.resources import files

from sqlite_utils import Database, Migrations

steps = Migrations("pbm")


def _run(db: Database, script: str) -> None:
    """In a transaction, `db.executescript` looks for a statement's end after each character."""
    statement = ""
    for piece in script.split(";"):
        if sqlite3.complete_statement(statement := f"{statement}{piece};"):
            db.execute(statement)
            statement = ""
    db.execute(statement)  # a last comment, or a mistake


def _run_script(db: Database, name: str) -> None:
    _run(db, (files("pbm._store") / "schema" / f"{name}.sql").read_text("utf-8"))


@steps()
def first_schema(db: Database) -> None:
    if not db.table("matches").exists():  # version 1 has the tables, but no list of steps
        _run(db, (files("pbm._store") / "first_schema.sql").read_text("utf-8"))


@steps()
def ratings_apart_from_seats(db: Database) -> None:
    _run(
        db,
        """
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
    """,
    )


@steps()
def letters_as_blocks(db: Database) -> None:
    db.execute("ALTER TABLE outbox RENAME COLUMN text TO blocks")
    words = re.compile(r"(?:\A|(?<=\n\n))(\w+) writes:\n((?:\n*  .*)+)(?=\n\n)")
    for letter_id, text in db.execute("SELECT id, blocks FROM outbox").fetchall():
        # A player's words become a block of their own, which can be masked or erased.
        first, *rest = words.split(text)
        blocks = [["Verbatim", first.strip("\n")]]
        for name, quoted, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            blocks += [
                ["Quote", name, re.sub("(?m)^  ", "", quoted)],
                ["Verbatim", after.strip("\n")],
            ]
        kept = [block for block in blocks if block[-1]]
        db.table("outbox").update(letter_id, {"blocks": json.dumps(kept)})


@steps()
def mail_preferences(db: Database) -> None:
    db.execute("ALTER TABLE users ADD COLUMN mail TEXT NOT NULL DEFAULT 'all'")
    db.execute("ALTER TABLE users ADD COLUMN forced INTEGER NOT NULL DEFAULT 0")


@steps()
def notes_and_rematches(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE notes (
            user_id INTEGER NOT NULL REFERENCES users,
            match_id INTEGER NOT NULL REFERENCES matches,
            text TEXT NOT NULL,
            PRIMARY KEY (user_id, match_id)
        ) WITHOUT ROWID;
        ALTER TABLE matches ADD COLUMN opening TEXT;
        ALTER TABLE matches ADD COLUMN rematch_of INTEGER REFERENCES matches;
        CREATE INDEX matches_by_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
    """,
    )


@steps()
def clocks_wait_for_letters(db: Database) -> None:
    _run(
        db,
        """
        -- No letter has left that tells of this turn, or of its latest reminder.
        ALTER TABLE seats ADD COLUMN untold INTEGER NOT NULL DEFAULT 0;
        -- How far into the turn that letter became due.
        ALTER TABLE seats ADD COLUMN owed REAL NOT NULL DEFAULT 0;
        -- How long it took to leave.
        ALTER TABLE seats ADD COLUMN spared REAL NOT NULL DEFAULT 0;
        -- How long it had been owed when the other players were told so.
        ALTER TABLE seats ADD COLUMN missed REAL;
        -- Vacation has been spent on this turn in place of a forfeit.
        ALTER TABLE seats ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE outbox RENAME COLUMN warning TO tells;
        -- How often a refusal was shown not to be the relay's, and when it last was.
        ALTER TABLE outbox ADD COLUMN strikes INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE outbox ADD COLUMN struck REAL NOT NULL DEFAULT 0;
        -- It was made due because another address got through.
        ALTER TABLE outbox ADD COLUMN on_trial INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX outbox_put_off ON outbox (address) WHERE attempts > 0;
        ALTER TABLE mail_log ADD COLUMN tells TEXT;
    """,
    )


@steps()
def held_news_and_digests(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE held_news (
            id INTEGER PRIMARY KEY,
            user_id INTEGER NOT NULL REFERENCES users,
            match_id INTEGER NOT NULL REFERENCES matches,
            pressing INTEGER NOT NULL,
            kind TEXT NOT NULL,
            text TEXT NOT NULL,
            author_id INTEGER REFERENCES users
        );
        CREATE INDEX held_news_by_reader ON held_news (user_id, match_id);
        CREATE TABLE shown_boards (
            user_id INTEGER NOT NULL REFERENCES users,
            mark TEXT NOT NULL,
            states TEXT NOT NULL,
            quiet INTEGER NOT NULL,
            at REAL NOT NULL,
            UNIQUE (user_id, mark)
        );
        CREATE INDEX shown_boards_by_age ON shown_boards (at);
        ALTER TABLE users ADD COLUMN digest_at REAL;  -- when the last was due, or daily was chosen
        CREATE INDEX users_with_digests ON users (digest_at) WHERE mail = 'daily';
    """,
    )


@steps()
def invitations(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE invitations (
            id INTEGER PRIMARY KEY,
            inviter_id INTEGER NOT NULL REFERENCES users,
            game TEXT NOT NULL,
            options TEXT NOT NULL,
            comment TEXT NOT NULL,
            made REAL NOT NULL
        );
        CREATE TABLE invitation_seats (
            id INTEGER PRIMARY KEY AUTOINCREMENT,  -- letters name it, so it is never reused
            invitation_id INTEGER NOT NULL REFERENCES invitations ON DELETE CASCADE,
            user_id INTEGER REFERENCES users,
            mailbox BLOB  -- a keyed mark, until its guest has accepted
        );
        CREATE INDEX invitation_seats_by_invitation ON invitation_seats (invitation_id);
        CREATE TABLE uninvitable (mailbox BLOB PRIMARY KEY) WITHOUT ROWID;
        CREATE TABLE name_questions (
            state TEXT PRIMARY KEY,
            asked REAL NOT NULL,
            game TEXT NOT NULL,
            guest_id INTEGER,
            proposed TEXT NOT NULL
        ) WITHOUT ROWID;
    """,
    )


@steps()
def pictures_as_blocks(db: Database) -> None:
    drawn = db.execute("""
        SELECT outbox.id, blocks, game, board, picture
        FROM outbox JOIN matches ON matches.id = match_id WHERE picture NOT NULL
    """)
    for letter_id, stored, *picture in drawn.fetchall():
        # Below the opening line, it lies between the quote markers of a reply that quotes it.
        (kind, text, *_), *others = json.loads(stored)
        opening, _, rest = text.partition("\n\n")
        blocks = [[kind, opening], ["Picture", *picture], ["Verbatim", rest], *others]
        db.table("outbox").update(letter_id, {"blocks": json.dumps(blocks)})
    db.execute("ALTER TABLE outbox DROP COLUMN picture")


@steps()
def counters_know_their_start(db: Database) -> None:
    db.execute("ALTER TABLE counters ADD COLUMN began REAL NOT NULL DEFAULT 0")


@steps()
def broadcasts_in_batches(db: Database) -> None:
    db.execute("""
        CREATE TABLE broadcasts (
            id INTEGER PRIMARY KEY,
            user_id INTEGER NOT NULL REFERENCES users,
            words TEXT NOT NULL,
            last_reader INTEGER NOT NULL DEFAULT 0  -- players up to this id have their letters
        )
    """)


@steps()
def memos(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE memos (
            user_id INTEGER NOT NULL REFERENCES users,
            match_id INTEGER NOT NULL,  -- 0 for a letter about no board
            state TEXT NOT NULL,  -- as the letter's token has it
            memo TEXT NOT NULL,
            written REAL NOT NULL,
            PRIMARY KEY (user_id, match_id, state)
        ) WITHOUT ROWID;
        CREATE INDEX memos_by_age ON memos (written);
    """,
    )


@steps()
def a_club_on_the_web(db: Database) -> None:
    for name in ("members", "moderators", "tournaments", "reviews", "web"):
        _run_script(db, name)


@steps()
def former_mailboxes(db: Database) -> None:
    db.execute("CREATE TABLE former_mailboxes (mailbox BLOB PRIMARY KEY) WITHOUT ROWID")


@steps()
def outbox_queues(db: Database) -> None:
    _run_script(db, "outbox_queues")


@steps()
def safe_defaults(db: Database) -> None:
    _run_script(db, "safe_defaults")
