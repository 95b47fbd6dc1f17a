"""Games with too many moves for buttons, and the cards of "PBM Waiting"."""

from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbm._pictures import letter_pictures
from pbm._tournaments import tournaments
from pbm._views import choices, html, tournament_words
from pbm._views.option_words import options_in_words
from pbm.boards import View
from pbm.boards._registry import find_game
from tests.support.club import NO_CAPS
from tests.support.games import challenge
from tests.support.pages import PaintingClub, button, buttons_of, html_of, tap


def start(club, game, options=""):
    return challenge(club, "alice", f"{game} challenge alice bob {options}").all_to("alice")[-1]


def moves(club, game="octi"):
    return [event.text for event in club.match(game).events()]


def test_octi_is_played_by_buttons_from_its_first_turn(club):
    first = buttons_of(start(club, "octi"))[0]
    step = tap(club, "alice", first).only
    assert moves(club) == [] and "Nothing is played yet" in step.text
    prong = button(step, "Prong a (north)")
    assert prong.body in step.text
    tap(club, "alice", prong).assert_accepted()
    assert moves(club) == [prong.body]


def test_a_large_octex_board_is_played_in_two_steps(club):
    step = tap(club, "alice", button(start(club, "octex", "-size=7"), "c3")).only
    tap(club, "alice", button(step, "Tile x/ on c3"))
    assert moves(club, "octex") == ["c3x/"]


def test_an_old_or_unknown_choice_plays_nothing_and_reaches_nobody(club):
    letter = start(club, "octi")
    assert "cannot be chosen" in club.reply(letter, "choose: 99?").only.text
    first = buttons_of(letter)[0]
    step = club.reply(letter, f"{first.body}\nI shall win").only
    assert "was done or passed on" in " ".join(step.text.split())
    tap(club, "alice", button(step, "Prong a (north)"))
    assert "the board as it is now" in tap(club, "alice", first).only.text
    assert len(moves(club)) == 1


def test_the_buttons_reach_every_octi_move_and_no_other():
    game, rng = find_game("octi")(2, {}, 1), Random(5)
    for turn in range(40):
        (side,) = game.to_move()
        legal = list(game.legal_moves(side))
        if turn % 13 == 0:
            waiting, reached = [reply for _, reply in choices.first_step(game, side)], set()
            while waiting:
                if not (reply := waiting.pop()).startswith(choices.CHOOSE):
                    reached.add(reply)
                    continue
                path = choices.follow(game, side, reply.removeprefix(choices.CHOOSE))
                sets = choices.buttons_after(game, side, path)
                waiting += [reply for each in sets for _, reply in each.choices]
            assert reached >= set(legal)
            assert all(game.check(side, move) == move for move in reached)
        game.play({side: rng.choice(legal)})


def test_octex_keys_are_cells_in_the_order_of_the_pictures_tiles(club):
    page = LexborHTMLParser(html_of(start(club, "octex")))
    row = next(cell.parent for cell in page.css("th") if cell.text() == "c3:")
    keys = [key.text() for key in row.css("td > a")]
    picture = LexborHTMLParser(club.match().position.game.picture(View()))
    names = [text for text in picture.css("text") if text.text() in keys]
    assert keys == [text.text() for text in names] == ["o\\", "o/", "x/", "x\\"]


@pytest.fixture
def painting(tmp_path):
    club = PaintingClub(tmp_path / "painting", NO_CAPS, players=("alice", "bob"))
    yield club
    club.db.close()


def test_each_board_of_a_digest_has_a_picture_and_a_way_to_move(painting, monkeypatch):
    for game in ["octi", *["octex"] * 9]:
        start(painting, game)
    letter = painting.mail("alice", "waiting").only
    (digest,) = painting.painted([letter])
    page = LexborHTMLParser(html_of(digest))
    assert (len(page.css("img")), len(page.css("pre"))) == (10, 0)
    assert len(html_of(digest)) < html.MOST_BYTES
    assert painting.match("octi").position.game.diagram(View()).split("\n")[2] in digest.text
    ways = [each for each in buttons_of(digest) if each.label == "Show moves"]
    assert len(ways) == 10
    board = tap(painting, "alice", next(way for way in ways if "octex 101" in way.body)).only
    tap(painting, "alice", next(key for key in buttons_of(board) if key.body == "c3x/"))
    assert moves(painting, "octex") == ["c3x/"]

    monkeypatch.setattr(letter_pictures, "MOST_BYTES", 1)
    page = LexborHTMLParser(html_of(painting.painted([letter])[0]))
    assert (len(page.css("img")), len(page.css("pre"))) == (1, 9)


@pytest.mark.parametrize("others", [0, 1])
def test_a_move_is_begun_from_a_digest(club, others):
    for game in ["octi", *["octex"] * others]:
        start(club, game)
    digest = club.mail("alice", "waiting").only
    first = next(each for each in buttons_of(digest) if each.label.startswith("Square"))
    prong = button(tap(club, "alice", first).only, "Prong c (east)")
    tap(club, "alice", prong)
    assert moves(club) == [prong.body]


def test_octrix_names_partners_in_its_picture():
    names = dict(zip(find_game("octrix").all_sides, ["ann", "bo", "cy", "di"], strict=True))
    teams, alone = (find_game("octrix")(4, chosen, 1) for chosen in ({"teams": 1}, {}))
    words = [text.text() for text in LexborHTMLParser(teams.picture(View(names))).css("text")]
    assert words[words.index("ann") + 1] == "with cy" and words[words.index("di") + 1] == "with bo"
    assert "with " not in alone.picture(View(names))


def test_options_are_shown_in_words(club):
    letter = start(club, "octex", "-size=3 -forfeittime=1 -nagtime=0")
    assert "Options: size 3, no reminder but a last warning, 1 day for a move." in letter.text
    assert options_in_words("gone", ["wrap", "house=1"]) == "wrap, the house plays at level 1"


def test_a_tournament_gives_its_options_in_words(club):
    with club.db.transaction():
        made = tournaments.create(club.home, "spring", find_game("octex"), {"size": 3}, 1)
    about = tournament_words.about(club.home, made)
    assert "Options: size 3 (holes along each side of the board)." in about
