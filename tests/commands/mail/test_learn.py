"""Lessons by mail."""

import pytest

from pbm._accounts import limits
from pbm.boards._registry import games
from pbm.boards.octex import Octex
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.pages import PaintingClub, button, buttons_of, tap
from tests.support.plugins import plugins
from tests.support.readers import prose

TAUGHT = [name for name, kind in games().items() if kind.lessons()]
ZOE, CAPS = "zoe@example.net", "[mail]\npictures = false\n"


def subject(number):
    return f"Octex Lesson {number} of {len(Octex.lessons())}"


def skip_to_the_end(club, letter):
    while "Lesson" in letter.subject:
        letter = club.reply(letter, "skip").only
    return letter


@pytest.mark.parametrize("name", TAUGHT)
def test_a_stranger_plays_every_lesson_and_then_a_game(make_club, name):
    club, kind = make_club(CAPS), games()[name]
    letter = club.mail(ZOE, f"learn {name}").only
    for number, lesson in enumerate(kind.lessons(), 1):
        assert lesson.title in prose(letter)
        attempt = lesson.attempt()
        while attempt:
            assert letter.subject == f"{kind.title} Lesson {number} of {len(kind.lessons())}"
            assert attempt.task.ask in prose(letter)
            verdicts = map(attempt.judge, attempt.game.legal_moves(attempt.side))
            if wrong := next((each for each in verdicts if not each.is_right), None):
                letter = club.reply(letter, wrong.move).only
                assert f"Not quite: you played {wrong.move}. {wrong.answer.reason}" in prose(letter)
                assert wrong.game.diagram(wrong.view).strip("\n") in letter.text
            right = attempt.solution()
            letter, attempt = club.reply(letter, right.move).only, right.following
            assert f"Right: you played {right.move}. {right.answer.reason}" in prose(letter)
    assert letter.subject == f"PBM You have learned {kind.title}"
    assert f"{kind.title} Board 101" in club.reply(letter, "zoe").to(ZOE).subject


@pytest.mark.parametrize("sender", [ZOE, "alice"])
@for_each(
    ("reply", "lesson", "said"),
    [
        ("C3-2", 2, "Right: you played c3o/."),
        ("Hi,\nI think it is c3o/, isn't it?\nZoe", 2, "Right: you played c3o/."),
        ("move c3o/", 2, "Right: you played c3o/."),
        ("c3", 1, "Did you mean c3o\\, c3o/, c3x/ or c3x\\?"),
        ("c30/", 1, 'Did you mean c3o/? If so, reply "yes".'),
        ("a1o/ or c3o/", 1, "Did you mean a1o/ or c3o/?"),
        ("b2o/", 1, "There is no hole at b2 yet"),
        ("What is a bump?", 1, "The rules of Octex say"),
        ("Lovely weather", 1, "found no move in your reply"),
        ("Show me, please", 2, "The answer is c3o/."),
        ("I give up", 2, "The answer is c3o/."),
        ("hint", 1, "A hint: the move starts with spot c3."),
        ("go back", 1, "Lesson 1 of 8: The tiles"),
        ("I think b2o/ would do it", 1, "There is no hole at b2 yet"),
        ("Skip this one", 2, "Lesson 2 of 8: Paths"),
        ("learn octex 4", 4, "How to win"),
    ],
)
def test_replies_as_people_write_them(club, sender, reply, lesson, said):
    letter = club.reply(club.mail(sender, "Learn Octex").only, reply).only
    assert (letter.subject, said in prose(letter)) == (subject(lesson), True), letter.text


@for_each(
    ("lesson", "reply", "said"),
    [
        ("octrix 1", "the seven of clubs", "You do not hold 7C."),
        ("octrix 2", "a hint, please", "A hint: it is 2D or 7S."),
        ("octago 1", "put it on the east side of 1 please", "Did you mean 1e?"),
        ("octago 1", "north east of tile 1", "Did you mean 1ne?"),
        ("octi 3", "Can we go back?", "Octi Lesson 2 of 8: Jump and capture"),
        ("octi 1", "hello", "This one is not the answer, but shows how to write one: 33+a"),
    ],
)
def test_replies_in_the_other_games(club, lesson, reply, said):
    assert said in prose(club.reply(club.mail(ZOE, f"learn {lesson}").only, reply).only)


