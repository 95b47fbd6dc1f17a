"""Hashing and checking passwords with argon2id.

That takes too long for the daemon's loop. So a mail's passwords are worked on beforehand in a
thread, and the command then finds the results here.
"""

import secrets
from hashlib import blake2b
from typing import Any, TypeVar

from pbm._errors import Refusal
from pbm._text import plain

MAX_LENGTH = 200
_MOST_REMEMBERED = 20_000

_T = TypeVar("_T")

# By keyed marks, so that memory holds no password.
_KEY = secrets.token_bytes(32)
_checked: dict[bytes, bool] = {}
_prepared: dict[bytes, str] = {}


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
    made = _prepared.get(_mark(user_name.lower(), password)) or str(_hasher().hash(password))
    _remember(_checked, _mark(made, password), True)
    return made


def prepare(password: str, user_name: str) -> None:
    """Do the slow part of `hashed` now. The result stays, as a transaction may be run again."""
    mark = _mark(user_name.lower(), _as_meant(password))
    _prepared.pop(mark, None)  # for a new salt
    _remember(_prepared, mark, hashed(password, user_name))


def is_right(password: str, password_hash: str) -> bool:
    """Slow unless `was_checked`."""
    password = _as_meant(password)
    mark = _mark(password_hash, password)
    if (right := _checked.get(mark)) is None:
        right = bool(password_hash) and _verify(password_hash, password)
        _remember(_checked, mark, right)
    return right


def was_checked(password: str, password_hash: str) -> bool:
    return _mark(password_hash, _as_meant(password)) in _checked


def _mark(context: str, password: str) -> bytes:
    return blake2b(ascii((context, password)).encode(), key=_KEY, digest_size=32).digest()


def _remember(results: dict[bytes, _T], mark: bytes, result: _T) -> None:
    if len(results) >= _MOST_REMEMBERED:
        results.clear()  # in one step, as another thread may be reading
    results[mark] = result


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
