"""Each game to its end, by taps alone at phone size, against a player who replies to mail."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from pbm.boards.octex import Octex
from tests.support import phone
from tests.support.club import Post, address_of
from tests.support.daemon import QUICK, Daemon
from tests.support.web import WEB

#: Bob, who taps, moves a stack on turn 10 and later captures twice in one chain.
OCTI = (
    "33+b 37+d 33-44 37+f 33 37 33+b 37+e 53+a 37df-46,37e-36 53+h 77+d 33-55 46-64x-82x 53-35-37"
)
GAMES = {
    "octex": "-size=3",
    "octago": "-buds=1 -branch=3",
    "octi": "",
    "octrix": "-target=1",
}


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game(club, web, page, game):
    rng, script, tapped = Random(3), iter(OCTI.split()), []
    club.mail("alice", f"{game} challenge alice bob {GAMES[game]}").assert_accepted()
    page.goto(f"{web.url}/{game}/101.html")
    page.get_by_role("link", name="Your game? Sign in to move").tap()
    phone.sign_in(page, "bob")
    while not (match := club.match(game)).position.over:
        seat = next(seat for seat in match.seats if seat.due)
        rules, side = match.position.game, match.side_of(seat)
        move = next(script) if game == "octi" else rng.choice(list(rules.legal_moves(side)))
        move = rules.check(side, move)
        if seat.name == "bob":
            phone.play(page, rules, side, move)
            club.collect()
            tapped.append(move)
        else:
            club.reply(Post(club.everything).all_to("alice")[-1], move).assert_accepted()
            shown = "state => byId('banner').dataset.state === state"
            phone.until(page, shown, _state_for_bob(web, page, game))
    expect(page.locator(".facts b")).to_have_text(match.verdict)
    assert match.verdict in Post(club.everything).all_to("alice")[-1].text
    bobs = match.side_of(match.seats[1])
    assert [event.text for event in match.events() if event.side == bobs] == tapped != []
    if game == "octi":
        assert any("," in move for move in tapped) and any(move.count("x") > 1 for move in tapped)


def _state_for_bob(web, page, game):
    text = page.request.get(f"{web.url}/{game}/101.html").text()
    return re.search('data-state="(.*?)"', text)[1]


def test_the_real_daemon_serves_it_and_the_page_follows_by_itself(folder, relay, page):
    with Daemon(folder, relay, QUICK + WEB) as daemon:
        url = re.search(r"the web board is at (\S+)", daemon.log)[1]
        daemon.send(address_of("alice"), "octex challenge bob alice")
        relay.next_for(address_of("alice"))
        page.goto(f"{url}my")
        phone.sign_in(page, "bob")
        page.locator("#waits a").tap()
        game = Octex()
        phone.play(page, game, game.to_move()[0], "e5x/", "Sent with a tap")
        board = relay.next_for(address_of("alice"))
        assert "bob played e5x/" in board.text and "Sent with a tap" in board.text
        reply = {"In_Reply_To": board.message_id}
        daemon.send(address_of("alice"), f"Re: {board.subject}", "a1o/\nSent by mail", **reply)
        expect(page.locator("#now")).to_contain_text("alice a1o/")
        expect(page.locator("[data-live=talk]")).to_contain_text("Sent by mail")
        expect(page.locator("#banner")).to_contain_text("Your move")
        assert daemon.stop() == 0
    assert "Traceback" not in daemon.log and "failed" not in daemon.log
