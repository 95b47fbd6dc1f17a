"""A question that was asked by mail is the same question on the web."""

import re

from playwright.sync_api import expect

from pbm._accounts import users
from pbm._frozen import frozen
from pbm._mail.outbound import letters
from pbm._requests import account, questions
from pbm._requests.questions import Done, Question
from pbm._views.blocks import Items, paragraphs
from tests.commands.web.test_pages_in_browser import assert_accessible, go_as

WORDS = "Good luck <b>to you</b>"


def shown(client):
    """The path of each open question on the member's page."""
    return re.findall('data-url="(my/questions/.*?)" data-do="yes"', client.get("my").text)


def test_held_words_are_sent_once_by_a_yes_on_the_web(club, web):
    letter = club.mail("alice", "octex challenge alice bob", WORDS).all_to("alice")[-1]
    alice, bob = web.client("alice"), web.client("bob")
    (path,) = shown(alice)
    assert "Good luck &lt;b&gt;to you" in alice.get("my").text and not shown(bob)
    bob.post(path, do="yes").assert_refused(400, "answered already")
    alice.post(path, do="maybe").assert_refused(400, "The answer is")
    alice.post(path, do="yes").assert_ok()
    assert WORDS in club.collect().to("bob").text and not shown(alice)
    alice.post(path, do="yes").assert_refused(400, "answered already")
    assert letter.subject == "PBM Send your words?" and not club.reply(letter, "yes").all_to("bob")


def test_an_answer_by_mail_takes_the_question_off_the_page(club, web):
    letter, alice = club.mail("alice", "octex challenge dan@example.net").only, web.client("alice")
    (path,) = shown(alice)
    assert club.reply(letter, "no").only.subject == "PBM Not sent" and not shown(alice)
    alice.post(path, do="yes").assert_refused(400, "answered already")
    assert not club.collect()


def test_a_question_asked_twice_is_shown_and_declined_as_one(club, web):
    for _ in range(2):
        assert club.mail("alice", "stop").only.subject == "PBM Stop your mail?"
        club.wait(0.1)
    (path,) = shown(alice := web.client("alice"))
    alice.post(path, do="no").assert_ok()
    assert not shown(alice) and not users.named(club.home, "alice").mail_is_off


def test_a_question_that_is_moot_or_too_old_is_not_shown(club, web):
    club.mail("alice", "stop")
    club.mail("alice", "set $ME mail off")
    alice = web.client("alice")
    assert not shown(alice)
    club.mail("alice", "delete my account")
    (path,) = shown(alice)
    club.wait(3)
    assert not shown(alice)
    alice.post(path, do="yes").assert_refused(400, "within 2 days")
    assert alice.is_signed_in


@frozen
class TakeABreak(Question, kind="take a break"):
    topic, label = "Take a break?", "Yes, take it"

    days_off: int

    def words(self, home, user):
        return paragraphs(Items([("-", f"{self.days_off} days off")]))

    def agree(self, caller):
        account.vacation(caller, self.days_off)
        return Done("On a break", "Enjoy it.")


def test_a_new_question_needs_only_its_class(club, web):
    with club.home.db.transaction():
        for user in (users.named(club.home, name) for name in ("alice", "bob")):
            letters.tell(club.home, user, questions.letter(club.home, user, TakeABreak(4)))
    assert club.reply(club.collect().to("alice"), "yes").only.subject == "PBM On a break"
    bob = web.client("bob")
    assert "4 days off" in bob.get("my").text
    assert bob.post(*shown(bob), do="yes").json["notice"] == "Enjoy it."
    assert all(users.named(club.home, name).vacation_until for name in ("alice", "bob"))


def test_deleting_by_a_tap_asks_once_more(club, web, page):
    club.mail("alice", "octex challenge alice bob", WORDS)
    club.mail("alice", "delete my account")
    go_as(page, web, "alice", "my")
    assert_accessible(page)
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.get_by_role("button", name="Yes, delete my account").tap()
    expect(page.locator("#notice")).to_contain_text("The account alice is closed")
    assert asked == ["Delete your account? This cannot be undone."]
    assert not users.find(club.home, "alice").is_active
