"""Backgammon's taps, which show each checker's move and never the dice to come."""

from tests.support.web import SETTINGS, WebBoard

BOARD = "backgammon/101"


def test_taps_show_a_part_of_a_play_and_no_roll_ahead(make_club, monkeypatch):
    club = make_club(SETTINGS)
    monkeypatch.setattr("pbm.boards.backgammon.Backgammon.roll", lambda game, rng: "roll 3 1")
    club.mail("alice", "backgammon challenge alice bob").assert_accepted()

    def diagram(client, *taps):
        answer = client.position("move", BOARD, state=client.state(BOARD), taps=list(taps))
        return " ".join(answer.assert_ok().json["drawing"]["diagram"].split())

    with WebBoard(club) as web:
        half_way = diagram(web.client("alice"), "8", "8/5,")
        assert "164 pips" in half_way and "alice has 1 to play" in half_way
        club.mail("alice", "backgammon move 101 $ME 8/5 6/5").assert_accepted()
        assert "to play" not in diagram(web.client("bob"), "roll")
