"""A seeded year of play, through the real intake, clocks and courier, while things keep failing.

Only the relay's socket is replaced. To try many seeds: python -m tests.support.year FIRST LAST
"""

import asyncio
import logging
import re
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from email.utils import formatdate
from pathlib import Path
from random import Random
from unittest.mock import patch

from aiosmtplib import SMTPDataError, SMTPRecipientRefused

from pbm._chores import do_chores
from pbm._mail import flow
from pbm._mail.outbound import bounces, outbox
from pbm._mail.transport import relay
from pbm._mail.transport.courier import send_waiting
from pbm._matches import game_time, queries
from pbm._matches.match import by_id
from pbm._text import DAY, HOUR
from tests.support.club import Club, address_of, received
from tests.support.returns import not_sent, report

STEP = 3 * HOUR
SETTINGS = """
[relay]
host = "127.0.0.1"
[mail]
pictures = false
[clock]
max_step_minutes = 200
"""
#: These answer each turn mail once, within a day.
PROMPT = ("alice", "bob", "carol", "dave")
#: These move once. The first still gets mail, and the others' addresses die in three ways.
SILENT = ("mute", "unknown", "shunned", "bouncing")
GOOD = (*PROMPT, "mute")
OUTAGES = ("daemon", "relay", "defers", "refuses", "refuses late", "returns", "hourly limit")
_WORDS = "access account blocked denied domain exceeded frozen paused policy recipient see verify"


class _Server(Club):
    def collect(self):
        """The courier does that here."""
        return []


@dataclass
class _OnItsWay:
    raw: bytes
    sent: float
    due: float


class Year:
    def __init__(self, folder, seed):
        self.random = Random(seed)
        self.club = _Server(folder, SETTINGS, (*PROMPT, *SILENT), seed)
        self.club.db.run("UPDATE users SET html = 0")  # which is slow to write
        #: The true time, which the server's clock sometimes leaves.
        self.now = self.club.now
        self.outages, self.incoming, self.room = {}, [], 0
        #: Turns, as (player, board, number): those that came up, and those that a mail told of.
        self.turns, self.told = set(), set()
        self.answering = True
        self.ever_paused, self.silent_boards, self.happened = set(), {}, Counter()
        self._boards = {}

    def run(self):
        async def connect(_):
            if "relay" in self.outages:
                raise relay.Trouble("The relay cannot be reached.")
            return _Connection(self)

        with patch.object(relay, "_connect", connect), self.club.home:
            asyncio.run(self._live())
            self._take_stock()
        self.club.db.close()
        return self

    async def _live(self):
        start = self.now
        arrivals = sorted((self.random.uniform(0, 200), name) for name in SILENT * 2)
        while (day := (self.now - start) / DAY) < 365:
            self.now += STEP
            self.club.now, self.answering = self.now, day < 360
            self._change_the_weather(calm=day > 340)
            if "daemon" in self.outages:
                self._retry_later()
                continue
            if arrivals and arrivals[0][0] < day:
                self._seat_silent_player(arrivals.pop(0)[1])
            self._keep_games_going()
            if self.random.random() < 0.01:
                self._restart()
            if self.random.random() < 0.01:
                self.happened["jump"] += 1
                self.club.now += self.random.choice([-400, -40, 2, 40, 400]) * DAY
                await self._serve()
                self.club.now = self.now
            await self._serve()

    def _change_the_weather(self, calm):
        random = self.random
        if self.outages.get("daemon", (self.now + 1,))[0] <= self.now:
            self._restart()
        self.outages = {kind: it for kind, it in self.outages.items() if it[0] > self.now}
        self.room = random.randint(1, 2)
        if not calm and random.random() < 1 / 50:
            # Each kind has its turn, so that no seed misses one.
            kind = min(random.sample(OUTAGES, len(OUTAGES)), key=self.happened.__getitem__)
            hours = random.choice([3, 6, 6, 20, 50, 50, 9 * 24, 20 * 24 * (random.random() < 0.3)])
            self.outages[kind] = (self.now + max(hours, 3) * HOUR, self.wording())
            self.happened[kind] += 1
        elif not calm and random.random() < 1 / 100:
            self.outages.setdefault("daemon", (self.now + random.choice([1, 2, 3]) * STEP, ""))

    def wording(self):
        status = self.random.choice(["", "5.0.0 ", "5.2.0 ", "5.7.1 ", "5.7.708 ", "5.4.5 "])
        return status + " ".join(self.random.sample(_WORDS.split(), 4))

    def _restart(self):
        self.happened["restart"] += 1
        self.club.restart()
        game_time.interrupt(self.club.home)

    def _retry_later(self):
        """As mail servers do, when ours does not answer."""
        for mail in self.incoming:
            if mail.due <= self.now:
                mail.due = self.now + min(max(self.now - mail.sent, STEP), 6 * HOUR)

    async def _serve(self):
        home = self.club.home
        due = [mail for mail in self.incoming if mail.due <= self.now]
        self.incoming = [mail for mail in self.incoming if mail.due > self.now]
        for mail in due:
            self.club.deliver(mail.raw)
        flow.report_entrance(home, flow.Entrance.LISTENER)
        await do_chores(home)
        for match in (by_id(home, number) for number in queries.ids_in_play(home)):
            self.turns |= {(s.name, match.board, match.turn) for s in match.seats if s.due}
        if outbox.count(home) or flow.relay_trouble(home):
            await send_waiting(home)
        self.ever_paused |= {name for name in GOOD if bounces.is_paused(home, address_of(name))}

    def _start(self, first, second):
        limit = self.random.choice(
            ["-forfeittime=1", "-forfeittime=1", "-forfeittime=5 -nagtime=2"]
        )
        self.club.mail(first, f"octex challenge {first} {second} {limit}")
        return self.club.db.value("SELECT max(board) FROM matches")

    def _keep_games_going(self):
        for pair in (PROMPT[:2], PROMPT[2:]):
            if pair not in self._boards or self.club.match(board=self._boards[pair]).ended:
                self._boards[pair] = self._start(*pair)

    def _seat_silent_player(self, name):
        board = self._start(name, self.random.choice(PROMPT))
        self.club.mail(name, f"octex move {board} $ME e5x/")
        self.silent_boards[board] = name

    def post(self, raw, delay):
        self.incoming.append(_OnItsWay(raw, self.now + delay, self.now + delay))

    def read(self, letter):
        """A letter has reached its player."""
        name = letter.to.partition("@")[0]
        found = re.search(rf"Board (\d+) {name}(?: #(\d+))?", letter.subject)
        if not found or (turn := (name, int(found[1]), int(found[2] or 1))) in self.told:
            return
        self.told.add(turn)
        position = self.club.match(board=turn[1]).position
        if name in PROMPT and self.answering and not position.over:
            move = self.random.choice(list(position.game.legal_moves(position.to_move[0])))
            # Often at the last moment, when an outage does the most harm.
            delay = min(self.random.uniform(0.1, 60), 23.9) * HOUR
            headers = {"In_Reply_To": letter.message_id, "Date": formatdate(self.now + delay)}
            self.post(self.club.write(name, f"Re: {letter.subject}", move, **headers), delay)
        elif name in PROMPT:
            self.club.mail(name, "vacation $ME 10")

    def _take_stock(self):
        rows = self.club.db.all(
            "SELECT board, name FROM events JOIN matches ON matches.id = events.match_id "
            "JOIN seats ON seats.match_id = matches.id AND place > 1 WHERE text LIKE 'forfeit%' "
            "UNION SELECT board, 'void' FROM matches WHERE result = 'void'"
        )
        self.forfeits = dict(map(tuple, rows))
        sql = "SELECT address, outcome FROM mail_log WHERE direction = 'out'"
        self.dropped = [
            (address, outcome)
            for address, outcome in self.club.db.all(sql)
            if address in map(address_of, GOOD) and not outcome.startswith(("sent", "returned"))
        ]

    def broken_claims(self):
        """Each claim that did not hold, with what broke it."""
        expected, forfeits = self.silent_boards.items(), self.forfeits.items()
        untold = {turn for turn in self.turns - self.told if turn[0] in GOOD}
        claims = {
            "a prompt player never forfeits": forfeits - expected,
            "every turn mail arrives": [*untold, *self.dropped],
            "no good address is paused": self.ever_paused,
            "a silent player forfeits": expected - forfeits,
        }
        return {claim: breaches for claim, breaches in claims.items() if breaches}


