import re

from pbm._text import HOUR
from tests.support.games import begin, play, play_at_random


def test_a_profile_has_results_and_the_askers_score(club):
    for board, (other, loser) in enumerate(
        [("bob", "bob"), ("bob", "bob"), ("carol", "alice")], 101
    ):
        begin(club, second=other, board=board)
        club.mail(loser, f"octex resign {board} $ME")
    begin(club, board=104, options="-unrated")
    club.mail("alice", "octex move 104 $ME propose")
    club.mail("bob", "octex move 104 $ME accept")
    club.mail("alice", "octex challenge alice bob")
    text = club.mail("bob", "player ALICE").only.text
    assert re.search(r"octex +\d{4}\? +2 +1 +1", text)
    assert "1 game in play" in text
    assert "Your score against alice: 0 won, 1 drawn, 2 lost." in text
    assert "Your score" not in club.mail("nobody", "player alice").only.text
    assert "not finished a game against carol" in club.mail("bob", "player carol").only.text
    assert "server's own player" in club.mail("bob", "player house").only.text
    club.mail("bob", "player alicia").assert_refused('Did you mean "alice"')


def test_pace_is_each_players_own_even_after_a_swap(club):
    club.mail("alice", "octex challenge alice bob -swap")
    play(club, "alice")
    club.mail("bob", "octex move 101 $ME swap")
    for _ in range(5):
        for name, hours in (("alice", 3), ("bob", 20)):
            club.now += hours * HOUR
            play(club, name)
    for name, pace in (("alice", "3 hours"), ("bob", "20 hours")):
        assert f"takes them {pace}" in " ".join(
            club.mail("carol", f"player {name}").only.text.split()
        )


def test_cards_that_are_revealed_together_say_nothing_of_pace(club):
    club.mail("alice", "octrix challenge alice bob")
    play_at_random(club, "octrix", lambda match: match.turn == 8)
    assert "usually" not in club.mail("carol", "player alice").only.text


def test_games_with_no_game_named(club):
    assert '"list" shows the games' in club.mail("alice", "games").only.text
    club.mail("alice", "octex challenge alice bob")
    club.mail("bob", "octi challenge bob carol")

    def listed(sender, subject):
        return re.findall(r"(\w+) 101", club.mail(sender, subject).only.text)

    assert listed("alice", "Games") == listed("alice", "all games") == ["octex"]
    assert listed("alice", "games carol") == ["octi"]
    assert listed("nobody", "games") == ["octi", "octex"]


def test_the_standings_point_to_the_help(club):
    begin(club)
    club.mail("bob", "octex resign 101 $ME")
    assert '"help ratings"' in " ".join(club.mail("bob", "octex standings").only.text.split())
