from random import Random

import pytest

from pbm._errors import Refusal
from pbm._matches import rulings
from pbm._matches.ratings import changes_in
from pbm._moderation import games
from tests.support.cli import ANY
from tests.support.games import begin, legal, play
from tests.support.moderator import RULING


def ratings(mod):
    return {row.pop("name"): row for row in mod.json("ratings show octex")}


def test_a_move_for_a_player_is_checked_and_explained(club, mod):
    begin(club)
    mod.assert_refused("game move octex 101 bob a1x/", *RULING, reason="not the turn of bob")
    mod.assert_refused(
        "game move octex 101 alice nonsense", *RULING, reason="An Octex move is a spot"
    )
    mod.assert_refused("game move octex 101 carol a1x/", *RULING, reason="alice and bob")
    mod.assert_refused("game move octex 101 alice a1x/ --reason", " ", reason="reason")
    letter = mod.rule(f"move octex 101 alice {legal(club, 'alice')}").to("bob")
    assert "The moderator moved for alice.\nReason: a fair cause" in letter.text
    club.reply(letter, legal(club, "bob")).assert_accepted()


def test_a_card_laid_for_a_player_stays_face_down(club, mod):
    mod("game start octrix alice bob")
    card = legal(club, "alice", "octrix")
    post = mod.rule(f"move octrix 101 alice {card}")
    assert f"face-down move is {card}" in post.all_to("alice")[-1].text
    assert "face-down move is" not in post.all_to("bob")[-1].text
    assert card not in mod("audit")
    mod.assert_refused(f"game move octrix 101 alice {card}", *RULING, reason="#1")
    mod.rule(f"move octrix 101 alice {card}#1")


def test_undo_asks_first_and_kills_old_tokens(club, mod):
    old = begin(club).to("alice")
    mod.assert_refused("game undo octex 101 2", *RULING, stdin="n\n", reason="--yes")
    mod.assert_refused("game undo octex 101 2", *RULING, reason="--yes")
    mod.assert_refused("game undo octex 101 3 --yes", *RULING, reason="only 2 turns")
    mod("game undo octex 101 2", stdin="a slip\ny\n")
    assert "Reason: a slip" in club.collect().to("bob").text
    assert (club.match().turn, club.match().events()[-1].comment) == (1, "a slip")
    club.reply(old, legal(club, "alice")).assert_refused("replied to an old mail")


def test_a_ruling_is_refused_if_a_move_came_while_the_moderator_thought(club):
    begin(club)
    seen = club.match()
    play(club, "alice")
    with pytest.raises(Refusal, match="just changed"):
        games.rule(seen, "a slip", "undo", rulings.TakeBack(1))


def test_a_forfeit_is_lifted_with_its_rating_and_time_to_move(club, mod):
    begin(club, options="-totaltime=2")
    club.wait(3)
    assert ratings(mod)["bob"]["won"] == 1
    assert "Ratings:" not in mod.rule("undo octex 101 0").to("alice").text
    assert ratings(mod) == {}
    club.wait(0.5)
    assert (club.match().state, club.match().ended) == ("playing", None)
    play(club, "alice")


def test_a_new_result_rates_as_if_it_had_always_been_so(club, mod, make_club):
    twin = make_club()
    for each, loser in ((club, "alice"), (twin, "bob")):
        begin(each)
        each.mail(loser, "octex resign 101 $ME")
        begin(each, "alice", "carol", board=102)
        each.mail("alice", "octex resign 102 $ME")
    ended = club.match().ended
    letter = mod.rule("rule octex 101 alice").to("bob")
    query = "SELECT * FROM ratings ORDER BY user_id"
    assert [*map(tuple, club.db.all(query))] == [*map(tuple, twin.db.all(query))]
    assert f"bob 1200 -> {changes_in(twin.match())[1].after}" in letter.text
    assert (club.match().ended, club.match().finish_number) == (ended, 1)
    mod.rule("cancel octex 101")
    assert "bob" not in ratings(mod)
    mod.assert_refused("game cancel octex 101 --yes", *RULING, reason="already")


def test_a_game_that_ended_on_the_board_can_be_ruled(club, mod):
    mod("game start octex alice bob -size=3")
    while club.match().state == "playing":
        play(club, next(seat.name for seat in club.match().seats if seat.due))
    mod.rule("rule octex 101 Draw")
    assert ratings(mod)["alice"]["drawn"] == 1


def test_an_open_board_is_cancelled(club, mod):
    club.mail("alice", "octrix open $ME -players=3")
    assert mod.json("game show octrix 101")["state"] == "open"
    mod.assert_refused("game undo octrix 101 --yes", *RULING, reason="not started")
    assert "a fair cause" in mod.rule("cancel octrix 101").to("alice").text
    mod.assert_refused("game cancel octrix 101 --yes", *RULING, reason="reading only")


def test_a_replacement_gets_the_seat_but_no_secret(club, mod):
    old = begin(club).to("bob")
    club.mail("bob", "octex queue 101 $ME i9x/")
    mod.assert_refused("game replace octex 101 bob alice --yes", *RULING, reason="already")
    post = mod.rule("replace octex 101 bob carol")
    assert "gave the seat of bob to carol" in post.to("bob").text
    assert "i9x/" not in post.to("carol").text
    club.reply(old, "resign").assert_refused("bob is not a player")
    play(club, "alice")
    play(club, "carol")
    club.mail("alice", "octex resign 101 $ME")
    assert (club.match().verdict, ratings(mod)) == ("carol won", {})


