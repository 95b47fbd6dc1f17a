from pbm._tournaments import running, tournaments
from pbm.boards._registry import find_game
from tests.tournaments.harness import Contest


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


def test_a_player_with_no_game_is_told_of_those_to_come(club, mod):
    def told(name, subject):
        return " ".join(club.mail(name, subject).only.text.split())

    cup = Contest(club, mod, "alice bob carol --format roundrobin --boards 1")
    cup.start()
    assert cup.in_play() == {101: {"bob", "carol"}}
    assert "Each game starts by itself" in told("alice", "tournament Cup")
    for subject in ("games", "waiting"):
        assert "You have more games to come in Cup." in told("alice", subject)
    assert "to come" not in told("x", "all games alice")
    cup.resign("bob")
    (board,) = cup.in_play()
    (done,) = cup.in_play()[board] - {"alice"}
    cup.resign(done)
    assert cup.in_play()
    for subject in ("games", "waiting"):
        assert "to come" not in told(done, subject)
