"""Sign-up that is open, by approval or closed, and the club's own words for newcomers."""

import pytest

from pbm._accounts import users
from pbm._text import DAY
from pbm.commands._mail.table import VERBS
from tests.support.club import NO_CAPS, password_of
from tests.support.newcomers import join
from tests.support.readers import prose

WELCOME = "We meet on <b>Fridays</b>."


def configure(club, signup):
    (club.folder / "pbm.toml").write_text(
        f'{NO_CAPS}[club]\nname = "Octagon Club"\nwelcome = "{WELCOME}"\n'
        f'signup = "{signup}"\nmoderators = ["alice"]\n'
    )
    club.restart()


def status(club, name):
    return users.named(club.home, name).status


def test_welcomes_and_invitations_speak_for_the_club(club):
    configure(club, "open")
    welcome = club.mail("tom", "hi").only
    assert welcome.subject == "PBM Welcome to Octagon Club"
    assert b"&lt;b&gt;Fridays" in welcome.part("text/html")
    invitation = club.mail("bob", "invite $ME ann@example.org").to("ann")
    assert "played by mail at Octagon Club" in prose(invitation)
    ready = club.mail("dave", "signup $ME").only
    assert "Welcome to Octagon Club" in prose(ready)
    assert all(WELCOME in prose(letter) for letter in (welcome, invitation, ready))
    assert club.reply(welcome, "Tom").only.subject == "New Octex Board 101 Tom"
    assert club.match().setup.house_level == 1


def test_an_excuse_declines_an_invitation(club):
    invitation = club.mail("bob", "invite $ME ann@example.org").to("ann")
    post = club.reply(invitation, "Sorry, not this time")
    assert post.to("ann").subject == "PBM Declined" and "has declined" in prose(post.to("bob"))


class TestByApproval:
    @pytest.fixture(autouse=True)
    def _by_approval(self, club):
        configure(club, "approve")

    def test_the_game_that_was_asked_for_starts_on_approval(self, club, mod):
        welcome = club.mail("tom", "Could I try Octrix?").only
        assert "A moderator lets new members in" in prose(welcome)
        receipt = club.reply(welcome, "Tom").to("tom")
        assert receipt.subject == "PBM Application received"
        assert club.reply(welcome, "Tim").only.subject == receipt.subject
        assert [row["user"] for row in mod.json("user list --status applicant")] == ["Tom"]
        mod("user approve tom")
        greeting, board = club.collect().all_to("tom")
        assert "Welcome to Octagon Club" in prose(greeting)
        assert board.subject.startswith("New Octrix Board 101")
        club.reply(greeting, "octex challenge house").assert_accepted()
        assert mod.actions() == ["user approve"]
        mod.assert_refused("user approve tom", reason="a member already")

    def test_a_guest_keeps_the_seat_until_approved(self, club, mod):
        invitation = club.mail("bob", "invite $ME ann@example.org").to("ann")
        assert not club.reply(invitation, "Ann").all_to("bob")
        mod("user approve Ann")
        assert club.collect().to("bob").subject.startswith("New Octex Board 101")
        assert [seat.name for seat in club.match().seats] == ["Ann", "bob"]

    def test_an_applicant_can_neither_play_nor_reach_a_member(self, club, mod):
        receipt = club.mail("dave", "signup $ME").to("dave")
        assert receipt.subject == "PBM Application received"
        for subject in ("octex open $ME", "message $ME bob", "broadcast $ME"):
            post = club.mail("dave", subject, "Buy now")
            post.assert_refused("still waits for a moderator's approval")
            assert len(post) == 1
        club.reply(receipt, "octex challenge bob").assert_refused("still waits")
        club.mail("dave", "octex challenge dave bob").assert_refused("still waits")
        club.mail("bob", "octex challenge dave").assert_refused("not that of any player")
        assert not club.mail("dave", "message $ME moderator bob", "Buy now").all_to("bob")
        mod("user approve dave")
        club.mail("dave", "octex open $ME").assert_accepted()

    def test_an_applicant_and_a_moderator_can_talk(self, club):
        receipt = join(club, "Tom")
        message_in = club.reply(receipt, "Help me out, I am Bob's cousin").to("alice")
        assert "Bob's cousin" in prose(message_in)
        assert not club.reply(receipt, "Help me out, I am Bob's cousin")
        question = club.reply(message_in, "Which Bob would that be?").to("tom")
        assert "The tall one" in prose(club.reply(question, "The tall one").to("alice"))
        assert "Thursdays" in prose(club.reply(receipt, "message moderator\nThursdays").to("alice"))
        assert club.mail("tom", "Any news?", "Hello").only.subject == "PBM Application received"

    def test_an_applicant_can_write_with_a_password_and_withdraw(self, club, mod):
        club.mail("dave", "signup $ME")
        assert "Let me in" in prose(
            club.mail("dave", "message $ME moderator", "Let me in").to("alice")
        )
        request = club.mail("dave", "reset dave").assert_refused("no confirmed address")
        assert club.reply(request, "reset").only.subject == "PBM Password reset"
        club.mail("dave", "signoff $ME").assert_accepted()
        mod.assert_refused("user approve dave", reason="not an applicant, but gone")

    def test_whoever_is_turned_down_is_told_and_forgotten(self, club, mod):
        join(club, "Tom")
        mod("user reject tom --reason", "We are full")
        assert "We are full" in prose(club.collect().to("tom"))
        mod("tick")
        assert "tom@example.org" not in "".join(club.db.conn.iterdump())
        club.mail("tom", "signup tommy s3cret").assert_accepted()
        mod("user ban tommy --yes --reason spam")
        club.collect()
        mod.assert_refused("user approve tommy", reason="not an applicant, but banned")


