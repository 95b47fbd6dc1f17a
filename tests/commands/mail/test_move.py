import pytest

from pbm._matches import ratings
from pbm._records.position import position_after
from pbm._records.text import read_records
from pbm.boards._registry import games
from tests.support.cases import for_each
from tests.support.games import play_at_random
from tests.support.paths import ROOT

SEEDS = ROOT / "seeds"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*(f"{name}-whole-game" for name in games()), "octrix-teams"])
def test_every_game_is_played_to_its_end_by_reply(make_club, monkeypatch, seed):
    with (SEEDS / f"{seed}.pbm").open("rb") as file:
        (record,) = read_records(file)
    setup, end = record.setup, position_after(record.setup, record.events)
    club = make_club(players=setup.players)
    chance = (event.text for event in record.events if event.side == "*")
    monkeypatch.setattr(setup.game, "roll", lambda game, rng: next(chance))
    options = [f"-{word}" for word in setup.option_words]
    club.mail("alice", " ".join([setup.game.name, "challenge", *setup.players, *options]))
    for event in record.events:
        if event.side != "*":
            address = f"{end.names[event.side]}@example.org"
            latest = next(x for x in reversed(club.everything) if x.to == address)
            assert "such as\n  " in latest.text
            post = club.reply(latest, event.text)
            post.assert_accepted()
    assert [letter.subject for letter in post] == [f"{setup.game.title} Board 101"] * len(
        end.players
    )
    assert f"The game is over: {end.verdict}." in post[0].text
    for side, name in end.names.items():
        assert end.game.diagram(end.seen_by(side).view) in post.to(name).text
    assert "Ratings: " in post[0].text
    assert all(letter.text.isascii() for letter in club.everything)


@pytest.mark.parametrize(("game", "option"), [("octago", "-buds=2"), ("octrix", "-target=20")])
def test_a_game_of_three_goes_on_after_a_resignation(club, game, option):
    club.mail("alice", f"{game} challenge alice bob carol {option}")
    play_at_random(club, game, lambda match: match.turn > 4)
    assert "bob resigned" in club.mail("bob", f"{game} resign 101 $ME").to("carol").text
    assert "out of this game" in club.mail("bob", f"{game} resign 101 $ME").only.text
    match = play_at_random(club, game, lambda match: match.state == "over")
    last_three = [letter.subject for letter in club.everything if letter.to.startswith("bob")][-3:]
    assert [subject.split()[-1] for subject in last_three[1:]] == ["Error", "101"]
    assert match.seats[1].place == 3 and ratings.changes_in(match)[1].after < 1200


@for_each(
    ("sender", "subject", "reason"),
    [
        ("bob", "octex move 101 $ME c3x/", "not your turn"),
        ("alice", "octex move 101 $ME c3x/#2", "This is turn 3"),
        ("alice", "octex move 101 $ME resign#2", "This is turn 3"),
        ("alice", "octex move 101 $ME e5o/", "e5"),
        ("alice", "octex move 101 $ME pass", "Octex has no pass"),
        ("alice", "octex move 101 $ME swap", "started with -swap"),
        ("alice", "octex move 101 $ME accept", "on offer"),
        ("alice", "octex move 101 $ME", "octex move BOARD alice PASSWORD MOVE[#N]"),
        ("alice", "octex move 101 alice wrong c3x/", "not the password of alice"),
        ("alice", "octex move 101 alcie wrong c3x/", 'mean "alice"'),
        ("carol", "octex move 101 $ME c3x/", "not a player on"),
        ("carol", "octex resign 101 $ME", "not a player on"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_unchanged_board(club, begun, sender, subject, reason):
    refusal, position = club.mail(sender, subject).only, club.match().position
    assert (refusal.to, refusal.subject) == (f"{sender}@example.org", "Octex Board 101 Error")
    assert reason in " ".join(refusal.text.partition("Summary")[0].split())
    assert position.event_count == 2 and position.game.diagram(position.view) in refusal.text


def test_a_delayed_move_is_not_played_on_a_later_turn(club):
    club.mail("alice", "octi challenge alice bob")
    late = club.write("alice", "octi move 101 $ME 33")
    club.mail("alice", "octi move 101 $ME 33")
    club.mail("bob", "octi move 101 $ME 37")
    club.deliver(late).assert_refused("held up on its way")
    assert club.match("octi").turn == 3


def test_a_late_move_does_not_let_an_overtaken_resignation_through(club, begun):
    move = club.write("alice", "octex move 101 $ME a3x/#3")
    club.now += 60
    resignation = club.write("alice", "octex move 101 $ME resign")
    club.now += 60
    club.mail("alice", "octex move 101 $ME propose").assert_accepted()
    assert "alice played a3x/" in club.deliver(move).to("bob").text
    club.deliver(resignation).assert_refused("held up on its way")
    club.mail("bob", "octex move 101 $ME c3x/").assert_accepted()
