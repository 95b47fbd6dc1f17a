"""One stranger cannot spend what belongs to everyone."""

from contextlib import suppress

import pytest

from pbm._accounts import passwords
from pbm._errors import TryLater
from pbm._mail.outbound import deliveries, outbox, quota
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import DAY, HOUR
from pbm.boards.octex import Octex

QUOTA = '[relay]\nhost = "127.0.0.1"\ndaily_quota = 100\n'
TWO_ACCOUNTS = "[limits]\naccounts_per_address = 2\n"
REQUEST = "PBM Please confirm your address"


def join(club, address, name):
    """Sign up and confirm. The password is "secret"."""
    club.reply(club.mail(address, f"signup {name} secret").assert_accepted().only, "thanks")


def test_a_mailbox_has_only_so_many_accounts_however_it_is_spelled(make_club):
    club = make_club(TWO_ACCOUNTS)
    join(club, "eve@gmail.com", "eve1")
    join(club, "e.ve+2@googlemail.com", "eve2")
    club.now += 31 * DAY
    club.mail("ev.e@gmail.com", "signup eve3 secret").assert_refused("may have 2 accounts")
    club.mail("eve+4@gmail.com", "change address bob Pw-bob-9").assert_refused("may have 2")
    request = club.mail("bob", "change address $ME eve+5@gmail.com").to("eve+5@gmail.com")
    club.reply(request, "yes").assert_refused("no command")
    club.mail("eve+6@gmail.com", "change address eve1 secret").assert_accepted()
    club.mail("evelyn@gmail.com", "signup evelyn secret").assert_accepted()


def test_naming_other_addresses_or_closing_accounts_makes_no_room(make_club):
    club = make_club(TWO_ACCOUNTS)
    club.mail("eve", "signup eve1 secret victim@example.org").assert_accepted()
    club.mail("eve", "signup eve2 secret").assert_accepted()
    club.mail("eve", "signoff eve2 secret").assert_accepted()
    club.mail("eve+3", "signup eve3 secret").assert_refused("may make 2 accounts in 30 days")
    join(club, "victim", "victim1")
    join(club, "victim", "victim2")


@pytest.mark.parametrize("forged", ["victim", "victim+x"])
def test_a_mailbox_that_a_forger_filled_has_one_account_for_its_owner(make_club, forged):
    club = make_club(TWO_ACCOUNTS)
    for number in range(2):
        club.mail(forged, f"signup forged{number} secret").assert_accepted()
    refusal = club.mail("victim", "signup vic secret").assert_refused("reply to this mail")
    club.reply(refusal, "signup vic secret").assert_accepted()
    refusal = club.mail("victim+y", "signup more secret").assert_refused("may make 2")
    club.reply(refusal, "signup more secret").assert_refused("may make 2")


def test_one_mailbox_cannot_spend_the_hour_of_all_strangers(make_club):
    club = make_club("[limits]\nstrangers_per_hour = 21\n")
    assert sum(len(club.mail(f"eve+{n}", "help")) for n in range(25)) == 20
    assert club.mail("dave", "help").to("dave")
    assert not club.mail("erin", "help")


def test_the_accounts_of_one_mailbox_share_its_rations(make_club):
    club = make_club("[limits]\nmails_per_hour = 8\n")
    join(club, "eve+1", "eve1")
    join(club, "eve+2", "eve2")
    club.now += HOUR
    assert club.mail("eve+1", "broadcast eve1 secret", "Buy now").to("alice")
    club.mail("eve+2", "broadcast eve2 secret", "Buy now").assert_refused("1 broadcast a week")
    for number in range(6):
        club.mail("eve", f"set eve{1 + number % 2} secret").assert_accepted()
    with pytest.raises(TryLater, match="had its answers for the hour"):
        club.mail("eve", "set eve2 secret")
    assert sum(len(club.mail(f"mallory+{n}", "help")) for n in range(12)) == 8


def test_an_account_forged_at_a_players_address_spends_nothing_of_theirs(make_club):
    club = make_club("[limits]\nmails_per_hour = 3\n")
    club.mail("alice+x", "signup forged secret")
    for _ in range(3):
        club.mail("eve", "set forged secret")
    club.mail("alice", "set $ME").assert_accepted()


def test_tags_do_not_multiply_an_unconfirmed_mailboxs_mail(make_club):
    club = make_club("")
    assert sum(len(club.mail(f"victim+{n}", "help")) for n in range(30)) == 20
    post = club.mail("bob", "change address $ME " + " ".join(f"x+{n}@a.org" for n in range(5)))
    assert [letter.subject for letter in post].count(REQUEST) == 3


