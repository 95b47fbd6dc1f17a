"""Under `turns` and `daily`, nobody misses a turn, an offer, a warning or anybody's words.

The players act at random, and only by replying to the newest mail that they have about a board.
"""

from random import Random

import pytest

from pbm._matches import clocks, game_time, offers
from pbm._text import DAY, HOUR
from tests.support.readers import boards_in, let_the_house_play, prose, some_move

NAMES = ("alice", "bob", "carol", "dave")
TABLES = {
    "octex": "alice bob",
    "octago": "bob carol dave alice",
    "octrix": "carol alice house",
    "octi": "dave carol",
}
SETTINGS = "[mail]\npictures = false\n[limits]\nmails_per_hour = 0\n"


class Season:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        choices = ["turns", "daily", *rng.choices(["all", "turns", "daily"], k=2)]
        self.mail = dict(zip(NAMES, rng.sample(choices, 4), strict=True))
        #: Each is a reader, some words, and the time by which a mail must have had them.
        self.owed = []
        self.said = []
        for name, choice in self.mail.items():
            club.mail(name, f"set $ME mail {choice}").assert_accepted()
            club.mail(name, "set $ME html off")
        for game, players in TABLES.items():
            subject = f"{game} challenge {players} -forfeittime=4 -nagtime=0"
            club.mail(players.split()[0], subject).assert_accepted()
        let_the_house_play(club, rng)

    def inbox(self, name, since=0):
        return [each for each in self.club.everything[since:] if each.to.startswith(name)]

    def newest_about(self, name, match):
        for letter in reversed(self.inbox(name)):
            if match.title in letter.subject or (match.game, 101) in boards_in(letter):
                return letter
        return None

    def could_know(self, name):
        """Make sure that a player has had their mail: with digests, that takes until morning."""
        if self.mail[name] == "daily":
            self.club.wait(((7 * HOUR - self.club.now) % DAY + HOUR) // HOUR / 24)

    def others(self, match, name):
        return [s.name for s in match.seats if s.is_person and s.name != name and match.is_in(s)]

    def expect(self, readers, words):
        for name in readers:
            delay = DAY + HOUR if self.mail[name] == "daily" else 0
            self.owed.append((name, words, self.club.now + delay, len(self.club.everything)))

    def words_for(self, match, name):
        self.said.append((words := f"remark{len(self.said)}z", self.others(match, name)))
        self.expect(self.others(match, name), words)
        return words

    def step(self):
        club, rng = self.club, self.rng
        if not (playing := [m for m in map(club.match, TABLES) if m.state == "playing"]):
            return
        match = rng.choice(playing)
        name = rng.choice([s.name for s in match.seats if s.is_person and match.is_in(s)])
        deed = rng.choices(["move", "chat", "offer", "switch"], [12, 2, 2, 1])[0]
        if deed == "move":
            self.move(match.game, rng.choice([seat.name for seat in match.seats if seat.due]))
        elif deed == "chat":
            club.mail(name, f"{match.game} chat 101 $ME", self.words_for(match, name))
        elif deed == "switch":
            self.mail[name] = rng.choice(["turns", "daily"])
            club.mail(name, f"set $ME mail {self.mail[name]}").assert_accepted()
        elif match.game != "octrix" and not offers.open_offer(match):
            self.expect(self.others(match, name), f"{name} propose")
            club.mail(name, f"{match.game} move 101 $ME propose").assert_accepted()

    def move(self, game, name):
        """The newest mail must be good for it, or the player was not told of this very turn."""
        self.could_know(name)
        match = self.club.match(game)
        seat = next(seat for seat in match.seats if seat.name == name)
        if not seat.due:  # somebody ran out of time meanwhile
            return
        assert not seat.untold
        letter, text = self.newest_about(name, match), some_move(match, name, self.rng)
        if boards_in(letter):
            text = f"{game} 101 {text}"
        elif game != "octrix" and self.rng.random() < 0.3:
            text += f"\n{self.words_for(match, name)}"
        self.club.reply(letter, text)
        assert self.club.outcome == "done"
        let_the_house_play(self.club, self.rng)

    def check(self):
        now, club = self.club.now, self.club
        for name, words, deadline, since in self.owed:
            if deadline <= now:
                assert any(words in prose(each) for each in self.inbox(name, since)), (name, words)
        self.owed = [each for each in self.owed if each[2] > now]
        for seat in (seat for game in TABLES for seat in club.match(game).seats):
            if seat.due and seat.untold:
                assert self.mail[seat.name] == "daily"
                assert clocks.elapsed(seat, game_time.now(club.home)) == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_missed(make_club, seed):
    club = make_club(SETTINGS, players=NAMES, seed=seed)
    season = Season(club, Random(seed))
    for _ in range(40):
        season.step()
        season.check()
    club.wait(7)  # in which everybody falls silent
    season.check()
    assert season.said and not season.owed
    for words, readers in season.said:
        for name in readers:
            new = [letter.text.partition("Before that:")[0] for letter in season.inbox(name)]
            assert sum(words in text for text in new) == 1
    late = 0
    for match in map(club.match, TABLES):
        for name in filter(NAMES.__contains__, match.position.players):
            club.mail(name, "waiting")
            told = " ".join(map(prose, season.inbox(name)))
            sentences = [each for step in match.position.steps for each in step.news]
            stayed = f"{name} ran out of time." not in sentences or match.position.over
            if stayed and len(match.seats) == 2:
                assert [each for each in sentences if each not in told] == []
            if f"{name} ran out of time." in sentences:
                late += 1
                assert any(f"Nag: {match.title}" in each.subject for each in season.inbox(name))
    assert late
