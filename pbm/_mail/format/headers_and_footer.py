"""What every letter has besides its text: Message-ID, Reply-To, addressee line and footer."""

import secrets
from collections.abc import Sequence

from pbm._mail.format import tags
from pbm._mail.format.model import REFERENCE_SUFFIX
from pbm._settings import Settings
from pbm._views.blocks import Block, Board, Heading, Paragraph, Place, SmallPrint
from pbm._views.quote_markers import CLOSING, REFUSAL_OPENING

_LONGEST_LOCAL_PART = 64  # RFC 5321


def new_reference() -> str:
    """In the form that `bounce.py` looks for."""
    return secrets.token_hex(8)


def message_id(settings: Settings, tag: str, reference: str) -> str:
    return f"<{tag}.{reference}{REFERENCE_SUFFIX}@{settings.domain}>"


def plus_address(settings: Settings, tag: str) -> str:
    """Empty unless it is wanted, and short enough to be an address."""
    local, _, domain = settings.address.rpartition("@")
    fits = len(f"{local}+{tag}") <= _LONGEST_LOCAL_PART
    return f"{local}+{tag}@{domain}" if settings.mail.plus_addressing and fits else ""


def addressed(blocks: Sequence[Block], whom: str) -> list[Block]:
    """With a line on whom the letter is for. It stays below any opening that marks our quote."""
    line, (opening, *rest) = Paragraph(f"This mail is for {whom}."), blocks
    if isinstance(opening, Board):
        (title, *parts), (place, *places) = opening.blocks, opening.places
        return [Board([title, line, *parts], [place, Place.TOP, *places]), *rest]
    if isinstance(opening, Heading) or opening == Paragraph(REFUSAL_OPENING):
        return [opening, line, *rest]
    return [line, *blocks]


def footer(settings: Settings, tag: str, *remarks: str) -> list[Block]:
    """The closing stays last: in a reply, whatever stands below it counts as the player's words."""
    name = settings.club.name
    club = "\n".join(filter(None, [name, name and settings.address, settings.web.url]))
    parts = filter(None, [*remarks, club, f"{tags.LABEL} {tag}", CLOSING])
    return [SmallPrint([Paragraph("\n\n".join(parts))])]
