"""What a game tells a new player about itself, from its start, which has no secret yet."""

from pbm._records.setup import Setup

_SWAP = (
    "In place of their first move, the second player may `swap` seats, and so take the opening "
    "move as their own. So do not open too strongly."
)


def lines(setup: Setup, *, by_mail: bool = True) -> list[str]:
    start = setup.start()
    length = start.usual_length()
    if not by_mail:  # any further sentence names an option as a command has it
        length = "".join(length.partition(". ")[:2]).rstrip()
    return list(filter(None, [*start.first_lesson(), _SWAP * setup.has("swap"), length]))
