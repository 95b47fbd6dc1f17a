import re

import pytest

from pbm._accounts import users
from pbm._mail import expiry
from pbm._text import DAY
from tests.support.club import NO_CAPS, password_of

pytestmark = pytest.mark.usefixtures("begun")


def moves(club, game="octex"):
    return [event.text for event in club.match(game).events()]


def test_a_double_tap_or_a_stale_tab_plays_nothing_twice(club, web):
    alice = web.client("alice")
    tap = {"move": "C3X/", "words": "Hello", "state": alice.state(), "once": "a"}
    first = alice.act("move", **tap).assert_ok()
    assert alice.act("move", **tap).json == first.json == {"notice": "Your move C3X/ is in."}
    assert "Hello" in club.collect().to("bob").text
    club.mail("bob", "octex move 101 $ME g7o/")
    for deed in ("move", "resign", "propose", "undo"):
        alice.act(deed, **tap | {"move": "i9x/"}).assert_refused(409, "has changed")
    assert moves(club) == ["e5x/", "a1o/", "c3x/", "g7o/"]


def test_words_that_are_sent_again_after_the_game_moved_on_go_once(club, web):
    alice = web.client("alice")
    alice.act("chat", words="Hello", state=alice.state(), once="a").assert_ok()
    club.mail("alice", "octex move 101 $ME c3x/").assert_accepted()
    again = alice.act("chat", words="Hello", state=alice.state(), once="a")
    assert again.json == {"notice": "Your words are on their way."}


def test_only_the_player_whose_turn_it_is_moves(club, web):
    web.client().act("move", move="c3x/").assert_refused(401, "not signed in")
    web.client("carol").act("move", move="c3x/").assert_refused(400, "carol is not a player")
    web.client("bob").act("move", move="c3x/").assert_refused(400, "not your turn")
    assert len(moves(club)) == 2


def test_neither_a_stale_tab_nor_a_slow_mail_changes_a_face_down_card(club, web):
    club.mail("alice", "octrix challenge alice bob")
    alice, board = web.client("alice"), "octrix/101"
    game = club.match("octrix").position.game
    first, second, *_ = game.legal_moves(game.sides[0])
    stale, slow = alice.state(board), club.write("alice", f"octrix move 101 $ME {second}#1")
    club.now += 5
    alice.act("move", board, move=first).assert_ok()
    alice.act("move", board, move=second, state=stale).assert_refused(409, "has changed")
    club.deliver(slow).assert_refused("held up on its way")
    assert club.match("octrix").seats[0].face_down == first
    assert f'data-laid="{first}"' in alice.get(f"{board}.html").text
    assert "data-laid" not in web.client("bob").get(f"{board}.html").text
    alice.act("move", board, move=second).assert_ok()
    assert club.match("octrix").seats[0].face_down == second


def test_an_answer_is_for_the_offer_that_was_shown(club, web):
    alice, bob = web.client("alice"), web.client("bob")
    bob.act("undo").assert_ok()
    shown = alice.state()
    bob.act("reject").assert_ok()
    club.now += 1
    bob.act("propose").assert_ok()
    alice.act("accept", state=shown).assert_refused(409, "has changed")
    alice.act("accept").assert_ok()
    assert club.match().verdict == "drawn"
    assert alice.act("rematch").json == bob.act("rematch").json == {"go": "octex/102.html"}


def test_a_trial_saves_nothing_and_a_line_can_be_queued(club, web):
    anyone, bob = web.client(), web.client("bob")
    before = list(club.db.conn.iterdump())
    tried = anyone.position("trial", event="1", line=["c3o/"], taps=["g7", "g7x/"]).assert_ok().json
    assert tried["move"] == "g7x/" and tried["drawing"]["picture"].startswith("<svg")
    anyone.position("trial", event="2", line=["e5x/"]).assert_refused(400, "e5")
    anyone.position("trial", event="3").assert_refused(400, "no such position")
    anyone.position("trial", event="2", taps=["g7x/"]).assert_refused(400, "cannot be chosen")
    assert list(club.db.conn.iterdump()) == before
    bob.act("queue", line=["c3x/", "g7o/"]).assert_ok()
    club.mail("alice", "octex move 101 $ME c3x/")
    assert moves(club)[2:] == ["c3x/", "g7o/"]


def test_a_preview_does_not_show_the_next_draw_and_a_trial_makes_it_up(club, web):
    club.mail("alice", "octago challenge alice bob")
    alice, board = web.client("alice"), "octago/101"
    shown = alice.position("move", board, typed="1e", state=alice.state(board)).assert_ok().json
    after = club.match("octago").position.copy()
    after.game.play({"R": "1e"})
    assert shown["drawing"]["picture"] == after.game.picture(after.view)
    assert alice.position("trial", board, event="1", line=["1e"]).json["madeUp"]


