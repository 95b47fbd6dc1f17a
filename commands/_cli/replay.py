"""`pbm replay`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from pbm._errors import Refusal
from pbm._records.foreign import read_file
from pbm._records.model import Record
from pbm._records.replaying import replay as positions
from pbm._records.setup import game_named
from pbm._records.summary import summary
from pbm._text import counted
from pbm._views.story import headline, moments
from pbm.boards._registry import find_game
from pbm.commands._cli.replay_screen import caption, has_screen, narration, step_through
from pbm.commands._cli.shared import BOARD, chosen_home


@click.command()
@click.argument("source", metavar="FILE|-|GAME")
@click.argument("board", type=BOARD, required=False)
@click.option(
    "--at", type=click.IntRange(0), metavar="N", help="The position after event N; 0 is the start."
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each position.")
def replay(source: str, board: int | None, at: int | None, as_json: bool) -> None:
    """Step through the records in a file, or through a stored game.

    In a terminal, the arrow keys step and q quits. Piped, every position is printed.
    """
    records = _records(source, board)
    if as_json:
        for record in records:
            for _, position in positions(record):
                if at in (None, position.event_count):
                    click.echo(json.dumps(summary(position)))
            _require_event(record, at)
    elif has_screen():
        step_through([_checked(record, at) for record in records], at or 0)
    else:
        for record in records:
            _print(record, at)


def _records(source: str, board: int | None) -> Iterator[Record]:
    if board is not None:
        from pbm._moderation.games import record_of  # replaying a file starts quicker without

        game = game_named(source)
        yield record_of(chosen_home(), game, board)
        return
    if (named := find_game(source)) and not Path(source).is_file():
        raise Refusal(f'Give a board number too, as in "pbm replay {named.name} 101".')
    with click.open_file(source, "rb") as file:
        yield from read_file(file)  # type: ignore[arg-type]


def _require_event(record: Record, at: int | None) -> None:
    if at and at > len(record.events):
        events = counted(len(record.events), "event")
        raise Refusal(f"--at {at} is past the end: {headline(record)} has {events}.")


def _checked(record: Record, at: int | None) -> Record:
    for _ in positions(record):
        pass
    _require_event(record, at)
    return record


def _print(record: Record, at: int | None) -> None:
    _require_event(record, at)
    title = headline(record)
    click.echo(f"{title}\n{'=' * len(title)}\n")
    for moment, position in moments(record):
        if at in (None, moment.number):
            heading = f"Event {moment.number} of {len(record.events)}: {caption(moment)}"
            told = "\n".join([heading, *(line for line, _ in narration(moment))])
            click.echo(f"{told}\n\n{position.game.diagram(position.view)}\n\n{moment.standing}\n")
