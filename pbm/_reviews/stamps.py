"""The hints and reviews of many boards, in the form of `_matches/stamps.py`."""

import json
from collections.abc import Collection, Iterator

from pbm._home import Home


def rows(home: Home, match_ids: Collection[int]) -> Iterator[tuple[object, ...]]:
    for table, answer in (("hints", "why"), ("reviews", "review")):
        sql = (
            f"SELECT match_id, id, digest, {answer} IS NULL FROM {table} "
            "WHERE match_id IN (SELECT value FROM json_each(?))"
        )
        yield from map(tuple, home.db.run(sql, json.dumps(list(match_ids))))
