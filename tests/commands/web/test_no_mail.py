"""A club with no mailbox, and members with no address."""

import re
from dataclasses import replace
from ipaddress import IPv4Address

import pytest

from pbm import _web_address
from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail import flow
from pbm._mail.outbound import letters
from pbm._matches import game_time
from pbm._moderation import links, status
from pbm._requests import leaving, questions
from pbm._settings import load_settings, parse_settings
from pbm._text import DAY, HOUR
from tests.support.club import HOUSEKEEPING, NO_CAPS, password_of, tick
from tests.support.peers import answers
from tests.support.web import WEB

CLUB = '[club]\nsignup = "closed"\nmoderators = ["alice"]\n'
WITH_MAIL = NO_CAPS + CLUB + WEB
NO_MAIL = f'address = ""\n{WITH_MAIL}'
ANSWERS = {"club": "Tuesday Club", "name": "ann", "password": "ann-secret", "reach": "as now"}


@pytest.fixture
def club(make_club, request):
    """With mail, alice and bob have addresses. Without, nobody has joined but alice."""
    settings = getattr(request, "param", NO_MAIL)
    club = make_club(settings, ("alice", "bob") if settings == WITH_MAIL else ())
    if settings == NO_MAIL:
        users.create(club.home, "alice", password_of("alice"))
    if CLUB in settings:
        links.renew_join(club.home)
    return club


with_mail = pytest.mark.parametrize("club", [WITH_MAIL], ids=["mail"], indirect=True)
either_way = pytest.mark.parametrize(
    "club", [NO_MAIL, WITH_MAIL], ids=["none", "mail"], indirect=True
)
empty = pytest.mark.parametrize("club", [f'address = ""\n{WEB}'], ids=["empty"], indirect=True)


def join(web, name):
    client = web.client()
    client.post(links.join_path(web.club.home), name=name, password=password_of(name)).assert_ok()
    return client


def challenge(client, name):
    fields = {"game": "octex", "against": "players", "players": name, "pace": "brisk"}
    client.post("my/new", **fields).assert_ok()


def run(club, days, *, web_board=True):
    """Hourly ticks of a daemon, or else of cron."""
    for hours_left in reversed(range(round(days * 24))):
        club.now += HOUR
        if web_board:
            flow.report_entrance(club.home, flow.Entrance.WEB)
        tick(club.home, but=HOUSEKEEPING if hours_left else ())
        club.collect()


@empty
def test_the_set_up_link_works_once_and_closes_the_club(club, web):
    path, ann, stranger = links.setup_path(club.home), web.client(), web.client()
    assert "<form" not in stranger.get("setup/" + "0" * 24).text
    assert path.partition("/")[2] not in stranger.get("setup").assert_ok().text
    stranger.post("setup/" + "0" * 24, **ANSWERS).assert_refused(403, "not the set-up link")
    stranger.get("games.html").assert_ok()
    assert ann.post(path, **ANSWERS).assert_ok().json["go"] == "moderate"
    assert "Tuesday Club" in ann.get("games.html").assert_ok().text
    assert stranger.get("games.html").status == 303
    stranger.post(path, **ANSWERS | {"name": "eve"}).assert_refused(403, "set up already")
    saved = load_settings(club.folder)
    assert (saved.has_mail, saved.club.moderators) == (False, ("ann",))
    assert links.join_path(club.home)


@empty
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"club": " "}, "Give the club a name"),
        ({"name": "a b"}, "A userid is"),
        ({"password": "two words"}, "no space"),
        ({"reach": ""}, "Choose how"),
        ({"reach": "url", "url": "ftp://x"}, "must be a web address"),
        ({"reach": "network"}, "Choose how"),
    ],
)
def test_a_mistake_in_the_set_up_costs_nothing(club, web, monkeypatch, change, reason):
    monkeypatch.setattr(_web_address, "own_addresses", lambda: [IPv4Address("1.2.3.4")])  # public
    before, path = (club.folder / "pbm.toml").read_text(), links.setup_path(club.home)
    web.client().post(path, **ANSWERS | change).assert_refused(400, reason)
    assert ((club.folder / "pbm.toml").read_text(), links.setup_path(club.home)) == (before, path)


@empty
def test_the_set_up_opens_the_club_to_a_home_network_at_once(club, web, monkeypatch):
    monkeypatch.setattr(_web_address, "own_addresses", lambda: [IPv4Address("192.168.1.7")])
    monkeypatch.setattr(_web_address, "EVERY_NETWORK", "localhost")  # tests stay on loopback
    path = links.setup_path(club.home)
    assert f"http://192.168.1.7:{web.port}/" in web.client().get(path).text
    web.client().post(path, **ANSWERS | {"reach": "network"}).assert_ok()
    assert answers(web.port)
    saved = load_settings(club.folder)
    assert _web_address.link(saved, "my") == f"http://192.168.1.7:{web.port}/my"


