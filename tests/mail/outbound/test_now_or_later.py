"""`set mail turns`: which changes bring a mail, and what that mail then tells."""

from random import Random

import pytest

from tests.support.games import legal
from tests.support.readers import let_the_house_play, prose


@pytest.fixture
def club(make_club):
    settings = '[mail]\ndefault = "turns"\npictures = false\n[limits]\nmails_per_hour = 0\n'
    return make_club(settings, players=("alice", "bob", "carol", "dave"))


def latest(club, name):
    return [letter for letter in club.everything if letter.to.startswith(name)][-1]


def answer(club, name, game="octex", words=""):
    move = legal(club, name, game)
    return move, club.reply(latest(club, name), f"{move}\n{words}")


def readers(post):
    return sorted(letter.to.partition("@")[0] for letter in post)


def test_a_move_by_reply_has_no_echo_but_one_in_a_subject_has(club):
    assert readers(club.mail("alice", "octex challenge alice bob")) == ["alice", "bob"]
    assert readers(answer(club, "alice", words="Good luck")[1]) == ["bob"]
    assert readers(club.mail("bob", f"octex move 101 $ME {legal(club, 'bob')}")) == ["alice", "bob"]
    club.reply(latest(club, "bob"), "a1x/").assert_refused("not your turn")


def test_the_answer_of_the_house_is_one_mail_that_tells_both_moves(club):
    club.mail("alice", "octex challenge alice house")
    move, post = answer(club, "alice")
    assert not post
    text = let_the_house_play(club, Random(0)).only.text
    assert text.index(f"alice played {move}") < text.index("house played")


def test_a_turn_mail_tells_every_move_since_the_last_once(club):
    club.mail("alice", "octago challenge alice bob carol dave")
    for round_number in range(2):
        for name, following in zip(
            ["alice", "bob", "carol", "dave"], ["bob", "carol", "dave", "alice"], strict=True
        ):
            letter = answer(club, name, "octago")[1].only
            assert letter.to.startswith(following)
            if round_number:
                assert letter.text.count(" played ") == 4


def test_words_offers_rulings_and_the_end_do_not_wait_for_a_turn(club, mod):
    club.mail("alice", "octago challenge alice bob carol")
    assert "Hello all" in answer(club, "alice", "octago", "Hello all")[1].to("carol").text
    assert "proposes a draw" in club.reply(latest(club, "bob"), "propose").to("alice").text
    assert readers(mod.rule("pause octago 101")) == ["alice", "bob", "carol"]
    assert readers(mod.rule("cancel octago 101")) == ["alice", "bob", "carol"]


def test_blocked_words_bring_no_mail_and_are_not_told_later(club):
    club.mail("alice", "octago challenge alice bob carol")
    club.mail("carol", "set $ME block alice")
    assert readers(answer(club, "alice", "octago", "Rude words")[1]) == ["bob"]
    club.mail("carol", "set $ME unblock alice")
    assert "Rude" not in answer(club, "bob", "octago")[1].to("carol").text


def test_a_face_down_card_has_no_echo_and_can_still_be_changed(club):
    board = club.mail("alice", "octrix challenge alice bob").to("alice")
    first, second, *_ = club.match("octrix").position.game.legal_moves(
        club.match("octrix").position.sides[0]
    )
    assert not club.reply(board, first)
    assert not club.reply(board, second)
    assert club.match("octrix").seats[0].face_down == second
    assert readers(answer(club, "bob", "octrix")[1]) == ["alice", "bob"]


def test_what_became_of_a_queue_is_told_with_the_next_turn_and_to_its_owner_only(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("bob", "octex queue 101 $ME i9x/")
    post = club.reply(latest(club, "alice"), "a1x/")
    assert "queued" not in post.only.text and readers(post) == ["alice"]
    assert "Your queued move was played" in prose(club.reply(post.only, "a3x/").to("bob"))


def test_a_watcher_still_gets_every_turn(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("carol", "octex subscribe 101 $ME")
    assert readers(answer(club, "alice")[1]) == ["bob", "carol"]
