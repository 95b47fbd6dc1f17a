"""The ways in which a request can fail without anything being broken, and faults for the log."""

import logging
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


def describe(error: Exception) -> str:
    """A fault for the log. Only our own messages are sure to hold no text from a mail."""
    return str(error) if isinstance(error, TryLater) else where_raised(error)


def without_message(record: logging.LogRecord) -> bool:
    """A filter for the log. asyncio logs a fault that nothing caught, and quotes its message."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = "a fault in %s: %s", (record.name, where_raised(error))
        record.exc_info = None
    return True
