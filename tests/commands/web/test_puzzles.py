"""Puzzles by taps, on the live site and from a folder."""

import pytest
from playwright.sync_api import expect

from pbm._puzzles import puzzles
from pbm.boards._registry import games
from tests.commands.web.test_learn import answer, press


@pytest.mark.parametrize(("name", "is_live"), [("octex", True), ("octi", False)])
def test_a_puzzle_is_solved_by_taps(web, mod, page, tmp_path, name, is_live):
    kind, site = games()[name], web.url
    if not is_live:
        mod(f"site {tmp_path / 'site'}")
        site = (tmp_path / "site").as_uri()
    page.goto(f"{site}/puzzles.html")
    page.get_by_role("link", name=f"{kind.title} Puzzle 29").click()
    lesson = puzzles.shipped(name)[28].lesson(kind, 29)
    expect(page.locator("#title")).to_have_text(f"Puzzle 29: {lesson.title}")
    attempt = lesson.attempt()
    wrong = attempt.task.wrong[0]
    answer(page, attempt, wrong.moves[0])
    expect(page.locator("#verdict")).to_contain_text(f"plays {wrong.replies[0]}.")
    press(page, "Try again")
    while attempt:
        right = attempt.solution()
        answer(page, attempt, right.move)
        expect(page.locator("#verdict b")).to_have_text(f"Right: you played {right.move}.")
        attempt = right.following
    page.dispatch_event("#next", "click")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("h1")).to_have_text(f"{kind.title} Puzzle 30")
