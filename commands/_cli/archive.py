"""`pbm export`, `pbm import` and `pbm site`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pbm._archive.importing import Tally, importing
from pbm._archive.site import Site
from pbm._archive.site_folder import site_folder
from pbm._errors import Refusal
from pbm._matches import catalogue, queries
from pbm._matches.match import Match, by_id
from pbm._moderation import audit, games
from pbm._records.foreign import OURS, format_names, read_file, require_format, written
from pbm._records.model import Record, RecordError
from pbm._records.setup import game_named
from pbm._reviews.jobs import review_all
from pbm._text import counted, listed, plain
from pbm.boards import Game
from pbm.boards._registry import games as installed_games
from pbm.commands._cli.shared import BOARD, chosen_home, progress, reveal_option


@click.command()
@click.argument("game", required=False)
@click.argument("board", type=BOARD, required=False)
@click.option(
    "--format",
    "form",
    default=OURS,
    metavar="FORMAT",
    help="The format of other programs, such as pgn or sgf. Only games that have it are written.",
)
@reveal_option
def export(game: str | None, board: int | None, form: str, reveal: bool) -> None:
    """Write every game, those of one kind, or one board to standard output.

    Records hold only what is public: no account's address, face-down card or private comment.
    An unfinished game with secrets is masked, and can be imported only if you --reveal them.
    """
    form = form.lower().lstrip(".")
    kind = game_named(game) if game else None if form == OURS else _game_with_format(form)
    if kind:
        require_format(kind, form)
    home, name = chosen_home(), kind.name if kind else None
    if reveal:
        audit.record(home, "reveal", f"export {name or 'all'} {board or ''}".rstrip())
    if kind and board:
        click.echo(written(games.record_of(home, kind, board, reveal), form).encode(), nl=False)
        return
    out = sys.stdout.buffer
    with home.db.snapshot():
        matches = catalogue.by_board(home, name)
        if not out.isatty():  # on a terminal, a progress bar would mix with the records
            matches = progress(matches, "Exporting", catalogue.count(home, name))
        for number, match in enumerate(matches):
            record = match.true_record() if reveal else match.record()
            out.write(b"\n" * bool(number) + written(record, form).encode())
    out.flush()


def _game_with_format(form: str) -> type[Game]:
    having = [game for game in installed_games().values() if form in format_names(game)]
    if len(having) > 1:
        raise Refusal(f"Name one game too: {listed((game.name for game in having), 'or')}.")
    if not having:
        known = sorted({name for game in installed_games().values() for name in format_names(game)})
        raise Refusal(f"No game here has that format. The formats are {listed(known)}.")
    return having[0]


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--link",
    is_flag=True,
    help="Tie players to the accounts of the same name, and resume unfinished games.",
)
@click.option("--rated", is_flag=True, help="As --link, and let the games count for ratings.")
def import_(files: tuple[str, ...], link: bool, rated: bool) -> None:
    """Check the records in FILE... (- is standard input), and store those that are new.

    A file may be in a game's own format, such as PGN or SGF.
    One bad record stops it all. Games are unrated and tied to no account, unless you ask.
    """
    home = chosen_home()
    with importing(home, link=link, rated=rated) as batch:
        for file, record in progress(_records(files), "Checking"):
            try:
                batch.add(record)
            except RecordError as error:
                raise _refusal(file, error) from None
        with home.db.transaction():
            batch.commit()
            report = _report(batch.tally)
            source = _shown(files[0]) if len(files) == 1 else f"{len(files)} files"
            audit.record(home, "import", f"{source}: {' '.join(report)}")
    click.echo("\n".join(report))


def _records(files: tuple[str, ...]) -> Iterator[tuple[str, Record]]:
    for name in files:
        try:
            with click.open_file(name, "rb") as file:
                yield from ((name, record) for record in read_file(file))  # type: ignore[arg-type]
        except Refusal as error:
            raise _refusal(name, error) from None
        except OSError as error:
            raise _refusal(name, f"{error.strerror}.") from None


def _refusal(file: str, reason: object) -> Refusal:
    return Refusal(f"{_shown(file)}: {reason} Nothing was imported.")


def _shown(file: str) -> str:
    return "standard input" if file == "-" else plain(file)


def _report(tally: Tally) -> list[str]:
    notes = {
        "Skipped, being here already": tally.skipped,
        "Given a new board number": tally.renumbered,
        "Unfinished, and kept for reading only": tally.shelved,
        "Unfinished, and now in play": tally.resumed,
        "Rated": tally.rated,
        "Without an account for every player": tally.unlinked,
        "Face-down moves left out, as they were never turned over": tally.unrevealed,
        'Left out, as their secrets are masked ("pbm export --reveal" keeps them)': tally.masked,
    }
    imported = f"Imported {counted(tally.imported, 'game')}."
    return [imported] + [f"{k}: {n}." for k, n in notes.items() if n]


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--title", default="", help='The name of the site. Default: the club\'s, or "Game archive".'
)
@click.option(
    "--reviews",
    is_flag=True,
    help="First review each finished game that has no review. It is slow.",
)
@click.option(
    "--pictures/--no-pictures",
    default=True,
    help="Without pictures, games have diagrams only, and are built faster.",
)
def site(folder: Path, title: str, reviews: bool, pictures: bool) -> None:
    """Write the archive to DIR as static pages, or bring it up to date."""
    home, faults = chosen_home(), []

    def leave_out(match: Match, refusal: Refusal) -> None:
        faults.append(f"{match.game} {match.board} cannot be replayed: {refusal}")

    if reviews:
        every = (by_id(home, match_id) for match_id in queries.all_ids(home))
        for _ in progress(review_all(home, every), "Reviewing", queries.count(home)):
            pass
    with site_folder(folder) as files, home.db.snapshot():
        pages, total = Site(home, files, plain(title), pictures=pictures), catalogue.count(home)
        pages.add_games(
            progress(catalogue.by_board(home), "Drawing games", total), total, leave_out
        )
        pages.add_lists()
        files.remove_stale()
    for fault in faults:  # only now, or they would run into the progress bar
        click.echo(fault, err=True)
    click.echo(
        f"{counted(total, 'game')}. Files written: {files.written:,}, "
        f"unchanged: {files.unchanged:,}, removed: {files.removed:,}.\n"
        f"Open {(folder / 'index.html').resolve().as_uri()}"
    )
    if not home.settings.club.is_public:
        click.echo("The club is not public, and these pages have no sign-in: give them to members.")
    if faults:
        raise Refusal(f'The site lacks {counted(len(faults), "game")}. "pbm check" says more.')
