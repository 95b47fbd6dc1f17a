"""Accepting a challenge at a table of more than two."""

from pbm._matches import offers


def test_each_acceptance_sticks_and_the_last_answers_the_challenge(club):
    def challenged():
        match = club.match("octrix")
        return [seat.name for seat in match.seats if offers.is_challenged(match, seat)]

    club.mail("alice", "octrix challenge alice bob carol")
    assert challenged() == ["bob", "carol"]
    club.mail("bob", "octrix move 101 $ME accept").assert_accepted()
    assert challenged() == ["carol"]
    club.mail("carol", "octrix move 101 $ME accept").assert_accepted()
    assert club.match("octrix").unanswered_for is None
