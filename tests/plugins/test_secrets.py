"""What a player, the moderator and the house can do in a game with secrets."""

from collections import Counter
from random import Random

import pytest

from pbm._house.search import choose
from pbm._records.model import Event
from pbm._records.sealing import KeptSecret
from tests.plugins.test_no_leak import Deal
from tests.reviews.samples import play_owed
from tests.support.cases import for_each
from tests.support.cli import pbm
from tests.support.club import NO_CAPS
from tests.support.played_once import played_once
from tests.support.secret_games import Subhunt

ALICE, BOB = "d1 e1 f1", "a4 b4 c4"
ALICES_ROW, BOBS_ROW = "1 . . . # # #", "4 # # # . . ."


@pytest.fixture
@played_once
def hidden(club):
    """The mails after both have hidden their submarines, with carol watching."""
    club.mail("carol", "subhunt subscribe all $ME")
    post = club.mail("alice", "subhunt challenge alice bob")
    club.reply(post.to("alice"), ALICE).assert_accepted()
    return club.reply(post.to("bob"), BOB).assert_accepted()


def fire(club, post, *shots):
    for name, shot in zip(["alice", "bob"] * 3, shots, strict=False):
        post = club.reply(post.to(name), shot).assert_accepted()
    return post


def test_each_sees_their_own_until_the_end_and_then_everyone_sees_all(club, mod, hidden, tmp_path):
    for name, own in (("alice", [ALICE, ALICES_ROW]), ("bob", [BOB, BOBS_ROW]), ("carol", [])):
        text = hidden.to(name).text
        assert [secret for secret in (ALICE, ALICES_ROW, BOB, BOBS_ROW) if secret in text] == own
        assert "1. (hidden)" in text
    end = fire(club, hidden, "a4", "a3", "b4", "a2", "c4")
    for text in (end.to("carol").text, end.to("bob").text, mod("replay subhunt 101")):
        assert "alice won" in text and ALICE in text and ALICES_ROW in text
    assert f"\nN {ALICE} @" in mod("export") and "Secrets" not in mod("export")
    assert ALICES_ROW in club.mail("eve", "subhunt show 101#1").only.text
    mod("site", tmp_path / "site")
    assert ALICE in (tmp_path / "site/subhunt/101.html").read_text()


def test_a_refusal_shows_a_player_their_own_view(club, hidden):
    refusal = club.reply(hidden.to("alice"), "a1 a2 a3").assert_refused("Fire at one new square.")
    assert ALICES_ROW in refusal.text and BOBS_ROW not in refusal.text


def test_show_needs_no_password_so_it_says_how_to_get_ones_own_view(club, hidden):
    text = club.mail("alice", "subhunt show 101").only.text
    assert ALICES_ROW not in text and "subhunt showas alice PASSWORD 101" in text
    assert ALICES_ROW in club.mail("alice", "subhunt showas $ME 101").only.text


@for_each(
    ("name", "command", "reason"),
    [
        ("alice", "preview 101 a4", "what Subhunt keeps secret"),
        ("alice", "preview 101#0 a1 a2 a3", "what Subhunt keeps secret"),
        ("bob", "queue 101 $ME if a4 then a1", 'only a plain move can wait, with no "if"'),
        ("bob", "move 101 $ME undo", "has no take-backs"),
        ("bob", "challenge bob carol -swap", "cannot swap seats"),
    ],
)
def test_what_would_be_an_oracle_is_refused(club, hidden, name, command, reason):
    club.mail(name, f"subhunt {command}").assert_refused(reason)


def test_a_move_can_be_queued_and_submitted_without_being_tried(club, hidden):
    club.mail("bob", "subhunt queue 101 $ME d1").assert_accepted()
    letter = club.mail("alice", "subhunt submit 101 $ME a4").assert_accepted().only
    assert "a4 is NOT played yet" in letter.text and "A hit!" not in letter.text
    assert club.reply(letter, "confirm").to("carol").text.count("A hit!") == 2


def test_an_only_move_is_not_played_at_once(club):
    club.home.dice = Deal("ant bee cod doe")
    club.mail("alice", "set $ME forced on").assert_accepted()
    club.mail("alice", "hands challenge alice bob")
    club.mail("alice", "hands move 101 $ME ant")
    assert "Turn 3: alice (A) to move" in club.mail("bob", "hands move 101 $ME cod").to("bob").text


def test_secrets_outlast_a_player_who_leaves(club):
    club.home.dice = Deal("ant bee cod doe elk fox")
    club.mail("alice", "hands challenge alice bob carol")
    for name, card in (("alice", "ant"), ("bob", "cod"), ("carol", "elk")):
        club.mail(name, f"hands move 101 $ME {card}").assert_accepted()
    post = club.mail("carol", "hands resign 101 $ME")
    for name, own in (("alice", "bee"), ("bob", "doe"), ("carol", "fox")):
        text = post.to(name).text
        assert [card for card in ("bee", "doe", "fox") if f"holds {card}." in text] == [own]


def test_code_that_forgets_secrets_gets_the_public_view_or_a_refusal(club, hidden):
    match = club.match("subhunt")
    position, own = match.position, match.position.seen_by("N")
    assert [event.text for event in match.events()] == ["(hidden)"] * 2
    assert ALICE not in repr((match.record(), position.steps, own.seen_by("S").steps))
    assert next(own.game.legal_moves("N")) == "a1"
    assert own.game.tap_choices("N") == ()
    for attempt in (
        lambda: position.game.legal_moves("N"),
        lambda: position.game.subs,
        lambda: own.game.check("S", "a1"),
        lambda: own.game.tap_choices("S"),
        lambda: own.game.copy(),
        lambda: own.copy().apply(Event("N", "a4")),
        lambda: own.after_turn(0).game.evaluate("N"),
        lambda: own.game.engine("N", Random(0)),
    ):
        with pytest.raises(KeptSecret, match="what Subhunt keeps secret"):
            attempt()


