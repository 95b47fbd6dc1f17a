"""Invitations, and answers to a challenge."""

import pytest

from pbm._accounts import users
from pbm._mail import expiry
from pbm._matches.match import State
from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.games import challenge
from tests.support.newcomers import join, play_out
from tests.support.readers import prose

INVITE = "invite $ME tom@example.org"


def players(club, game="octex"):
    return [seat.name for seat in club.match(game).seats]


def test_from_an_invitation_to_a_finished_game_with_no_password_and_no_subject(make_club):
    club = make_club("", players=())
    invitation = club.reply(join(club, "Ann"), "invite tom@example.org\nHave fun").to("tom")
    assert invitation.subject == "PBM Invitation from Ann to play Octex"
    assert "Have fun" in invitation.text and "ann@" not in invitation.text
    post = club.reply(invitation, "Hi Ann,\n\ncall me Tom")
    assert {letter.subject for letter in post} == {"New Octex Board 102 Tom **"}
    assert "Have fun" in post.to("tom").text and "Welcome, Tom" not in post.to("ann").text
    play_out(club, board=102)
    assert club.match(board=102).state is State.OVER
    assert {letter.to for letter in club.everything[-2:]} == {"ann@example.org", "tom@example.org"}
    assert club.db.column("SELECT DISTINCT password_hash FROM users") == [""]


@for_each(
    "words",
    [
        "Tom@Example.org octago",
        "Tom Brown <tom@example.org> to play OctagO.",
        "tom@example.org<mailto:tom@example.org>, octago -buds=2",
    ],
)
def test_an_invitation_as_people_type_it(club, words):
    assert club.mail("alice", f"invite $ME {words}").to("tom").subject.endswith("OctagO")


@for_each(
    ("words", "reason"),
    [
        ("bob", "Give one address"),
        ("a@example.org b@example.org", "Give one address"),
        ("tom@", "An address looks like"),
        ("tom@example.org octagon", "octago"),
        ("tom@example.org -size=99", "-size takes"),
        ("alice+me@example.org", "your own address"),
        ("pbm@localhost", "server's own address"),
    ],
)
def test_a_bad_invitation_says_why_and_sends_nothing(club, words, reason):
    post = club.mail("alice", f"invite $ME {words}")
    assert post.assert_refused(reason) is post.only


def test_a_challenge_waits_for_each_address_and_keeps_its_seats_and_options(club):
    post = challenge(
        club, "alice", "octago challenge bob tom@example.org alice ann@example.org -buds=2"
    )
    assert not post.all_to("bob")
    assert "other guests" in prose(club.reply(post.to("ann"), "Ann").only)
    assert len(club.reply(post.to("tom"), "Tom")) == 4
    assert players(club, "octago") == ["bob", "Tom", "alice", "Ann"]
    assert club.match("octago").options == "buds=2"


def test_the_inviter_cannot_tell_who_has_an_account_or_takes_invitations(make_club):
    club = make_club("", players=("alice", "bob", "carol", "dave"))
    club.mail("carol", "set $ME block alice")
    club.mail("dave", "set $ME challenges off")
    club.reply(club.mail("bob", "invite $ME eve@example.org").to("eve"), "stop")
    answers, reached = set(), []
    for name in ("tom", "bob", "carol", "dave", "eve"):
        for _ in range(2):
            post = club.mail("alice", f"invite $ME {name}@example.org")
            answers.add(prose(post.to("alice")).replace(name, ""))
            reached += [name] * len(post.all_to(name))
    assert len(answers) == 2 and reached == ["tom", "bob"]


def test_a_member_accepts_under_their_own_name(club):
    invitation = club.mail("alice", "invite $ME bob@example.org").to("bob")
    assert "play as bob" in prose(invitation)
    question = club.reply(invitation, "Robert").only
    assert not users.find(club.home, "Robert")
    assert club.reply(question, "Accept").to("alice").subject == "New Octex Board 101 bob"
    assert "has been answered" in prose(club.reply(invitation, "accept").only)


def test_an_invitation_outlasts_questions_about_the_name(club):
    question = club.reply(club.mail("alice", INVITE).to("tom"), "Yes please!").only
    rules = club.reply(question, "octex help").only
    club.reply(rules, "Tommy")
    assert players(club) == ["Tommy", "alice"]


def test_declining_tells_the_inviter_and_makes_no_account(club):
    post = club.reply(club.mail("alice", INVITE).to("tom"), "No thanks\nTom")
    assert "tom@example.org has declined" in prose(post.to("alice"))
    assert not users.find(club.home, "Tom") and not club.db.value("SELECT 1 FROM invitations")


