from tests.support.games import legal
from tests.support.moderator import MODERATED
from tests.support.readers import prose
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


def notice(club, subject="Delivery Status Notification", words="It was not sent.", **headers):
    """It answers the Message-ID that the provider put in place of ours."""
    return club.mail("mailer-daemon", subject, words, In_Reply_To="<1@relay.example>", **headers)


def test_a_notice_that_names_only_the_address_stops_that_players_clock(club):
    club.mail("carol", "octex challenge bob carol")
    letter = club.mail("carol", "octi challenge bob carol").to("bob")
    club.mail("carol", "octago challenge bob carol")
    notice(club, f"Undeliverable: {letter.subject}", "Not sent to <Bob@example.org>.")
    untold = [club.match(game).seats[0].untold for game in ("octex", "octi", "octago")]
    assert untold == [False, True, False]
    for _ in range(4):
        notice(club, words="No such user", X_Failed_Recipients="bob@example.org")
    assert len(club.wait(1 / 12).all_to("bob")) == 3, "written again, and the address not paused"


def test_the_moderators_hear_of_a_notice_that_names_nothing(make_club):
    club = make_club(MODERATED)
    club.mail("carol", "octex challenge bob carol")
    club.mail("carol", "octi challenge carol bob")
    notice(club)
    club.mail("carol", f"octi move 101 $ME {legal(club, 'carol', 'octi')}")
    alert = club.wait(0.5).to("alice")
    assert "told bob of their turn on octex 101" in prose(alert) and "octi" not in alert.text
    assert club.reply(alert, "resend").to("bob").subject.startswith("Octex Board 101")
