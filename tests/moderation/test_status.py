from pbm._mail import flow
from tests.support.games import begin


def test_status_names_the_late_and_says_when_mail_stops(club, mod):
    begin(club)
    club.wait(8)
    facts = mod.json("status")
    assert (facts["health"], facts["games_in_play"], facts["players"]) == ("ok", 1, 3)
    assert facts["late"] == [{"player": "alice", "game": "octex", "board": 101, "days_waited": 8}]
    club.now += 5 * 3600
    mod("status", status=1, reason="clocks have not run")
    flow.report_relay(club.home, "\x1b[2Jrefused")
    mod("status", status=2, reason="the relay takes no mail: [2Jrefused")
