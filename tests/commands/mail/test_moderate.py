"""`moderate`: the `pbm` program's commands, by mail."""

import asyncio
from random import Random

import click
import pytest

from pbm._mail.inbound.receiver import Receiver
from pbm._runtime import time_slicing
from pbm.commands._cli import by_mail, main
from pbm.commands._mail import answering
from tests.support.club import password_of
from tests.support.games import legal
from tests.support.moderator import MODERATED
from tests.support.played_once import played_once
from tests.support.readers import prose


@played_once
def open_board(club):
    """Alice moderates. On Octex 101 bob and carol have each moved once."""
    club.mail("bob", "octex challenge bob carol")
    club.mail("bob", "octex move 101 $ME e5x/")
    club.mail("carol", "octex move 101 $ME a1o/")


@pytest.fixture
def club(make_club):
    open_board(club := make_club(MODERATED))
    return club


def moderate(club, words, body=""):
    return club.mail("alice", f"moderate $ME {words}", body)


def test_it_shows_what_the_shell_shows(club):
    assert "Games in play: 1" in moderate(club, "status").only.text
    assert "carol@example.org" in moderate(club, "User List car").only.text
    assert "e5x/" in moderate(club, "game show octex 101").only.text
    assert "add --page 2" in moderate(club, "user list --limit 1").only.text
    assert "done" in moderate(club, "mail log --user bob").only.text


@pytest.mark.parametrize(
    ("words", "body"),
    [
        ("game extend octex 101 3", "Bob's ill"),
        ("game extend octex 101 3 --reason Bob's ill", "ignored"),
        ("Game extend Octex 101 3 \u2014reason \u201cBob\u2019s ill\u201d", ""),
    ],
)
def test_a_ruling_is_made_told_and_audited_under_the_moderators_name(club, mod, words, body):
    post = moderate(club, words, body).assert_accepted()
    assert "Bob's ill" in post.to("bob").text and "have been told" in prose(post.to("alice"))
    mod("game pause octex 101 --reason x")
    in_shell, mailed = mod.json("audit")
    assert (mailed["moderator"], mailed["action"]) == ("alice (mail)", "game extend")
    assert "mail" not in in_shell["moderator"]
    assert "alice (mail)" in prose(moderate(club, "audit").to("alice"))


def test_only_a_moderators_password_from_their_own_address_will_do(club):
    club.mail("bob", "moderate $ME user list").assert_refused("bob is not a moderator")
    club.mail("alice", "moderate alice wrong status").assert_refused("not the password")
    stolen = f"moderate alice {password_of('alice')} user list"
    assert "carol@" not in club.mail("bob", stolen).assert_refused("only from an address").text
    letter = moderate(club, "status").only
    club.reply(letter, "moderate user ban bob --yes\nspam").assert_refused("not the password")
    club.reply(letter, f"moderate {password_of('alice')} user list").assert_accepted()


def test_what_cannot_be_undone_asks_and_a_yes_works_once(club):
    question = moderate(club, "game undo octex 101", "A slip").only
    assert "Take back 1 turn?" in prose(question) and club.match().turn == 3
    club.reply(question, "hard to say").assert_refused('"yes" or "no"')
    club.reply(question, "yes", sender="bob").assert_refused("another address")
    assert "A slip" in club.reply(question, "Yes").to("bob").text and club.match().turn == 2
    club.reply(question, "yes")
    assert club.match().turn == 2
    moderate(club, "game undo octex 101 --yes", "Again").assert_accepted()
    assert club.match().turn == 1


def test_a_question_is_dropped_by_no_and_asked_again_if_the_game_has_moved_on(club):
    question = moderate(club, "game rule octex 101 bob", "Why not").only
    assert "Nothing was changed" in club.reply(question, "no").only.text
    question = moderate(club, "game undo octex 101", "A slip").only
    club.mail("bob", "octex move 101 $ME c3x/")
    assert "at turn 4" in prose(club.reply(question, "yes").only)
    assert club.match().turn == 4 and not club.match().position.over


