"""A reply with several lines, to a board and to "PBM Waiting" alike."""

import pytest

from pbm._accounts import users
from pbm._matches import notes, offers, queues
from tests.support.cases import for_each
from tests.support.games import legal
from tests.support.readers import prose

PLAN = "if g5x/ then g3o/"


@pytest.fixture(params=["board", "waiting"])
def answer(request, club, begun):
    """Alice's reply about Octex 101. `$` stands before a line that must name its board."""
    if request.param == "board":
        letter, place = [each for each in club.everything if "alice" in each.to][-1], ""
    else:
        club.mail("alice", "octi challenge alice carol")
        letter, place = club.mail("alice", "waiting").only, "octex 101 "
    return lambda text: club.reply(letter, text.replace("$", place))


@pytest.fixture
def board(club, begun):
    return [each for each in club.everything if "alice" in each.to][-1]


def moves(club):
    return [step.events[0].text for step in club.match().position.steps][2:]


def queued(club):
    return [line.moves for line in queues.lines_of(club.match().seats[0])]


def note(club):
    return notes.note_of(club.match(), club.match().seats[0].user_id)


def is_away(club):
    return bool(users.find(club.home, "alice").vacation_until)


def words_to_bob(post):
    return " ".join(prose(each) for each in post.all_to("bob"))


def receipt(post):
    (letter,) = [each for each in post.all_to("alice") if "Line " in each.text]
    return prose(letter)


def test_each_line_runs_and_the_opponent_gets_one_letter_with_no_secret(club, answer):
    post = answer(
        f"Hi!\n$c3o/\n{PLAN}\nnote aim for the c column\npropose\nvacation 5 please\nGood luck"
    ).assert_accepted()
    assert (moves(club), queued(club)) == (["c3o/"], [["g5x/", "g3o/"]])
    assert note(club) == "aim for the c column" and is_away(club)
    theirs = post.to("bob")
    assert "Good luck" in theirs.text and "alice proposes a draw" in theirs.text
    assert not any(word in theirs.text for word in ("g3o/", "column", "vacation 5", "left out"))
    assert all(f"Line {number}" in receipt(post) for number in range(2, 7))
    club.reply(theirs, "accept").assert_accepted()
    assert club.match().verdict == "drawn"


@for_each("text", ["$c3o/\ndraw", "$propose\n$c3o/", "$c3o/\n$propose"])
def test_an_offer_goes_with_the_move_and_stands_until_the_opponent_moves(club, answer, text):
    post = answer(text).assert_accepted()
    assert moves(club) == ["c3o/"] and offers.open_offer(club.match()).seats == [0]
    club.reply(post.to("bob"), "g5x/").assert_accepted()
    assert not club.match().offer and len(moves(club)) == 2


@for_each(
    "plan", [PLAN, f"queue {PLAN}", "If g5x/, then g3o/.", f"PS: {PLAN}", "if g5x/\nthen g3o/"]
)
def test_a_plan_is_played_when_it_fits(club, answer, plan):
    assert "g3o/" not in words_to_bob(answer(f"$c3o/\n{plan}").assert_accepted())
    club.mail("bob", "octex move 101 $ME g5x/")
    assert moves(club) == ["c3o/", "g5x/", "g3o/"]


@for_each(
    "line",
    ["if g5x/ then g3", "if g5 then g3o/", "if g5x/ then", "queue 3g3g", "Note the gap at g3"],
)
def test_a_failing_line_loses_no_move_and_leaks_nothing(club, answer, line):
    post = answer(f"$c3o/\n{line}\nvacation 2")
    assert moves(club) == ["c3o/"] and is_away(club) and not queued(club) and not note(club)
    assert "FAILED" in receipt(post) and "alice writes" not in words_to_bob(post)


def test_what_goes_with_a_move_falls_with_it(club, answer):
    post = answer(f"$z9x/\npropose\n{PLAN}\nTake that\nnote think again")
    assert receipt(post).count("goes with your move") == 2 and not post.all_to("bob")
    assert not club.match().offer and not queued(club) and note(club) == "think again"


