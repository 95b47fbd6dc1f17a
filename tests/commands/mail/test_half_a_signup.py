import pytest


@pytest.mark.parametrize("line", ["octex signup", "octex add dave"])
def test_half_a_signup_after_a_games_name_is_no_command(club, line):
    club.mail("alice", "xyzzy", line).assert_refused("no command")
