"""Reading the answer to "what name would you like?".

A userid is for good, so a name counts only where the reply can mean nothing else. Anything less is
a guess, which the server asks about.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from pbm._frozen import frozen
from pbm._mail.format.model import Mail
from pbm._mail.format.wishes import Wish, wish_in
from pbm._text import plain
from pbm._vocabulary import (
    around,
    asks,
    folded,
    has,
    is_a,
    is_courtesy,
    is_doubtful,
    is_only,
    is_ordinary,
    may_be_a_remark,
    opening_line,
    words_in,
    yes_or_no,
)
from pbm.boards._registry import game_name

_MOST_READ = 2000
_SHORT = 4
_CLAUSE = re.compile(r".+?(?:[.,;!?]+(?= |$)|,| - |(?= \()| but |$)")
#: A last line with one word, and perhaps kisses.
_SIGNED = re.compile(r"\n(\w+)(?: [xX]+)?$")
_CHOOSING, _INTRODUCING = "before a chosen name", "before a name"
_OWN_NAME = "before one's own name"


class Said(Enum):
    YES = auto()
    NO = auto()
    #: No, and do not write again.
    STOP = auto()
    UNCLEAR = auto()


@frozen
class Name:
    text: str
    sure: bool


@frozen
class _Clause:
    words: list[str]
    #: The words before it on its line.
    after: list[str]
    asks: bool
    #: As "Alice, thanks for asking" does.
    addresses: bool

    @property
    def open_ended(self) -> bool:
        return self.asks or self.addresses


def read_answer(mail: Mail, proposed: str = "") -> Name | Said:
    """`proposed` is the name that the question offered, if it offered one."""
    clauses = list(_clauses(mail.text))
    words = [word for clause in clauses for word in clause.words]
    if proposed and [word.lower() for word in words] == [proposed.lower()]:
        return Said.YES
    if chosen := chosen_name(mail.text):
        return chosen
    opening = opening_line(mail.text)
    agrees = yes_or_no(mail.text) or ("?" not in opening and is_only(opening, "glad to join"))
    agreeing = words_in(opening) if agrees else []
    said = Said.YES if agreeing else _yes_or_no(clauses)
    other = _other_name(clauses, proposed) if proposed else None
    if other and (said is Said.YES or is_a(words[0], "yes")):
        return other
    if said is Said.YES and is_doubtful(mail.text):
        return Said.UNCLEAR
    if said in (Said.NO, Said.STOP) or (said is Said.YES and proposed):
        return said
    if proposed and len(words) == 2 and is_a(words[0], "no") and _is_like_a_name(words[1]):
        return Name(words[1], sure=False)  # "No, Maggie"
    name = _name_in(mail, clauses) or other
    if name and is_a(name.text, "form of address"):  # "Dr Watson"
        titled = (b for a, b in pairwise(words) if a == name.text and _is_like_a_name(b))
        name = next((Name(word, sure=False) for word in titled), name)
    own = name is not None and is_senders_own(name.text, mail.sender_name, mail.sender)
    glad = [w for c in clauses if is_only(" ".join(c.words), "glad to join") for w in c.words]
    if not name or (name.text in (*agreeing, *glad) and not own):  # "Go ahead" names nobody
        return said
    if not own and game_name(name.text):  # "Chess, please" asks for the game
        return Said.UNCLEAR
    if not own and (found := wish_in(name.text)) and found.wish is Wish.STOP:  # as "unsub" is
        return Said.STOP
    if may_be_a_remark(name.text) or _is_day_or_title(name.text):  # "Gotcha", "Tuesday is fine"
        return Name(name.text, name.sure and own)
    return name


def _other_name(clauses: list[_Clause], proposed: str) -> Name | None:
    """As in "Yes, but make it Dragon". Whatever stands around it, the proposal is in doubt."""
    for clause in reversed(clauses):
        lead, word = " ".join(clause.words[:-1]), clause.words[-1]
        is_other = folded(word) != folded(proposed) and (_is_like_a_name(word) or _is_handle(word))
        if is_other and has(lead, "before a name") and not has(lead, "turning down"):
            return Name(word, sure=False)
    return None


def sounds_like_no(text: str) -> bool:
    """A loose guess, which only decides what is offered first. What follows a "but" counts."""
    text = re.split(r"\bbut\b", text[:_MOST_READ])[-1]
    return has(text, "turning down") and not (asks(text) or has(text, "no turning down"))


def introduced(text: str) -> str:
    """The name in "I'm Tom and I'd love a game". It is only fit to be proposed."""
    for clause in (each for each in _clauses(text.replace(" and ", ", ")) if not each.asks):
        name = _named_after(_OWN_NAME, clause)
        if not name and _is_like_a_name(clause.words[-1]):  # "I'm Tom Smith"
            name = _named_after(_OWN_NAME, replace(clause, words=clause.words[:-1]))
        if _is_like_a_name(name.title() if "name" in clause.words else name):
            return name
    return ""


def signed(text: str) -> str:
    """The name on a line below the words, or after "Thanks,". It too is only fit to be proposed."""
    for before, clause in pairwise(_clauses(text)):
        lead = " ".join(before.words)
        bids_farewell = is_only(lead, "only farewells") and not has(lead, "salutation")
        goes_on = is_a(before.words[-1], "before an object") and before.words[-2:-1] != ["me"]
        closes = bids_farewell or not (clause.after or goes_on)  # "Count me in" is whole
        if closes and len(clause.words) <= 2 and all(map(_is_like_a_name, clause.words)):
            is_firm = any(is_a(word, "selling") for word in clause.words)
            return "" if clause.open_ended or is_firm else clause.words[0]
        is_full = len(clause.words) > 1 or is_a(clause.words[0], "form of address")
        if bids_farewell and is_full and all(map(str.istitle, clause.words)):
            break  # that was the signature, and a firm or a town may follow it
    return ""


def _is_like_a_name(word: str) -> bool:
    means_more = is_ordinary(word) or may_be_a_remark(word) or _is_day_or_title(word)
    return word.istitle() and not (means_more or game_name(word))


def _is_day_or_title(word: str) -> bool:
    return is_a(word, "weekday", "form of address")


def chosen_name(text: str) -> Name | None:
    """A name that is asked for in so many words, as in "call me tom"."""
    text = re.sub(r" (?=rather\b|instead\b|not\b|if\b|and\b|from now\b)", ", ", text)
    names = [_named_after(_CHOOSING, clause) for clause in _clauses(text)]
    if not (found := list(filter(None, names))):
        return None
    name = found[-1]
    return Name(name, len(set(found)) == 1 and not (is_ordinary(name) or _is_day_or_title(name)))


def is_senders_own(word: str, display_name: str, address: str) -> bool:
    """Whether the From header has this word, as it has most people's names."""
    local = address.partition("@")[0]
    own = [*words_in(display_name), local, *re.findall("[a-z]+", local)]
    return folded(word) in map(folded, own)


