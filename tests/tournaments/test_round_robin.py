from pbm._tournaments import running, tournaments
from pbm.boards._registry import find_game


def test_a_tournament_by_mail(club):
    with club.db.transaction():
        spring = tournaments.create(club.home, "Spring", find_game("octex"), {}, 1)
    for name in ("alice", "bob", "carol"):
        club.mail(name, "enter $ME spring").assert_accepted()
    with club.db.transaction():
        boards = running.start(club.home, spring).matches
    assert sorted(match.seats[0].name for match in boards) == ["alice", "bob", "carol"]
    club.collect()
    club.add("dave")
    club.mail("dave", "enter $ME spring").assert_refused("started already")
    for match in boards:
        loser = max(seat.name for seat in match.seats)
        club.mail(loser, f"octex resign {match.board} $ME")
    rows = [line.split() for line in club.mail("x", "tournament spring").only.text.splitlines()]
    assert ["1", "A", "alice", "2", "1", "2"] in rows and ["B", "0", ".", "1"] in rows
    assert "finished" in club.mail("x", "tournaments").only.text
