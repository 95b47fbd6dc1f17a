"""What each restore from a backup kept, since the ids of all that it lost are given out again."""

import json
from typing import NamedTuple

from pbm._accounts import users
from pbm._home import Home
from pbm._matches import queries


class Restore(NamedTuple):
    #: The `Home.restore_id` from this restore on.
    restore_id: str | None
    last_user_id: int
    last_match_id: int
    #: These boards still waited for players, and may get others the second time.
    open_ids: list[int]

    def kept_user(self, user_id: int) -> bool:
        return user_id <= self.last_user_id

    def kept_match(self, match_id: int) -> bool:
        return match_id <= self.last_match_id and match_id not in self.open_ids


def note(home: Home) -> None:
    """To be called on the backup's database, before anything is added or written in it."""
    home.new_restore_id()
    waiting = queries.open_boards(home)
    last_match_id = max(queries.all_ids(home), default=0)
    restore = Restore(
        home.restore_id, users.last_id(home), last_match_id, [each.id for each in waiting]
    )
    home.db.remember("restores", json.dumps([*so_far(home), restore]))


def so_far(home: Home) -> list[Restore]:
    """The oldest first."""
    stored = home.db.recall("restores")
    return [Restore(*fields) for fields in json.loads(stored)] if stored else []
