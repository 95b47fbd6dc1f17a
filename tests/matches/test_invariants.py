"""Random commands and replies of every kind, with duplicates, late mail and time passing."""

import re
from random import Random
from typing import NamedTuple

import pytest

from pbm._mail.outbound.tokens import link_subject
from pbm._matches import queries, ratings
from pbm._matches.match import by_id
from pbm._records.position import position_after
from tests.support.club import Received, password_of

NAMES = ("alice", "bob", "carol", "dave")
GAMES = {"octex": "-size=3", "octago": "-buds=1", "octilite": "", "octrix": "-target=5"}
WORDS = ("propose", "undo", "accept", "accept", "accept", "reject", "swap")
#: Replies that must never play, and among them those whose words nobody else may get.
HEDGED = (
    "{move} {marker}",
    "{move}\nNo wait, scratch that. {marker}",
    "I think {move}, or not. {marker}",
)
IDLE = (*HEDGED, "Good luck {marker}", "chat {marker}", "preview {move}", "moves", "set mail all")


def standing(match):
    return match.position.digest, [seat.face_down for seat in match.seats]


def is_legal(match, name, move):
    position = match.position
    sides = [side for side in position.to_move if position.names[side] == name]
    return any(move in position.game.legal_moves(side) for side in sides)


class Reply(NamedTuple):
    letter: Received
    first_line: str
    idle: bool = False
    #: Words that stand beside a legal move.
    held: str = ""


def board_of(letter):
    return int(letter.message_id.split("-")[1])


