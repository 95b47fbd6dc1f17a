"""Counts by a bare key, for the callers that do not use `limits.py` yet."""

from math import ceil
from sys import maxsize
from typing import NamedTuple

from pbm._accounts.counters import Counter, Limit
from pbm._home import Home


class Ration(NamedTuple):
    key: str
    most: float
    period: float
    #: What to say when it is spent.
    reason: str


def count(home: Home, key: str) -> int:
    return Counter(key, period=0).count(home)


def add(home: Home, key: str, period: float, more: int = 1) -> int:
    return Counter(key, period=period).add(home, amount=more)


def clear(home: Home, key: str) -> None:
    Counter(key, period=0).clear(home)


def allow(home: Home, key: str, most: float, period: float, more: int = 1) -> bool:
    return Limit(key, ceil(min(most, maxsize)), period=period).take(home, amount=more)


def is_spent(home: Home, key: str, most: float) -> bool:
    return Limit(key, ceil(min(most, maxsize)), period=0).is_spent(home)
