"""Puzzles from the server's own games, and when they are held back."""

import pytest

from pbm._backups import daily
from pbm._house.driver import Lane
from pbm._puzzles import finding, puzzles
from pbm._records.setup import Setup
from pbm._reviews.puzzle_job import PuzzleJob
from pbm._text import DAY, HOUR
from pbm.boards._registry import games
from pbm.boards.engine import Budget
from pbm.boards.octex import Octex
from tests.puzzles.plain_search import prove
from tests.puzzles.samples import OPENING, finish_a_game, play, search


def owed(club):
    return [lane for lane in Lane for _ in PuzzleJob.owed(club.home, lane)]


@pytest.mark.slow
def test_a_finished_game_gives_a_proved_puzzle_once_and_names_nobody(club):
    finish_a_game(club)
    finish_a_game(club, 102)
    assert search(club) == [101]
    assert not owed(club)
    found = puzzles.numbered(club.home, Octex, 101)
    prove(found.lesson.task, found.lesson.attempt().game, 2)
    assert "alice" not in found.puzzle.to_json()


def test_the_search_waits_for_the_end_and_for_reviews(club):
    play(club, OPENING)
    club.now += DAY
    assert not owed(club)
    club.mail("bob", "octex resign 101 $ME").assert_accepted()
    assert not owed(club)
    club.now += HOUR
    assert owed(club) == [Lane.REVIEWS]
    club.mail("bob", "octex review 101")
    assert not owed(club)


def test_with_no_daemon_only_a_tick_searches_one_game_and_after_its_backup(club, mod, monkeypatch):
    searched = []

    async def note(job, worker):
        searched.append((job.finish_number, bool([*daily.folder(job.home).glob("*.zip")])))
        return job.ways_to_give_up()[0]

    monkeypatch.setattr(PuzzleJob, "work_out", note)
    finish_a_game(club)
    finish_a_game(club, 102)
    club.now += HOUR
    mod("send --from alice@example.org help")
    assert searched == []
    mod("tick")
    assert searched == [(1, True)]
    mod("tick")
    assert searched == [(1, True), (2, True)]


@pytest.mark.slow
def test_a_puzzle_is_held_back_while_a_ruling_has_its_game_in_play(club, mod):
    finish_a_game(club)
    search(club)
    mod("game undo octex 101 3 --reason mistake --yes")
    assert not puzzles.numbered(club.home, Octex, 101)


def test_a_puzzle_is_held_back_once_a_game_in_play_reaches_it_in_any_order(club):
    first, second, third, *rest = puzzles.shipped("octex")[0].moves
    play(club, [third, second, first, *rest[:-1]])
    assert puzzles.numbered(club.home, Octex, 1)
    club.mail(("alice", "bob")[len(rest) % 2], f"octex move 101 $ME {rest[-1]}").assert_accepted()
    assert not puzzles.numbered(club.home, Octex, 1)
    assert puzzles.following(club.home, Octex, 0).number == 2
    club.mail("bob", "octex resign 101 $ME").assert_accepted()
    assert puzzles.numbered(club.home, Octex, 1)


def test_each_day_takes_the_next_puzzle_and_starts_again_after_the_last(club):
    count, seen = len(puzzles.shipped("octex")), []
    for _ in range(count + 1):
        with club.db.transaction():
            seen.append(puzzles.of_today(club.home, Octex).number)
            assert puzzles.of_today(club.home, Octex).number == seen[-1]
        club.now += DAY
    assert seen == [*range(1, count + 1), 1]


def test_no_puzzle_comes_of_chance_secrets_or_moves_made_at_once():
    for name in "octago", "backgammon":
        assert not finding.can_give_puzzle(Setup(games()[name], ("a", "b"), {}, 1))

    class AtOnce(Octex):
        def to_move(self):
            return self.sides if len(self._board.tiles) == 2 else super().to_move()

    assert not finding.find(AtOnce, {}, OPENING, Budget())


@pytest.mark.slow
def test_a_search_that_runs_out_of_work_gives_nothing():
    assert finding.find(Octex, {}, OPENING, Budget(finding.WORK)).length == 2
    assert not finding.find(Octex, {}, OPENING, Budget(5_000))
