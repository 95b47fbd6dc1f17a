"""Each kind of letter against each kind of reply.

`reply_table.toml` has what comes of each: the outcome in the log, any new event on Octex 101, and
the letters. After a change that is meant, run this file with PBM_REWRITE=1 and read the difference.
"""

import json
import os
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from tests.reviews.samples import coached
from tests.support.moderator import MODERATED

TABLE = Path(__file__).with_name("reply_table.toml")
REPLIES = [
    *("yes", "ok", "Yes please!", "no", "play", "accept", "decline", "stop", "Thanks!", ""),
    *("c3o/", "z9x/", "I will try c3o/ then", "c3o/\nYour turn", "octex 101 c3o/", "resign"),
    *("chat", "chat Hello", "Lovely weather here today", "report\nHe is rude", "help", "waiting"),
    *("vacation 3", "Count me in", "Tom", "approve", "Please delete my account"),
]


def board(club, _=None):
    club.mail("carol", "octex challenge carol bob")
    return club.mail("carol", "octex move 101 $ME e5x/").to("bob")


def after_board(words):
    return lambda club, _: club.reply(board(club), words).to("bob")


def old_board(club, _):
    letter = board(club)
    club.mail("carol", "octex move 101 $ME propose")
    return letter


def last_board(club, _):
    board(club)
    club.mail("bob", "octex move 101 $ME a1o/")
    return club.mail("carol", "octex resign 101 $ME").to("bob")


def house_board(club, _):
    return club.mail("bob", "octex challenge bob house").to("bob")


def hint(club, _):
    club.reply(house_board(club, _), "hint")
    return coached(club).to("bob")


def watched_board(club, _):
    club.mail("alice", "octex subscribe all $ME")
    club.mail("carol", "octex challenge carol bob")
    return club.mail("carol", "octex move 101 $ME e5x/").to("alice")


def waiting(boards):
    def letter(club, _):
        board(club)
        for _ in range(boards - 1):
            club.mail("bob", "octex challenge bob carol")
        return club.mail("bob", "waiting").only

    return letter


def message(club, _):
    return club.mail("carol", "message $ME bob", "Hello").to("bob")


def imported(club, mod):
    (path := club.folder.parent / "members.csv").write_text("name,email\nErin,erin@example.org\n")
    mod("user import --invite", path)
    return club.wait(1 / 24).to("erin") if not (post := club.collect()) else post.to("erin")


def tournament_invitation(club, mod):
    mod("tournament create Cup octex")
    return club.collect().to("bob")


def alert(club, _):
    settings = club.folder / "pbm.toml"
    settings.write_text(settings.read_text().replace("[club]", '[club]\nsignup = "approve"'))
    club.restart()
    club.mail("dave", "signup $ME")
    return club.wait(1 / 24).to("alice")


def application(club, _):
    alert(club, _)
    return next(letter for letter in club.everything if letter.to.startswith("dave"))


def moderators_question(club, _):
    board(club)
    return club.mail("alice", "moderate $ME game undo octex 101", "A slip").only


LETTERS = {
    "a board": board,
    "an old board": old_board,
    "the last board": last_board,
    "a board against the house": house_board,
    "a watched board": watched_board,
    "a refusal": after_board("z9x/"),
    "a question about a move": after_board("I think e7o/ is best"),
    "a question about words": after_board("note to self: be careful"),
    "a list of moves": after_board("moves"),
    "a preview": after_board("preview e7o/"),
    "a submitted move": after_board("submit e7o/"),
    "a hint": hint,
    "one waiting board": waiting(1),
    "two waiting boards": waiting(2),
    "a notice": lambda club, _: club.mail("bob", "set $ME").only,
    "a message": message,
    "a held message": lambda club, _: club.reply(message(club, _), "note to self").only,
    "a broadcast": lambda club, _: club.mail("carol", "broadcast $ME", "Hello").to("bob"),
    "a welcome": lambda club, _: club.mail("erin", "hi").only,
    "a proposed name": lambda club, _: club.mail("erin", "hi", "Call me Erin").only,
    "an invitation": lambda club, _: club.mail("bob", "invite $ME erin@example.org").to("erin"),
    "a member's invitation": lambda club, _: club.mail("carol", "invite $ME bob@example.org").to(
        "bob"
    ),
    "an import's invitation": imported,
    "an application": application,
    "a tournament's invitation": tournament_invitation,
    "a tournament's letter": lambda club, mod: (
        club.reply(tournament_invitation(club, mod), "enter").only
    ),
    "an alert": alert,
    "a message to the moderators": lambda club, _: club.mail(
        "bob", "message $ME moderator", "Hello"
    ).to("alice"),
    "a moderator's question": moderators_question,
    "the last letter": after_board("stop"),
    "a question about deleting": after_board("Please delete my account"),
}


class TakenBack(Exception):
    pass


def events(club):
    return club.db.column("SELECT text FROM events WHERE match_id = 1 ORDER BY number")


def outcome_of(club, letter, words):
    """The reply is taken back afterwards, so that each meets the same club."""
    before = len(events(club))
    with suppress(TakenBack), club.db.transaction():
        letters = sorted(
            f"{each.to.partition('@')[0]}: {each.subject}" for each in club.reply(letter, words)
        )
        parts = [" ".join([club.outcome.split()[0].rstrip(":"), *events(club)[before:]]), *letters]
        raise TakenBack
    return " | ".join(parts)


@pytest.fixture
def club(make_club):
    return make_club(f"{MODERATED}[mail]\npictures = false\n[house]\nseconds = 0.01\n")


@pytest.mark.parametrize("kind", LETTERS)
def test_each_reply_to_a_kind_of_letter(club, mod, kind):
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
