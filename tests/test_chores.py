"""What a mail leaves for the next tick, so as not to hold up other mail."""

import asyncio

import pytest

from pbm import _chores
from pbm._chores import do_chores
from pbm._errors import TryLater
from pbm._mail.outbound import board_mail, broadcasts, daily_mail, watcher_batches
from pbm._matches import game_time
from pbm._moderation import closing, concerns, problems
from pbm._text import HOUR
from tests.support.club import Post, tick
from tests.support.moderator import MODERATED


def catch_up(club):
    while tick(club.home):
        pass
    return club.collect()


def test_every_watcher_of_a_crowded_board_hears_of_every_move(make_club, monkeypatch):
    monkeypatch.setattr(watcher_batches, "AT_ONCE", 3)
    watchers = [f"fan{n}" for n in range(8)]
    club = make_club(players=["alice", "bob", *watchers])
    club.mail("alice", "octex challenge alice bob")
    for name in watchers:
        club.mail(name, "octex subscribe 101 $ME").assert_accepted()
    first = club.mail("alice", "octex move 101 $ME e5x/", "just between us")
    second = club.mail("bob", "octex move 101 $ME a1o/")
    assert len(first) == len(second) == 3 and first.to("alice") and first.to("bob")
    later = catch_up(club)
    assert len(later) == 7 and not catch_up(club)
    for name in watchers:
        told = "".join(each.text for post in (first, second, later) for each in post.all_to(name))
        assert told.count("alice played e5x/") == told.count("bob played a1o/") == 1
        assert "between us" not in told


def test_watchers_get_their_own_news_although_another_board_is_broken(make_club, monkeypatch):
    club = make_club(players=["alice", "bob", "carol", "dave"])
    monkeypatch.setattr(watcher_batches, "AT_ONCE", 0)
    for board in (101, 102):
        club.mail("alice", "octex challenge alice bob")
        club.mail("carol", f"octex subscribe {board} $ME").assert_accepted()
        club.mail("alice", f"octex move {board} $ME e5x/")
    club.mail("dave", "octex subscribe 102 $ME").assert_accepted()
    club.mail("bob", "octex move 102 $ME a1o/")
    monkeypatch.setattr(watcher_batches, "AT_ONCE", 50)
    drafts = board_mail.drafts

    def broken_on_101(match, *others):
        if match.board == 101:
            raise KeyError
        return drafts(match, *others)

    with monkeypatch.context() as patch:
        patch.setattr(board_mail, "drafts", broken_on_101)
        post = catch_up(club)
    carols, daves = post.to("carol").text, post.to("dave").text
    assert len(post) == 2 and "bob played a1o/" in carols and "bob played a1o/" in daves
    assert "alice played e5x/" in carols and "alice played e5x/" not in daves
    assert not catch_up(club)
    assert "alice played e5x/" in club.mail("bob", "octex move 101 $ME a1o/").to("carol").text


def test_a_signoff_leaves_every_game_in_the_end(club, mod, monkeypatch):
    monkeypatch.setattr(closing, "GAMES_AT_ONCE", 2)
    for _ in range(5):
        club.mail("alice", "octex challenge alice bob")
    assert len(club.mail("alice", "signoff $ME").all_to("bob")) == 2
    club.mail("bob", "octex resign 103 $ME").assert_accepted()
    mod.rule("replace octex 104 alice carol --yes")
    club.restart()
    assert catch_up(club).only.subject == "Octex Board 105"
    states = [club.match(board=board).state for board in range(101, 106)]
    assert states == ["over", "over", "over", "playing", "over"]


def hours_of_chores(club, hours):
    post = Post()
    for _ in range(hours):
        asyncio.run(do_chores(club.home))
        post += club.collect()
        club.now += HOUR
    return [letter.subject for letter in post]


@pytest.mark.parametrize(
    ("module", "step", "name"),
    [(closing, "carry_on", "leaving the games"), (concerns, "current", "sending alerts")],
)
def test_a_fault_in_one_chore_stops_no_other(make_club, monkeypatch, caplog, module, step, name):
    club = make_club(MODERATED)
    club.mail("bob", "octex challenge bob carol -nagtime=1")
    with monkeypatch.context() as patch:
        patch.setattr(module, step, lambda _: {}["a secret"])
        subjects = hours_of_chores(club, 27)
    assert any(subject.startswith("Nag") for subject in subjects)
    assert ("PBM Alert: the server needs you" in subjects) == (module is closing)
    assert "failed: KeyError" in caplog.text and "a secret" not in caplog.text
    assert problems.every(club.home)[0].fact.startswith(f"A fault keeps the server from {name}")
    hours_of_chores(club, 1)
    assert not problems.every(club.home)


def test_a_chore_that_never_ends_starves_no_other(club, monkeypatch):
    monkeypatch.setattr(_chores, "_MOST_ROUNDS", 8)
    monkeypatch.setattr(broadcasts, "BATCH", 1)
    monkeypatch.setattr(daily_mail, "send_due", lambda _: True)
    club.mail("alice", "broadcast $ME", "The club meets on Friday.")
    assert len(hours_of_chores(club, 1)) == 2


def test_a_write_that_fails_is_raised_once_the_others_have_had_their_turn(club, monkeypatch):
    def disk_is_full(_):
        raise TryLater("The database cannot be written.")

    monkeypatch.setattr(closing, "carry_on", disk_is_full)
    with pytest.raises(TryLater):
        asyncio.run(do_chores(club.home))
    assert game_time.last_tick(club.home) == club.now
