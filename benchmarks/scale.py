"""Whether costs stay flat: in a large community, a long game, the worst positions, a cold start.

A mail is timed from its bytes to its composed replies, with both durable commits and no network.
Figures are medians, and the two sides of each comparison take turns.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import cloning, common
from benchmarks.common import Report, command, move_mail, require, stage
from benchmarks.wire import exchange, open_sink
from pbm._mail import expiry
from pbm._mail.format.compose import compose
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.outbound import deliveries, letters, outbox
from pbm._mail.outbound.drafts import notice
from pbm._mail.transport.courier import send_waiting
from pbm._matches import match as matches
from pbm._matches import queries, ratings, rulings
from pbm._matches.actors import Moderator
from pbm._matches.perform import perform
from pbm._reactions import open_home
from pbm._records.model import Event
from pbm._records.text import read_records
from pbm._text import DAY
from pbm.commands._mail.answering import answer
from tests.support.club import tick

ROOT = Path(__file__).parents[1]
#: Each record, with a move that is well spelt but illegal at its end.
WORST = {"tests/boards/vectors/octi-crowded.pbm": "36-99", "seeds/octago-whole-bag.pbm": "1w"}
#: One of the model games is left in play, after OPENING moves.
MODELS, OPENING = 20, 10
SMALLEST = 1000


class Times(defaultdict):
    """Milliseconds, by what was measured."""

    def __init__(self):
        super().__init__(list)

    @contextmanager
    def of(self, *key):
        start = perf_counter()
        yield
        self[key].append(1000 * (perf_counter() - start))

    def median(self, *key):
        return median(self[key])


def send_all(server):
    sent = []
    with server.db.transaction():
        while delivery := outbox.next_due(server, [], []):
            compose(delivery.letter, server.settings.address)
            deliveries.record(server, deliveries.Attempt(delivery, deliveries.Fate.SENT))
            sent.append(delivery.letter)
    return sent


def handle(server, mail, *, refused=False):
    """The text of the first reply."""
    outcome = intake.take(server, read_mail(mail.raw), mail.raw, answer).summary
    sent = send_all(server)
    require(outcome.startswith("refused") == refused, f"{outcome}, for {mail.raw}")
    require(sorted(each.to for each in sent) == sorted(mail.answered), "a reply is missing.")
    return sent[0].text


def require_events(match, count):
    stored = matches.by_id(match.home, match.id).event_count
    require(stored >= count, f"{match.title} has {stored} events, and not {count}.")


def community(home, games):
    """Fill a home. Returns the moves that any of its games in play can go on with."""
    rng = Random(1)
    records = [common.random_game("octex", rng, 1000) for _ in range(MODELS)]
    records.sort(key=lambda record: len(record.events))
    rest = records[-1].events[OPENING:-1]
    del records[-1].events[OPENING:]
    with common.open_home(home) as server:
        common.add_players(server, ["alice", "bob"])
        for record in records:
            match = stage(server, record.setup)
            for event in record.events:
                handle(server, move_mail(record.setup, match.board, event))
        cloning.multiply(server, games)
    return rest


def clock_pass(server):
    tick(server)
    expiry.sweep(server)
    return send_all(server)


def visit(server, match, event, rng, timed):
    """One of each thing that is compared between the sizes."""
    name, games = match.setup.players[0], server.db.value("SELECT max(id) FROM matches")
    mail = move_mail(match.setup, match.board, event)
    with timed("a move"):
        handle(server, mail)
    # Both sizes show a copy of the same model.
    board = matches.FIRST_BOARD + rng.randrange(MODELS) + MODELS * rng.randrange(1, games // MODELS)
    for what, words, sign in (
        ("show", f"octex show {board}", f"Board {board}"),
        ("games", "octex games", "-page=2"),
        ("games USER all", f"octex games {name} all", name),
        ("standings", "octex standings", "-page=2"),
    ):
        mail = command(name, words)
        with timed(what):
            text = handle(server, mail)
        require(sign in text, f'the answer to "{words}" is not whole.')
    overdue = "UPDATE seats SET since = ?, nagged = NULL, alarm = 0 WHERE match_id = ? AND due"
    server.db.run(overdue, -8 * DAY, match.id)
    with timed("a clock pass, one reminder"):
        require(len(clock_pass(server)) == 1, "the reminder was not sent.")
    clock_pass(server)  # the reminder's leaving rang that alarm once more
    with timed("a clock pass, nothing due"):
        require(not clock_pass(server), "an idle clock pass sent mail.")


def sizes(options, folder):
    counts, times, boards = (SMALLEST, options.games), Times(), SMALLEST // MODELS - 1
    with ExitStack() as stack:
        homes = []
        for side, games in enumerate(counts):
            rest = community(folder / f"size{side}", games)
            server = stack.enter_context(common.open_home(folder / f"size{side}"))
            playing = [matches.by_id(server, n) for n in sorted(queries.ids_in_play(server))[1:]]
            homes.append((side, server, playing[:: len(playing) // boards][:boards]))
        for turn, event in enumerate(rest[: options.samples], OPENING + 1):
            for n in range(boards):
                for side, server, playing in homes[:: 1 if n % 2 else -1]:
                    visit(server, playing[n], event, Random(f"{turn} {n}"), partial(times.of, side))
                    require_events(playing[n], turn)
        _, server, _ = homes[1]
        stored = ", ".join(
            f"{server.db.value(f'SELECT count(*) FROM {table}'):,} {table}"
            for table in ("matches", "users", "events", "seen", "mail_log")
        )
        ruling(server)
    report = Report(f"{counts[1]:,} games against {counts[0]:,}, 5% in play. Rows: {stored}.")
    for what in dict.fromkeys(what for _, what in times):
        small, large = times.median(0, what), times.median(1, what)
        report.add(what, large / small, f"times ({large:.2f} / {small:.2f} ms)", under=1.25)
    report.show()


def long_game():
    return common.random_game("octi", Random(1), 300, may_end=False)


def worst_games():
    for path, wrong in WORST.items():
        with (ROOT / path).open("rb") as file:
            yield Path(path).stem, next(read_records(file)), wrong


def before(server, record, number):
    """A board that waits for the record's event of this number, and the mail that plays it."""
    match = stage(server, record.setup, record.events[: number - 1])
    return match, move_mail(record.setup, match.board, record.events[number - 1])


