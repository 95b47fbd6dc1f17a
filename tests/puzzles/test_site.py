"""Who may see a puzzle's page."""

import pytest

from pbm._puzzles import puzzles
from tests.puzzles.samples import finish_a_game, play, search
from tests.support.web import SETTINGS, WebBoard


def test_a_puzzle_that_a_game_in_play_has_reached_has_no_page(make_club):
    play(club := make_club(SETTINGS), puzzles.shipped("octex")[0].moves)
    with WebBoard(club) as web:
        listing = web.client().get("puzzles.html").text
        assert "octex/puzzle-1.html" not in listing
        assert "octex/puzzle-2.html" in listing
        assert web.client().get("octex/puzzle-1.html").status == 404


@pytest.mark.slow
def test_a_closed_club_shows_its_puzzles_to_members_only(make_club):
    club = make_club(f'{SETTINGS}[club]\nsignup = "closed"\n')
    finish_a_game(club)
    search(club)
    with WebBoard(club) as web:
        for path in "puzzles.html", "octex/puzzle-101.html":
            assert "signin" in web.client().get(path).headers["Location"]
            assert "Octex Puzzle 101" in web.client("alice").get(path).assert_ok().text
