"""The pages that quote the program."""

import re

import pytest

from docs.generate import DOCS, pages
from pbm._accounts import users
from pbm._mail.outbound import letters
from pbm._requests import account, leaving, questions


@pytest.mark.parametrize(("path", "text"), pages().items(), ids=lambda x: getattr(x, "name", ""))
def test_generated_pages_are_fresh(path, text):
    if path.name == "commands.md":
        pytest.importorskip("chess")  # the page lists every game's options
    assert path.read_text() == text, "run: make docs"


def test_the_mails_in_the_readme_are_real(make_club):
    readme = (DOCS.parent / "README.md").read_text()
    hello, name, move, invite = re.findall(r"^\| `(.*?)`", readme, re.MULTILINE)
    club = make_club(players=())
    board = club.reply(club.mail("bob", "", hello).only, name).only
    club.reply(board, move)
    assert club.match().turn == 2
    invitation = club.reply(board, invite).to("alice")
    assert club.reply(invitation, "Alice").to("alice").subject == "New Octex Board 102 Alice"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}"


def test_the_readme_links_every_page():
    readme = (DOCS.parent / "README.md").read_text()
    for page in (*DOCS.glob("*.md"), *DOCS.glob("games/*.md")):
        assert f"({page.relative_to(DOCS.parent)})" in readme


def test_the_example_of_a_question_is_all_that_mail_needs(club):
    page = (DOCS / "architecture.md").read_text().partition("## Adding a question")[2]
    names = vars(leaving) | {"account": account}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    alice = users.named(club.home, "alice")
    letters.tell(club.home, alice, questions.letter(club.home, alice, names["TakeAWeekOff"]()))
    assert "stopped for a week" in club.reply(club.collect().only, "OK!").only.text
    assert users.is_away(club.home, alice.id)