def length(options, folder):
    record, times = long_game(), Times()
    with common.open_home(folder / "length") as server:
        common.add_players(server, record.setup.players)
        for number in (10, 300) * 3 * options.samples:
            match, mail = before(server, record, number)
            with times.of(number):
                handle(server, mail)
            require_events(match, number)
    early, late = times.median(10), times.median(300)
    report = Report("A long game of Octi.")
    report.add("move 300 against 10", late / early, f"times ({late:.2f} / {early:.2f} ms)", under=2)
    report.show()


def worst(options, folder):
    times = Times()
    for name, record, wrong in worst_games():
        setup, last = record.setup, len(record.events)
        players = [f"player{n}" for n in range(len(setup.players))]
        record.setup = setup = replace(setup, players=tuple(players))
        with common.open_home(folder / name) as server:
            common.add_players(server, players)
            for _ in range(options.samples):
                match, mail = before(server, record, last)
                side = record.events[-1].side
                refusal = move_mail(setup, match.board, Event(side, wrong))
                with times.of(f"{name}: an illegal move"):
                    handle(server, refusal._replace(answered=[refusal.sender]), refused=True)
                with times.of(f"{name}: the record's last move"):
                    handle(server, mail)
                require_events(match, last)
                with times.of(f"{name}: show"):
                    handle(server, command(players[0], f"{setup.game.name} show {match.board}"))
                position = matches.by_id(server, match.id).position
                for side in position.to_move:
                    event = Event(side, next(position.game.legal_moves(side)))
                    with times.of(f"{name}: one move more"):
                        handle(server, move_mail(setup, match.board, event))
                    require_events(match, last + 1)
    report = Report("The worst positions: a mail checked, and its replies built.")
    for key in times:
        report.add(*key, times.median(*key), "ms", under=50)
    report.show()


