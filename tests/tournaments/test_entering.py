"""Hearing of a tournament, entering it and leaving it."""

import pytest

from pbm._text import DAY, day
from pbm.boards import Option
from pbm.boards._registry import find_game
from tests.support.club import NO_CAPS
from tests.support.games import play
from tests.support.moderator import RULING
from tests.support.pages import button, tap
from tests.support.readers import prose
from tests.tournaments.harness import Contest, members


def test_members_hear_of_it_with_its_dates_and_limits_and_it_starts_by_itself(club, mod):
    club.mail("carol", "set $ME broadcasts off")
    date = day(club.now + 3 * DAY)
    cup = Contest(club, mod, f"--format swiss --starts {date} -forfeittime=5 -totaltime=60", "octi")
    assert not cup.invitations.all_to("carol")
    invitation = cup.invitations.to("alice")
    starts = "20 March 2030"
    for fact in (starts, "5 days for each move, and 60 days for all", "drawafter 30", "15 to 40"):
        assert fact in prose(invitation)
    tap(club, "alice", button(invitation, "Enter")).assert_accepted()
    club.wait(4)
    assert cup.report["stage"] == "taking entries"
    club.reply(cup.invitations.to("bob"), "Enter me, please!").assert_accepted()
    assert "round 1 of 1" in prose(club.wait(0.1).all_to("bob")[0])
    assert cup.report["stage"] == "in play" and "drawafter=30" in club.match("octi").options


def test_it_waits_for_its_day_which_can_be_changed(club, mod):
    cup = Contest(club, mod, f"alice bob --starts {day(club.now + 2 * DAY)}")
    later = day(club.now + 4 * DAY)
    mod.assert_refused("tournament reschedule cup 2020-01-01", reason="has passed")
    mod(f"tournament reschedule cup {later}T18:30")
    assert "starts on Thursday 21 March 2030 at 18:30 (UTC)" in prose(club.collect().to("bob"))
    club.wait(3)
    assert cup.report["stage"] == "taking entries"
    club.wait(2)
    assert cup.report["started"].startswith(later)


def test_a_quiet_one_is_announced_when_the_moderator_likes(club, mod):
    assert not Contest(club, mod, "alice --quiet").invitations.all_to("bob")
    mod("tournament announce cup")
    assert sorted(letter.to[0] for letter in club.collect()) == ["b", "c"]


def test_a_named_field_with_no_format_or_date_is_not_announced(club, mod):
    cup = Contest(club, mod, "alice bob")
    assert "Nobody has been invited" in cup.created and not cup.invitations.all_to("carol")
    cup = Contest(club, mod, "", name="Open")
    assert "It is announced" in cup.created and len(cup.invitations) == 3


def test_the_name_of_one_that_was_cancelled_before_its_start_is_free(club, mod):
    Contest(club, mod, f"alice --format swiss --starts {day(club.now + DAY)}")
    mod.assert_refused("tournament create cup octi", reason="of that name already")
    mod("tournament cancel cup")
    cup = Contest(club, mod, "bob carol --format knockout", "octi")
    assert (cup.report["game"], cup.report["starts"], cup.order) == ("octi", None, ["bob", "carol"])
    cup.start(), mod("tournament cancel cup")
    mod.assert_refused("tournament create cup octi", reason="of that name already")


def test_a_knockout_takes_a_leaver_back_until_it_has_gone_on_without_them(club, mod):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format knockout")
    cup.start()
    for verb in ("withdraw", "enter", "withdraw"):
        club.mail("dave", f"{verb} $ME cup").assert_accepted()
    cup.draw(cup.board_of("dave"))
    club.mail("dave", "enter $ME cup").assert_refused("gone on without you")


@pytest.mark.parametrize(("given", "stored"), [("", 30), ("-drawafter=0", 0), ("-drawafter=9", 9)])
def test_octi_is_drawn_after_30_quiet_turns_unless_told_otherwise(club, mod, given, stored):
    assert Contest(club, mod, given, "octi3base").report["options"] == [f"drawafter={stored}"]


def test_a_withdrawal_by_reply_resigns_nothing_and_can_be_taken_back(club, mod):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format roundrobin --boards 1")
    board, notice = cup.start().all_to("alice")
    club.reply(board, "withdraw").assert_refused("name of a tournament")
    assert "withdraw my" in club.reply(board, "withdraw my last remark").to("dave").text
    assert "goes on, unless you resign it" in prose(club.reply(notice, "Withdraw").only)
    assert cup.in_play() == {101: {"alice", "dave"}, 102: {"bob", "carol"}}
    cup.resign("dave"), cup.resign("bob")
    assert all("alice" not in players for players in cup.in_play().values())
    club.reply(notice, "enter").assert_accepted()
    assert cup.board_of("alice") == 104


