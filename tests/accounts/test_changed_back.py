"""What a change of address or password has ended stays ended when the change is undone."""

import asyncio
import re

import pytest

from pbm._mail.inbound.receiver import Receiver
from pbm.commands._mail import answering
from tests.support.club import password_of
from tests.support.web import SETTINGS, WebBoard

OLD = password_of("alice")


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


@pytest.fixture
def web(club):
    with WebBoard(club) as web:
        yield web


def by_mail(club, mod):
    club.mail("cafe", f"change address alice {OLD}")
    club.mail("alice", "change address $ME")


def never_confirmed(club, mod):
    club.mail("alice", "change address $ME typo@example.org")
    club.mail("alice", "change address $ME")


def by_the_moderator(club, mod):
    mod("user address alice new@example.org --yes")
    mod("user address alice alice@example.org --yes")


def password(club, mod):
    """Through the receiver, which has the hashes made in a thread."""

    async def send():
        receiver = Receiver(club.home, answering)
        lines = (f"change password alice {OLD} other", f"change password alice other {OLD}")
        for line in lines:
            await receiver.receive(club.write("alice", line))

    asyncio.run(send())


@pytest.mark.parametrize("there_and_back", [by_mail, never_confirmed, by_the_moderator, password])
def test_no_session_code_or_token_comes_back(club, mod, web, there_and_back):
    password(club, mod)
    club.collect()
    browser, other = web.client("alice"), web.client()
    other.post("signin/ask", name="alice").assert_ok()
    code = re.search(r"\n  (\w{4} .*)", club.collect().only.text)[1]
    letter = club.mail("alice", "reset alice").only
    reset = re.search(r"signoff alice (\w+)", letter.text)[1]
    there_and_back(club, mod)
    club.collect()
    assert not browser.is_signed_in
    assert other.post("signin/code", name="alice", code=code).status == 403
    club.reply(letter, "vacation 5").assert_refused("no longer stands for your password")
    club.mail("alice", f"signoff alice {reset}").assert_refused("not the password")
    assert web.client("alice").is_signed_in


def test_the_same_addresses_again_end_nothing(club, web):
    browser, letter = web.client("alice"), club.mail("alice", "help").only
    club.mail("alice", "change address $ME").assert_accepted()
    club.reply(letter, "vacation 5").assert_accepted()
    assert browser.is_signed_in
