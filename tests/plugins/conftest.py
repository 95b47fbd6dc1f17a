"""A club whose server has the tests' own games installed, as a package would install them."""

import pytest

from pbm.boards import _registry
from tests.support.grid_games import Cull, Dash
from tests.support.other_games import Corridor, Cube, Elder, Prose, Spell
from tests.support.secret_games import DrawnSubhunt, Hands


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    def forget():
        for each in vars(_registry).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()

    (about := tmp_path / "plugins/test_games-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: test-games\nVersion: 1\n")
    kinds = (Corridor, Cube, Cull, Elder, Dash, Prose, Spell, DrawnSubhunt, Hands)
    entries = [f"{kind.name} = {kind.__module__}:{kind.__name__}" for kind in kinds]
    (about / "entry_points.txt").write_text("\n".join(["[pbm.games]", *entries]))
    monkeypatch.syspath_prepend(about.parent)
    forget()
    yield
    forget()
