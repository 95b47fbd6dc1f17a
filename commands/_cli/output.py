"""Printing what a moderator asked to see, as columns or as JSON. No text reaches a terminal raw."""

import json
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from pbm._errors import Refusal
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm._text import printable
from pbm._views import text as plain_text
from pbm._views.blocks import Block, Diagram, Items, Table, group, paragraphs
from pbm.commands._cli.audience import by_mail, json_option

MOST_ROWS = 10_000
MOST_ROWS_BY_MAIL = 200
#: With more, a table would cut words in two, so each row gets lines of its own.
_MOST_COLUMNS_BY_MAIL = 9


def say(text: str) -> None:
    if mail := by_mail():
        mail.printed.extend(paragraphs(printable(text)))
    else:
        click.echo(printable(text))


def say_blocks(blocks: Sequence[Block]) -> None:
    """A letter keeps them as they are, so that a table fits a phone."""
    if mail := by_mail():
        mail.printed.extend(blocks)
    else:
        say(plain_text.render(blocks))


def paged(fetch: Callable[..., Sequence[Report]]) -> Callable[..., None]:
    """Make a list command, with --limit, --page and --json, of a function that fetches a page."""

    @wraps(fetch)
    def command(limit: int, page: int, as_json: bool, **arguments: Any) -> None:
        if by_mail() and limit > MOST_ROWS_BY_MAIL:
            raise Refusal(f"A mail lists {MOST_ROWS_BY_MAIL} rows at most.")
        rows = fetch(Page(limit, page), **arguments)
        more = f"There is more: add --page {page + 1}." * (len(rows) > limit)
        if as_json:
            click.echo(json.dumps(rows[:limit], indent=2))
        elif not rows:
            say("Nothing to list.")
        elif by_mail() and len(rows[0]) > _MOST_COLUMNS_BY_MAIL:
            filled = ({k: v for k, v in row.items() if v is not None} for row in rows[:limit])
            say_blocks(paragraphs(*(block for row in filled for block in _as_letter(row)), more))
        elif by_mail():
            say_blocks(paragraphs(_table(rows[:limit]), more))
        else:
            say(_columns(rows[:limit]))
            if more:
                click.echo(more, err=True)

    for name, most, default, meaning in (
        ("--page", 10**6, 1, "Which page to show."),
        ("--limit", MOST_ROWS, 50, "Rows on a page."),
    ):
        kind = click.IntRange(1, most)
        click.option(name, type=kind, default=default, show_default=True, help=meaning)(command)
    return json_option(command)


def show(report: Report, as_json: bool) -> None:
    if by_mail():
        say_blocks(_as_letter(report))
    else:
        click.echo(as_text(report, as_json))


def as_text(report: Report, as_json: bool) -> str:
    """A line for each fact; then the tables and the long texts."""
    if as_json:
        return json.dumps(report, indent=2)
    lines, blocks = [], []
    width = max(map(len, report)) + 2
    for name, value in report.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            blocks.append(f"{_title(name)}:\n{_columns(value)}")
        elif isinstance(value, str) and "\n" in value:
            blocks.append(value.rstrip())
        elif value != []:
            lines.append(f"{_title(name) + ':':{width}}{_cell(value)}")
    return printable("\n\n".join(["\n".join(lines), *blocks]))


def _as_letter(report: Report) -> list[Block]:
    """The same in blocks, which fold to the width of a phone."""
    facts = []
    blocks: list[Block] = []
    for name, value in report.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            blocks.append(group(f"{_title(name)}:", _table(value)))
        elif isinstance(value, list) and any(" " in str(each) for each in value):
            blocks.append(group(f"{_title(name)}:", Items([("-", _cell(each)) for each in value])))
        elif isinstance(value, str) and "\n" in value:
            blocks.append(Diagram(printable(value).rstrip()))
        elif value != []:
            facts.append(f"{_title(name)}: {_cell(value)}")
    return paragraphs("\n".join(facts), *blocks)


def _table(rows: Sequence[Report]) -> Table:
    head, *body = _cells(rows)
    return Table(head, body)


def _columns(rows: Sequence[Report]) -> str:
    """One line for a row, however long, so that grep works."""
    cells = _cells(rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cells(rows: Sequence[Report]) -> list[list[str]]:
    """The titles, and then each row."""
    return [[_title(name) for name in rows[0]], *([*map(_cell, row.values())] for row in rows)]


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = " ".join(map(str, value))
    return " ".join(printable("" if value is None else str(value)).split()) or "-"
