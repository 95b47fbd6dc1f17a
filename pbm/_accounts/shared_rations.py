"""A player's counts by a bare key, for the callers that do not use `limits.py` yet."""

from pbm._accounts.counters import Limit, payers
from pbm._accounts.users import User
from pbm._home import Home

__all__ = ["allow", "payers"]


def allow(home: Home, user: User, kind: str, most: int, period: float, more: int = 1) -> bool:
    return Limit(kind, most, period=period).take(home, user, amount=more)
