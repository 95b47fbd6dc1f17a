import pytest
from playwright.sync_api import expect

from tests.support.phone import open_page
from tests.support.web import SETTINGS, WebBoard

expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def prompt_sign_in(monkeypatch):
    """Without the wait that hides who has an account."""
    monkeypatch.setattr("pbm.commands._web.signin._LEAST_SECONDS", 0)


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS + 'url = "http://games.example.org"\n')


@pytest.fixture
def web(club):
    with WebBoard(club) as web:
        yield web


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page
