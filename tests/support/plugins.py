"""Installing plugins for a while, as a package would install them."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

import pytest

from pbm.boards import _registry


def _forget():
    for each in vars(_registry).values():
        if hasattr(each, "cache_clear"):
            each.cache_clear()


def plugins(folder, targets):
    """`targets` has each entry point's "module:Class" by its name."""
    (about := Path(mkdtemp(dir=folder)) / "test_games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: test-games\nVersion: 1\n")
    entries = [f"{name} = {target}" for name, target in targets.items()]
    (about / "entry_points.txt").write_text("\n".join(["[pbm.games]", *entries]))
    return installed_from(about.parent)


@contextmanager
def installed_from(folder):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(folder)
            _forget()
            yield
    finally:
        _forget()
