"""The optional parts of the contract that the classics need, through the whole server."""

import re

import pytest
from playwright.sync_api import expect

from pbm._pictures.worker import draw
from pbm._reviews import analysis, wording
from pbm._reviews.model import from_json, to_json
from pbm._views.blocks import Picture, walk
from pbm._views.boards import board
from pbm._views.matches import Viewer, match_view
from pbm._views.positions import read_picture_name
from pbm.boards.octex import Octex
from tests.reviews.samples import seed
from tests.support import phone
from tests.support.pages import button, buttons_of, tap
from tests.support.web import SETTINGS, WebBoard

FROM_WHITE, FROM_BLACK = "a  b  c  d  e", "e  d  c  b  a"


def play(club, game, *moves):
    for number, move in enumerate(moves):
        post = club.mail(("alice", "bob")[number % 2], f"{game} move 101 $ME {move}")
        post.assert_accepted()
    return post


def test_each_player_is_mailed_the_board_from_their_own_side(club):
    club.mail("alice", "dash challenge alice bob")
    post = play(club, "dash", "a1-a2")
    assert FROM_WHITE in post.to("alice").text and FROM_BLACK in post.to("bob").text
    for command in ("show 101", "show 101#0", "preview 101 c8-c7"):
        for name, letters in ("alice", FROM_WHITE), ("bob", FROM_BLACK), ("carol", FROM_WHITE):
            assert letters in club.mail(name, f"dash {command}").only.text, (name, command)
    assert FROM_WHITE in club.reply(post.to("bob"), "swap").to("bob").text


@pytest.mark.parametrize(("game", "pictures"), [("dash", 2), ("reversi", 1)])
def test_only_a_game_that_turns_has_a_picture_for_each_player(club, game, pictures):
    club.mail("alice", f"{game} challenge alice bob")
    match = club.match(game)
    views = [match_view(match, Viewer.player(seat)) for seat in match.seats]
    names = {b.name for view in views for b in walk(board(view)) if isinstance(b, Picture)}
    drawn = {draw(1, match.setup, [], *read_picture_name(name)[1:]) for name in names}
    assert len(names) == len(drawn) == pictures
    assert not any(view.private for view in views)


def test_a_trial_on_the_web_has_both_sides_taps_on_the_viewers_picture(make_club):
    club = make_club(SETTINGS)
    club.mail("alice", "dash challenge alice bob")
    grid = club.match("dash").position.game.grid
    with WebBoard(club) as web:
        for name, turned in ("alice", False), ("bob", True):
            for line, cell in ([], "a1"), (["a1-a2"], "c8"):
                trial = web.client(name).position("trial", "dash/101", event="0", line=line).json
                assert (FROM_BLACK in trial["drawing"]["diagram"]) == turned
                assert trial["choices"][0]["area"] == list(grid.area(cell, turned))


def test_moves_have_the_games_numbers_and_commands_keep_turns(club, mod):
    club.mail("alice", "dash challenge alice bob")
    letter = play(club, "dash", "a1-a2#1", "c8-c7#2", "a2-a3#3").to("bob")
    assert re.search(r"1\. a1-a2 +1\.\.\. c8-c7\n *2\. a2-a3", letter.text)
    assert "Move 2: bob (Black) to move." in letter.text and "bob #4" in letter.subject
    assert "such as\n  e8-e7" in letter.text and "e8-e7#4" in letter.text
    assert "1... bob c8-c7" in mod("replay", "dash", "101")


@pytest.mark.parametrize(("typed", "komi"), [("", 7.5), ("-komi=6,5", 6.5), ("-komi=-2", -2)])
def test_an_option_with_fractions(club, typed, komi):
    club.mail("alice", f"dash challenge alice bob {typed}").assert_accepted()
    club.restart()
    assert club.match("dash").position.game.chosen["komi"] == komi


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("-komi=9.5", "takes a number from -9 to 9"), ("-swap -noswap", "not both")],
)
def test_bad_options(club, typed, reason):
    club.mail("alice", f"dash challenge alice bob {typed}").assert_refused(reason)


@pytest.mark.parametrize(("typed", "swaps"), [("", True), ("-noswap", False)])
def test_a_switch_that_is_on_by_default_stays_as_chosen_in_a_rematch(club, typed, swaps):
    club.mail("alice", f"dash challenge alice bob {typed}").assert_accepted()
    play(club, "dash", "a1-a2", "c8-c7")
    club.reply(club.mail("alice", "dash resign 101 $ME").to("alice"), "rematch").assert_accepted()
    assert [club.match("dash", n).setup.has("swap") for n in (101, 102)] == [swaps, swaps]
    club.mail("alice", "octex challenge alice bob -noswap").assert_refused("no such option")


@pytest.mark.parametrize("start", ["challenge alice bob", "open $ME"])
@pytest.mark.parametrize(("typed", "rated"), [("", True), ("-odds", False)])
def test_a_game_says_that_a_setup_is_unrated(club, start, typed, rated):
    club.mail("alice", f"dash {start} {typed}").assert_accepted()
    assert club.match("dash").rated == rated


def test_of_too_many_moves_only_those_off_the_board_have_buttons(club):
    letter = club.mail("alice", "cull challenge alice bob").to("alice")
    assert [each.label for each in buttons_of(letter)] == ["pass"]


def test_marks_by_mail_play_nothing_until_the_last_button(club, monkeypatch):
    club.mail("alice", "cull challenge alice bob")
    monkeypatch.setattr(club.match("cull").setup.game, "most_buttons", 0)
    letter = play(club, "cull", "a1", "b2", "pass").to("bob")
    for label in ("Mark a1…", "Mark b2…", "Unmark a1…"):
        letter = tap(club, "bob", button(letter, label)).only
    assert club.match("cull").turn == 4
    tap(club, "bob", button(letter, "Play dead b2")).assert_accepted()
    assert club.match("cull").position.game.dead == ["b2"]


def test_taps_mark_and_unmark_and_the_marks_show_before_play(make_club, browser):
    club = make_club(SETTINGS)
    club.mail("alice", "cull challenge alice bob")
    play(club, "cull", "c3", "h8", "pass")
    game, crosses = club.match("cull").position.game, []
    with WebBoard(club) as web, phone.open_page(browser) as page:
        page.goto(f"{web.url}/signin?next=cull/101.html")
        phone.sign_in(page, "bob")
        begun = ""
        for move in ("dead c3", "dead c3 h8", "dead h8"):
            phone.tap(page, [c for c in game.tap_choices("White", begun) if c.text == move])
            expect(page.locator("#play-move")).to_have_text(f"Play {move}")
            crosses.append(page.evaluate("movePanel.taps.drawing.picture").count("<line") // 2)
            begun = move
    assert crosses == [1, 2, 1] and club.match("cull").turn == 4


def test_a_review_has_the_games_numbers(monkeypatch):
    monkeypatch.setattr(Octex, "move_number", lambda game: len(game._board.tiles) // 2 + 1)
    review = analysis.review(*seed("octex", 5, "X c3o\\", "O d4o/"), 0, 2000)
    point = from_json(to_json(review)).turning_points[-1]
    assert (point.turn, wording.headline(point)) == (6, "Move 3: a losing move by bob")
