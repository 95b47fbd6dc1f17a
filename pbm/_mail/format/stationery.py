"""What every letter bears besides its words: the places of its token, and whose letter it is."""

import secrets

from pbm._mail.format import tags
from pbm._mail.format.model import REFERENCE_SUFFIX
from pbm._settings import Settings
from pbm._views.blocks import Block, SmallPrint, paragraphs
from pbm._views.landmarks import CLOSING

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


def footer(settings: Settings, tag: str, remark: str = "") -> list[Block]:
    """The closing stays last: in a reply, whatever stands below it counts as the player's words."""
    name = settings.club.name
    club = "\n".join(filter(None, [name, name and settings.address, settings.web.url]))
    lines = paragraphs(remark, club, f"{tags.LABEL} {tag}", CLOSING)
    return [SmallPrint([line]) for line in lines]