def test_a_late_entry_plays_everyone_and_a_leavers_games_are_walkovers(club, mod):
    cup = Contest(club, mod, "alice bob --format roundrobin --boards 1")
    cup.start()
    club.mail("carol", "enter $ME cup").assert_accepted()
    club.mail("bob", "enter $ME cup off").assert_accepted()
    cup.resign("alice")
    post = cup.resign("carol")
    rows = {row["name"]: row for row in cup.report["standings"]}
    assert rows["carol"]["games"] == {"alice": [["0", 102]], "bob": [["1", None]]}
    assert "It is over" in post.all_to("carol")[-1].text
    club.mail("bob", "enter $ME cup").assert_refused("Cup is finished")


def test_a_late_entry_joins_a_swiss_at_its_next_round_but_not_a_knockout(club, mod):
    members(club, "dave", "erin")
    cup = Contest(club, mod, "alice bob carol --format swiss --rounds 2")
    assert "You have a bye in round 1" in prose(cup.start().to("carol"))
    club.mail("dave", "enter $ME cup").assert_accepted()
    cup.resign("bob")
    assert list(cup.in_play().values()) == [{"alice", "carol"}, {"bob", "dave"}]
    club.mail("erin", "enter $ME cup").assert_refused("last round has been paired")
    Contest(club, mod, "alice bob --format knockout", name="Shield").start()
    club.mail("erin", "enter $ME shield").assert_refused("bracket has been drawn")


@pytest.mark.parametrize(
    "kind", ["roundrobin --boards 1", "swiss", "knockout", "league --boards 1"]
)
@pytest.mark.parametrize("how", ["ban", "erase"])
def test_a_closed_account_is_paired_no_more(club, mod, kind, how):
    members(club, "dave")
    cup = Contest(club, mod, f"alice bob carol dave --format {kind}")
    cup.start()
    (rival,) = cup.in_play()[cup.board_of("alice")] - {"alice"}
    cup.resign(rival)
    before = len(cup.games())
    mod(f"user {how} alice --yes", *RULING * (how == "ban"))
    for _ in range(3):
        club.wait(0.05)
        for board, players in cup.in_play().items():
            cup.resign(min(players), board)
    assert not [game for game in cup.games()[before:] if "alice" in game["players"]]
    assert cup.report["withdrawn"] == ["alice"]
    assert cup.report["stage"] == "finished" or cup.games(season=2)


def test_whoever_misses_two_games_in_a_row_is_withdrawn_and_told(club, mod):
    cup = Contest(club, mod, "alice bob --format league --double -forfeittime=1")
    cup.start()
    post = []
    while board := next(iter(cup.in_play()), None):
        if club.match("octex", board).seats[0].name == "alice":
            club.mail("alice", f"octex move {board} $ME e5x/")
        post += club.wait(2)
    assert cup.report["withdrawn"] == ["bob"] and len(cup.games()) == 2
    assert any("you have been withdrawn" in prose(letter) for letter in post)
    assert "starts when enough have entered" in prose(post[-1])
    club.mail("bob", "enter $ME cup").assert_accepted()
    assert cup.games(season=2)


def test_games_that_end_with_every_side_late_count_as_missed(club, mod):
    members(club, "dave")
    words = "alice+bob carol+dave -teams --format league -forfeittime=1"
    cup, post = Contest(club, mod, words, "octrix"), []
    cup.start()
    for board in (101, 102):
        play(club, "alice", game="octrix", board=board)
        post += club.wait(1.5)
    told = {letter.to[0] for letter in post if "you have been withdrawn" in prose(letter)}
    assert told == set("bcd") and len(cup.games()) == 2


def test_the_moderator_can_resign_a_leavers_games(club, mod):
    cup = Contest(club, mod, "alice bob carol --format roundrobin")
    cup.start()
    mod("tournament withdraw cup carol")
    assert len(cup.in_play()) == 3
    mod.assert_refused("tournament withdraw cup carol", reason="--resign")
    mod("tournament withdraw cup carol --resign")
    assert list(cup.in_play().values()) == [{"alice", "bob"}]


@pytest.mark.parametrize(("flag", "left"), [("", 0), ("--keep-games", 1)])
def test_a_cancelled_one_starts_nothing_more(club, mod, flag, left):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format knockout")
    cup.start(), cup.resign("dave")
    mod(f"tournament cancel cup {flag}", *RULING)
    assert (
        "cancelled Cup" in (letter := prose(club.collect().to("alice"))) and "fair cause" in letter
    )
    assert len(cup.in_play()) == left and club.match().verdict == "alice won"
    if left:
        cup.resign("bob")
    assert cup.report["stage"] == "cancelled" and len(cup.games()) == 2
    mod.assert_refused("tournament cancel cup", reason="Cup is cancelled")


