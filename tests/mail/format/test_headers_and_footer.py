"""The club's own name, words and addresses in its mail."""

from email import message_from_bytes, policy
from email.header import decode_header, make_header

import pytest

from pbm._mail import doctor_letter
from pbm._mail.format.compose import compose
from pbm._mail.format.read import read_mail
from pbm._settings import parse_settings
from tests.mail.format.samples import BOARD, SERVER, letter, mail, marked
from tests.support.club import NO_CAPS

CLUB = """
[club]
name = "Ann & Bob's <Club>"
welcome = "Tea at five.\\n\\nAll are <b>welcome</b>."
[web]
url = "https://games.example.org/"
"""
NAMES = [
    "Octagon Club",
    'We play "slow" games, do you?',
    "The Thursday Evening Abstract Games Society of 1987 (North)",
    "a@example.org <b@example.org>; c\\",
    "=?utf-8?q?a=0D=0ABcc:_b@example.org?=",
    "Spielkreis München, Süd",
    "八角形の会" * 12,
]


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_any_name_stays_a_name_in_from(name):
    raw = compose(letter(), SERVER, name=name)
    message = message_from_bytes(raw, policy=policy.default)
    (sender,) = message["From"].addresses
    assert sender.addr_spec == read_mail(raw).sender == SERVER and "Bcc" not in message
    written = message_from_bytes(raw)["From"]
    if written.startswith("=?"):
        assert str(make_header(decode_header(written))) == f"{name} <{SERVER}>"
        assert max(map(len, written.splitlines())) <= 76
    else:
        assert sender.display_name == name


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_the_line_that_cites_the_club_is_no_part_of_a_reply(name):
    for quote in [
        f"{name} wrote:\n{marked(BOARD)}",
        f"{name} <{SERVER}> writes:\n{marked(BOARD)}",
        f"Ar 5 Ion 2024, am 10:00, ysgrifennodd {name}:\n{marked(BOARD)}",
        f"On Fri, Jan 5, 2024 at 10:00 AM {name} <\n{SERVER}> wrote:\n{marked(BOARD)}",
        f"{'_' * 32}\nFrom: {name}\n\nHere is some help.",
    ]:
        words = f"e5x/\nGreetings to {name}"
        assert read_mail(mail(f"{words}\n\n{quote}"), club=name).text == words, quote


def test_the_footer_and_help_bear_the_clubs_words_as_text(make_club):
    club = make_club(NO_CAPS + CLUB)
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert "\nAnn & Bob's <Club>\npbm@localhost\nhttps://games.example.org\n\nRef: " in board.text
    assert "Tea at five" not in board.text + club.mail("alice", "help move").only.text
    assert "played e5x/" in club.reply(board, "e5x/").to("bob").text
    for reader in ("alice", "stranger"):
        answer = club.mail(reader, "help").only
        assert answer.text.startswith("Ann & Bob's <Club>\n\nTea at five.\n\nAll are <b>welcome")
        assert answer.text.count("Tea at five") == 1
        page = answer.part("text/html").decode()
        assert "&lt;b&gt;welcome" in page and "<Club>" not in page


def test_a_trial_letter_has_no_plus_address_that_a_real_one_could_not_have():
    for local, expected in [("games", True), ("g" * 40, False)]:
        settings = parse_settings(f'address = "{local}@club.test"\nmail.plus_addressing = true')
        assert bool(doctor_letter.write(settings).reply_to) == expected