@pytest.mark.parametrize("sender", [ZOE, "alice"])
@for_each(
    "wish", ["Teach me octago please", "Can you teach me to play OctagO?", "I want to learn octago"]
)
def test_a_subject_asks_for_lessons_in_its_own_words(club, sender, wish):
    assert club.mail(sender, wish).only.subject == "OctagO Lesson 1 of 8"


def test_a_question_after_the_last_lesson_is_answered_and_the_game_stays_on_offer(club):
    last = skip_to_the_end(club, club.mail("alice", "learn octex 8").only)
    told = club.reply(last, "What is a bump?").only
    assert "The rules of Octex say" in prose(told) and "found no" not in prose(told)
    assert "Octex Board 101" in club.reply(told, "play").to("alice").subject


@pytest.mark.parametrize(("sender", "reply"), [("alice", "play"), (ZOE, "zoe")])
def test_a_first_board_offers_no_lessons_that_are_done(club, sender, reply):
    last = skip_to_the_end(club, club.mail(sender, "learn octex 8").only)
    board = club.reply(last, reply).to(sender)
    assert "How to play" in board.text and "learn octex" not in prose(board)
    assert "learn octi" in prose(club.reply(board, "octi challenge house").to(sender))


def test_yes_takes_up_a_near_miss_and_buttons_work(club):
    asked = club.reply(club.mail(ZOE, "octex learn").only, "c30/").only
    second = club.reply(asked, "yes").only
    assert second.subject == subject(2)
    (move,) = [each for each in buttons_of(second) if each.body == "c1o\\"]
    third = tap(club, ZOE, move).only
    assert "The answer is b2" in tap(club, ZOE, button(third, "Show me")).only.text


def test_a_wrong_answer_has_its_picture(tmp_path):
    club = PaintingClub(tmp_path / "club", NO_CAPS)
    (letter,) = club.painted(club.reply(club.mail(ZOE, "learn octex 6").only, "a1o/"))
    assert "X plays d2x/." in prose(letter)
    pngs = [p.get_content() for p in letter.message.walk() if p.get_content_type() == "image/png"]
    assert len(set(pngs)) == 2


def test_a_member_goes_on_where_they_stopped_and_then_plays(club):
    club.reply(club.reply(club.mail("alice", "learn octex").only, "c3o/").only, "skip")
    club.wait(2)
    letter = club.mail("alice", "learn").only
    assert (letter.subject, club.mail("bob", "learn").only.subject) == (subject(3), subject(1))
    assert club.reply(letter, "list").only.subject.startswith("PBM")
    last = skip_to_the_end(club, letter)
    assert not club.reply(last, "play", sender="bob").all_to("alice")
    assert "Octex Board 101" in tap(club, "alice", button(last, "Play Octex")).to("alice").subject
    assert club.mail("alice", "learn octex").only.subject == subject(1)


@pytest.mark.parametrize("reply", ["yes", "Play it, please", "ok lets play", "I'd like to play!"])
def test_the_game_after_the_last_lesson_is_taken_up_in_any_words(club, reply):
    last = skip_to_the_end(club, club.mail("alice", "learn octex 8").only)
    assert "Octex Board 101" in club.reply(last, reply).to("alice").subject


@for_each(
    ("question", "answer"),
    [
        ("can I put a tile on top of another one?", "on top of them and one level up"),
        ("is it a draw if the board fills up", "A full pyramid with no winner is a draw"),
        ("Can a game end in a draw?", "A full pyramid with no winner is a draw"),
        ("can i pass?", "Nobody may pass"),
        ("is it ok if we call it a draw?", "Would you like to offer a draw"),
    ],
)
def test_a_question_about_the_rules_is_no_request(club, question, answer):
    board = club.mail("alice", "octex challenge alice house").only
    assert answer in prose(club.reply(board, question).only)


