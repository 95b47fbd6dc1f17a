"""Each kind of letter against each kind of reply, whose reading must change nothing.

`reply_table.toml` has what comes of each: the outcome in the log, any new event on Octex 101, and
the letters. After a change that is meant, run this file with PBM_REWRITE=1 and read the difference.
"""

import json
import os
import tomllib
from pathlib import Path

import pytest

from pbm.commands._mail import answering
from pbm.commands._mail.replies import leaving_wishes, router
from pbm.commands._mail.replies.intents import Attempt
from tests.support.letters import LETTERS, SETTINGS, taken_back

TABLE = Path(__file__).with_name("reply_table.toml")
REPLIES = [
    *("yes", "ok", "Yes please!", "no", "play", "accept", "decline", "stop", "Thanks!", ""),
    *("c3o/", "z9x/", "I will try c3o/ then", "c3o/\nYour turn", "octex 101 c3o/", "resign"),
    *("chat", "chat Hello", "Lovely weather here today", "report\nHe is rude", "help", "waiting"),
    *("vacation 3", "Count me in", "Tom", "approve", "Please delete my account"),
]


def events(club):
    return club.db.column("SELECT text FROM events WHERE match_id = 1 ORDER BY number")


def outcome_of(club, letter, words):
    before = len(events(club))
    with taken_back(club):
        letters = sorted(
            f"{each.to.partition('@')[0]}: {each.subject}" for each in club.reply(letter, words)
        )
        parts = [" ".join([club.outcome.split()[0].rstrip(":"), *events(club)[before:]]), *letters]
    return " | ".join(parts)


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


@pytest.fixture
def readings(club, monkeypatch):
    """For each call of a reader, the statements that it ran if it changed any row."""
    found = []

    def watched(reader):
        def read(*arguments):
            connection, statements = club.db.conn, []
            before = connection.total_changes
            connection.set_trace_callback(statements.append)
            try:
                return reader(*arguments)
            finally:
                connection.set_trace_callback(None)
                found.append(statements if connection.total_changes != before else [])

        return read

    for module, name in ((router, "reply_in"), (leaving_wishes, "read"), (answering, "_read")):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    make = Attempt.__init__
    monkeypatch.setattr(
        Attempt, "__init__", lambda self, intent, otherwise: make(self, intent, watched(otherwise))
    )
    return found


@pytest.mark.parametrize("kind", LETTERS)
def test_each_reply_to_a_kind_of_letter(club, mod, readings, kind):
    letter = LETTERS[kind](club, mod)
    found = {words: outcome_of(club, letter, words) for words in REPLIES}
    table = tomllib.loads(TABLE.read_text())
    if os.environ.get("PBM_REWRITE"):
        sections = (
            f"[{json.dumps(name)}]\n"
            + "".join(f"{json.dumps(words)} = {json.dumps(cell)}\n" for words, cell in row.items())
            for name, row in (table | {kind: found}).items()
        )
        TABLE.write_text("\n".join(sections))
    assert found == table.get(kind)
    assert len(readings) >= 2 * len(REPLIES)
    assert not [sql for each in readings for sql in each if not sql.startswith("SELECT")]
