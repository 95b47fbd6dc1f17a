"""Questions get their answers, and requests their offers, whatever letter they reply to."""

import pytest

from pbm._accounts import addresses, users
from pbm._matches import notes
from pbm._views import rule_search
from pbm._views.blocks import Picture
from pbm.boards._registry import find_game, games
from tests.support.letters import taken_back
from tests.support.played_once import played_once
from tests.support.readers import prose


def alice(club):
    return users.find(club.home, "alice")


@played_once
def open_board(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME a1o/")
    return club.mail("bob", "octex move 101 $ME i9x/").to("alice")


@pytest.fixture
def board(make_club):
    """A club with a moderator, and alice's letter for her turn against bob."""
    club = make_club('[club]\nmoderators = ["carol"]\n')
    return club, open_board(club)


@pytest.mark.parametrize(
    ("game", "question", "answer", "has_picture"),
    [
        ("octex", "What's a bump?", "The bump in its middle", False),
        ("octex", "how do you win", "You need both of these at once", True),
        ("octex", "what is the slash for?", "If a backslash is hard to type", False),
        ("octex", "I don't understand paths", "A path is a chain of quarters", False),
        ("octi", "how do I capture", "You may capture any pods", False),
        ("octrix", "How does scoring work?", "each unbroken run of tricks", False),
        ("octrix", "what does LOW mean?", "Each trick is either HIGH", True),
    ],
)
def test_a_question_finds_its_passage(game, question, answer, has_picture):
    passage, *rest = rule_search.answer(find_game(game), question, sure=False)
    assert answer in " ".join(passage.text.split())
    assert sum(isinstance(each, Picture) for each in rest) == has_picture


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [
        ("octi", "Can pods move backwards?", "any direction in which it has a prong"),
        ("octrix", "is ace high or low?", "with the ace lowest"),
        ("octago", "When am I eliminated?", "have none, you are out"),
        ("connect4", "do diagonals count?", "upright or on a diagonal"),
        ("reversi", "what if I can't move?", "the server skips your turn"),
        ("octago", "Why did my branch die?", "dies when - it has 7 tiles"),
        ("hex", "Is a zebra any use?", "How to play"),
    ],
)
def test_the_house_answers_a_question_in_everyday_words(club, game, question, answer):
    letter = club.mail("alice", f"{game} challenge alice house").to("alice")
    assert answer in prose(club.reply(letter, question).only)


def test_small_talk_finds_no_passage():
    for game in games().values():
        for talk in ("How was the weather in the north?", "Any news?", "Are you coming on Friday?"):
            assert not rule_search.answer(game, talk, sure=False), (game.name, talk)


def test_a_question_is_answered_and_still_reaches_the_opponent(board):
    club, letter = board
    for words, answer in [
        ("What's a bump?", "The bump in its middle"),
        ("c3o/\nWhat's a bump?", "The bump in its middle"),
        ("how do I invite a friend", 'reply "invite" and their address'),
        ("Could you send the mails in German?", "only in English"),
        ("How do I get my account sorted out?", '"message moderator"'),
    ]:
        with taken_back(club):
            post = club.reply(letter, words)
            (told,) = (x for x in post.all_to("alice") if x.subject.endswith("answer"))
            assert answer in prose(told), words
            assert words.rpartition("\n")[2] in prose(post.to("bob"))


def test_a_second_question_on_one_position_is_answered_too(board):
    club, letter = board
    club.reply(letter, "What's a bump?")
    assert "You need both" in prose(club.reply(letter, "How do you win?").to("alice"))


def test_the_house_and_a_notice_answer_on_the_rules(club):
    letter = club.mail("alice", "octex challenge alice house").to("alice")
    for each in (letter, club.mail("alice", "set $ME").to("alice")):
        told = club.reply(each, "What's a bump?").only
        assert "The bump in its middle" in prose(told) and "Error" not in told.subject
        assert "found no move" not in prose(told)


def test_a_newcomer_hears_that_any_name_will_do(club):
    welcome = club.mail("dave", "hi", "I'd like to play").only
    assert "need not be your real" in prose(club.reply(welcome, "must it be my real name?").only)


