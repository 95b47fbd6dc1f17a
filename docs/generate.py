"""Writes the pages under docs/ that come from the code: `make docs`."""

from pathlib import Path

from pbm.boards._registry import games
from pbm.commands._mail import answering  # noqa: F401
from pbm.commands._mail.help import options_text, page, paragraphs, verbs_in
from pbm.commands._mail.table import GROUPS

DOCS = Path(__file__).parent
INTRODUCTION = """# Commands

<!-- Generated from the command table by `make docs`. -->

A command is the Subject of a mail. Command words, games and userids ignore case; passwords do not.
Options may stand anywhere, with one dash or two. `[...]` is optional, and `...` may repeat."""


def block(text):
    return f"```\n{text}\n```"


def commands_page():
    parts = [INTRODUCTION]
    for group in GROUPS:
        parts.append(f"## {group}")
        for verb in verbs_in(group):
            text = [block(part) if part.startswith(" ") else part for part in paragraphs(verb)]
            parts += [f"### `{verb.usage}`", *text, block("\n".join(verb.examples))]
    replies = ["## In a reply", block(page("replies").strip())]
    return "\n\n".join([*parts, *replies, "## Options", block(options_text(games()))]) + "\n"


def pages():
    # The three forms of Octi share one text, and so one page.
    helps = {game.__module__.split(".")[2]: game.help for game in games().values()}
    return {DOCS / "commands.md": commands_page()} | {
        DOCS / "games" / f"{name}.md": text for name, text in helps.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
