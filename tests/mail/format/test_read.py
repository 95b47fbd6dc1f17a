from base64 import b64encode

import pytest

from pbm._mail.format.address import is_address
from pbm._mail.format.read import read_mail
from tests.mail.format.samples import mail, multipart, read
from tests.support.cases import for_each


def test_an_ordinary_mail():
    raw = mail(
        "Good luck!\n",
        subject="octex move 101 alice PassWord e5-1",
        date="Tue, 14 Nov 2023 23:13:20 +0100",
        in_reply_to=f"<1@x.example> <1-2-{'A' * 32}@example.org> (from pbm)",
        cc='"Bob, B" <Bob@example.org>, carol@example.org',
        delivered_to="box@example.org",
    )
    found = read_mail(raw, envelope_to=["PBM+x@example.org"])
    assert found.sender == "alice@example.org"
    assert found.subject == "octex move 101 alice PassWord e5-1"
    assert found.text == "Good luck!"
    assert (found.message_id, found.parent_tags) == ("<1@example.org>", (f"1-2-{'a' * 32}",))
    assert found.dated == 1_700_000_000
    assert [to.partition("@")[0] for to in found.recipients] == (
        ["pbm+x", "pbm", "bob", "carol", "box"]
    )
    assert not (found.prefixed or found.forwarded or found.automatic or found.fault)


def test_identity_survives_the_journey_but_not_an_edit():
    raw = mail("e5-1\n")
    relayed = b"From alice Fri Jan  5 10:00:00 2024\nReceived: by x\n" + raw.replace(b"\r", b"")
    assert read_mail(relayed) == read_mail(raw)
    others = [read("e5-2"), read("e5-1", message_id="<2@x>"), read("e5-1", subject="Re: x")]
    assert len({found.identity for found in [read_mail(raw), *others]}) == 4


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("ALICE@Example.org", "alice@example.org"),
        ("alice@example.org (Alice, <eve@example.org>)", "alice@example.org"),
        ('"bob@example.org \\" <bob@example.org>" <eve@example.org>', "eve@example.org"),
        ("bob@example.org <eve@example.org>", "eve@example.org"),
        ("Smith, Zoë\r\n <zoe@example.org>", "zoe@example.org"),
        ("a@example.org, b@example.org", ""),
        ("a@example.org\r\nFrom: b@example.org", ""),
        ("a@", ""),
        (None, ""),
    ],
)
def test_sender(header, sender):
    assert read(from_=header).sender == sender


def test_addresses():
    assert all(map(is_address, ["pbm@localhost", "o'neil+x@a-b.example.org"]))
    unsafe = ["", "a", "a@b\n", "a b@c", "a@b>", "é@b", "a@b@c", "a..b@c", "-f@b", "a@b,c@d"]
    assert not any(map(is_address, [*unsafe, "=?utf-8?q?x?=@b", "a" * 300 + "@b"]))


@pytest.mark.parametrize("header", ["<>", "<a b@c>", "<é@c>", "<=?utf-8?q?=0A?=@c>", "junk"])
def test_an_unsafe_message_id_is_dropped(header):
    assert read(message_id=header).message_id == ""


@pytest.mark.parametrize("date", ["soon", "1 Jan 99999999999 1:1 +0000", "", "1 Jan 2024 , "])
def test_an_unreadable_date(date):
    assert read(date=date).dated is None


@pytest.mark.parametrize(
    ("before", "prefixed", "forwarded"),
    [
        ("", False, False),
        ("[EXTERNAL] ***SPAM*** {Spam?} EXTERNAL: ", False, False),
        ("RE: [EXT] AW:Re[2]: SV: ", True, False),
        ("Re\xa0: Fwd: ", True, False),
        ("回复\uff1a", True, False),
        ("Trả lời: ", True, False),
        ("[External]: Fwd: Re: ", True, True),
        ("WG: ", True, True),
        ("=?utf-8?b?6L2s5Y+R?=: ", True, True),
    ],
)
def test_prefixes_and_tags(before, prefixed, forwarded):
    command = "octi move 101 alice [a:b] 33-55x(ab)()"
    found = read(subject=before + command)
    assert (found.subject, found.prefixed, found.forwarded) == (command, prefixed, forwarded)


@pytest.mark.parametrize(
    ("header", "subject"),
    [
        ("octex\r\n\tshow\xa0 101 [EXTERNAL]", "octex show 101"),
        ("[Fwd: help]", "help"),
        ("=?UTF-8?Q?move_e5=E2=80?=\r\n =?utf-8?B?kzE=?= now", "move e5-1 now"),
        ("=?iso-8859-1?q?caf=E9?= =?x-none?q?_noir?=", "café noir"),
        ("=?utf-8?q?help=0D=0Ame=1B?=", "help me"),
        ("Å c1x\\ =?utf-8?q?Å_c1x\\?= à", "Å c1x\\ Å c1x\\ à"),
        ("=?x-gbk?b?xOO6ww?=", "你好"),
    ],
)
def test_subject_encodings(header, subject):
    assert read(subject=header).subject == subject