async def starts(options, folder):
    record, times, home = long_game(), Times(), folder / "starts"
    # An installed pbm has its bytecode. Here a first round, which does not count, writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")

    async with open_sink() as sink:
        with common.open_home(home) as server:
            common.add_players(server, record.setup.players)
            for _ in range(1 + options.samples):
                match, mail = before(server, record, 300)
                with common.daemon(home, sink.port) as running:
                    seconds = await exchange(running.port, sink, [[mail]])
                    times["move 300, first after a restart",].append(1000 * seconds)
                require_events(match, 300)
    report = Report("A cold start, with a password to hash. The replies reach a relay.")
    for (what,) in times:
        report.add(what, median(times[what,][1:]), "ms", under=250)
    report.show()


def backlog(options, folder):
    """The courier's cost for a letter, when all that wait are for two addresses."""

    async def drain(count):
        async with open_sink() as sink:
            home = folder / f"backlog{count}"
            with common.open_home(home) as server:
                common.add_players(server, ["alice", "bob"])
            with (home / "pbm.toml").open("a") as settings:
                settings.write(f'[relay]\nhost = "127.0.0.1"\nport = {sink.port}\n')
            mails = [command(name, "") for name in ("alice", "bob") for _ in range(count // 2)]
            with open_home(home, on_loop=True) as server:
                with server.db.transaction():
                    for mail in mails:
                        letters.send(server, mail.sender, notice("News", "Some words. " * 200))
                sink.expect(mails)
                with times.of(count):
                    await send_waiting(server)
                await sink.everything()

    times = Times()
    for count in (1000, 8000) * max(1, options.samples // 3):
        asyncio.run(drain(count))
        shutil.rmtree(folder / f"backlog{count}")
    few, many = times.median(1000) / 1000, times.median(8000) / 8000
    report = Report("A backlog of letters to two addresses, sent to a relay.")
    report.add("8,000 against 1,000", many / few, f"times ({many:.2f} / {few:.2f} ms)", under=1.1)
    report.show()


def ruling(server):
    """How long the write lock is held when the result of the oldest game is changed."""
    times, match = Times(), matches.by_id(server, 1)
    loser = max(match.seats, key=lambda seat: seat.place)
    before = ratings.of_user(server, loser.user_id)
    with times.of("the ruling"):
        perform(match, Moderator("A test."), rulings.Decide([loser.number]))
    rebuild, more = ratings.Rebuild(server, match.game), True
    while more:
        with times.of("a step"):
            more = rebuild.step()
    require(ratings.of_user(server, loser.user_id) != before, "the ratings stayed as they were.")
    report = Report("A ruling on a finished game, in the large community.")
    report.add("the ruling's own transaction", times.median("the ruling"), "ms", under=500)
    report.add("the longest of those that rate afresh", max(times["a step",]), "ms", under=500)
    report.add("all of those", sum(times["a step",]) / 1000, "s")
    report.show()


PARTS = {
    "backlog": backlog,
    "sizes": sizes,
    "length": length,
    "worst": worst,
    "starts": lambda options, folder: asyncio.run(starts(options, folder)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--games", type=int, default=100 * SMALLEST, help="in the large community")
    parser.add_argument("--samples", type=int, default=7, help="more makes steadier figures")
    common.add_folder_option(parser)
    options = parser.parse_args()
    if options.games < SMALLEST or options.samples < 1:
        parser.error(f"a run takes {SMALLEST} games or more, and a sample or more")
    for name in options.only or PARTS:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            PARTS[name](options, Path(folder))


if __name__ == "__main__":
    main()
