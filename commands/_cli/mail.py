"""`pbm mail`."""

from pathlib import Path

import click

from pbm._accounts import addresses
from pbm._errors import Refusal
from pbm._mail.outbound.backlog import backlog
from pbm._moderation import impartiality, mail, tracing
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm._text import counted
from pbm._views import text
from pbm.boards import Game
from pbm.commands._cli import shared
from pbm.commands._cli.audience import by_mail, json_option
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import BOARD, GAME, TEXT, chosen_home, confirm, yes_option
from pbm.commands._cli.users import USER


@click.group("mail")
def group() -> None:
    """Trace, retry, drop or announce mail."""


@group.command()
@click.option("--user", type=USER, help="Only mail from and to this player's addresses.")
@click.option("--address", type=TEXT, help="Only addresses with this text in them.")
@click.option("--game", type=GAME)
@click.option("--board", type=BOARD, metavar="BOARD")
@paged
def log(
    page: Page, user: str | None, address: str | None, game: type[Game] | None, board: int | None
) -> list[Report]:
    """Show what became of each mail, in and out, the latest first."""
    return tracing.log(chosen_home(), page, user, address, game.name if game else None, board)


@group.command()
@paged
def outbox(page: Page) -> list[Report]:
    """List the mail that waits to go out."""
    return tracing.outgoing(chosen_home(), page)


@group.command()
@paged
def parked(page: Page) -> list[Report]:
    """List the mail that the server could not handle."""
    return tracing.parked(chosen_home(), page)


@group.command()
@paged
def bouncing(page: Page) -> list[Report]:
    """List the addresses that bounce. Paused ones get no mail."""
    return tracing.bouncing(chosen_home(), page)


@group.command("show")
@click.argument("name", metavar="ID", type=TEXT)
@shared.reveal_option
@json_option
def show_mail(name: str, reveal: bool, as_json: bool) -> None:
    """Show a parked or an outgoing mail."""
    show(tracing.details(chosen_home(), name, reveal), as_json)


@group.command()
@click.argument("names", metavar="[ID...]", type=TEXT, nargs=-1)
@click.option("--outbox", "whole", is_flag=True, help="All that the relay has put off.")
def retry(names: tuple[str, ...], whole: bool) -> None:
    """Run a parked mail again, or try an outgoing one now."""
    from pbm.commands._mail.answering import answer  # the other commands start quicker without

    if not names and not whole:
        raise Refusal("Name the mail to retry, or give --outbox.")
    home = chosen_home()
    for name in names:
        say(f"Mail {name}: {mail.retry(home, name, answer)}")
    if whole:
        say(f"Made {counted(mail.retry_outbox(home), 'mail')} due now.")


@group.command()
@click.argument("names", metavar="ID...", type=TEXT, nargs=-1, required=True)
@yes_option
def drop(names: tuple[str, ...], yes: bool) -> None:
    """Delete parked or outgoing mail."""
    if by_mail() and (why := mail.why_not_drop(chosen_home(), names)):
        raise impartiality.shell_only(why)
    confirm(f"Delete {counted(len(names), 'mail')} for good?", yes)
    mail.drop(chosen_home(), list(names))
    say(f"Dropped {counted(len(names), 'mail')}.")


@group.command()
@click.argument("address", type=TEXT)
def resume(address: str) -> None:
    """Write to a bouncing address again."""
    say(f"Mail goes to {mail.resume(chosen_home(), address)} again.")


@group.command()
@click.argument("subject", type=TEXT)
@click.option("--body", help="The text.")
@click.option(
    "--file",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
    help="A UTF-8 file with the text, or - for standard input.",
)
@yes_option
def announce(subject: str, body: str | None, file: Path | None, yes: bool) -> None:
    """Write to every player."""
    if (body is None) == (file is None):
        raise Refusal("Give the text with either --body or --file.")
    draft = mail.announcement(subject, _read(file) if file else body or "")
    confirm(f"{draft.subject}\n\n{text.render(draft.blocks)}\n\nSend this to every player?", yes)
    written = mail.announce(home := chosen_home(), draft)
    say(f"Wrote {counted(written, 'mail')}. {backlog(home).outlook}".strip())
    if addresses.anyone_has_none(home):
        say('Members with no address find it on "My games".')


def _read(file: Path) -> str:
    try:
        with click.open_file(file, encoding="utf-8-sig") as stream:
            return str(stream.read(2 * mail.MAX_ANNOUNCEMENT))
    except UnicodeError:
        raise Refusal("Save the announcement as UTF-8.") from None
