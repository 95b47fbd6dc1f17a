"""Games by mail and on the web board, against a real `pbm serve` that is killed again and again.

In turn, a kill takes the daemon, its sending process, or both at once.

For a long run: python -m tests.support.kills KILLS [SEED]
"""

import os
import re
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from functools import partial
from http.client import HTTPException
from pathlib import Path
from random import Random

from tests.support.cli import pbm
from tests.support.club import Club, address_of
from tests.support.daemon import Daemon, sender_of
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, CHALLENGE, MOVES, move, mover, played, reply
from tests.support.relay import Relay
from tests.support.waiting import eventually
from tests.support.web import SETTINGS, Client

GAMES_AT_ONCE = 4
MOST_MOVES_BETWEEN_KILLS = 12
WAYS = ("by Subject", "by reply", "on the web")
VICTIMS = ("the daemon", "the sender", "both")
NAMES = ("alice", "bob")


@dataclass
class Letter:
    """What is kept of one, as a long run has too many to keep whole."""

    to: str
    subject: str
    message_id: str


def subject_after(board, moves):
    if moves == 0:
        return f"New Octex Board {board} alice"
    if moves == len(MOVES):
        return f"Octex Board {board}"
    return f"Octex Board {board} {mover(moves + 1)} #{moves + 1}"