def test_private_words_beside_a_move_do_not_reach_the_opponent(board):
    club, letter = board
    for comment in (
        "then g5x/ should do it",
        "my password is hunter22 in case you need it",
        "change password alice 0ld-word n3w-word",
        "I'm going to block his line on the left",
        "my plan is to take the left\nAlice Moreau\nAccounts",
        "Keep this to yourself: the c column",
    ):
        with taken_back(club):
            post = club.reply(letter, f"c3o/\n{comment}")
            assert "played c3o/" in prose(post.to("bob")) and "writes" not in post.to("bob").text
            assert any("not been passed" in x or "not passed" in x for x in map(prose, post))


def test_words_about_somebody_else_are_talk(board):
    club, letter = board
    for words in ("My son says he wants to play too", "My laptop needed a restart"):
        post = club.reply(letter, words)
        assert words in prose(post.to("bob")) and not post.to("alice").subject.endswith("?")
    footer = "We never ask for your password by email."
    assert footer in prose(club.reply(letter, f"c3o/\n{footer}").to("bob"))


def test_a_question_that_is_kept_back_is_answered(board):
    club, letter = board
    assert "You need both" in prose(club.reply(letter, "How can he win?").only)


def test_a_wish_on_a_line_of_many_gets_its_offer(board):
    club, _ = board
    club.mail("alice", "octex challenge alice carol")
    post = club.reply(club.mail("alice", "waiting alice").to("alice"), "octex 101 I give up")
    assert [each.subject for each in post] == ["PBM Resign this game?", "PBM Waiting"]


def test_a_move_among_private_words_is_offered_without_them(board):
    club, letter = board
    post = club.reply(letter, "c3o/ and we'll see what his next move is like").only
    assert post.subject == "Octex Board 101 question"
    played = club.reply(post, "yes").to("bob")
    assert "played c3o/" in prose(played) and "writes" not in played.text


def test_a_move_for_later_is_not_played_now(board):
    club, letter = board
    assert club.reply(letter, "c3o/\nPlay this on Friday").only.subject.endswith("question")


def test_a_new_address_is_offered_and_still_takes_a_code(board):
    club, letter = board
    offer = club.reply(letter, "I'm changing jobs, please use ali@example.org from now on").only
    code = club.reply(offer, "yes").only
    assert "ali@example.org" not in addresses.with_trust(club.home, alice(club).id)
    (line,) = (x.strip() for x in code.text.split("\n") if x.endswith(" ali@example.org"))
    club.reply(code, line).assert_accepted()
    assert "ali@example.org" in addresses.with_trust(club.home, alice(club).id)


def test_a_nudge_is_in_the_servers_words(board):
    club, letter = board
    moved = club.reply(letter, "c3o/").to("alice")
    offer = club.reply(moved, "give Bob a nudge, the slowcoach").only
    said = prose(club.reply(offer, "yes").to("bob"))
    assert "it is your turn" in said and "slowcoach" not in said


def test_a_wish_for_another_name_goes_to_the_moderators(board):
    club, letter = board
    offer = club.reply(letter, "call me Ali").only
    assert "call me Ali" in club.reply(offer, "yes").to("carol").text


def test_other_requests_get_their_letters(board):
    club, letter = board
    for words, subject in [
        ("Let's start over", "PBM A draw?"),
        ("take me off the club list", "PBM Delete your account?"),
        ("I forgot my password", "PBM Change your password or address?"),
        ("I can't see the picture, can you send it again?", "Octex Board 101 answer"),
    ]:
        with taken_back(club):
            assert subject in [x.subject for x in club.reply(letter, words).all_to("alice")], words


def test_no_problem_is_no_refusal(board):
    club, _ = board
    asked = club.mail("bob", "octex move 101 $ME undo").to("alice")
    assert "Did you mean accept?" in prose(club.reply(asked, "No problem, we all do it").only)


