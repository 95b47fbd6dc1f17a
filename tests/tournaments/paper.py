"""A format played on paper: with no database, and results that the test makes up."""

from dataclasses import replace
from itertools import count

from pbm._tournaments.fixtures import Kind
from pbm._tournaments.formats import FORMATS
from pbm._tournaments.terms import Format, Terms


class Paper:
    def __init__(self, kind, players, **terms):
        self.terms = Terms(Format(kind), **terms)
        self.entries = [f"p{n}" for n in range(players)]
        self.withdrawn, self.fixtures, self.now, self._ids = set(), [], 0, count(1)
        self.go_on()

    @property
    def pairing(self):
        format = FORMATS[self.terms.format]
        return format(self.terms, self.entries, self.withdrawn, self.fixtures, self.now)

    def go_on(self):
        while (plan := self.pairing.plan()).drop or plan.start:
            self.fixtures = [each for each in self.fixtures if each not in plan.drop]
            for fixture in [] if plan.drop else plan.start:
                self.add(fixture)
        self.held = plan.hold

    def add(self, fixture):
        if fixture.kind is Kind.GAME:
            assert len(set(fixture.entries)) == len(fixture.entries) in self.terms.sizes
            assert not self.withdrawn & set(fixture.entries)
        ended = None if fixture.kind is Kind.GAME else (self.now, 0)
        places = (1, 2) * (fixture.kind is Kind.WALKOVER)
        self.fixtures.append(replace(fixture, id=next(self._ids), ended=ended, places=places))
        return self.fixtures[-1]

    def end(self, game, places):
        """With no places it has no result, and with None it is reopened."""
        self.now += 1
        (at,) = [n for n, each in enumerate(self.fixtures) if each.id == game.id]
        ended = None if places is None else self.fixtures[at].ended or (self.now, 0)
        self.fixtures[at] = replace(game, places=tuple(places or ()), ended=ended)
        self.go_on()

    def end_one(self, rng):
        game = rng.choice([each for each in self.pairing.in_play if each not in self.held])
        self.end(game, any_places(rng, game))

    def play_out(self, rng):
        """Yields before each game ends."""
        while self.pairing.in_play:
            yield
            if self.pairing.in_play:
                self.end_one(rng)


def any_places(rng, game):
    scores = [rng.randrange(4) for _ in game.entries]
    return [1 + sum(other > own for other in scores) for own in scores] * (rng.random() > 0.05)


def by_seed(game):
    order = sorted(game.entries, key=lambda entry: int(entry[1:]))
    return [order.index(entry) + 1 for entry in game.entries]
