"""What starting a game says of its length, and does with the house's level."""

from tests.support.cases import for_each


def test_an_open_board_says_how_long_its_game_takes_once_it_is_full(club):
    two = club.mail("alice", "octrix open $ME -target=100").only
    four = club.mail("alice", "octrix open $ME -target=100 -players=4").only
    assert "about 70 tricks" in two.text and "about 170 tricks" in four.text
    assert "about 170 tricks" in club.mail("bob", "octrix join 102 $ME").only.text


@for_each("names", ["", "alice", "house"])
def test_a_level_with_nobody_named_is_a_challenge_to_the_house(club, names):
    club.mail("alice", f"octex challenge {names} -house=2").assert_accepted()
    assert (club.match().players, club.match().options) == ("alice house", "house=2")


def test_a_level_is_refused_where_the_house_has_no_seat(club):
    club.mail("alice", "octex challenge bob -house=2").assert_refused("The house has no seat")
