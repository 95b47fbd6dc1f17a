"""Two servers differ only in alice's secret. All that anyone else can get must be the same.

The commands come from the table of verbs, so a new one is tried here without being listed.
"""

import asyncio
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from pbm._mail.format import tags
from pbm._mail.outbound import outbox
from pbm._pictures.letter_pictures import LetterPictures
from pbm._store.rows import Page
from pbm.commands._mail.table import VERBS
from tests.support import moderating
from tests.support.cli import ANY
from tests.support.club import Post, address_of, password_of
from tests.support.moderator import Moderator
from tests.support.web import SETTINGS, WebBoard

#: These would end the game, and so its secrets, or shut bob out of it.
LEFT_OUT = ("resign", "decline", "signoff", "change", "block", "set", "vacation", "unsubscribe")


class Deal(Random):
    def __init__(self, cards):
        self.cards = cards.split()

    def sample(self, *_):
        return self.cards


class World:
    def __init__(self, club, game, secret):
        self.club, self.game, self.secret, self.mod = club, game, secret, Moderator(club)
        #: All that others have got, what alice has got, and every letter as it was stored.
        self.others, self.own, self.written = [], [], []
        self._collect, club.collect = club.collect, self.collect
        club.home.dice = Deal(secret)

    def collect(self):
        for waiting in outbox.oldest_first(self.club.home, Page(100)):
            self.written.append(waiting.letter)
        post = self._collect()
        for letter in post:
            parts = [part for part in letter.message.walk() if not part.is_multipart()]
            texts = [letter.subject, *(part.get_payload(decode=True).decode() for part in parts)]
            got = self.own if letter.to == address_of("alice") else self.others
            got.append(without_codes("\n".join([letter.to, *texts])))
        return post

    def mail(self, name, words, body=""):
        return self.club.mail(name, f"{self.game} {words}", body)

    def start(self):
        """Up to bob's turn, with carol watching."""
        self.mail("carol", "subscribe all $ME").assert_accepted()
        self.mail("bob", "challenge alice bob -publiccomments").assert_accepted()
        self.club.home.dice = Random(0)  # any further board is dealt alike on both servers
        if self.game == "subhunt":
            self.mail("alice", f"move 101 $ME {self.secret}").assert_accepted()
            self.ask_moderator()
            self.mail("bob", "move 101 $ME a4 b4 c4").assert_accepted()
        self.mail("alice", f"move 101 $ME {FIRST_MOVES[self.game]}", "Good luck").assert_accepted()

    def ask_by_mail(self):
        mine, other = PROBES[self.game]
        for verb in VERBS.values():
            if verb.name.startswith(LEFT_OUT):
                continue
            for name in ("bob", "carol") if "GAME" in verb.usage else ("bob",):
                for words in ways_to_send(verb, name, other):
                    self.club.mail(name, f"{self.game} " * verb.needs_game + words)
            # Even with her password, her view goes to her own address alone.
            if verb.name in ("showas", "queue", "submit", "note", "waiting", "hint"):
                words = ways_to_send(verb, "alice", other)[0]
                self.club.mail("eve", f"{self.game} " * verb.needs_game + words)
        self.mail("bob", "challenge bob carol -from=101#1")
        self.mail("bob", f"queue 101 $ME if {other} then {mine}")

    def ask_by_reply(self):
        _, other = PROBES[self.game]
        names = [verb.name for verb in VERBS.values() if not verb.name.startswith(LEFT_OUT)]
        boards = [name for name in names if "BOARD" in VERBS[name].usage]
        letter = self.mail("bob", "showas $ME 101").to("bob")
        others = [f"{other} I think", "undo", f"choose: {other}", f"choose: {other[0]}"]
        for words in [*names, *(f"{name} {other}" for name in boards), *others]:
            self.club.reply(letter, words)

    def ask_moderator(self):
        game = self.game
        lines = [
            *(f"game show {game} 101", f"game show {game} 101 --json", "game list", "check"),
            *(f"replay {game} 101", f"replay {game} 101 --json", f"export {game} 101", "export"),
            *("user show alice", "mail log", f"game resend {game} 101", "mail outbox"),
        ]
        if game == "hands":
            lines.append("game move hands 101 alice hog --reason test")  # nobody holds it
        for line in lines:
            self._run(line)
        for waiting in self.mod.json("mail outbox"):
            self._run(f"mail show {waiting['id']}")
        self.collect()

    def _run(self, line):
        run = self.mod.run(line, status=ANY)
        assert run.status in (0, 1), run
        self.others.append(without_codes(run.stdout + run.stderr))

    def build_site(self):
        site = self.club.folder.with_suffix(".site")
        self.mod("site", site)
        self.others += [path.read_bytes() for path in sorted(site.rglob("[!.]*.*"))]
        with closing(sqlite3.connect(site / ".pbm-site")) as ledger:
            self.others.append(ledger.execute("SELECT * FROM files ORDER BY name").fetchall())

    def ask_the_web(self):
        """Every page and every way to a position, for everybody."""
        board, (mine, other) = f"{self.game}/101", PROBES[self.game]
        pages = [f"{board}.html", f"{board}.pbm", f"{board}/small.svg", "my", "index.html"]
        with WebBoard(self.club) as web:
            for name in (None, "carol", "bob", "alice"):
                client, got = web.client(name), self.own if name == "alice" else self.others
                answers, state = list(map(client.get, pages)), client.state(board)
                answers.append(client.post(f"{board}/news").assert_ok())
                for event in range(self.club.match(self.game).event_count + 1):
                    for purpose in ("show", "move", "trial"):
                        for way in ({}, {"typed": other}, {"taps": [other]}, {"line": [mine]}):
                            way = way | {"event": str(event), "state": state}
                            answers.append(client.position(purpose, board, **way))
                if name != "alice":
                    answers += [
                        client.act(do, board, line=[other, mine])
                        for do in ("queue", "hint", "review", "undo")
                    ]
                got += [(each.status, re.sub("[0-9a-f]{32}", "", each.text)) for each in answers]

    def ask_the_moderators_pages(self):
        """Carol moderates. She gets every page, and tries what the pages do not offer her."""
        game, (_, other) = f"moderate/games/{self.game}/101", PROBES[self.game]
        with WebBoard(self.club) as web:
            carol = web.client("carol")
            answers = [carol.get(path).assert_ok() for path in (*moderating.PAGES, game)]
            shown = re.search('name="shown" value="(.*?)"', answers[-1].text)[1]
            fields = {"game": self.game, "board": "101", "shown": shown, "words": "To learn it"}
            fields |= {"seat": "bob", "move": other, "turns": "1", "new": "carol", "user": "alice"}
            fields |= {"address": "carol@example.net", "password": password_of("carol")}
            for deed in ("move", "undo", "replace", "address", "password-link"):
                carol.post(f"moderate/do/{deed}", **fields).assert_refused(400, "secret")
            for deed in ("resend", "pause"):
                answers.append(carol.post(f"moderate/do/{deed}", **fields).assert_ok())
            answers += map(carol.get, ("moderate", "moderate/server", "moderate/log"))
        self.others += [re.sub("[0-9a-f]{32}", "", each.text) for each in answers]

    def draw_pictures(self):
        async def draw():
            pictures = LetterPictures(self.club.home)
            for letter in self.written:
                got = self.own if letter.to == address_of("alice") else self.others
                got += (await pictures.of(letter.blocks)).values()
            await pictures.stop()

        asyncio.run(draw())


