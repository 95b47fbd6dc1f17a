"""Since version 1.2: a club that is on the web alone."""

import pytest

from tests.support.club import password_of
from tests.support.web import WebBoard
from tests.upgrade.releases import RELEASES, Release


@pytest.fixture(params=RELEASES[2:])
def release(request):
    return Release(request.param)


@pytest.fixture
def club(release, tmp_path):
    with release.club("no-mail.zip", tmp_path / "home") as club:
        yield club


@pytest.fixture
def web(club):
    with WebBoard(club) as web:
        yield web


def test_a_member_is_still_signed_in_reads_what_waited_and_moves(release, club, web):
    dan = web.client()
    dan.cookie = release.seen["no mail"]["cookie"]
    assert "Bring a board" in dan.get("my").assert_ok().text
    assert "Welcome to the club" in dan.get("octex/101.html").assert_ok().text
    dan.act("move", move="c3o/").assert_ok()
    assert [event.text for event in club.match().events()] == ["e5x/", "c3o/"]
    assert not club.collect()


def test_the_join_link_and_a_password_still_work(release, web):
    eve = web.client()
    eve.post(release.seen["no mail"]["join link"], name="eve", password=password_of("eve"))
    assert eve.is_signed_in and web.client("dan").is_signed_in


def test_a_message_still_waits_for_the_moderator(mod):
    assert "When do we meet?" in mod("inbox")
