"""What is pushed to an open page. The club has a connection of its own, like another process."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from pbm.commands._web import board_watch, game_page
from tests.support.club import password_of
from tests.support.waiting import eventually
from tests.support.web import WebBoard

pytestmark = pytest.mark.usefixtures("begun")


@pytest.fixture
def held(monkeypatch):
    """The requests that have begun to wait."""
    stamps, wait = [], board_watch.BoardWatch.wait

    async def noted(self, stamp, *more):
        stamps.append(stamp)
        await wait(self, stamp, *more)

    monkeypatch.setattr(board_watch, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(board_watch.BoardWatch, "wait", noted)
    return stamps


@pytest.fixture
def hold(held):
    def start(client, board="octex/101"):
        version, before = client.post(f"{board}/news").json["version"], len(held)
        answer = threads.submit(client.post, f"{board}/news", version=version, hold=True)
        eventually(lambda: len(held) > before or answer.done())
        return answer

    with ThreadPoolExecutor(8) as threads:
        yield start


@pytest.mark.slow
def test_each_kind_of_change_is_pushed_with_what_happened(club, hold, web):
    bob = web.client("bob")
    for name, subject, body, shown in (
        ("bob", "note 101 $ME", "Watch the left edge", "Watch the left edge"),
        ("alice", "chat 101 $ME", "Good morning", "Good morning"),
        ("bob", "move 101 $ME propose", "", "Withdraw it"),
        ("alice", "move 101 $ME reject", "", "alice rejected the proposal: a draw."),
        ("bob", "queue 101 $ME if c3x/ then g7o/", "", "In your queue"),
        ("alice", "move 101 $ME c3x/", "", "Your queued move was played."),
        ("bob", "queue 101 $ME if c7x/ then g3o/", "", "if c7x/ then g3o/"),
        ("alice", "move 101 $ME i9x/", "", "as the game went another way: &#34;if c7x/"),
        ("alice", "move 101 $ME resign", "", ">alice resigned.</p>"),
        ("alice", "rematch 101 $ME", "", "alice asks for a rematch, on Board 102."),
    ):
        answer = hold(bob)
        club.mail(name, f"octex {subject}", body).assert_accepted()
        assert shown in answer.result().json["html"], subject
    assert "your queue" not in web.client("alice").get("octex/101.html").text


def test_news_stays_until_its_reader_does_more_than_talk(club, web):
    alice, bob = web.client("alice"), web.client("bob")
    alice.act("propose").assert_ok()
    bob.act("reject").assert_ok()
    alice.act("chat", words="A pity").assert_ok()
    assert "bob rejected" in alice.get("octex/101.html").text
    alice.act("move", move="c3x/").assert_ok()
    assert "bob rejected" not in alice.get("octex/101.html").text


def test_a_lapsed_offer_is_news_until_the_next_move(club, web):
    alice, bob = web.client("alice"), web.client("bob")
    bob.act("propose").assert_ok()
    alice.act("move", move="c3x/").assert_ok()
    assert "lapsed" in alice.get("octex/101.html").text
    bob.act("move", move="g7o/").assert_ok()
    assert "lapsed" not in alice.get("octex/101.html").text


def test_whoever_accepts_is_not_told_so_by_name(club, web):
    club.mail("alice", "octex challenge alice carol").assert_accepted()
    carol = web.client("carol")
    notice = carol.act("accept", "octex/102").json["notice"]
    assert notice == "You have accepted the challenge to Octex Board 102."
    assert "carol accepted" not in carol.get("octex/102.html").text
    assert "carol accepted" in web.client("alice").get("octex/102.html").text


def test_a_take_back_or_a_resignation_is_told_without_the_move_before_it(web):
    alice, bob = web.client("alice"), web.client("bob")
    alice.act("move", move="c3x/").assert_ok()
    alice.act("undo").assert_ok()
    bob.act("accept").assert_ok()
    assert '"gist"><b>bob accepted.</b> 1 turn was taken back.<' in alice.get("octex/101.html").text
    bob.act("resign").assert_ok()
    assert '"gist">bob resigned.<' in alice.get("octex/101.html").text


def test_a_challenges_card_has_its_words(web):
    web.client("bob").post(
        "my/new", game="octi", against="players", players="carol", pace="brisk", words="A <game>?"
    ).assert_ok()
    assert "A &lt;game&gt;?" in web.client("carol").get("my").text


def test_what_a_viewer_may_not_see_does_not_end_their_wait(club, hold, held, web):
    answer = hold(web.client("alice"))
    club.mail("bob", "octex queue 101 $ME if c3x/ then g7o/").assert_accepted()
    eventually(lambda: len(held) == 2)
    assert not answer.done()
    club.mail("bob", "octex chat 101 $ME", "Hello")
    assert "Hello" in answer.result().json["html"]


def test_only_changed_boards_are_made_again_and_once_for_all_visitors(club, hold, web, monkeypatch):
    club.mail("alice", "octi challenge alice bob")
    other = hold(web.client(), "octi/101")
    answers, made, html = [hold(web.client()) for _ in range(4)], [], game_page.html
    monkeypatch.setattr(game_page, "html", lambda *given: made.append(given) or html(*given))
    club.mail("alice", "octex move 101 $ME c3x/")
    assert all("c3x/" in answer.result().json["html"] for answer in answers)
    assert len(made) <= 2 and not other.done()  # a slow first run is begun again


def test_past_the_cap_a_page_is_told_to_ask_later(hold, web, monkeypatch):
    monkeypatch.setattr(board_watch, "MOST_HELD", 1)
    first, second = hold(web.client()), hold(web.client())
    assert second.result().json["pause"] and not first.done()
    web.client("alice").act("move", move="c3x/").assert_ok()
    assert "c3x/" in first.result().json["html"]


def test_a_server_that_stops_answers_those_who_wait(club, hold):
    with WebBoard(club) as web:
        answer = hold(web.client())
    assert "html" not in answer.result().assert_ok().json


def test_a_note_is_kept_as_typed_but_for_a_password_and_never_over_a_newer_one(club, web):
    alice = web.client("alice")
    plan, was = "queue if c5x/ then g5o/\noctex challenge alice bob", alice.note_mark()
    assert alice.act("note", words=plan, was=was).json == {"notice": "Your note is kept."}
    alice.act("note", words="From an old page", was=was).assert_refused(409, "changed elsewhere")
    assert plan in alice.get("octex/101.html").text
    words = f"octex move 101 alice {password_of('alice')} c3x/"
    assert "password" in alice.act("note", words=words, was=alice.note_mark()).json["notice"]
    assert "octex move 101 alice ***** c3x/" in alice.get("octex/101.html").text


def test_a_players_leaving_comes_before_the_trick_that_it_outdates(club, web):
    club.mail("alice", "octrix challenge alice bob carol").assert_accepted()
    match = club.match("octrix")
    for seat in match.seats:
        card = next(match.position.game.legal_moves(match.side_of(seat)))
        club.mail(seat.name, f"octrix move 101 $ME {card}").assert_accepted()
    web.client("carol").act("resign", "octrix/101").assert_ok()
    page = web.client("alice").get("octrix/101.html").text
    gist = page.partition('<p class="gist">')[2].partition("</p>")[0]
    assert gist.startswith("carol resigned.") and gist.count("resigned") == 1
    assert gist.index("alice holds") < gist.index("Before that: Trick 1:")
