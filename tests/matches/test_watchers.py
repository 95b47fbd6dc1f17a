def test_watchers_get_each_turn_until_they_stop(club, begun):
    club.mail("carol", "octex subscribe 101 $ME")
    watched = club.mail("alice", "octex move 101 $ME c3x/").to("carol")
    assert watched.subject == "Octex Board 101 bob #4"
    club.reply(watched, "g7x/").assert_refused("cannot act on a board")
    club.mail("carol", "octex unsubscribe all $ME")
    assert not club.mail("bob", "octex move 101 $ME g7x/").all_to("carol")
