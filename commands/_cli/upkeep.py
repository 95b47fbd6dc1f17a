"""`pbm check`, `pbm backup` and `pbm restore`."""

import os
from pathlib import Path

import click

from pbm._errors import Refusal
from pbm._home import DATABASE
from pbm._matches import queries
from pbm._moderation import backups, checking, restoring
from pbm._text import counted
from pbm.commands._cli import home_folder
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import chosen_home, confirm, progress, yes_option


@click.command()
def check() -> None:
    """Check the database, and replay every game. Exits 1 on a fault."""
    home, count = chosen_home(), 0
    for fault in checking.faults(home, progress):
        say(fault)
        count += 1
    if count:
        raise Refusal(f"The check found {counted(count, 'fault')}.")
    say(f"All is well: {counted(queries.count(home), 'game')} checked.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@yes_option
def backup(file: Path, yes: bool) -> None:
    """Copy the database and the key to one file. The daemon may be running."""
    if not (
        home_folder() / DATABASE
    ).exists():  # or a slip would replace a good backup with an empty one
        raise Refusal(f"There is no server in {home_folder()} to back up. Give --home.")
    if file.exists() and not (file.is_file() and file.stat().st_size == 0):
        if not (file.is_file() and backups.is_backup(file)):
            raise Refusal(f"{file} exists and is not a pbm backup. Choose another name.")
        confirm(f"Replace the backup {file}?", yes)
    backups.back_up(chosen_home(), file)
    say(f"Wrote {file}. It holds addresses and secrets: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@yes_option
def restore(file: Path, yes: bool) -> None:
    """Go back to a backup, keeping a copy of what it replaces. Stop the daemon first."""
    folder = home_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_uid != os.geteuid():
        raise Refusal(f"Restore as the user who owns {folder}, or the server cannot use it.")
    restoring.refuse_if_running(folder)
    with backups.unpacked(file, folder) as unpacked:
        if (folder / DATABASE).exists():
            confirm(f"Replace all accounts and games in {folder} with those in {file}?", yes)
        kept = restoring.restore(folder, unpacked, str(file.absolute()), progress)
    say(f"Restored {file}. The players of running games will get their boards.")
    if kept:
        say(f"What it replaced is kept in {kept}.")