def test_one_that_is_cancelled_before_its_day_never_starts(club, mod):
    Contest(club, mod, f"alice bob --starts {day(club.now + DAY)}")
    mod("tournament cancel cup")
    club.wait(2)
    assert not mod.json("game list")
    mod.assert_refused("tournament start cup", reason="Cup is cancelled")
    club.mail("carol", "enter $ME cup").assert_refused("Cup is cancelled")


def test_partners_choose_each_other_or_are_found_and_sit_as_a_team(club, mod):
    members(club, "dave", "erin", "fred", "gina")
    cup = Contest(club, mod, "erin+fred -teams --format roundrobin", "octrix")
    question = club.reply(cup.invitations.to("alice"), "enter with Bob").to("bob")
    assert not club.reply(cup.invitations.to("alice"), "enter with bob").all_to("bob")
    assert (
        "bob is your partner"
        in tap(club, "bob", button(question, "Enter with alice")).to("alice").text
    )
    club.mail("carol", "enter $ME cup with bob").assert_refused("bob has a partner already")
    for name in ("carol", "dave", "gina"):
        club.mail(name, "enter $ME cup").assert_accepted()
    assert "You have no partner" in prose(cup.start().to("gina"))
    pairs = {"erin+fred", "alice+bob", "carol+dave"}
    for board, entries in cup.in_play().items():
        position = club.match("octrix", board).position
        teams = {"+".join(map(position.names.get, team)) for team in position.game.teams()}
        assert teams == entries < pairs
    assert (
        "Your partner dave has withdrawn" in club.mail("dave", "withdraw $ME cup").to("carol").text
    )
    for board, entries in cup.in_play().items():
        cup.resign(max(entries).partition("+")[2], board)
    rows = [(row["name"], row["points"]) for row in cup.report["standings"]]
    assert rows == [("alice+bob", 2), ("carol+dave", 1), ("erin+fred", 0)]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("octex --table 3", "Octex is for 2 players, not 3"),
        ("octrix -teams --table 3", "four"),
        ("octago --format ladder --table 4", "between two sides"),
        ("octex --format knockout --rounds 3", "--rounds is for --format"),
        ("octex --rounds 3", "1 or 2"),
        ("octago --table 3 --double", "two sides at a board"),
        ("octago --format league --table 4 --division 3", "--division 4 or more"),
        ("octex alice+bob", "everyone plays alone"),
        ("octex --starts 2020-01-01", "That day has passed"),
    ],
)
def test_choices_that_do_not_fit_are_refused(mod, words, reason):
    mod.assert_refused(f"tournament create cup {words}", reason=reason)


@pytest.mark.parametrize("name", ["off", "the", "with", "please"])
def test_no_word_takes_a_tournaments_name_away(club, mod, name):
    cup = Contest(club, mod, "", name=name)
    club.mail("alice", f"enter $ME {name}").assert_accepted()
    assert cup.order == ["alice"]
    club.mail("alice", f"enter $ME {name} off").assert_accepted()
    assert cup.order == []


@pytest.mark.parametrize(("quota", "warned"), [(10, True), (500, False)])
def test_starting_warns_if_the_quota_would_be_strained(club, mod, quota, warned):
    (club.folder / "pbm.toml").write_text(f"{NO_CAPS}[relay]\ndaily_quota = {quota}\n")
    Contest(club, mod, "alice bob carol --format roundrobin")
    assert ("about 12 mails a day" in mod.run("tournament start cup").words) == warned


def test_yes_enters_only_in_answer_to_an_invitation(club, mod):
    cup = Contest(club, mod, "-teams --format swiss", "octrix")
    club.reply(cup.invitations.to("bob"), "Yes please!").assert_accepted()
    club.reply(club.mail("alice", "enter $ME cup with bob").to("bob"), "yes").assert_accepted()
    assert cup.order == ["alice+bob"]
    letter = club.mail("bob", "withdraw $ME cup").to("bob")
    assert "you are not entered" in prose(club.reply(letter, "yes").only)
    assert cup.report["players"] == 1


def test_a_games_own_option_keeps_its_name(club, mod, monkeypatch):
    game = find_game("octex")
    monkeypatch.setattr(game, "options", (*game.options, Option("rounds", "its own", 1, 1, 9)))
    assert Contest(club, mod, "--rounds=5").report["options"] == ["rounds=5"]
    report = Contest(club, mod, "--format swiss --rounds=3 -rounds=4", name="open").report
    assert (report["rounds"], report["options"]) == (3, ["rounds=4"])


def test_a_moderator_runs_one_by_mail(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["alice"]\n')
    words = f"create cup octex bob --format knockout --starts {day(club.now + 9 * DAY)}"
    club.reply(club.mail("alice", f"moderate $ME tournament {words}").to("carol"), "yes")
    assert (
        "Started 1 game" in club.mail("alice", "moderate $ME tournament start cup").to("alice").text
    )
    assert "bob v carol" in club.mail("alice", "moderate $ME tournament show cup").only.text
