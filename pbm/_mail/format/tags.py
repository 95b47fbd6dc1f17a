"""What a token looks like in a mail, so that it can be found, or blotted like a password."""

import re

#: Crockford's base 32, which has too few vowels to spell a word.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
#: Starts the line of each letter that a quote brings back.
LABEL = "Ref:"
#: With a code after it, the Subject of the mail that a client's Unsubscribe button sends.
UNSUBSCRIBE = "unsubscribe"

_RELEASE_1_0 = "[0-9a-f]{0,8}-[0-9a-f]{16}-[0-9a-f]{10}"
#: No digit stands before it. Its first digit comes before that test, since a search is several
#: times quicker for a pattern that starts with a plain set of characters.
_TAG = re.compile(
    "[0-9](?<![0-9]{2})[0-9]{0,8}-[0-9]{1,9}-" + f"(?i:[{ALPHABET}]{{32}}|{_RELEASE_1_0})", re.ASCII
)
_LABELLED = re.compile(rf"(?i:{LABEL} ?)?\[?{_TAG.pattern}\]?", _TAG.flags)
#: The most tags that are read, as each needs its signature checked.
_MOST = 20


def tags_in(text: str) -> tuple[str, ...]:
    """The first few, in order. Only `outbound/tokens.py` can tell whether they are ours."""
    return tuple(dict.fromkeys(tag.lower() for tag in _TAG.findall(text)))[:_MOST]


def unsubscribe_code(subject: str) -> str:
    found = re.fullmatch(f"{UNSUBSCRIBE}[ +]([0-9a-f]{{64}})", subject.lower())
    return found[1] if found else ""


def blot(text: str) -> str:
    return _TAG.sub("*****", text)


def remove(text: str) -> str:
    """The text without its tags and their labels."""
    return _LABELLED.sub("", text)
