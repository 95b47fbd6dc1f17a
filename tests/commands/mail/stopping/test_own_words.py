"""Wishes in a member's own words. The cases are model-written and model-labelled."""

import pytest

from pbm._text import DAY
from tests.commands.mail.stopping import letters
from tests.commands.mail.stopping.letters import UNASKED, board, is_closed, is_erased, is_off
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.newcomers import join
from tests.support.pages import button, tap
from tests.support.readers import prose

STOP = [
    "please stop emailing me",
    "Can you stop sending me these emails?",
    "I don\u2019t want any more of these mails",
    "I no longer wish to receive this.",
    "Take me off your mailing list",
    "No more emails please, I'm busy",
    "How do I unsubscribe?",
    "Do not contact me again",
    "Sorry Alice, I have had enough. Would you please turn off the\nreminders for me?",
    "Too much for me.\nSTOP",
    "Please remove me",
    *["unsub", "Unsubcribe", "stpo", "I'd like to opt-out", "Stop Sent from my iPhone", "Stop 🛑"],
    *["Enough with the emails already", "How do I get out of these emails?", "too many emails!!"],
    *["I'd rather not get any more of these", "Could you take me off?", "I never signed up"],
    *["I'd like to be removed", "why do you keep writing to me", "I want nothing more from you"],
    "Wrong person, please don't write to this address",
]
DELETE = [
    "Please delete my account",
    "Please delete all my data",
    "I would like my account closed.",
    "Under the GDPR I request the erasure of my personal data",
    "Erase everything you have on me",
    "Stop emailing me and remove my details",
    "I'm leaving the club",
    "Bitte mein Konto löschen",
    "signoff",
    *["end my membership", "please close his account", "delet my acount"],
    "I don't want to be a member any more",
]
TALK = [
    "Stop attacking me!",
    "I can't stop that line",
    "Stop :)",
    "Don't remove my best piece",
    "I should take that into account",
    "Sorry, my email stopped working",
    "Your mail was in the spam folder and I deleted it",
    "I don't check my email at weekends",
    "That was close. My turn to worry",
    *["Stop 😂", "Top move", "Enough talk", "You took me off guard", "Too many options here"],
    *["I'd rather not lose these pieces", "I unsubscribed from Netflix", "I never asked for mercy"],
]


@pytest.mark.parametrize(
    ("cases", "subject"), [(STOP, "PBM Stop your mail?"), (DELETE, "PBM Delete your account?")]
)
def test_a_wish_gets_an_offer_and_reaches_no_opponent(club, cases, subject):
    letter = board(club)
    for words in cases:
        club.now += DAY  # only so many are asked about in one
        assert [(each.to, each.subject) for each in club.reply(letter, words)] == [
            ("bob@example.org", subject)
        ], words
    assert not is_off(club)


def test_talk_is_passed_on_as_ever(club):
    letter = board(club)
    for words in TALK:
        assert words in prose(club.reply(letter, words).to("alice")), words
        club.reply(letter, "chat\nwhich ends a run of unmarked words")


@pytest.mark.parametrize("kind", [*UNASKED, "broadcast", "watched_board", "tournament_invitation"])
def test_yes_takes_it_up_whatever_the_letter(club, mod, kind):
    letter = (UNASKED.get(kind) or getattr(letters, kind))(club, mod)
    last = club.reply(club.reply(letter, "please stop emailing me").only, "Yes please").only
    assert is_off(club)
    question = club.reply(last, "Please delete all my data").only
    assert club.reply(question, "Yes, delete my account").to("bob").subject == "PBM Goodbye"
    assert is_closed(club)


def test_a_wrong_guess_costs_one_tap(club):
    offer = club.reply(board(club), "Make it stop, you are too good").only
    assert "you are too good" in prose(tap(club, "bob", button(offer, "Send my words")).to("alice"))
    club.reply(offer, "g5o/")
    assert club.match().turn == 5, "and the offer serves for a move"
    message = club.mail("alice", "message $ME bob", "How are you?").to("bob")
    offer = club.reply(message, "I may close my account at the bank").only
    assert "at the bank" in prose(club.reply(offer, "chat").to("alice"))


