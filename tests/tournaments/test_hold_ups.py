"""A round waits only as long as its invitation said, and nobody forfeits unawares."""

import pytest

from pbm._accounts import users
from pbm._dates import said as date_said
from pbm._mail.outbound import bounces, deliveries, outbox
from pbm._matches import game_time
from pbm._text import DAY, HOUR, listed
from pbm._tournaments import faults, running, tournaments
from pbm._tournaments.terms import Format
from tests.support.cli import ANY
from tests.support.club import NO_CAPS, address_of, tick
from tests.support.readers import prose
from tests.support.returns import report
from tests.support.tournament_year import Season
from tests.tournaments.harness import Contest

SETTINGS = f"""{NO_CAPS}[club]
moderators = ["mod"]
[clock]
auto_vacation = true
max_step_minutes = 400
"""
FOUR = "alice bob carol dave"


@pytest.fixture
def club(make_club):
    club = make_club(SETTINGS, players=[*FOUR.split(), "mod"])
    club.db.run("UPDATE users SET html = 0")
    tick(club.home)
    return club


def wait(club, days):
    """As `club.wait`, in longer steps."""
    post = club.collect()
    for _ in range(round(days * 4)):
        club.now += 6 * HOUR
        while tick(club.home):
            pass
        post += club.collect()
    return post


def swiss(club, mod, words=""):
    """Alice is to move against Carol on board 101, and Bob has lost the round's other game."""
    cup = Contest(club, mod, f"{FOUR} --format swiss -forfeittime=3 {words}")
    cup.start()
    assert cup.games()[0]["players"] == ["alice", "carol"]
    cup.resign("bob")
    return cup


def kill(club, name):
    with club.db.transaction():
        for _ in range(bounces.PAUSE_AFTER):
            bounces.count_hard(club.home, address_of(name))


def kill_with_a_board_unread(club, name):
    board = next(each for each in club.everything if f"Board 101 {name}" in each.subject)
    club.deliver(report(club, board))
    kill(club, name)


def days_to_the_end(club):
    days = 0
    while not club.match().ended and days < 40:
        wait(club, 0.25)
        days += 0.25
    return days


@pytest.mark.parametrize(("words", "days"), [("", 6), ("--vacation 0", 3), ("--vacation 5", 8)])
def test_automatic_vacation_holds_a_round_only_as_long_as_was_said(club, mod, words, days):
    cup = swiss(club, mod, words)
    assert f"the round that waits for it, for {days + 1} days at most" in " ".join(
        cup.created.split()
    )
    assert days_to_the_end(club) == days
    assert len(cup.games(round=2)) == 2
    assert mod.json("user show alice")["vacation_days_left"] == 30 - (days - 3)


def test_a_tournament_without_the_term_waits_for_the_whole_vacation(club, mod):
    cup = Contest(club, mod, "alice bob --format swiss -forfeittime=3")
    with club.db.transaction():
        club.db.run("UPDATE tournaments SET choices = json_remove(choices, '$.vacation')")
    cup.start()
    assert "move by" not in prose(club.mail("alice", "vacation $ME 20").to("alice"))
    wait(club, 9)
    assert not club.match().ended


def test_a_player_on_vacation_is_told_by_when_to_move_and_again_when_the_clock_runs(club, mod):
    swiss(club, mod)
    answer = prose(club.mail("alice", "vacation $ME 20").to("alice"))
    alice = users.named(club.home, "alice")
    assert f"Octex Board 101: move by {date_said(club.now + 6 * DAY, alice.zone)}" in answer
    assert 'reply "withdraw Cup"' in answer
    assert "this clock runs again on" in prose(club.mail("alice", "octex showas $ME 101").only)
    assert not wait(club, 2.75).all_to("alice")
    warning = prose(wait(club, 0.25).to("alice"))
    assert "You forfeit in 3 days, unless you move. A vacation cannot stop this clock." in warning
    assert "running in spite of the vacation" in warning
    assert days_to_the_end(club) == 3