class _Connection:
    """What the courier's way out uses of an SMTP client."""

    def __init__(self, year):
        self._year, self._outages = year, year.outages

    async def mail(self, sender, timeout):
        """The relay never minds the sender."""

    async def rcpt(self, address):
        self._to, year = address, self._year
        if "defers" in self._outages:
            raise SMTPRecipientRefused(451, "4.3.0 Try again later", address)
        if "refuses" in self._outages:
            raise SMTPRecipientRefused(554, self._outages["refuses"][1], address)
        if "hourly limit" in self._outages and year.room <= 0:
            raise SMTPRecipientRefused(550, self._outages["hourly limit"][1], address)
        if address == address_of("unknown"):
            raise SMTPRecipientRefused(550, "5.1.1 User unknown", address)
        if address == address_of("shunned"):
            raise SMTPRecipientRefused(550, year.wording(), address)

    async def hand_over(self, raw, timeout):
        year, letter = self._year, received(raw)
        if "refuses late" in self._outages:
            raise SMTPDataError(554, self._outages["refuses late"][1])
        year.room -= 1
        if "returns" in self._outages:
            year.post(not_sent(year.club, letter, self._outages["returns"][1]), 60)
        elif self._to == address_of("bouncing"):
            year.post(report(year.club, letter, year.random.choice(["5.1.1", "5.2.2"])), 60)
        else:
            year.read(letter)

    async def quit(self, timeout):
        """There is no socket to part from."""

    def close(self):
        """Nor one to close."""


if __name__ == "__main__":
    logging.getLogger("pbm").setLevel(logging.ERROR)
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as folder:
            year = Year(Path(folder), seed).run()
        print(seed, f"{len(year.turns)} turns:", year.broken_claims() or "all holds", flush=True)
