"""The test letter of `pbm doctor --send`, and what the provider did to it on the way."""

import secrets
import time
from collections.abc import Iterator
from typing import NamedTuple

from pbm._home import Home
from pbm._mail.format import headers_and_footer, tags
from pbm._mail.format.model import Letter, Mail
from pbm._mail.format.parts import parse
from pbm._mail.format.read import read_mail
from pbm._settings import Settings
from pbm._text import listed
from pbm._views import text
from pbm._views.blocks import paragraphs

_AWAITED, _RETURNED = "trial awaited", "trial returned"


class Difference(NamedTuple):
    text: str
    #: Players' replies will fail until it is mended.
    serious: bool = False


def write(settings: Settings) -> Letter:
    """Like any letter, but its token has no valid signature."""
    reference = headers_and_footer.new_reference()
    tag = "0-0-" + "".join(secrets.choice(tags.ALPHABET) for _ in range(32))
    blocks = paragraphs(
        '"pbm doctor" sent this. It can be deleted.', *headers_and_footer.footer(settings, tag)
    )
    plus = headers_and_footer.plus_address(settings, tag)
    return Letter(
        to=plus or settings.address,
        subject=f"PBM Trial {reference}",
        text=text.render(blocks),
        reference=reference,
        message_id=headers_and_footer.message_id(settings, tag, reference),
        written=time.time(),
        reply_to=plus,
        blocks=blocks,
    )


def expect(home: Home, letter: Letter | None) -> None:
    """Have the intake keep this letter when it comes back, or keep none."""
    with home.db.transaction():
        home.db.remember(_AWAITED, letter and letter.reference)
        home.db.remember(_RETURNED, None)


def keep_if_expected(home: Home, mail: Mail, raw: bytes) -> None:
    if (reference := home.db.recall(_AWAITED)) and reference in mail.subject:
        home.db.remember(_RETURNED, raw)


def returned(home: Home) -> bytes | None:
    raw: bytes | None = home.db.recall(_RETURNED)
    return raw


def differences(settings: Settings, letter: Letter, raw: bytes) -> Iterator[Difference]:
    mail, headers = read_mail(raw, trusted_server=settings.mail.trusted_server), parse(raw)
    (tag,) = tags.tags_in(letter.message_id)
    reply_to = headers.header("reply-to")
    kept = {
        "the Message-ID": tag in mail.message_id,
        "References": tag in mail.thread_tags,
        f'the line "{tags.LABEL}"': tag in mail.shown_tags,
    } | ({"the plus address": tag in reply_to} if letter.reply_to else {})
    left = [place for place in kept if kept[place]]
    lost = [place for place in kept if not kept[place]]
    if not left:
        yield Difference("No trace of the reply token is left, so no reply can play.", serious=True)
    elif lost:
        yield Difference(
            f"The provider replaced or removed {listed(lost)}. Replies still work, through "
            f"{listed(left)}."
        )
    if not settings.is_own(mail.sender):
        yield Difference(
            f"The provider changed From to {mail.sender or 'no usable address'}. Set address to "
            "the one that the relay's account may send from.",
            serious=tag not in reply_to,
        )
    if headers.header("subject") != letter.subject:
        yield Difference("The provider changed the Subject. Players' programs may depend on it.")
    if not ("auto-submitted" in headers and "x-pbm-mail" in headers):
        yield Difference(
            "The provider removed Auto-Submitted or X-PBM-Mail. More auto-responders may answer, "
            "and fewer bounces be recognised."
        )
    if mail.distrusted:
        yield Difference(
            "Our own mail failed authentication, so players' providers may refuse it. Check the "
            "domain's SPF and DKIM records.",
            serious=True,
        )
