from tests.support.club import password_of


def test_guessing_is_throttled_but_the_owner_plays_on(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    for guess in range(10):
        club.mail("mallory", f"set alice guess{guess}")
    assert "too many" in club.mail("mallory", f"set alice {password_of('alice')}").only.text
    club.mail("alice", "set $ME").assert_accepted()
    for guess in range(10):
        club.mail("alice", f"set alice guess{guess}")
    assert "too many" in club.mail("alice", "set $ME").only.text
    club.reply(board, "e5x/").assert_accepted()
    club.wait(0.05)
    club.mail("alice", "set $ME").assert_accepted()
