"""Making words safe to pass on: they lose passwords, tokens and lines that hold a command."""

import re
from collections.abc import Callable, Sequence

from pbm._accounts import addresses, stray_passwords, users
from pbm._accounts.passwords import MAX_LENGTH
from pbm._accounts.stray_passwords import Tried
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format import tags
from pbm._moderation import offered_actions
from pbm._text import plain
from pbm._vocabulary import is_ordinary, may_be_a_remark, words_in

#: Puts LEFT_OUT for each mail command in a text. It is given the ids of the writer's accounts.
CommandFilter = Callable[[Home, set[int], str], str]

MAX_COMMENT = 10_000
LEFT_OUT = "[a command was left out here]"
WORD_LEFT_OUT = "[a word was left out here]"
#: In one text. Any more are left out unread.
_MOST_LONE_WORDS = 100
_QUOTED = re.compile(r"""["'`*_<(\[«„]+(.+?)["'`*_>)\]»]+[.,]?""")
_PASSWORD = re.compile(r"\b(?:password|passwd|pwd?)\b[ :=]\s*\S", re.IGNORECASE)


def without(passwords: Sequence[str], text: str) -> str:
    """Blot out these passwords, in any case, and however a keyboard prettied them."""
    for password in sorted(filter(None, (p.rstrip(".") for p in passwords)), key=len, reverse=True):
        # A very short one is also part of innocent words.
        shape = re.escape(password) if len(password) > 3 else rf"(?<!\w){re.escape(password)}(?!\w)"
        blot = re.compile(shape, re.IGNORECASE)
        lines = (blot.sub("*****", line) for line in text.split("\n"))
        text = "\n".join(
            blot.sub("*****", plain(line)) if blot.search(plain(line)) else line for line in lines
        )
    return text


def screened(
    home: Home, own: set[int], text: str, commands: CommandFilter, passwords: Sequence[str] = ()
) -> str:
    """Without commands, tokens and the passwords that came with it."""
    if len(text) > MAX_COMMENT:
        raise Refusal(f"A comment or message may have {MAX_COMMENT:,} characters at most.")
    return without(passwords, tags.blot(commands(home, own, text))).strip("\n")


def from_member(home: Home, writer: User, text: str, commands: CommandFilter) -> str:
    """For one who has signed in. It counts guesses, so it needs a transaction of its own."""
    own = {id for each in addresses.own(home, writer.id) for id in addresses.owners(home, each)}
    tried: Tried = {}
    text = screened(home, own | {writer.id}, text, commands)
    text = without_stray_password(home, writer, text, tried, vouched=True)
    stray_passwords.count(home, tried)
    return text


def without_stray_password(
    home: Home, writer: User, text: str, tried: Tried, *, vouched: bool
) -> str:
    """Words that needed no password may hold one all the same, where only its hash can tell."""
    lines = text.split("\n")
    lone = [_lone_word(writer, line) for line in lines]
    # Those that read as talk come last, as they can do without a check.
    words = sorted(list(dict.fromkeys(filter(None, lone)))[:_MOST_LONE_WORDS], key=_reads_as_talk)
    spellings = list(dict.fromkeys(each for word in words for each in (_unquoted(word), word)))
    suspect, found = set[str](), list[str]()
    for owner in _household(home, writer):
        checked = stray_passwords.check(home, owner, spellings, tried, vouched=vouched)
        suspect |= {each for each in spellings if checked.get(each, not _reads_as_talk(each))}
        found += [each for each, is_it in checked.items() if is_it]
    safe = {word for word in words if suspect.isdisjoint([word, _unquoted(word)])}
    unsafe = set(lone) - safe - {""}
    kept = (
        plain(line).removesuffix(word) + WORD_LEFT_OUT if word in unsafe else line
        for line, word in zip(lines, lone, strict=True)
    )
    return without(found, "\n".join(kept))


def _household(home: Home, writer: User) -> list[User]:
    """With the accounts whose mail the writer reads. A mere claim must not let them guess."""
    mailboxes = addresses.confirmed(home, writer.id)
    others = {id for each in mailboxes for id in addresses.mailbox_owners(home, each)} - {writer.id}
    return [writer, *(users.by_id(home, each) for each in sorted(others))]


def _unquoted(word: str) -> str:
    return found[1] if (found := _QUOTED.fullmatch(word)) else word


def _lone_word(writer: User, line: str) -> str:
    """A word that stands as a password might: alone, or after a userid, a label or a move."""
    name = "|".join(writer.names)
    lead = rf"(?:(?:{name}),?|(?:my )?(?:password|passwd|pwd?)(?: is| ?[:=])?|[^ 0-9]*[0-9]\S*) "
    line = plain(line)
    found = len(line) < 2 * MAX_LENGTH and re.fullmatch(rf"(?:{lead}){{0,2}}(\S+)", line, re.I)
    return found[1] if found and not writer.is_among([found[1]]) else ""


def _reads_as_talk(word: str) -> bool:
    """Such a word is passed on unchecked when the hour's checks are spent. No other is."""
    if len(word) <= 3 or "://" in word or not re.search("[0-9A-Za-z]", word):
        return True
    bare = " ".join(words_in(word)).lower()
    return is_ordinary(bare) or may_be_a_remark(bare) or bare in offered_actions.WORDS


def may_hold_password(writer: User, text: str) -> bool:
    """A reply brings no password to blot, so one is known by where it stands."""
    name, lines = "|".join(writer.names), [plain(line) for line in text.split("\n")]
    for number, line in enumerate(lines):
        found = re.fullmatch(rf"(?:\S*[0-9:] )?(?:{name}),? (?!here\b)(.+)", line, re.IGNORECASE)
        is_signature = 0 < number == len(lines) - 1
        if found and (re.search("[0-9]", found[1]) or (line.count(" ") < 3 and not is_signature)):
            return True
    return LEFT_OUT in text or WORD_LEFT_OUT in text or bool(_PASSWORD.search(text))
