"""What the HTML part holds, and in what order."""

import re
from html import unescape
from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbm._mail.format.compose import compose
from pbm._mail.format.markup import html_to_text
from pbm._views import blocks, html
from pbm._views.quote_markers import CLOSING, PREVIEW_OPENING
from pbm.boards._registry import games
from tests.mail.format.samples import SERVER, letter, read
from tests.support.cases import for_each
from tests.support.club import received
from tests.support.games import begin, play
from tests.support.pages import PaintingClub, buttons_of, html_of

GMAIL_CLIP = 102_000


@pytest.fixture
def painting(tmp_path):
    club = PaintingClub(tmp_path / "club", players=("alice", "bob"))
    yield club
    club.db.close()


def preview(letter):
    first = LexborHTMLParser(html_of(letter)).body.text().strip().split("\n")[0]
    return first.removeprefix(PREVIEW_OPENING)


def words_in(page):
    return html_to_text(page)[0]


def in_order(page, *pieces):
    places = [page.index(piece) for piece in pieces]
    return places == sorted(places)


def rendered(*content):
    return html.render(content, SERVER, "Re: a letter", {})


def test_the_inbox_shows_the_turn_the_last_move_and_the_words(club, begun):
    post = club.mail("alice", "octex move 101 $ME c1x/", "Mind\nthe <gap>")
    assert preview(post.to("bob")) == "Your move. alice played c1x/. alice: Mind the <gap>"
    assert preview(post.to("alice")).startswith("Waiting for bob. alice played c1x/.")
    post = club.mail("bob", "octex resign 101 $ME")
    assert preview(post.to("alice")) == "You won. bob resigned."
    assert preview(post.to("bob")) == "Game over: alice won. bob resigned."
    assert preview(club.mail("bob", "nonsense").only) == "Sorry, that did not work."


def test_each_part_has_its_own_order(painting):
    begin(painting)
    plain = play(painting, "alice", comment="Your go").to("bob")
    (drawn,) = painting.painted([plain])
    words, move, clock, diagram = "Your go", "To move, reply", "Clock of bob", "a  b  c  d"
    assert in_order(plain.text, diagram, words, clock, move)
    shown = html_of(drawn).partition("Summary of")[2]
    assert in_order(shown, words, "<img", "mailto:", move, clock, diagram, "Ref: ", CLOSING)
    assert in_order(html_of(plain).partition("Summary of")[2], words, diagram, "mailto:", clock)


def test_pictures_can_be_turned_off(painting):
    with_them = painting.mail("alice", "octex help").only
    painting.mail("alice", "set $ME pictures off")
    letters = painting.painted([with_them, painting.mail("alice", "octex help").only])
    assert [html_of(each).count("<img") for each in letters] == [2, 0]
    assert [each.raw.count(b"image/png") for each in letters] == [2, 0]


@for_each("subject", [*(f"{name} help" for name in games()), "help commands"])
def test_help_loses_nothing_on_its_way_into_html(club, subject):
    def signs(text):
        return re.sub(r"[-=`•\s]", "", text)

    answer = club.mail("alice", subject).only
    assert signs(words_in(html_of(answer))) == signs(answer.text)
    assert subject == "help commands" or answer.text.startswith(games()[subject[:-5]].help)


def test_a_board_teaches_until_its_player_has_moved(club):
    post = club.mail("alice", "octrix challenge alice bob carol house -target=88")
    for part in (" ".join(post.to("bob").text.split()), words_in(html_of(post.to("bob")))):
        assert "Race to 88 points" in part and "rank and suit" in part
        assert "about 150 tricks. -target=20 makes a short one." in part
    club.mail("alice", "octex challenge alice bob")
    post = play(club, "alice")
    assert "How to play" in post.to("bob").text and "How to play" not in post.to("alice").text


@pytest.mark.parametrize("mark", ["", "| "])
def test_a_quote_of_the_html_is_known_with_its_hidden_line_showing(club, begun, mark):
    page = html_of(club.mail("alice", "octex move 101 $ME c1x/", "resign?").to("bob"))
    assert read(f"<div>e1o/</div>{page}", content_type="text/html").text == "e1o/"
    lines = words_in(page.replace("display:none", "")).split("\n")
    assert "Your move. alice played" in lines[0]
    assert read("e1o/\n\n" + "\n".join(mark + line for line in lines)).text == "e1o/"


