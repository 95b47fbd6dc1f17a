"""Words that have not reached anybody yet go with a deleted account."""

from tests.support.letters import told

WORDS = "Ring me on 555 0199"


def delete(club, letter):
    return club.reply(club.reply(letter, "delete my account").only, "yes")


def test_the_comment_on_a_face_down_card_is_never_passed_on(club):
    letter = club.mail("alice", "octrix challenge alice bob").to("alice")
    match = club.match("octrix")
    card = next(iter(match.position.game.legal_moves(match.side_of(match.seats[0]))))
    club.mail("alice", f"octrix move 101 $ME {card}", WORDS)
    assert club.match("octrix").seats[0].face_down_comment == WORDS
    last = told(delete(club, letter), "bob")
    assert "Octrix Board 101" in last and WORDS not in last


def test_nor_is_talk_that_was_kept_for_a_daily_mail(club):
    letter = club.mail("alice", "octex challenge alice bob").to("alice")
    club.mail("bob", "set $ME mail daily").assert_accepted()
    assert not club.reply(letter, f"chat\n{WORDS}").all_to("bob")
    delete(club, letter)
    club.wait(1.5)
    assert not [
        each for each in club.everything if each.to.startswith("bob") and WORDS in each.text
    ]