def test_a_forged_sender_gets_few_lessons_and_spam_gets_none(make_club):
    club = make_club(CAPS)
    sent = [letter for _ in range(20) for letter in club.mail(ZOE, "learn octex")]
    assert len(sent) == limits.FIRST_TASKS.size
    assert ["reply to this one" in prose(letter) for letter in sent[-2:]] == [False, True]
    assert not club.reply(sent[0], "skip", sender=ZOE.replace("zoe", "zoe+x"))
    assert club.reply(sent[0], "learn octex 2").only.subject == subject(2)
    assert not club.mail("a@example.net", "learn octex", To="undisclosed-recipients:;")
    assert not club.mail("b@example.net", "Learn Forex trading", "Earn $500 at http://x.example/y")


@pytest.mark.parametrize(
    "text", ["I am away until Monday.", "a1x/", "skip", "show me", "c3", "hint", "back"]
)
def test_an_auto_responder_falls_silent(make_club, text):
    club = make_club(CAPS)
    post, count = club.mail(ZOE, "learn octex"), 0
    while post and count < 50:
        post, count = club.reply(post[0], text), count + 1
    assert count < 25


def test_the_welcome_offers_the_lessons(club):
    welcome = club.mail(ZOE, "Hello", "I would like to play").only
    assert tap(club, ZOE, button(welcome, "Learn Octex")).only.subject == subject(1)


def test_an_invitation_offers_them_and_keeps_its_seat(club):
    asked = club.mail("alice", f"octex challenge alice {ZOE}").to("alice")
    invitation = club.reply(asked, "yes").to(ZOE)
    assert 'reply "learn octex"' in prose(invitation)
    last = skip_to_the_end(club, club.reply(invitation, "learn octex").only)
    club.reply(last, "zoe")
    assert [seat.name for seat in club.match().seats] == ["alice", "zoe"]


def test_a_first_board_offers_them_and_a_lost_game_its_own(club):
    first = club.mail("alice", "octex challenge alice bob -size=3").to("alice")
    assert 'reply "learn octex"' in prose(first)
    assert club.reply(first, "learn").only.subject == subject(1)
    talk = club.reply(first, "Learn from your mistakes!")
    assert "Learn from your mistakes!" in talk.to("bob").text
    for turn, move in enumerate(["c3o\\", "c1x/", "a1o\\", "a3o/", "b2o\\"]):
        post = club.mail(("alice", "bob")[turn % 2], f"octex move 101 $ME {move}")
    assert "learn" not in post.to("alice").text
    lesson = tap(club, "bob", button(post.to("bob"), "Lesson: Stop a threat")).only
    assert lesson.subject == subject(6)


def test_a_game_with_no_lessons_says_so_and_the_userid_learn_still_works(club):
    assert 'Reply "hex help"' in prose(club.mail("alice", "learn hex").only)
    club.mail("alice", "learn octex 99").assert_refused("a number up to 8")
    club.mail("learn", "signup learn correct-horse").assert_accepted()
    club.mail("alice", "octex challenge learn alice").assert_accepted()
    club.mail("learn", "octex move 101 learn correct-horse e5x/").assert_accepted()
    assert club.match().turn == 2


def test_a_private_club_teaches_a_stranger(make_club):
    club = make_club('[club]\nsignup = "approve"\n')
    assert club.reply(club.mail(ZOE, "learn octex").only, "c3o/").only.subject == subject(2)


class Learn(Octex):
    name, title = "learn", "Learn"


def test_a_plugin_called_learn_keeps_its_commands(club, tmp_path):
    with plugins(tmp_path, {"learn": f"{__name__}:Learn"}):
        board = club.mail("alice", "learn challenge alice bob").to("alice")
        assert "Learn Board 101" in board.subject and "lesson" not in board.text
        club.mail("alice", "learn move 101 $ME e5x/").assert_accepted()
        board = club.mail("alice", "octex challenge alice bob").to("alice")
        assert tap(club, "alice", button(board, "Learn Octex")).only.subject == subject(1)


def test_going_back_from_the_end_brings_the_last_lesson(club):
    last = len(Octex.lessons())
    end = skip_to_the_end(club, club.mail("alice", f"learn octex {last}").only)
    assert club.reply(end, "go back").only.subject == subject(last)