def test_talk_is_for_its_hearers_and_is_forgotten(club, web, mod):
    def sees(name, words):
        return words in web.client(name).get("octex/101.html").text

    web.client("alice").act("chat", words="first words\noctex move 101 alice s3cr3t e5x/")
    assert sees("alice", "first words") and sees("bob", "first words")
    assert not (sees("carol", "first words") or sees("bob", "s3cr3t"))
    club.mail("bob", "set $ME block alice")
    assert not sees("bob", "first words")
    mod.rule("replace octex 101 bob carol")
    assert not sees("carol", "first words")
    club.mail("carol", "octex chat 101 $ME", "later words")
    assert sees("alice", "later words")
    mod("user erase carol --yes")
    assert not sees("alice", "later words")
    club.now += 31 * DAY
    expiry.sweep(club.home)
    assert not sees("alice", "first words")


def test_words_stay_by_the_board_until_they_are_answered(club, web):
    alice = web.client("alice")

    def heard():
        return re.findall('class="heard".*>(.+)</span>', alice.get("octex/101.html").text)

    for answer in ({"do": "chat", "words": "Thanks"}, {"do": "move", "move": "c3x/"}):
        club.mail("bob", "octex chat 101 $ME", "Good luck")
        assert heard() == ["Good luck"]
        club.now += 5
        alice.act(**answer).assert_ok()
        assert heard() == []


def test_without_the_web_board_no_talk_is_kept_and_no_mail_links_to_it(make_club):
    club = make_club(NO_CAPS)
    club.mail("alice", "octex challenge alice bob", "only between us")
    assert club.db.table("remarks").count == 0
    assert not any("http" in letter.text for letter in club.everything)


def test_what_waits_comes_by_deadline_and_a_move_leads_to_the_next(club, web):
    club.mail("alice", "octi challenge alice bob -forfeittime=2")
    club.mail("alice", "octex challenge alice carol -forfeittime=5")
    alice = web.client("alice")
    waits = re.search('(?s)id="waits".*?</div>', alice.get("my").text)[0]
    assert re.findall('href="(.*?)"', waits) == [
        "octi/101.html",
        "octex/102.html",
        "octex/101.html",
    ]
    alice.act("move", "octi/101", move="33+a").assert_ok()
    assert 'href="../next?after=octi/101">Next' in alice.get("octi/101.html").text
    assert ">bob to move<" in alice.get("my").text


def test_starting_games(club, web):
    alice, bob = web.client("alice"), web.client("bob")

    def start(**fields):
        return alice.post("my/new", **{"game": "octex", "seats": "2", "level": "2"} | fields)

    assert start(against="house", **{"option size": "3"}).json == {"go": "octex/102.html"}
    assert club.match(board=102).options == "size=3 house=2"
    start(against="players", players="Bob, alice", first="they", words="Again?").assert_ok()
    assert club.match(board=103).players == "bob alice"
    assert "Again?" in club.collect().to("bob").text
    start(against="players", players="bobb").assert_refused(400, "That userid is not")
    start(against="players", players="bobb").assert_refused(400, "Did you mean")
    start(against="house", **{"option size": "99"}).assert_refused(400, "from 3 to 9")
    start(against="players", players="dave@example.net").assert_ok()
    assert "Invitation" in club.collect().to("dave@example.net").subject
    start(against="anyone", game="octrix", seats="3").assert_ok()
    assert bob.post("octrix/101/act", do="join").json["go"] == "octrix/101.html"
    bob.post("octrix/101/act", do="withdraw").assert_ok()
    assert club.match("octrix").players == "alice"


def test_preferences_vacation_and_blocks(club, web):
    alice = web.client("alice")
    alice.post("my/preferences", mail="daily", pictures=False, html=True, forced=True).assert_ok()
    alice.post("my/vacation", days="99").assert_refused(400, "only 30 days")
    alice.post("my/vacation", days=" 5").assert_ok()
    alice.post("my/block", name="Carol").assert_ok()
    said = " ".join(club.mail("alice", "set $ME").to("alice").text.split())
    for setting in ("pictures off", "html on", "forced on", "mail daily", "block carol"):
        assert setting in said
    assert users.named(club.home, "alice").vacation_until


def test_how_a_game_ended_comes_first_and_a_rematch_needs_an_opponent(club, web):
    alice, bob = web.client("alice"), web.client("bob")
    bob.act("resign").assert_ok()
    page = alice.get("octex/101.html").text
    gist = re.search('class="gist">(.*)</p>', page)[1]
    assert gist.startswith("bob resigned.") and gist.count("resigned") == 1
    assert 'data-do="rematch"' in page
    bob.post("settings/delete", password=password_of("bob")).assert_ok()
    assert 'data-do="rematch"' not in alice.get("octex/101.html").text
