"""`waiting`, and replies to it."""

import pytest

from pbm._mail.outbound import waiting_mail
from tests.support.cases import for_each
from tests.support.games import legal, play
from tests.support.played_once import played_once
from tests.support.readers import boards_in, prose


@pytest.fixture
@played_once
def mail(club):
    """Alice's list, with three boards."""
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex challenge alice carol -forfeittime=3")
    club.mail("alice", "octrix challenge alice bob -forfeittime=0")
    club.mail("alice", "octi challenge bob alice")
    return club.mail("alice", "waiting").only


def turns(club):
    return [club.match(board=board).turn for board in (101, 102)]


def test_the_nearest_deadline_comes_first_and_each_has_its_board(club, mail):
    assert mail.subject == "PBM Waiting"
    assert boards_in(mail) == [("octex", 102), ("octex", 101), ("octrix", 101)]
    position = club.match("octrix").position
    assert position.game.diagram(position.view) in mail.text
    assert "No board waits" in club.mail("carol", "waiting").only.text


def test_it_goes_only_to_the_players_own_addresses(make_club):
    club = make_club("")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex note 101 $ME", "my plan")
    for _ in range(2):
        post = club.mail("bob", "waiting alice")
        assert "my plan" in post.to("alice").text and "my plan" not in post.to("bob").text
    club.mail("bob", "waiting alice").assert_refused("has been sent that today")
    assert club.mail("nobody", "waiting").only.subject == "PBM Welcome"


def test_one_reply_moves_in_many_games_and_one_mail_answers(club, mail):
    card = legal(club, "alice", "octrix")
    post = club.reply(mail, f"octex 101e5x/\n\nOctex Board 102: A1X/.\noctrix 101 {card}")
    assert turns(club) == [2, 2] and club.match("octrix").seats[0].face_down == card
    assert prose(post.assert_accepted().to("alice")).count(": done.") == 3
    assert card not in post.to("bob").text


@for_each(
    ("line", "reason"),
    [
        ("octex 101 e4x/", "Line 1, octex 101: FAILED"),
        ("octx 101 e5x/", "neither played nor passed on"),
        ("101 e5x/", "neither played nor passed on"),
        ("octex 101 e5x/ or a1x/", "FAILED"),
        ("octex 999 e5x/", "neither played nor passed on"),
        ("octi 101 resign", "did not show that board"),
        ("my Secret-password", "neither played nor passed on"),
    ],
)
def test_a_slip_stops_only_its_own_line(club, mail, line, reason):
    refusal = club.reply(mail, f"{line}\n- 102 e5x/").assert_refused(reason)
    assert turns(club) == [1, 2] and club.match("octi").state == "playing"
    assert "Secret" not in refusal.text
    club.reply(refusal, "octex 101 e5x/").assert_accepted()


def test_a_line_never_plays_on_a_position_that_the_mail_did_not_show(club, mail):
    play(club, "alice")
    play(club, "bob")
    club.reply(mail, "octex 101 e5x/").assert_refused("not as the mail that you answered showed it")
    play(club, "bob", "octi")
    club.reply(mail, f"octi 101 {legal(club, 'alice', 'octi')}").assert_refused("did not show")
    club.mail("carol", "octex move 102 $ME propose")
    club.reply(mail, "octex 102 accept").assert_refused("not as the mail")
    assert turns(club) == [3, 1]


def test_a_second_line_for_a_board_does_not_change_the_card(club, mail):
    position = club.match("octrix").position
    one, other, *_ = position.game.legal_moves(position.sides[0])
    club.reply(mail, f"octrix 101 {one}\noctrix 101 {other}").assert_refused("An earlier line")
    assert club.match("octrix").seats[0].face_down == one


def test_a_forward_or_another_address_plays_nothing(club, mail):
    club.reply(mail, "octex 101 resign", sender="bob").assert_refused("at another address")
    club.reply(mail, "octex 101 resign", prefix="Fwd: ").assert_refused("forwarded mail")
    assert club.match().state == "playing"


def test_the_mail_itself_plays_nothing_if_a_client_quotes_it_without_marks(club, mail):
    club.mail("alice", "set $ME mail daily")
    club.mail("bob", "octex chat 101 $ME", "octex 102 resign")
    digest = club.wait(1).to("alice")
    for top in ("", "octex 101 e5x/\n"):
        club.mail("alice", "Re: PBM Waiting", top + digest.text, In_Reply_To=digest.message_id)
    assert club.outcome == "done" and club.everything[-1].to == "bob@example.org"
    assert turns(club) == [2, 1] and club.match(board=102).state == "playing"


def test_offers_wait_too_and_words_can_be_sent(club, mail):
    club.mail("bob", "octi move 101 $ME propose")
    mail = club.mail("alice", "waiting").only
    assert boards_in(mail)[-1] == ("octi", 101)
    post = club.reply(mail, "octex 101 \nocti 101 accept\noctex 102 chat Back on Monday")
    assert club.match("octi").verdict == "drawn"
    assert "Back on Monday" in post.assert_accepted().to("carol").text
    assert "The game is over: drawn" in post.to("alice").text


