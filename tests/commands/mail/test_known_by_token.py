"""A reply is read by its letter's token, and only a real yes does what cannot be undone."""

from pbm._accounts import users
from pbm._prompts import prompts
from tests.support.cases import for_each
from tests.support.letters import board


@for_each("subject", ["Re: that thing", "What a game", "my answers"])
def test_a_subject_of_prose_that_is_near_a_verb_changes_nothing(club, subject):
    question = club.reply(board(club), "I think e7o/ is best").only
    club.reply(question, "Yes. Good luck!", Subject=subject).assert_accepted()
    assert club.match().turn == 3


def test_a_mistyped_command_in_the_subject_is_still_corrected(club):
    club.reply(board(club), "e7o/", Subject="octex resing 101").assert_refused('mean "resign"')
    assert club.match().turn == 2


@for_each(
    ("wish", "words"),
    [
        ("resign all", "All fine, thanks"),
        ("resign all", "All OK"),
        ("delete my account", "My account OK"),
        ("delete my account", "OK, thanks"),
    ],
)
def test_a_remark_confirms_nothing_final(club, wish, words):
    question = club.reply(board(club), wish).only
    club.reply(question, words)
    assert users.named(club.home, "bob").is_active and not club.match().position.over
    club.reply(question, f"Yes, {wish}")
    assert club.match().position.over


def test_a_prompt_of_an_unknown_kind_asks_nothing(club):
    club.reply(board(club), "delete my account")
    club.db.run("UPDATE prompts SET kind = 'dropped'")
    kept = prompts.of(club.home, users.named(club.home, "bob"))
    assert {type(prompt).__name__ for prompt in kept.values()} == {"Notice"}
