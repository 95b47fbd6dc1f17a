"""The ways in which a request can fail without anything being broken."""


class Refusal(Exception):
    """Bad input. The message says why and what would work, and repeats no unchecked word."""


class TryLater(Exception):
    """A passing fault. Nothing was changed, and the same request may work later."""