@empty
def test_the_set_up_works_through_a_proxy_that_hides_the_host(club, web):
    body = '{"club": "C", "name": "ann", "password": "s3", "reach": "url", "url": "c.example"}'
    done = web.client().request(
        "POST", links.setup_path(club.home), body, Origin="https://c.example"
    )
    assert re.match("__Host-pbm=.*Secure", done.assert_ok().headers["Set-Cookie"])
    assert load_settings(club.folder).web.url == "https://c.example"


def test_a_home_that_has_had_an_account_has_no_set_up_link(club, mod):
    mod("user erase alice --yes")
    assert links.setup_path(club.home) is None


def test_an_empty_address_beside_a_mailbox_is_refused():
    with pytest.raises(Refusal, match="turns mail off"):
        parse_settings('address = ""\n[imap]\nhost = "127.0.0.1"\n')


def test_commands_that_need_mail_say_that_there_is_none(club, mod, tmp_path):
    (members := tmp_path / "members.csv").write_text("Name,Email\nZed,zed@example.org\n")
    mod("user add yan yan@example.org --password s3cret")
    for line in ("send --from a@example.org help", "user password yan --mail"):
        mod.assert_refused(line, reason="no mail yet")
    mod.assert_refused("user import --invite", members, reason="no mail yet")
    mod.run("deliver", stdin=club.write("yan", "help"), status=75, reason="no mail yet")
    assert "Wrote 0 mails" in mod("mail announce Party --body Friday --yes")


def test_the_join_link_is_withdrawn_and_renewed(club, web, mod):
    old, dan = links.join_path(club.home), {"name": "dan", "password": "s3cret"}
    assert mod("join-link").strip().endswith(old)
    assert "<form" in web.client().get(old).assert_ok().text
    mod("join-link --withdraw")
    web.client().post(old, **dan).assert_refused(404, "withdrawn")
    mod.assert_refused("join-link", reason="no join link")
    new = mod("join-link --new").strip().split("/", 3)[3]
    web.client().post(old, **dan).assert_refused(404, "withdrawn")
    web.client().post(new, **dan | {"name": "Alice"}).assert_refused(400, "taken")
    for _ in range(2):  # the first answer is lost
        (client := web.client()).post(new, **dan, once="1").assert_ok()
        assert client.is_signed_in
    web.client().post(new, **dan | {"password": "other"}, once="1").assert_refused(400, "taken")
    assert mod.actions().count("join link") == 3


@either_way
def test_a_clock_runs_from_the_move_but_not_while_the_web_board_is_down(club, web):
    dan, eve = join(web, "dan"), join(web, "eve")
    challenge(dan, "eve")
    for client, move in [(dan, "e5x/"), (eve, "g5o/"), (dan, "c5x/")]:
        client.act("move", move=move).assert_ok()
    run(club, 2.5)
    assert status.report(club.home)[1]["problems"] in ([], [status.backups.trouble(club.home)])
    before = game_time.now(club.home)
    run(club, 5, web_board=False)
    assert game_time.now(club.home) == before
    assert "web board is not running" in status.stoppage(club.home)
    assert not club.match().position.over
    run(club, 2)
    assert club.match().verdict == "dan won"
    assert not [letter for letter in club.everything if "Octex" in letter.subject]
    for table in ("outbox", "held_news", "page_notices"):
        assert not club.db.value(f"SELECT count(*) FROM {table}"), table


def test_no_page_of_a_club_without_mail_offers_any(club, web):
    alice = web.client("alice")
    pages = [web.client().get(path) for path in ("signin", "join", links.join_path(club.home))]
    pages += [alice.get(path) for path in ("my", "new", "settings", "index.html", "octex/")]
    for page in pages:
        text = re.sub("<[^>]*>", "", page.assert_ok().text)
        text = re.sub(r"(Mail\s+)?This club sends no mail", "", text)
        assert not re.search("mail|reply", text, re.IGNORECASE), text
    fields = {"game": "octex", "against": "players", "players": "x@example.org", "pace": "brisk"}
    alice.post("my/new", **fields).assert_refused(400, "has no mail")


def test_what_is_not_a_board_is_shown_on_my_games(club, web, mod):
    dan, eve = join(web, "dan"), join(web, "eve")
    mod("tournament create Spring octex")
    mod("user vacation dan 3")
    mod("mail announce Party --body <b>Friday</b> --yes")
    tick(club.home)
    page = dan.get("my").text
    for words in ("invited to play in Spring", "dan is on vacation", "&lt;b&gt;Friday"):
        assert words in page
    assert 'href="tournaments/spring.html"' in page and "reply" not in page
    for path in re.findall(r"my/notices/\d+", page):
        eve.post(path).assert_ok()
        assert path in dan.get("my").text
        dan.post(path).assert_ok()
    assert "my/notices" not in dan.get("my").text
    mod("tournament enter Spring dan")
    page = dan.get("my").text
    assert "has entered dan in the tournament" in page and "reply" not in page.lower()


