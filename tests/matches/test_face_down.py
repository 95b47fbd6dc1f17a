"""A face-down card reaches nobody until the last is in."""

from pbm._mail.format import tags
from pbm.boards.octrix import Octrix
from tests.support.club import password_of

PASSWORD = password_of("alice")


def cards(club, side):
    return list(club.match("octrix").position.game.legal_moves(side))


def seen_by_others(make_club, choice):
    club = make_club()
    club.mail("alice", "octrix challenge alice bob -publiccomments")
    club.mail("carol", "octrix subscribe all $ME")
    card = cards(club, "P1")[choice]
    club.mail("stranger", f"octrix move 101 alice {PASSWORD} {card}", f"I chose {card}")
    club.restart()
    for subject in ("show 101", "show 101#0", "showas $ME", "export 101", "moves 101", "games"):
        club.mail("bob", f"octrix {subject}")
    club.mail("bob", f"octrix preview 101 {cards(club, 'P1')[3]} {cards(club, 'P2')[0]}")
    club.mail("bob", f"octrix submit 101 $ME {cards(club, 'P2')[0]}")
    club.mail("bob", "octrix move 101 $ME nonsense")
    club.mail("stranger", f"octrix showas alice {PASSWORD}")
    club.mail("alice", "octrix chat 101 $ME", "take your time")
    others = [letter for letter in club.everything if letter.to != "alice@example.org"]
    log = club.db.all("SELECT what, outcome FROM mail_log")
    return [(x.to, x.subject, tags.blot(x.text)) for x in others], [tuple(row) for row in log]


def test_nothing_that_others_can_get_depends_on_the_face_down_card(make_club):
    assert seen_by_others(make_club, 0) == seen_by_others(make_club, 7)


def test_a_card_can_be_changed_until_the_last_is_in_and_its_comment_waits(club):
    club.mail("alice", "octrix challenge alice bob")
    first, second, third, *_ = cards(club, "P1")
    taken = club.mail("alice", f"octrix move 101 $ME {first}", "early words").only
    assert (taken.to, taken.subject) == ("alice@example.org", "Octrix Board 101 confirmation")
    assert "in already" in club.mail("alice", f"octrix move 101 $ME {second}").only.text
    club.mail("alice", f"octrix move 101 $ME {second}#1").assert_accepted()
    club.reply(taken, f"{third}\nlast words")
    club.restart()
    assert f"face-down move is {third}" in club.mail("alice", "octrix showas $ME").only.text
    assert "face-down move is" not in club.mail("alice", "octrix show 101").only.text
    reveal = club.mail("bob", f"octrix move 101 $ME {cards(club, 'P2')[0]}").to("bob")
    assert reveal.subject == "Octrix Board 101 alice bob #2 **"
    assert f"1. {third}" in reveal.text and "last words" in reveal.text
    assert "early words" in reveal.text
    club.reply(taken, first).assert_refused("replied to an old mail")


def test_a_delayed_card_does_not_replace_a_later_choice(club):
    club.mail("alice", "octrix challenge alice bob")
    first, second, *_ = cards(club, "P1")
    late = club.write("alice", f"octrix move 101 $ME {first}#1")
    club.mail("alice", f"octrix move 101 $ME {second}#1")
    club.deliver(late).assert_refused("held up on its way")
    assert club.match("octrix").seats[0].face_down == second


def test_an_exclamation_is_no_card_and_words_outlive_a_change_of_card(club, monkeypatch):
    deal = "deal AH,2C,3C,4C,5C,6C,7C,8C/AD,2D,3D,4D,5D,6D,7D,8D"
    monkeypatch.setattr(Octrix, "roll", lambda game, rng: deal)
    board = club.mail("alice", "octrix challenge alice bob").to("alice")
    for exclamation in ("Ha!", "Ah..."):
        assert "Did you mean AH?" in club.reply(board, exclamation).only.text
    assert not club.match("octrix").seats[0].face_down
    club.reply(club.reply(board, "Ah.\nwatch this").only, "2c")
    assert "watch this" in club.mail("bob", "octrix move 101 $ME 2d").to("bob").text