def _clauses(text: str) -> Iterator[_Clause]:
    for line in text[:_MOST_READ].split("\n"):
        before: list[str] = []
        for found in _CLAUSE.finditer(line := plain(line)):
            if words := words_in(found[0].removesuffix(" but ")):
                thanks_follow = 1 <= len(line[found.end() :].split()) <= 2
                addresses = found[0].endswith(",") and not thanks_follow
                yield _Clause(words, before, "?" in found[0], addresses)
                before = before + words


def _named_after(cue: str, clause: _Clause) -> str:
    """The one word that follows the cue, in a clause that holds nothing else but courtesy."""
    for at, word in reversed(list(enumerate(clause.words))):
        found = around(" ".join(clause.words[:at]), cue)
        fits = not is_ordinary(word) or (word.istitle() and not is_courtesy(word))
        if found and fits and all(is_courtesy(w) or is_a(w, "lead-in") for w in found[0]):
            return word if all(map(is_courtesy, clause.words[at + 1 :])) else ""
    return ""


def _yes_or_no(clauses: list[_Clause]) -> Said:
    """By the first line that is more than a greeting. A signature may follow it."""
    lines: list[list[_Clause]] = []
    for clause in clauses:
        if not clause.after:
            lines.append([])
        lines[-1].append(clause)
    parts = next((line for line in lines if not _only_greets(line)), [])
    line = [word for clause in parts for word in clause.words]
    first, *rest = [w for w in line if not (is_courtesy(w) or is_a(w, "regret"))] or [""]
    wonders = first.lower() == "spam" and asks(" ".join(line) + "?" * any(c.asks for c in parts))
    if is_a(first, "stop") and len(rest) <= _SHORT and not wonders:
        return Said.STOP
    if _declines(line, parts):
        return Said.NO
    alone = all(is_courtesy(word) for clause in clauses for word in clause.words)
    stated = ", ".join(" ".join(clause.words) for clause in parts if not clause.asks)
    agrees = has(stated, "yes") or (alone and has(stated, "approval"))
    agrees = agrees and not has(stated, "content without")
    return Said.YES if agrees and all(map(is_courtesy, line)) else Said.UNCLEAR


def _only_greets(line: list[_Clause]) -> bool:
    return all(all(is_a(word, "greeting") for word in clause.words) for clause in line) or (
        len(line) == 1 and _hails(line[0]) and line[0].open_ended
    )


