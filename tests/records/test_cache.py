from pbm._records import cache
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup, game_named
from tests.boards.test_pictures import record
from tests.support.players import MOVES


def after(moves):
    game = game_named("octex")
    events = [Event("OX"[number % 2], move) for number, move in enumerate(MOVES[:moves])]
    return position_after(Setup(game, ("alice", "bob"), {}, game.rules_version), events)


def test_it_is_bounded_by_events_and_lets_the_longest_unused_go(monkeypatch):
    monkeypatch.setattr(cache, "MOST_EVENTS", 20)
    kept = cache.PositionCache()

    def held():
        return [match_id for match_id in range(4) if kept.get(match_id)]

    for match_id in (0, 1, 2, 3, 0, 0):
        kept.keep(match_id, after(0))
    assert held() == [0, 1, 2, 3]
    kept.keep(2, after(5))
    assert held() == [0, 2, 3]
    monkeypatch.setattr(cache, "MOST_EVENTS", 1)
    kept.keep(1, after(5))
    assert held() == [1]


def test_finished_games_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(cache, "MOST_FINISHED", 2)
    whole, kept = record("octex-whole-game"), cache.PositionCache()
    over = position_after(whole.setup, whole.events)
    for match_id, position in enumerate((after(1), over, over)):
        kept.keep(match_id, position)
    kept.keep(1, over)
    kept.keep(3, over)
    assert [match_id for match_id in range(4) if kept.get(match_id)] == [0, 1, 3]
    kept.keep(1, after(2))  # as after a ruling
    kept.keep(4, over)
    kept.keep(5, over)
    assert [match_id for match_id in range(6) if kept.get(match_id)] == [0, 1, 4, 5]