def without_codes(text):
    """Tokens, references and one-use codes are signed or random, so they always differ."""
    return re.sub(r"\b[0-9a-f]{16}\b", "CODE", tags.blot(text))


def ways_to_send(verb, name, move):
    slots = {"USER": name, "PASSWORD": password_of(name)}
    start = " ".join([verb.name, *(slots.get(slot, "101") for slot in verb.slots)])
    usage = " ".join(verb.rest)
    board = "101" if "BOARD" in usage else ""
    ends = [board, *[f"{board} {move}"] * ("MOVE" in usage), *["alice"] * ("USER" in usage)]
    ends += ["101#1", f"101#1 {move}"] * ("BOARD[#N]" in usage)
    return [f"{start} {end}" for end in ends]


SECRETS = {
    "subhunt": ("d1 e1 f1", "f4 f5 f6"),
    "hands": ("ant yak cod doe", "ant elk cod doe"),
}
FIRST_MOVES = {"subhunt": "a4", "hands": "ant"}
#: A move of bob's that goes alike on both servers, and one that he could learn from by trying it.
PROBES = {"subhunt": ("b2", "e1"), "hands": ("cod", "yak")}


@pytest.fixture(params=SECRETS)
def worlds(request, make_club, mod):
    worlds = [World(make_club(), request.param, secret) for secret in SECRETS[request.param]]
    for world in worlds:
        world.start()
    return worlds


