"""The house's turns, and the worker process that it thinks in."""

import os
import time
from pathlib import Path

import pytest

from pbm._house import moves
from pbm._house.levels import LEVELS
from pbm._runtime.locks import Lock
from pbm._runtime.worker import Worker
from tests.reviews.samples import play_owed
from tests.support.club import NO_CAPS, Club
from tests.support.daemon import QUICK, Daemon
from tests.support.players import ALICE
from tests.support.waiting import eventually


def raises(*_):
    raise RuntimeError("a secret")


def dies_once(*_):
    if not (mark := Path(os.environ["MARK"])).exists():
        mark.touch()
        os._exit(1)
    return "a9x/"


def overruns(*_):
    time.sleep(60)


def cheats(*_):
    return "nonsense"


@pytest.fixture(autouse=True)
def workers_in_threads():
    """Not here."""


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path, NO_CAPS + "[house]\nseconds = 0.01\n", ["alice"])
    with club.home:
        yield club


@pytest.mark.slow
def test_an_owed_turn_survives_a_kill_and_slows_no_mail(folder, relay):
    with Daemon(folder, relay, QUICK.replace("0.01", "600")) as daemon:
        daemon.send(ALICE, "octex challenge house alice")
        daemon.send(ALICE, "help")
        daemon.wait_until_sent()
        assert not daemon.query("SELECT * FROM events")
        daemon.kill()  # which fails if the thinking process lives on
        (folder / "pbm.toml").write_text(QUICK)
        daemon.start()
        eventually(lambda: relay.received[-1].subject == "Octex Board 101 alice #2")
        assert daemon.stop() == 0
    assert "failed" not in daemon.log


@pytest.mark.slow
@pytest.mark.parametrize("search", [raises, overruns, cheats])
def test_a_failed_search_still_plays_a_legal_move(club, search, monkeypatch, caplog):
    monkeypatch.setattr(moves, "think", search)
    if search is overruns:
        monkeypatch.setattr(moves, "SPARE_SECONDS", 0)
        monkeypatch.setattr(moves, "LEVEL_SECONDS", 0.1)
    club.mail("alice", "octex challenge house alice")
    play_owed(club.home)
    assert club.collect().only.subject == "Octex Board 101 alice #2"
    assert "search in Octex Board 101 failed" in caplog.text and "secret" not in caplog.text


def test_a_machine_too_busy_for_a_timed_search_gets_no_blind_move(club, monkeypatch, caplog):
    monkeypatch.setattr(moves, "SPARE_SECONDS", -moves.TACTICS_SECONDS)
    club.mail("alice", "octex challenge house alice")
    play_owed(club.home)
    assert caplog.text.count("it took over") == 2 and len(club.match().events()) == 1


@pytest.mark.slow
def test_a_worker_that_dies_is_tried_again(club, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(moves, "SPARE_SECONDS", 60)
    monkeypatch.setattr(moves, "think", dies_once)
    monkeypatch.setenv("MARK", str(tmp_path / "died"))
    club.mail("alice", "octex challenge house alice")
    play_owed(club.home)
    assert [event.text for event in club.match().events()] == ["a9x/"]
    assert caplog.text.count("its process ended") == 1


@pytest.mark.parametrize(("option", "effort"), [("", 0.01), ("-house=1", LEVELS[1])])
def test_it_thinks_at_the_games_level_or_else_as_it_is_set(club, monkeypatch, option, effort):
    asked = []

    async def here(_worker, _seconds, function, *arguments):
        asked.append(arguments[-1])
        return function(*arguments)

    monkeypatch.setattr(Worker, "call", here)
    club.mail("alice", f"octex challenge house alice {option}")
    play_owed(club.home)
    assert asked == [effort] and len(club.match().events()) == 1


def test_face_down_moves_are_no_news_and_no_secret_reaches_the_search(club, monkeypatch):
    asked, call = [], Worker.call

    def spy(worker, seconds, function, setup, events, *rest):
        asked.append(events)
        return call(worker, seconds, function, setup, events, *rest)

    monkeypatch.setattr(Worker, "call", spy)
    club.mail("alice", "octrix challenge alice house house")
    match = club.match("octrix")
    public = match.events()
    card = next(iter(match.position.game.legal_moves(match.side_of(match.seats[0]))))
    club.mail("alice", f"octrix move 101 $ME {card}")
    play_owed(club.home)
    assert asked[:2] == [public] * 2
    assert club.collect().only.subject.endswith("#2")
    assert [bool(seat.face_down) for seat in club.match("octrix").seats] == [False, True, True]


def test_a_move_is_dropped_if_the_game_moved_on_meanwhile(club, monkeypatch):
    async def resign_meanwhile(*_):
        club.mail("alice", "octex resign 101 $ME")
        return "e5o/"

    monkeypatch.setattr(Worker, "call", resign_meanwhile)
    club.mail("alice", "octex challenge house alice")
    play_owed(club.home)
    assert [event.side for event in club.match().events()] == ["!"]


def test_a_game_that_cannot_be_played_stops_no_other(club, monkeypatch, caplog):
    def perform(match, *rest, real=moves.perform):
        return raises() if match.board == 101 else real(match, *rest)

    monkeypatch.setattr(moves, "perform", perform)
    for _ in range(2):
        club.mail("alice", "octex challenge house alice")
    assert [letter.subject for letter in play_owed(club.home)] == ["Octex Board 102 alice #2"]
    assert caplog.text.count("move in match 1 failed") == 1 and "secret" not in caplog.text


def test_a_turn_is_left_to_the_process_that_is_at_work(club):
    club.mail("alice", "octex challenge house alice")
    with Lock(club.folder / "house-quick.lock") as lock:
        assert lock.take() and not play_owed(club.home)
    assert play_owed(club.home)


def test_a_paused_game_waits(club):
    club.mail("alice", "octex challenge house alice")
    with club.db.transaction():
        club.db.run("UPDATE matches SET paused = 1")
    play_owed(club.home)
    assert not club.match().events()