def test_the_house_takes_seats_while_a_person_is_left(club, mod):
    mod("game start octrix alice bob carol")
    mod.rule("replace octrix 101 bob house")
    mod.rule("replace octrix 101 carol house")
    assert mod.json("game show octrix 101")["players"] == ["alice", "house", "house2"]
    mod.assert_refused(
        "game replace octrix 101 alice house --yes", *RULING, reason="needs a person"
    )


def test_a_reopened_game_waits_for_a_closed_account_to_be_replaced(club, mod):
    begin(club)
    club.mail("alice", "signoff $ME")
    assert "replace alice" in mod("game undo octex 101 0 --yes", *RULING)
    mod.assert_refused("game resume octex 101", *RULING, reason="Replace alice")
    mod.rule("replace octex 101 alice carol")
    mod.rule("resume octex 101")
    play(club, "carol")


def test_an_imported_game_has_nobody_to_tell(club, mod):
    begin(club, "carol", "alice", "-unrated")
    club.mail("alice", "octex resign 101 $ME")
    club.db.run("UPDATE seats SET user_id = NULL")  # as an import leaves them
    assert mod.rule("rule octex 101 alice") == []
    assert (club.match().verdict, ratings(mod)) == ("alice won", {})
    mod.assert_refused("game resend octex 101", reason="open account")
    assert "is over: carol won" in mod("game undo octex 101 0 --yes", *RULING)
    assert "replace carol and alice" in mod("game undo octex 101 0 --yes", *RULING)
    mod.rule("replace octex 101 alice alice")
    mod.rule("replace octex 101 carol bob")
    mod.rule("resume octex 101")
    play(club, "bob")
    mod("check")


def test_a_pause_stops_moves_and_clocks(club, mod):
    begin(club, options="-forfeittime=2")
    mod.rule("pause octex 101")
    assert club.wait(4) == []
    club.mail("alice", f"octex move 101 $ME {legal(club, 'alice')}").assert_refused(
        "has paused this game"
    )
    mod.assert_refused("game pause octex 101", *RULING, reason="already paused")
    mod.rule("resume octex 101")
    club.wait(2.5)
    assert club.match().verdict == "bob won"


@pytest.mark.parametrize("days", [0.25, 3])
def test_an_extension_needs_a_new_warning_before_a_forfeit(club, mod, days):
    begin(club, options="-forfeittime=2 -nagtime=0")
    assert club.wait(1.9).to("alice").subject.startswith("Nag")
    assert "gave alice" in mod.rule(f"extend octex 101 {days}").to("bob").text
    club.wait(days + 0.05, relay=False)
    assert club.match().state == "playing"
    later = club.wait(days + 2).all_to("alice")
    assert [letter.subject[:3] for letter in later] == ["Nag", "Oct"]
    assert club.match().verdict == "bob won"


def test_only_a_running_deadline_is_extended(club, mod):
    begin(club)
    mod.assert_refused("game extend octex 101 2 bob", *RULING, reason="no such deadline")
    mod.assert_refused("game extend octex 101 nan", *RULING, reason="366")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_rulings_leaves_rows_records_and_ratings_in_step(club, mod, seed):
    rng = Random(seed)
    game, players = rng.choice(["octex", "octago"]), "alice bob"
    if seed % 2:
        game, players = "octrix", "alice bob carol"
    club.add("dave")
    for _ in range(2):
        mod(f"game start {game} {players}")
    for _ in range(50):
        match = club.match(game, rng.choice([101, 102]))
        name, where = rng.choice(match.seats).name, f"{game} {match.board}"
        if (
            (due := [s.name for s in match.seats if s.due])
            and not match.paused
            and rng.random() < 0.6
        ):
            play(club, due[0], game, match.board)
            continue
        club.mail(name, f"{game} resign {match.board} $ME" if rng.random() < 0.2 else "list")
        line = rng.choice(
            [f"undo {where} {n} --yes" for n in (0, 0, 1, 2)]
            + [f"rule {where} {who} --yes" for who in (name, "draw")]
            + [f"cancel {where} --yes", f"pause {where}", f"resume {where}", f"extend {where} 1"]
            + [f"replace {game} 102 {name} dave --yes"]
        )
        result = mod.run(f"game {line}", *RULING, status=ANY)
        assert result.status < 2 and "constraint" not in result.stderr
        mod("check")
    before = mod(f"ratings show {game}")
    mod("ratings rebuild")
    assert mod(f"ratings show {game}") == before


def test_a_reason_that_is_not_in_the_record_is_for_the_players_alone(club, mod):
    begin(club)
    club.mail("carol", "octex subscribe 101 $ME")
    for ruling in ("extend octex 101 3", "pause octex 101", "resume octex 101"):
        post = mod.rule(ruling)
        assert all("a fair cause" in post.to(name).text for name in ("alice", "bob"))
        assert "The moderator" in post.to("carol").text and "cause" not in post.to("carol").text
    assert "a fair cause" in mod.rule("cancel octex 101").to("carol").text


def test_a_moderator_who_is_asked_for_a_reason_is_told_who_will_read_it(club, mod):
    begin(club)
    assert "Reason, for the players:" in mod("game pause octex 101", stdin="He is ill\n")
    assert "Reason, for the public record:" in mod("game cancel octex 101 --yes", stdin="Gone\n")
