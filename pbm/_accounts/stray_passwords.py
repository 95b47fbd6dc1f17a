"""Telling whether a word that is meant for other people is its writer's password.

Whoever holds a player's letter or browser could guess the password this way, so it has a limit
like any login. The guesses are counted apart, so that talk never stops a password from working.
"""

from collections.abc import Sequence

from pbm._accounts import limits, passwords, seen
from pbm._accounts.users import User
from pbm._home import Home
from pbm._runtime.time_slicing import in_thread

#: Whether each guess of one request was right, by its counter's name and the word's keyed hash.
Tried = dict[str, dict[bytes, bool]]


def check(
    home: Home, writer: User, words: Sequence[str], so_far: Tried, *, vouched: bool
) -> dict[str, bool]:
    """For each word, whether it is the password. Those past the limit are missing."""
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    whose = f"{writer.id} {'vouched' if vouched else 'claimed'}"
    stored, tried, limit = writer.password_hash, so_far.setdefault(whose, {}), limits.STRAY_GUESSES
    marks = {word: home.sign("no password", stored, word) for word in words}
    found = {}
    for word, mark in marks.items():
        if home.sign(word.lower()) == writer.reset_mark:  # a code stands for the password
            found[word] = True
        elif mark in tried or not stored or seen.is_seen(home, mark):
            found[word] = tried.get(mark, False)
    room = max(0, limit.most(home) - limit.count(home, whose) - len(tried))
    if new := [word for word in words if word not in found][:room]:
        found |= in_thread((stored, *new), lambda: {word: _is_right(word, stored) for word in new})
        tried |= {marks[word]: found[word] for word in new}
    return found


def _is_right(word: str, password_hash: str) -> bool:
    spellings = {word, word[:1].lower() + word[1:]}  # a phone starts each line with a capital
    return any(passwords.is_right(each, password_hash) for each in spellings)


def count(home: Home, guesses: Tried) -> None:
    """To be called outside the request's transaction, which a refusal rolls back."""
    for whose, tried in guesses.items():
        for mark, right in tried.items():
            limits.STRAY_GUESSES.add(home, whose)
            if not right:  # so that a signature or a "thanks" counts only once
                seen.mark_seen(home, mark)
