"""For a simulation with many cases, of which `make test` runs a sample and `make test-all` all."""

import pytest


def sweep(name, values, *, quick):
    """As `parametrize`. Each value that is not in `quick` is marked slow."""
    cases = [pytest.param(each, marks=[pytest.mark.slow] * (each not in quick)) for each in values]
    return pytest.mark.parametrize(name, cases)
