def test_resigning_before_everyone_has_moved_declines(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    assert "no result" in club.mail("bob", "octex move 101 $ME resign").to("alice").text
    assert "nothing to list" in club.mail("bob", "octex standings").only.text


def test_unanswered_challenges_and_house_games_are_capped(make_club):
    club = make_club("[limits]\nunanswered_challenges = 2\n[house]\ngames_per_player = 1\n")
    for _ in range(2):
        club.mail("alice", "octex challenge bob alice").assert_accepted()
    club.mail("alice", "octex challenge bob alice").assert_refused(
        "2 challenges that nobody has answered"
    )
    club.mail("bob", "octex move 101 $ME e5x/")
    club.mail("alice", "octex challenge bob alice").assert_accepted()
    club.mail("alice", "octrix challenge house alice house").assert_accepted()
    club.mail("alice", "octex challenge alice house").assert_refused(
        "against the house, which is the most"
    )


def test_open_boards_fill_start_and_close(club):
    club.mail("alice", "octago open $ME -players=3 -buds=2")
    assert "Board 101 (alice) is open: 2 free seats, buds 2" in club.mail("x", "list").only.text
    club.mail("alice", "octago join 101 $ME").assert_refused("You have a seat")
    club.mail("bob", "octago join 101 $ME")
    club.mail("bob", "octago resign 101 $ME")
    club.mail("carol", "octago join 101 $ME")
    assert len(club.mail("bob", "octago join 101 $ME")) == 3
    assert club.match("octago").position.players == ["alice", "carol", "bob"]
    club.mail("alice", "octago open $ME")
    club.mail("carol", "octago open $ME -players=3")
    club.mail("bob", "octago join 103 $ME")
    assert "has closed" in club.mail("carol", "octago resign 103 $ME").to("bob").text
    club.mail("alice", "octago resign 102 $ME")
    club.mail("bob", "octago join 102 $ME").assert_refused("no free seat")
