"""From a letter to the bytes of a mail.

The standard generator is slow, folds long ids, and obeys encoded words in a Subject.
"""

import binascii
import re
import zlib
from base64 import encodebytes
from collections.abc import Mapping
from email.header import Header
from email.utils import formataddr, formatdate
from functools import lru_cache

from pbm._address_syntax import is_address
from pbm._mail.format.address import message_id_in
from pbm._mail.format.model import REFERENCE_SUFFIX, Letter
from pbm._text import printable
from pbm._views import html
from pbm._views.blocks import Picture

_LONGEST_LINE = 998  # RFC 5322
#: Starts every boundary. Neither quoted-printable nor base64 can produce it.
_BOUNDARY = "=_pbm_"
_UNSAFE_IN_NAME = re.compile(r"[^A-Za-z0-9._-]")


def compose(
    letter: Letter, sender: str, pngs: Mapping[Picture, bytes] | None = None, *, name: str = ""
) -> bytes:
    """The mail, in 7 bits with CRLF line ends. ValueError is for an unsafe address or id.

    `name` is the club's, which stands beside the sender's address.
    """
    text = printable(letter.text)
    if not text.endswith("\n"):
        text += "\n"
    sources, pictures = {}, []
    for number, (picture, png) in enumerate((pngs or {}).items(), 1):
        stem = "board" if number == 1 else f"board-{number}"
        picture_id = f"{stem}.{letter.reference}@{sender.rpartition('@')[2]}"
        sources[picture] = f"cid:{picture_id}"
        pictures.append(_picture_part(png, stem, picture_id))
    body = _text_part("plain", text)
    if letter.html:
        page = html.render(letter.blocks, sender, _one_line(letter.link_subject), sources)
        page = _text_part("html", page)
        if pictures:
            page = _multipart("related", page, *pictures, root="text/html")
        body = _multipart("alternative", body, page)
    beside = [] if letter.html else pictures
    if letter.attachment_name:
        beside.append(_attachment_part(letter))
    if beside:
        body = _multipart("mixed", body, *beside)
    return (_headers(letter, sender, name) + body).encode("ascii").replace(b"\n", b"\r\n")


def preview(letter: Letter) -> str:
    """The letter for a terminal."""
    shown = f"To: {letter.to}\nSubject: {_one_line(letter.subject)}\n\n{letter.text.rstrip()}"
    if letter.attachment_name:
        shown += f"\n\nAttached as {_file_name(letter)}:\n\n{letter.attachment.rstrip()}"
    return printable(shown)


def _headers(letter: Letter, sender: str, club: str) -> str:
    for address in (sender, letter.to, letter.reply_to or sender):
        if not is_address(address):
            raise ValueError(f"{address!r} is not an address that mail can carry")
    if not letter.message_id or message_id_in(letter.message_id) != letter.message_id:
        raise ValueError(f"{letter.message_id!r} is not a Message-ID")
    if not letter.reference.isalnum():
        raise ValueError(f"{letter.reference!r} is not a letter's reference")
    answered = message_id_in(letter.in_reply_to)
    headers = {
        "From": _from(_one_line(club) or "pbm", sender),
        "To": letter.to,
        "Reply-To": letter.reply_to,
        "Subject": _subject(letter.subject),
        "Date": formatdate(letter.written, usegmt=True).replace("GMT", "+0000"),
        "Message-ID": letter.message_id,
        "In-Reply-To": answered,
        # A provider may replace the Message-ID, but a reply still repeats the References.
        "References": "\n ".join(
            filter(None, [_thread(letter, sender), answered, letter.message_id])
        ),
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        # Not "All", with which Exchange would keep its bounces from us too.
        "X-Auto-Response-Suppress": "DR, RN, NRN, OOF, AutoReply",
        "List-Unsubscribe": ",\n ".join(_one_line(letter.unsubscribe).split(", ")),
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" * ("<https:" in letter.unsubscribe),
        "X-PBM-Mail": letter.reference + REFERENCE_SUFFIX,
        "MIME-Version": "1.0",
    }
    return "".join([f"{name}: {value}\n" for name, value in headers.items() if value])


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


@lru_cache(maxsize=8)
def _from(name: str, address: str) -> str:
    if name.isascii() and "=?" not in name:
        return formataddr((name, address))
    # As few words as may be, since some readers put a space between two in a name.
    return f"{Header(name, 'utf-8', header_name='From').encode(maxlinelen=76)}\n <{address}>"


def _subject(subject: str) -> str:
    line = _one_line(subject)
    if line.isascii() and "=?" not in line and len(f"Subject: {line}") <= _LONGEST_LINE:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(maxlinelen=76)


def _thread(letter: Letter, sender: str) -> str:
    """The id of a mail that was never sent, under which clients gather a match's letters."""
    if not letter.match_id:
        return ""
    server = zlib.crc32(sender.encode())  # two servers may share a domain
    return f"<game.{letter.match_id}.{server:08x}@{sender.rpartition('@')[2]}>"


def _text_part(subtype: str, text: str) -> str:
    encoding = "7bit"
    if not text.isascii() or _BOUNDARY in text or max(map(len, text.split("\n"))) > _LONGEST_LINE:
        encoding, text = "quoted-printable", binascii.b2a_qp(text.encode()).decode()
    return (
        f"Content-Type: text/{subtype}; charset=utf-8\n"
        f"Content-Transfer-Encoding: {encoding}\n\n{text}"
    )


def _picture_part(png: bytes, name: str, picture_id: str) -> str:
    return (
        f"Content-Type: image/png\nContent-ID: <{picture_id}>\n"
        f'Content-Disposition: inline; filename="{name}.png"\n{_picture_base64(png)}'
    )


def _attachment_part(letter: Letter) -> str:
    return (
        "Content-Type: text/plain; charset=utf-8\n"
        f'Content-Disposition: attachment; filename="{_file_name(letter)}"\n'
        + _base64(letter.attachment.encode(errors="replace"))
    )


def _file_name(letter: Letter) -> str:
    return _UNSAFE_IN_NAME.sub("_", letter.attachment_name[:100])


def _base64(data: bytes) -> str:
    return f"Content-Transfer-Encoding: base64\n\n{encodebytes(data).decode()}"


#: The letters about one move leave together, and most often have the same picture.
_picture_base64 = lru_cache(maxsize=8)(_base64)


def _multipart(subtype: str, *parts: str, root: str = "") -> str:
    boundary = _BOUNDARY + subtype
    kind = f'multipart/{subtype}; type="{root}"' if root else f"multipart/{subtype}"
    body = "".join([f"--{boundary}\n{part}\n" for part in parts])
    return f'Content-Type: {kind}; boundary="{boundary}"\n\n{body}--{boundary}--\n'
