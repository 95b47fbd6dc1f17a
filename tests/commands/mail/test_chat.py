def test_a_block_stops_every_kind_of_approach(club):
    club.mail("alice", "octex challenge bob alice")
    club.mail("alice", "octago open $ME")
    club.mail("alice", "set $ME block bob")
    club.mail("bob", "octex challenge bob alice").assert_refused("not taking this challenge")
    club.mail("bob", "octago join 101 $ME").assert_refused("not taking this challenge")
    assert not club.mail("bob", "message $ME alice", "boo").all_to("alice")
    assert not club.mail("bob", "broadcast $ME", "boo").all_to("alice")
    assert "boo" not in club.mail("bob", "octex move 101 $ME e5x/", "boo").to("alice").text
    assert not club.mail("bob", "octex chat 101 $ME", "boo").all_to("alice")
    club.mail("alice", "set $ME unblock bob")
    assert "boo" in club.mail("bob", "message $ME alice", "boo").to("alice").text


def test_broadcasts_are_rationed_and_can_be_turned_off(make_club):
    club = make_club("")
    club.mail("carol", "set $ME broadcasts off")
    post = club.mail("alice", "broadcast $ME", "Anyone for Octi?")
    assert "Anyone for Octi?" in post.to("bob").text and not post.all_to("carol")
    club.mail("alice", "broadcast $ME", "Anyone?").assert_refused("1 broadcast a week")
