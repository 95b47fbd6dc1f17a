"""The pages that quote the program."""

import re

import pytest

from docs.generate import DOCS, pages


@pytest.mark.parametrize(("path", "text"), pages().items(), ids=lambda x: getattr(x, "name", ""))
def test_generated_pages_are_fresh(path, text):
    assert path.read_text() == text, "run: make docs"


def test_the_mail_in_the_readme_is_real(make_club):
    readme = (DOCS.parent / "README.md").read_text()
    club = make_club(players=["bob"])
    club.add("alice", "open-sesame")
    club.mail("alice", "octex challenge alice bob -size=3")
    letter = club.mail("alice", re.search("Alice sends `(.*?)`", readme)[1]).to("bob")
    shown = re.search("```\n(Subject: .*?)```", readme, re.DOTALL)[1]
    assert f"Subject: {letter.subject}\n\n{letter.text}".startswith(shown)
    club.reply(letter, re.search("He replies `(.*?)`", readme)[1]).assert_accepted()