def flood(club, senders, subject, body=""):
    for sender in senders:
        with suppress(TryLater):
            club.mail(sender, subject.replace("NAME", sender), body)


def test_a_flood_leaves_a_share_of_the_quota_to_established_players(make_club):
    club = make_club(QUOTA)
    club.now += 8 * DAY
    crowd = [f"eve{n}" for n in range(8)]
    for name in (*crowd, "dave"):
        join(club, name, name)
    club.now += 2 * DAY
    flood(club, [f"forged{n}" for n in range(100)], "help")
    assert quota.relayed(club.home) == 60
    club.mail("dave", "set dave secret").assert_accepted()  # strangers do not shut newcomers out
    flood(club, crowd * 10, "message NAME secret alice", "Buy now")
    assert quota.relayed(club.home) <= 71
    with pytest.raises(TryLater, match="kept for established players"):
        club.mail("eve0", "octex challenge eve0 eve1")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert club.reply(board, "e5x/").to("bob")
    assert quota.lowest_rank(club.home) < Rank.TURN
    club.now += 2 * DAY
    club.mail("eve0", "octex challenge eve0 eve1").assert_accepted()


def test_on_a_new_server_one_mailbox_gets_half_of_the_quota_and_the_others_play_on(make_club):
    club = make_club(QUOTA)
    join(club, "eve", "eve")
    flood(club, ["eve"] * 40, "multiple", "set eve secret\n" * 3)
    assert 50 <= quota.relayed(club.home) < 55
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    for name, move in (("alice", "e5x/"), ("bob", "a1o/"), ("alice", "c3x/")):
        club.mail(name, f"octex move 101 $ME {move}").assert_accepted()


def test_a_newcomers_broadcast_must_fit_the_open_share(make_club):
    club = make_club(QUOTA.replace("100", "6"))
    club.now += 8 * DAY
    join(club, "eve", "eve")
    club.mail("eve", "broadcast eve secret", "Hi").assert_refused("too little mail left today")
    assert (club.mail("alice", "broadcast $ME", "Hi") + club.wait(2))[1].to == "bob@example.org"


def test_past_a_ration_no_work_is_done(make_club, monkeypatch):
    club = make_club("[limits]\nmails_per_hour = 2\nstrangers_per_hour = 1\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    for sender, subject in (("alice", "list"), ("alice", "set $ME"), ("alice", "set $ME")):
        club.mail(sender, subject)
    club.mail("eve", "help")
    work = []
    monkeypatch.setattr(Octex, "check", lambda *_: work.append("a move"))
    monkeypatch.setattr(passwords, "hashed", lambda *_: work.append("a hash"))
    assert not club.mail("alice", "multiple", "octex preview 101 e5x/")
    signup = club.write("mallory", "signup mallory secret")
    for put_off in (
        lambda: club.deliver(signup),
        lambda: club.reply(board, "e5x/"),
        lambda: club.mail("alice", "multiple", "list\noctex move 101 alice Pw-ecila-9 e5x/"),
    ):
        with pytest.raises(TryLater, match="answers for the hour"):
            put_off()
    assert not work


def test_a_confirmation_request_that_had_to_wait_can_be_made_again(make_club):
    club = make_club("[limits]\nstrangers_per_hour = 1\n")
    assert club.mail("bob", "change address $ME one@example.org").to("one").subject == REQUEST
    post = club.mail("alice", "change address $ME two@example.org")
    assert not post.all_to("two") and any("two@example.org cannot be sent" in x.text for x in post)
    club.now += HOUR
    assert club.mail("alice", "change address $ME two@example.org").to("two").subject == REQUEST
    club.now += HOUR
    assert not club.mail("alice", "change address $ME two@example.org").all_to("two")


def test_nor_is_a_request_counted_that_the_relay_never_took(make_club, monkeypatch):
    club = make_club("")
    with monkeypatch.context() as patch:
        patch.setattr(club, "collect", list)
        club.mail("alice", "change address $ME two@example.org")
    request = outbox.next_due(club.home, ["alice@example.org"], [])
    monkeypatch.setattr(deliveries, "STRIKES", 0)  # so that one refusal gives it up
    deliveries.record(club.home, deliveries.Attempt(request, deliveries.Fate.REFUSED, "554 no"))
    assert club.mail("alice", "change address $ME two@example.org").to("two").subject == REQUEST
