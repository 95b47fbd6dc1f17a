import re

import pytest

from pbm._accounts import sessions
from pbm._mail.inbound.login import GUESSES_PER_HOUR
from pbm._text import DAY, HOUR
from pbm.commands._web import signin
from tests.support.club import password_of
from tests.support.web import SETTINGS, WEB, WebBoard


def ask(club, client, name="alice"):
    """The ticket, and the code that was mailed."""
    ticket = client.post("signin/ask", name=name).assert_ok().json["ticket"]
    return ticket, re.search(r"\n  (\d{4} \d{4})\n", club.collect().to("alice").text)[1]


def test_a_password_signs_in_and_nothing_secret_is_stored(club, web):
    client = web.client()
    assert client.get("my").headers["Location"] == "signin?next=my"
    client.sign_in("alice", "wrong").assert_refused(403, "not the password")
    client.sign_in("house", "x").assert_refused(403, "not the password")
    cookie = client.sign_in(" ALICE ", password_of("alice")).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie
    assert "alice's games" in client.get("my").text
    assert client.cookie.partition("=")[2].encode() not in club.on_disk()


def test_behind_https_the_cookie_is_for_https_and_that_host_alone(make_club):
    with WebBoard(make_club(SETTINGS + 'url = "https://games.example.org"')) as web:
        client = web.client()
        cookie = client.sign_in("alice").headers["Set-Cookie"]
        assert cookie.startswith("__Host-") and "Secure" in cookie and client.is_signed_in


@pytest.mark.parametrize("name", ["Alice", " ALICE@example.org "])
def test_a_mailed_code_signs_in_once(club, web, name):
    client, other = web.client(), web.client()
    ticket, code = ask(club, client, name)
    assert client.post("signin/code", ticket=ticket, code=code).json == {"go": "my"}
    assert client.is_signed_in
    other.post("signin/code", ticket=ticket, code=code).assert_refused(403, "not the code")


def test_a_code_needs_its_own_page_and_runs_out(club, web):
    client = web.client()
    (ticket, code), (other_ticket, other_code) = ask(club, client), ask(club, client)
    for _ in range(sessions.CODE_TRIES):
        client.post("signin/code", ticket=ticket, code=other_code).assert_refused(403, "5 tries")
    client.post("signin/code", ticket=ticket, code=code).assert_refused(403, "5 tries")
    club.now += HOUR + 1
    client.post("signin/code", ticket=other_ticket, code=other_code).assert_refused(403, "an hour")


def test_asking_for_a_code_does_not_tell_whose_an_address_is(make_club):
    with WebBoard(club := make_club(WEB)) as web:
        for number in range(signin.CODES_PER_DAY + 2):
            for name in ("alice@example.org", "nobody@example.org"):
                client, body = web.client(), f'{{"name": "{name}"}}'
                answer = client.request("POST", "signin/ask", body, X_Forwarded_For=str(number))
                assert list(answer.assert_ok().json) == ["ticket"]
        assert [letter.to for letter in club.collect()] == ["alice@example.org"] * 10


def test_guesses_on_the_web_and_by_mail_are_counted_together(club, web):
    client = web.client()
    for number in range(GUESSES_PER_HOUR // 2):
        client.sign_in("alice", f"guess{number}").assert_refused(403, "not the password")
        club.mail("eve", f"set alice guess{number}").assert_refused("not the password")
    client.sign_in("alice").assert_refused(429, "too many wrong passwords")
    club.mail("alice", "set $ME").assert_accepted()
    ticket, code = ask(club, client)
    client.post("signin/code", ticket=ticket, code=code).assert_ok()
    club.now += HOUR + 1
    web.client().sign_in("alice").assert_ok()


ENDINGS = {
    "password": lambda club, mod: club.mail("alice", "change password $ME An0ther-one"),
    "address": lambda club, mod: club.mail(
        "new@example.org", f"change address alice {password_of('alice')}"
    ),
    "signoff": lambda club, mod: club.mail("alice", "signoff $ME"),
    "ban that is lifted": lambda club, mod: [
        mod("user ban alice --yes --reason test"),
        mod("user unban alice"),
    ],
    "erasure": lambda club, mod: mod("user erase alice --yes"),
    "age": lambda club, mod: setattr(club, "now", club.now + (sessions.DAYS + 1) * DAY),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_sessions_and_codes_end(club, web, mod, ending):
    alice, other = web.client("alice"), web.client()
    ticket, code = ask(club, other)
    ENDINGS[ending](club, mod)
    assert not alice.is_signed_in
    alice.post("my/vacation", days="3").assert_refused(401, "not signed in")
    other.post("signin/code", ticket=ticket, code=code).assert_refused(403, "not the code")


def test_signing_out_here_or_everywhere(web):
    one, two, three, bob = map(web.client, ("alice", "alice", "alice", "bob"))
    kept = one.cookie
    one.post("signout").assert_ok()
    one.cookie = kept
    assert not one.is_signed_in and two.is_signed_in
    two.post("signout", everywhere=True).assert_ok()
    assert not three.is_signed_in and bob.is_signed_in


@pytest.mark.parametrize(
    ("asked", "page"),
    [("octex/101.html", "octex/101.html"), ("//elsewhere.example/1.html", "my"), ("", "my")],
)
def test_signing_in_leads_only_to_a_page_of_ours(web, asked, page):
    client = web.client()
    answer = client.post("signin/password", name="bob", password=password_of("bob"), next=asked)
    assert answer.json["go"] == client.get(f"signin?next={asked}").headers["Location"] == page