@for_each(
    ("text", "codec", "label"),
    [
        ("\u2018café\u2019", "cp1252", "iso-8859-1"),
        ("café", "cp1252", "us-ascii"),
        ("café", "utf-8", "unknown-8bit"),
        ("café", "utf-8", "base64"),
        ("café", "utf-8-sig", "koi8-r"),
        ("café", "utf-16", "utf-16"),
        ("ход", "koi8-r", '"KOI8-R"'),
        ("よろしく", "iso2022_jp", "ISO-2022-JP"),
        ("안녕 똠", "cp949", "ks_c_5601-1987"),
        ("你好", "gbk", "x-gbk"),
        ("你好𠀀", "gb18030", "gb18030"),
        ("café", "mac_roman", "x-mac-roman"),
        ("“สวัสดี”", "cp874", "tis-620"),
        ("ход", "koi8-r", "koi8-r (Cyrillic)"),
        ("ход", "koi8-r", "koi8-r format=fixed"),
    ],
)
def test_charsets(text, codec, label):
    found = read(
        b64encode(text.encode(codec)).rstrip(b"="),
        content_type=f"text/plain; charset={label}",
        content_transfer_encoding="BASE64",
    )
    assert found.text == text


def test_quoted_printable_and_control_characters():
    found = read("c3o=\n\\\ncaf=C3=A9=1B=00", content_transfer_encoding="quoted-printable")
    assert found.text == "c3o\\\ncafé"


def test_flowed_lines_are_rejoined():
    body = "octex move 101 \nalice pw e5-1\n From here \n> old \n> move\nend\n-- \nAlice"
    found = read(body, content_type="text/plain; format=flowed")
    assert found.text == "octex move 101 alice pw e5-1\nFrom here\n\nend"
    found = read("33-55 \nx(ab)()", content_type="text/plain; Format=Flowed; DelSp=Yes")
    assert found.text == "33-55x(ab)()"


def test_plain_text_is_preferred_unless_it_is_empty():
    page = "Content-Type: text/html\n\n<p>from html</p>"
    kind = "multipart/alternative; boundary=b"
    assert read(multipart("\nplain", page), content_type=kind).text == "plain"
    assert read(multipart("\n \n", page), content_type=kind).text == "from html"


def test_text_around_a_picture_is_joined_and_files_are_left_out():
    picture = "Content-Type: image/png\n\nAAAA"
    notes = "Content-Disposition: attachment\n\nresign"
    body = multipart("\ne5-1", picture, "\nMy cat.\n--bye", notes)
    assert read(body, content_type='multipart/mixed; boundary="b"').text == "e5-1\nMy cat.\n--bye"


def test_an_enclosed_mail_is_a_forward_and_is_not_read():
    body = multipart("\nlook", "Content-Type: message/rfc822\n\nSubject: x\n\nresign")
    found = read(body, subject="look", content_type="multipart/mixed; boundary=b")
    assert (found.text, found.forwarded) == ("look", True)


@pytest.mark.parametrize(
    "boundary",
    [
        'boundary*0="one"; boundary*1="two"',
        "boundary*1=two;\r\n boundary*0=one",
        "boundary*=us-ascii'en'one%74wo",
        'BOUNDARY = "onetwo" (a comment)',
        'boundary="onetwo',
    ],
)
def test_ways_to_write_a_boundary(boundary):
    body = multipart("\ne5-1", boundary="onetwo")
    assert read(body, content_type=f"multipart/mixed; {boundary}").text == "e5-1"


@pytest.mark.parametrize(
    "above", [b"X: a\r\nfolded badly\r\n", b">From a\n", b"\xef\xbb\xbf", b" "]
)
def test_a_malformed_line_hides_no_header(above):
    assert read_mail(above + mail("e5-1").replace(b"Subject:", b"Subject :")) == read("e5-1")


def test_a_multipart_that_was_cut_short():
    assert read("--b\n\ne5-1\n", content_type="multipart/mixed; boundary=b").text == "e5-1"


@pytest.mark.parametrize(
    ("results", "distrusted"),
    [
        (["mx.example.org; spf=pass; dmarc=fail (p=none)"], True),
        (["MX.example.org 1; spf=fail; dkim=none; dmarc=none"], True),
        (["mx.example.org; dkim=fail (x; spf=pass)"], True),
        (["mx.example.org; spf=fail; dkim=pass"], False),
        (["mx.example.org; spf=fail; dmarc=pass"], False),
        (["mx.example.org; none"], False),
        (["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"], True),
        (["other.example.org; dmarc=pass", "mx.example.org; dmarc=fail"], True),
        (["other.example.org; dmarc=fail"], False),
    ],
)
def test_the_front_servers_verdict(results, distrusted):
    raw = "".join(f"Authentication-Results: {line}\n" for line in results).encode() + mail()
    assert read_mail(raw, trusted_server="mx.example.org").distrusted is distrusted
    assert not read_mail(raw).distrusted
