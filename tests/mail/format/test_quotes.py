import random
from html import escape

import pytest

from pbm._views.quote_markers import CLOSING, REFUSAL_OPENING
from tests.mail.format.samples import BOARD, marked, read
from tests.support.cases import for_each

MOVES = ["e5-1", "c3o\\", "7D", "33", "33-55x(ab)()", "33-35-55", "resign"]
ATTRIBUTIONS = [
    "On Fri, Jan 5, 2024 at 10:00\u202fAM pbm <pbm@example.org> wrote:",
    "On Fri, Jan 5, 2024 at 10:00 AM pbm <\npbm@example.org> wrote:",
    "On Fri, Jan 5, 2024 at 10:00 AM pbm <pbm@example.org>\nwrote:",
    "On Fri, 5 Jan 2024 10:00:00 +0000\npbm <pbm@example.org> wrote:",
    "Le ven. 5 janv. 2024 à 10:00, pbm <pbm@example.org> a\nécrit\xa0:",
    "Am 05.01.24 um 10:00 schrieb pbm:",
    "pbm <pbm@example.org> schrieb am Fr., 5.\nJan. 2024, 10:00:",
    "pe 5.1.2024 klo 10.00 pbm (pbm@example.org) kirjoitti:",
    "Ar 05/01/2024 10:00, ysgrifennodd pbm:",
    "2024年1月5日(金) 10:00 pbm <pbm@example.org>:",
    "pbm <pbm@example.org> 于2024年1月5日周五 10:00写道\uff1a",
    "* pbm <pbm@example.org> [2024-01-05 10:00]:",
    "---- On Fri, 05 Jan 2024 10:00:00 +0000 pbm <pbm@example.org> wrote ---",
    "pbm <pbm@example.org> writes:",
    "pbm wrote:",
    "On Jan 5, 2024, at 10:00 AM, Games\n<games@example.org>\nwrote:",
    "Op 5 jan. 2024 10:00 schreef Games <games@example.org>",
]
HEADER_BLOCKS = [
    "-----Original Message-----\nFrom: pbm <pbm@example.org>\nSubject: Octex Board 101",
    "________________________________\nFrom: pbm <pbm@example.org>\n"
    "Sent: Friday, January 5, 2024 10:00 AM\nTo: Alice\nSubject: Octex Board 101",
    "*From:* pbm\n*Sent:* Friday, January 5, 2024 10:00 AM\n*To:* Alice\n*Subject:* Octex",
    "De\xa0: pbm <pbm@example.org>\nEnvoyé\xa0: 5 janvier 2024 10:00\nÀ\xa0: Alice\nObjet\xa0: x",
    "Oddi wrth: pbm <pbm@example.org>\nAnfonwyd: 5 Ionawr 2024 10:00\nAt: Alice\nPwnc: Octex",
    "Games <games@example.org>\n05/01/2024 10:00\n\nTo\nAlice\nSubject\nOctex",
    "=====\nDyddiad: 05/01/2024 10:00\nOddi wrth: <pbm@example.org>\nAt: Alice\nPwnc: Octex",
]
COMMENTS = [
    "Well played \u2013 I didn\u2019t see that. 🙂",
    "As you wrote:",
    "My plan is this:",
    "Summary of my position: hopeless",
    REFUSAL_OPENING,
    "From: e5\nTo: e6",
    "When: 5 Jan 2027 19:00\nWhere: the club\nAsk: bob@example.org",
    "Next round is on 5 Jan 2027 at 19:00, same place:",
    "I asked Bob <bob@example.org> about this:",
    "Sent from my hospital bed, so forgive the phone typos",
    "On Friday I am away.",
    ">:( that hurt",
    ">_> I should not have played that",
    ">.> who, me?",
    ">:D got you",
    ">;-) your go",
    ">< ouch",
    "a> left, or\nb> right?",
    "-- what a game --",
    "| me | you |\n| 3 | 2 |",
    "The final is on 5 January 2027 at 19:00.",
    "two\n\nparagraphs\n  and an indent",
]


