from tests.support.club import password_of


def test_another_address_gets_one_request_and_nothing_else_until_it_answers(make_club):
    club = make_club("")
    request = club.mail("dave", "add dave pw <Work@example.org>,").to("work")
    club.mail("dave", "change address dave pw work@example.org dave@example.org")
    club.mail("eve", "signup eve pw work@example.org")
    club.mail("alice", "octex challenge alice dave")
    assert [letter for letter in club.everything if letter.to == request.to] == [request]
    club.reply(request, "yes", sender="elsewhere").assert_refused("no command")
    assert club.reply(request, "yes").only.subject == "PBM Address confirmed"
    assert club.mail("alice", "octex move 101 $ME e5x/").to("work")
    assert not club.mail("alice", "message $ME eve", "hello").all_to("work")


def test_an_unconfirmed_address_gets_twenty_mails_a_day_and_loses_no_turn(make_club):
    club = make_club("")
    welcome = club.mail("dave", "signup $ME").only
    assert sum(len(club.mail("dave", "help")) for _ in range(25)) == 19
    assert not club.mail("alice", "octex challenge dave alice").all_to("dave")
    subjects = [letter.subject for letter in club.reply(welcome, "thanks")]
    assert subjects == ["New Octex Board 101 dave", "PBM Address confirmed"]
    assert club.mail("dave", "help")


def test_changing_address_tells_the_old_one_and_moves_the_mail(club):
    post = club.mail("new", f"change address alice {password_of('alice')}")
    assert post.to("alice").subject == "PBM Address removed"
    post = club.mail("bob", "octex challenge bob alice")
    assert post.all_to("new") and not post.all_to("alice")


def test_the_old_address_serves_until_the_new_one_answers(club):
    request = club.mail("alice", "change address $ME new@example.org").to("new")
    board = club.mail("bob", "octex challenge bob alice").to("alice")
    club.reply(board, "chat\nhello")
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
    club.reply(request, "yes")
    post = club.mail("bob", "message $ME alice", "hi")
    assert post.all_to("new") and not post.all_to("alice")


def test_confirming_an_address_brings_the_boards_that_wait_there(club):
    request = club.mail("dave", "signup $ME work@example.org").to("work")
    for players in ("dave alice", "alice dave", "dave alice"):
        assert not club.mail("alice", f"octex challenge {players}").all_to("work")
    confirmed, *boards = club.reply(request, "yes")
    assert confirmed.subject == "PBM Address confirmed"
    assert [board.subject for board in boards] == [f"Octex Board {n} dave #1" for n in (101, 103)]
    assert club.reply(boards[0], "e5x/").to("alice").subject == "Octex Board 101 alice #2"