@pytest.mark.parametrize("below", ["no wait, make that g3o/", "Sorry, I meant g3o/"])
def test_a_correction_plays_nothing_and_is_asked_about(club, answer, below):
    post = answer(f"$c3o/\n{below}")
    assert not moves(club) and not post.all_to("bob")
    (question,) = [each for each in post if "Did you mean g3o/?" in prose(each)]
    club.reply(question, "yes").assert_accepted()
    assert moves(club) == ["g3o/"]


@for_each(
    "text",
    [
        *("c3o/\ng3o/", "c3o/\n*g3o/", "c3o/\nNo wait!", "c3o/\nundo", "c3o/\nmake that z9x/"),
        *("What about\nc3o/", "I like g3o/ too.\nc3o/", "Good game.\nresign", "please resign"),
    ],
)
def test_a_move_in_doubt_is_asked_about(club, board, text):
    assert club.reply(board, text).only.subject == "Octex Board 101 question"
    assert not moves(club)


def test_resign_below_a_move_is_asked_about(club, answer):
    post = answer("$c3o/\nresign")
    assert moves(club) == ["c3o/"] and "alice writes" not in post.to("bob").text
    (question,) = [each for each in post if each.subject.endswith("question")]
    club.reply(question, "yes").assert_accepted()
    assert club.match().position.over


@for_each(
    "words",
    [
        *("Help is on the way", "Note how well I played", "Challenge accepted", "Chat soon"),
        *("If you win then I buy lunch", "Rules are rules", "Set and match", "Open"),
        *("Tournament Director", "Alice Smith\nHistory\nOpen University", "Move over"),
        *("Queue at the bank was long", "Games 2 and 3 were fun", "Report back soon"),
        "Note: privileged.",
        *("Nice g5x/", "Sorry to be slow in answering your fine move a1o/"),
    ],
)
def test_prose_and_signatures_never_run(club, board, words):
    post = club.reply(board, f"c3o/\n{words}")
    assert moves(club) == ["c3o/"] and len(post) == 2 and not note(club)
    assert " ".join(words.split()) in words_to_bob(post) and "Line 1" not in post.to("alice").text


def test_chat_and_all_below_it_is_passed_on_as_it_is(club, answer):
    post = answer("$c3o/\nnote mine\nchat\nvacation 5\nresign\nnote yours").assert_accepted()
    assert "vacation 5 resign note yours" in words_to_bob(post)
    assert note(club) == "mine" and not is_away(club) and moves(club) == ["c3o/"]


def test_the_folded_end_of_a_note_stays_private(club, answer):
    start = "keep the left side closed for as long as he goes on playing in the"
    post = answer(f"$c3o/\nnote {start}\nmiddle\nYour turn")
    assert note(club) == f"{start} middle" and "middle" not in words_to_bob(post)
    assert "Your turn" in words_to_bob(post)


@pytest.mark.parametrize("text", ["$undo please", "Hi Bob,\n$Please undo.\nThanks,\nAlice"])
def test_manners_around_a_command(club, answer, text):
    answer(text).assert_accepted()
    assert offers.open_offer(club.match()).turns == 2


def test_a_wish_below_a_move_gets_its_offer(club, answer):
    post = answer("$c3o/\nShall we call it a draw?")
    assert "call it a draw" in words_to_bob(post) and not club.match().offer
    (question,) = [each for each in post.all_to("alice") if each.subject.endswith("?")]
    club.reply(question, "yes").assert_accepted()
    assert club.match().offer


def test_a_plan_in_prose_below_a_move_reaches_nobody(club, answer):
    post = answer("$c3o/\nIf he plays g5x/ then I will answer g3o/")
    assert moves(club) == ["c3o/"] and "alice writes" not in words_to_bob(post)


def test_withdraw_below_the_first_line_is_not_done(club, mod, answer):
    mod("tournament create spring octex")
    club.mail("alice", "enter $ME spring").assert_accepted()
    post = answer("$c3o/\nwithdraw spring")
    assert moves(club) == ["c3o/"] and "asks whether you mean it" in receipt(post)
    assert "alice" in mod("tournament show spring")


@pytest.mark.parametrize("between", ["No wait", "Sorry, I meant:"])
def test_a_correction_with_a_line_of_its_own_in_waiting(club, begun, between):
    letter = club.mail("alice", "waiting").only
    post = club.reply(letter, f"octex 101 c3o/\n{between}\noctex 101 g3o/")
    assert not moves(club) and any("Did you mean g3o/?" in prose(each) for each in post)