def html(body):
    return read(body, content_type="text/html; charset=utf-8").text


@pytest.mark.parametrize("opening", ATTRIBUTIONS + HEADER_BLOCKS)
@pytest.mark.parametrize("mark", ["> ", ">", "", "| ", "    "])
def test_top_and_bottom_posts(opening, mark):
    quote = f"{opening}\n\n{marked(BOARD, mark)}"
    assert read(f"e5-1\nYour go.\n\n{quote}").text == "e5-1\nYour go."
    assert read(f"33\n{quote}").text == "33"
    assert read(f"{quote}\n7D\n").text == "7D"
    assert read(quote).text == ""


@for_each("comment", COMMENTS)
def test_a_comment_is_never_eaten(comment):
    written = f"c3o\\\n{comment}"
    assert read(written).text == written
    assert read(f"{written}\n{marked(BOARD)}").text == written
    assert read(f"{written}\n\n{ATTRIBUTIONS[0]}\n{marked(BOARD)}").text == written
    assert read(f"{marked(BOARD)}{written}\n").text == written


@pytest.mark.parametrize("mark", ["p> ", "P> ", "pbm> ", "    pbm> ", "p>> "])
def test_a_trimmed_quote_that_is_marked_with_our_initials(mark):
    assert read(f"{mark}Turn 1: alice (O) to move.\n\ne5x/").text == "e5x/"
    assert read(f"e5x/\n{mark}resign\n").text == "e5x/"


def test_interleaved_answers_are_all_kept():
    body = "pbm wrote:\n> It is your turn.\ne5-1\n\n> bob writes:\n> Tea?\n\nYes please.\n> end"
    assert read(body).text == "e5-1\n\nYes please."


def test_an_unmarked_history_is_cut_through_its_last_closing():
    history = f"{BOARD}\n{HEADER_BLOCKS[1]}\n\nold move\n\n{BOARD}"
    assert read(f"{history}\nnew move").text == "new move"


@pytest.mark.parametrize(
    "quote",
    [
        BOARD.replace(CLOSING, ""),
        f"{REFUSAL_OPENING}\n\nThat square is taken. Try:\na1o/\n",
        f"{ATTRIBUTIONS[0]}\n\nresign\n",
        f"{HEADER_BLOCKS[1]}\n\nresign\n",
        f"Here is some help.\nresign\n{CLOSING}\n",
    ],
)
def test_an_unmarked_quote_that_lacks_a_marker(quote):
    assert read(f"e5-1\n\n{quote}").text == "e5-1"
    assert read(quote).text == ""


def test_a_bottom_post_under_the_end_of_an_unmarked_quote():
    assert read(f"resign\n\na1o/\n{CLOSING}\ne5-1").text == "e5-1"


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAlice\n" + "a long title\n" * 10,
        "--\nAlice",
        "Sent from my iPhone",
        "Sent from my Samsung Galaxy smartphone.",
        "Get Outlook for Android<https://example.org/app>",
        "Von meinem iPad gesendet",
        "Envoyé de mon iPhone",
        "iPhoneから送信",
        "[cid:board.png]",
    ],
)
def test_signatures(signature):
    assert read(f"e5-1\n\n{signature}\n\n{ATTRIBUTIONS[0]}\n{marked(BOARD)}").text == "e5-1"
    assert read(f"{signature}\n{marked(BOARD)}\ne5-1\n").text == "e5-1"


def test_a_divider_in_a_long_comment_is_no_signature():
    written = "e5-1\n--\n" + "\n".join(f"point {n}" for n in range(9))
    assert read(written).text == written


