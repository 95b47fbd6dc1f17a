"""`pbm demo --web`: a temporary server with games to read and the house to play."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pbm import _web_address
from pbm._accounts import addresses, users
from pbm._accounts.addresses import Trust
from pbm._accounts.users import HOUSE, Mailing
from pbm._archive.importing import importing
from pbm._daemon import run_daemon
from pbm._home import Home
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport import maildir
from pbm._matches import lobby
from pbm._matches.actors import Player
from pbm._matches.perform import perform
from pbm._reactions import open_home
from pbm._records.setup import LEVEL_OPTION, game_named
from pbm._records.text import read_records
from pbm._settings import ClubSettings, HouseSettings, ListenSettings, Settings, WebSettings
from pbm.boards._registry import find_game
from pbm.commands._cli.demo import take_mail, text_of
from pbm.commands._mail import answering
from pbm.commands._mail.comments import without_commands
from pbm.commands._web.server import serving

_GAMES = ("octex", "octago", "octilite", "octrix")
_WELCOME = (
    "A temporary server, which takes no mail. Replay the sample games, or sign in with the "
    "password in your terminal and play the house."
)


def run(listen: str) -> None:
    settings = Settings(
        address="pbm@demo.invalid",
        club=ClubSettings("pbm demo", _WELCOME),
        web=WebSettings(listen),
        listen=ListenSettings(enabled=False),
        house=HouseSettings(games_per_player=50),
    )
    password = secrets.token_hex(4)
    with TemporaryDirectory(prefix="pbm-demo-") as folder:
        with open_home(Path(folder), settings) as home:
            _fill(home, password)
        with open_home(Path(folder), settings, on_loop=True) as home:
            asyncio.run(run_daemon(Receiver(home, answering), [_shown(home, password)]))


def _fill(home: Home, password: str) -> None:
    with importing(home, link=False, rated=False) as batch:
        for seed in sorted(Path(str(files("pbm") / "_seeds")).glob("*.pbm")):
            game = find_game(seed.name.partition("-")[0])
            if not (game and game.__module__.startswith("pbm.boards.")):
                continue  # its library is not installed, or a plugin has its name
            with seed.open("rb") as file:
                for record in read_records(file):
                    batch.add(record)
        with home.db.transaction():
            batch.commit()
    with home.db.transaction():
        guest, friend = (
            users.create(home, n, password, Mailing.TURNS) for n in ("guest", "friend")
        )
        for user in (guest, friend):
            addresses.assign(home, user, {f"{user.name}@example.org": Trust.CONFIRMED})
        players = [guest, users.by_id(home, HOUSE)]
        for name in _GAMES:
            new = lobby.new_match(home, game_named(name), players, {LEVEL_OPTION.name: 1})
            perform(new, Player(guest), lobby.Challenge())


@asynccontextmanager
async def _shown(home: Home, password: str) -> AsyncIterator[None]:
    async with serving(home, without_commands, answering.answer):
        click.secho(f"Open {_web_address.link(home.settings)}", bold=True)
        click.echo(
            f"\nSign in as guest, with the password {password}. The house waits for you.\n"
            "To play a person, sign in as friend in a private window, with the same password.\n"
            "No mail leaves this machine: each one is noted below. Ctrl-C ends it all.\n"
        )
        noting = asyncio.create_task(_note_mail(home.folder / maildir.FOLDER / "new"))
        try:
            yield
        finally:
            noting.cancel()


async def _note_mail(inbox: Path) -> None:
    while True:
        for path in sorted(inbox.glob("*")):
            mail = take_mail(path)
            click.echo(f"Mail to {mail['To']}: {mail['Subject']}")
            if "code" in mail["Subject"]:
                click.echo(f"\n{text_of(mail)}")
        await asyncio.sleep(0.5)
