from tests.support.returns import report


def bounce(club, letter):
    return club.deliver(report(club, letter))


def test_three_hard_bounces_pause_an_address_until_it_writes(club):
    letters = [club.mail("bob", "message $ME alice", "hi").to("alice") for _ in range(3)]
    for letter in (letters[0], letters[0], letters[1]):
        assert not bounce(club, letter)
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
    bounce(club, letters[2])
    assert not club.mail("bob", "message $ME alice", "hi").all_to("alice")
    assert club.mail("alice", "list")
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