REFUSED = [
    ("game undo octex 101 -1 --reason x", "TURNS must be a whole number from 0 to"),
    ("game extend octex 101 -1 --reason x", "more than 0 days"),
    ("game extend octex 101 Zebra --reason x", "DAYS must be a number"),
    ("game extend octex 101 3", "Give a reason"),
    ("game extend octex 101 3 --reason", "--reason has a value too few"),
    ("game show octex", "BOARD is missing"),
    ("game show octex 101 Zebra", "do not fit"),
    ("game list --Zebra", "no such option"),
    ("game list --state Zebra", "--state must be active, open"),
    ("game lsit", 'Did you mean "list"'),
    ("Zebra", "no such command"),
    ('user list "Zebra', "never closed"),
    ("user list --limit 5000", "200 rows at most"),
    ("game pause octex 101 --reason Pw-ecila-9", "password stands in the command twice"),
    ("game show octex 101 --reveal", "it shows secrets"),
    ("status --json", "only in the server's shell"),
    ("user password bob", "only in the server's shell"),
    ("user password bob --password=Zebra-1234", "takes a player's password"),
    ("user erase bob --yes", "only in the server's shell"),
    ("user export bob", "only in the server's shell"),
    ("user import pbm.toml", "names a file"),
    ("mail announce Hello --file pbm.toml", "names a file"),
    ("mail show 1", "only in the server's shell"),
    ("backup copy.zip", "only in the server's shell"),
]


def test_bad_or_unsafe_words_are_refused_unrepeated_and_change_nothing(club, mod):
    for words, reason in REFUSED:
        refusal = moderate(club, words).assert_refused(reason)
        assert "Zebra" not in refusal.text and password_of("alice") not in refusal.text, words
    assert mod.actions() == [] and b"Zebra" not in club.on_disk()


def commands():
    for top in by_mail.GROUPS:
        command = main.get_command(click.Context(main), top)
        yield from (f"{top} {name}".strip() for name in getattr(command, "commands", [""]))


@pytest.mark.slow
def test_no_command_prompts_prints_or_fails_whatever_its_words(club, capfd):
    """A prompt would raise, as there is no input, and the mail would be put off."""
    dice = Random(4)
    words = ["octex", "101", "bob", "-1", "--yes", "--", "-", "--home", "--page", "nan", "spring"]
    for command in commands():
        for tail in ("", "bob", "octex 101", " ".join(dice.choices(words, k=4))):
            assert moderate(club, f"{command} {tail}", "A cause").all_to("alice")
    assert capfd.readouterr().out == ""


def test_help_lists_the_commands_and_their_usage(club):
    assert "tournament:" in moderate(club, "").only.text
    assert "game extend:" in moderate(club, "game").only.text
    for words in ("help game extend", "game extend --help"):
        assert "game extend GAME BOARD DAYS" in prose(moderate(club, words).only)


def test_a_tournament_is_run_with_a_games_options_among_the_words(club):
    moderate(club, "tournament create spring octex bob carol -size=3 -double").assert_accepted()
    moderate(club, "tournament start spring").assert_accepted()
    assert "size=3" in club.match(board=102).options
    assert "carol" in moderate(club, "tournament show spring").only.text
    moderate(club, "game start octex alice bob -size=4").assert_accepted()


def test_an_announcement_is_the_body_and_is_shown_first(club):
    question = moderate(club, 'mail announce "Club night"', "It is on Friday.").only
    assert "It is on Friday." in club.reply(question, "yes").to("carol").text


def test_a_players_mail_cannot_be_turned_to_a_moderator_who_could_gain_by_it(club):
    club.mail("bob", "octrix challenge bob carol")
    club.mail("bob", f"octrix move 101 $ME {legal(club, 'bob', 'octrix')}")
    moderate(club, "user address bob a2@example.org --yes").assert_refused("shows a secret")
    moderate(club, "user address carol c2@example.org --yes").assert_accepted()
    club.mail("alice", "octex challenge alice carol")
    moderate(club, "user address carol a2@example.org --yes").assert_refused("you play carol")


def test_a_command_that_is_rolled_back_and_run_again_acts_and_answers_once(club, mod, monkeypatch):
    runs, run = [], by_mail.run

    def slow(*arguments):
        done = run(*arguments)
        runs.append(done)
        time_slicing.computed("slow", time_slicing.listing(range(3)))
        return done

    monkeypatch.setattr(by_mail, "run", slow)
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)
    raw = club.write("alice", "moderate $ME game undo octex 101 --yes", "A slip")
    asyncio.run(Receiver(club.home, answering).receive(raw))
    assert len(runs) > 1 and mod.actions() == ["game undo"] and club.match().turn == 2
    assert club.collect().to("alice").text.count("have been") == 1
