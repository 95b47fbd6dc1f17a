"""Asking for a review, and getting it."""

import pytest

from pbm._accounts import limits
from pbm._reviews import analysis, mailing, reviews
from pbm._runtime.worker import WorkFailed
from tests.reviews.samples import coached, house_plays, lose_at_octex, seed
from tests.support.club import in_maildir
from tests.support.daemon import Daemon
from tests.support.games import play
from tests.support.pages import buttons_of, tap
from tests.support.readers import prose

LIMITED = "[house]\nseconds = 0.01\n"
FINDING = "Turn 6: a losing move by bob"


def give_up(club, board, first="alice"):
    club.mail(first, "octex challenge alice bob")
    play(club, "alice", board=board)
    play(club, "bob", board=board)
    club.mail("alice", f"octex resign {board} $ME").assert_accepted()


def test_the_last_board_mail_offers_a_review_which_survives_a_restart(club, thoughts):
    last = lose_at_octex(club).to("bob")
    assert 'reply "review"' in last.text
    assert not tap(club, "bob", next(b for b in buttons_of(last) if b.label == "Review"))
    club.restart()
    letter = coached(club).only
    assert (letter.to, letter.subject) == ("bob@example.org", "Octex Board 101 review")
    assert letter.message["In-Reply-To"]
    assert f"{FINDING} " in prose(letter) and "bob played c3o\\, which loses" in prose(letter)
    before = club.match().position.after_turn(5)
    assert before.game.diagram(before.view).strip() in letter.text

    tap(club, "bob", buttons_of(letter)[-1]).assert_accepted()
    again = club.match(board=102)
    assert (again.turn, [seat.name for seat in again.seats if seat.due]) == (6, ["bob"])


def test_who_lost_with_a_win_at_hand_can_try_again_at_that_level(club, mod, thoughts, tmp_path):
    club.mail("alice", "octex challenge alice house -house=2")
    for number, event in enumerate(seed("octex", 5, "X c3o\\")[1]):
        if number % 2:
            house_plays(club, event.text)
        else:
            club.mail("alice", f"octex move 101 $ME {event.text}")
    club.mail("alice", "octex resign 101 $ME")
    club.mail("alice", "octex review 101")
    letter, finding = coached(club).only, "alice could have won by force with d4o"
    assert finding in prose(letter)
    tap(club, "alice", buttons_of(letter)[-1]).assert_accepted()
    again = club.match(board=102)
    assert (again.turn, again.setup.house_level) == (7, 2)
    mod("site", tmp_path / "www", "--no-pictures")
    assert finding in (tmp_path / "www/octex/101.html").read_text()
    club.mail("alice", "octex resign 102 $ME")
    club.mail("alice", "octex review 102").assert_refused("No move was played")


def test_a_copy_of_a_game_in_play_gets_no_advice_until_that_is_over(club, mod, begun):
    club.mail("alice", "octex challenge alice carol -from=101")
    play(club, "alice", board=102)
    play(club, "carol", board=102)
    club.mail("alice", "octex resign 102 $ME")
    club.mail("alice", "octex review 102").assert_refused("starts from Octex Board 101")
    for source in ("101", "102#2"):
        post = club.mail("alice", f"octex challenge house alice -from={source}")
        post.assert_refused("Octex Board 101 is still being played")

    club.mail("bob", "octex resign 101 $ME")
    assert not club.mail("alice", "octex review 102")
    club.mail("alice", "octex challenge alice house -from=102#2").assert_accepted()
    club.mail("alice", "octex challenge alice house -from=103").assert_accepted()
    assert not club.mail("alice", "octex hint 104 $ME")
    mod.rule("undo octex 101 1")
    club.mail("alice", "octex hint 104 $ME").assert_refused("starts from Octex Board 101")


def test_who_lost_to_the_house_asks_in_their_own_words_and_plays_again(club, thoughts):
    club.mail("alice", "octex challenge alice house")
    for mine, reply in (("a1o/", "e5x/"), ("a9o/", "g5x/")):
        club.mail("alice", f"octex move 101 $ME {mine}")
        house_plays(club, reply)
    last = club.mail("alice", "octex resign 101 $ME").only
    assert '"review" shows where it turned' in prose(club.reply(last, "Where did I go wrong?").only)
    assert not club.reply(last, "Can you review the game please?")
    first, again = coached(club).only, club.reply(last, "review this game").only
    for letter in (first, again):
        club.reply(letter, "Why?").assert_refused("the house reads no mail")
    assert [bool(club.reply(last, "I am away.")) for _ in range(5)] == [True] * 2 + [False] * 3
    assert club.reply(first, "rematch").only.subject.startswith("New Octex Board 102")


def test_it_is_worked_out_once_for_all_who_ask(club, thoughts):
    lose_at_octex(club)
    for name in ("alice", "erin", "alice"):
        assert not club.mail(name, "octex review 101")
    thoughts.meanwhile = lambda: club.mail("carol", "octex review 101")
    post = coached(club)
    assert all(FINDING in post.to(name).text for name in ("alice", "carol", "erin"))
    assert "challenge" not in post.to("erin").text
    assert FINDING in club.mail("bob", "octex review 101").only.text
    assert (coached(club), thoughts) == ([], ["review"])


