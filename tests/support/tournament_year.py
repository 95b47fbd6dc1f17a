"""A seeded tournament with silent, absent and unreachable members, on the server of `year.py`.

To try many seeds in every format: python -m tests.support.tournament_year FIRST LAST
"""

import logging
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from pbm._accounts import users
from pbm._matches import game_time, queries, turns
from pbm._matches.actors import Player
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from pbm._moderation import tournaments as organising
from pbm._records.setup import game_named
from pbm._text import DAY, HOUR
from pbm._tournaments import terms, tournaments
from pbm._tournaments.terms import Format
from tests.support.returns import report
from tests.support.year import PROMPT, SETTINGS, SILENT, STEP, Year

#: The first goes on a long vacation. The second plays on the web, and their address is dead.
ABSENT, ON_WEB = "away", "webby"
FORMATS = {
    Format.SWISS: {"rounds": 3},
    Format.KNOCKOUT: {},
    Format.ROUND_ROBIN: {},
    Format.LEAGUE: {"seasons": 2, "division": 5},
}
#: Whoever is to make this move resigns instead, so a game takes this many days at most.
_TURNS = 4
_MORE_SETTINGS = 'auto_vacation = true\n[club]\nmoderators = ["mod"]\n'


class Season(Year):
    def __init__(self, folder, seed, kind=Format.SWISS):
        super().__init__(folder, seed)
        for name in (ABSENT, ON_WEB, "mod"):
            self.club.add(name)
        (folder / "pbm.toml").write_text(SETTINGS + _MORE_SETTINGS)
        self._restart()
        self.club.db.run("UPDATE users SET html = 0")
        self.kind, self.letters = kind, defaultdict(list)
        #: The time in which all mail flowed, and from when on it counts after the latest outage.
        self.counted = self.recovered = 0
        #: In that time, when each (player, board, turn) and each round was first and last seen.
        self.waits, self.rounds = {}, {}

    async def _live(self):
        game, options = game_named("octex"), {"forfeittime": 3}
        chosen = terms.choose(game, options, self.kind, None, **FORMATS[self.kind])
        field = self.random.sample([*PROMPT, *SILENT, ABSENT, ON_WEB], 10)
        home, start, leaves = self.club.home, self.now, self.random.randrange(1, 12)
        organising.create(home, "Cup", game, options, chosen, field, start + DAY, quiet=False)
        for step in range(round(120 * DAY / STEP)):
            self.club.now = self.now = self.now + STEP
            self._change_the_weather(calm=step < 8)
            if "daemon" in self.outages:
                self._retry_later()
                continue
            if step >= leaves:
                self.post(self.club.write(ABSENT, "vacation $ME 28"), 0)
                leaves = float("inf")
            if step % 6 == 0:
                self._visit_the_web()
            await self._serve()
            self._note_waits()
            if (cup := tournaments.named(self.club.home, "Cup")).ended:
                break
        self.days = (self.now - start) / DAY
        self.report = organising.details(self.club.home, cup)

    def _visit_the_web(self):
        home = self.club.home
        users.note_heard(home, user := users.named(home, ON_WEB), "web")
        for match in queries.waiting_on(home, user.id):
            move = self._move(match)
            perform(match, Player(user), turns.Resign() if move == "resign" else turns.Move(move))

    def _move(self, match):
        if match.turn >= _TURNS:
            return "resign"
        return self.random.choice(list(match.position.game.legal_moves(match.position.to_move[0])))

    def _note_waits(self):
        home = self.club.home
        if self.outages or not game_time.is_settled(home):
            self.recovered = self.now + DAY * bool(self.outages)  # letters are retried daily
        now = self.counted = self.counted + STEP * (self.now > self.recovered)
        for match in (by_id(home, number) for number in queries.ids_in_play(home)):
            for seat in (seat for seat in match.seats if seat.due):
                self.waits.setdefault((seat.name, match.board, match.turn), [now, now])[1] = now
        cup = tournaments.named(home, "Cup")
        if self.kind is Format.SWISS and cup.started:
            self.rounds.setdefault(cup.told, [now, now])[1] = now

    def read(self, letter):
        name = letter.to.partition("@")[0]
        if name == ON_WEB:
            self.post(report(self.club, letter), 60)
            return
        self.letters[name].append(letter)
        found = re.search(rf"Board (\d+) {name}(?: #(\d+))?", letter.subject)
        if found and name in PROMPT and (turn := (name, *found.groups())) not in self.told:
            self.told.add(turn)
            if not (match := self.club.match(board=int(found[1]))).ended:
                subject = f"octex move {match.board} $ME {self._move(match)}"
                self.post(self.club.write(name, subject), self.random.uniform(1, 21) * HOUR)

    def said_to(self, name):
        return " ".join(" ".join(letter.text for letter in self.letters[name]).split())

    def broken_claims(self):
        """Each claim that did not hold, with what broke it. The times are the invitation's."""
        invitation = re.search(r"for (\d+) days at most.*? (\d+) days longer", self.said_to("mod"))
        most, longer = map(int, invitation.groups())
        allowed = {"mute": most, ABSENT: most, "unknown": most}
        waited = {turn: (last - first) / DAY for turn, (first, last) in self.waits.items()}
        rounds = [(last - first) / DAY for first, last in self.rounds.values()]
        present, withdrawn = {*PROMPT, ON_WEB}, set(self.report["withdrawn"])
        claims = {
            "it ends": not self.report["ended"],
            "nobody holds up a game for longer than was said": {
                turn: days
                for turn, days in waited.items()
                if days > allowed.get(turn[0], most + longer)
            },
            "nor a round": [days for days in rounds if days > _TURNS + most + longer],
            "whoever plays never forfeits": present & {*self.forfeits.values()},
            "and is never withdrawn": present & withdrawn,
            "a dead address is withdrawn": {"unknown"} - withdrawn,
            "the absent player is warned": not re.search(
                "move by|Look at it again by|In any new game of Cup", self.said_to(ABSENT)
            ),
            "the moderator is told": "Cup is held up" not in self.said_to("mod"),
        }
        return {claim: breaches for claim, breaches in claims.items() if breaches}


if __name__ == "__main__":
    logging.getLogger("pbm").setLevel(logging.ERROR)
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        kind = list(FORMATS)[seed % len(FORMATS)]
        with tempfile.TemporaryDirectory() as folder:
            season = Season(Path(folder), seed, kind).run()
        outcome = season.broken_claims() or "all holds"
        print(seed, f"{kind}, {season.days:.0f} days:", outcome, flush=True)
