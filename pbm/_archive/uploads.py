"""Games that a member brings from another program, to review them or to play on from them.

Nobody vouches for such a game, so it is unrated, belongs to no account and keeps no comments.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pbm._accounts import limits, users
from pbm._accounts.users import User
from pbm._archive.importing import importing
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.match import find_board, next_board
from pbm._moderation import audit
from pbm._records.foreign import format_of, is_in_format, reading
from pbm._records.model import Record, RecordError
from pbm._runtime.time_slicing import Steps, computed
from pbm.boards import Game
from pbm.boards.files import FileFormat

#: At one time. They are stored in one go, while other mail waits.
MOST_EVENTS = 1000


def take(
    home: Home, user: User, game: type[Game], files: Sequence[bytes], way: Literal["mail", "web"]
) -> tuple[range, int]:
    """The new boards, and how many games were here already. Other kinds of file are passed over."""
    if not (form := format_of(game)):
        raise Refusal(f"{game.title} has no file format that other programs write.")
    if not (files := [data for data in files if is_in_format(form, data)]):
        raise Refusal(
            f"No {form.name.upper()} was found in this mail. "
            "Attach a file of up to 100 kB, or paste its text as the body."
            if way == "mail"
            else f"That is not {form.name.upper()}. Choose such a file, or paste its text."
        )
    records = computed(("upload", game.name, *files), _records(game, form, files))
    if limits.IMPORTS.is_spent(home, user, extra=1 - len(records)):
        raise Refusal(f"You can import {limits.IMPORTS.most(home)} games a day at most.")
    first = next_board(home, game.name)
    with importing(home) as batch:
        for record in records:
            # An export of this server's own names its board and its start.
            own = find_board(home, game.name, record.board)
            if not (
                own and own.started == record.started and own.setup.players == record.setup.players
            ):
                batch.add(_unvouched(home, user, record))
        batch.commit()
    boards = range(first, first + batch.tally.imported)
    if boards:
        limits.IMPORTS.add(home, user, amount=len(boards))
        with audit.acting(user, way):
            audit.record(home, "import", f"{game.name} {' '.join(map(str, boards))}")
    return boards, len(records) - len(boards)


def _records(game: type[Game], form: FileFormat, files: Sequence[bytes]) -> Steps[list[Record]]:
    records: list[Record] = []
    try:
        steps = (step for data in files for step in reading(game, form, data))
        for count, record in enumerate(steps):
            if count > MOST_EVENTS:
                raise Refusal(
                    f"One import may have {MOST_EVENTS:,} turns at most. Send fewer games."
                )
            records += [record] if record else []
            yield
    except RecordError as error:
        raise Refusal(f"The {form.name.upper()} has a fault at {error}") from None
    return records


def _unvouched(home: Home, user: User, record: Record) -> Record:
    def shown(name: str) -> str:
        """Nobody can put a game into the archive under another's userid, even a future one."""
        if member := users.find(home, name):
            return name if member.id == user.id else f"{name}.imported"
        if not users.has_form_of_userid(name):
            return name
        return name.replace("_", ".") if "_" in name else f"{name}.imported"

    return replace(
        record,
        setup=replace(record.setup, players=tuple(map(shown, record.setup.players))),
        events=[replace(event, comment="") for event in record.events],
        board=None,
        started=record.started if (record.started or 0) <= home.now() else None,
        ended=None,
    )
