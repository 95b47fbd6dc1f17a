"""Telling whether a word that is meant for other people is its writer's password.

Whoever holds a player's letter or browser could guess the password this way, so it has a limit
like any login. The guesses are counted apart, so that talk never stops a password from working.
"""

from collections.abc import Sequence

from pbm._accounts import passwords, rations
from pbm._accounts.users import User
from pbm._mail.inbound import login, seen
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._runtime.pacing import in_thread
from pbm._text import HOUR


def check(request: Request, writer: User, words: Sequence[str]) -> dict[str, bool]:
    """For each word, whether it is the password. Those past the limit are missing."""
    home, stored = request.home, writer.password_hash
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    key = f"stray guesses {writer.id} {'vouched' if request.user else 'claimed'}"
    tried = request.stray_guesses.setdefault(key, {})
    marks = {word: home.sign("no password", stored, word) for word in words}
    found = {}
    for word, mark in marks.items():
        if home.sign(word.lower()) == writer.reset_mark:  # a code stands for the password
            found[word] = True
        elif mark in tried or not stored or seen.is_seen(home, mark):
            found[word] = tried.get(mark, False)
    room = max(0, login.GUESSES_PER_HOUR - rations.count(home, key) - len(tried))
    if new := [word for word in words if word not in found][:room]:
        found |= in_thread((stored, *new), lambda: {word: _is_right(word, stored) for word in new})
        tried |= {marks[word]: found[word] for word in new}
    return found


def _is_right(word: str, password_hash: str) -> bool:
    spellings = {word, word[:1].lower() + word[1:]}  # a phone starts each line with a capital
    return any(passwords.is_right(each, password_hash) for each in spellings)


def count_guesses(request: Request) -> None:
    """To be called outside the command's transaction, which a refusal rolls back."""
    for key, tried in request.stray_guesses.items():
        for mark, right in tried.items():
            rations.add(request.home, key, HOUR)
            if not right:  # so that a signature or a "thanks" counts only once
                seen.mark_seen(request.home, mark)


def settle(request: Request) -> None:
    """Count a mail's guesses, and tell its writer if their words went on without one."""
    count_guesses(request)
    writer = request.owner() if request.left_out and request.outcome is Outcome.DONE else None
    if writer and not request.silenced and rations.allow(request.home, _told(writer), 1, HOUR):
        request.answer(
            notice(
                "A word was left out",
                "A word that stood by itself in your mail was left out. Either it was your "
                "password, or the server had too many such words to check in one hour.",
                "A reply needs no password. Any other word gets through as part of a sentence.",
            )
        )


def _told(writer: User) -> str:
    return f"told of a stray word {writer.id}"