class Kills:
    """The seed fixes the way of each move and the moves between kills, but not the threads' pace.

    Each game has a thread for its senders. The main thread kills, reads letters and checks.
    """

    def __init__(self, folder, seed=0):
        Club(folder, SETTINGS, NAMES).db.close()
        self.relay, self.seed = Relay(), seed
        self.counts = Counter()
        self._folder = folder
        self._browsers = {name: Client(0) for name in NAMES}
        #: By board: how many moves were acknowledged, and the last request that was.
        self._acknowledged = {}
        #: By board: how many moves its record had after the latest kill.
        self._found = {}
        #: By address and board, then by Subject, in the order of their first arrival.
        self._letters = defaultdict(dict)
        self._in_flight, self._games = set(), []
        self._up, self._ending = threading.Event(), threading.Event()
        self._challenging, self._counting = threading.Lock(), threading.Lock()

    def run(self, kills, after_each=lambda counts: None):
        """Returns what it counted. It raises at the first promise that is broken."""
        with self.relay, Daemon(self._folder, self.relay, settings=None) as self.daemon:
            try:
                self._play_through(kills, after_each)
                self._check_at_the_end()
            finally:
                (self._folder / "serve.log").write_text(self.daemon.log)
        return self.counts

    def _play_through(self, kills, after_each):
        self._point_browsers()
        self._up.set()
        for name, browser in self._browsers.items():
            browser.sign_in(name).assert_ok()
        random = Random(self.seed)
        with ThreadPoolExecutor(GAMES_AT_ONCE) as threads:
            self._games = [threads.submit(self._keep_playing) for _ in range(GAMES_AT_ONCE)]
            try:
                for number in range(kills):
                    self._wait_for(random.randint(1, MOST_MOVES_BETWEEN_KILLS), random.random())
                    self._kill(VICTIMS[number % len(VICTIMS)])
                    after_each(self.counts)
            finally:
                self._ending.set()
                self._up.set()
        for game in self._games:
            game.result()

    def _wait_for(self, moves, phase):
        # A new sending process is slower to start than a few moves are to play.
        letters = self.counts["letters"]
        self._wait_until(lambda: self.counts["letters"] > letters)
        goal = self.counts["moves"] + moves
        self._wait_until(lambda: self.counts["moves"] >= goal)
        time.sleep(phase / 100)
        self._wait_until(lambda: self._in_flight)

    def _kill(self, victim):
        sender = eventually(lambda: sender_of(self.daemon.process.pid))
        self._count(f"kills of {victim}")
        if victim == "the sender":  # which excuses no request from being answered
            os.kill(sender, signal.SIGKILL)
            self._wait_until(lambda: sender_of(self.daemon.process.pid) not in (None, sender))
            self._count("kills")
            return
        self._up.clear()
        self._count("kills", "restarts")
        if victim == "both":
            os.kill(sender, signal.SIGKILL)
        self.daemon.kill()  # which fails if another of its processes lives on
        self.daemon.start()
        self._point_browsers()
        # Only now, or this process would recover the database in the daemon's place.
        for board, (moves, request) in list(self._acknowledged.items()):
            if self._found.get(board) != len(MOVES):
                self._check_after_a_kill(board, moves, request)
        self._up.set()

    def _check_after_a_kill(self, board, moves, request):
        record = played(self.daemon, board)
        assert record in (MOVES[:moves], MOVES[: moves + 1]), (
            f"board {board} had {moves} moves acknowledged, but its record is {record}"
        )
        self._found[board] = len(record)
        # Few kills fall between a commit and its answer, so act as if the last answer was lost.
        request()
        self._count("requests sent again after their answer")

    def _point_browsers(self):
        for browser in self._browsers.values():
            browser.port = self.daemon.web_port

    def _wait_until(self, check):
        def look():
            self._read_letters()
            for game in self._games:
                if game.done():
                    game.result()
            return check()

        eventually(look, 60)

    def _read_letters(self):
        while self.relay.received:
            received = self.relay.received.pop(0)
            subject = BytesHeaderParser().parsebytes(received.raw)["Subject"]
            board = re.fullmatch(
                r"(?:New )?Octex Board (\d+)(?: (?:alice|bob)(?: #\d+)?)?", subject
            )
            assert board, f"{received.to} got a letter that is no board: {subject}\n{received.text}"
            assert b"image/png" in received.raw, f"{subject} came without its picture"
            letter = Letter(received.to, subject, received.message_id)
            first = self._letters[letter.to, int(board[1])].setdefault(subject, letter)
            assert letter == first, f"{first} came again as {letter.message_id}"
            self._count("letters" if letter is first else "letters repeated")

    def _keep_playing(self):
        while not self._ending.is_set():
            with self._challenging:  # one at a time, so that the board's number is known
                board = 101 + len(self._acknowledged)
                request = partial(self.daemon.send_raw, ALICE, mail(ALICE, CHALLENGE))
                self._insist(request)
                self._acknowledged[board] = 0, request
            self._count("games")
            self._play(board)

    def _play(self, board):
        random = Random(f"{self.seed} {board}")
        for turn in range(1, len(MOVES) + 1):
            way = random.choice(WAYS)
            if self._ending.is_set() or not (request := self._request(way, board, turn)):
                return
            self._insist(partial(self._offer, request, way, board, turn))
            self._acknowledged[board] = turn, request
            self._count("moves", f"moves {way}")

    def _request(self, way, board, turn):
        """A call that sends the very same request each time. None if the run ends first."""
        name, address = mover(turn), address_of(mover(turn))
        if way == "by Subject":
            return partial(self.daemon.send_raw, address, move(turn, board))
        if way == "by reply":
            letters, subject = self._letters[address, board], subject_after(board, turn - 1)
            while subject not in letters:
                if self._ending.wait(0.01):
                    return None
            return partial(self.daemon.send_raw, address, reply(turn, letters[subject]))
        browser, page = self._browsers[name], f"octex/{board}"
        state = self._insist(partial(browser.state, page))
        fields = {"move": MOVES[turn - 1], "state": state, "once": f"{board} {turn}"}
        return lambda: browser.act("move", page, **fields).assert_ok()

    def _offer(self, request, way, board, turn):
        if self._found.get(board) == turn:
            self._count("requests cut off after their commit")
        self._in_flight.add(board)
        try:
            request()
        except (OSError, HTTPException) as error:
            if not isinstance(error, ConnectionRefusedError):
                self._count("requests cut off", f"requests cut off {way}")
            raise
        finally:
            self._in_flight.remove(board)

    def _insist(self, request):
        """Until it is answered. Only a restart of the daemon excuses a failure."""
        while True:
            restarts = self.counts["restarts"]
            self._up.wait()
            try:
                return request()
            except (OSError, HTTPException):
                if restarts == self.counts["restarts"] and self._up.is_set():
                    raise

    def _count(self, *names):
        with self._counting:
            self.counts.update(names)

    def _check_at_the_end(self):
        daemon = self.daemon
        daemon.wait_until_sent()
        self._read_letters()
        boards = daemon.query("SELECT board FROM matches ORDER BY board")
        assert boards == [(board,) for board in self._acknowledged], f"the boards are {boards}"
        for board, (moves, _) in self._acknowledged.items():
            record = played(daemon, board)
            assert record == MOVES[:moves], f"board {board} after {moves} moves is {record}"
            subjects = [subject_after(board, number) for number in range(moves + 1)]
            for address in (ALICE, BOB):
                got = list(self._letters[address, board])
                assert got == subjects, f"after {moves} moves, {address} has {got}"
        for name, browser in self._browsers.items():
            assert browser.is_signed_in, f"{name} was signed out"
        assert daemon.stop() == 0
        assert not (fault := re.search(".*(Traceback|failed).*", daemon.log)), fault[0]
        assert not (
            fault := re.search(".*sending process (?!ended with status -9).*", daemon.log)
        ), fault[0]
        assert daemon.query("PRAGMA integrity_check") == [("ok",)]
        pbm(self._folder, "check")


def _show_progress(counts):
    if counts["kills"] % 50 == 0:
        print(f"{counts['kills']} kills, {counts['moves']} moves", flush=True)


if __name__ == "__main__":
    # Or each start would compile the whole program again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    kills, *seed = map(int, sys.argv[1:])
    home = Path(tempfile.mkdtemp(prefix="pbm-kills-"))
    print(f"If this fails, the home and its serve.log stay in {home}", flush=True)
    for name, number in sorted(Kills(home, *seed).run(kills, _show_progress).items()):
        print(f"{number:7} {name}")
    print("all holds")
    shutil.rmtree(home)