class Crowd:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.sent, self.delayed = [], []
        #: Words sent with a face-down or queued move, by their writer.
        self.whispered = {}
        #: By a letter's id, the position of its board when it was sent.
        self.shown = {}
        self.replies, self.played_by = {}, set()

    def matches(self, ids=queries.all_ids):
        return [by_id(self.club.home, each) for each in sorted(ids(self.club.home))]

    def challenge(self, name):
        rng, game = self.rng, self.rng.choice(list(GAMES))
        count = rng.choice([1, 2, 3]) if game in ("octago", "octrix") else 1
        others = rng.sample([other for other in NAMES if other != name], count)
        options = [GAMES[game], rng.choice(["", "-swap", "-publiccomments", "-forfeittime=1"])]
        return self.club.write(name, " ".join([game, "challenge", name, *others, *options]))

    def reply(self, name, reply, body):
        """By each of the ways in which a token comes back."""
        letter, route = reply.letter, self.rng.choice(["id", "References", "quote", "link"])
        subject, headers = f"Re: {letter.subject}", {"In_Reply_To": "<replaced@relay.example>"}
        if route == "id":
            headers = {"In_Reply_To": letter.message_id}
        elif route == "References":
            headers["References"] = f"{letter.message_id} <replaced@relay.example>"
        elif route == "quote":
            body += "\n\n" + re.sub("(?m)^", "> ", letter.text)
        else:
            subject, headers = link_subject(letter.subject, letter.message_id), {}
        raw = self.club.write(name, subject, body, **headers)
        self.replies[raw] = reply, route
        return name, raw

    def chatter(self, name, match, move, marker):
        """A move, words, a command or an answer, in reply to a letter about this board."""
        rng, recent = self.rng, self.club.everything[-60:]
        own = [x for x in recent if x.to.startswith(f"{name}@") and board_of(x) == match.id]
        if not own:
            return name, self.club.write(name, f"{match.game} show {match.board}")
        letter = own[-1] if rng.random() < 0.8 else rng.choice(own)
        if re.search(r"Did you mean|for real", letter.text):
            word = rng.choice(["yes", "yes", "yes", "chat", "no"])
            return self.reply(name, Reply(letter, word, idle=word != "yes"), word)
        if rng.random() < 0.4:
            greeting = "Hello\n" * (len(self.replies) % 2)
            return self.reply(name, Reply(letter, move), f"{greeting}{move}\n{marker}")
        form = rng.choice(IDLE)
        body = form.format(move=move, marker=marker)
        return self.reply(name, Reply(letter, move, True, marker * (form in HEDGED)), body)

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
        if rng.random() < 0.4:
            return self.chatter(name, match, move, marker)
        if rng.random() < 0.2 and club.everything:
            letter = rng.choice(club.everything[-12:])  # often somebody else's, or stale
            line = rng.choice([move, move, *WORDS])
            return self.reply(name, Reply(letter, line), f"{line}\n{marker}")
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
        stood = {match.id: standing(match) for match in before.values()}
        post = self.club.deliver(raw)
        if raw in self.replies:
            self.check_reply(name, *self.replies[raw], before, stood, post)
        for match in self.matches(lambda _: before):
            for event in match.events()[before[match.id].event_count :]:
                act, *sides = event.text.split() if event.side == "!" else ("", event.side)
                if act != "undo" and sides not in ([], ["*"]):
                    assert match.position.names[sides[0]] in {name, *waiting[match.id]}
        return post

    def check_reply(self, name, reply, route, before, stood, post):
        """It changes only its letter's board, as that letter showed it, and only when meant to."""
        letter = reply.letter
        for match in self.matches(lambda _: before):
            if standing(match) == stood[match.id]:
                continue
            assert not reply.idle and letter.to.startswith(f"{name}@")
            assert (match.id, stood[match.id][0]) == (
                board_of(letter),
                self.shown[letter.message_id],
            )
            self.played_by |= {route, reply.first_line}
            if reply.first_line == "yes":
                asked = re.search(r"Did you mean (\S+)\?|To play (\S+) for real", letter.text)
                chosen = [event.text for event in match.events()[before[match.id].event_count :]]
                assert (asked[1] or asked[2]) in [*chosen, *standing(match)[1]]
        match = before.get(board_of(letter))
        if reply.held and match and is_legal(match, name, reply.first_line):
            assert all(each.to.startswith(f"{name}@") for each in post)

    def check_secrets(self, post):
        for letter in post:
            if board_of(letter):
                self.shown[letter.message_id] = by_id(
                    self.club.home, board_of(letter)
                ).position.digest
        sql = (
            "SELECT face_down_comment || coalesce(queue, '') || coalesce(submitted, '') FROM seats"
        )
        hidden = " ".join(self.club.db.column(sql))
        for letter in post:
            assert not any(password_of(name) in letter.text for name in NAMES)
            for marker in (word for word in letter.text.split() if word in self.whispered):
                assert marker not in hidden
            if "face-down move is" in letter.text or "In your queue" in letter.text:
                match = by_id(self.club.home, board_of(letter))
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_invariants_hold(make_club, seed):
    club = make_club(players=NAMES, seed=seed)
    crowd = Crowd(club, seed)
    ways = {"yes", "id", "References", "quote", "link"}
    ended = "SELECT count(*) FROM seats WHERE place NOT NULL"
    for step in range(2000):  # past 700, only until chance has brought every case
        crowd.step()
        if step >= 700 and ways <= crowd.played_by and club.db.value(ended) > 4:
            break
    assert ways <= crowd.played_by
    for match in crowd.matches():
        fresh = position_after(match.setup, match.events())
        assert fresh.game.diagram(fresh.view) == match.position.game.diagram(fresh.view)
        assert (fresh.digest, fresh.turn, fresh.result) == (match.digest, match.turn, match.result)
        assert any(seat.due for seat in match.seats) == (not fresh.over)
    rated = club.db.value(ended)
    assert club.db.value("SELECT sum(won + drawn + lost) FROM ratings") == rated > 4
    table = [tuple(row) for row in club.db.all("SELECT * FROM ratings")]
    for game in GAMES:
        ratings.Rebuild(club.home, game).begin().finish()
    assert [tuple(row) for row in club.db.all("SELECT * FROM ratings")] == table
