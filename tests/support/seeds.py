"""Random tests whose first seeds are in `make test`, and the rest in `make test-all`."""

import pytest


def seeds(count, *, quick):
    cases = [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(count)]
    return pytest.mark.parametrize("seed", cases)