def test_stop_holds_for_the_mailbox_for_good_and_stores_no_address(club):
    invitation = club.mail("alice", INVITE).to("tom")
    assert not club.reply(invitation, "STOP", sender="tom@elsewhere.example").all_to("alice")
    club.now += 1000 * DAY
    expiry.sweep(club.home)
    assert club.mail("bob", "invite $ME tom+x@example.org").only.to == "bob@example.org"
    assert "tom@" not in "\n".join(club.db.conn.iterdump())
    assert join(club, "Tom").subject == "New Octex Board 101 Tom"


def test_a_forwarded_invitation_gives_no_seat(club):
    own = club.reply(club.mail("alice", INVITE).to("tom"), "Eve", sender="eve").only
    club.reply(own, "Eve")
    assert players(club) == ["Eve", "house"]


def test_invitations_are_rationed_by_sender_and_by_receiver(make_club):
    club = make_club("[limits]\ninvitations_per_week = 2\n", players=("a1", "a2", "a3", "a4"))
    assert [len(club.mail(f"a{n}", INVITE).all_to("tom")) for n in (1, 2, 3, 4)] == [1, 1, 1, 0]
    club.mail("a1", INVITE).assert_refused("in the last 30 days")
    challenge(club, "a1", "octex challenge x@example.org").assert_accepted()
    club.mail("a1", "invite $ME y@example.org").assert_refused("2 invitations a week")


@pytest.mark.parametrize("ending", ["time", "signoff", "ban", "erase"])
def test_a_late_friend_still_gets_an_account_and_a_board(club, mod, ending):
    invitation = club.mail("alice", INVITE, "a private word").to("tom")
    if ending == "time":
        club.now += 31 * DAY
        expiry.sweep(club.home)
    elif ending == "signoff":
        club.mail("alice", "signoff $ME")
    else:
        mod.run(
            "user ban alice --reason spam --yes" if ending == "ban" else "user erase alice --yes"
        )
    assert "a private word" not in "\n".join(club.db.conn.iterdump())
    post = club.reply(invitation, "Tom").all_to("tom")
    assert "has lapsed" in " ".join(map(prose, post)) and players(club) == ["Tom", "house"]


def test_a_known_sender_need_not_name_themselves(club):
    club.mail("alice", "octex challenge bob").assert_accepted()
    assert players(club) == ["alice", "bob"]
    club.mail("alice", "octex challenge bob carol").assert_refused("Octex is for 2 players, not 3")
    club.mail("eve", "octex challenge bob").assert_refused("from an address of your account")
    club.reply(club.mail("alice", "signup twin pw").only, "help")
    club.mail("alice", "octex challenge bob").assert_refused("more than one account")


def test_accept_answers_a_challenge_once(club):
    board = club.mail("alice", "octex challenge bob").to("bob")
    post = club.reply(board, "Accept\nGladly")
    assert "bob accepted" in post.to("alice").text and "Gladly" in post.to("alice").text
    club.mail("bob", "octex accept 101 $ME").assert_refused("No draw or take-back is on offer")


@pytest.mark.parametrize("word", ["accept", "decline"])
def test_a_challenge_is_still_answered_after_the_challenger_has_moved(club, word):
    post = club.mail("alice", "octex challenge bob")
    club.reply(post.to("alice"), "e5x/")
    club.reply(post.to("bob"), word).assert_accepted()
    assert club.match().state is (State.PLAYING if word == "accept" else State.OVER)


def test_decline_ends_a_challenge_with_no_result(club):
    club.mail("alice", "octex challenge bob")
    assert "no result" in club.mail("bob", "octex decline 101 $ME").to("alice").text


def test_decline_never_resigns_a_game_that_has_begun(club, begun):
    club.mail("bob", "octex decline 101 $ME").assert_refused("can no longer be declined")
    offer = club.mail("alice", "octex move 101 $ME propose").to("bob")
    assert "bob rejected" in club.reply(offer, "decline").to("alice").text
    assert club.match().state is State.PLAYING


@pytest.mark.parametrize(("guest", "page"), [("tom", "join"), ("bob", "my")])
def test_an_invitation_says_where_to_accept_it_on_the_web(make_club, guest, page):
    club = make_club('[web]\nlisten = "127.0.0.1:0"\nurl = "http://games.example.org"\n')
    letter = club.mail("alice", f"invite $ME {guest}@example.org").to(guest)
    assert f"http://games.example.org/{page}" in letter.text.split()