def test_a_note_alone_is_answered_as_the_command_is(club, board):
    assert club.reply(board, "Hi!\nnote aim left").only.subject == "Octex Board 101 note"
    assert club.reply(board, "Note how well I played").only.subject.endswith("question")
    assert note(club) == "aim left"
    assert club.reply(board, "note off").only.subject == "Octex Board 101 note" and not note(club)


def test_rematch_please(club, board):
    over = club.reply(board, "resign").to("alice")
    club.reply(over, "Hello, rematch please!").assert_accepted()
    assert club.match(board=102).rematch_of


def test_words_beside_a_command_reach_the_opponent(club, board):
    post = club.reply(board, "vacation 5\nSee you next week")
    assert is_away(club) and "See you next week" in words_to_bob(post)


def test_a_plan_below_a_yes_stays_private(club, board):
    question = club.reply(board, "I think c3o/ is best").only
    post = club.reply(question, f"yes\nqueue {PLAN}\nnote hold on to g3").assert_accepted()
    assert moves(club) == ["c3o/"] and queued(club) and "g3" not in words_to_bob(post)


def test_a_move_below_an_agreed_take_back_is_not_played_unseen(club, board):
    offer = club.mail("bob", "octex move 101 $ME undo").to("alice")
    club.reply(offer, "accept\nc3o/").assert_refused("has changed the position")
    assert club.match().turn == 2


def test_a_card_and_an_offer_give_the_card_to_nobody(club):
    letter = club.mail("alice", "octrix challenge alice bob").to("alice")
    card = legal(club, "alice", "octrix")
    post = club.reply(letter, f"{card}\npropose").assert_accepted()
    assert club.match("octrix").seats[0].face_down == card and club.match("octrix").offer
    assert "face down" not in post.to("bob").text.partition("proposes")[0]


def test_the_letter_that_was_moved_on_still_serves(club, answer):
    club.mail("alice", "set $ME mail daily")
    answer("$c3o/")
    for text in (f"$queue {PLAN}", "$note mine", "$chat Hello there", "$undo"):
        answer(text).assert_accepted()
    assert queued(club) and note(club) == "mine" and club.match().offer
    assert moves(club) == ["c3o/"]
    answer("$resign").assert_refused(" mail")
    club.mail("alice", "set $ME mail all")
    club.mail("bob", "octex move 101 $ME g5x/")
    answer("$undo").assert_refused(" mail")
    assert not club.match().offer


@pytest.mark.parametrize("place", ["", "octex 101 "])
def test_so_does_the_receipt_of_a_move_by_waiting(club, begun, place):
    letter = club.reply(club.mail("alice", "waiting").only, "octex 101 c3o/").to("alice")
    for text in (PLAN, "note mine", "undo"):
        club.reply(letter, place + text).assert_accepted()
    assert queued(club) and note(club) == "mine" and club.match().offer


def test_a_daily_mail_gets_a_receipt_only_for_more_than_moves(club, begun):
    club.mail("alice", "set $ME mail daily")
    for line in ("octex challenge alice carol", "octex move 102 $ME propose"):
        club.mail("carol", line)
    letter = club.wait(1).to("alice")
    assert not club.reply(letter, "Hi!\noctex 101 c3o/\nThanks").all_to("alice")
    assert "your note is kept" in receipt(club.reply(letter, "octex 102 e5x/\nnote slowly"))


def test_the_cost_of_one_reply_is_bounded(club, board):
    post = club.reply(board, "c3o/\n" + "rules\n" * 30)
    assert len(post.all_to("alice")) == 11 and moves(club) == ["c3o/"]
    club.reply(board, "note a\n" * 61).assert_refused("60 moves and commands at most")


@for_each("text", ["show 0\nd", "show 0\n4", "rules\nd\nYour go"])
def test_a_move_that_looks_like_a_word_is_asked_about_below_a_command(club, text):
    post = club.reply(club.mail("alice", "connect4 challenge alice bob").to("alice"), text)
    assert not post.all_to("bob")
    (question,) = [letter for letter in post if "Did you mean d?" in letter.text]
    assert "alice played d." in club.reply(question, "yes").to("bob").text
