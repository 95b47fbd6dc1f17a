"""Mails that arrive at the same moment share a commit, and nothing else."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from pbm._errors import TryLater
from pbm._mail.inbound.receiver import Receiver
from pbm._runtime import time_slicing
from pbm.boards.octex import Octex
from pbm.commands._mail import answering

BOARDS = (101, 102, 103)


@pytest.fixture
def together(club):
    """Alice's move on each board. Gives what each sender was told, and the commits."""
    for _ in BOARDS:
        club.mail("alice", "octex challenge alice bob")
    receiver, commits = Receiver(club.home, answering), []
    club.db.on_commit.append(lambda: commits.append(1))

    async def send(board, raw):
        try:
            outcome = (await receiver.receive(raw)).outcome
        except TryLater:
            return "later"
        with closing(sqlite3.connect(club.folder / "pbm.sqlite3")) as other:
            sql = "SELECT count(*) FROM events WHERE match_id = ?"
            return f"{outcome} {other.execute(sql, [board - 100]).fetchone()[0]}"

    async def send_all(moves):
        mails = [
            (board, club.write("alice", f"octex move {board} $ME {move}"))
            for board, move in zip(BOARDS, moves, strict=True)
        ]
        commits.clear()
        return await asyncio.gather(*(send(*mail) for mail in mails))

    return lambda *moves: (asyncio.run(send_all(moves)), len(commits))


def test_each_is_on_disk_before_it_is_acknowledged_and_a_refusal_stands_alone(club, together):
    assert together("e5x/", "z9x/", "a1o/") == (["done 1", "refused 0", "done 1"], 1)
    assert len(club.collect().all_to("bob")) == 2


def test_a_fault_in_one_puts_off_no_other_and_repeats_no_letter(club, together, monkeypatch):
    play = Octex.play
    monkeypatch.setattr(Octex, "play", lambda *a: 1 / ("c3x/" not in a[1].values()) and play(*a))
    assert together("e5x/", "c3x/", "a1o/")[0] == ["done 1", "later", "done 1"]
    assert len(club.collect().all_to("bob")) == 2


def test_slow_ones_are_taken_one_by_one(club, together, monkeypatch):
    for board in BOARDS:
        club.mail("alice", f"octex move {board} $ME e5x/")
        club.mail("bob", f"octex move {board} $ME a1o/")
    club.home.positions.clear()
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)
    assert together("c3x/", "c3x/", "c3x/") == (["done 3"] * 3, 3)
