"""Joining on the web, and signing in by address."""

import json

import pytest

from pbm._accounts import addresses, limits, users
from tests.commands.web.test_members_only import configure
from tests.commands.web.test_signin import code_in
from tests.support.club import password_of
from tests.support.web import WEB, WebBoard

DAVE = "dave@example.net"


def ask(club, client, name="dave", address=DAVE):
    client.post("join/ask", name=name, address=address).assert_ok()
    return code_in(club.collect().only)


def join(client, code, name="dave", address=DAVE, **more):
    return client.post("join/code", name=name, address=address, code=code, **more)


def test_a_code_makes_one_account_and_a_first_game(club, web):
    code = ask(club, dave := web.client(), address=" Dave@Example.net ")
    assert not users.find(club.home, "dave")
    join(dave, code, address="eve@example.net").assert_refused(403, "does not work")
    join(dave, code, name="Alice").assert_refused(400, "taken")
    assert join(dave, code, once="1").json["go"] == "octex/101.html"
    assert dave.is_signed_in and club.match().players == "dave house"
    assert addresses.confirmed(club.home, users.named(club.home, "dave").id) == [DAVE]
    join(again := web.client(), code, once="1").assert_ok()  # as if the answer was lost
    assert again.is_signed_in
    join(web.client(), code).assert_refused(403, "does not work")
    join(web.client(), code, name="dave2").assert_refused(403, "does not work")


def test_a_code_lasts_a_day(club, web):
    code = ask(club, web.client())
    club.wait(2)
    join(web.client(), code).assert_refused(403, "does not work")


def test_a_member_who_joins_again_is_signed_in(club, web):
    as_alice = {"name": "alice", "address": "alice@example.org"}
    join(alice := web.client(), ask(club, alice, **as_alice), **as_alice).assert_ok()
    assert "alice's games" in alice.get("my").text


def test_an_invited_friend_finds_the_invitation(club, web):
    club.mail("alice", f"invite $ME {DAVE}")
    assert join(dave := web.client(), ask(club, dave)).json["go"] == "my"
    assert "alice invites you" in dave.get("my").text
    web.client("bob").post("my/invitations/1", do="yes").assert_refused(400, "lapsed")
    assert dave.post("my/invitations/1", do="yes").json == {"go": "octex/101.html"}
    assert club.match().players == "dave alice"


def test_an_applicant_waits_for_the_moderator(club, mod):
    with WebBoard(configure(club, 'signup = "approve"')) as web:
        code = ask(club, dave := web.client())
        assert join(dave, code).json == join(dave, code).json == {"go": "join?applied"}
        assert not dave.is_signed_in and users.named(club.home, "dave").is_applicant
    mod("user approve dave")
    assert club.match().players == "dave house"


def test_a_closed_club_mails_no_code(club):
    with WebBoard(configure(club, 'signup = "closed"')) as web:
        assert "<form" not in web.client().get("join").assert_ok().text
        web.client().post("join/ask", name="dave", address=DAVE).assert_refused(400, "closed")
        join(web.client(), "0" * 12).assert_refused(400, "closed")
    assert not club.collect()


@pytest.mark.parametrize("path", ["join/ask", "join/code"])
def test_an_outsider_learns_of_no_name_or_address(club, mod, path):
    mod("user ban bob --yes --reason spam")
    with WebBoard(configure(club, 'signup = "approve"')) as web:
        answers = [
            web.client().post(path, name=name, address=f"{box}@example.org", code="0" * 12)
            for name, box in [("alice", "alice"), ("alice", "x"), ("xy", "bob"), ("xy", "x")]
        ]
    assert len({(answer.status, answer.text) for answer in answers}) == 1


def test_strangers_can_neither_flood_a_mailbox_nor_use_up_the_quota(make_club):
    club = make_club(WEB + "[relay]\ndaily_quota = 100\n")

    def letters_for(boxes):
        for network, box in enumerate(boxes):
            body = json.dumps({"name": "dave", "address": f"{box}@example.net"})
            web.client().request("POST", "join/ask", body, X_Forwarded_For=str(network)).assert_ok()
        return len(club.collect())

    with WebBoard(club) as web:
        assert letters_for(f"dave+{n}" for n in range(6)) == (most := limits.JOIN_CODES.size)
        assert letters_for(f"other{n}" for n in range(8)) == 10 - most


def test_stop_ends_the_codes(club, web):
    web.client().post("join/ask", name="dave", address=DAVE)
    club.reply(club.collect().only, "stop")
    web.client().post("join/ask", name="dave", address=DAVE).assert_ok()
    assert not club.collect()


def test_a_password_goes_with_an_address_even_a_shared_one(club, web):
    club.mail("alice", "signup junior other-secret").assert_accepted()
    for name, password in (("alice", password_of("alice")), ("junior", "other-secret")):
        (client := web.client()).sign_in(" Alice@example.org", password).assert_ok()
        assert f"{name}'s games" in client.get("my").text
    wrong = [web.client().sign_in(f"{box}@example.org", "guess") for box in ("alice", "nobody")]
    assert (wrong[0].status, wrong[0].text) == (403, wrong[1].text)
