import json
import re

import pytest

from pbm._accounts import limits, passwords, sessions
from pbm._text import DAY, HOUR
from tests.support.club import password_of
from tests.support.newcomers import join
from tests.support.web import SETTINGS, WEB, WebBoard

WRONG_PASSWORD, WRONG_CODE = "That did not sign you in", "That code does not work"


def code_in(letter):
    return re.search(r"\n  (\w{4}(?: \w{4})+)\n", letter.text)[1]


def ask(club, client, name="alice"):
    """The code that was mailed."""
    client.post("signin/ask", name=name).assert_ok()
    return code_in(club.collect().to("alice"))


def ask_from(web, network, name):
    body = json.dumps({"name": name})
    return web.client().request("POST", "signin/ask", body, X_Forwarded_For=str(network))


def use(client, code, name="alice"):
    return client.post("signin/code", name=name, code=code)


def test_a_password_signs_in_and_nothing_secret_is_stored(club, web):
    client = web.client()
    assert client.get("my").headers["Location"] == "signin?next=my"
    client.sign_in("alice", "wrong").assert_refused(403, WRONG_PASSWORD)
    client.sign_in("house", "x").assert_refused(403, WRONG_PASSWORD)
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
    code = ask(club, client, name)
    use(client, code, "bob").assert_refused(403, WRONG_CODE)
    assert use(client, f" {code.upper().replace('0', 'O')}.", name).json == {"go": "my"}
    assert client.is_signed_in
    use(other, code, name).assert_refused(403, WRONG_CODE)


def test_a_code_runs_out(club, web):
    code = ask(club, client := web.client())
    club.now += DAY + 1
    use(client, code).assert_refused(403, WRONG_CODE)


@pytest.mark.slow
def test_every_name_gets_the_same_answers_after_the_same_work(club, mod, monkeypatch):
    (club.folder / "pbm.toml").write_text(f'{SETTINGS}[club]\nsignup = "approve"')
    club.restart()
    join(club, "Tom"), mod("user approve Tom")
    club.mail("dave", "signup $ME"), club.add("erin"), club.mail("erin", "signoff $ME")
    mod("user ban carol --yes --reason spam")
    for guess in range(limits.GUESSES.size):
        club.mail("eve", f"set bob guess{guess}")
    hashes, hasher = [], passwords._hasher
    monkeypatch.setattr(passwords, "_hasher", lambda: hashes.append(1) or hasher())
    seen = set()
    with WebBoard(club) as web:
        client = web.client()
        for name in ("alice", "alicf", "nobody", "bob", "carol", "dave", "erin", "Tom", "house"):
            hashes.clear()
            answers = [client.sign_in(name, "guess"), client.sign_in(name, "guess")]
            answers.append(client.sign_in(name, "other" if name == "alice" else None))
            for asked in (name, f"{name}@example.org"):
                answers += [client.post("signin/ask", name=asked), use(client, "0" * 12, asked)]
            seen.add((len(hashes), *((answer.status, answer.text) for answer in answers)))
    assert len(seen) == 1 and seen.pop()[0] == 3


@pytest.mark.slow
def test_strangers_neither_keep_a_member_out_nor_fill_the_mailbox(make_club):
    with WebBoard(club := make_club(WEB)) as web:
        for day in range(2):
            for number in range(12):
                ask_from(web, number, "alice").assert_ok()
                use(web.client(), f"{number:012}").assert_refused(403, WRONG_CODE)
            flood = club.collect()
            assert len(flood) == 3
            ask_from(web, "alice's own", "alice").assert_ok()
            use(web.client(), code_in(flood[-day])).assert_ok()
            # For a second browser there is a new one at once.
            use(web.client(), ask(club, web.client())).assert_ok()


def test_codes_that_a_new_password_has_voided_do_not_count(make_club):
    with WebBoard(club := make_club(WEB)) as web:
        for _ in range(3):
            ask(club, web.client())
        club.mail("alice", "change password $ME An0ther-one")
        use(web.client(), ask(club, web.client())).assert_ok()


def test_when_strangers_have_had_the_share_of_the_quota_a_reply_gets_a_code(make_club):
    club = make_club(f"[relay]\ndaily_quota = 100\n{WEB}")
    letter = club.mail("alice", "help").only
    for number in range(12):
        club.add(f"member{number}", "same-password")
    with WebBoard(club) as web:
        answers = [ask_from(web, number, f"member{number}") for number in range(12)]
        assert len(club.collect()) == 10 and len({answer.text for answer in answers}) == 1
        page = " ".join(web.client().get("signin").text.split())
        assert "on its way" not in page and 'reply "reset"' in page
        code = re.search(r"alice (\w+) NEW", club.reply(letter, "reset").only.text)[1]
        use(web.client(), code).assert_ok()
        use(web.client(), code).assert_refused(403, WRONG_CODE)


def test_a_network_that_has_asked_too_often_is_told_and_can_still_use_a_code(make_club):
    with WebBoard(club := make_club(WEB)) as web:
        code = ask(club, client := web.client())
        answers = [client.post("signin/ask", name="nobody").assert_ok() for _ in range(10)]
        assert ["No new code" in answer.text for answer in answers] == [False] * 9 + [True]
        assert client.post("signin/ask", name="bob").text == answers[-1].text
        assert not club.collect()
        use(client, code).assert_ok()


def test_guesses_on_the_web_and_by_mail_are_counted_together(club, web):
    client = web.client()
    for number in range(limits.GUESSES.size // 2):
        client.sign_in("alice", f"guess{number}").assert_refused(403, WRONG_PASSWORD)
        club.mail("eve", f"set alice guess{number}").assert_refused("not the password")
    client.sign_in("alice").assert_refused(403, WRONG_PASSWORD)
    club.mail("alice", "set $ME").assert_accepted()
    use(client, ask(club, client)).assert_ok()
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
    code = ask(club, other)
    ENDINGS[ending](club, mod)
    assert not alice.is_signed_in
    alice.post("my/vacation", days="3").assert_refused(401, "not signed in")
    use(other, code).assert_refused(403, WRONG_CODE)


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
    [(path, path) for path in ("octex/101.html", "tournaments/spring-cup.html", "games.html?a=b")]
    + [(path, "my") for path in ("//elsewhere.example/1.html", "https:x", "a/../../b", "/a", "")],
)
def test_signing_in_leads_only_to_a_page_of_ours(web, asked, page):
    client = web.client()
    answer = client.post("signin/password", name="bob", password=password_of("bob"), next=asked)
    assert answer.json["go"] == client.get(f"signin?next={asked}").headers["Location"] == page


def test_only_the_same_browser_can_send_a_used_code_again(club, web):
    def send(once):
        (client := web.client()).post("signin/code", name="alice", code=code, once=once)
        return client

    code = ask(club, web.client())
    assert send("7,8,9").is_signed_in and send("7,8,9").is_signed_in
    assert not send("1,2,3").is_signed_in
    send("7,8,9").post("signout").assert_ok()
    assert not send("7,8,9").is_signed_in
    code = ask(club, web.client())
    assert send("").is_signed_in and not send("").is_signed_in
    code = ask(club, web.client())
    assert send("7,8,9").is_signed_in
    club.now += DAY + 1
    assert not send("7,8,9").is_signed_in