def assert_alike(worlds):
    one, other = worlds
    assert all(world.club.match(world.game).has_secrets for world in worlds)
    for ours, theirs in zip(one.others, other.others, strict=True):
        assert ours == theirs
    assert one.own != other.own, "alice must see her own secret"


@pytest.mark.slow
def test_no_command_tells_a_secret(worlds):
    """Once with the game paused on bob's turn, lest a probe be played, and once on alice's."""
    for world in worlds:
        world.mod.rule(f"pause {world.game} 101")
        world.ask_by_mail()
        world.mod.rule(f"resume {world.game} 101")
        mine, other = PROBES[world.game]
        world.mail("bob", f"submit 101 $ME {other}")
        world.mail("bob", f"move 101 $ME {mine}").assert_accepted()
        world.ask_by_mail()
    assert_alike(worlds)


@pytest.mark.slow
def test_no_reply_tells_a_secret(worlds):
    for world in worlds:
        world.mod.rule(f"pause {world.game} 101")
        world.ask_by_reply()
        world.mod.rule(f"resume {world.game} 101")
        world.mail("bob", f"move 101 $ME {PROBES[world.game][0]}").assert_accepted()
        world.ask_by_reply()
    assert_alike(worlds)


@pytest.mark.slow
def test_no_web_page_or_tap_tells_a_secret(worlds):
    for world in worlds:
        (world.club.folder / "pbm.toml").write_text(SETTINGS)
        world.ask_the_web()
        world.mail("bob", f"move 101 $ME {PROBES[world.game][0]}").assert_accepted()
        world.ask_the_web()
    assert_alike(worlds)


def test_no_page_of_a_moderator_tells_a_secret(worlds):
    for world in worlds:
        (world.club.folder / "pbm.toml").write_text(moderating.SETTINGS.replace("alice", "carol"))
        world.ask_the_moderators_pages()
    assert_alike(worlds)


def test_no_digest_tells_a_secret(worlds):
    for world in worlds:
        club, (mine, other) = world.club, PROBES[world.game]
        for name, mail in (("alice", "daily"), ("bob", "turns"), ("carol", "daily")):
            club.mail(name, f"set $ME mail {mail}").assert_accepted()
        waiting = club.mail("bob", "waiting").only
        club.reply(waiting, f"{world.game} 101 {mine}").assert_accepted()
        club.reply(club.mail("bob", "waiting").only, f"{world.game} 101 {other}")
        club.wait(1, relay=False)
        world.ask_moderator()
        assert any(
            letter.subject == "PBM Waiting" for letter in Post(club.everything).all_to("alice")
        )
    assert_alike(worlds)


@pytest.mark.slow
def test_neither_the_moderator_nor_the_site_nor_a_picture_tells_a_secret(worlds):
    for world in worlds:
        world.mail("bob", f"move 101 $ME {PROBES[world.game][0]}").assert_accepted()
        world.ask_moderator()
        world.mod.rule(f"undo {world.game} 101 1")
        world.mod.rule(f"replace {world.game} 101 bob carol")
        world.club.wait(8)
        world.ask_moderator()
        world.build_site()
        world.draw_pictures()
    assert_alike(worlds)
    if worlds[0].game == "subhunt":
        assert worlds[0].own[-1].startswith(b"\x89PNG") and worlds[0].own[-1] != worlds[1].own[-1]
