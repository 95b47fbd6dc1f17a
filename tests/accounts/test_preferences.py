import re

import pytest

from pbm._errors import Refusal


def mail_preference(club, name):
    return re.search(r"\bmail +(\w+)", club.mail(name, "set $ME").only.text)[1]


def test_a_player_chooses_how_much_mail(club):
    assert mail_preference(club, "alice") == "all"
    club.mail("alice", "set $ME MAIL=Daily").assert_accepted()
    club.mail("alice", "set $ME mail turn").assert_refused("Did you mean")
    assert mail_preference(club, "alice") == "daily"


def test_the_default_is_for_new_accounts_only(club):
    (club.folder / "pbm.toml").write_text('[mail]\ndefault = "turns"\n')
    club.restart()
    club.mail("dave", "signup $ME").assert_accepted()
    assert (mail_preference(club, "dave"), mail_preference(club, "bob")) == ("turns", "all")


def test_the_digest_hour_is_an_hour(make_club):
    with pytest.raises(Refusal, match="digest_hour must be a whole number from 0 to 23"):
        make_club("[mail]\ndigest_hour = 24\n")
