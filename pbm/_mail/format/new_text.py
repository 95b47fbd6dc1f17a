"""What the sender newly wrote: a body without all that clients and gateways put around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbm._mail.format import gateways, limits, phrases
from pbm._mail.format.body import Body, has_two_forms, read_body
from pbm._mail.format.parts import Part
from pbm._mail.format.quotes import Passage, Place, unquoted
from pbm._mail.format.signatures import Sender, is_postscript, signature_span
from pbm._text import plain
from pbm._views.quote_markers import CLOSING

_EMPHASISED = re.compile(r"\A\s*(\*{1,3}|_{1,2}|`)([^\W_]\S*?)\1(?=[ \t]*$)", re.MULTILINE)
_NO_LETTER = re.compile(r"https?://\S+|mailto:\S+|[\W_]")
#: One short line with no link, address or long number, perhaps with a name below it.
_ASIDE = re.compile(r"(?!.*(?:://|www\.|@|\d{3})).{1,60}(?:\n+\w+)?")


class NewText(NamedTuple):
    #: What stands above, between and below the quotes.
    passages: Sequence[str] = ()
    forwarded: bool = False
    #: There is writing, and all of it comes after a quote.
    below_quote: bool = False
    #: The body with its quotes still in.
    whole: str = ""


def read_new_text(mail: Part, sender: Sender, club: str) -> NewText:
    """Read from the HTML part where the text part agrees with it, and else from the text part.

    Only the HTML has the client's marks for the signature and the quote, and the true lines.
    """
    written = _read(read_body(mail), sender, club)
    if _is_bare_move(written) or not has_two_forms(mail):
        return written
    try:
        page = read_body(mail, prefer_html=True)
        marked = _read(page, sender, club)
    except limits.PastLimit:
        return written
    if not _forms_agree(written, marked, page.signature):
        return written
    return marked._replace(forwarded=written.forwarded or marked.forwarded, whole=written.whole)


def _is_bare_move(written: NewText) -> bool:
    """The HTML, which quotes every button and is slow to read, could then take nothing away.

    A client that marks each line of its quote does not run the writer's lines together.
    """
    is_move = len(written.passages) == 1 and phrases.could_be_move(written.passages[0])
    return is_move and f"\n> {CLOSING}" in written.whole


def _forms_agree(written: NewText, marked: NewText, signature: str) -> bool:
    """Whether `marked` starts as `written` does, and at most leaves some of its lines out."""
    letters, signed = _letters("\n".join(written.passages)), _letters(signature)
    if not marked.passages:
        return bool(letters) and letters in signed
    if len(marked.passages) < len(written.passages):
        return False
    opening = marked.passages[0].partition("\n")[0].strip()
    top = "".join(written.passages[:1])
    if phrases.could_be_move(opening) and opening not in "".join(top.split()):
        return False
    at = 0
    for line in filter(None, map(_letters, "\n".join(marked.passages).split("\n"))):
        found = letters.find(line, at)
        if found < 0 or (not at and letters[:found] not in signed):
            return False
        at = found + len(line)
    return at > 0 or not letters


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", text)


def _read(body: Body, sender: Sender, club: str) -> NewText:
    found, forwarded = unquoted(body.text, club)
    passages = [own for each in found if (own := _without_additions(each, sender)).lines]
    if len(passages) > 1 and _is_footer(passages[-1], passages[0]):
        passages.pop()
    texts = ["\n".join(passage.lines) for passage in passages] or _typed_into(body.signature)
    if texts and (pretty := _EMPHASISED.match(texts[0])) and phrases.could_be_move(pretty[2]):
        texts[0] = pretty[2] + texts[0][pretty.end() :]
    below_quote = bool(passages) and passages[0].place is not Place.TOP
    return NewText(texts, forwarded, below_quote, body.text)


def _without_additions(passage: Passage, sender: Sender) -> Passage:
    lines = [plain(line[: 3 * phrases.LONGEST]) for line in passage.lines]
    start = gateways.banner_length(lines)
    # A classification is often repeated at the foot.
    banner, lines = set(filter(None, lines[:start])), lines[start:]
    lines = lines[: gateways.notice_start(lines)]
    signature = signature_span(lines, sender)
    own = [
        passage.lines[start + index]
        for index, line in enumerate(lines)
        if not (index in signature or line in banner or gateways.is_label(line))
    ]
    text = "\n".join(own).strip("\n")
    return Passage(text.split("\n") if text else [], passage.place)


def _is_footer(last: Passage, first: Passage) -> bool:
    """Somebody who writes above a whole letter of ours seldom scrolls down to write below it."""
    if first.place is not Place.TOP or last.place is not Place.BELOW_LETTER:
        return False
    opening = plain(last.lines[0])
    only_greeted = len(first.lines) == 1 and first.lines[0].endswith(",")
    aside = _ASIDE.fullmatch("\n".join(last.lines)) and not gateways.has_notice_terms(opening)
    return not (only_greeted or aside or is_postscript(opening) or phrases.could_be_move(opening))


def _typed_into(signature: str) -> list[str]:
    """On a phone, the cursor often lands just inside the block that is marked as the signature."""
    first = signature.strip().partition("\n")[0].strip()
    return [first] if phrases.could_be_move(first) or re.fullmatch("[a-z]+", first) else []
