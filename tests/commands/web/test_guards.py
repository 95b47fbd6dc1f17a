import json
import re
import socket
from random import Random

import pytest

from pbm.commands._web import guards, server
from tests.support.season import HOSTILE, play_a_season
from tests.support.web import WEB, WebBoard

POSTS = [
    re.sub(r"\{(name|code|deed)[^/]*\}", "spring", re.sub(r"\{notice.*", "1", path))
    .replace(server._INVITATION, "/my/invitations/1")
    .replace(server._BOARD, "/octex/101")
    .replace(server._QUESTION, "/my/questions/0/0123abcd")[1:]
    for how, path, _ in (*server._OPEN_ROUTES, *server._ROUTES)
    if how == "POST"
]


def dump(club):
    return list(club.db.conn.iterdump())


@pytest.mark.usefixtures("begun")
def test_another_site_can_do_nothing(club, web):
    alice = web.client("alice")
    body, before = json.dumps({"do": "resign", "state": alice.state()}), dump(club)
    for path in POSTS:
        for origin in ("https://elsewhere.example", "null", None, "http://127.0.0.1:1"):
            alice.request("POST", path, body, Origin=origin).assert_refused(
                403, "nothing was done. Its address is http://games.example.org"
            )
        alice.request("POST", path, body, Content_Type="text/plain").assert_refused(
            415, "JavaScript"
        )
    assert dump(club) == before
    # A proxy need not pass on the Host.
    alice.request("POST", "octex/101/act", body, Origin="http://games.example.org").assert_ok()


@pytest.mark.usefixtures("begun")
def test_the_link_in_a_board_mail_shows_the_public_view_and_changes_nothing(club, web):
    club.mail("bob", "octex note 101 $ME", "my own plan")
    letter = club.mail("bob", "octex queue 101 $ME if c3x/ then g7o/").only
    link = "http://games.example.org/octex/101.html"
    assert f"\n  {link}\n" in letter.text and f'href="{link}"'.encode() in letter.part("text/html")
    assert "http://games.example.org/my" in club.mail("alice", "waiting").only.text
    (bob := web.client("bob")).get("my")  # which notes that he was heard from
    before = dump(club)
    for client in (web.client(), bob):
        page = client.get("octex/101.html").assert_ok().text
        assert ("my own plan" in page, "if c3x/ then g7o/" in page) == (client is bob,) * 2
    assert dump(club) == before


def test_live_pages_are_those_of_the_static_site_and_hold_nothing_private(club, web, mod, tmp_path):
    play_a_season(club)
    mod("site", www := tmp_path / "www")
    bob, paths = web.client("bob"), [p.relative_to(www) for p in www.rglob("[!.]*.*")]
    assert len(paths) > 40
    for path in paths:
        answer = bob.get(str(path)).assert_ok()
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        assert "between ourselves" not in answer.text
        # What bob wrote at his own board is his to read.
        assert "@example" not in answer.text or str(path) == "octex/101.html", path
        assert HOSTILE not in answer.text or answer.headers.get_content_type() == "text/plain"
        if path.suffix != ".html":
            assert answer.text == (www / path).read_text(), path
    page = web.client().get("octex/101.html").text
    assert "Write to [address] about it" in page and HOSTILE not in page and "@example" not in page


@pytest.mark.parametrize(
    "path",
    ["nothing", "octex/999.html", "shogi/101.html", "octex/from-7.html", "octex/from-201.html",
     "tournaments/none.html", "static/../pbm.key", "static/%2e%2e/pbm.key", "pbm.sqlite3", "%00"],
)  # fmt: skip
def test_what_is_not_there(web, path):
    web.client().get(path).assert_refused(404, "Not found")


@pytest.mark.slow
@pytest.mark.usefixtures("begun")
def test_no_request_is_a_fault(web):
    rng, alice = Random(1), web.client("alice")
    typed = "name password code next game against seats level players words mail days"
    names = [
        *typed.split(),
        "event",
        "line",
        "taps",
        "typed",
        "move",
        "option size",
        "first",
        "lift",
    ]
    odd = ["", "0", "-1", "9" * 30, "\ud800", "\0", "octex", "house", "a@", "e5", "²", HOSTILE]
    odd += [None, 7, True, [], [""], ["e5"], [1], {}, ["\ud800"], "players", "anyone", "bob"]
    for _ in range(300):
        fields = {name: rng.choice(odd) for name in rng.sample(names, 2)}
        sound = {"game": "octex", "event": "1", "seats": "2", "level": "1", "name": "bob"}
        fields |= {
            "for": rng.choice(["show", "move", "trial"]),
            "do": rng.choice(["move", "queue", "note"]),
        }
        path = rng.choice([path for path in POSTS if path != "signout"])
        assert alice.post(path, **sound | fields).status < 500, (path, fields)
    for body in (b"", b"[]", b"\xff", b"[" * 50_000):
        alice.request("POST", "my/new", body).assert_refused(400, "one whole JSON object")


def test_a_large_request_is_refused_before_it_is_read(web):
    answer = web.client().request("POST", "my/new", b"", Content_Length=str(10**9))
    answer.assert_refused(413, "64 KiB")


def test_one_client_is_slowed_and_others_are_not(make_club, monkeypatch):
    monkeypatch.setattr(guards, "REQUESTS_PER_SECOND", 0.001)
    monkeypatch.setattr(guards, "REQUESTS_AT_ONCE", 3.5)
    with WebBoard(make_club(WEB)) as web:

        def statuses(*clients):
            return [web.client().get("signin", X_Forwarded_For=each).status for each in clients]

        assert statuses(*(f"made-up, 2001:db8::{n}" for n in range(4))) == [200, 200, 200, 429]
        assert statuses("2001:db8:0:1::1", "192.0.2.1") == [200, 200]


def kept_open(web):
    wire = socket.create_connection(("127.0.0.1", web.port), 30)
    wire.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: x\r\n\r\n")
    assert wire.recv(4096).startswith(b"HTTP/1.1 200")
    return wire


def test_connections_are_limited(web, monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 2)
    with kept_open(web), kept_open(web), pytest.raises(ConnectionError):
        web.client().get("signin")


@pytest.mark.slow
def test_silent_connections_are_closed_and_make_room(club, monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 2)
    monkeypatch.setattr(guards, "IDLE_SECONDS", 1)
    with WebBoard(club) as web:
        for wire in [kept_open(web), kept_open(web)]:
            while wire.recv(4096):
                pass
            wire.close()
        with socket.create_connection(("127.0.0.1", web.port), 30) as wire:
            wire.sendall(b"GET /never-finished")
            assert wire.recv(1) == b""
        web.client().get("signin").assert_ok()


def test_taps_draw_on_the_same_ration_as_mail(make_club):
    with WebBoard(club := make_club("[limits]\nmails_per_hour = 3\n" + WEB)) as web:
        club.mail("bob", "octex challenge alice bob")
        alice = web.client("alice")
        for words in ("one", "two", "three"):
            alice.act("chat", words=words).assert_ok()
        alice.act("chat", words="four").assert_refused(429, "nothing was changed")
        assert len(club.collect().all_to("bob")) == 3