def test_a_quote_on_the_line_of_the_move():
    assert read(f"e5-1-------- Original message --------From: pbm {BOARD}").text == "e5-1"
    assert read(f"e5-1    {ATTRIBUTIONS[0]}  \n {BOARD}").text == "e5-1"
    yahoo = "  Le ven., janv. 5, 2024 à 10:00, Games<games@example.org> a écrit :   Your turn"
    assert read(f"e5-1{yahoo}\nresign").text == "e5-1"
    samsung = "Envoyé depuis mon appareil Galaxy-------- Message d'origine --------De : pbm"
    assert read(f"e5-1{samsung}\nresign").text == "e5-1"


def test_a_comparison_is_no_quote():
    assert read(f"e5-1\n>10 moves to go\n\n{marked(BOARD)}").text == "e5-1\n>10 moves to go"
    assert read("e5-1\n>1. e5-2\n>2. c3-1\n").text == "e5-1"


def test_a_trimmed_quote_marked_with_bars():
    assert read("e5-1\n\n| Your face-down move is 7D.\n|\n| Tea?\nYes").text == "e5-1\n\nYes"


def test_the_tail_of_a_quoted_line_that_was_folded_again():
    long = "> With that corner gone and the middle too, I think you ought to"
    assert read(f"{long}\nresign\n> end").text == ""
    assert read(f"{long} stop.\nresign\n> end").text == "resign"
    assert read(f"{long}\n\nresign\n> end").text == "resign"


@pytest.mark.parametrize(
    "line", ["---------- Forwarded message ---------", "Begin forwarded message:"]
)
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_forwarded_body(line, mark):
    found = read(f"look\n\n{line}\n{marked(BOARD, mark)}", subject="look")
    assert (found.text, found.forwarded) == ("look", True)


def test_a_forward_deep_in_the_history_does_not_count():
    body = f"e5-1\n\n{HEADER_BLOCKS[1]}\n\nBegin forwarded message:\n{BOARD}"
    assert not read(body).forwarded


def test_html_quotes():
    quote = f"<div>{escape(ATTRIBUTIONS[0])}</div><blockquote><pre>a\nresign</pre></blockquote>"
    assert html(f"<div>e5-1</div><div><br></div><p>Tea &amp; cake?</p>{quote}") == (
        "e5-1\n\nTea & cake?"
    )
    assert html(f"{quote}<div>33-55x(<b>a</b>b)()</div>") == "33-55x(ab)()"
    assert html(f"7D<hr><pre>{escape(BOARD)}</pre>") == "7D"
    assert html('7D<div class="yahoo_quoted"><div>resign</div></div>') == "7D"


def test_html_that_is_not_seen_is_not_read():
    hidden = '<style>p {}</style><!-- resign --><div style="display: none">resign</div>'
    assert html(f"<head><title>resign</title></head>{hidden}\n e5-1\n") == "e5-1"


def test_an_indented_paragraph_is_no_quote():
    indent = '<blockquote style="margin:0 0 0 40px;border:none">mine</blockquote>'
    assert html(f"e5-1{indent}") == "e5-1\nmine"


@for_each("seed", range(200))
def test_any_reply_gives_just_what_was_written(seed):
    rng = random.Random(seed)
    written = rng.choice(MOVES) + rng.choice(["\n", "\n\n"]) + rng.choice(COMMENTS)
    history = ""
    for _ in range(rng.randint(1, 4)):
        quoted = marked(BOARD + history, rng.choice(["> ", ""]))
        history = f"{rng.choice(ATTRIBUTIONS + HEADER_BLOCKS)}\n{quoted}"
    signed = written + rng.choice(["", "\n\nSent from my iPhone", "\n-- \nAlice"])
    body = rng.choice([f"{signed}\n\n{history}", f"{history}\n{signed}"])
    assert read(body).text == written
    assert html(escape(body).replace("  ", "&nbsp; ").replace("\n", "<br>")) == written


def test_a_header_block_with_a_paragraph_for_each_field():
    block = HEADER_BLOCKS[2].replace("\n", "\n\n")
    assert read(f"e5-1\n\n{block}\n\nresign").text == "e5-1"
    assert read(f"To: e6\n\n{HEADER_BLOCKS[3]}\n\nresign").text == "To: e6"