def test_the_limit_is_for_a_whole_game_and_an_outage_spends_none_of_it(club, mod):
    swiss(club, mod)
    club.mail("alice", "vacation $ME 20")
    wait(club, 1)
    club.now += 5 * DAY
    tick(club.home)
    club.mail("alice", "octex move 101 $ME e5x/").assert_accepted()
    assert [seat.vacation_left / DAY for seat in club.match().seats] == pytest.approx(
        [2, 3], abs=0.001
    )


def test_a_hold_up_that_ends_by_itself_is_in_the_status_and_the_summary_but_no_alert(club, mod):
    swiss(club, mod, "--vacation 10")
    assert mod.json("status")["hold_ups"] == []
    club.mail("alice", "vacation $ME 20")
    assert "has waited" not in mod("status", status=ANY)
    post = wait(club, 8).all_to("mod")
    assert {letter.subject for letter in post} == {"PBM Weekly summary"}
    words = prose(post[-1])
    assert "Cup is held up by octex 101, since alice is on vacation" in words
    assert "You can wait, or decide the game" in words and "Nothing needs you" not in words
    (row,) = mod.json("status", status=ANY)["hold_ups"]
    assert row.items() >= {"tournament": "Cup", "board": 101, "cause": "vacation"}.items()
    assert row["until"][:10] == "2030-03-30"


