"""Of two wishes about the mail, the one that was written last stands."""

from email.utils import formatdate

import pytest

from tests.commands.mail.stopping.letters import board, broadcast, is_off, press_unsubscribe
from tests.support.cases import for_each


def earlier(club):
    """The Date of a mail that is held up while others pass it."""
    club.now += 600
    return formatdate(club.now - 300)


@pytest.mark.parametrize("by_button", [False, True])
def test_an_older_move_is_played_and_leaves_the_mail_off(club, by_button):
    letter, date = board(club), earlier(club)
    if by_button:
        press_unsubscribe(club, letter)
    else:
        club.reply(letter, "stop")
    club.reply(letter, "g5o/", Date=date)
    assert club.match().turn == 5 and is_off(club)


def test_an_older_start_leaves_it_off(club):
    letter = board(club)
    last, date = club.reply(letter, "stop").only, earlier(club)
    club.reply(letter, "stop")
    club.reply(last, "start", Date=date).assert_refused("held up on its way")
    assert is_off(club)


@for_each("newer", ["start", "g5o/", "set mail all"])
def test_an_older_stop_leaves_it_on(club, newer):
    letter = board(club)
    club.reply(letter, "stop")
    date = earlier(club)
    club.reply(letter, newer)
    club.reply(letter, "unsubscribe", Date=date).assert_refused("held up on its way")
    press_unsubscribe(club, letter, Date=date)
    assert not is_off(club)


def test_broadcasts_have_an_order_of_their_own(club):
    letter, date = broadcast(club), earlier(club)
    club.reply(letter, "stop")
    club.mail("bob", "set $ME broadcasts on", Date=date).assert_refused("held up on its way")
    club.mail("bob", "set $ME mail turns", Date=date).assert_accepted()
