"""A signature that nothing marks, known by the sender's own name, address and phone number."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pbm._address_syntax import mailbox_of
from pbm._mail.format import phrases
from pbm._mail.format.phrases import any_case

_SIGN_BETWEEN = re.compile(r" ?[|•·,;] ?| (?:-|//?) ")
_SEPARATOR = re.compile(rf"{_SIGN_BETWEEN.pattern}| (?=\w{{1,9}}: )")
#: As in "M +44", "Tel. 020", "Direct line: 020", or a picture of a telephone.
_LABEL = (
    r"(?:(?:\w{1,12}[ -])?\w{1,12}(?:\.? ?:|\.)|\(?[a-z]\)?"
    r"|tel|phone|mobile?|cell|fax|e-?mail|\W{1,2})"
)
_LINK_TARGET = re.compile(r" ?<(?:mailto|tel|https?):[^<>]*>")
_PHONE = any_case(
    rf"(?:{_LABEL} ?)?([+(]{{0,2}}\d[\d ()./-]{{5,24}}\d)(?: ?(?:x|ext\.?) ?\d+| ?\(\w+\))?"
)
_NO_PHONE = re.compile(r"\d\d?[./-]\d\d?[./-]\d{2,4}|\d{4}-\d\d-\d\d|[1-9]\d(?:[- ]+[1-9]\d)+")
_ADDRESS = any_case(rf"(?:{_LABEL} ?)??<?([\w.+'-]+@[\w.-]+\w)>?")
#: Any address or number, with one word of any kind before it.
_ANY_CONTACT = re.compile(r"(?:\S{1,12} )?(?:[\w.+'-]+@[\w.-]+|www\.\S+|(\+?\d[\d ()./-]{5,24}\d))")
_NAME_PART = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_END = re.compile(r"[!?:]$|\b[a-z]+\.$")
_LEADS_ON = re.compile(r"(?::|\b(?:to|at|on|is|are))$")
_PERSONAL = any_case(r"\b(?:my|me|mine|our|your?)\b")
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
        if "@" in field or any(map(str.isdigit, field)):
            return False
        words = _NAME_PART.findall(field)
        own = [word.lower() in known for word in words[:3]]
        return sum(own) > 1 or (own[:1] == [True] and (len(own) == 1 or _is_title(field)))

    def is_reached_by(self, line: str) -> bool:
        """Whether the line, or one field of it, is only a phone number or the sender's address."""
        shown = _LINK_TARGET.sub("", line[: phrases.LONGEST]).replace("*", "")
        for field in _SEPARATOR.split(shown):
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
        elif _is_any_contact(line):
            start = _from_name(lines, _block_above(lines, index)[1:], sender)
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
    block = _block_above(lines, contact)
    start = _from_name(lines, block, sender)
    if start is not None:
        return start
    if _is_in_sentence(lines[contact]):
        return None
    start = _from_titles(lines, block, sender)
    before = " ".join(lines[max(start - 3, 0) : start]).rstrip() if start else ""
    return None if _LEADS_ON.search(before) else start


def _is_in_sentence(line: str) -> bool:
    """Whether more stands beside a number or an address than labels and titles."""
    shown = _LINK_TARGET.sub("", line[: phrases.LONGEST])
    for field in _SIGN_BETWEEN.split(shown):
        # Words with a digit, a dot or an @ inside are the contacts themselves.
        words = re.sub(r"\S*(?:[\d@]|\w\.\w)\S*", "\n", field)
        for phrase in (each.strip(" :") for each in words.split("\n")):
            parts = _NAME_PART.findall(phrase)
            runs_on = len(parts) > 2 and (parts[-1].islower() or not _is_title(phrase))
            if runs_on or _PERSONAL.search(phrase):
                return True
    return False


def _block_above(lines: Sequence[str], contact: int) -> list[int]:
    """That line and those above it, upwards, as far as the last sentence."""
    above = range(contact - 1, max(contact - _MOST_LINES, -1), -1)
    return [contact, *takewhile(lambda index: not _is_speech(lines[index]), above)]


def _from_name(lines: Sequence[str], upwards: list[int], sender: Sender) -> int | None:
    """The divider, or the topmost line with the sender's name in the last paragraph to have it."""
    start = None
    for index in upwards:
        if phrases.is_divider(lines[index]):
            return index
        # One word that opens the mail and stands apart may answer "What is your name?".
        answer = index == 0 and " " not in lines[0] and not any(lines[1:2])
        if sender.is_named_by(lines[index]) and not answer:
            start = index
        elif start is not None and not _is_title(lines[index]):
            break
    return start


def _from_titles(lines: Sequence[str], upwards: list[int], sender: Sender) -> int | None:
    """With no name to go by, the start of the paragraph, as far as it reads like a letterhead."""
    contact, *above = upwards
    first, *fields = _SEPARATOR.split(lines[contact])
    more_contacts = any(map(sender.is_reached_by, lines[contact + 1 : contact + 2]))
    start = contact if more_contacts or (fields and _is_title(first)) else None
    for index in above:
        if not lines[index]:
            return index
        if not _is_title(lines[index]):
            break
        if " " in lines[index]:  # a lone word is likelier to be "Thanks" than a firm
            start = index
    return start


def _is_any_contact(line: str) -> bool:
    found = _ANY_CONTACT.fullmatch(line)
    return found is not None and (not found[1] or _is_phone(found[1]))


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
