"""The ways in which a request can fail, and how a fault is told to the log."""

import traceback
from pathlib import Path


class Refusal(Exception):
    """Bad input. The message says why and what would work, and repeats no unchecked word."""


class TryLater(Exception):
    """A passing fault. Nothing was changed, and the same request may work later."""


def where_raised(error: BaseException) -> str:
    """An exception's type and place. Its message is left out: it may quote a password."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = (f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
    return f"{type(error).__name__} at {' > '.join(places)}"
