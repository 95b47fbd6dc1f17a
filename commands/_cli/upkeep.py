"""`pbm check`, `pbm backup` and `pbm restore`."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from pbm._accounts import users
from pbm._backups import checking, daily, files, kept_settings, moving, restoring
from pbm._errors import Refusal
from pbm._home import DATABASE, KEY, MOVED
from pbm._matches import queries
from pbm._settings import SETTINGS
from pbm._text import counted, listed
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
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option(
    "--moving",
    "as_a_move",
    is_flag=True,
    help="Pack the passwords too, and close this home. Stop the daemon first.",
)
@yes_option
def backup(file: Path | None, as_a_move: bool, yes: bool) -> None:
    """Copy the database, the key and the settings to one file. The daemon may be running.

    Without FILE, it adds one to the daily backups, and runs backup.command.
    """
    # Otherwise a wrong --home would replace a good backup with an empty one.
    if not any((home_folder() / name).exists() for name in (DATABASE, KEY)):
        raise Refusal(f"There is no server in {home_folder()} to back up. Give --home.")
    if file is None:
        if as_a_move:
            raise Refusal("Name the file that --moving is to write.")
        say(f"Wrote {daily.run_now(chosen_home())}.")
        return
    if file.exists() and not (file.is_file() and file.stat().st_size == 0):
        if not (file.is_file() and files.is_backup(file)):
            raise Refusal(f"{file} exists and is not a pbm backup. Choose another name.")
        confirm(f"Replace the backup {file}?", yes)
    home = chosen_home()
    (moving.pack if as_a_move else files.back_up)(home, file)
    say(f"Wrote {file}. It holds addresses and secrets: keep it private.")
    if as_a_move:
        say("This home now takes no mail and sends none, and the clocks stand still.")
        say("Remove any cron jobs, copy the file to the same place on the new machine, and run:")
        say(f"  pbm restore {shlex.quote(str(file.absolute()))} --moving")
        if rest := moving.left_behind(home):
            say(f"Take along yourself: {listed(rest)}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--moving",
    "as_a_move",
    is_flag=True,
    help="A planned move: replies, clocks and unsent mail stay as they were, and nobody is told.",
)
@yes_option
def restore(file: Path, as_a_move: bool, yes: bool) -> None:
    """Go back to a backup, keeping a copy of what it replaces. Stop the daemon first."""
    folder = home_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_uid != os.geteuid():
        raise Refusal(f"Restore as the user who owns {folder}, or the server cannot use it.")
    restoring.refuse_if_running(folder)
    with files.unpacked(file, folder) as unpacked:
        packed = files.is_for_a_move(unpacked)
        differences = "" if packed else kept_settings.differences(folder, unpacked)
        if doubts := list(filter(None, [*_doubts(folder, file, packed, as_a_move), differences])):
            confirm(" ".join([*doubts, "Go on?"]), yes)
        kept, knows_wishes, about_settings = restoring.restore(
            folder, file, unpacked, progress, as_a_move=as_a_move
        )
    if as_a_move:
        say(f"Moved in from {file}. Nobody is told, and earlier mails can still be answered.")
    else:
        home = chosen_home()
        members, games = users.count_active(home), queries.count(home)
        say(
            f"Restored {file}, with {counted(members, 'member')} and {counted(games, 'game')}. "
            "The players of running games will get their boards."
        )
        if not knows_wishes:
            say(
                "Nothing here says who has left, been banned, changed their address or stopped "
                "their mail since that backup, so they are back as they were. Put right those "
                'that you know of with "pbm user".'
            )
    if remark := about_settings or differences:
        say(remark)
    if kept:
        say(f"What it replaced is kept in {listed(map(str, kept))}.")
    if as_a_move:
        _say_what_is_left(folder, packed)


def _doubts(folder: Path, file: Path, packed: bool, as_a_move: bool) -> Iterator[str]:
    if packed and not as_a_move:
        yield (
            f"{file} was made for a move. Without --moving, its unsent mail is dropped, replies to "
            "earlier mails are void, and the players are told of a restore."
        )
    if as_a_move and files.was_made_while_running(file):
        yield (
            f"{file} was made while the server was running, so any later move would be lost, and "
            'nobody told. "pbm backup FILE --moving" on the old machine makes a file that is final.'
        )
    if (folder / MOVED).exists():
        yield "The server has moved away from here. Be sure that it runs nowhere else."
    if (folder / DATABASE).exists():
        yield f"This replaces all accounts and games in {folder} with those in {file}."


def _say_what_is_left(folder: Path, packed: bool) -> None:
    if not packed:
        say(
            "This was an ordinary backup, so the old home is still open: see that nothing runs "
            f"there again. Copy its {SETTINGS}, its password file and any parked/ to {folder}."
        )
    say('Now run "pbm doctor", and start the server. "pbm init --print service" gives the')
    say("service file for this machine.")
