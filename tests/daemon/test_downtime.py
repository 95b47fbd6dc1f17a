import time

import pytest

from pbm._mail import flow
from pbm._matches import game_time
from pbm._reactions import open_home
from tests.support.daemon import Daemon
from tests.support.waiting import eventually


@pytest.mark.slow
def test_even_a_short_stop_of_the_daemon_is_not_charged(folder, relay):
    stopped = time.time() - 600
    with open_home(folder) as home:
        home.now = lambda: stopped
        flow.report_entrance(home, flow.Entrance.LISTENER)
        game_time.advance(home, flow.open_at(home))
        assert game_time.is_settled(home)
        with Daemon(folder, relay):
            eventually(lambda: game_time.last_tick(home) > stopped)
        assert game_time.now(home) == 0 and not game_time.is_settled(home)
