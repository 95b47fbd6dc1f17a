"""What a mail leaves for the next tick, so as not to hold up other mail."""

from pbm._chores import tick
from pbm._mail.outbound import crowds
from pbm._moderation import closing


def catch_up(club):
    while tick(club.home):
        pass
    return club.collect()


def test_every_watcher_of_a_crowded_board_hears_of_every_move(make_club, monkeypatch):
    monkeypatch.setattr(crowds, "AT_ONCE", 3)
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
