"""A From line alone starts a game. It speaks for nobody, and invites nobody."""

from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.club import NO_CAPS, password_of
from tests.support.moderator import MODERATED
from tests.support.readers import prose

WORDS = "You play like a turnip"


def question_in(post):
    (question,) = [letter for letter in post.all_to("bob") if "Board" not in letter.subject[:16]]
    return question


def test_its_words_reach_nobody_and_no_report_confirms_them(make_club, mod):
    mod.club = club = make_club(MODERATED)
    board = club.mail("bob", "octex challenge bob carol -publiccomments", WORDS).to("carol")
    assert "turnip" not in board.text + mod("export")
    report = club.reply(board, f"report\nHe wrote: {WORDS}").to("alice")
    assert "no words that the server can confirm" in prose(report)


def test_the_words_go_after_one_yes_and_only_once_though_the_game_has_moved_on(club):
    question = question_in(club.mail("bob", "octex challenge carol bob", WORDS))
    assert WORDS in question.text
    club.mail("carol", "octex move 101 $ME e5x/")
    assert f"bob writes:\n  {WORDS}" in club.reply(question, "Yes please").to("carol").text
    assert not club.reply(question, "yes").all_to("carol")


def test_no_drops_the_words_and_any_other_answer_is_asked_again(club):
    question = question_in(club.mail("bob", "octex challenge bob carol", WORDS))
    again = club.reply(question, "Hmm, perhaps").assert_refused('"yes" or "no"')
    post = club.reply(again, "yes", sender="carol")
    assert "we have asked there" in prose(post.to("carol")) and WORDS not in post.to("carol").text
    club.reply(post.to("bob"), "no")
    assert "Nothing was sent" in club.reply(again, "no").only.text
    assert not club.reply(question, "yes").all_to("carol")


def test_an_auto_responder_does_not_answer_the_question_for_ever(make_club):
    club = make_club("")
    post = club.mail("bob", "octex challenge friend@example.org")
    for number in range(11):
        post = club.reply(post.only, f"I am away. Ticket {number}")
    assert not post


def test_an_address_is_invited_after_one_yes_with_the_options_and_words(club):
    question = club.mail("bob", "octex challenge bob friend@example.org -size=3", WORDS).only
    assert question.to == "bob@example.org" and "friend@example.org" in question.text
    invitation = club.reply(question, "yes").to("friend")
    assert WORDS in club.reply(invitation, "Fred").to("friend").text
    assert (club.match().players, club.match().setup.options["size"]) == ("bob Fred", 3)


def test_forged_invitations_use_up_no_ration(make_club):
    club = make_club("[limits]\ninvitations_per_week = 1\n")
    assert not club.mail("bob", "octex challenge one@example.org").all_to("one")
    assert club.mail("bob", "invite $ME two@example.org").to("two")


def test_an_invitation_that_cannot_be_sent_is_refused_at_once(make_club):
    club = make_club(NO_CAPS + '[club]\nsignup = "closed"\n')
    club.mail("bob", "octex challenge friend@example.org").assert_refused("club is closed")


def test_a_token_or_a_password_needs_no_yes(club):
    letter = club.mail("bob", "help").only
    assert WORDS in club.reply(letter, f"octex challenge carol\n{WORDS}").to("carol").text
    post = club.mail("bob", "octi challenge carol", WORDS, In_Reply_To=letter.message_id)
    assert WORDS in post.to("carol").text
    assert club.reply(letter, "octex challenge one@example.org").to("one")
    lines = f"set bob {password_of('bob')}\noctex challenge two@example.org"
    assert club.mail("bob", "multiple", lines).to("two")


@for_each("flaw", ["old", "another's", "another's password"])
def test_proof_of_something_else_is_none(club, flaw):
    letter = club.mail("alice" if flaw == "another's" else "bob", "help").only
    club.now += 31 * DAY * (flaw == "old")
    command = "octex challenge bob friend@example.org"
    if flaw == "another's password":
        post = club.mail("bob", "multiple", f"set alice {password_of('alice')}\n{command}")
    else:
        post = club.mail("bob", command, In_Reply_To=letter.message_id)
    assert {letter.to for letter in post.assert_accepted()} == {"bob@example.org"}


def test_words_that_only_the_house_could_read_get_no_question(club):
    assert "New Octex Board" in club.mail("bob", "octex challenge house", WORDS).only.subject


def test_a_forged_signup_does_not_make_a_members_address_shared(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "signup mallory Not-hers-1").assert_accepted()
    for subject in ("waiting", "octex show 101"):
        letter = club.mail("alice", subject).assert_accepted().only
    club.reply(letter, "e5x/")
    assert club.match().turn == 2
