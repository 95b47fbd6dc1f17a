"""A ban holds for the mailbox, and some userids are the moderator's to give."""

import pytest

from pbm._accounts import addresses, userids, users
from tests.support.club import NO_CAPS, password_of
from tests.support.readers import prose

BANNED = "has banned this mailbox"


@pytest.fixture
def banned(club, mod):
    club.mail("spam.king@gmail.com", "signup king s3cret").assert_accepted()
    mod("user ban king --yes --reason spam")
    club.collect()


def test_no_spelling_of_the_mailbox_gets_an_account(club, mod, banned):
    for sender in ("spam.king@gmail.com", "SpamKing+2@googlemail.com"):
        club.mail(sender, "signup queen s3cret").assert_refused(BANNED)
        club.mail(sender, "signup queen s3cret other@example.org").assert_refused(BANNED)
    assert not club.mail("spamking@gmail.com", "hi")
    club.reply(club.mail("spamking@gmail.com", "help").only, "Queenie").assert_refused(BANNED)
    assert club.mail("bob", "invite $ME spamking@gmail.com").only.subject == "PBM Invitation sent"
    mod("user unban king")
    club.mail("spamking@gmail.com", "signup queen s3cret").assert_accepted()


def test_no_account_can_move_there(club, banned):
    move = f"change address bob {password_of('bob')}"
    club.mail("spamking@gmail.com", move).assert_refused(BANNED)
    assert club.mail("bob", f"{move} spamking@gmail.com").only.to == "bob@example.org"


def test_a_request_from_before_the_ban_confirms_nothing(club, mod):
    request = club.mail("bob", "change address $ME carol+2@example.org").to("carol+2@example.org")
    mod("user ban carol --yes --reason spam")
    club.reply(request, "yes")
    assert addresses.own(club.home, users.named(club.home, "bob").id) == ["bob@example.org"]


def test_the_ban_outlives_erasure_until_it_is_lifted(club, mod, banned):
    mod("user erase king --yes")
    assert b"spam.king" not in club.on_disk() and b"spamking" not in club.on_disk()
    club.mail("spamking@gmail.com", "signup queen s3cret").assert_refused(BANNED)
    assert "stays erased" in mod("user unban king")
    club.mail("spamking@gmail.com", "signup queen s3cret").assert_accepted()


def test_others_at_the_mailbox_are_named_and_banned_only_on_request(club, mod):
    for name in ("junior", "granny"):
        club.mail("bob", f"signup {name} s3cret")
    assert "same mailbox: bob and granny" in mod("user ban junior --yes --reason spam")
    club.collect()
    club.mail("bob", "change address $ME bob@example.org").assert_accepted()
    assert "Banned bob and granny." in mod("user ban bob --all --yes --reason spam")
    assert len(mod.json("user list --status banned")) == 3


def test_which_names_are_reserved(make_club):
    home = make_club('[club]\nname = "Octagon Club"\nmoderators = ["Maria"]', players=()).home
    reserved = "admin Admin_1 adm1n the_admin ClubAdmin moderators root postmaster mod no_reply"
    reserved += " Support2 OctagonClub octagon_club maria MARIA house2"
    assert [name for name in reserved.split() if userids.is_open(home, name)] == []
    free = ["badminton", "Modesty", "Joe_Root", "Stafford", "Maria2", "Octagon", "Tom"]
    assert [name for name in free if userids.is_open(home, name)] == free


def test_a_member_keeps_a_name_that_is_reserved(club, mod):
    club.mail("eve", "signup admin s3cret").assert_refused("speak for the server")
    mod("user add admin admin@example.org --password", password_of("admin"))
    club.mail("admin", "octex challenge admin bob").assert_accepted()
    assert "Hello" in club.mail("bob", "message $ME admin", "Hello").to("admin").text


def test_a_stranger_cannot_be_first_to_a_moderators_name(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["maria"]', players=())
    club.mail("eve", "signup Maria s3cret").assert_refused("taken")
    question = club.reply(club.mail("eve", "hi").only, "Maria").only
    assert "play as Maria2" in prose(question) and not users.find(club.home, "maria")


def test_a_banned_account_is_not_asked_to_confirm_its_address(club, mod):
    assert "confirm your address" in prose(club.mail("dave", "signup dave s3cret").only)
    mod("user ban dave --yes --reason spam")
    notice, refusal = club.collect().only, club.mail("dave", "vacation dave s3cret 3").only
    assert "Reason: spam" in notice.text and "is closed" in prose(refusal)
    assert "confirm" not in prose(notice) + prose(refusal)
