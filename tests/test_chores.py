"""What a mail leaves for the next tick, so as not to hold up other mail."""

from pbm._chores import tick
from pbm._mail.outbound import board_mail, crowds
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


def test_watchers_get_their_own_news_although_another_board_is_broken(make_club, monkeypatch):
    club = make_club(players=["alice", "bob", "carol", "dave"])
    monkeypatch.setattr(crowds, "AT_ONCE", 0)
    for board in (101, 102):
        club.mail("alice", "octex challenge alice bob")
        club.mail("carol", f"octex subscribe {board} $ME").assert_accepted()
        club.mail("alice", f"octex move {board} $ME e5x/")
    club.mail("dave", "octex subscribe 102 $ME").assert_accepted()
    club.mail("bob", "octex move 102 $ME a1o/")
    monkeypatch.setattr(crowds, "AT_ONCE", 50)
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
