"""A quick way to learn which of many boards have changed, whichever process changed them."""

import json
from collections.abc import Collection, Iterator

from pbm._home import Home

_IDS = "IN (SELECT value FROM json_each(?))"
_QUERIES = (
    f"SELECT id, * FROM matches WHERE id {_IDS}",
    f"SELECT match_id, * FROM seats WHERE match_id {_IDS}",
    f"SELECT rematch_of, id, state FROM matches WHERE rematch_of {_IDS}",
    f"SELECT match_id, text FROM seats CROSS JOIN notes USING (user_id, match_id) "
    f"WHERE match_id {_IDS}",
    f"SELECT match_id, max(remarks.id), count(*) FROM seats CROSS JOIN remarks "
    f"USING (user_id, match_id) WHERE match_id {_IDS} GROUP BY match_id",
)


def rows(home: Home, match_ids: Collection[int]) -> Iterator[tuple[object, ...]]:
    """Each starts with a match's id. They hold secrets: compare them, and never show them."""
    ids = json.dumps(list(match_ids))
    for sql in _QUERIES:
        yield from map(tuple, home.db.run(sql, ids))