class TestClosed:
    @pytest.fixture(autouse=True)
    def _closed(self, club, begun):
        self.invitation = club.mail("bob", "invite $ME ann@example.org").to("ann")
        self.board = club.mail("alice", "octex show 101").only
        configure(club, "closed")

    @staticmethod
    def words(post):
        return prose(post.assert_refused("Octagon Club is for members only"))

    def test_every_command_gets_a_stranger_the_same_answer(self, club):
        lines = [example for verb in VERBS.values() for example in verb.examples[:1]]
        lines += ["player alicf", "player nobody", "octex show 999", "octex move 101 alice x a2x/"]
        posts = [club.mail("eve", line, "octex show 101") for line in lines]
        posts += [club.reply(self.board, "c3x/", "eve"), club.reply(self.invitation, "Ann")]
        assert all(len(post) == 1 for post in posts)
        assert len({self.words(post) for post in posts}) == 1
        assert not any(
            name in prose(each.only) for each in posts for name in ("alice", "bob", "101")
        )
        assert users.count_active(club.home) == 3

    def test_a_greeting_is_answered_once_and_spam_never(self, club):
        (club.folder / "pbm.toml").write_text('[club]\nsignup = "closed"')
        club.restart()
        assert club.mail("eve", "hi").only.subject == "PBM Members only"
        assert not club.mail("eve", "hi") and not club.mail("sal", "Buy crypto for $5")

    def test_members_play_on_from_anywhere_but_bring_nobody_in(self, club):
        assert "e5x/" in club.mail("carol", "octex show 101").only.text
        away = f"octex move 101 alice {password_of('alice')} c3x/"
        assert club.mail("alice@work.example", away).assert_accepted().all_to("bob")
        club.mail("bob", "signup robert s3cret").assert_refused("This club is closed")
        club.mail("bob", "invite $ME joe@example.org").assert_refused("This club is closed")

    def test_a_strangers_guesses_still_count(self, club):
        for guess in range(10):
            club.mail("eve", f"set alice guess{guess}")
        self.words(club.mail("eve", f"set alice {password_of('alice')}"))

    def test_a_banned_member_is_a_stranger(self, club, mod):
        mod("user ban carol --yes --reason spam")
        club.collect()
        self.words(club.mail("carol", "octex show 101"))

    def test_stop_is_still_heeded(self, club):
        post = club.reply(self.invitation, "stop", Subject="octex show 101")
        assert post.only.subject == "PBM No more invitations"


def test_a_public_club_does_not_tell_who_has_applied(make_club):
    club = make_club(f'{NO_CAPS}[club]\nsignup = "approve"\npublic = true\nmoderators = ["alice"]')
    asks = ["octex challenge dave", "waiting dave", "octex games dave", "octex show dave"]
    asks += ["octex ratings dave", "octex standings dave"]

    def answers():
        club.now += 40 * DAY  # a stranger gets one welcome a month
        return [[prose(each) for each in club.mail("eve", s)] for s in asks]

    before = answers()
    club.mail("dave", "signup $ME").assert_accepted()
    assert answers() == before and all(before)
