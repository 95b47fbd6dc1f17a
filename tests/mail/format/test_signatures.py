"""Signatures that are marked only in the HTML, or not at all."""

import pytest

from tests.mail.format.samples import BOARD, marked, read
from tests.support.cases import for_each

QUOTE = f"On Fri, Jan 5, 2024 at 10:00 AM pbm <pbm@example.org> wrote:\n{marked(BOARD)}"
ALICE = '"Example, Alice" <alice@example.org>'
SIGNATURES = [
    "Alice Example\nsenior engineer\n+44 20 7946 0000",
    "Dr Alice Example, PhD\nSchool of Music\nTel. (020) 7946 0000 ext. 12\nRoom 4",
    "Alice Example | Accounts | M: 07700 900000",
    "ALICE EXAMPLE\n\nHead of Sales\n\nE: alice+work@example.org<mailto:alice@example.org>",
    "Example Holdings Ltd\n1 Sample Street\n202-555-0100\nwww.example.org",
    "\u260e +49 30 23125 000\nalice@example.org",
    "Alice J. Example (she/her)\nExample & Daughters, Inc.\nOffice: (202) 555-0100",
    "*Alice EXAMPLE*\nchargée de mission\n*Tél. :* 01 99 00 12 34",
    "\u2501\u2501\u2501\n営業部\nTEL\uff1a03-1234-5678",
    "Diese E-Mail wurde von meinem Handy gesendet.",
    "A. Example\nfor and on behalf of the firm\nDDI 0113 496 0000",
    "Alice Example\nArchivist\na.example@county.example",
    "Alice Example // Designer // +1 202 555 0100",
    "Sent from my Slate 9",
    "___\nAlice Example\nTreasurer",
    "--\n" + "a long title\n" * 9 + "Fax: 020 7946 0001",
    "Sent from my Verizon, Samsung Galaxy smartphone",
    "Sent from my mobile - please excuse my brevity",
    "Sent from BlueMail",
    "Sent via Superhuman <https://example.org/s>",
    "Enviado desde mi móvil",
]
COMMENTS = [
    "Ring me on +44 20 7946 0000",
    "My new number:\n\n07700 900000",
    "Ring me\n07700 900000",
    "Shall we meet?\n\nMy number is: +44 7700 900123",
    "Shall we meet?\n\nMy mobile: 07700 900123",
    "Tea?\n\nRing me, 07700 900123",
    "Tea?\n\n07700 900123, any time after six",
    "Bis bald!\n\nMeine Nummer ist: +49 30 23125 000",
    "Tea?\n\nThe best address is: alice@example.org",
    "Write to alice@example.org after Monday.",
    "Bob Example\nbob@example.org",
    "Best line was\n\n33-55-75-57",
    "Next Club Night\n\n05.01.2027",
    "We now meet at\nThe Old Hall\n01632 960 002",
    "Alice\ncall me on 07700 900000",
    "Cheers,\nAlice",
    "Alice in Wonderland, this game\n2 more to go",
    "Scores\n---\nAlice 3, Bob 2",
    "Sent from the train, where my phone keeps dying",
    "Sent with love",
    "Sent from my phone. Did the last one arrive?",
]


@for_each("signature", SIGNATURES)
def test_a_signature_is_left_out(signature):
    for written in ("e5-1", "e5-1\nGood luck", ""):
        body = f"{written}\n\n{signature}\n\n{QUOTE}"
        assert read(body, from_=ALICE).text == written
        assert read(f"{QUOTE}\n{written}\n\n{signature}", from_=ALICE).text == written


@for_each("comment", COMMENTS)
def test_what_only_looks_like_one_is_kept(comment):
    assert read(f"e5-1\n{comment}\n\n{QUOTE}", from_=ALICE).text == f"e5-1\n{comment}"


def test_a_signature_right_below_the_words_starts_at_the_name():
    body = "resign\nWell Played\nZoë Sample\nbookseller\n+44 20 7946 0000"
    sender = "=?utf-8?q?Zo=C3=AB_Sample?= <zs@example.org>"
    assert read(body, from_=sender).text == "resign\nWell Played"


@pytest.mark.parametrize("first", ["Resign", "King Side", "Alice", "7D"])
def test_the_first_line_outlives_a_signature_below_it(first):
    assert read(f"{first}\n\n{SIGNATURES[0]}", from_=ALICE).text == first
    assert read(f"{first}\n\n+44 20 7946 0000", from_=ALICE).text == first


def test_a_postscript_below_a_signature_is_kept():
    found = read(f"e5-1\n\n{SIGNATURES[0]}\n\nP.S. Tea?", from_=ALICE)
    assert found.text == "e5-1\n\nP.S. Tea?"


def test_commands_that_name_the_senders_address_are_kept():
    body = "octex games\n\nsignup alice s3cret alice@example.org\nchange address alice s3cret\n"
    body += "alice@example.org"
    assert read(body, subject="multiple").text == body
