"""A season of each format for 24 members, from its announcement to its last game.

Each has a withdrawal, a forfeit, a ruling that changes a result, and a restart. The test keeps its
own book of results, and holds the server's tables to it.
"""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from pbm._accounts import addresses, users
from pbm._matches import queries, rulings
from pbm._matches.actors import Moderator
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from tests.support.club import address_of
from tests.support.games import legal
from tests.support.readers import prose
from tests.tournaments.harness import Contest

NAMES = [f"member{n:02}" for n in range(24)]
CLOCK = "-forfeittime=2 -nagtime=1"

pytestmark = pytest.mark.slow


class Season(Contest):
    def __init__(self, club, mod, words, game="octex"):
        with club.db.transaction():
            for name in NAMES:  # with no password, which is slow to hash: they only ever reply
                user = users.create(club.home, name, None)
                addresses.assign(club.home, user, {address_of(name): "confirmed"})
        super().__init__(club, mod, f"{words} {CLOCK}", game)
        self.rng, self.lost, self.drawn, self.most_boards = Random(17), {}, set(), 0
        #: Each player's latest mail, by its board.
        self.mails, self._read = {}, 0
        for name in NAMES:
            assert "You are entered" in club.reply(self.invitations.to(name), "enter").to(name).text
        self.start()

    def matches(self):
        found = [by_id(self.club.home, id) for id in queries.ids_in_play(self.club.home)]
        load = Counter(seat.name for match in found for seat in match.seats)
        self.most_boards = max([self.most_boards, *load.values()])
        return sorted(found, key=lambda match: match.board)

    def reply(self, name, board, words):
        """To the player's latest mail of that board."""
        for letter in self.club.everything[self._read :]:
            number = letter.subject.partition("Board ")[2].split()[:1]
            self.mails[letter.to.partition("@")[0], *map(int, number)] = letter
        self._read = len(self.club.everything)
        letter = self.mails[(name, board) if board else (name,)]
        return self.club.reply(letter, words)

    def move(self, match):
        """Where all are to move at once, the last does not."""
        due = [seat.name for seat in match.seats if seat.due]
        for name in due[:-1] or due:
            move = legal(self.club, name, self.game, match.board)
            self.reply(name, match.board, move).assert_accepted()

    def end(self, match):
        names = [seat.name for seat in match.seats if match.is_in(seat)]
        if self.rng.random() < 0.1:
            for name, word in zip(names, ["propose", *["accept"] * 3], strict=False):
                self.reply(name, match.board, word).assert_accepted()
            self.drawn.add(match.board)
            return
        self.rng.shuffle(names)
        while not self.club.match(self.game, match.board).ended:
            self.reply(names[-1], match.board, "resign").assert_accepted()
            self.lost.setdefault(match.board, []).append(names.pop())

    def play(self, games=10_000):
        for _ in range(games):
            if not (matches := self.matches()):
                return
            self.end(self.rng.choice(matches))

    def to_each(self, matches, ruling):
        with self.club.db.transaction():
            for match in matches:
                perform(by_id(self.club.home, match.id), Moderator("to let time pass"), ruling)

    def mishaps(self):
        """Returns who has withdrawn. Other games are paused while one player runs out of time."""
        slow, *others = self.matches()
        self.move(slow)
        (late, *_) = (s.name for s in self.club.match(self.game, slow.board).seats if s.due)
        self.to_each(others, rulings.Pause())
        while not (slow := self.club.match(self.game, slow.board)).ended:
            self.club.wait(0.5)
        self.to_each(others, rulings.Resume())
        assert "forfeit" in [event.act for event in slow.events()]
        self.lost[slow.board] = [late]

        self.club.collect()
        self.club.restart()
        self.end(ruled := self.club.match(self.game, others[0].board))
        winner = self.lost.get(ruled.board, [ruled.seats[0].name])[0]
        self.mod.rule(f"rule {self.game} {ruled.board} {winner}")
        self.drawn.discard(ruled.board)
        (game,) = self.games(board=ruled.board)
        beaten = (entry for entry in game["players"] if winner not in entry)
        self.lost[ruled.board] = "+".join(beaten).split("+")
        self.overruled = ruled.board, winner

        leaver = self.matches()[-1].seats[0].name
        assert "You have withdrawn" in self.reply(leaver, 0, "withdraw cup").to(leaver).text
        self.last_for_leaver = self.matches()[-1].board
        return leaver

    def check_the_end(self, leaver):
        report = self.report
        assert report["stage"] == "finished" and not self.matches()
        later = [game for game in self.games() if game["board"] > self.last_for_leaver]
        assert not [game for game in later if leaver in "+".join(game["players"])]
        last = [prose(letter) for letter in self.club.everything if "It is over" in letter.text]
        assert len(last) == 23 and all(report["winners"][0] in text for text in last)
        self.mod("check")  # which fails on any fault
        return report

    def points(self, report, **wanted):
        """By the test's own book, for games of two sides."""
        points = Counter()
        for each in report["pairings"]:
            if wanted.items() <= each.items() and each["kind"] in ("bye", "walkover"):
                points[each["players"][0]] += 1
            elif wanted.items() <= each.items() and each["kind"] == "game":
                for name in each["players"]:
                    won = set(name.split("+")).isdisjoint(self.lost.get(each["board"], ()))
                    points[name] += 0.5 if each["board"] in self.drawn else won
        return points


