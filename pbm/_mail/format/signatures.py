"""A signature that nothing marks, known by the sender's own name, address and phone number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbm._address_syntax import mailbox_of
from pbm._mail.format import phrases
from pbm._mail.format.phrases import any_case

_SEPARATOR = re.compile(r" ?[|•·,;] ?| [-/] | (?=\w{1,9}: )")
#: As in "M +44", "Tel. 020", "Direct line: 020", or a picture of a telephone.
_LABEL = (
    r"(?:(?:\w{1,12}[ -])?\w{1,12} ?[:.]|\(?[a-z]\)?|tel|phone|mobile?|cell|fax|e-?mail|\W{1,2})"
)
_LINK_TARGET = re.compile(r" ?<(?:mailto|tel|https?):[^<>]*>")
_PHONE = any_case(
    rf"(?:{_LABEL} ?)?([+(]{{0,2}}\d[\d ()./-]{{5,24}}\d)(?: ?(?:x|ext\.?) ?\d+| ?\(\w+\))?"
)
_NO_PHONE = re.compile(r"\d\d?[./-]\d\d?[./-]\d{2,4}|\d{4}-\d\d-\d\d|[1-9]\d(?:[- ]+[1-9]\d)+")
_ADDRESS = any_case(rf"(?:{_LABEL} ?)??<?([\w.+'-]+@[\w.-]+\w)>?")
_NAME_PART = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_END = re.compile(r"[!?:]$|\b[a-z]+\.$")
_POSTSCRIPT = any_case(r"p\.? ?p?\.? ?s\b")
#: How far above the first phone number or address a signature may begin.
_MOST_LINES = 14
_LONGEST = 160


class Sender(NamedTuple):
    address: str
    #: The From header's display name.
    name: str

    def is_named_by(self, line: str) -> bool:
        """Whether the line is the sender's name, perhaps with a title or a job beside it."""
        known = set(_NAME_PART.findall(f"{self.name} {self.address.partition('@')[0]}".lower()))
        field = _SEPARATOR.split(line[:_LONGEST].lstrip("-~* "))[0]
        if any(map(str.isdigit, field)):
            return False
        words = _NAME_PART.findall(field)
        own = sum(word.lower() in known for word in words[:3])
        return 0 < own == len(words) or (own > 0 and _is_title(" ".join(words)))

    def is_reached_by(self, line: str) -> bool:
        """Whether the line, or one field of it, is only a phone number or the sender's address."""
        for field in _SEPARATOR.split(_LINK_TARGET.sub("", line[: phrases.LONGEST])):
            if (phone := _PHONE.fullmatch(field)) and _is_phone(phone[1]):
                return True
            address = _ADDRESS.fullmatch(field)
            if address and mailbox_of(address[1]) == mailbox_of(self.address):
                return True
        return False


def signature_span(lines: Sequence[str], sender: Sender) -> range:
    """The lines that are a signature. It ends with the text, or at a postscript."""
    for index, line in enumerate(lines):
        below = lines[index + 1] if index + 1 < len(lines) else ""
        if phrases.is_divider(line) and sender.is_named_by(below):
            start: int | None = index
        elif sender.is_reached_by(line):
            start = _start_above(lines, index, sender)
        else:
            continue
        if start is not None:
            later = range(index, len(lines))
            return range(start, next((n for n in later if is_postscript(lines[n])), len(lines)))
    return range(0)


def is_postscript(line: str) -> bool:
    return _POSTSCRIPT.match(line) is not None


def _start_above(lines: Sequence[str], contact: int, sender: Sender) -> int | None:
    """None if the number or address is part of what the sender has to say."""
    start = None
    if _SEPARATOR.search(lines[contact]) and _is_title(_SEPARATOR.split(lines[contact])[0]):
        start = contact  # a whole signature on one line
    elif any(map(sender.is_reached_by, lines[contact + 1 : contact + 2])):
        start = contact
    titles_only = True
    for index in range(contact, max(contact - _MOST_LINES, -1), -1):
        line = lines[index]
        if phrases.is_divider(line):
            return index
        if index < contact and _is_speech(line):
            break
        if sender.is_named_by(line):
            return index - bool(index and phrases.is_divider(lines[index - 1]))
        if not line and titles_only and start is None:
            start = index
        elif line and index < contact:
            titles_only = titles_only and _is_title(line)
            # Without the name, a lone word is likelier to be "Thanks" than a firm.
            if titles_only and " " in line and (start is None or lines[start]):
                start = index
    introduced = start is not None and "".join(lines[:start]).endswith(":")
    return None if introduced else start


def _is_phone(number: str) -> bool:
    """A date is none, and nor is a chain of jumps such as 33-55-75-57."""
    return sum(map(str.isdigit, number)) >= 7 and not _NO_PHONE.fullmatch(number)


def _is_speech(line: str) -> bool:
    return len(line) > _LONGEST or phrases.could_be_move(line) or bool(_SENTENCE_END.search(line))


def _is_title(line: str) -> bool:
    """Whether the line is capitalised like a name, a firm or a street, and unlike a sentence."""
    words = _NAME_PART.findall(line)
    if not words or words[0].islower() or _SENTENCE_END.search(line):
        return False
    small = [word for word in words if word.islower()]
    return all(len(word) <= 3 for word in small) and 2 * len(small) < len(words)