def test_an_offer_cannot_play_on_a_position_that_its_reader_has_not_seen(club):
    old = board(club)
    club.reply(old, "g5o/")
    club.mail("alice", "octex move 101 $ME g7x/")
    offer = club.reply(old, "Make it stop, you are too good").only
    club.reply(offer, "a3o/")
    assert club.match().turn == 6 and 'with "chat" on a line above' in prose(offer)


@for_each("way", ["reply", "subject", "first line", "digest"])
def test_a_move_is_played_and_the_wish_below_it_is_kept_back(club, way):
    letter, wish = board(club), "Good move!\nPlease delete my\naccount after this game"
    if way == "subject":
        post = club.mail("bob", "octex move 101 $ME g5o/", wish)
    elif way == "first line":
        post = club.mail("bob", "Hello", f"octex move 101 bob Pw-bob-9 g5o/\n{wish}")
    elif way == "digest":
        post = club.reply(club.mail("bob", "waiting").only, f"octex 101 g5o/\n{wish}")
    else:
        post = club.reply(letter, f"g5o/\n{wish}")
    seen = prose(post.to("alice"))
    assert club.match().turn == 5 and "Good move!" in seen
    assert "delete" not in seen and "account after" not in seen
    assert post.all_to("bob")[-1].subject == "PBM Delete your account?"