def test_the_letters_of_a_game_are_one_thread(club):
    for _ in range(2):
        club.mail("alice", "octex challenge alice bob")
    one, other = club.everything[0], club.everything[-1]
    post = club.reply(one, "e5x/")
    later = [*post, club.reply(post.to("bob"), "z9x/").only, *club.mail("bob", "octex show 101")]
    (root,) = {each.message["References"].split()[0] for each in [one, *later]}
    assert root not in other.message["References"]
    assert root not in club.mail("alice", "help").only.message["References"]
    answer = post.to("alice").message
    assert answer["References"].split()[1] == answer["In-Reply-To"]


def sent_size(letter):
    (part,) = [part for part in letter.message.walk() if part.get_content_subtype() == "html"]
    return len(part.get_payload().replace("\n", "\r\n"))


def test_a_crowded_table_keeps_its_buttons_under_the_clip(club, mod):
    game, rng = games()["octago"](4, {"buds": 10}), Random(1)
    record = '[Game "octago"]\n[Players "alice bob carol dave"]\n[Options "buds=10"]\n\n'
    while len(moves := list(game.legal_moves(side := game.to_move()[0]))) <= 150:
        move = rng.choice(moves) if moves else game.roll(rng)
        game.play({side: move})
        record += f"{side} {move}\n"
    club.add("dave")
    mod("import --link -", stdin=record)
    name = club.match("octago").position.names[side]
    club.collect()
    board = club.mail(name, "octago show 101").only
    places = {each.body for each in buttons_of(board)} - {"octago help"}
    assert places == {f"choose: {choice.text}" for choice in game.tap_choices(side)}
    assert sent_size(board) < GMAIL_CLIP


def test_past_the_clip_a_table_goes_and_the_words_stay():
    words = "Grüße " * 1000
    long, short = (blocks.Table(["Move"], [["é" * 9]] * rows) for rows in (3000, 2))
    sent = received(compose(letter(blocks=[long, short, blocks.Quote("bob", words)]), SERVER))
    page = html_of(sent)
    assert sent_size(sent) < GMAIL_CLIP
    assert words in unescape(page) and page.count("<table") == 1 and "left out here" in page


def test_html_with_accents_is_sent_as_it_is():
    sent = received(compose(letter(blocks=[blocks.Quote("bob", "Grüße \u202e🙂")]), SERVER))
    assert b"=3D" not in sent.raw and "Grüße 🙂" in words_in(html_of(sent))


@for_each("seed", range(10))
def test_each_key_follows_the_name_of_its_group_in_its_own_row(seed):
    rng = Random(seed)
    groups = [
        (name, [(str(n), f"{name}{n}") for n in range(rng.randint(1, 16))]) for name in "abcd"
    ]
    found = []
    for row in LexborHTMLParser(rendered(blocks.Keypad(groups))).css("tr"):
        name, cells = "", list(row.iter())
        assert len(cells) <= 8
        for cell in cells:
            if cell.tag == "th":
                name = cell.text().rstrip(":")
            elif key := cell.css_first("a"):
                assert key.attributes["href"].endswith(f"body={name}{key.text()}")
                found.append(name + key.text())
    assert found == [reply for _, keys in groups for _, reply in keys]


def test_a_table_too_wide_for_a_phone_keeps_every_cell():
    head = [f"Round{n}" for n in range(20)]
    page = rendered(blocks.Table(head, [range(100, 120)]))
    assert "<table" not in page
    assert words_in(page).split(", ") == [f"Round{n} {100 + n}" for n in range(20)]


PIECES = [
    '"><x y="',
    "<x>",
    "&lt;",
    "`",
    " ",
    "  ",
    "\n",
    "\n\n",
    "- ",
    "---",
    "-a=1",
    "1-2",
    "word",
]


@for_each("seed", range(40))
def test_text_stays_text_in_every_block(seed):
    text = "".join(Random(seed).choices(PIECES, k=30)) + "<x>"
    picture = blocks.Picture("octex", 0, "0", text)
    board = blocks.placed(
        *((0, kind(text)) for kind in (blocks.Heading, blocks.Paragraph, blocks.Command)),
        *((0, kind(text)) for kind in (blocks.Diagram, blocks.Verbatim)),
        (0, blocks.Banner(text, "act", text, text)),
        (0, blocks.Quote(text, text)),
        (0, blocks.Table([text], [[text]])),
        (0, blocks.Items([(text, text)], terms=seed % 2)),
        (0, blocks.HowToPlay([text])),
        (0, blocks.Buttons([(text, text)], text)),
        (0, blocks.Keypad([(text, [(text, text)])], text)),
        (0, picture),
    )
    page = html.render(blocks.from_json(blocks.to_json([board])), SERVER, text, {picture: "cid:1"})
    assert not LexborHTMLParser(page).css("x, [y]")
    assert unescape(page).count("<x>") >= 20
