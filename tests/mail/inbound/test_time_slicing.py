"""No mail holds up the loop for long. Here a move takes a millisecond, and all else no time."""

import asyncio
from random import Random

import pytest

from benchmarks.common import random_game, stage
from pbm._accounts import passwords
from pbm._mail.inbound.receiver import Receiver
from pbm._runtime import time_slicing
from pbm._runtime.time_slicer import TimeSlicer
from pbm.boards.octi import OctiLite
from pbm.commands._mail import answering, multiple
from tests.support.club import password_of
from tests.support.readers import prose

LENGTH = 300
ALICE, BOB = (f"{name} {password_of(name)}" for name in ("alice", "bob"))


@pytest.fixture(scope="module")
def record():
    return random_game("octilite", Random(0), LENGTH + 100, may_end=False)


@pytest.fixture
def moves(record):
    return [event.text for event in record.events]


@pytest.fixture
def cost(club, record, monkeypatch):
    """Gives a mail's letters, the moves that it played or listed, and the most at a stretch."""
    stage(club.home, record.setup, record.events[:LENGTH])
    done, play, legal_moves = [0], OctiLite.play, OctiLite.legal_moves

    def counted(result):
        done[0] += 1
        return result

    monkeypatch.setattr(OctiLite, "play", lambda *given: counted(play(*given)))
    monkeypatch.setattr(OctiLite, "legal_moves", lambda *given: map(counted, legal_moves(*given)))
    monkeypatch.setattr(time_slicing, "thread_time", lambda: done[0] / 1000)

    async def watch(raw):
        work, most = asyncio.create_task(Receiver(club.home, answering).receive(raw)), 0
        while not work.done():
            before = done[0]
            await asyncio.sleep(0)
            most = max(most, done[0] - before)
        await work
        return most

    def cost(*lines):
        club.home.positions.clear()
        done[0] = 0
        most = asyncio.run(watch(club.write("alice", "multiple", "\n".join(lines))))
        return club.collect(), done[0], most

    return cost


@pytest.mark.slow
def test_previews_of_a_long_game_are_played_once_and_in_slices(club, cost, moves):
    lines = [f"octilite preview 101#{n} {' '.join(moves[n : n + 60])}" for n in range(250, 260)]
    post, total, most = cost(*lines)
    assert total < LENGTH + 10 * (60 + 32) and most < 50
    at_once = club.mail("alice", "multiple", "\n".join(lines)).assert_accepted()
    assert [*map(prose, post)] == [*map(prose, at_once)]


def test_earlier_positions_are_found_in_slices(cost):
    post, total, most = cost(*(f"octilite show 101#{turn}" for turn in range(270, 295)))
    assert len(post.assert_accepted()) == 26 and total < LENGTH + 25 * 32 and most < 50 + 32


def test_a_list_of_moves_is_made_in_slices(cost):
    post, total, most = cost(*(f"octilite moves 101 -page={page}" for page in range(1, 21)))
    assert len(post.assert_accepted()) == 21 and total >= LENGTH + 100 and most < 50


def test_a_take_back_costs_no_replay(club, cost, moves):
    post, _, most = cost(
        f"octilite move 101 {ALICE} {moves[LENGTH]}",
        f"octilite move 101 {ALICE} undo",
        f"octilite move 101 {BOB} accept",
    )
    assert post.assert_accepted() and club.match("octilite").position.take_backs == 1
    assert most < 50


def test_a_mail_that_is_run_again_acts_once_and_hashes_once(club, cost, moves, monkeypatch):
    hashes, real = [], passwords._hasher
    monkeypatch.setattr(passwords, "_hasher", lambda: hashes.append(1) or real())
    post, _, _ = cost(
        "signup dave secret",
        f"octilite move 101 {ALICE} {moves[LENGTH]}",
        f"octilite preview 101 {' '.join(moves[LENGTH + 1 :][:80])} nonsense",
    )
    post.assert_refused("Move 81 of the preview")
    assert len(hashes) == 1 and len(post.all_to("bob")) == 1
    assert len(club.match("octilite").events()) == LENGTH + 1


def test_a_transaction_that_always_needs_something_new_still_ends(monkeypatch):
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)

    def transaction():
        return time_slicing.computed(object(), time_slicing.listing("abc"))

    assert asyncio.run(TimeSlicer().run(transaction)) == ["a", "b", "c"]


def test_one_computation_may_start_with_another(monkeypatch):
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)

    def outer():
        letters = time_slicing.computed("inner", time_slicing.listing("abc"))
        yield
        return "".join(letters)

    assert asyncio.run(TimeSlicer().run(lambda: time_slicing.computed("outer", outer()))) == "abc"


def test_a_new_board_keeps_its_own_game_when_another_mail_takes_its_number(club, monkeypatch):
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    lines = "octago challenge alice bob\noctex challenge alice bob -from=101#1"

    async def meanwhile():
        work = asyncio.create_task(
            Receiver(club.home, answering).receive(club.write("alice", "multiple", lines))
        )
        await asyncio.sleep(0)
        club.mail("carol", "octrix challenge carol bob").assert_accepted()
        assert not work.done()
        await work

    asyncio.run(meanwhile())
    club.collect().assert_accepted()
    assert club.match("octago").position.game.name == "octago"
    assert club.match("octex", 102).position.turn == 2


def test_one_mail_copies_only_so_many_moves_into_new_games(cost, monkeypatch):
    monkeypatch.setattr(multiple, "MAX_ROWS", 2 * LENGTH)
    post, _, most = cost(*[f"octilite challenge alice bob -from=101#{LENGTH}"] * 5)
    post.assert_refused("as much as one mail may store")
    assert len(post.all_to("bob")) == 2 and most < 50