def test_an_unfinished_export_is_readable_and_is_left_out_of_an_import(club, mod, hidden, tmp_path):
    fire(club, hidden, "a4")
    club.mail("alice", "octex challenge alice bob")
    exported = mod("export")
    for line in ('[Secrets "masked"]\n', "\nN (hidden) @", "\nN a4 @", "\n#  4 X . . . . .\n"):
        assert line in exported
    said = pbm(tmp_path / "other", "import", "-", stdin=exported).stdout
    assert "Imported 1 game." in said and "their secrets are masked" in said
    mod.assert_refused("replay -", stdin=mod("export subhunt"), reason="its secrets are masked")
    assert "A hit!" in mod("replay subhunt 101")


@pytest.mark.parametrize("link", [[], ["--link"]])
def test_a_revealed_export_moves_a_game_with_its_secrets_kept(mod, hidden, make_club, link):
    exported, other = mod("export --reveal"), make_club()
    other.now = mod.club.now
    assert ALICE in exported and "reveal" in mod.actions()
    pbm(other.folder, "import", "-", *link, stdin=exported)
    resumed = other.collect()
    assert pbm(other.folder, "export").stdout == mod("export")
    assert ALICES_ROW not in other.mail("bob", "subhunt show 101").only.text
    if link:
        assert BOBS_ROW in resumed.to("bob").text and ALICES_ROW not in resumed.to("bob").text
        assert "A hit!" in fire(other, resumed, "a4").to("bob").text


def test_the_moderator_sees_all_on_asking_and_is_audited(mod, hidden):
    shown = mod("game show subhunt 101 --reveal")
    assert ALICES_ROW in shown and BOBS_ROW in shown and mod.actions() == ["reveal"]


def test_a_game_that_is_reopened_is_sealed_again(club, mod, hidden):
    assert ALICE in club.mail("bob", "subhunt resign 101 $ME").to("carol").text
    assert ALICE not in mod.rule("undo subhunt 101 0").to("carol").text + mod("export")


def test_the_house_declines_a_game_that_makes_no_guesses(club, mod):
    reason = "The house does not play Hands"
    club.mail("alice", "hands challenge alice house").assert_refused(reason)
    club.mail("alice", "hands challenge alice bob")
    mod.assert_refused("game replace hands 101 bob house --yes --reason gone", reason=reason)
    record = '[Game "hands"]\n[Players "alice house"]\n* ant bee cod doe\nA ant\n'
    assert "kept for reading only: 1" in mod("import --link -", stdin=record)


def hunted(berth, *shots):
    game = Subhunt()
    game.play({"N": BOB, "S": berth})
    for shot, answer in zip(shots, ("f1", "f2", "f3"), strict=False):
        game.play({"N": shot})
        game.play({"S": answer})
    return game


def test_the_house_chooses_alike_whatever_the_secret(monkeypatch):
    # Searches of a fixed number of steps, in place of a time, so that they can be compared.
    def choice(berth, seed):
        clock = iter(range(10**9))
        monkeypatch.setattr("pbm._house.search.monotonic", lambda: next(clock) / 3000)
        return choose(hunted(berth, "c2", "d2"), "N", 0, Random(seed))

    left, right = ([choice(b, seed) for seed in range(6)] for b in ("b2 c2 d2", "c2 d2 e2"))
    assert left == right
    assert Counter(left).keys() == {"b2", "e2"}, "it must use what it does know"


def test_the_house_plays_through_the_server(make_club, caplog):
    club = make_club(NO_CAPS + "[house]\nseconds = 0.01\n")
    club.mail("alice", "subhunt challenge house alice")
    club.mail("alice", f"subhunt move 101 $ME {ALICE}")
    *_, letter = play_owed(club.home)
    assert "house played " in letter.text and "Turn 3: alice (S) to move" in letter.text
    hidden = club.match("subhunt").true_events()[0].text
    assert "(hidden)" in letter.text
    assert letter.text.count(hidden) == (hidden == ALICE)  # by chance, it may hide where she does
    assert "1. (hidden)" in letter.text and not caplog.records


def test_legal_moves_go_to_their_own_player_alone(club):
    club.home.dice = Deal("ant bee cod doe")
    post = club.mail("alice", "hands challenge alice bob")
    assert "\nant bee\n" in club.reply(post.to("alice"), "moves").only.text
    reason = "The legal moves could tell a secret."
    club.reply(post.to("bob"), "moves").assert_refused(reason)
    club.mail("alice", "hands moves 101").assert_refused(reason)


@pytest.mark.parametrize("words", ["d1e1f1", "row 1, columns d to f"])
@pytest.mark.parametrize("is_change", [False, True])
def test_a_mistyped_secret_is_not_passed_on_as_talk(club, words, is_change):
    letter = club.mail("alice", "subhunt challenge alice bob").to("alice")
    if is_change:
        letter = club.reply(letter, "a1 a2 a3").to("alice")
    question = club.reply(letter, words).only
    asked = "Did you mean d1 e1 f1?" if words == "d1e1f1" else "They could be a mistyped move"
    assert asked in " ".join(question.text.split())
    assert words in club.reply(question, "chat").to("bob").text


def test_a_player_who_cannot_move_talks_freely(club, hidden):
    assert "Good hunting" in club.reply(hidden.to("bob"), "Good hunting").to("alice").text


def test_a_board_mail_suggests_no_take_back(hidden):
    assert "In place of a move: resign, propose, chat." in hidden.to("alice").text
