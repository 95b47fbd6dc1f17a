"""Players and a whole game for the daemon's tests."""

from pathlib import Path

from tests.club import Club, address_of, password_of
from tests.daemon.harness import QUICK, mail

ALICE, BOB = address_of("alice"), address_of("bob")

_SEED = Path(__file__).parents[2] / "seeds/octex-whole-game.pbm"
#: The second player wins with the last of these.
MOVES = [line.split()[1] for line in _SEED.read_text().splitlines() if line[:2] in ("O ", "X ")]


def enrol(home, *names):
    club = Club(home, QUICK, names)
    club.db.close()


def move_mail(name, board, move):
    return mail(address_of(name), f"octex move {board} {name} {password_of(name)} {move}")
