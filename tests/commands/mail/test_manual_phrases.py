"""The words that the manual and the help show as a reply do what they say there."""

import pytest

from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators, offered_actions
from pbm._prompts.kinds import Alert
from tests.reviews.samples import coached
from tests.support import letters
from tests.support.club import Post
from tests.support.letters import LETTERS, SETTINGS, taken_back, told
from tests.support.paths import ROOT


def ladder(club, mod):
    mod("tournament create Rungs octex bob carol --format ladder --quiet")
    club.collect()
    mod("tournament start Rungs")
    return club.collect().to("carol")


def others_turn(club, _):
    letters.board(club)
    return club.mail("carol", "octex showas $ME 101").only


def late_player(club, _):
    """An alert that offers all that can be done to a board."""
    letters.board(club)
    with club.db.transaction():
        offered = Alert(offered_actions.for_match(club.match()))
        moderators.tell(club.home, notice("Alert"), offered)
    return club.collect().to("alice")


MORE_LETTERS = {"a ladder": ladder, "a late player": late_player, "another's turn": others_turn}
#: For each letter: a reply, somebody who is then mailed, and words of that mail.
MEANINGS = {
    "a board": [
        ("I might resign", "bob", "Did you mean resign?"),
        ("propose", "carol", "bob proposes a draw"),
        ("stop", "bob", "PBM Mail stopped"),
        ("unsubscribe", "bob", "PBM Mail stopped"),
        ("!stop", "bob", "PBM Mail stopped"),
        ("please stop emailing me", "bob", "Stop your mail?"),
        ("resign all", "bob", "Resign all your games?"),
        ("delete my account", "bob", "Delete your account?"),
        ("rules", "bob", "Help on octex"),
        ("moves", "bob", "Moves for bob"),
        ("preview c5x/", "bob", "only a preview"),
        ("vacation 5", "bob", "PBM Vacation"),
        ("set mail daily", "bob", "mail daily"),
        ("reset", "bob", "code"),
        ("waiting", "bob", "1 board waits for you"),
        ("invite friend@example.org octago", "friend", "bob invites you to a game of OctagO"),
        ("octex open", "bob", "Board 102"),
    ],
    "the last letter": [("start", "bob", "Your mail is on")],
    "a board against the house": [
        ("e5x/ good luck", "bob", "Did you mean e5x/?"),
        *((words, "bob", "the house would play") for words in ("hint", "advice")),
    ],
    "another's turn": [("queue if c5x/ then g5o/", "carol", "if c5x/ then g5o/")],
    "a broadcast": [("stop", "bob", "no more broadcasts")],
    "a watched board": [("stop", "alice", "Not watching")],
    "a welcome": [
        ("Dave", "erin", "New Octex Board 101 Dave"),
        ("call me dave_b", "erin", "New Octex Board 101 dave_b"),
    ],
    "an invitation": [
        ("decline", "bob", "has declined"),
        ("stop", "erin", "no invitation from us again"),
    ],
    "an import's invitation": [("play", "erin", "New Octex Board"), ("stop", "erin", "erased")],
    "a tournament's invitation": [
        ("Count me in", "bob", "You are entered"),
        ("set broadcasts off", "bob", "broadcasts off"),
    ],
    "a tournament's letter": [("Sorry, I have to drop out", "bob", "You have withdrawn")],
    "a ladder": [
        ("I'd like to challenge Bob", "bob", "New Octex Board"),
        ("climb bob", "bob", "New Octex Board"),
    ],
    "an alert": [
        ("approve", "dave", "has let you in"),
        ("approve all", "dave", "has let you in"),
        ("ban dave: Spam", "alice", "Ban dave"),
        ("Yes, let him in", "alice", 'reply "yes": approve dave'),
    ],
    "a late player": [
        ("extend octex 101 3: His provider lost our mail", "carol", "His provider lost our mail"),
        ("rule carol: Bob has left the club", "alice", "Reason: Bob has left the club"),
        ("Give him two more days", "alice", 'reply "yes": extend octex 101 2'),
    ],
}


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


@pytest.mark.parametrize("kind", MEANINGS)
def test_each_keeps_its_meaning(club, mod, kind):
    letter = (LETTERS | MORE_LETTERS)[kind](club, mod)
    for words, reader, news in MEANINGS[kind]:
        with taken_back(club):
            said = told(Post(club.reply(letter, words) + coached(club)).assert_accepted(), reader)
        assert news in said, (words, said)


def test_each_is_in_the_manual():
    manual = " ".join(" ".join(page.read_text() for page in ROOT.glob("docs/*.md")).split())
    assert [words for rows in MEANINGS.values() for words, *_ in rows if words not in manual] == []
