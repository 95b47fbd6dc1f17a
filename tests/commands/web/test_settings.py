"""The settings page, and what a cookie alone must not do."""

import pytest

from pbm._accounts import addresses, limits, users
from tests.commands.web.test_signin import code_in
from tests.support.club import password_of

PASSWORD = password_of("alice")
GRAVE = [
    ("settings/password", {"new": "n3w-one"}),
    ("settings/addresses", {"add": "new@example.net"}),
    ("settings/resign", {}),
    ("settings/delete", {}),
]


def alice_in(club):
    return users.named(club.home, "alice")


def test_saving_one_preference_undoes_no_other(club, web):
    alice = web.client("alice")
    club.mail("alice", "set $ME mail off")
    alice.post("my/preferences", forced=True).assert_ok()
    user = alice_in(club)
    assert (user.mail, user.forced, user.challenges, user.html) == ("off", 1, 1, 1)


def test_the_time_zone(club, web):
    (alice := web.client("alice")).post("settings/zone", zone="new york").assert_ok()
    alice.post("my/vacation", days="3").assert_ok()
    assert "(New York time)" in alice.get("settings").text
    alice.post("settings/zone", zone="Atlantis").assert_refused(400, "not a time zone")


@pytest.mark.usefixtures("begun")
def test_a_cookie_alone_takes_no_account(club, web):
    thief, before = web.client("alice"), addresses.credentials(club.home, alice_in(club).id)
    for path, fields in GRAVE:
        web.client().post(path, password=PASSWORD, **fields).assert_refused(401, "not signed in")
        for guess in ("", "guess", "0" * 12):
            thief.post(path, password=guess, **fields).assert_refused(403, "nothing was changed")
    assert addresses.credentials(club.home, alice_in(club).id) == before
    assert club.match().state == "playing"
    assert limits.GUESSES.is_spent(club.home, alice_in(club).id, "away")
    thief.post("settings/resign", password=PASSWORD).assert_refused(403, "only a code")


@pytest.mark.parametrize(("path", "fields"), GRAVE[:2])
def test_a_change_is_mailed_and_ends_every_old_cookie(club, web, path, fields):
    club.mail("alice", "set $ME mail off")
    alice, other, copy = web.client("alice"), web.client("alice"), web.client()
    old = copy.cookie = alice.cookie
    alice.post(path, password=PASSWORD, once="1", **fields).assert_ok()
    assert "changed" in club.collect().to("alice").subject
    assert (alice.is_signed_in, other.is_signed_in, copy.is_signed_in) == (True, False, False)
    alice.cookie = old  # as if the answer was lost
    alice.post(path, password=PASSWORD, once="1", **fields).assert_ok()
    assert alice.is_signed_in and not club.collect()


def test_a_code_stands_for_the_password_once_and_survives_a_refusal(club, web):
    (alice := web.client("alice")).post("settings/code").assert_ok()
    code = code_in(club.collect().only)
    alice.post("settings/password", password=code, new="a b").assert_refused(400, "no space")
    alice.post("settings/password", password=code, new="n3w-one").assert_ok()
    alice.post("settings/password", password=code, new="other").assert_refused(403, "working code")
    web.client().sign_in("alice", "n3w-one").assert_ok()


def test_the_old_address_serves_until_the_new_one_answers(club, web):
    alice, gone = web.client("alice"), {"remove alice@example.org": True, "password": PASSWORD}
    alice.post("settings/addresses", **gone).assert_refused(400, "Keep one")
    alice.post("settings/addresses", add="new", **gone).assert_refused(400, "name@example.org.")
    answer = alice.post("settings/addresses", add="new@example.net", **gone).assert_ok().json
    assert answer["notice"].startswith("Reply to the mail that we sent to new@example.net.")
    assert not answer["go"]
    assert addresses.own(club.home, alice_in(club).id) == ["alice@example.org"]
    club.reply(club.collect().to("new@example.net"), "yes")
    assert addresses.own(club.home, alice_in(club).id) == ["new@example.net"]
    assert alice.is_signed_in


@pytest.mark.usefixtures("begun")
def test_ones_data_and_leaving(club, web, mod):
    club.mail("alice", "octex note 101 $ME", "my own plan")
    club.mail("bob", "octex note 101 $ME", "his plan")
    mod("user ban carol --yes --reason alice")
    (alice := web.client("alice")).post("settings/code").assert_ok()
    data = alice.get("settings/data.json").assert_ok()
    assert data.json["games"][0]["board"] == "octex 101" and "my own plan" in data.text
    code = code_in(club.collect().to("alice"))
    assert not any(word in data.text for word in (code, "his plan", "argon2", '"moderation"'))
    old = alice.cookie
    for _ in range(2):
        alice.cookie = old
        alice.post("settings/delete", password=PASSWORD, once="1").assert_ok()
    assert not alice.is_signed_in and alice_in(club).status == "gone"
    assert club.match().state == "over" and "Goodbye" in club.collect().to("alice").subject


@pytest.mark.parametrize(("path", "fields"), GRAVE)
@pytest.mark.parametrize("cookie_came", [True, False])
def test_a_repeat_gets_the_first_answer_whichever_cookie_it_has(
    club, web, path, fields, cookie_came
):
    """An answer can be cut off after its headers, which have the new cookie."""
    old = (alice := web.client("alice")).cookie
    first = alice.post(path, password=PASSWORD, once="1", **fields).assert_ok().json
    club.collect()
    for _ in range(2):
        alice.cookie = alice.cookie if cookie_came else old
        assert alice.post(path, password=PASSWORD, once="1", **fields).assert_ok().json == first
    assert alice.is_signed_in == alice_in(club).is_active and not club.collect()


def test_too_long_a_vacation_is_refused_to_ones_face(web):
    web.client("alice").post("my/vacation", days="40").assert_refused(400, "You have only 30 days")
