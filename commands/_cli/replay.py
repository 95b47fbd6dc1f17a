"""`pbm replay`."""

import json
from typing import BinaryIO

import click

from pbm._records.position import replay as replay_record
from pbm._records.summary import summary
from pbm._records.text import read_records


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each position.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Step through a record."""
    for record in read_records(file):
        for _, position in replay_record(record):
            click.echo(
                json.dumps(summary(position)) if as_json else position.game.diagram(position.view)
            )
