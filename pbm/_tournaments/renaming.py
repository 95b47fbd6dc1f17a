"""Giving a player another name in the tables of tournaments."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbm._accounts.users import User
from pbm._home import Home
from pbm._tournaments import fixtures, running, tournaments


@contextmanager
def around_matches(home: Home, user: User, name: str) -> Iterator[None]:
    """Rename the matches within this: a fixture can be read only while its names fit its game's."""

    def renamed(entry: str) -> str:
        return "+".join(name if each == old else each for each in entry.split("+"))

    old = user.name
    entered = [(t, fixtures.of_tournament(home, t.id)) for t in tournaments.entered_by(home, user)]
    yield
    for tournament, paired in entered:
        for entrant in tournaments.entrants(home, tournament):
            if entrant.entry and renamed(entrant.entry) != entrant.entry:
                entrant.entry = renamed(entrant.entry)
                entrant.save_to(home)
        for fixture in paired:
            if (entries := tuple(map(renamed, fixture.entries))) != fixture.entries:
                fixtures.set_entries(home, fixture, entries)
        if old in tournament.told:  # or the same news would be mailed again
            tournament.told = running.headline_now(home, tournament)
            tournament.save(home.db)
