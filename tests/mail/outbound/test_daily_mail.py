"""`set mail daily`."""

from datetime import UTC

import pytest

from pbm._matches import clocks, game_time
from pbm._text import DAY, HOUR
from tests.support.club import in_maildir
from tests.support.games import begin, challenge, legal, play
from tests.support.readers import boards_in, prose


@pytest.fixture
def club(club):
    club.mail("alice", "set $ME mail daily")
    return club


def test_one_mail_a_day_covers_all_games_at_the_set_hour(club):
    for other in ("bob", "carol"):
        assert not challenge(
            club, other, f"octex challenge alice {other}", f"Hi from {other}"
        ).all_to("alice")
    digest = club.wait(1).to("alice")
    assert (digest.subject, boards_in(digest)) == ("PBM Waiting", [("octex", 101), ("octex", 102)])
    assert "Hi from bob" in digest.text and "carol started this game" in prose(digest)
    assert digest.message["Date"].datetime.astimezone(UTC).hour == 7
    again = club.wait(1).to("alice")
    assert len(boards_in(again)) == 2 and "Hi from" not in again.text


def test_a_faultless_reply_is_told_of_in_the_next_digest(club):
    club.mail("bob", "octex challenge alice bob")
    post = club.reply(club.wait(1).to("alice"), "octex 101 e5x/")
    assert [letter.to for letter in post] == ["bob@example.org"]
    assert not club.wait(2).all_to("alice")  # nothing waits, and nothing has happened
    assert not play(club, "bob").all_to("alice")
    assert "alice played e5x/. bob played" in prose(club.wait(1).to("alice"))


def test_a_slip_is_answered_at_once(club):
    club.mail("bob", "octex challenge alice bob")
    refusal = club.reply(club.wait(1).to("alice"), "octex 101 e4x/").assert_refused("Line 1")
    assert club.reply(refusal, "octex 101 e5x/").to("alice").subject == "PBM Waiting"


def test_no_clock_pays_for_the_wait(club):
    club.mail("bob", "octex challenge alice bob -totaltime=0.25")
    waited = 0
    while not club.wait(1 / 24).all_to("alice"):
        waited += HOUR
    assert waited > DAY / 4
    club.wait(2 / 24)
    assert clocks.elapsed(club.match().seats[0], game_time.now(club.home)) == 2 * HOUR


def test_warnings_do_not_wait(club):
    club.mail("bob", "octex challenge alice bob -forfeittime=0.5")
    subjects = [letter.subject for letter in club.wait(2).all_to("alice")]
    assert subjects == ["PBM Waiting", "Nag: Octex Board 101 alice #1", "PBM Waiting"]


def test_an_end_is_told_once_with_the_ratings_and_a_rematch(club):
    begin(club)
    club.mail("bob", "octex resign 101 $ME", "Well played")
    digest = club.wait(3).to("alice")
    for words in ("No board waits", "bob resigned", "Well played", "Ratings: alice 1200 ->"):
        assert words in prose(digest)
    assert "New Octex Board 102" in club.reply(digest, "octex 101 rematch").to("bob").subject


def test_an_offer_is_told_even_if_it_has_lapsed(club):
    begin(club)
    play(club, "alice")
    club.mail("bob", "octex move 101 $ME propose")
    play(club, "bob")
    assert "bob proposed a draw. The open offer lapsed" in prose(club.wait(1).to("alice"))


def test_a_new_game_is_told_with_its_options_and_can_be_declined_off_turn(club):
    club.mail("bob", "octex challenge bob alice -publiccomments")
    digest = club.wait(1).to("alice")
    assert "Options: public comments" in digest.text
    club.reply(digest, "octex 101 e5x/").assert_refused("not your turn")
    club.reply(digest, "octex 101 resign").assert_accepted()
    assert club.match().verdict == "no result"


def test_the_moderators_tick_writes_digests_too(club, mod):
    club.mail("bob", "octex challenge alice bob")
    club.now += DAY
    mod("tick")
    assert "PBM Waiting" in [letter.subject for letter in in_maildir(club.folder)]


def test_on_vacation_a_turn_is_told_once(club):
    club.mail("alice", "vacation $ME 10")
    club.mail("bob", "octex challenge alice bob")
    assert len(club.wait(4).all_to("alice")) == 1


def test_giving_up_digests_brings_what_was_kept(club):
    challenge(club, "bob", "octex challenge alice bob", "Hello")
    kept, _ = club.mail("alice", "set $ME mail turns")
    assert boards_in(kept) == [("octex", 101)] and "Hello" in kept.text


def test_after_an_outage_there_is_one_digest_and_a_jump_of_the_clock_loses_none(club):
    club.mail("bob", "octex challenge alice bob -nagtime=0")
    for jump in (40 * DAY, -40 * DAY):
        club.now += jump
        assert len(club.wait(1 / 24).all_to("alice")) == 1
    assert len(club.wait(1).all_to("alice")) == 1


def test_watched_games_come_in_the_digest_without_private_words(club):
    club.mail("bob", "octex challenge bob carol")
    club.mail("alice", "octex subscribe 101 $ME")
    move = legal(club, "bob")
    assert not play(club, "bob", comment="Between us").all_to("alice")
    text = club.wait(1).to("alice").text
    assert f"bob played {move}" in text and "Between us" not in text


def test_a_replaced_player_gets_the_words_that_were_kept(club, mod):
    challenge(club, "bob", "octex challenge alice bob", "Hello alice")
    post = mod.rule("replace octex 101 alice carol")
    assert "Hello alice" in post.to("alice").text
    assert "Hello alice" not in post.to("carol").text


@pytest.mark.parametrize("erased", ["alice", "bob"])
def test_kept_words_go_with_their_writer_or_their_reader(club, mod, erased):
    challenge(club, "bob", "octex challenge alice bob", "Words to forget")
    if erased == "alice":  # bob's copy of his own last lines is not hers, and would stay
        club.db.run("DELETE FROM remarks WHERE user_id = author_id")
    mod(f"user erase {erased} --yes")
    assert b"Words to forget" not in club.on_disk()
