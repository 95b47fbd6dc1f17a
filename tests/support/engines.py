"""Outside engines in tests."""

import os

import pytest


def require(program):
    """Without the `Program` a test skips; in CI it fails."""
    if not program.path:
        is_ci = os.environ.get("CI") == "true"
        (pytest.fail if is_ci else pytest.skip)(f"{program.name} is not installed")
