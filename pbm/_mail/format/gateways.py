"""What a company's gateway adds to a mail: a banner above the text, and a notice below it.

Each is known by its place, and by having several of the terms that such texts are made of.
"""

import re
from collections.abc import Sequence

from pbm._mail.format import phrases
from pbm._mail.format.phrases import any_case

_LEVEL = (
    r"(?:un)?(?:classified|restricted)|(?:non-)?(?:confidential|business)|internal(?: use)?"
    r"(?: only)?|intern|interne|public|general|(?:un)?official(?:[-: ]+sensitive)?"
    r"|vertraulich|external"
)
_LABEL = any_case(
    r"\W{0,9}(?:(?:[a-z]+ ){0,2}(?:classification|sensitivity|marking|klassifizierung)"
    r" ?: ?[^.!?]{1,50}"
    rf"|classified as [^.!?]{{1,40}}|sec=[\w: -]{{1,30}}|c\d ?- ?(?:{_LEVEL}))\W{{0,9}}"
)
_BARE_LABEL = any_case(
    rf"\W{{0,9}}(?:(?-i:[A-Z]\w+ ){{1,3}}[-|] )?(?:{_LEVEL})"
    r"(?: (?:e-?mail|sender|message))?\W{0,9}"
)
_BANNER_TERMS = [
    any_case(term)
    for term in (
        r"^\W{0,9}(?:caution|warning|attention|achtung|vorsicht|let op|precauci|attenzione)"
        r"|use caution",
        r"outside|extern|außerhalb|extérieur|fuera de|buiten|estern|first time|often get",
        r"\be-?mail|\bmail\b|\bmessage|nachricht|courriel|correo|mensaje|bericht|messaggio",
        r"organi[sz]a|company|university|unternehmen|entreprise|empresa",
        r"\blinks?\b|\bliens?\b|enlaces|learn why|click|klic?k|cliqu",
        r"attachment|\bfiles\b|anh[aä]ng|pièces? jointe|adjunto|bijlage|allegat",
        r"sender|absender|expéditeur|remitente|afzender|mittente|phishing|get email from",
    )
]
_FENCE = re.compile(r"\w*Banner(Start|End)")

_THIS_MAIL = any_case(
    r"\b(?:this|diese|ce|cet|est[ea]|dit|deze|quest[oa]|denn[ae]|detta|il presente) "
    r"(?:electronic )?(?:e-?mail|mail|messag|communication|transmission|nachricht|courriel"
    r"|mensa[jg]e|correo|bericht|meddelande)"
)
_NOTICE_TERMS = [
    any_case(term)
    for term in (
        r"confiden|vertraulich|vertrouwelijk|riservat|konfidenti",
        r"privileg|legally|rechtlich|disclaimer",
        r"addressee|recipient|destinat[aá]|empfänger|adressat|geadresseerde|mottagare",
        r"in error|by mistake|irrtümlich|par erreur|por (?:error|engano)|per errore|abusievelijk",
        r"\bdelete|destroy|löschen|vernichten|détruire|supprim|elimin|verwijder|cancell",
        r"prohibit|prohibid|unauthori[sz]ed|nicht gestattet|interdit|vietat|liability",
        r"(?:intended|meant) (?:only|solely|for)|exclusiv|notify",
        r"registered (?:in|office)|sitz der gesellschaft|company (?:no|number|limited)",
        r"(?:\bno\.?|number|\bhrb|\bvat) ?:? ?\d{4}",
        r"\b(?:ltd|limited|gmbh|plc|llp|inc)\b",
        r"(?:views|opinions) (?:expressed|presented)",
        r"necessarily|monitor",
        r"of the (?:author|sender|company|individual)",
        r"registered office|geschäftsführ|amtsgericht|registergericht",
    )
]
_SCANNED = any_case(
    r"(?:scanned|checked)\b.{0,60}(?:virus|malware|spam|security)|vir(?:us|en)[- ]?fre[ei]"
    r"|auf viren|virus.{0,40}(?:found|checked|scanned)|absence de virus|libre de virus"
    r"|consider the environment|before printing"
)
_NOTICE_HEADING = any_case(r"\W*(?:\w+ )?(?:disclaimer|notice|hinweis|avertissement|aviso)\W*")
#: A company's notice never says "I", so a text that does is the sender's own.
_FIRST_PERSON = any_case(r"\b(?:i|me|my|ich|je)\b(?!\.\w)")
_MOST_LINES = 12


def is_label(line: str) -> bool:
    """Whether this is a mark such as "Classification: Internal"."""
    return len(line) <= phrases.LONGEST and _LABEL.fullmatch(line) is not None


def banner_length(lines: Sequence[str]) -> int:
    """How many of the first lines are banners, with the blank lines and rules around them."""
    at = end = 0
    while at < min(len(lines), 3 * _MOST_LINES):
        if not lines[at] or phrases.is_divider(lines[at]):
            at += 1
            end = at if end else 0
        elif length := _first_banner(lines[at:]):
            at = end = at + length
        else:
            break
    return end


def _first_banner(lines: Sequence[str]) -> int:
    # A bare word such as "General" could be all that somebody wanted to say.
    may_be_all = lines[0].isalpha() and not lines[0].isupper() and not any(lines[1:])
    if is_label(lines[0]) or (_BARE_LABEL.fullmatch(lines[0]) and not may_be_all):
        return 1
    fences = [index for index, line in enumerate(lines[:40]) if _FENCE.fullmatch(line)]
    if len(fences) > 1 and fences[0] == 0:
        return fences[1] + 1
    length = 0
    for line in lines[:_MOST_LINES]:
        wrapped = length and phrases.runs_on(lines[length - 1])
        if phrases.could_be_move(line) or _FIRST_PERSON.search(line):
            break
        if not (line and (wrapped or _count(_BANNER_TERMS, line))):
            break
        length += 1
    text = " ".join(lines[:length])
    warns = any(term.search(text) for term in _BANNER_TERMS[:2])
    return length if warns and _count(_BANNER_TERMS, text) >= 3 else 0


def notice_start(lines: Sequence[str]) -> int:
    """Where a disclaimer or a virus scanner's note begins, or else the number of lines."""
    for index, line in enumerate(lines):
        if has_notice_terms(line) and _is_notice(lines[index : index + _MOST_LINES]):
            # Its first line may have none of the terms, and a heading may stand above.
            while index and lines[index][:1].islower() and phrases.runs_on(lines[index - 1]):
                index -= 1
            while index and _is_blank_or_heading(lines[index - 1]):
                index -= 1
            return index
    return len(lines)


def has_notice_terms(line: str) -> bool:
    line = line[: phrases.LONGEST]
    return bool(_THIS_MAIL.search(line) or _SCANNED.search(line) or _count(_NOTICE_TERMS, line))


def _is_notice(lines: Sequence[str]) -> bool:
    paragraph = lines[: lines.index("")] if "" in lines else lines
    text = " ".join(line[: 3 * phrases.LONGEST] for line in paragraph)
    if _FIRST_PERSON.search(text):
        return False
    about_this_mail = bool(_THIS_MAIL.search(text))
    if _SCANNED.search(text):
        return about_this_mail or "www." in text or "://" in text
    return _count(_NOTICE_TERMS, text) + about_this_mail >= 3


def _is_blank_or_heading(line: str) -> bool:
    return not line or phrases.is_divider(line) or bool(_NOTICE_HEADING.fullmatch(line[:80]))


def _count(terms: Sequence[re.Pattern[str]], text: str) -> int:
    return sum(1 for term in terms if term.search(text))
