from pbm._accounts import users
from pbm._matches import open_boards, queries


def test_open_boards_of_every_game_are_found_with_the_newest_first(club):
    assert queries.open_boards(club.home) == []
    for game in ("octi", "checkers", "reversi"):
        club.mail("alice", f"{game} open $ME").assert_accepted()
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    assert [each.game for each in queries.open_boards(club.home)] == ["reversi", "checkers", "octi"]
    assert [each.game for each in queries.open_boards(club.home, 1)] == ["reversi"]


def test_looking_for_open_boards_costs_no_more_steps_among_many_other_boards(club):
    def steps(more):
        for _ in range(more):
            club.mail("alice", "octex challenge alice bob").assert_accepted()
        taken = []
        club.db.conn.set_progress_handler(lambda: taken.append(1), 1)
        open_boards.lapse(club.home)
        open_boards.shown_to(club.home, carol, 5)
        club.db.conn.set_progress_handler(None, 1)
        return len(taken)

    carol = users.named(club.home, "carol")
    club.wait(1)
    steps(1)  # which prepares the statements
    assert steps(1) == steps(3)
