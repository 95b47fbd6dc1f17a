"""Hashing and checking passwords with argon2id.

That takes too long for the daemon's loop. So a command that needs a hash is rolled back, and runs
again once a thread has made it. See `_runtime/time_slicing.py`.
"""

import secrets
from functools import partial
from hashlib import blake2b
from typing import Any

from pbm._errors import Refusal
from pbm._runtime.time_slicing import in_thread
from pbm._text import plain

MAX_LENGTH = 200
_MOST_REMEMBERED = 20_000

# Results are cached under keyed hashes, so that memory holds no password.
_KEY = secrets.token_bytes(32)
_checked: dict[bytes, bool] = {}


def require_fit(password: str, user_name: str) -> None:
    password = _as_meant(password)
    if not password or " " in password or password.startswith("-"):
        raise Refusal("A password has no space and does not start with a dash.")
    if len(password) > MAX_LENGTH:
        raise Refusal(f"A password may have {MAX_LENGTH} characters at most.")
    if password.lower() == user_name.lower():
        raise Refusal("Choose a password that differs from the userid, which everyone sees.")


def hashed(password: str, user_name: str) -> str:
    """The hash of a new password, if it is fit to be one."""
    require_fit(password, user_name)
    password = _as_meant(password)
    made = in_thread(("hash", user_name, password), lambda: str(_hasher().hash(password)))
    _remember(_mark(made, password), True)
    return made


def is_right(password: str, password_hash: str) -> bool:
    password = _as_meant(password)
    mark = _mark(password_hash, password)
    if (right := _checked.get(mark)) is None:
        right = bool(password_hash) and in_thread(mark, partial(_verify, password_hash, password))
        _remember(mark, right)
    return right


def is_right_in_even_time(password: str, password_hash: str) -> bool:
    """Always one hash's work, so that the time tells a stranger nothing. Call it in a thread."""
    if password_hash:
        return _verify(password_hash, _as_meant(password))
    _hasher().hash(_as_meant(password))
    return False


def _mark(context: str, password: str) -> bytes:
    return blake2b(ascii((context, password)).encode(), key=_KEY, digest_size=32).digest()


def _remember(mark: bytes, right: bool) -> None:
    if len(_checked) >= _MOST_REMEMBERED:
        _checked.clear()  # in one step, as another thread may be reading
    _checked[mark] = right


def _as_meant(password: str) -> str:
    """A phone may end the Subject with a full stop, so a password's last dots never count."""
    return plain(password).rstrip(".")


def _hasher() -> Any:
    from argon2 import PasswordHasher  # most mail needs no hashing, and `deliver` must start fast

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _verify(password_hash: str, password: str) -> bool:
    from argon2.exceptions import VerifyMismatchError

    try:
        return bool(_hasher().verify(password_hash, password))
    except VerifyMismatchError:
        return False
