import random
from email import message_from_bytes, policy

import pytest

from pbm._mail.format.compose import compose, preview
from pbm._mail.format.read import read_mail
from pbm._views.blocks import Heading, Picture, Verbatim
from tests.mail.format.samples import BOARD, REFERENCE, SERVER, letter, read
from tests.support.cases import for_each

PNG = bytes(range(256))
PICTURE = Picture("octex", 101, "6")


def parsed(png=None, **changes):
    blocks = [Heading("Summary of Octex Board 101"), PICTURE, Verbatim(changes.get("text", BOARD))]
    raw = compose(letter(blocks=blocks, **changes), SERVER, {PICTURE: png} if png else {})
    assert raw.isascii()
    for line in raw.split(b"\r\n"):
        assert len(line) <= 998 and b"\r" not in line and b"\n" not in line
    message = message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def kinds(message):
    return [part.get_content_subtype() for part in message.walk()]


def test_headers():
    message = parsed()
    assert (message["From"], message["To"]) == (f"pbm <{SERVER}>", "alice@example.org")
    assert message["Date"].datetime.timestamp() == letter().written
    assert message["Message-ID"] == letter().message_id
    assert message["X-PBM-Mail"] == f"{REFERENCE}.pbm"
    assert message["Auto-Submitted"] == "auto-generated"
    assert message["X-Auto-Response-Suppress"] == "DR, RN, NRN, OOF, AutoReply"
    assert message["References"] == letter().message_id
    assert not {"In-Reply-To", "Reply-To"} & set(message)


def test_an_answer_keeps_a_long_id_whole():
    long_id = f"<{'x' * 200}@example.org>"
    raw = compose(letter(in_reply_to=long_id, reply_to="pbm+t@example.org"), SERVER).decode()
    assert f"\r\nIn-Reply-To: {long_id}\r\nReferences: {long_id}\r\n" in raw
    assert "\r\nAuto-Submitted: auto-replied\r\n" in raw
    assert "\r\nReply-To: pbm+t@example.org\r\n" in raw


def test_a_board_is_sent_as_it_is():
    raw = compose(letter(html=False), SERVER)
    assert raw.endswith(b"7bit\r\n\r\n" + BOARD.replace("\n", "\r\n").encode())
    assert b"flowed" not in raw


def test_the_picture_is_shown_in_the_html():
    message = parsed(PNG)
    assert kinds(message) == ["alternative", "plain", "related", "html", "png"]
    *_, page, picture = message.walk()
    assert picture.get_content() == PNG
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in page.get_content()
    assert 'alt="A picture' in page.get_content()


def test_a_picture_and_an_attachment_without_html():
    message = parsed(PNG, html=False, attachment_name='a"\n.pbm', attachment="café\n")
    assert kinds(message) == ["mixed", "plain", "png", "plain"]
    *_, picture, record = message.walk()
    assert picture.get_content_disposition() == "inline"
    assert (record.get_filename(), record.get_content()) == ("a__.pbm", "café\n")


def test_the_same_letter_gives_the_same_bytes():
    assert compose(letter(), SERVER, {PICTURE: PNG}) == compose(letter(), SERVER, {PICTURE: PNG})


def test_our_mail_is_known_when_it_comes_back_and_when_it_is_quoted():
    assert read_mail(compose(letter(), SERVER, {PICTURE: PNG})).automatic == "our own mail"
    page = parsed(PNG).get_body(["html"]).get_content()
    assert read(f"<div>e5-1</div>{page}", content_type="text/html").text == "e5-1"


@pytest.mark.parametrize("field", ["to", "reply_to", "message_id", "reference"])
def test_an_unsafe_header_is_refused(field):
    with pytest.raises(ValueError, match="is not a"):
        compose(letter(**{field: "a@example.org\r\nBcc: b@example.org"}), SERVER)


PIECES = [
    *["\n", "\n\n", "\n.\n", " ", "\t", "=", "=3D", "{}", "<script>", "é", "🙂", "word", "x" * 600],
    *["\nBcc: eve@example.org", "=?utf-8?q?a=0D=0AX:_1?=", "\n--=_pbm_alternative--\n"],
]


@for_each("seed", range(60))
def test_users_text_stays_text(seed):
    rng = random.Random(seed)
    subject, text = ("".join(rng.choices(PIECES, k=rng.randint(1, 12))) for _ in range(2))
    message = parsed(PNG, subject=f"x{subject}", text=text + "\n")
    usual = parsed(PNG)
    assert (message.keys(), kinds(message)) == (usual.keys(), kinds(usual))
    assert message["Subject"].strip() == " ".join(f"x{subject}".split())
    assert message.get_body(["plain"]).get_content() == text + "\n"
    assert "<script>" not in message.get_body(["html"]).get_content()


def test_preview():
    shown = preview(letter(text="Hi\x1b\n", attachment_name="a.pbm", attachment="R 1n\n"))
    assert shown == (
        "To: alice@example.org\nSubject: Octex Board 101 alice #7\n\nHi\n\n"
        "Attached as a.pbm:\n\nR 1n"
    )
