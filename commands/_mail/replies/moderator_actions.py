"""Reading a moderator's own words as one of the actions that a letter offered.

A request is sure only if its first line has nothing else in it. Any other is a guess, to be asked.
"""

import re
from collections.abc import Collection, Sequence
from datetime import UTC

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import match as matches
from pbm._moderation import offered_actions
from pbm._text import counted, listed, nearest, plain
from pbm._vocabulary import around, has, is_a, is_only, number_of, starts_with, words_in
from pbm.commands._mail.periods import span_in

_REASON = re.compile(r"[,;.] | - | because (?:of )?| (?=for |while |since |as )", re.IGNORECASE)
_DAYS = r"[0-9]{1,2}(?:\.[0-9]+)?"
_TIME = re.compile(
    rf"(?<![\w.#-])(?:({_DAYS}|[a-z]+(?<!more)(?<!extra)(?= ))(?: more| extra)?"
    rf" ?(hour|day|week)s?\b|({_DAYS})(?=[ ,]|$))"
)
_SEARCHED = 500
_USUAL_DAYS = "7"


@frozen
class RequestedAction:
    word: str
    subjects: Sequence[str]
    #: Days, or winners.
    more: Sequence[str]
    reason: str
    sure: bool

    def __str__(self) -> str:
        """The request in the words that would make it sure."""
        line = " ".join([self.word, *self.subjects, *self.more])
        return f"{line}: {self.reason}" if self.reason else line

    @property
    def deed(self) -> str:
        """In plain words, as an order."""
        what = listed(self.subjects)
        if self.word == "extend":
            days, *players = self.more
            whom = listed(players) or "whoever is to move"
            return f"Give {whom} {counted(float(days), 'day')} more on {what}"
        if self.word == "rule":
            result = "a draw" if "draw" in self.more else f"a win for {listed(self.more)}"
            return f"End {what} as {result}"
        tails = {"ban": ", and resign all their games", "cancel": ", with no result"}
        return f"{self.word.capitalize()} {what}{tails.get(self.word, '')}"


def each_choice(home: Home, offered: dict[str, list[str]]) -> list[RequestedAction]:
    """All that a letter offered, in full but for the reasons."""

    def endings(word: str, subject: str) -> list[list[str]]:
        if word == "rule":
            return [[winner] for winner in (*_players(home, subject), "draw")]
        return [[_USUAL_DAYS] * (word == "extend")]

    return [
        RequestedAction(word, [subject], more, "", sure=True)
        for word, subjects in offered.items()
        for subject in subjects
        for more in endings(word, subject)
    ]


def opening(text: str) -> str:
    """The action's word that the text starts with, offered or not, or ""."""
    found = re.match(r"(?:please,? )?([a-z]+)(?![\w'?])", plain(text.partition("\n")[0]).lower())
    return found[1] if found and found[1] in offered_actions.WORDS else ""


def read(home: Home, text: str, offered: dict[str, list[str]]) -> RequestedAction | None:
    """The first action that the words ask for, or None. Refused if it lacks a part."""
    line, _, below = text.partition("\n")
    head, _, reason = plain(line).partition(":")
    if (word := opening(text)) in offered:
        requested = _requested(
            home, word, head, offered[word], f"{reason.strip()}\n{below}".strip()
        )
        return requested if requested.sure or not _is_doubtful(head) else None
    sentences = [plain(each) for each in re.split(r"\n|(?<=[.!?]) ", text[:_SEARCHED])]
    hints = [
        (word, sentence)
        for sentence in sentences
        for word in _hinted(home, sentence.lower(), offered)
        if not _is_doubtful(sentence)
    ]
    for word, sentence in hints:
        head, _, reason = sentence.partition(":")
        try:
            return _requested(home, word, head, offered[word], reason.strip(), guessed=True)
        except Refusal:  # "the club's rules" names no winner, and so is talk
            if word == "rule" and has(sentence, "award") and len(hints) == 1:
                raise
    return None


def is_order(text: str, names: Sequence[str]) -> bool:
    """Whether a clause tells somebody to do something to one of these players, whatever it is."""
    meant = {name.lower() for name in names}
    for clause in re.split(r"[\n,;:.!?]", text[:_SEARCHED].lower()):
        if starts_with(clause, "before an order") and (rest := around(clause, "before an order")):
            clause = " ".join(rest[1])
        first, *others = [word.removesuffix("'s") for word in words_in(clause)] or [""]
        if meant & {first, *others} and has(clause, "order about somebody"):
            return True
        is_verb = not (first in meant or is_a(first, "prose", "no order", "greeting"))
        if names and is_verb and (meant & {*others} or others[:1] in (["him"], ["her"])):
            return True
    return False


def addresses(text: str, name: str) -> bool:
    """Whether the words plainly speak to this member. "Carol is wrong" only speaks of her."""
    text = text[:_SEARCHED].lower()
    for words in map(words_in, re.split(r"[\n,;:.!?]| - ", text)):
        if [word for word in words if not is_a(word, "greeting", "regret")] == [name.lower()]:
            return True
    return is_only(text, "thanks") or (
        has(text, "to the reporter") and not has(text, "to the server")
    )


def _is_doubtful(words: str) -> bool:
    return "?" in words or has(words, "denial")


