"""What each line of a reply is: a move, a command, a plan, a note, or only words.

Prose and signatures start like commands too, so the rest of a line must bear its verb out.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from pbm._accounts import users
from pbm._accounts.preferences import SWITCHES
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._matches import words as servers_words
from pbm._text import plain
from pbm._tournaments import tournaments
from pbm._vocabulary import has, is_a, is_only, is_sentence, number_of, starts_with
from pbm.boards._registry import game_name
from pbm.commands._mail import grammar, help, move
from pbm.commands._mail.replies import commands, finding_moves
from pbm.commands._mail.replies.finding_moves import Legal, Unplayable, is_notation
from pbm.commands._mail.replies.reply import Reply
from pbm.commands._mail.table import Call, spelling_at

#: The lines below one of these are its text.
WITH_BODY = ("message", "report", "broadcast", "multiple", "moderate", "import")
#: These cannot be undone, and each is also a word of talk or of a footer.
_FINAL = ("resign", "accept", "decline", "withdraw", "confirm", "broadcast")
#: A mail program folds a sentence only after a line of about this length.
_FOLDED_AT = 55
_LONGEST_COMMAND = 200
#: Past so many lines, only what is private is still looked for.
_MOST_SEARCHED = 100
_MARKER = re.compile(
    r"(chat|report|(?:private |my )?notes?(?: to self)?)(?:$|([:,!]) ?| )(.*)", re.I
)
_POSTSCRIPT = re.compile(r"^p\.?s\b[.:]* ", re.IGNORECASE)


class Kind(Enum):
    WORDS = auto()
    MOVE = auto()
    #: A word in place of a move, such as "propose".
    ACT = auto()
    PLAN = auto()
    NOTE = auto()
    CHAT = auto()
    REPORT = auto()
    COMMAND = auto()
    #: It cannot be undone, and does not stand where it is surely meant.
    FINAL = auto()
    #: It may be a private note, or talk.
    UNCLEAR = auto()


@frozen
class Part:
    #: Of its first line. Empty lines are not counted.
    number: int
    kind: Kind
    #: Without manners, and without a word such as "note" that only marks it.
    text: str
    #: The lines below it, if they belong to it.
    body: str = ""
    call: Call | None = None

    @property
    def whole(self) -> str:
        return f"{self.text}\n{self.body}".strip()


def numbered(text: str) -> list[tuple[int, str]]:
    """An empty line has the number of the line above it."""
    found, number = [], 0
    for line in text.split("\n"):
        number += bool(plain(line))
        found.append((number, line))
    return found


def parts_of(reply: Reply, lines: Iterable[tuple[int, str]]) -> list[Part]:
    parts: list[Part] = []
    above, count, opens, in_signature = "", 0, True, False
    for number, typed in lines:
        line, last = plain(typed), parts[-1] if parts else None
        part = Part(number, Kind.WORDS, typed.rstrip())
        is_folded = len(above) >= _FOLDED_AT and not above.endswith((".", "!", "?"))
        if last and _takes_all_below(last):
            parts[-1] = replace(last, body=f"{last.body}{typed}\n")
            continue
        if line and not (opens and only_greets(line)):
            part = _private(reply, part, line, in_signature) or part
            if part.kind is Kind.WORDS and not (in_signature or count >= _MOST_SEARCHED):
                found = _deed(reply, number, line, first=not count, opens=opens)
                goes_on = is_folded and last and last.kind is Kind.WORDS
                part = found if found and not goes_on else part
            in_signature |= reply.request.mail.below_quote or (not opens and reply.is_signed(line))
            opens = False
        if last and line and part.kind is Kind.WORDS and _goes_on(reply, last, above, line):
            parts[-1] = replace(last, text=f"{last.text} {line}")
        else:
            parts.append(part)
        above, count = line, count + bool(line)
    return parts


def words_of(parts: Iterable[Part]) -> str:
    words = "\n".join(part.text for part in parts if part.kind is Kind.WORDS)
    return re.sub("\n{3,}", "\n\n", words).strip("\n")


def only_greets(line: str) -> bool:
    """As "Hi Bob," does, and "Hi, undo" and "Hi c3o/" do not."""
    if not is_only(line, "salutation") or any(map(str.isdigit, line)):
        return False
    bare = without_manners(line)
    return not (_names_verb(bare) or move.is_servers_word(bare))


def without_manners(line: str) -> str:
    """Of "Hi Bob, undo please!", only "undo" is left."""
    line = _POSTSCRIPT.sub("", line)
    head, *tail = re.split("[,!] ", line, maxsplit=1)
    typed = (tail[0] if tail and is_only(head, "salutation") else line).split()
    whole = len(typed)
    if " ".join(typed[-2:]).lower().rstrip(".!") == "thank you":
        typed.pop()
    for end in (0, -1):
        while typed and is_a(typed[end].strip(",.!?"), "please", "greeting", "thanks"):
            typed.pop(end)
    bare = " ".join(typed)
    return bare.rstrip(",.") if len(typed) < whole else bare.removesuffix(".").rstrip()


def _takes_all_below(part: Part) -> bool:
    if part.call:
        return part.call.verb.name in WITH_BODY
    return part.kind in (Kind.CHAT, Kind.REPORT) or (part.kind is Kind.NOTE and not part.text)


def _goes_on(reply: Reply, last: Part, above: str, line: str) -> bool:
    """Whether the line is the rest of a move of several words, or of what is private."""
    if last.kind is Kind.MOVE and is_notation(line):
        return isinstance(reading_of(reply, f"{last.text} {line}"), Legal)
    if not above or last.kind not in (Kind.PLAN, Kind.NOTE, Kind.UNCLEAR):
        return False
    if last.kind is Kind.PLAN:
        is_open = above.lower().endswith((" if", " then")) or line.lower().startswith("then ")
        return is_open or (len(above) >= _FOLDED_AT and is_notation(line.split()[0]))
    return len(above) >= _FOLDED_AT or above.endswith(",")


def _private(reply: Reply, part: Part, line: str, in_signature: bool) -> Part | None:
    """A plan, or words whose first one says who is to read them."""
    line = _POSTSCRIPT.sub("", line)
    first, _, rest = (bare := without_manners(line)).partition(" ")
    if first.lower() == "if" and _starts_with_move(reply, rest):
        return Part(part.number, Kind.PLAN, bare)
    if first.lower().rstrip(":") == "queue" and (
        servers_words.unmarked(rest) == "off"
        or rest.lower().startswith("if ")
        or _starts_with_move(reply, rest)
    ):
        return Part(part.number, Kind.PLAN, rest)
    if not (found := _MARKER.fullmatch(line)) or isinstance(reading_of(reply, line), Legal):
        return None
    marker, is_set_off, text = found[1].lower(), bool(found[2]) or not found[3], found[3]
    if not is_set_off and starts_with(line, "verb as prose"):
        return None
    if marker in ("chat", "report"):
        if in_signature or (marker == "report" and not is_set_off):
            return None
        return Part(part.number, Kind.CHAT if marker == "chat" else Kind.REPORT, text)
    if has(line, "disclaimer"):
        return None
    is_plain = is_set_off or line[0].islower() or not starts_with(line, "note or prose")
    is_sure = is_plain and (line[0].islower() or not in_signature)
    return Part(part.number, Kind.NOTE if is_sure else Kind.UNCLEAR, text)


def _starts_with_move(reply: Reply, text: str) -> bool:
    """A mistyped one too, since a plan with a slip in it is as private as any."""
    clause = re.split(r",| then\b", text, maxsplit=1, flags=re.IGNORECASE)[0].strip()
    first = clause.partition(" ")[0]
    is_code = is_notation(first) and not re.fullmatch("[0-9]+(?:st|nd|rd|th|am|pm|%)", first)
    reading = reading_of(reply, clause) if clause else None
    return is_code or isinstance(reading, Legal) or bool(reading and not is_sentence(clause))


def _deed(reply: Reply, number: int, line: str, *, first: bool, opens: bool) -> Part | None:
    """A move or a command. A line `opens` the reply if no more than a greeting is above it."""
    if len(line) > _LONGEST_COMMAND:
        return None
    line, bare = line.removesuffix(".").rstrip(), without_manners(line)
    asked = " ".join(word for word in line.split() if not is_a(word.strip(",!"), "please"))
    for typed in dict.fromkeys([line, asked.rstrip(",")]):
        if isinstance(reading_of(reply, typed), Legal):
            return Part(number, Kind.MOVE, typed) if opens or is_notation(typed) else None
    call = _command(reply, bare)
    if call and (said := _for_this_board(reply, call)):
        if call.verb.name == "queue":
            return Part(number, Kind.PLAN, said)
        if isinstance(reading_of(reply, said), Legal):
            return Part(number, Kind.MOVE, said)
        call, first, bare = None, first and bare == line, (line := said)
    word = call.verb.name if call else servers_words.unmarked(bare)
    if call or (reply.match and move.is_servers_word(bare)):
        is_sure = (first and bare == line) if word == "resign" else opens
        if word in _FINAL and not is_sure:
            return Part(number, Kind.FINAL, bare, call=call)
        if call:
            is_meant = opens or call.words or not call.verb.changes or word == "rematch"
            return Part(number, Kind.COMMAND, bare, call=call) if is_meant else None
        if word in ("pass", "swap") or servers_words.taken_at(reply.board, reply.seat, [bare]):
            return Part(number, Kind.MOVE, bare) if opens else None
        return Part(number, Kind.ACT, bare)
    is_attempt = first or (opens and is_notation(line))
    if is_attempt and reading_of(reply, line) and not _names_verb(line):
        return Part(number, Kind.MOVE, line)
    return None


def reading_of(reply: Reply, text: str) -> Legal | Unplayable | None:
    typed = grammar.move_and_turn(text.split())[0] if len(text) <= _LONGEST_COMMAND else ""
    return finding_moves.read(reply.board, reply.seat, typed) if typed and reply.match else None


def _names_verb(line: str) -> bool:
    typed = line.split()
    return bool(spelling_at(typed[bool(typed and game_name(typed[0])) :]))


def _command(reply: Reply, line: str) -> Call | None:
    """Only one that needs no password. The others are read on the first line alone."""
    if not _names_verb(line):
        return None
    try:
        if not (call := commands.command_of(reply, line)):
            return None
        grammar.check_shape(call)
    except Refusal:
        return None
    if call.passwords or call.verb.password_only or call.verb.name in ("multiple", "chat", "note"):
        return None
    return call if _is_borne_out(reply, call) else None


def _is_borne_out(reply: Reply, call: Call) -> bool:
    name, typed = call.verb.name, [word.lower() for word in call.words]
    if name == "help":
        return all(map(help.is_topic, call.words))
    if name == "set":
        return bool(typed) and typed[0] in (*SWITCHES, "mail", "block", "unblock", "timezone")
    if name == "vacation":
        first = typed[0]
        is_time = first[0].isdigit() or first in ("off", "until", "from") or number_of(first)
        return bool(is_time) and not is_sentence(" ".join(typed))
    if name in ("move", "submit", "queue"):
        return is_notation(typed[0]) or typed[0] == "if" or move.is_servers_word(" ".join(typed))
    known = {word for each in call.verb.examples for word in each.split()}
    return all(
        word in known
        or re.search("[0-9@]", word)
        or game_name(word)
        or users.find(reply.home, word)
        or tournaments.find(reply.home, word)
        for word in (*call.listed, *filter(None, [call.slots.get("USER")]))
    )


def _for_this_board(reply: Reply, call: Call) -> str:
    """What "octex move 101 c3o/" or "octex resign 101" says, if it is the board at hand."""
    match, name = reply.match, call.verb.name
    if not match or call.game_named is not match.setup.game or call.options:
        return ""
    if grammar.board_and_turn(call.slots.get("BOARD", "")) != (match.board, None):
        return ""
    if name in ("move", "queue"):
        return " ".join(call.words)
    return name if name in ("resign", "accept", "decline") else ""
