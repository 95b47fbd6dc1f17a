"""One function for each thing that a member can ask for, whether by mail or on the web.

Each takes a `Caller`, makes its own checks and returns data. The front adds the words.
"""

# A stored question is read back by its kind, so each module that defines one must be loaded.
from pbm._requests import (
    account_questions,
    board_questions,
    imported_accounts,
    leaving,
    starting,
    talking,
)

__all__ = [
    "account_questions",
    "board_questions",
    "imported_accounts",
    "leaving",
    "starting",
    "talking",
]
