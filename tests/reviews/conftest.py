import pytest

from pbm._runtime.worker import Worker
from tests.plugins.conftest import installed  # noqa: F401
from tests.support.daemon import QUICK


@pytest.fixture
def club(make_club):
    return make_club(QUICK)


@pytest.fixture
def thoughts(monkeypatch):
    """Think in this process, which is quicker. It lists what was thought about.

    `thoughts.meanwhile` is called once, as if it happened during the next search.
    """

    class Thoughts(list):
        meanwhile = None

    async def call(worker, seconds, function, *arguments):
        had.append(function.__name__)
        meanwhile, had.meanwhile = had.meanwhile, None
        if meanwhile:
            meanwhile()
        return function(*arguments)

    had = Thoughts()
    monkeypatch.setattr(Worker, "call", call)
    return had