@with_mail
def test_a_message_reaches_a_member_with_no_address_and_goes_with_its_writer(club, web, mod):
    dan = join(web, "dan")
    club.mail("bob", "message $ME dan", "Shall we play?").assert_accepted()
    assert "Shall we play?" in (page := dan.get("my").text) and "reply to this" not in page
    mod("user erase bob --yes")
    assert "Shall we play?" not in dan.get("my").text


@with_mail
def test_erasing_a_renamed_member_leaves_neither_words_nor_old_name_on_a_page(club, web, mod):
    dan = join(web, "dan")
    challenge(dan, "bob")
    club.mail("bob", "message $ME dan", "I live at Larch Lane").assert_accepted()
    mod("user rename bob Wren")
    assert "Larch" in (page := dan.get("my").text) and "bob is now Wren" in page
    mod("user erase Wren --yes")
    assert not re.search(r"Larch|\bbob\b", dan.get("my").text)


def test_a_password_link_works_once_and_opening_it_only_shows(club, web, mod):
    old = join(web, "dan")
    path = mod("user password dan --link").split()[0].split("/", 3)[3]
    assert "for dan" in web.client().get(path).assert_ok().text
    assert "has made a link" in old.get("my").assert_ok().text
    for wrong in (path[:-1], "password/x", "password/999-0-aa", path.replace("/3-", "/2-")):
        web.client().post(wrong, new="fresh").assert_refused(400, "does not work")
    web.client().post(path, new="two words").assert_refused(400, "no space")
    (new := web.client()).post(path, new="fresh").assert_ok()
    assert (new.is_signed_in, old.is_signed_in) == (True, False)
    web.client().post(path, new="again").assert_refused(400, "does not work")
    web.client().sign_in("dan", "fresh").assert_ok()
    path = links.password_path(club.home, "dan", None)
    club.now += links.PASSWORD_DAYS * DAY
    web.client().post(path, new="again").assert_refused(400, "does not work")


def test_a_moderator_gets_no_link_into_an_opponents_account(club, web):
    dan, alice = join(web, "dan"), users.named(club.home, "alice")
    early = links.password_path(club.home, "dan", alice)
    web.client().get(early).assert_ok()
    challenge(dan, "alice")
    web.client().post(early, new="fresh").assert_refused(400, "does not work")
    with pytest.raises(Refusal, match="you play dan"):
        links.password_path(club.home, "dan", alice)
    with pytest.raises(Refusal, match="your own password"):
        links.password_path(club.home, "alice", alice)


@with_mail
def test_a_first_address_takes_its_code_and_the_password(club, web):
    dan, eve, address = join(web, "dan"), join(web, "eve"), "dan@example.net"
    challenge(dan, "bob")
    club.collect()
    assert "Add your address" in dan.get("my").text
    dan.post("address/ask", address=address).assert_ok()
    code = re.search("(?:[0-9a-f]{4} ?){3}", club.collect().only.text)[0]
    right = {"address": address, "code": code, "password": password_of("dan")}
    dan.post("address/code", **right | {"password": code}).assert_refused(403, "not your password")
    dan.post("address/code", **right | {"address": "x@example.net"}).assert_refused(400, "code")
    eve.post("address/code", **right | {"password": password_of("eve")}).assert_refused(400, "code")
    assert not addresses.owners(club.home, address)
    dan.post("address/code", **right).assert_ok()
    assert "Add your address" not in dan.get("my").assert_ok().text
    (board,) = [letter for letter in club.collect() if "Octex" in letter.subject]
    club.reply(board, "e5x/", address).assert_accepted()
    assert club.match().turn == 2


def test_links_name_the_public_address_if_there_is_one(club):
    settings = club.home.settings
    web = replace(settings.web, url="https://example.org/games")
    assert _web_address.link(replace(settings, web=web), "my") == "https://example.org/games/my"


@with_mail
def test_a_page_asks_for_no_reply(club, web):
    club.mail("alice", "octex challenge alice bob")
    alice, user = web.client("alice"), users.named(club.home, "alice")
    letters.tell(club.home, user, questions.letter(club.home, user, leaving.StopMail()))
    assert '"vacation 14"' in club.collect().to("alice").text
    page = alice.get("my").text
    assert "Your clocks would still run" in page and "vacation 14" not in page
