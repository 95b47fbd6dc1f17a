"""The setting club.games, and the names of well-known games among other words."""

import pytest

from pbm._errors import Refusal
from pbm._settings import parse_settings
from pbm._vocabulary import games_in
from pbm.boards._registry import game_names
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.games import begin, challenge, play
from tests.support.web import WEB, WebBoard


def offer(club, games):
    (club.folder / "pbm.toml").write_text(f"{NO_CAPS}[club]\ngames = {games}\n")
    club.restart()


def test_the_octagon_games_come_first():
    assert game_names()[:6] == ["octex", "octago", "octi", "octi3base", "octilite", "octrix"]


def test_a_wrong_name_is_an_error():
    assert parse_settings('[club]\ngames = ["Othello"]').club.games == ("reversi",)
    with pytest.raises(Refusal, match=r"club.games lists 'octexx'.*Did you mean .octex"):
        parse_settings('[club]\ngames = ["octexx"]')


def test_a_game_that_is_not_on_offer_goes_on_but_does_not_start(club, mod):
    begin(club)
    offer(club, ["reversi"])
    play(club, "alice")
    assert "rematch" not in club.mail("bob", "octex resign 101 $ME").to("alice").text
    reason = "starts no new games of Octex. The games are reversi."
    for subject in (
        "octex challenge alice bob",
        "octex open $ME",
        "octex rematch 101 $ME",
        "invite $ME dave@example.org octex",
    ):
        club.mail("alice", subject).assert_refused(reason)
    for command in "game start octex alice bob", "tournament create cup octex":
        mod.assert_refused(command, reason=reason)
    for subject in "help", "help options", "list", "What games are there?", "hi":
        text = club.mail("alice", subject).only.text.lower()
        assert "octex" not in text and "octago" not in text, subject
    assert "to Reversi" in challenge(club, "alice", "invite erin@example.org").to("alice").text
    welcome = club.mail("dave", "I would like to play Octex").only
    assert "Reversi Board 101" in club.reply(welcome, "Dave").only.subject


def test_the_site_offers_only_those_and_keeps_its_archive(club):
    begin(club)
    (club.folder / "pbm.toml").write_text(f"{WEB}\n[club]\ngames = ['reversi']\n")
    club.restart()
    with WebBoard(club) as web:
        alice = web.client("alice")
        new, front = alice.get("new").text, alice.get("index.html").text
        assert 'value="reversi"' in new and 'value="octex"' not in new
        assert "reversi/rules" in front and "octex/index" in front and "octago" not in front
        assert "new?game" not in alice.get("octex/index.html").text
        alice.get("octex/101.html").assert_ok()


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Can we play Go?", "go"),
        ("can we play go", "go"),
        ("How about Go?", "go"),
        ("Go", "go"),
        ("Is suicide allowed in go?", "go"),
        ("chess with bob", "chess"),
        ("Fancy a game of draughts?", "checkers"),
        ("I'd like to have a go at Hex", "hex"),
        ("I'd like to have a go at Octex", "octex"),
        ("I'd like to have a go", None),
        ("go ahead", None),
        ("Go on then", None),
        ("If you want to play, go ahead", None),
        ("I would like to go now", None),
        ("How did your game go?", None),
        ("Try hex bolts", None),
        ("Good move\nAnn Lee\nChess\nCaptain, Leeds Chess Club", None),
    ],
)
def test_which_game_words_name(text, game):
    assert [*games_in(text).values()] == [game] * bool(game)


@for_each(
    ("words", "title"),
    [("I'd like to have a go", "Octex"), ("Can we play Go?", "Go"), ("chess with bob", "Chess")],
)
def test_a_newcomers_first_game(club, words, title):
    welcome = club.mail("dave", words).only
    assert f"{title} Board 101" in club.reply(welcome, "Dave").only.subject


@for_each(
    "subject", ["Go green", "Hex bolts", "Chess set offers", "Go open an account", "Play chess"]
)
def test_a_well_known_name_makes_no_spam_welcome(club, subject):
    assert not club.mail("x@spam.example", subject, "Buy now for $5, and go! Chess hex discount.")


@pytest.mark.parametrize(
    ("words", "offered"),
    [("Can we play Go?", "Go against house"), ("chess with bob", "Chess against bob")],
)
def test_a_member_is_offered_the_game(club, words, offered):
    assert offered in " ".join(club.mail("alice", words).only.text.split())


@for_each(
    "words", ["go ahead", "Go on then", "Go move!", "go show him", "Go challenge someone else!"]
)
def test_talk_at_a_board_stays_talk(club, words):
    post = club.reply(begin(club).to("alice"), words).assert_accepted()
    assert words in post.to("bob").text
    assert club.db.value("SELECT count(*) FROM matches WHERE state = 'playing'") == 1


@pytest.mark.parametrize("name", ["go", "chess", "hex", "draughts"])
def test_a_userid_or_a_tournament_may_have_a_games_name(club, mod, name):
    club.mail(name, "signup $ME").assert_accepted()
    club.mail("alice", f"octex challenge alice {name}").assert_accepted()
    letter = play(club, "alice").to(name)
    club.reply(letter, "waiting").assert_accepted()
    for subject in (
        f"waiting {name}",
        f"games {name}",
        f"octex show {name}",
        "octex challenge alice",
    ):
        assert "octex" in club.mail(name, subject).assert_accepted().to(name).text.lower()
    assert "Octex Board" in club.reply(letter, "challenge bob").to("bob").subject
    asked = club.mail("carol", f"Can I play Octex with {name}?").only
    assert f"Octex against {name}" in " ".join(asked.text.split())
    mod(f"tournament create {name} octex")
    club.mail("alice", f"enter $ME {name}").assert_accepted()
