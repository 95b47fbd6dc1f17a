"""`pbm play`: a game against the house in the terminal, through the real mail commands."""

import asyncio
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pbm._accounts import addresses, users
from pbm._accounts.addresses import Trust
from pbm._errors import Refusal
from pbm._home import Home
from pbm._house.driver import play_owed
from pbm._house.levels import LEVELS
from pbm._mail.format import tags
from pbm._mail.format.model import Letter
from pbm._mail.format.typed import typed_mail
from pbm._mail.inbound.desk import Desk
from pbm._matches.match import FIRST_BOARD, State, on_board
from pbm._reactions import open_home
from pbm._records.setup import Setup, game_named, has_levels, read_options
from pbm._reviews.driver import coach_owed
from pbm._settings import HouseSettings, Limits, Settings
from pbm._views.landmarks import CLOSING
from pbm.commands._cli.shared import WITH_GAME_OPTIONS
from pbm.commands._mail import answering

_NAME, _ADDRESS = "player", "player@localhost"
_HINT = "Type a move, or: moves, show, hint, help, undo, resign, quit."


class _Table:
    def __init__(self, home: Home) -> None:
        self._home, self._desk = home, Desk(home, answering)
        self.board_mail: Letter | None = None
        with home.db.transaction():
            user = users.create(home, _NAME, secrets.token_hex())
            addresses.assign(home, user, {_ADDRESS: Trust.CONFIRMED})

    def send(self, subject: str, body: str = "", in_reply_to: str = "") -> None:
        """Send a mail, let the house answer, and print what the player would read."""
        raw = typed_mail(_ADDRESS, self._home.settings.address, subject, body, in_reply_to)
        receipt = asyncio.run(self._desk.receive(raw, with_letters=True))
        for letter in [*receipt.letters, *play_owed(self._home), *coach_owed(self._home)]:
            click.secho(f"\nSubject: {letter.subject}\n", fg="cyan", bold=True)
            click.echo(tags.remove(letter.text).removesuffix(f"{CLOSING}\n").rstrip())
            if not letter.subject.startswith("PBM"):
                self.board_mail = letter

    def reply(self, line: str) -> None:
        assert self.board_mail
        self.send(f"Re: {self.board_mail.subject}", line, self.board_mail.message_id)


@click.command(context_settings=WITH_GAME_OPTIONS)
@click.argument("game")
@click.argument("options", nargs=-1, metavar="[-OPTION]...")
@click.option("--players", type=click.IntRange(2, 9), help="Seats; the house takes the others.")
@click.option("--second", is_flag=True, help="Let the house move first.")
@click.option(
    "--level",
    type=click.IntRange(min(LEVELS), max(LEVELS)),
    help="The house's level, from gentle to its best. The same as -house=N.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 60),
    default=HouseSettings.seconds,
    show_default=True,
    help="How long the house thinks, if it has no level.",
)
def play(
    game: str,
    options: tuple[str],
    players: int | None,
    second: bool,
    level: int | None,
    seconds: float,
) -> None:
    """Play GAME against the house. What you type is sent as a reply to the last board mail.

    It needs no set-up and saves nothing. Options are those of a challenge, such as -size=3.
    """
    kind = game_named(game)
    if level and not has_levels(kind):
        raise Refusal(f"{kind.title} has its own option -house, so the house has no levels in it.")
    chosen = read_options(kind, [*options, f"-house={level}"] if level else options)
    names = [users.HOUSE_NAME] * (
        (players or (4 if "teams" in chosen else kind.player_counts[0])) - 1
    )
    names.insert(second, _NAME)
    setup = Setup(kind, tuple(names), chosen, kind.rules_version)
    setup.start()
    settings = Settings(limits=Limits(mails_per_hour=0), house=HouseSettings(seconds))
    questions = {"help": "help", "moves": f"moves {FIRST_BOARD}", "show": f"show {FIRST_BOARD}"}
    with (
        TemporaryDirectory(prefix="pbm-play-") as folder,
        open_home(Path(folder), settings) as home,
    ):
        table = _Table(home)
        table.send(
            " ".join([kind.name, "challenge", *names, *("-" + w for w in setup.option_words)])
        )
        while on_board(home, kind, FIRST_BOARD).state is State.PLAYING:
            try:
                line = click.prompt(f"\n{_HINT}\n", prompt_suffix="> ").strip()
            except click.Abort:
                break
            if line.lower() in ("quit", "exit", "q"):
                break
            if question := questions.get(line.lower()):
                table.send(f"{kind.name} {question}")
            else:
                table.reply(line)