def test_words_that_are_marked_for_a_reader_go_as_they_are(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["carol"]')
    letter = board(club)
    assert "stop" in prose(club.reply(letter, "chat\nstop").to("alice"))
    assert club.reply(letter, "message moderator\nPlease delete my account").to("carol")
    assert club.mail("bob", "message $ME alice", "Please stop writing to me").to("alice")
    assert not club.reply(letter, "Message received, but stop emailing me").all_to("alice")


def test_a_moderator_who_speaks_of_a_members_account_is_not_offered_to_delete_their_own(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["carol"]')
    message_in = club.mail("bob", "message $ME moderator", "I want to go").to("carol")
    assert "the account" in prose(
        club.reply(message_in, "I will close the account today").to("bob")
    )


def test_a_member_with_no_password_leaves_after_one_confirmation(club):
    first = join(club, "tom")
    club.mail("alice", "octex challenge alice tom")
    question = club.reply(first, "signoff").only
    assert "octex 102 alice" in prose(question) and not is_closed(club, "tom")
    assert tap(club, "tom", button(question, "Yes, delete my account")).to("tom")
    assert is_closed(club, "tom") and is_erased(club, "tom@example.org")


def test_deleting_erases_their_words_too(club):
    letter = club.mail("alice", "octex challenge bob alice -publiccomments").to("bob")
    letter = club.reply(letter, "e5x/\nI live at 3 Mill Lane").to("bob")
    club.reply(club.reply(letter, "Please delete all my data").only, "yes")
    assert is_erased(club, "Mill Lane")


def test_a_forger_with_a_forwarded_letter_cannot_delete(club):
    letter = board(club)
    club.reply(letter, "delete my account")
    club.reply(letter, "yes")
    club.mail("bob", "Re: PBM Delete your account?", "yes")
    assert not is_closed(club)


@for_each("flaw", ["address", "forward", "age", "password", "play", "but"])
def test_a_doubtful_yes_deletes_nothing(club, flaw):
    question = club.mail("bob", "Delete my account").only
    if flaw == "age":
        club.now += 3 * DAY
    if flaw == "password":
        club.mail("bob", "change password $ME An0ther-one")
    post = club.reply(
        question,
        {"play": "play", "but": "Yes, but not before June"}.get(flaw, "yes"),
        sender="eve" if flaw == "address" else None,
        prefix="Fwd: " if flaw == "forward" else "Re: ",
    )
    assert not is_closed(club)
    if flaw not in ("play", "but"):
        assert club.reply(post.to("bob"), "yes").only.subject == "PBM Goodbye"


def test_an_imported_member_can_have_their_data_deleted(club, mod, tmp_path):
    (sheet := tmp_path / "members.csv").write_text("Name,Email\nAnn Lee,ann@example.org\n")
    mod("user import --invite", sheet)
    question = club.reply(club.collect().only, "Please delete all my data").only
    assert club.reply(question, "yes").only.subject == "PBM Goodbye"
    assert is_erased(club, "ann@example.org")
    assert "asked for no invitations" in mod("user import --invite", sheet)


@pytest.mark.parametrize("words", ["No thanks", "Not interested", "unsub"])
def test_an_imported_member_who_declines_gets_no_more_mail(club, mod, tmp_path, words):
    (sheet := tmp_path / "members.csv").write_text("Name,Email\nAnn,ann@example.org\n")
    mod("user import --invite", sheet)
    last = club.reply(club.collect().only, words).only
    mod("tournament create Cup octex")
    post = club.collect()
    assert post.all_to("bob") and not post.all_to("ann")
    question = tap(club, "ann", button(last, "Delete my account")).only
    assert club.reply(question, "yes").only.subject == "PBM Goodbye"


@pytest.mark.parametrize("word", ["unsub", "Unsubcribe", "optout"])
def test_a_wish_is_never_a_newcomers_name(club, mod, word):
    invitation = club.mail("alice", "invite $ME tom@example.org").to("tom")
    for letter in (invitation, club.mail("zoe", "hi").only):
        assert club.reply(letter, word).only.subject == "PBM No more invitations"
    assert word.lower() not in mod("user list").lower()


@for_each("way", ["stop", "yes", "subject"])
def test_a_stop_does_not_hide_a_wish_to_be_deleted(club, way):
    letter, more = board(club), "and delete my account"
    if way == "yes":
        letter = club.reply(letter, "please stop emailing me").only
    if way == "subject":
        post = club.mail("bob", "Stop", more, In_Reply_To=letter.message_id)
    else:
        post = club.reply(letter, f"{way}\n{more}")
    assert [each.subject for each in post] == ["PBM Mail stopped", "PBM Delete your account?"]


@for_each(
    ("label", "told", "off"),
    [
        ("A daily digest instead", "on again. You get one mail a day", False),
        ("Take a vacation", "Your clocks are stopped until", True),
        ("Resign them all", "give up all your games", True),
        ("Delete my account", "delete the account bob", True),
        ("Start again", "Your mail is on again", False),
    ],
)
def test_each_button_of_the_last_letter_says_what_now_happens(club, label, told, off):
    answer = prose(tap(club, "bob", button(club.reply(board(club), "stop").only, label)).to("bob"))
    assert told in answer and ("Your mail is off" in answer) == off == is_off(club)


def test_so_can_a_guest(club):
    invitation = club.mail("alice", "invite $ME tom@example.org").to("tom")
    answer = club.reply(invitation, "Who are you? Please delete all my data").only
    assert "no invitation from us again" in prose(answer)
    assert is_erased(club, "tom@example.org")
    assert not club.mail("bob", "invite $ME tom@example.org").all_to("tom")


def test_so_can_an_applicant(make_club):
    club = make_club(f'{NO_CAPS}[club]\nsignup = "approve"\nmoderators = ["alice"]')
    question = club.reply(join(club, "tom"), "Please delete my account").only
    assert club.reply(question, "yes").only.subject == "PBM Goodbye"


def test_take_me_off_the_list_leaves_a_tournament(club, mod):
    club.reply(letters.tournament_news(club, mod), "Please take me off the list")
    assert mod.json("tournament show Cup")["withdrawn"] == ["bob"]
