from pathlib import Path
from random import Random

import pytest

from pbm._records.position import position_after
from pbm._records.text import read_records, write_record
from pbm.boards._registry import games

SEEDS = Path(__file__).parents[2] / "seeds"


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
            assert not post.refused, post[0].text
    assert [letter.subject for letter in post] == [f"{setup.game.title} Board 101"] * len(
        end.players
    )
    assert f"The game is over: {end.verdict}." in post[0].text
    assert end.game.diagram(end.view) in post[0].text and "Ratings: " in post[0].text
    assert all(letter.text.isascii() for letter in club.everything)


def play_at_random(club, game, until):
    rng = Random(1)
    while not until(match := club.match(game)):
        seat = next(seat for seat in match.seats if seat.due)
        move = rng.choice(list(match.position.game.legal_moves(match.side_of(seat))))
        assert not club.mail(seat.name, f"{game} move 101 $ME {move}").refused
    return match


@pytest.mark.parametrize(("game", "option"), [("octago", "-buds=2"), ("octrix", "-target=20")])
def test_a_game_of_three_goes_on_after_a_resignation(club, game, option):
    club.mail("alice", f"{game} challenge alice bob carol {option}")
    play_at_random(club, game, lambda match: match.turn > 4)
    assert "bob resigned" in club.mail("bob", f"{game} resign 101 $ME").to("carol").text
    assert "out of this game" in club.mail("bob", f"{game} resign 101 $ME").only.text
    match = play_at_random(club, game, lambda match: match.state == "over")
    last_three = [letter.subject for letter in club.everything if letter.to.startswith("bob")][-3:]
    assert [subject.split()[-1] for subject in last_three[1:]] == ["Error", "101"]
    assert match.seats[1].place == 3 and match.seats[1].rating_after < 1200


@pytest.fixture
def begun(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1o/")


@pytest.mark.parametrize(
    ("sender", "subject", "reason"),
    [
        ("bob", "octex move 101 $ME c3x/", "not your turn"),
        ("alice", "octex move 101 $ME c3x/#2", "This is turn 3"),
        ("alice", "octex move 101 $ME resign#2", "This is turn 3"),
        ("alice", "octex move 101 $ME e5o/", "e5"),
        ("alice", "octex move 101 $ME pass", "Octex has no pass"),
        ("alice", "octex move 101 $ME swap", "started with -swap"),
        ("alice", "octex move 101 $ME accept", "on offer"),
        ("alice", "octex move 101 $ME", "octex move BOARD USER PASSWORD MOVE[#N]"),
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


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        ("octx challenge alice bob", 'mean "octex"'),
        ("chess challenge alice bob", "The games are octago"),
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
        ("octex challenge bob carol", "must name you"),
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
    assert "Options: -wrap -nagtime=1.5" in post.to("alice").text


def test_resigning_before_everyone_has_moved_declines(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    assert "no result" in club.mail("bob", "octex move 101 $ME resign").to("alice").text
    assert "nothing to list" in club.mail("bob", "octex standings").only.text


def test_unanswered_challenges_and_house_games_are_capped(make_club):
    club = make_club("[limits]\nunanswered_challenges = 2\n[house]\ngames_per_player = 1\n")
    tries = [club.mail("alice", "octex challenge bob alice").refused for _ in range(3)]
    assert tries == [False, False, True]
    club.mail("bob", "octex move 101 $ME e5x/")
    assert not club.mail("alice", "octex challenge bob alice").refused
    assert not club.mail("alice", "octrix challenge house alice house").refused
    assert club.mail("alice", "octex challenge alice house").refused


def test_a_draw_needs_everyone_and_a_move_cancels_the_offer(club, begun):
    assert "proposes a draw" in club.mail("bob", "octex move 101 $ME propose").to("alice").text
    assert club.mail("bob", "octex move 101 $ME accept").refused
    club.mail("alice", "octex move 101 $ME c3x/")
    assert club.mail("alice", "octex move 101 $ME accept").refused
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
    assert club.mail("alice", "octex move 101 $ME swap").refused
    swapped = club.mail("bob", "octex move 101 $ME swap").to("alice")
    assert swapped.subject == "Octex Board 101 alice #2" and "bob (O)  alice (X)" in swapped.text
    assert club.mail("alice", "octex move 101 $ME swap").refused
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


def test_a_delayed_move_is_not_played_on_a_later_turn(club):
    club.mail("alice", "octi challenge alice bob")
    late = club.write("alice", "octi move 101 $ME 33")
    club.mail("alice", "octi move 101 $ME 33")
    club.mail("bob", "octi move 101 $ME 37")
    assert club.deliver(late).refused and club.match("octi").turn == 3


def test_open_boards_fill_start_and_close(club):
    club.mail("alice", "octago open $ME -players=3 -buds=2")
    assert "Board 101 (alice) is open: 2 free seats -buds=2" in club.mail("x", "list").only.text
    assert club.mail("alice", "octago join 101 $ME").refused
    club.mail("bob", "octago join 101 $ME")
    club.mail("bob", "octago resign 101 $ME")
    club.mail("carol", "octago join 101 $ME")
    assert len(club.mail("bob", "octago join 101 $ME")) == 3
    assert club.match("octago").position.players == ["alice", "carol", "bob"]
    club.mail("alice", "octago open $ME")
    club.mail("carol", "octago open $ME -players=3")
    club.mail("bob", "octago join 103 $ME")
    assert "has closed" in club.mail("carol", "octago resign 103 $ME").to("bob").text
    club.mail("alice", "octago resign 102 $ME")
    assert club.mail("bob", "octago join 102 $ME").refused


def test_watchers_get_each_turn_until_they_stop(club, begun):
    club.mail("carol", "octex subscribe 101 $ME")
    watched = club.mail("alice", "octex move 101 $ME c3x/").to("carol")
    assert watched.subject == "Octex Board 101 bob #4" and club.reply(watched, "g7x/").refused
    club.mail("carol", "octex unsubscribe all $ME")
    assert not club.mail("bob", "octex move 101 $ME g7x/").all_to("carol")


def test_multiple_stops_at_the_first_failure(club, begun):
    lines = [
        "octex move 101 alice $ c3x/",
        "octex move 101 alice $ g7x/",
        "octex resign 101 alice $",
    ]
    post = club.mail("alice", "multiple", "\n".join(lines).replace("$", "Pw-ecila-9"))
    report = post.all_to("alice")[-1]
    assert report.subject.endswith("Error") and club.match().turn == 4
    assert "Line 1: done" in report.text and "Line 2: FAILED" in report.text
    assert "Line 3: not tried" in report.text and "not your turn" in report.text


@pytest.mark.parametrize("ending", ["END", "-- ", "> help"])
def test_multiple_ends_at_end_a_signature_or_a_quote(club, ending):
    post = club.mail("alice", "multiple", f"list\n\n{ending}\nhelp")
    assert [letter.subject for letter in post] == ["PBM Games and players", "PBM Multiple"]