def test_what_cannot_be_reviewed(club, begun):
    club.mail("carol", "octex review 101").assert_refused("only a finished game")
    club.mail("alice", "octex challenge alice bob")
    last = club.mail("bob", "octex decline 102 $ME").to("alice")
    assert "review" not in last.text
    club.mail("alice", "octex review 102").assert_refused("No move was played")
    club.mail("alice", "hands challenge alice bob")
    club.mail("alice", "hands resign 101 $ME")
    club.mail("alice", "hands review 101").assert_refused("The house cannot play Hands")


@pytest.mark.parametrize("when", ["waiting", "thinking", "done"])
def test_a_ruling_that_reopens_the_game_takes_its_review_away(club, mod, thoughts, when):
    lose_at_octex(club)
    club.mail("bob", "octex review 101")
    if when == "done":
        assert FINDING in coached(club).only.text
    thoughts.meanwhile = lambda: mod.rule("undo octex 101 2")
    if when != "thinking":
        thoughts.meanwhile()
    told = [prose(letter) for letter in coached(club)]
    assert ["a ruling has changed the game" in text for text in told] == [True] * (when != "done")
    assert reviews.of(club.match()) is None
    club.mail("bob", "octex review 101").assert_refused("only a finished game")

    thoughts.meanwhile = None
    club.mail("bob", "octex resign 101 $ME")
    club.mail("bob", "octex review 101")
    assert FINDING not in coached(club).only.text


def test_new_reviews_are_rationed_and_old_ones_are_not(make_club, thoughts, monkeypatch):
    club = make_club(LIMITED)
    for limit in (limits.REVIEWS, limits.UNPROVED_REVIEWS, limits.ALL_STRANGERS_REVIEWS):
        monkeypatch.setattr(limit, "size", 1)
    for board in (101, 102, 103):
        give_up(club, board)
    club.mail("erin", "octex review 101")
    club.mail("erin+x@example.org", "octex review 102").assert_refused("Ask again tomorrow")
    club.mail("frank", "octex review 102").assert_refused("only players here")
    club.mail("carol", "octex review 102")
    assert len(coached(club)) == 2
    club.mail("erin", "octex review 102").assert_accepted()
    club.now += 86400
    club.mail("erin", "octex review 103")
    assert coached(club).to("erin").subject == "Octex Board 103 review"


def test_a_long_queue_is_announced(club):
    for board in range(101, 105):
        give_up(club, board)
    answers = [club.mail("carol", f"octex review {board}") for board in range(101, 105)]
    assert not any(answers[:3]) and "3 games to review first" in answers[3].only.text


def test_a_failed_search_is_tried_again_and_stops_no_other(club, thoughts, monkeypatch, caplog):
    def review(*arguments, real=analysis.review):
        if len(thoughts) <= 3:
            raise WorkFailed("its process ended")
        return real(*arguments)

    monkeypatch.setattr(analysis, "review", review)
    give_up(club, 101)
    lose_at_octex(club, 102)
    club.mail("alice", "octex review 101")
    club.mail("bob", "octex review 102")
    post = coached(club)
    assert "could not review" in post.to("alice").text and FINDING in post.to("bob").text
    assert "its process ended" in caplog.text
    assert not reviews.is_asked_for(club.match())


def test_a_review_that_cannot_be_mailed_is_given_up(club, thoughts, monkeypatch):
    lose_at_octex(club)
    club.mail("bob", "octex review 101")
    monkeypatch.setattr(mailing, "tell_readers", lambda *_: 1 / 0)
    assert (coached(club), thoughts, reviews.waiting(club.home)) == ([], ["review"], [])


def test_an_erased_reader_is_forgotten(club, mod, thoughts):
    lose_at_octex(club)
    club.mail("carol", "octex review 101")
    mod("user erase carol --yes")
    club.collect()
    assert not coached(club)
    assert b"carol@" not in club.on_disk()


def test_it_needs_no_daemon(club, mod, thoughts):
    for board in (101, 102, 103):
        lose_at_octex(club, board)
    assert FINDING in mod("send --from alice@example.org", "octex review 101")
    mod("deliver", stdin=club.write("bob", "octex review 102"))
    assert len(in_maildir(club.folder)) == 2
    club.mail("carol", "octex review 103")
    mod("tick")
    subjects = [letter.subject for letter in in_maildir(club.folder)]
    assert subjects == [f"Octex Board {board} review" for board in (101, 102, 103)]


@pytest.mark.slow
def test_the_daemon_takes_up_what_was_asked_before_and_while_it_runs(club, relay):
    lose_at_octex(club)
    club.mail("alice", "octex challenge alice house")
    club.mail("bob", "octex review 101")
    with Daemon(club.folder, relay) as daemon:
        daemon.send("alice@example.org", "octex hint 102 alice Pw-ecila-9")
        assert relay.next_for("alice@example.org").subject == "Octex Board 102 hint"
        assert relay.next_for("bob@example.org").subject == "Octex Board 101 review"
        assert daemon.stop() == 0
    assert "failed" not in daemon.log
