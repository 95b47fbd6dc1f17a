"""`@frozen` must stand in for a frozen dataclass, whose printed form is part of signatures."""

from dataclasses import dataclass, field, replace
from itertools import product

from pbm._frozen import frozen


def samples(decorate):
    @decorate
    class Empty:
        pass

    @decorate
    class One(Empty):
        name: str

    @decorate
    class More(One):
        line: int = field(default=0, compare=False)
        secret: str = field(default="", repr=False)

    class Same(One):
        pass

    more = More("a")
    others = replace(more, line=1), replace(more, secret="s")
    return [Empty(), Empty(), One("a"), One("a"), One("b"), Same("a"), more, *others, "a"]


def test_it_compares_hashes_and_prints_as_a_frozen_dataclass_does():
    def seen(items):
        pairs = [(a == b, len({a, b})) for a, b in product(items, repeat=2)]
        return pairs, [*map(repr, items)]

    assert seen(samples(frozen)) == seen(samples(dataclass(frozen=True)))


def test_a_method_that_the_class_has_is_kept():
    @frozen
    class Hidden:
        secret: str

        def __repr__(self):
            return "hidden"

    assert repr(Hidden("s")) == "hidden"
