"""What a change of address ends, and what its letter says."""

import pytest

from tests.commands.mail.stopping.letters import board
from tests.support.readers import prose


@pytest.mark.parametrize("kind", ["board", "waiting"])
def test_a_letter_from_before_a_change_and_back_plays_nothing(club, mod, kind):
    letter = board(club)
    if kind == "waiting":
        letter = club.mail("bob", "waiting").only
    mod("user address bob other@example.net --yes")
    mod("user address bob bob@example.org --yes")
    club.collect()
    refusal = club.reply(letter, "g5o/").assert_refused("change of address")
    club.reply(letter, "resign").assert_refused("change of address")
    assert club.match().state == "playing"
    assert club.match().turn == 4
    club.reply(refusal, "g5o/")
    assert club.match().turn == 5


@pytest.mark.parametrize(
    "change", ["password $ME N3w-secret", "address $ME bob@example.org b@x.net"]
)
def test_a_letter_outlasts_a_new_password_or_one_more_address(club, change):
    letter = board(club)
    club.mail("bob", f"change {change}").assert_accepted()
    club.reply(letter, "g5o/")
    assert club.match().turn == 5


def test_the_letter_names_the_address_that_stands_and_the_one_that_is_asked(club):
    text = prose(club.mail("bob", "change address $ME new@example.net").to("bob"))
    assert "Mail for bob still goes to bob@example.org" in text and "new@example.net" in text
    assert "have been changed" not in text
    text = prose(club.mail("bob", "change address $ME bob@example.org").to("bob"))
    assert "Mail for bob now goes to bob@example.org." in text and "new@" not in text


def test_a_letter_from_before_a_change_and_back_speaks_for_nobody(club, mod):
    letter = club.mail("alice", "octex challenge alice bob").to("alice")
    for address in ("new@example.net", "alice@example.org"):
        mod(f"user address alice {address} --yes")
    club.collect()
    post = club.reply(letter, "chat hello")
    refusal = post.assert_refused("before a change of address")
    assert not post.all_to("bob") and "hello" in club.reply(refusal, "chat hello").to("bob").text
