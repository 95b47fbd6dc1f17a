"""A game to its end by taps in Safari's engine and in Firefox, against a player who mails."""

from random import Random

import pytest

from tests.support import phone
from tests.support.club import password_of
from tests.support.other_browsers import Firefox, WebKit, running
from tests.support.waiting import eventually

ENTER = "\ue007"
_SAYS = "(words) => document.body?.innerText.includes(words)"
#: A place on the picture is also a button, in a list that is folded away.
_OFFERED = """(label) => [...document.querySelectorAll("button")].some(
    (button) => (button.ariaLabel ?? button.textContent.trim()) === label)"""
_ON_SCREEN = """([x, y]) => {
    const board = document.querySelector("[aria-label='The board']");
    board.scrollIntoView({block: "nearest"});
    const picture = board.querySelector("svg");
    const {left, top, width} = picture.getBoundingClientRect();
    const box = picture.viewBox.baseVal;
    return [left + ((x - box.x) * width) / box.width, top + ((y - box.y) * width) / box.width];
}"""


@pytest.mark.slow
@pytest.mark.parametrize("kind", [WebKit, Firefox])
def test_a_whole_game(club, web, kind, tmp_path):
    rng, tapped = Random(3), []
    club.mail("alice", "octex challenge alice bob -size=3").assert_accepted()
    with running(kind, tmp_path / "browser") as browser:
        browser.goto(f"{web.url}/signin?next=octex/101.html")
        for field, text in (("name", "bob"), ("password", password_of("bob") + ENTER)):
            found = browser.wait_for(
                "(s) => document.querySelector(s)", f"#password [name={field}]"
            )
            browser.type(found, text)
        while not (match := club.match("octex")).position.over:
            seat = next(seat for seat in match.seats if seat.due)
            rules, side = match.position.game, match.side_of(seat)
            move = rules.check(side, rng.choice(list(rules.legal_moves(side))))
            if seat.name == "alice":
                club.mail("alice", f"octex move 101 $ME {move}").assert_accepted()
                last = f"alice played {move}"
                continue
            browser.wait_for(_SAYS, last)
            browser.evaluate(f"() => {phone.TAKE_EVERY_TAP}")
            play(browser, phone.taps_for(rules, side, move), move)
            eventually(lambda turn=match.turn: club.match("octex").turn > turn)
            tapped.append(move)
        browser.wait_for(_SAYS, match.verdict)
    bobs = match.side_of(match.seats[1])
    assert [event.text for event in match.events() if event.side == bobs] == tapped != []


def play(browser, choices, move):
    for choice in choices:
        if choice.area and not choice.icon:
            browser.wait_for(_OFFERED, choice.label)
            browser.tap_at(*browser.evaluate(_ON_SCREEN, choice.area[:2]))
        else:
            browser.tap("button", choice.label)
    browser.tap("button", f"Play {move}")
