"""Saving the time that many tests would spend on the same opening mails."""

import sqlite3
from copy import copy
from functools import wraps
from hashlib import sha1

from pbm._home import KEY


def played_once(opening):
    """For a fixture or function that only sends mail to `club`. A club that is just the same as an
    earlier one gets a copy of the outcome: the database, the time, the dice and the letters.
    """
    outcomes = {}

    @wraps(opening)
    def play_or_copy(club, **others):
        start = _state_of(club)
        if start in outcomes:
            database, club.now, dice, letters, result = outcomes[start]
            database.backup(club.db.conn)
            club.home.positions.clear()
            club.home.dice.setstate(dice)
            club.everything[:] = letters
            return copy(result)
        result = opening(club, **others)
        club.db.conn.backup(database := sqlite3.connect(":memory:"))
        dice = club.home.dice.getstate()
        outcomes[start] = database, club.now, dice, [*club.everything], copy(result)
        return result

    return play_or_copy


def _state_of(club):
    database = sha1(club.db.conn.serialize()).digest()
    key = (club.folder / KEY).read_bytes()
    return database, key, repr(club.home.settings), club.now, club.home.dice.getstate()