def table(report):
    return Counter({row["name"]: row["points"] for row in report["standings"]})


def meetings(pairings):
    return Counter(frozenset(two) for each in pairings for two in combinations(each["players"], 2))


@pytest.fixture
def club(make_club):
    return make_club(players=())


def test_a_round_robin(club, mod):
    season = Season(club, mod, "--format roundrobin --boards 2")
    season.play(100)
    leaver = season.mishaps()
    season.play()
    report = season.check_the_end(leaver)
    assert season.most_boards == 2
    assert meetings(report["pairings"]) == dict.fromkeys(map(frozenset, combinations(NAMES, 2)), 1)
    assert table(report) == season.points(report) and table(report).total() == 276


def test_a_swiss(club, mod):
    season = Season(club, mod, "--format swiss")
    season.play(14)
    leaver = season.mishaps()
    season.play()
    report = season.check_the_end(leaver)
    assert report["rounds"] == 5 and season.most_boards == 1
    assert list(meetings(report["pairings"]).values()) == [1] * (2 * 12 + 3 * 11)
    byes = [each["players"][0] for each in report["pairings"] if each["kind"] == "bye"]
    assert len(set(byes)) == len(byes) == 3
    assert table(report) == season.points(report)


def test_a_knockout(club, mod):
    season = Season(club, mod, "--format knockout")
    season.play(2)
    leaver = season.mishaps()
    season.play()
    report = season.check_the_end(leaver)
    (champion,) = report["winners"]
    for game in season.games():
        later = [each for each in report["pairings"] if each["round"] > game["round"]]
        on = {champion, *(name for each in later for name in each["players"])}
        assert on.isdisjoint(season.lost.get(game["board"], ()))
    board, winner = season.overruled
    (ruled,) = season.games(board=board)
    assert any(winner in each["players"] for each in season.games(round=ruled["round"] + 1))
    assert report["standings"][0]["name"] == champion and season.most_boards == 1


def test_a_ladder(club, mod):
    season, challenges = Season(club, mod, "--format ladder"), {}
    assert season.order == NAMES

    def challenge():
        order = season.order
        for rung in range(season.rng.randrange(1, 4), len(order), 3):
            name, rival = order[rung], order[max(0, rung - season.rng.randint(1, 3))]
            if (
                "You have challenged"
                in season.reply(name, 0, f"climb {rival}").all_to(name)[-1].text
            ):
                challenges[season.matches()[-1].board] = name, rival

    for month in range(5):
        challenge()
        if month == 2:
            leaver = season.mishaps()
        season.play()
        club.now += 8 * 86400
    challenge()
    mod("tournament finish cup")
    season.play()
    season.check_the_end(leaver)
    rungs = list(NAMES)
    for board, (loser,) in season.lost.items():  # in the order in which they ended
        (winner,) = set(challenges[board]) - {loser}
        if rungs.index(winner) > rungs.index(loser):
            rungs.remove(winner)
            rungs.insert(rungs.index(loser), winner)
    assert len(challenges) > 30 and rungs != NAMES
    assert season.order == [name for name in rungs if name != leaver]


def test_a_league(club, mod):
    season = Season(club, mod, "--format league --seasons 2 --rest 3 --boards 1")
    season.play(20)
    leaver = season.mishaps()
    season.play()
    first = season.report
    assert first["stage"] == "in play" and table(first) == season.points(first)
    order = [row["name"] for row in first["standings"]]
    assert "Season 2, the last, is under way" in prose(club.wait(3.1).all_to(order[0])[-1])
    season.play()
    report = season.check_the_end(leaver)
    for edge in (6, 12, 18):
        order[edge - 2 : edge + 2] = order[edge : edge + 2] + order[edge - 2 : edge]
    rosters = [each["players"] for each in report["pairings"] if each["kind"] == "roster"]
    assert [len(roster) for roster in rosters] == [6] * 7 + [5]
    assert [name for roster in rosters[4:] for name in roster] == [n for n in order if n != leaver]
    assert table(report) == season.points(report, season=2)


def test_tables_of_four(club, mod):
    season = Season(club, mod, "--format swiss --table 4 --rounds 3", "octago")
    season.play(1)
    leaver = season.mishaps()
    season.play()
    report = season.check_the_end(leaver)
    assert Counter(len(game["players"]) for game in season.games()) == {4: 16, 3: 2}
    assert set(meetings(season.games()).values()) == {1}
    assert table(report).total() == pytest.approx((24 + 23 + 23) / 2)


def test_partners(club, mod):
    season = Season(club, mod, "--format swiss --rounds 3 -teams", "octrix")
    season.play(1)
    leaver = season.mishaps()
    season.play()
    report = season.check_the_end(leaver)
    pairs = {"+".join(NAMES[n : n + 2]) for n in range(0, 24, 2)}
    assert {entry for game in season.games() for entry in game["players"]} == pairs
    assert list(meetings(season.games()).values()) == [1] * (6 + 5 + 5)
    assert table(report) == season.points(report)
