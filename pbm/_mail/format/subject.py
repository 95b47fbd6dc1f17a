"""A Subject without what clients and gateways put around it."""

import re
from typing import NamedTuple

from pbm._text import plain

_WARNING = r"(?:ext|extern\w{0,3}|spam|suspected|suspicious|possible|junk|bulk|caution|warning)"
_TAG = re.compile(
    r"(?:\[[^\[\]]{0,60}\]|\{[^{}]{0,60}\}|\([^()]{0,60}\)|<[^<>]{0,60}>|【[^】]{0,60}】"
    rf"|\*{{1,9}}[^*]{{1,60}}\*{{1,9}}|{_WARNING}(?: (?:e-?mail|mail|sender|message|spam))? ?:)"
    r"[ :-]*",
    re.IGNORECASE,
)
_LAST_TAG = re.compile(rf" \[{_WARNING}(?: [\w -]{{1,30}})?\]$", re.IGNORECASE)
# No command has a colon in its first word, so any language's prefix is known by its shape.
_PREFIX = re.compile(
    r"(trả lời|chuyển tiếp|إعادة توجيه|[^\s:\[(]{1,24})(?: ?[\[(]\d{1,4}[\])])? ?: ?",
    re.IGNORECASE,
)
_FORWARD = re.compile(
    r"fwd?|forward|wg|tr|rv|enc|reenv|i|vb|vl|vid|doorst|pd|[iİ]lt|fs|trs|továbbítás|πρθ"
    r"|пересл\w*|转发|轉寄|轉發|転送|전달|הועבר|إعادة توجيه|chuyển tiếp|ส่งต่อ",
    re.IGNORECASE,
)
_BRACKETED_FORWARD = re.compile(r"\[(fwd?:.*)\]", re.IGNORECASE)


class Subject(NamedTuple):
    text: str
    prefixed: bool
    forwarded: bool


def read_subject(decoded: str) -> Subject:
    text = _LAST_TAG.sub("", plain(decoded))
    prefixes = []
    while True:
        if whole := _BRACKETED_FORWARD.fullmatch(text):
            text = whole[1]
        found = _TAG.match(text)
        if not found and (found := _PREFIX.match(text)):
            prefixes.append(found[1].rstrip("."))
        if not found:
            forwarded = bool(prefixes and _FORWARD.fullmatch(prefixes[0]))
            return Subject(text.strip(), bool(prefixes), forwarded)
        text = text[found.end() :]
