"""`pbm play`: a game against the house in the terminal, through the real mail commands."""

import asyncio
import sys
from io import UnsupportedOperation
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory

import click

from pbm._accounts import addresses, users
from pbm._accounts.addresses import Trust
from pbm._errors import Refusal
from pbm._home import Home
from pbm._house.driver import do_owed
from pbm._house.levels import LEVELS
from pbm._mail.format import tags
from pbm._mail.format.model import Letter
from pbm._mail.format.typed import typed_mail
from pbm._mail.inbound.receiver import Receiver
from pbm._matches.match import Match, State, by_id
from pbm._reactions import open_home
from pbm._records.setup import Setup, game_named, has_levels, read_options
from pbm._reviews.jobs import AWAITED_JOBS
from pbm._settings import HouseSettings, Limits, Settings
from pbm._views.quote_markers import CLOSING
from pbm.commands._cli.shared import WITH_GAME_OPTIONS
from pbm.commands._mail import answering

_NAME, _ADDRESS = "player", "player@localhost"
_HINT = "Type a move, or: moves, show, hint, help, undo, resign, quit."
_AFTERWARDS = "Type a command from the mail above, or: review, rematch, show, quit."


class _Table:
    def __init__(self, home: Home) -> None:
        self._home, self._receiver = home, Receiver(home, answering)
        self._board_mail: Letter | None = None
        self._match_id = 0
        with home.db.transaction():
            user = users.create(home, _NAME, None)
            addresses.assign(home, user, {_ADDRESS: Trust.CONFIRMED})

    def send(self, subject: str, body: str = "", in_reply_to: str = "") -> None:
        """Send a mail, let the house answer, and print what the player would read."""
        raw = typed_mail(_ADDRESS, self._home.settings.address, subject, body, in_reply_to)
        receipt = asyncio.run(self._receiver.receive(raw, with_letters=True))
        for letter in [*receipt.letters, *do_owed(self._home, AWAITED_JOBS)]:
            click.secho(f"\nSubject: {letter.subject}\n", fg="cyan", bold=True)
            click.echo(tags.remove(letter.text).removesuffix(f"{CLOSING}\n").rstrip())
            only_looks = letter.subject.startswith("PBM") or letter.subject.endswith(" review")
            # A look at an earlier game must not take the player's moves back to it.
            if not only_looks and letter.match_id and letter.match_id >= self._match_id:
                self._board_mail, self._match_id = letter, letter.match_id

    @property
    def match(self) -> Match:
        return by_id(self._home, self._match_id)

    def converse(self) -> None:
        while (line := self._next_line()) is not None:
            game, board, word = self.match.game, self.match.board, line.lower()
            if word == "help":
                self.send(f"{game} help")
            elif word in ("moves", "show"):
                self.send(f"{game} {word} {board}")
            else:
                assert self._board_mail
                self.send(f"Re: {self._board_mail.subject}", line, self._board_mail.message_id)

    def _next_line(self) -> str | None:
        """None to stop. A script's input ends with the game, unless it asks for more."""
        is_over = self.match.state is not State.PLAYING
        script_is_done = is_over and not sys.stdin.isatty()
        if script_is_done and _would_wait():
            return None
        try:
            line: str = click.prompt(f"\n{_AFTERWARDS if is_over else _HINT}\n", prompt_suffix="> ")
        except click.Abort:
            return None
        line = line.strip()
        asks_for_more = line.lower().startswith(("review", "rematch", f"{self.match.game} "))
        if line.lower() in ("quit", "exit", "q") or (script_is_done and not asks_for_more):
            return None
        return line


def _would_wait() -> bool:
    """Whether input is a pipe that is open and empty. Its writer may be waiting for us to end."""
    try:
        return not select([sys.stdin], [], [], 0)[0]
    except UnsupportedOperation:  # input from memory
        return False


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
    After the game you can ask for a review, a rematch or the next level.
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
    with (
        TemporaryDirectory(prefix="pbm-play-") as folder,
        open_home(Path(folder), settings) as home,
    ):
        table = _Table(home)
        table.send(
            " ".join([kind.name, "challenge", *names, *("-" + w for w in setup.option_words)])
        )
        table.converse()
