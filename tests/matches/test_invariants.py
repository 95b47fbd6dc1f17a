"""Random commands from several players, with duplicates, late mail and time passing."""

from random import Random

import pytest

from pbm._matches import queries, ratings
from pbm._matches.match import by_id
from pbm._records.position import position_after
from tests.support.club import password_of

NAMES = ("alice", "bob", "carol", "dave")
GAMES = {"octex": "-size=3", "octago": "-buds=1", "octilite": "", "octrix": "-target=5"}
WORDS = ("propose", "undo", "accept", "accept", "accept", "reject", "swap")


class Crowd:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.sent, self.delayed = [], []
        #: Words sent with a face-down or queued move, by their writer.
        self.whispered = {}

    def matches(self, ids=queries.all_ids):
        return [by_id(self.club.home, each) for each in sorted(ids(self.club.home))]

    def challenge(self, name):
        rng, game = self.rng, self.rng.choice(list(GAMES))
        count = rng.choice([1, 2, 3]) if game in ("octago", "octrix") else 1
        others = rng.sample([other for other in NAMES if other != name], count)
        options = [GAMES[game], rng.choice(["", "-swap", "-publiccomments", "-forfeittime=1"])]
        return self.club.write(name, " ".join([game, "challenge", name, *others, *options]))

    def compose(self):
        rng, club, name = self.rng, self.club, self.rng.choice(NAMES)
        playing = self.matches(queries.ids_in_play)
        if len(playing) < 4:
            return name, self.challenge(name)
        match = rng.choice(playing)
        side = rng.choice(match.position.to_move)
        move = rng.choice(list(match.position.game.legal_moves(side)))
        if rng.random() < 0.6:
            name = match.position.names[side]
        marker = f"whisper{len(self.whispered)}x"
        self.whispered[marker] = name
        board = f"{match.board} $ME"
        if rng.random() < 0.2 and club.everything:
            letter = rng.choice(club.everything[-12:])  # often somebody else's, or stale
            body = f"{rng.choice([move, move, *WORDS])}\n{marker}"
            return name, club.write(
                name, f"Re: {letter.subject}", body, In_Reply_To=letter.message_id
            )
        command = rng.choice(
            [f"move {board} {move}"] * 12
            + [f"move {board} {word}" for word in WORDS]
            + [f"{verb} {board} {move}" for verb in ("queue", "queue", "submit")]
            + [f"confirm {board}", f"subscribe {board}", f"show {match.board}", "showas $ME"]
            + [f"export {match.board}", f"move {match.board} {rng.choice(NAMES)} wrong {move}"]
            + [f"resign {board}"] * (rng.random() < 0.3)
        )
        return name, club.write(name, f"{match.game} {command}", marker)

    def deliver(self, name, raw):
        before = {match.id: match for match in self.matches(queries.ids_in_play)}
        # What each player had already chosen, and so may be played by another's mail.
        waiting = {
            match.id: {seat.name for seat in match.seats if seat.face_down or seat.queue}
            for match in before.values()
        }
        post = self.club.deliver(raw)
        for match in self.matches(lambda _: before):
            for event in match.events()[before[match.id].event_count :]:
                act, *sides = event.text.split() if event.side == "!" else ("", event.side)
                if act != "undo" and sides not in ([], ["*"]):
                    assert match.position.names[sides[0]] in {name, *waiting[match.id]}
        return post

    def check_secrets(self, post):
        sql = (
            "SELECT face_down_comment || coalesce(queue, '') || coalesce(submitted, '') FROM seats"
        )
        hidden = " ".join(self.club.db.column(sql))
        for letter in post:
            assert not any(password_of(name) in letter.text for name in NAMES)
            for marker in (word for word in letter.text.split() if word in self.whispered):
                assert marker not in hidden
            if "face-down move is" in letter.text or "In your queue" in letter.text:
                match_id = int(letter.message_id.split("-")[1])
                match = by_id(self.club.home, match_id)
                (seat,) = [s for s in match.seats if letter.to.startswith(f"{s.name}@")]
                assert ("face-down move is" in letter.text) == bool(seat.face_down)
                assert not seat.face_down or f"move is {seat.face_down}." in letter.text

    def step(self):
        rng, luck = self.rng, self.rng.random()
        if luck < 0.08 and self.sent:
            assert not self.deliver(*rng.choice(self.sent))
        elif luck < 0.11:
            self.check_secrets(self.club.wait(0.4))
        elif luck < 0.12:
            self.club.home.positions.clear()
        elif luck < 0.18:
            self.delayed.append(self.compose())
        else:
            mail = self.delayed.pop(0) if luck < 0.24 and self.delayed else self.compose()
            self.sent.append(mail)
            self.check_secrets(self.deliver(*mail))


@pytest.mark.parametrize("seed", range(4))
def test_invariants_hold(make_club, seed):
    club = make_club(players=NAMES, seed=seed)
    club.db.run("PRAGMA synchronous = OFF")
    crowd = Crowd(club, seed)
    for _ in range(700):
        crowd.step()
    for match in crowd.matches():
        fresh = position_after(match.setup, match.events())
        assert fresh.game.diagram(fresh.view) == match.position.game.diagram(fresh.view)
        assert (fresh.digest, fresh.turn, fresh.result) == (match.digest, match.turn, match.result)
        assert any(seat.due for seat in match.seats) == (not fresh.over)
    rated = club.db.value("SELECT count(*) FROM seats WHERE place NOT NULL")
    assert club.db.value("SELECT sum(won + drawn + lost) FROM ratings") == rated > 4
    table = [tuple(row) for row in club.db.all("SELECT * FROM ratings")]
    for game in GAMES:
        ratings.rebuild(club.home, game)
    assert [tuple(row) for row in club.db.all("SELECT * FROM ratings")] == table
