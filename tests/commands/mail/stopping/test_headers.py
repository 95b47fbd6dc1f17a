"""List-Unsubscribe, by mail and with one click, and the line that says whom a letter is for."""

from urllib.parse import urlsplit

import pytest

from tests.commands.mail.stopping import letters
from tests.commands.mail.stopping.letters import (
    ANSWERS,
    UNASKED,
    board,
    is_closed,
    is_off,
    press_unsubscribe,
    unsubscribe_links,
)
from tests.support.club import NO_CAPS
from tests.support.pages import html_of
from tests.support.readers import prose
from tests.support.web import WEB, WebBoard

CLOSED_SITE = f'{NO_CAPS}[club]\nsignup = "closed"\n{WEB}url = "https://games.example.org:443"\n'
FORM = {"Origin": None, "Content_Type": "application/x-www-form-urlencoded"}
ONE_CLICK = "List-Unsubscribe=One-Click"


@pytest.mark.parametrize("kind", UNASKED)
def test_a_clients_button_stops_the_mail_once(club, mod, kind):
    letter = UNASKED[kind](club, mod)
    assert "List-Unsubscribe-Post" not in letter.message
    assert "stop all your mail from this server" in prose(letter) and "still run" in prose(letter)
    assert press_unsubscribe(club, letter).only.subject == "PBM Mail stopped"
    assert not press_unsubscribe(club, letter) and is_off(club)


@pytest.mark.parametrize("kind", ANSWERS)
def test_an_answer_has_none(club, mod, kind):
    assert "List-Unsubscribe" not in ANSWERS[kind](club, mod).message


@pytest.mark.parametrize(
    ("make", "footer", "subject"),
    [
        (letters.broadcast, "stop broadcasts and", "PBM Broadcasts stopped"),
        (letters.tournament_invitation, "stop broadcasts and", "PBM Broadcasts stopped"),
        (letters.announcement, "stop announcements, broadcasts", "PBM Announcements stopped"),
        (letters.watched_board, "stop the mail about boards that you", "PBM Not watching"),
    ],
)
def test_it_stops_the_letters_own_kind_from_any_address(club, mod, make, footer, subject):
    letter = make(club, mod)
    assert footer in prose(letter)
    post = press_unsubscribe(club, letter, "bob@elsewhere.example")
    assert [(each.to, each.subject) for each in post] == [("bob@example.org", subject)]
    assert not is_off(club)


def test_it_stops_invitations_to_an_address(club):
    assert not press_unsubscribe(club, club.mail("alice", "invite $ME tom@example.org").to("tom"))
    assert not club.mail("bob", "invite $ME tom@example.org").all_to("tom")


def test_it_ends_with_the_address(club):
    letter = board(club)
    club.mail("bob@new.example", "change address bob Pw-bob-9")
    assert not press_unsubscribe(club, letter)
    assert club.mail("alice", "message $ME bob", "Hi").to("bob@new.example")


def test_an_auto_reply_stops_nothing(club):
    assert not club.reply(board(club), "Stop", Auto_Submitted="auto-replied")
    assert not is_off(club)


@pytest.fixture
def site(make_club):
    club = make_club(CLOSED_SITE)
    letter = board(club)
    with WebBoard(club) as web:
        yield club, letter, web.client(), urlsplit(unsubscribe_links(letter)[1]).path[1:]


@pytest.mark.parametrize("multipart", [False, True])
def test_one_click_needs_no_cookie_and_no_origin(site, multipart):
    club, letter, client, path = site
    assert unsubscribe_links(letter)[1] == f"https://games.example.org/{path}"
    assert letter.message["List-Unsubscribe-Post"] == ONE_CLICK
    body, headers = ONE_CLICK, FORM
    if multipart:
        body = '--b\r\nContent-Disposition: form-data; name="List-Unsubscribe"\r\n\r\n'
        body += "One-Click\r\n--b--\r\n"
        headers = FORM | {"Content_Type": "multipart/form-data; boundary=b"}
    for _ in range(2):
        client.request("POST", path, body, **headers).assert_ok()
    assert club.collect().only.subject == "PBM Mail stopped" and is_off(club)


def test_a_scanner_that_opens_the_link_and_presses_its_button_stops_nothing(site):
    club, _, client, path = site
    page = client.get(path).assert_ok().text
    assert 'type="checkbox"' in page and "bob@" not in page
    client.get(f"{path}?{ONE_CLICK}").assert_ok()
    client.request("POST", path, "", **FORM).assert_refused(400, "Tick the box")
    broken = FORM | {"Content_Type": "multipart/form-data; boundary=b"}
    client.request("POST", path, "--b\r\nnonsense", **broken).assert_refused(400, "Tick the box")
    assert not club.collect() and not is_off(club)


def test_the_page_says_whose_mail_has_stopped_and_what_follows_even_if_reopened(site):
    _, _, client, path = site
    for answer in (client.request("POST", path, ONE_CLICK, **FORM), client.get(path)):
        page = answer.assert_ok().text
        assert "<h1>Stopped" in page and "<form" not in page
        assert all(words in page for words in ("for bob", "you forfeit", "reply “start”"))


def test_the_code_can_do_nothing_else(site):
    club, _, client, path = site
    code = path.rpartition("/")[2]
    for wrong in (f"{code[:7]}2{code[8:]}", code[:-2], "x", "%C3%A9"):
        answer = client.request("POST", f"unsubscribe/{wrong}", ONE_CLICK, **FORM)
        answer.assert_refused(404, "That link no longer works")
    for words in ("g5o/", "resign", "delete my account", "yes"):
        club.mail("bob", f"Re: Octex Board 101 [{code}]", words, In_Reply_To=f"<{code}@localhost>")
    assert club.match().turn == 4 and not club.match().position.over
    assert not is_closed(club) and not is_off(club)


def test_plain_http_gets_no_one_click(make_club):
    letter = board(make_club(f'{NO_CAPS}[web]\nurl = "http://games.example.org"'))
    assert [link[:7] for link in unsubscribe_links(letter)] == ["mailto:"]


def test_the_preferences_form_can_turn_the_mail_off_and_a_move_there_leaves_it_off(make_club):
    club = make_club(NO_CAPS + WEB)
    board(club)
    with WebBoard(club) as web:
        client = web.client("bob")
        assert 'value="off"' in client.get("settings").text
        client.post("my/preferences", mail="off", html=True, challenges=True).assert_ok()
        assert club.collect().only.subject == "PBM Mail stopped"
        client.act("move", move="g5o/").assert_ok()
    assert club.collect().only.to == "alice@example.org" and is_off(club)


@pytest.mark.parametrize("kind", [*UNASKED, *ANSWERS])
@pytest.mark.parametrize("address", ["bob@example.org", "bob+kid@example.org"])
def test_every_letter_to_a_shared_mailbox_says_whom_it_is_for(club, mod, kind, address):
    mod(f"user add kid {address} --password pw")
    club.collect()
    before = len(club.everything)
    (UNASKED | ANSWERS)[kind](club, mod)
    for letter in club.everything[before:]:
        shared = letter.to.startswith("bob")
        assert ("This mail is for " in letter.text[:200]) == shared, letter.text
        assert ("This mail is for " in html_of(letter)) == shared


def test_that_line_is_not_taken_for_words_when_it_is_quoted_without_marks(club, mod):
    mod("user add kid bob@example.org --password pw")
    letter = board(club)
    assert "This mail is for bob." in letter.text
    post = club.mail("bob", f"Re: {letter.subject}", f"g5o/\n{letter.text}")
    assert club.match().turn == 5 and "This mail is for" not in prose(post.to("alice"))