def _is_idle(word: str) -> bool:
    return is_a(word, "around an action")


def _days(found: re.Match[str]) -> float:
    """0 if a word stands before "days" that is no number."""
    count = found[1] or found[3]
    number = float(count) if count[0].isdigit() else number_of(count) or is_a(count, "one")
    return round(number * {"hour": 1 / 24, "week": 7}.get(found[2], 1), 2)


def _length_in(home: Home, text: str) -> float:
    """In days, or 0."""
    said = (_days(each) for each in _TIME.finditer(text) if each[2])
    return next(filter(None, said), 0) or span_in(text, home.now(), UTC) or 0


def _hinted(home: Home, sentence: str, offered: Collection[str]) -> list[str]:
    """A length of time before any reason asks for more time, and never for a result."""
    words = [word for word in offered if word != "extend" and _hints_at(word, sentence)]
    gives = "extend" in offered and _hints_at("extend", sentence)
    order = re.split("[,;:]| because | as | since ", sentence)[0]
    if not (has(order, "about time") or _length_in(home, order)):
        return words + ["extend"] * (gives and "rule" not in words)
    is_talk = has(sentence, "to the reporter") or any(is_a(w, "self") for w in words_in(sentence))
    extends = gives or ("extend" in offered and not is_talk)
    return [word for word in words if word != "rule"] + ["extend"] * extends


def _hints_at(word: str, sentence: str) -> bool:
    mistyped = " " not in sentence and nearest(sentence, [word], 0.8)
    return bool(mistyped) or has(sentence, f"to {word}")


def _requested(
    home: Home, word: str, head: str, offered: list[str], reason: str, *, guessed: bool = False
) -> RequestedAction:
    kind = offered_actions.WORDS[word]
    left = re.sub(rf"\b{word}\b", " ", head.lower().rstrip(".!"), count=1)
    clause, aside = _split_reason(head, word)
    subjects = [each for each in offered if re.search(_spellings(each), left)]
    if not subjects and word in offered_actions.FOR_ALL and re.search(r"\b(?:all|both)\b", left):
        subjects, left = offered, re.sub(r"\b(?:all|both)\b", " ", left)
    for subject in subjects:
        left = re.sub(_spellings(subject), " ", left)
    if not subjects and len(offered) == 1 and not _names_another(home, clause, offered[0]):
        subjects = offered
    if not subjects or (len(subjects) > 1 and word not in offered_actions.FOR_ALL):
        raise _incomplete(word, offered)
    more = []
    if kind.then == "DAYS" and (time := next(filter(_days, _TIME.finditer(left)), None)):
        more, left = [f"{_days(time):g}"], left.replace(time[0], " ", 1)
    elif kind.then == "DAYS" and (days := _length_in(home, left)):
        more = [f"{days:g}"]
    words = re.findall(r"[^ ,]+", left)
    if more or kind.then == "WINNER":
        names = [*_players(home, subjects[0]), *["draw"] * (not more)]
        # In "carol wins, as bob was rude", only those before the reason are meant.
        named = re.findall(r"\w+", clause.lower())
        more += [name for name in names if name in named]
        words = [each for each in words if each not in more]
    if kind.then and not more:
        raise _incomplete(word, offered)
    sure = not guessed and all(map(_is_idle, words))
    if not (sure or reason) and (kind.reasoned or kind.takes_words):
        reason = aside or head.partition(" to ")[2] * (word == "warn")
    return RequestedAction(word, subjects, more, reason, sure)


def _split_reason(head: str, word: str) -> tuple[str, str]:
    """A reason with no colon before it follows the clause that names the action."""
    kind, deed = offered_actions.WORDS[word], f"to {word}"
    for gap in _REASON.finditer(head[:_SEARCHED]):
        is_early = has(head, deed) and not has(head[: gap.start()], deed)
        if not is_early and not (
            kind.then and head[gap.end() :].lower().startswith("for ")
        ):  # "rule for carol"
            return head[: gap.start()], head[gap.end() :].strip()
    return head, ""


def _names_another(home: Home, clause: str, subject: str) -> bool:
    """Whether it names a board or player that was not offered, as "ban bob" about dave does."""
    if " " in subject:
        return bool(re.search(r"(?<![\w.])[0-9]{3,}\b", clause))
    words = re.findall(r"\w+", clause[:_SEARCHED].lower())
    return any(users.find(home, each) for each in words if not _is_idle(each))


def _players(home: Home, subject: str) -> list[str]:
    game, board = subject.split()
    match = matches.find_board(home, game, int(board))
    return [seat.name.lower() for seat in match.seats] if match else []


def _spellings(subject: str) -> str:
    """A board is "octex 101" in a command, and "Octex Board 101" in prose."""
    parts = " (?:board )?#?".join(map(re.escape, subject.lower().split()))
    return rf"(?<![\w-]){parts}(?![\w'-])"


def _incomplete(word: str, offered: list[str]) -> Refusal:
    form = plain(f"{word} {offered[0]} {offered_actions.WORDS[word].then}")
    return Refusal(
        f"A reply acts only on what its mail was about, which is {listed(offered)}. "
        f'Write "{form}", and any reason after a colon.'
    )
