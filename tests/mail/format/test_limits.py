import random
import tracemalloc
from html import escape

import pytest

from pbm._mail.format import limits
from pbm._mail.format.address import is_address
from pbm._mail.format.compose import compose
from pbm._mail.format.read import read_mail
from pbm._text import printable
from pbm._views.blocks import Picture
from tests.mail.format.samples import (
    BOARD,
    REFERENCE,
    SERVER,
    letter,
    mail,
    marked,
    multipart,
    read,
)
from tests.support.cases import for_each
from tests.support.sweeps import sweep

MIXED = "multipart/mixed; boundary=b"
LINE = "x" * 75 + "\n"


def nested(depth, body="\ne5-1"):
    for level in range(depth - 1):
        inner = multipart(body, boundary=f"n{level}x")
        body = f"Content-Type: multipart/mixed; boundary=n{level}x\n\n{inner}"
    return mail(multipart(body), content_type=MIXED)


PAST_A_LIMIT = {
    "attachments": lambda: mail(LINE * (limits.MAX_MAIL_BYTES // len(LINE))),
    "one line": lambda: mail("x" * (limits.MAX_LINE_BYTES + 1)),
    "bytes of headers": lambda: mail(x_long="x\r\n " * limits.MAX_HEADER_BYTES),
    "1,000 headers": lambda: mail(**{f"x_{n}": n for n in range(limits.MAX_HEADERS)}),
    "Subject": lambda: mail(subject="Re: " * limits.MAX_SUBJECT_CHARS),
    "nested": lambda: nested(limits.MAX_MIME_DEPTH + 1),
    "parts": lambda: mail(multipart(*["\nx"] * (limits.MAX_MIME_PARTS + 1)), content_type=MIXED),
    "bytes of text": lambda: mail(LINE * (limits.MAX_BODY_BYTES // len(LINE) + 1)),
    "100,000 lines": lambda: mail(">\n" * (limits.MAX_BODY_LINES + 1)),
    "HTML tags": lambda: mail("<br>" * (limits.MAX_HTML_TAGS + 1), content_type="text/html"),
    "nested HTML": lambda: mail("<div>" * (limits.MAX_HTML_DEPTH + 1), content_type="text/html"),
    "characters of new": lambda: mail("x" * (limits.MAX_TEXT_CHARS + 1)),
    "lines of new": lambda: mail("x\n" * (limits.MAX_TEXT_LINES + 1)),
}


@for_each("cause", PAST_A_LIMIT)
def test_a_refusal_names_the_limit_and_can_be_addressed(cause):
    found = read_mail(b"Precedence: bulk\r\n" + PAST_A_LIMIT[cause]())
    assert cause in found.fault
    assert (found.sender, found.message_id) == ("alice@example.org", "<1@example.org>")
    assert (found.automatic, found.text, len(found.identity)) == ("list mail", "", 32)


def test_nesting_up_to_the_limit():
    assert read_mail(nested(limits.MAX_MIME_DEPTH)).text == "e5-1"


def test_a_photo_may_lie_as_deep_as_mail_programs_put_one():
    photo = "Content-Type: image/jpeg\n\n" + LINE * 2 * limits.MAX_DEEP_LINES
    assert not read_mail(nested(limits.USUAL_MIME_DEPTH, photo)).fault


@pytest.mark.slow
def test_a_large_mail_that_is_nested_deep_is_refused_near_its_start():
    raw = nested(19, "\n" + LINE * 300_000)
    found, peak = read_with_peak(raw)
    assert "lines in parts that are nested over 6 deep" in found.fault
    assert peak < len(raw) / 4


def read_with_peak(raw):
    tracemalloc.start()
    try:
        return read_mail(raw), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_a_photo_beside_a_move_is_read_in_bounded_memory():
    photo = "Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n" + LINE * 190_000
    raw = mail(multipart("\ne5-1", photo), content_type=MIXED)
    found, peak = read_with_peak(raw)
    assert found.text == "e5-1"
    assert peak < 4 * len(raw)


@pytest.mark.parametrize(
    ("filling", "count", "cause"),
    [
        (b"--b\n\n" + b"x" * 100 + b"\n", 100_000, "500 parts"),
        (b"--b\n" + b"X: %b\n" % (b"x" * 100) * 100 + b"\n", 1000, "bytes of headers"),
        (b"x\r\n", 4_000_000, "lines in all"),
        (b"x\r" * 1000 + b"\n", 5000, "lines in all"),
    ],
    ids=["parts", "headers of parts", "lines", "lines that end in CR"],
)
def test_reading_stops_at_the_limit(filling, count, cause):
    raw = mail(filling * count, content_type=MIXED)
    found, peak = read_with_peak(raw)
    assert cause in found.fault
    assert peak < len(raw) / 4


def test_a_bounce_past_a_limit_still_names_our_letter():
    report = "Content-Type: message/delivery-status\n\nAction: failed\nStatus: 5.1.1"
    ours = f"Content-Type: message/rfc822\n\nX-PBM-Mail: {REFERENCE}.pbm\n\n"
    body = multipart(report, ours + "x" * (limits.MAX_LINE_BYTES + 1))
    found = read(body, content_type="multipart/report; boundary=b")
    assert "one line" in found.fault
    assert (found.bounce.hard, found.bounce.references) == (True, (REFERENCE,))


def test_the_parts_of_an_enclosed_mail_do_not_count():
    enclosed = "Content-Type: message/rfc822\n\n" * 2000
    assert read(multipart("\ne5-1", enclosed), content_type=MIXED).text == "e5-1"


def test_a_photo_inside_the_html():
    page = f'e5-1<img src="data:image/jpeg;base64,{LINE * 190_000}">'
    assert read(page, content_type="text/html").text == "e5-1"


def test_a_tag_with_endless_attributes():
    attributes = "".join(f" a{n}='>'\n" for n in range(200_000))
    assert read(f"<p{attributes}>e5-1", content_type="text/html").text == "e5-1"


def test_a_long_history_beside_a_move():
    history = BOARD * 3000
    assert read(f"e5-1\n\n{history}").text == "e5-1"
    assert read(f"{marked(history)}e5-1").text == "e5-1"
    page = f"<div><blockquote><pre>{escape(BOARD)}</pre>" * 500 + "</blockquote></div>" * 500
    assert read(f"{page}e5-1", content_type="text/html").text == "e5-1"


SPLINTERS = [
    *(bytes([byte]) for byte in b'\0\r\n\t "<>()@:;,=\\\xff'),
    *b"\r\n\r\n|\n--b\n|\n--b--|=?utf-8?b?|=?utf-7?q?+2AA-?=|?=|\xff\xfe|\n> |\n-- \n".split(b"|"),
    b"\nContent-Type: multipart/report; boundary=b\n",
    b"\nContent-Type: text/html; charset=utf-16\n",
    b"\nContent-Type: multipart/mixed; boundary*=x''b; boundary*0=b\n",
    b"\nContent-Type: text/plain; charset=iso-2022-jp-2\n\n\x1b.J\x1bNa",
    b"\nContent-Transfer-Encoding: base64\n",
    b"\nContent-Transfer-Encoding: uuencode\n",
    b"\nFrom: mailer-daemon@example.org\n",
    b"\nDate: 31 Feb 0 25:61 -9999\n",
    b"<frameset><table><template><svg><blockquote style class>",
]


@sweep("seed", range(10), quick=range(2))
def test_any_bytes_are_read(seed):
    rng = random.Random(seed)
    originals = [
        compose(letter(attachment_name="a.pbm"), SERVER, {Picture("octex", 101, "0"): b"picture"}),
        mail(f"e5-1 \n\npbm wrote:\n{marked(BOARD)}", content_type="text/plain; format=flowed"),
        mail(f"<p>e5-1<blockquote>{BOARD}", content_type="text/html", date="1 Jan 2024 10:00 Z"),
        nested(3),
        b"",
    ]
    for _ in range(300):
        raw = bytearray(rng.choice(originals))
        for _ in range(rng.randint(1, 12)):
            at = rng.randint(0, len(raw))
            splinter = rng.choice([*SPLINTERS, rng.randbytes(rng.randint(0, 40))])
            raw[at : at + rng.choice([0, 0, 1, 30])] = splinter
        found = read_mail(bytes(raw), trusted_server="mx")
        assert found.sender == "" or is_address(found.sender)
        assert printable(found.text) == found.text
        assert printable(found.subject).replace("\n", "") == found.subject
        assert found.message_id.isascii() and " " not in found.message_id
