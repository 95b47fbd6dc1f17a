"""Replies that quote the HTML part of our real letters, in the ways that clients do."""

import re
from html import escape, unescape

import pytest

from pbm._mail.format import tags
from tests.mail.format.samples import multipart, read
from tests.support.played_once import played_once

ATTRIBUTION = "On Fri, Jan 5, 2024 at 10:00 AM pbm <pbm@localhost> wrote:"
HEADERS = "From: pbm <pbm@localhost>\nSent: 5 January 2024 10:00\nTo: Alice\nSubject: Board 101"
#: What stands between the new text and our page, and after it.
QUOTINGS = {
    "gmail": (f'<div class="gmail_attr">{escape(ATTRIBUTION)}</div><blockquote>', "</blockquote>"),
    "outlook": (f'<hr><div id="divRplyFwdMsg"><pre>{escape(HEADERS)}</pre></div><div>', "</div>"),
    "yahoo": (f'<div class="yahoo_quoted"><div>{escape(ATTRIBUTION)}</div>', "</div>"),
    "samsung": ("<div>-------- Original message --------</div><div>From: pbm</div>", ""),
    "bare": (f"<div>{escape(ATTRIBUTION)}</div>", ""),
}


@pytest.fixture
@played_once
def letters(club):
    found = []
    for game in ("octex", "octago", "octi", "octrix"):
        found.append(club.mail("alice", f"{game} challenge alice bob").to("alice"))
    found.append(club.mail("alice", "octex move 101 $ME e5x/", "resign\n\nc3o/").to("bob"))
    found.append(club.reply(found[-1], "e5x/").assert_refused("e5"))
    return [*found, club.mail("bob", "waiting").only, club.mail("bob", "help").only]


def page_of(letter):
    return letter.part("text/html").decode().replace("\r\n", "\n")


def as_text(page):
    """A client's own rendering, which shows hidden text and the targets of links."""
    page = re.sub(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', r"\2&lt;\1&gt;", page, flags=re.DOTALL)
    page = re.sub(r"</(?:div|p|tr|h2|pre|li)>|<br>", "\n", page)
    return unescape(re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize(("before", "after"), QUOTINGS.values(), ids=QUOTINGS)
def test_a_client_that_sends_only_html(letters, before, after):
    for letter in letters:
        quote = before + page_of(letter) + after
        for page, written in [
            (f"<div>7D</div><div>Tea?</div>{quote}", "7D\nTea?"),
            (f"{quote}<div>7D</div>", "7D"),
            (quote, ""),
        ]:
            found = read(page, content_type="text/html; charset=utf-8")
            assert (found.text, found.fault) == (written, ""), letter.subject
            assert found.shown_tags == tags.tags_in(letter.message_id)


@pytest.mark.parametrize("opening", [ATTRIBUTION, f"{'_' * 32}\n{HEADERS}"])
def test_a_client_that_makes_its_text_part_from_our_html(letters, opening):
    for letter in letters:
        text = f"7D\n\n{opening}\n{as_text(page_of(letter))}"
        page = f"Content-Type: text/html\n\n7D<blockquote>{page_of(letter)}</blockquote>"
        both = read(multipart(f"\n{text}", page), content_type="multipart/alternative; boundary=b")
        for found in (read(text), both):
            assert (found.text, found.fault) == ("7D", ""), letter.subject
            assert found.shown_tags == tags.tags_in(letter.message_id)
