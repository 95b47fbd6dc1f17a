"""The lines that clients add to a reply, known by their shape and, failing that, their words.

Every function takes lines that have been through `plain`.
"""

import re
from collections.abc import Sequence

from pbm._text import plain

#: No client's line is longer, so nothing longer is searched.
LONGEST = 300
ATTRIBUTION_ENDS = (":", "--")


def any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_ADDRESS = re.compile(r"\w@[\w.-]+\w")
_BRACKETED_ADDRESS = re.compile(r"\w@[\w.-]+ ?[>\])]|<\S{1,64}@")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_CLOCK = re.compile(r"(?<![\d.])\d\d?(?:[:.h]| h )\d\d(?![\d.])|\d:\d\d")
_WROTE = any_case(
    r"\b(?:wrote|writes|quoting|schrieb|écrit|escribió|escreveu|escriure|scritto|schreef|skrev"
    r"|kirjoitti|napisał|pisze|napsal|napísal|írta|scris|yazd\u0131|menulis|viết|έγραψε|написал|пишет"
    r"|писал|пише|כתב|كتب)|写道|寫道|작성|書きました|のメール|เขียนว่า"
)
_OUR_NAME = re.compile(r"\bpbm\b")
_PERSONAL = any_case(r"\b(?:i|you|we|he|she|they|ich|du|je|tu|vous)\b|[?!]")

#: A full stop that ends a sentence. That of "Jan." or "5." may be inside a folded attribution.
_SENTENCE_END = re.compile(r"(?:[:h]\d\d|[^\W\d]{6}|\d[ap]m)\.$|[!?]$")

_FIELD = re.compile(r"\*?((?:[^\W\d]|[ -]){1,25}?) ?\*?:(?!//)")
_FIRST_FIELD = any_case(
    "from|date|sent|to|subject|von|gesendet|de|da|van|från|fra|frá|od|lähettäjä|feladó|kimden|dari"
    "|de la|từ|от|от кого|від|από|מאת|من|จาก|发件人|寄件者|寄件人|差出人|送信元|보낸 ?사람"
)
_RULE = re.compile(r"[-_=]{8,}|-{4,}[^-]{4,60}-{4,}")
_DIVIDER = re.compile(r"[-_=*~+#\u2500-\u257f]{2,}|(?:[-*~] ){2,}[-*~]|-")
_MOVE = re.compile(r"(?=\S*\d)[^\s@:]{1,60}")
_NUMBER = re.compile(r"[+(0][\d()./-]{6,}|\d{5,}|www\..*")
#: Clients fold at 72 to 78 columns, so a folded line is seldom shorter than this.
_FOLDED = 55
_FORWARDED = (
    "forwarded message|forwarded by|weitergeleitete[nr]? nachricht|message (?:transféré|réexpédié)"
    "|mensaje reenviado|mensagem (?:re)?encaminhada|messaggio inoltrato|doorgestuurd bericht"
    "|vidarebefordrat|videresendt|пересылаемое сообщение|пересланное сообщение|转发|転送"
)
_FORWARD_LINE = any_case(
    rf"-{{2,}}[\w ]{{0,12}}(?:{_FORWARDED}).{{0,80}}-{{2,}}"
    rf"|(?:begin|anfang der|début du|inicio del|início da|inizio) (?:{_FORWARDED}) ?:"
)
_ORIGINAL_LINE = any_case(
    r"-{2,} ?(?:(?:original|reply) ?(?:message|mail|nachricht)|ursprüngliche nachricht"
    r"|message d'origine|(?:mensaje|mensagem|message) original|messaggio originale"
    r"|oorspronkelijk bericht|исходное сообщение|原始邮件|元のメッセージ"
    r"|ursprungligt meddelande|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti"
    r"|oryginalna wiadomość|původní zpráva|eredeti üzenet|orijinal mesaj"
    r"|원본 ?(?:이메일|메시지)) ?-{2,}"
)

_LINK = re.compile(r"[<(\[]?https?://\S+")
_CLAUSE_END = re.compile(r"[,;!?]|\. | -+ | \(")
_DEVICE = any_case(
    "iphone|ipad|android|samsung|galaxy|huawei|xiaomi|pixel|xperia|blackberry|phone|mobile|tablet"
    "|outlook|yahoo|proton|gmail|aol|gmx|windows|k-9|thunderbird|sparrow|spark|mail app|ios"
    r"|mobil|handy|m[oó]vil|celular|cellulare|tel[eé]fo|téléphone|\Bmail\b|\bmail for|\Bapp\b"
)
_MY_BRAND = re.compile(r"Sent from my(?: [A-Z0-9][\w-]*){1,3}\.?")
_EXCUSE = any_case(r"typo|brev|brief|spelling|autocorrect|errors|tippfehler|kürze|fautes")
_SLOGAN = any_case(r"(?:yahoo|aol|gmx|proton) ?mail ?: ?\w[^.!?]{5,60}")
_SENT = any_case(
    r"^(?:sent (?:from|with|via|using)|get outlook|envoyé|enviad[oa]|inviato|verzonden|verstuurd"
    r"|gesendet|skickat|sendt|lähetetty|wysłane|odesláno|trimis|dikirim|отправлено|надіслано"
    r"|στάλθηκε|נשלח|أُ?رسل|发自|從我的|(?:obtener|obter|télécharger|obtenir|scarica) outlook)"
    r"|^(?:von|mit|diese \S+ wurde) .* gesendet\.?$|^outlook für .* beziehen$"
    r"|(?:から送信|보냄|gönderildi|küldve)$"
)
_PICTURE = re.compile(r"\[(?:cid|image):[^\]]*\]|<[\w.-]+\.(?:png|jpe?g|gif)>|\ufffc")