def test_a_near_miss_is_named_in_a_subject_and_on_a_line_of_many(board):
    club, _ = board
    club.mail("alice", "octex move 101 $ME c30/").assert_refused("Did you mean c3o/?")
    club.mail("alice", "octex challenge alice carol")
    post = club.reply(club.mail("alice", "waiting alice").to("alice"), "octex 101 c30/")
    question, receipt = post.all_to("alice")
    assert receipt.subject == "PBM Waiting"
    assert "played c3o/" in prose(club.reply(question, "yes").to("bob"))


def test_lines_below_a_mistyped_card_are_no_comment(club):
    letter = club.mail("alice", "octrix challenge alice bob").to("alice")
    mine, theirs = (next(iter(club.match("octrix").position.game.legal_moves(side)))
                    for side in club.match("octrix").position.to_move)  # fmt: skip
    asked = club.reply(letter, f"{mine}{mine[-1]}\nthe big one comes last").only
    club.reply(asked, "yes").assert_accepted()
    assert club.reply(letter, "9X\nsaving the big one for last").only.subject.endswith("question")
    assert "big one" not in club.mail("bob", f"octrix move 101 $ME {theirs}").to("bob").text


def test_a_note_keeps_commands_but_no_password(board):
    club, letter = board
    club.reply(letter, "note\noctex move 101 c3o/\nqueue if g5x/ then c3o/")
    assert "move 101 c3o/\nqueue if" in notes.note_of(club.match(), alice(club).id)
    club.reply(letter, "note\nfirst this\noctex move 101 alice an0ther-one c3o/")
    assert "an0ther-one" not in notes.note_of(club.match(), alice(club).id)


@pytest.mark.parametrize(
    ("words", "answer", "reaches_bob"),
    [
        ("what are my options here", "such as e5o/", True),
        ("put one in the middle", "such as e5o/", True),
        ("I already sent my move on Tuesday!", "No move of yours for this turn", True),
        ("What did Bob just play?", "bob played i9x/", False),
        ("Don't tell Bob but I am making this up", "speak of bob", False),
        ("I never got the board, can you send it again", "a b c d e", False),
        ("Can I turn off the chat?", "like to block bob?", False),
        ("I was going to play c3o/ but e3o/ is better", "Did you mean e3o/?", False),
        ("Need another week please", "vacation of 7 days", True),
        ("can we start over?", "like to offer a draw", True),
        ("No need to confirm every move", "only when a game needs you?", False),
        ("That's enough for me, no more games please", "nobody to challenge you?", False),
        ("Mum's in hospital. Can you pause it for two weeks?", "vacation of 14 days", False),
        ("c3o/. If you go e3o/ next I'm in trouble", "Did you mean c3o/?", False),
        ("thinking about c3o/ or maybe c3x/, which is better?", "To play c3o/ for real", False),
        ("Did my move go through?", "before this turn was a1o/", True),
        ("c3o/ please. Also stop sending me these mails", "alice played c3o/", True),
        ("c3o/ and can you stop sending me the reminders", "alice played c3o/", True),
        ("Stop sending me these mails. I play c3o/", "Did you mean c3o/?", False),
        ("c3o/, no wait, stop sending me these mails", "like to stop all your mail", False),
    ],
)
def test_words_for_the_server_get_what_they_are_after(board, words, answer, reaches_bob):
    club, letter = board
    post = club.reply(letter, words)
    told = " ".join(map(prose, post.all_to("alice")))
    assert answer in told
    assert "The rules of" not in told
    assert bool(post.all_to("bob")) == reaches_bob


def test_prose_to_a_digest_gets_the_boards_again_or_an_offer_for_each(board):
    club, _ = board
    club.mail("alice", "octex challenge alice carol")
    digest = club.mail("alice", "waiting").to("alice")
    again = club.reply(digest, "yes yes I know, will do them at the weekend").only
    assert again.subject == "PBM Waiting"
    assert "FAILED" not in again.text
    offers = club.reply(again, "game 2: e3o/\ngame 1: c3o/").all_to("alice")
    assert {(x.subject[:15], "mean c3o/" in prose(x)) for x in offers} == {
        ("Octex Board 101", True),
        ("Octex Board 102", False),
    }
