from pbm._records.text import write_record
from tests.support.games import play_at_random


def test_a_draw_needs_everyone_and_a_move_cancels_the_offer(club, begun):
    assert "proposes a draw" in club.mail("bob", "octex move 101 $ME propose").to("alice").text
    club.mail("bob", "octex move 101 $ME accept").assert_refused("agreed already")
    club.mail("alice", "octex move 101 $ME c3x/")
    club.mail("alice", "octex move 101 $ME accept").assert_refused(
        "No draw or take-back is on offer"
    )
    club.mail("alice", "octago challenge alice bob carol")
    club.mail("alice", "octago move 101 $ME draw")
    club.mail("bob", "octago move 101 $ME accept")
    assert club.match("octago").result == ""
    club.mail("carol", "octago move 101 $ME accept")
    assert club.match("octago").result == "draw"


def test_a_late_acceptance_does_not_answer_a_newer_offer(club, begun):
    club.mail("bob", "octex move 101 $ME undo")
    late = club.write("alice", "octex move 101 $ME accept")
    club.mail("bob", "octex move 101 $ME reject")
    club.wait(1)
    club.mail("bob", "octex move 101 $ME propose")
    assert "written before" in club.deliver(late).only.text


def test_a_take_back_and_a_swap_show_in_the_mail_and_the_record(club):
    club.mail("alice", "octex challenge alice bob -swap")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("alice", "octex move 101 $ME swap").assert_refused("Only the second player may swap")
    swapped = club.mail("bob", "octex move 101 $ME swap").to("alice")
    assert swapped.subject == "Octex Board 101 alice #2" and "bob (O)  alice (X)" in swapped.text
    club.mail("alice", "octex move 101 $ME swap").assert_refused("Only the second player may swap")
    club.mail("alice", "octex move 101 $ME a1x/")
    club.mail("bob", "octex move 101 $ME c3x/")
    club.mail("alice", "octex move 101 $ME undo")
    back = club.mail("bob", "octex move 101 $ME accept").to("alice")
    assert back.subject == "Octex Board 101 alice #2" and "2 turns were taken back" in back.text
    assert "swapped" in back.text and "a1x/" not in back.text
    record = write_record(club.match().record())
    assert "! swap" in record and "! undo 2" in record and '[Options "swap"]' in record


def test_no_take_back_across_chance_or_a_trick(club):
    for game in ("octago", "octrix"):
        club.mail("alice", f"{game} challenge alice bob")
        play_at_random(club, game, lambda match: match.turn > 1)
        assert "No take-back" in club.mail("alice", f"{game} move 101 $ME undo").only.text


def test_the_house_declines_draws_and_grants_take_backs(club):
    club.mail("alice", "octex challenge alice house")
    assert "house declines" in club.mail("alice", "octex move 101 $ME propose").only.text
    club.mail("alice", "octex move 101 $ME e5x/")
    assert club.mail("alice", "octex move 101 $ME undo").only.subject.endswith("alice #1")
    assert not club.match().rated