def with_our_name(lines: list[str], club: str) -> list[str]:
    """With "pbm" for the club's name, which may be long, or look like a date or like talk."""
    if not (club := plain(club)):
        return lines
    name = re.compile(rf"(?<![\w@.]){re.escape(club)}(?![\w@])")
    return [name.sub("pbm", line) for line in lines]


def attribution_length(lines: Sequence[str], above_quote: bool) -> int:
    """How many of the last lines say "On Friday, somebody wrote:".

    With no marked quote below it, only an unmistakable one counts.
    """
    length = 1
    for longer in range(2, min(len(lines), 3) + 1):
        top, rest = lines[-longer], " ".join(lines[1 - longer :])
        if len(top) > LONGEST or (len(top) < 25 and not _BRACKETED_ADDRESS.search(top)):
            break
        if _SENTENCE_END.search(top) or (_PERSONAL.search(top) and not _CLOCK.search(top)):
            break
        # A line belongs to a wrapped attribution only if it holds a piece that the rest lacks.
        dated = _DATE.search(top) and not _DATE.search(rest) and _CLOCK.search(f"{top} {rest}")
        if dated or (_BRACKETED_ADDRESS.search(top) and not _ADDRESS.search(rest)):
            length = longer
    return length if _is_attribution(" ".join(lines[-length:]), above_quote) else 0


def _is_attribution(line: str, above_quote: bool) -> bool:
    if len(line) > LONGEST:
        return False
    dated = bool(_DATE.search(line))
    stamped = dated and bool(_CLOCK.search(line))
    addressed, wrote = bool(_BRACKETED_ADDRESS.search(line)), bool(_WROTE.search(line))
    if not line.endswith(ATTRIBUTION_ENDS):
        return stamped and addressed and (above_quote or (wrote and not _PERSONAL.search(line)))
    # Our own name stands in for the verb of a language that is not listed.
    cites = wrote or bool(_OUR_NAME.search(line))
    if stamped and (addressed or cites):
        return True
    if _PERSONAL.search(line):
        return above_quote and line.lower() == "you wrote:"
    if not above_quote:
        return addressed and wrote
    return addressed or (cites and (dated or line.count(" ") < 5))


def opens_headers(lines: Sequence[str]) -> bool:
    """Whether these lines begin with the From, Sent, To and Subject of a quoted mail."""
    first = _FIELD.match(lines[0])
    if first is None:
        return False
    if not any(lines[1:6:2]):  # Some clients make a paragraph of each field.
        lines = lines[::2]
    labelled: dict[str, str] = {}
    wrapped = False
    for line in lines:
        field = _FIELD.match(line)
        if not line or (field[1] in labelled if field else wrapped):
            break
        wrapped = field is None
        if field:
            labelled[field[1]] = line[:LONGEST]
    fields = list(labelled.values())
    addressed = any(_ADDRESS.search(field) for field in fields)
    stamped = any(_DATE.search(field) and _CLOCK.search(field) for field in fields)
    if _FIRST_FIELD.fullmatch(first[1]):
        return len(fields) + addressed + stamped >= 4 and (addressed or stamped)
    if len(fields) < 4 or not stamped:
        return False
    return bool(_ADDRESS.search(fields[0]) or _BRACKETED_ADDRESS.search(fields[1]))


def opens_short_headers(lines: Sequence[str]) -> bool:
    """Whether these lines begin with the sender of a quoted mail, and little else.

    Outlook puts a rule above it. Notes puts the time below it, and labels neither.
    """
    if not is_rule(lines[0]):
        sender, time, *_ = *lines, ""
        stamped = len(time) <= 25 and _DATE.search(time) and _CLOCK.search(time)
        return bool(stamped and sender.endswith(">") and _BRACKETED_ADDRESS.search(sender))
    first, second, *_ = *filter(None, lines[1:]), "", ""
    field = _FIELD.match(first)
    if not (field and _FIRST_FIELD.fullmatch(field[1])):
        return False
    dated = _FIELD.match(second) and _DATE.search(second)
    return bool(_BRACKETED_ADDRESS.search(first) or _OUR_NAME.search(first) or dated)


def could_be_move(line: str) -> bool:
    """One word with a digit in it. No game checks it, so it is only a hint."""
    return bool(_MOVE.fullmatch(line)) and not _NUMBER.fullmatch(line)


def runs_on(line: str) -> bool:
    """Whether the line seems to have been folded in the middle of a sentence."""
    return len(line) >= _FOLDED and not line.endswith((".", "!", "?", ":", "=", ">", "]", "*"))


def is_divider(line: str) -> bool:
    return _DIVIDER.fullmatch(line) is not None


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def announces_forward(line: str) -> bool:
    return _FORWARD_LINE.fullmatch(line) is not None


def announces_original(line: str) -> bool:
    return _ORIGINAL_LINE.fullmatch(line) is not None


def is_filler(line: str) -> bool:
    """Whether this is "Sent from my phone", or what stands in for a picture."""
    if len(line) > LONGEST:
        return False
    words = _LINK.sub("", line).strip()
    if _PICTURE.fullmatch(line) or _SLOGAN.fullmatch(words):
        return True
    if not _SENT.search(words):
        return False
    clause, *more = _CLAUSE_END.split(words, maxsplit=1)
    rest = "".join(more).strip()
    if clause.count(" ") > 10 or _PERSONAL.search(clause):
        return False
    # As in "Sent from my Verizon, Samsung Galaxy smartphone".
    brands = rest[:1].isupper() and _DEVICE.search(rest) and rest.count(" ") < 4
    linked = words != line and clause.count(" ") < 5
    named = linked or _DEVICE.search(clause) or _MY_BRAND.fullmatch(clause)
    return bool(brands or (named and (not rest or _EXCUSE.search(rest))))
