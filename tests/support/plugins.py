"""Installing a test's games as a package would, for this process and for its workers."""

import sys

import pytest

from pbm.boards import _registry
from tests.support.paths import ROOT

sys.path.append(str(ROOT / "docs/example-secret-game"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Takes classes that can be imported by their module's name."""

    def forget():
        for cached in (_registry._entries, _registry._load, _registry.games, _registry.spellings):
            cached.cache_clear()

    def install(*kinds):
        (about := tmp_path / "plugins/test_games-1.dist-info").mkdir(parents=True)
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: test-games\nVersion: 1\n")
        entries = [f"{kind.name} = {kind.__module__}:{kind.__name__}" for kind in kinds]
        (about / "entry_points.txt").write_text("\n".join(["[pbm.games]", *entries]))
        monkeypatch.syspath_prepend(about.parent)
        forget()

    yield install
    forget()
