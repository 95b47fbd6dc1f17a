import pytest

from tests.support.games import begin


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE events SET text = 'zz' WHERE number = 2", "octex 101: event 2"),
        ("DELETE FROM events WHERE number = 2", "history, turn"),
        ("UPDATE matches SET result = 'X'", "result"),
        ("UPDATE matches SET state = 'over'", "state"),
        ("UPDATE matches SET game = 'shogi'", "needs the game shogi, which is not installed"),
        ("UPDATE seats SET due = 0", "whether alice is to move"),
        ("DELETE FROM seats WHERE number = 1", "1 seats for 2"),
        ("DELETE FROM users WHERE name = 'carol'", "addresses refers to one of users"),
    ],
)
def test_check_names_each_kind_of_fault(club, mod, damage, fault):
    begin(club)
    assert "1 game checked" in mod("check")
    club.db.run("PRAGMA foreign_keys = OFF")
    club.db.run(damage)
    mod("check", status=1, reason=fault)


def test_ratings_are_rebuilt_from_the_records_and_not_from_the_rows(club, mod):
    begin(club)
    club.mail("bob", "octex resign 101 $ME")
    right = mod("ratings show octex")
    club.db.run("UPDATE seats SET place = 3 - place")
    club.db.run("UPDATE ratings SET rating = 9, mu = 9")
    mod("ratings rebuild octex")
    assert mod("ratings show octex") == right
    mod("check")
