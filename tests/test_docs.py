"""The pages that quote the program."""

import ast
import re
import sys
import textwrap
from types import ModuleType

import pytest

from docs.generate import DOCS, pages
from pbm._accounts import users
from pbm._mail.outbound import letters
from pbm._requests import account, leaving, questions
from pbm.boards import Area, Choice, Game
from pbm.boards.conformance import check_game, setups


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


def test_the_index_links_every_page():
    index = DOCS / "README.md"
    for page in {*DOCS.glob("*.md"), *DOCS.glob("games/*.md")} - {index}:
        assert f"({page.relative_to(DOCS)})" in index.read_text()


def code_in(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.fixture
def nim_source():
    """As a reader types it, with the methods inside the class."""
    *parts, _ = code_in("first-plugin.md")
    return "\n".join(textwrap.indent(part, "    " * part.startswith("def ")) for part in parts)


def test_the_first_plugin_is_the_example_game(nim_source):
    example = DOCS / "example-game"
    assert code_in("first-plugin.md", "toml") == [(example / "pyproject.toml").read_text()]
    written, kept = map(ast.parse, (nim_source, (example / "pbm_nim.py").read_text()))
    assert ast.unparse(written) == ast.unparse(kept)


def test_the_first_plugin_passes_its_own_test(nim_source, monkeypatch):
    nim, names = ModuleType("pbm_nim"), {}
    monkeypatch.setitem(sys.modules, "pbm_nim", nim)
    exec(nim_source, vars(nim))
    exec(code_in("first-plugin.md")[-1], names)
    for setup in setups(nim.Nim):
        names["test_contract"](*setup)


def test_the_picture_and_taps_in_the_manual_fit_nim(nim_source):
    plain, drawn = {}, {"Game": Game, "Area": Area, "Choice": Choice}
    exec(nim_source, plain)
    exec("\n".join(code_in("pictures-and-taps.md")[-2:]), drawn)

    class Nim(plain["Nim"]):
        picture, tap_choices = drawn["Nim"].picture, drawn["tap_choices"]

    for setup in setups(Nim):
        check_game(Nim, *setup, games=1)


def test_the_example_of_a_question_is_all_that_mail_needs(club):
    page = (DOCS / "architecture.md").read_text().partition("## Adding a question")[2]
    names = vars(leaving) | {"account": account}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    alice = users.named(club.home, "alice")
    letters.tell(club.home, alice, questions.letter(club.home, alice, names["TakeAWeekOff"]()))
    assert "stopped for a week" in club.reply(club.collect().only, "OK!").only.text
    assert users.is_away(club.home, alice.id)
