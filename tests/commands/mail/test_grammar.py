from tests.support.cases import for_each


@for_each(
    ("subject", "reason"),
    [
        ("octx challenge alice bob", 'mean "octex"'),
        ("shogi challenge alice bob", "The games are octex"),
        ("octex chalenge alice bob", 'mean "challenge"'),
        ("challenge alice bob", "name of a game"),
        ("change pasword alice a b", 'mean "change password"'),
        ("octex challenge alice bob -sise=3", 'mean "-size"'),
        ("octex challenge alice bob -size=30", "from 3 to 9"),
        ("octex challenge alice bob -swap=no", "a switch"),
        ("octex challenge alice bob -increment=1", "-totaltime"),
        ("octex challenge alice bob -size 5", 'joined by "="'),
        ("octex challenge alice", "for 2 players"),
        ("octex challenge alice alice", "only one seat"),
        ("octex challenge bob carol", "for 2 players, not 3"),
        ("octrix challenge alice bob -teams", "teams"),
        ("octago open $ME -player=3", 'mean "-players"'),
        ("octex show 999", "no board of that number"),
        ("octex games actve", 'mean "active"'),
        ("help tutorail", 'mean "tutorial"'),
    ],
)
def test_a_slip_gets_the_nearest_right_thing(club, subject, reason):
    refusal = club.mail("alice", subject).only
    assert refusal.subject.endswith("Error") and reason in " ".join(refusal.text.split())
    assert not club.db.value("SELECT count(*) FROM matches")


def test_options_may_stand_anywhere(club):
    post = club.mail("bob", "\u2014wrap Octi-Classic challenge alice --NagTime = 1.5 bob.")
    assert post.to("alice").subject == "New Octi3Base Board 101 alice"
    assert "Options: wrap, reminders 1.5 days apart" in post.to("alice").text