def _hails(clause: _Clause) -> bool:
    """As "Hi Alice" and "Sorry Alice" do."""
    first, *name = clause.words
    is_name = len(name) == 1 and name[0].istitle() and not is_ordinary(name[0])
    return is_name and is_a(first, "greeting", "regret")


def _declines(line: list[str], clauses: list[_Clause]) -> bool:
    """A refusal is a negation among nothing but manners and excuses, unlike "No idea".

    Once it comes with regret or an excuse, anything may follow it but a change of mind.
    """
    if any(is_a(word, "yes") for word in line):
        return False
    words: list[str] = []
    for clause in clauses:
        words += clause.words[: 1 if _hails(clause) and clause is not clauses[-1] else None]
        if not all(is_courtesy(w) or is_a(w, "no", "unable", "regret", "excuse") for w in words):
            return False
        says_no, regrets = (any(is_a(w, kind) for w in words) for kind in ("no", "regret"))
        unable = any(is_a(w, "unable") for w in words) or has(" ".join(words), "not now")
        if clause is clauses[-1]:
            return says_no or (unable and not clause.open_ended)
        excused = any(is_a(word, "excuse") for word in words)
        if (says_no and excused) or (regrets and (says_no or unable) and len(words) > 2):
            return "but" not in map(str.lower, line[len(clause.after + clause.words) :])
    return False


def _name_in(mail: Mail, clauses: list[_Clause]) -> Name | None:
    def is_own(word: str) -> bool:
        return is_senders_own(word, mail.sender_name, mail.sender)

    def may_be_name(word: str) -> bool:
        in_display_name = word.istitle() and word in words_in(mail.sender_name)
        return in_display_name or not (is_ordinary(word) or word.isdigit())

    # What is left of the reply without its good manners.
    telling = [c for c in clauses if any(may_be_name(w) or not is_courtesy(w) for w in c.words)]
    telling = [c for c in telling if not _greets_another(c, is_own(c.words[-1]))]
    if not telling:
        return None
    first, *others = telling
    signed_only = all(len(c.words) <= 3 and any(map(is_own, c.words)) for c in others)
    if (name := _named_after(_INTRODUCING, first)) and may_be_name(name):
        looks_like_one = is_own(name) or name.istitle() or _is_handle(name)
        asks_other = first.asks and not has(" ".join(first.words), "asking for a name")
        return Name(name, looks_like_one and signed_only and not asks_other)
    left = [word for word in first.words if may_be_name(word) or not is_courtesy(word)]
    if len(left) == 1 and may_be_name(name := left[0]):
        # In "that is splendid" and "Alice, thanks", the odd word out is not the writer's name.
        before = first.words[: first.words.index(name)]
        leads = all(is_a(word, "yes", "agreement") or word.lower() == "just" for word in before)
        bare = leads and name.isalpha() and (signed_only or (is_own(name) and not first.after))
        stands_out = _is_handle(name) or (is_own(name) and not others)
        if not (stands_out or is_own(name)):
            after = " ".join(first.words[len(before) + 1 :])
            goes_on = bool(after) and not is_only(after, "after a name")  # as "Bring it" does
            follows_yes = first.after and is_a(first.after[0], "yes")
            if name.islower() and (goes_on or (follows_yes and not leads)):  # "Sí, me apunto"
                return None
            bare = bare and not goes_on and not (name.islower() and (before or first.after))
        return Name(name, (bare or stands_out) and not first.open_ended)
    for clause in telling:
        names = [word for word in clause.words if may_be_name(word)]
        if len(names) > 1 and clause.words[-2:] == names[-2:] and all(map(str.istitle, names[-2:])):
            # "My name is Anna Smith" offers the first of the two.
            given = _named_after(_INTRODUCING, replace(clause, words=clause.words[:-1]))
            if given:
                return Name(given, sure=False)
        whole = names == clause.words and len(names) <= 3 and clause is first
        whole = whole and not (clause.after and names[0].islower())  # "Ja, sehr gern"
        for name in names:
            if whole or is_own(name) or name == _named_after(_INTRODUCING, clause):
                return Name(name, sure=False)
    signed = _SIGNED.search(text := mail.text[:_MOST_READ].rstrip())
    if signed and signed[1].istitle() and may_be_name(signed[1]) and has(text, "glad to join"):
        return Name(signed[1], sure=False)
    return None


def _greets_another(clause: _Clause, own_name: bool) -> bool:
    """As in "Hi Alice" and "Thanks, Alice", which answer an invitation."""
    *before, last = clause.after + clause.words
    return bool(before) and is_a(before[-1], "greeting") and not (own_name or _is_handle(last))


def _is_handle(word: str) -> bool:
    """Whether it has a digit or "_" after its letters, as "tom42" has and no ordinary word."""
    return bool(re.fullmatch("[A-Za-z]{2,}[0-9_][A-Za-z0-9_]*", word))
