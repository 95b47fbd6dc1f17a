"""What the HTML part adds to the reading of a reply, and what emphasis does not."""

from html import escape

import pytest

from pbm._mail.format import body, limits
from tests.mail.format.samples import BOARD, marked, multipart, read

QUOTE = f"<blockquote><pre>{escape(BOARD)}</pre></blockquote>"
MOTTO = "Carpe diem<br>The allotment society"
MARKS = [
    'class="gmail_signature"',
    'id="Signature"',
    'id="ms-outlook-mobile-signature"',
    'name="messageSignatureSection"',
    'class="moz-signature"',
    'id="composer_signature"',
]


def html(page):
    return read(page, content_type="text/html; charset=utf-8")


def both(text, page):
    parts = multipart(f"\n{text}", f"Content-Type: text/html; charset=utf-8\n\n{page}")
    return read(parts, content_type="multipart/alternative; boundary=b")


@pytest.mark.parametrize("mark", MARKS)
def test_a_marked_signature(mark):
    signature, motto = f"<div {mark}><p>{MOTTO}</p></div>", MOTTO.replace("<br>", "\n")
    page = f"e5-1<br>Tea?{signature}{QUOTE}"
    assert html(page).text == "e5-1\nTea?"
    assert both(f"e5-1\nTea?\n{motto}\n{marked(BOARD)}", page).text == "e5-1\nTea?"
    assert both(f"{motto}\n{marked(BOARD)}", signature + QUOTE).text == ""
    assert both(f"{motto}\ne5-1\n{marked(BOARD)}", f"{signature}e5-1{QUOTE}").text == "e5-1"


@pytest.mark.parametrize("move", ["e5-1", "resign"])
def test_a_move_typed_inside_the_signature(move):
    page = f'<div id="Signature"><div>{move}</div>{MOTTO}</div>{QUOTE}'
    assert html(page).text == move
    assert both(f"{move}\nCarpe diem\nThe allotment society", page).text == move


def test_apple_mails_signature_id_marks_nothing():
    assert html('e5-1<div id="AppleMailSignature">Tea?</div>').text == "e5-1\nTea?"


@pytest.mark.parametrize(
    "opening",
    [
        '<hr><div id="divRplyFwdMsg">',
        '<hr><div id="x_divRplyFwdMsg">',
        '<div style="border:none;border-top:solid #E1E1E1 1.0pt">',
    ],
)
def test_outlooks_quote_trimmed_to_a_few_lines(opening):
    page = f"e5-1{opening}<b>From:</b> Games</div><div>Your face-down move is 7D.</div>"
    assert html(page).text == "e5-1"
    assert both("e5-1\nFrom: Games\nYour face-down move is 7D.", page).text == "e5-1"


@pytest.mark.parametrize("fields", ["From: Club <games@example.org>", "Von: Club\nDatum: 5.1.2027"])
def test_outlooks_trimmed_quote_with_no_html(fields):
    assert read(f"e5-1\n{'_' * 32}\n{fields}\n\nYour face-down move is 7D.").text == "e5-1"


def test_lines_that_the_text_part_ran_together_or_folded():
    assert both("7DYour turn.Tea?", "<div>7D</div>Your turn.<br>Tea?").text == (
        "7D\nYour turn.\nTea?"
    )
    assert both("33-55x-75,\n33-44", "33-55x-75,33-44").text == "33-55x-75,33-44"


@pytest.mark.parametrize(
    "page",
    [
        "resign",
        "Tea?",
        "e5-1<br>Coffee?",
        f"<blockquote>e5-1<br>Tea?</blockquote>{QUOTE}",
        "e5-1" + "<br>" * (limits.MAX_HTML_TAGS + 1),
    ],
    ids=lambda page: page[:20],
)
def test_html_that_the_text_does_not_bear_out_is_ignored(page):
    found = both("e5-1\nTea?", page)
    assert (found.text, found.fault) == ("e5-1\nTea?", "")


def test_the_parts_must_agree_on_the_move_to_the_last_stroke():
    assert both("e5x/", "e5x\\").text == "e5x/"


def test_links_and_emoji_survive_in_html():
    page = 'e5-1<br>See <a href="https://example.org/a?b=1&amp;c">this</a> <img alt="🙂" src="x">'
    assert html(page).text == "e5-1\nSee this <https://example.org/a?b=1&c> 🙂"
    assert html('<a href="https://example.org/">example.org</a>').text == "example.org"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("*e5x/*", "e5x/"),
        ("**33+a**", "33+a"),
        ("_7D_\n*really*", "7D\n*really*"),
        ("`c3o\\`", "c3o\\"),
        ("*73**", "73*"),
        ("73*", "73*"),
        ("*waves*", "*waves*"),
        ("*7D* or *2S*", "*7D* or *2S*"),
    ],
)
def test_emphasis_around_a_move(typed, meant):
    assert read(typed).text == meant


def test_a_bold_word_is_read_from_the_html():
    assert both("*resign*\n/so/ close", "<b>resign</b><br><i>so</i> close").text == (
        "resign\nso close"
    )


def test_a_bare_move_needs_the_html_only_where_lines_may_have_run_together(monkeypatch):
    pages, to_text = [], body.html_to_text
    monkeypatch.setattr(body, "html_to_text", lambda page: pages.append(page) or to_text(page))
    assert both(f"e5-1\n\n{marked(BOARD)}", f"e5-1{QUOTE}").text == "e5-1"
    assert not pages
    assert both(f"e5-1gg\n\n{BOARD}", f"e5-1<br>gg{QUOTE}").text == "e5-1\ngg"
