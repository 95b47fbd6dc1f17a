"""How many mails a game costs under each `mail` preference. Players move at random, by reply."""

import argparse
import tempfile
from pathlib import Path
from random import Random

from benchmarks.common import Report, require
from tests.support.club import Club, address_of
from tests.support.readers import boards_in, let_the_house_play, some_move

TABLES = (
    ("octex", "alice bob"),
    ("octi", "alice bob"),
    ("octago", "alice bob"),
    ("octrix", "alice bob"),
    ("octex", "alice house"),
    ("octago", "alice bob carol dave"),
)
#: A random game that is not over by then is resigned.
MOST_MOVES = 100


def open_club(folder, mail):
    settings = (
        f'[mail]\ndefault = "{mail}"\npictures = false\n'
        "[limits]\nmails_per_hour = 0\n[house]\ngames_per_player = 100\n"
    )
    return Club(Path(tempfile.mkdtemp(dir=folder)), settings, ("alice", "bob", "carol", "dave"))


def newest_to(club, name):
    return next(each for each in reversed(club.everything) if each.to == address_of(name))


def mails_per_move(club, game, players, games, rng):
    """Every mail counts, from the challenge to the result. Moves of the house do not."""
    moves = 0
    for board in range(101, 101 + games):
        club.mail("alice", f"{game} challenge {players}").assert_accepted()
        made = 0
        while not (match := club.match(game, board)).position.over:
            name = next(seat.name for seat in match.seats if seat.due)
            text = some_move(match, name, rng) if made < MOST_MOVES else "resign"
            club.reply(newest_to(club, name), text)
            require(club.outcome == "done", f"a reply in {game} was {club.outcome}")
            made += 1
            let_the_house_play(club, rng)
        moves += made
    return len(club.everything) / moves, moves / games


def mails_per_day(club, games, days, rng):
    """Alice answers each digest in one reply. Bob moves everywhere each day, and renews games."""
    club.mail("bob", "set $ME mail all")
    boards, moves = [], 0
    for _ in range(days):
        boards = [board for board in boards if not club.match(board=board).position.over]
        while len(boards) < games:
            subject = club.mail("bob", "octex challenge alice bob").to("bob").subject
            boards.append(int(subject.split()[3]))
        for digest in club.wait(1).all_to("alice"):
            lines = [
                f"{game} {board} {some_move(club.match(game, board), 'alice', rng)}"
                for game, board in boards_in(digest)
            ]
            club.reply(digest, "\n".join(lines))
            require(club.outcome == "done", f"a reply to a digest was {club.outcome}")
            moves += len(lines)
        for match in (club.match(board=board) for board in boards):
            if match.seats[1].due:
                move = some_move(match, "bob", rng)
                club.mail("bob", f"octex move {match.board} $ME {move}").assert_accepted()
    hers = [each for each in club.everything if each.to == address_of("alice")]
    return len(hers) / days, moves / days, max(len(each.raw) for each in hers) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="of each kind (default: 5)")
    parser.add_argument("--days", type=int, default=14, help="of digests (default: 14)")
    options = parser.parse_args()
    report = Report("Mails for each move of a person")
    with tempfile.TemporaryDirectory() as folder:
        for game, players in TABLES:
            for mail in ("all", "turns"):
                club = open_club(folder, mail)
                each, length = mails_per_move(club, game, players, options.games, Random(0))
                goal = 1.1 if mail == "turns" and players == "alice bob" else None
                measure = f"{game}, {players} ({length:.0f} moves a game), {mail}"
                report.add(measure, each, "mails", under=goal)
        mails, moves, size = mails_per_day(open_club(folder, "daily"), 20, options.days, Random(0))
    report.add("20 games under daily", mails, "mails a day", under=1.001)
    report.add("  moves made by reply", moves, "a day")
    report.add("  the largest digest", size, "kB", under=102)
    report.show()


if __name__ == "__main__":
    main()
