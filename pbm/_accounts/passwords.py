"""Hashing and checking passwords with argon2id, without stalling the daemon."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import blake2b
from typing import Any

from pbm._errors import Refusal
from pbm._text import plain

MAX_LENGTH = 200
_MOST_REMEMBERED = 20_000


class HashNeeded(Exception):
    """Slow work that must be done outside the transaction, before the mail is tried again."""

    def __init__(self, key: bytes, work: Callable[[], object]) -> None:
        super().__init__("a password must be hashed")
        self.key, self.work = key, work


class Passwords:
    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self._right: set[bytes] = set()
        self._worked: dict[bytes, object] | None = None

    @contextmanager
    def deferred(self, worked: dict[bytes, object]) -> Iterator[None]:
        """Take slow results from `worked`, and raise HashNeeded for one that is not there."""
        self._worked = worked
        try:
            yield
        finally:
            self._worked = None

    def hash(self, password: str, user_name: str) -> str:
        password = _as_meant(password)
        if not password or " " in password or password.startswith("-"):
            raise Refusal("A password has no space and does not start with a dash.")
        if len(password) > MAX_LENGTH:
            raise Refusal(f"A password may have {MAX_LENGTH} characters at most.")
        if password.lower() == user_name.lower():
            raise Refusal("Choose a password that differs from the userid, which everyone sees.")
        return str(self._slowly(self._mark(user_name, password), partial(_hash, password)))

    def is_right(self, password: str, hashed: str) -> bool:
        password = _as_meant(password)
        mark = self._mark(hashed, password)
        if mark in self._right:
            return True
        if not hashed or not self._slowly(mark, partial(_verify, hashed, password)):
            return False
        if len(self._right) >= _MOST_REMEMBERED:
            self._right.pop()
        self._right.add(mark)
        return True

    def _mark(self, context: str, password: str) -> bytes:
        return blake2b(ascii((context, password)).encode(), key=self._key, digest_size=32).digest()

    def _slowly(self, key: bytes, work: Callable[[], object]) -> object:
        if self._worked is None:
            return work()
        if key not in self._worked:
            raise HashNeeded(key, work)
        return self._worked[key]


def _as_meant(password: str) -> str:
    """A phone may end the Subject with a full stop, so a password's last dots never count."""
    return plain(password).rstrip(".")


def _hasher() -> Any:
    from argon2 import PasswordHasher  # most mail needs no hashing, and `deliver` must start fast

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _hash(password: str) -> str:
    return str(_hasher().hash(password))


def _verify(hashed: str, password: str) -> bool:
    from argon2.exceptions import VerifyMismatchError

    try:
        return bool(_hasher().verify(hashed, password))
    except VerifyMismatchError:
        return False