def test_a_player_out_of_reach_brings_one_alert_however_many_games_come_to_wait(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format roundrobin -forfeittime=3")
    cup.start()
    kill_with_a_board_unread(club, "alice")
    assert "no mail reaches alice" in prose(wait(club, 0.25).to("mod"))
    for board, players in cup.in_play().items():
        if "alice" in players and (first := club.match(board=board).seats[0].name) != "alice":
            club.mail(first, f"octex move {board} $ME e5x/").assert_accepted()
    assert not [each for each in wait(club, 0.25).all_to("mod") if "Alert" in each.subject]
    assert len(mod.json("status", status=ANY)["hold_ups"]) > 1


def test_a_silent_player_is_in_the_summary_and_is_not_said_to_be_on_vacation(club, mod):
    swiss(club, mod)
    summary = next(each for each in wait(club, 1).all_to("mod") if "Weekly" in each.subject)
    assert "Cup: octex 101, where alice is to move" in prose(summary)
    assert not wait(club, 3).all_to("mod")
    words = " ".join(mod("status", status=ANY).split())
    assert "alice is out of time, and automatic vacation" in words and "on vacation" not in words


def test_a_full_mailbox_holds_a_round_for_nine_days_and_the_moderator_hears_early(club, mod):
    cup = Contest(club, mod, "alice bob --format knockout -forfeittime=3")
    assert "it can take 7 days longer" in " ".join(cup.created.split())
    club.everything.clear()
    cup.start()
    days, told, seen = 0, [], 0
    while not club.match().ended and days < 25:
        for letter in club.everything[seen:]:
            if letter.to == address_of("bob"):
                club.deliver(report(club, letter, status="5.2.2"))
        seen, days = len(club.everything), days + 0.25
        told += [days for e in wait(club, 0.25).all_to("mod") if "no mail reaches" in prose(e)]
    assert told[0] <= 3.5 and 9 <= days <= 10


def test_a_member_whose_mail_bounces_is_entered_with_a_warning(club, mod):
    with club.db.transaction():
        bounces.count_hard(club.home, address_of("alice"))
    warning = "Mail to alice bounces"
    assert warning in Contest(club, mod, "alice bob --format swiss").created
    assert any(warning in prose(each) for each in wait(club, 0.25).all_to("mod"))
    users.note_heard(club.home, users.named(club.home, "alice"), "web")
    assert warning not in mod("tournament start Cup")


def test_a_dead_address_holds_up_no_round_and_is_not_paired_again(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format swiss -forfeittime=3")
    cup.start()
    kill_with_a_board_unread(club, "alice")
    cup.resign("bob")
    post = wait(club, 0.25)
    assert "alice forfeits" in prose(next(e for e in post.all_to("carol") if "Delay" in e.subject))
    assert "Cup is held up by octex 101, since no mail reaches alice" in prose(post.to("mod"))
    (game,) = cup.games(round=2)
    assert "alice" not in game["players"] and not club.match().ended


@pytest.mark.parametrize("kind", ["swiss", "knockout", "roundrobin --boards 1", "league"])
def test_a_dead_address_gets_no_first_game(club, mod, kind):
    cup = Contest(club, mod, f"{FOUR} --format {kind}")
    kill(club, "alice")
    cup.start()
    assert cup.report["withdrawn"] == ["alice"]
    assert cup.games() and not [game for game in cup.games() if "alice" in game["players"]]


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("kind", ["swiss", "knockout", "roundrobin --boards 1"])
def test_a_game_that_ends_before_the_next_tick_pairs_no_dead_address(club, mod, kind, restarted):
    cup = Contest(club, mod, f"{FOUR} --format {kind}")
    cup.start()
    first = cup.in_play()
    kill(club, "alice")
    if restarted:
        game_time.interrupt(club.home)
    for players in first.values():
        cup.resign(max(players))
    assert not [players for players in cup.in_play().values() if "alice" in players]
    # Her mail may be among what waits, and a knockout could not take her back.
    assert cup.report["withdrawn"] == ([] if restarted and kind == "knockout" else ["alice"])
    wait(club, 1)
    assert cup.report["withdrawn"] == ["alice"] and (cup.in_play() or cup.report["winners"])
    assert len([game for game in cup.games() if "alice" in game["players"]]) == 1


def test_a_knockout_pairs_a_dead_address_that_wrote_during_the_restart(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format knockout")
    cup.start()
    kill(club, "alice")
    game_time.interrupt(club.home)
    for players in cup.in_play().values():
        cup.resign(max(players))
    club.mail("alice", "tournaments")
    wait(club, 1)
    assert list(cup.in_play().values()) == [{"alice", "bob"}]


def test_a_dead_address_cannot_be_challenged_on_a_ladder(club, mod):
    Contest(club, mod, f"{FOUR} --format ladder").start()
    kill(club, "alice")
    club.mail("bob", "climb $ME Cup alice").assert_refused("No mail reaches alice")


def test_the_games_that_wait_for_one_player_share_a_paragraph(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format roundrobin -forfeittime=3 --vacation 10")
    cup.start()
    for board, players in cup.in_play().items():
        if "alice" not in players:
            cup.resign(max(players), board)
        elif (first := club.match(board=board).seats[0].name) != "alice":
            club.mail(first, f"octex move {board} $ME e5x/").assert_accepted()
    boards = listed(f"octex {board}" for board in sorted(cup.in_play()))
    club.mail("alice", "vacation $ME 20")
    summary = wait(club, 8).all_to("mod")[-1]
    for words in (prose(summary), " ".join(mod("status", status=ANY).split())):
        assert words.count("is held up") == 1
        assert f"Cup is held up by {boards}, since alice is on vacation" in words
    assert 'decide a game with the reply "rule octex BOARD WINNER: REASON"' in prose(summary)
    board = min(cup.in_play())
    question = club.reply(summary, f"rule octex {board} draw: Away").to("mod")
    club.reply(question, "yes").assert_accepted()
    assert board not in cup.in_play()


def test_a_dead_address_is_tried_again_and_its_player_taken_back(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format swiss -forfeittime=3")
    cup.start()
    kill_with_a_board_unread(club, "alice")
    board = wait(club, 1.5).all_to("alice")[0]
    assert cup.report["withdrawn"] == ["alice"]
    club.reply(board, "e5x/").assert_accepted()
    assert "you are back in Cup" in prose(wait(club, 0.25).to("alice"))
    assert cup.report["withdrawn"] == [] and not club.match().seats[0].dead_address


@pytest.mark.parametrize("by_herself", [False, True])
def test_whoever_withdraws_while_their_address_is_dead_is_not_taken_back(club, mod, by_herself):
    cup = Contest(club, mod, f"{FOUR} --format swiss -forfeittime=3")
    kill(club, "alice")
    cup.start()
    wait(club, 1.5)
    if by_herself:
        club.mail("alice", "withdraw $ME Cup").assert_accepted()
    else:
        mod("tournament withdraw Cup alice")
        club.mail("alice", "waiting")
    wait(club, 0.25)
    assert cup.report["withdrawn"] == ["alice"]


def test_a_dead_address_forfeits_on_time_though_each_try_leaves_before_it_bounces(club, mod):
    cup = Contest(club, mod, "alice bob --format knockout -forfeittime=3")
    cup.start()
    kill(club, "bob")
    club.deliver(report(club, next(e for e in club.everything if "Board 101 bob" in e.subject)))
    club.now += DAY / 4
    club.db.run("UPDATE bouncing SET latest = latest - ?", DAY)  # so the first try goes at once
    for _ in range(16):
        for letter in wait(club, 0.25).all_to("bob"):
            club.deliver(report(club, letter))
    assert cup.report["winners"] == ["alice"]


def test_a_member_who_plays_on_the_web_stays_in(club, mod):
    cup = Contest(club, mod, f"{FOUR} --format knockout -forfeittime=3")
    for name in ("alice", "bob"):
        kill(club, name)
    users.note_heard(club.home, users.named(club.home, "alice"), "web")
    wait(club, 0.25)
    cup.start()
    assert cup.report["withdrawn"] == ["bob"]
    assert [sorted(game["players"]) for game in cup.games()] == [["alice", "dave"]]


def test_the_rest_of_a_round_starts_straight_after_a_restart(club, mod, monkeypatch):
    monkeypatch.setattr(running, "SEATS_AT_ONCE", 4)
    cup = Contest(club, mod, f"{FOUR} --format roundrobin")
    with club.db.transaction():
        assert len(running.start(club.home, tournaments.named(club.home, "Cup")).matches) == 2
    game_time.interrupt(club.home)
    while tick(club.home):
        pass
    assert len(cup.games()) == 6 and not game_time.is_settled(club.home)


def test_a_fault_in_pairing_shows_until_it_has_passed(club, mod, monkeypatch):
    cup = swiss(club, mod)
    with monkeypatch.context() as patch:
        patch.setattr(running, "_begin", None)
        cup.resign("alice")
    assert "Cup is held up by a fault" in mod("status", status=ANY)
    wait(club, 0.25)
    assert len(cup.games(round=2)) == 2 and not faults.stopped(club.home)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "kind"), [(4, Format.SWISS), (1, Format.KNOCKOUT)])
def test_a_season_ends_within_the_time_that_its_invitation_gave(tmp_path, seed, kind):
    """In the knockout, two who cannot be reached meet each other."""
    assert Season(tmp_path, seed, kind).run().broken_claims() == {}


def test_a_dead_address_forfeits_although_mail_to_the_opponent_is_put_off(club, mod, monkeypatch):
    record = deliveries.record
    refusals = {
        address_of("alice"): (deliveries.Fate.NO_SUCH_USER, "550 no such user"),
        address_of("carol"): (deliveries.Fate.DEFERRED, "452 over quota"),
    }

    def refusing(home, attempt):
        refusal = refusals.get(attempt.delivery.letter.to)
        record(home, deliveries.Attempt(attempt.delivery, *refusal) if refusal else attempt)
        if not refusal:
            outbox.begin_retest(home, deliveries.STRIKES)

    monkeypatch.setattr(deliveries, "record", refusing)
    cup = Contest(club, mod, f"{FOUR} --format swiss -forfeittime=3")
    mod("tournament start Cup")
    kill(club, "alice")
    cup.resign("bob")
    assert days_to_the_end(club) <= 6
    assert [seat.place for seat in club.match().seats] == [2, 1]