def test_a_mail_of_one_board_is_answered_like_a_board_mail(club, begun):
    club.mail("bob", "octex move 101 $ME propose")
    mail = club.mail("alice", "waiting").only
    club.reply(mail, "z9x/").assert_refused("off the board")
    assert "Nice game so far" in club.reply(mail, "Nice game so far").to("bob").text
    club.reply(mail, "c3x/", sender="carol").assert_refused("another address")
    assert "Your turn!" in club.reply(mail, "c3x/\nYour turn!").assert_accepted().to("bob").text
    club.mail("bob", "octex move 101 $ME g7o/")
    club.reply(mail, "i9x/").assert_refused("old mail")
    club.mail("bob", "octex move 101 $ME propose")
    club.reply(club.mail("alice", "waiting").only, "accept").assert_accepted()
    assert club.match().position.over


@for_each("text", ["resign", "accept", "chat Hello"])
def test_a_reply_that_names_none_of_several_boards_is_shown_the_form(club, mail, text):
    refusal = club.reply(mail, text).only
    assert refusal.subject == "PBM Waiting Error"
    assert "does not start with a game and a board" in refusal.text
    club.reply(refusal, "octex 101 e5x/").assert_accepted()
    assert club.match().turn == 2


def test_a_bare_word_is_not_taken_for_the_only_board_if_a_failed_line_named_another(club, begun):
    mail = club.mail("alice", "waiting").only
    club.mail("alice", "octex move 101 $ME c3x/")
    club.mail("alice", "octi challenge alice bob")
    refusal = club.reply(mail, "octex 101 resign").assert_refused("not as the mail")
    club.reply(refusal, "resign").assert_refused("does not start with a game and a board")
    assert not club.match("octi").position.over


def test_an_unmarked_auto_responder_is_not_answered_for_ever(make_club):
    club = make_club("")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octi challenge alice bob")
    post, answers = club.mail("alice", "waiting"), 0
    while (post := club.reply(post.only, "I am away until Monday")) and answers < 20:
        answers += 1
    assert 0 < answers <= 10


def test_a_move_with_words_on_its_line_is_not_called_misspelt(club, mail):
    question, _ = club.reply(mail, "octex 101 e5x/ good luck")
    assert "Did you mean e5x/?" in question.text
    club.reply(mail, "octex 101 e5x/ or c3o/").assert_refused("A move must fill its line")
    assert club.match().turn == 1


def test_boards_that_did_not_fit_cannot_be_played_until_they_are_shown(club, mail, monkeypatch):
    monkeypatch.setattr(waiting_mail, "MOST_BOARDS", 1)
    mail = club.mail("alice", "waiting").only
    assert len(boards_in(mail)) == 3
    refusal = club.reply(mail, "octex 102 e5x/\noctex 101 e5x/").assert_refused("did not show")
    club.reply(refusal, "octex 101 e5x/").assert_accepted()


@pytest.mark.parametrize("game", ["octrix", "octi"])
def test_twenty_boards_fit_and_more_stay_under_the_size_at_which_gmail_clips(club, game):
    for _ in range(30):
        club.mail("alice", f"{game} challenge alice bob")
    mail = club.mail("alice", "waiting").only
    assert len(boards_in(mail)) == 30 and mail.text.count("A move looks like") >= 20
    assert b"left out here" not in mail.part("text/html")
    assert len(mail.part("text/html")) < 102_000


def test_a_restore_voids_it(club, mail):
    with club.db.transaction():
        club.home.new_restore_id()
    club.reply(mail, "octex 101 e5x/").assert_refused("not as the mail")


def test_one_broken_game_does_not_hide_the_others(club, mail, monkeypatch):
    monkeypatch.setattr(club.match("octrix").setup.game, "diagram", lambda *_: 1 / 0)
    mail = club.mail("alice", "waiting").only
    assert "A fault in the server hides octrix 101" in mail.text
    club.reply(mail, "octex 101 e5x/").assert_accepted()


def test_it_takes_any_other_command_and_is_one(club, mail):
    answer = club.reply(mail, "set mail turns").assert_accepted().only
    assert club.reply(answer, "waiting").only.subject == "PBM Waiting"
    assert club.reply(mail, "octex show 101").only.subject == "Octex Board 101 alice #1"


def test_words_below_a_line_are_its_comment(club, mail):
    post = club.reply(mail, "octex 102 e5x/\nSorry for the wait.\nBusy week!\n\noctex 101 a1x/")
    assert "Sorry for the wait.\n  Busy week!" in post.assert_accepted().to("carol").text
    assert "Sorry" not in post.to("bob").text and turns(club) == [2, 2]
    assert "102: done, with your comment" in post.to("alice").text


@for_each(
    "below",
    [
        "CARD",
        "octrix CARD",
        "ocrtix 1O1 CARD",
        "I play CARD there",
        "my password: x",
        "a1x/",
        "octx 102 a1x/",
    ],
)
def test_what_may_be_a_line_gone_wrong_is_no_comment(club, mail, below):
    below = below.replace("CARD", legal(club, "alice", "octrix"))
    post = club.reply(mail, f"octex 101 e5x/\n{below}")
    asked = "Line 2, octex 102: nothing was played"
    said = " ".join(" ".join(each.text.split()) for each in post.all_to("alice"))
    assert (asked if "102" in below else "Line 2: FAILED") in said
    assert turns(club) == [2, 1] and "alice writes" not in post.to("bob").text


def test_the_comment_of_a_line_that_fails_is_not_passed_on(club, mail):
    post = club.reply(mail, "octex 102 z9x/\nTake that")
    assert post.assert_refused("words below that line were not passed on") is post.only
