"""What a game tells a new player about itself, from its start, which has no secret yet."""

from pbm._records.setup import Setup


def first_lesson(setup: Setup) -> list[str]:
    start = setup.start()
    return list(filter(None, [*start.first_lesson(), start.usual_length()]))
