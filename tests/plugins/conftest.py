"""A club whose server has the tests' own games installed, as a package would install them."""

import pytest

from tests.support.grid_games import Cull, Dash
from tests.support.other_games import Corridor, Cube, Elder, Prose, Spell
from tests.support.plugins import plugins
from tests.support.secret_games import DrawnSubhunt, Hands


@pytest.fixture(autouse=True)
def installed(tmp_path):
    kinds = (Corridor, Cube, Cull, Elder, Dash, Prose, Spell, DrawnSubhunt, Hands)
    with plugins(tmp_path, {kind.name: f"{kind.__module__}:{kind.__name__}" for kind in kinds}):
        yield
