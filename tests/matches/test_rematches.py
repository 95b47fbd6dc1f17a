from tests.support.games import begin, play


def finish(club, options=""):
    begin(club, options=options)
    return club.mail("bob", "octex resign 101 $ME")


def test_a_rematch_keeps_the_options_and_rotates_the_seats(club):
    last = finish(club, "-size=4 -nagtime=2").to("alice")
    assert 'reply "rematch"' in last.text
    post = club.mail("alice", "octex rematch 101 $ME", "Again?").assert_accepted()
    again = club.match(board=102)
    assert (again.players, again.options, again.rated) == ("bob alice", "size=4 nagtime=2", 1)
    assert "alice started this rematch" in post.to("bob").text
    assert "Again?" in post.to("bob").text


def test_two_who_ask_at_once_get_one_game(club):
    finish(club)
    club.mail("alice", "octex rematch 101 $ME")
    board = club.mail("bob", "octex rematch 101 $ME").only
    assert board.subject == "Octex Board 102 bob #1"
    assert "Gladly" in club.mail("bob", "octex rematch 101 $ME", "Gladly").to("alice").text
    assert club.db.value("SELECT count(*) FROM matches") == 2


def test_a_declined_rematch_can_be_asked_for_again(club):
    finish(club)
    club.mail("alice", "octex rematch 101 $ME")
    club.mail("bob", "octex resign 102 $ME")
    assert "Board 103" in club.mail("bob", "octex rematch 101 $ME").to("alice").subject


def test_seats_of_the_house_rotate_too(club):
    club.mail("alice", "octrix challenge alice house house")
    club.mail("alice", "octrix resign 101 $ME")
    club.mail("alice", "octrix rematch 101 $ME").assert_accepted()
    assert club.match("octrix", 102).players == "house house2 alice"


def test_who_cannot_have_a_rematch(club):
    club.mail("alice", "octex challenge alice bob")
    play(club, "alice")
    club.mail("alice", "octex rematch 101 $ME").assert_refused("is not over yet")
    club.mail("bob", "octex resign 101 $ME")
    club.mail("carol", "octex rematch 101 $ME").assert_refused("carol is not a player")
    club.mail("bob", "set $ME block alice")
    club.mail("alice", "octex rematch 101 $ME").assert_refused("bob is not taking this challenge")
    club.mail("bob", "signoff $ME")
    club.mail("alice", "octex rematch 101 $ME").assert_refused("bob no longer plays here")


def test_the_last_mail_is_answered_with_rematch_under_any_preference(club):
    last = finish(club).to("alice")
    club.mail("alice", "set $ME mail daily")
    assert b"body=rematch" in last.part("text/html")
    assert club.reply(last, "Rematch").to("alice").subject == "New Octex Board 102 bob"
