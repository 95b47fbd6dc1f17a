"""A letter of every kind. `python -m tests.support.gallery FOLDER` saves them as pages."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pbm._tournaments import tournaments
from pbm.boards._registry import find_game
from pbm.commands._mail.table import VERBS
from tests.reviews.samples import coached
from tests.support.club import NO_CAPS, password_of
from tests.support.games import challenge, play, play_at_random
from tests.support.pages import PaintingClub, buttons_of, page_of, tap

#: As long as a userid may be, in the widest letters.
WIDE = ("Wwwwwwwwwmmmmmmmmmm1", "Wwwwwwwwwmmmmmmmmmm2")
GAMES = ("octex", "octago", "octilite", "octrix")
WORDS = f"Well played! <b>See</b> https://example.org/{'long' * 30}\n\nGrüße 🙂 {'and so on ' * 30}"


def every_kind(folder):
    """By name, with their pictures."""
    settings = NO_CAPS + "[house]\nseconds = 0.01\n"
    club = PaintingClub(folder, settings, players=("alice", "bob", "carol", *WIDE))
    kinds = {}
    for name, letters in _scenes(club):
        assert letters, f"nothing answers {name}"
        kinds[name] = letters[-1]
    painted = club.painted(kinds.values())
    club.db.close()
    return dict(zip(kinds, painted, strict=True))


def _scenes(club):
    yield from _boards(club)
    yield from _talk(club)
    for topic in ["", "tutorial replies", "commands options", "move queue set", *GAMES]:
        yield f"help {topic}".strip(), club.mail("alice", f"help {topic}")
    with club.db.transaction():
        tournaments.create(club.home, "spring", find_game("octex"), {}, 1)
    yield "a tournament", club.mail(WIDE[0], "enter $ME spring")
    # Those that end or change the account come last. A refusal is a kind of letter too.
    last = ("signoff", "change")
    for verb in sorted(VERBS.values(), key=lambda verb: verb.name.startswith(last)):
        example = verb.examples[0].replace("s3cret", password_of("alice"))
        post = club.mail("alice", example.replace("hunter2", password_of("bob")), "list")
        yield verb.name, post or coached(club)  # a hint or a review comes once it is worked out


def _boards(club):
    for game, players, turns in (
        ("octex", ["alice", "bob"], 14),
        ("octi", ["alice", WIDE[0]], 12),
        ("octrix", ["alice", "bob", *WIDE, "-teams"], 5),
        ("octago", ["alice", "bob", *WIDE, "-buds=5"], 50),
    ):
        post = challenge(club, "alice", f"{game} challenge {' '.join(players)}", "Good luck!")
        yield f"{game} first", post.all_to(players[1])
        if game == "octi":
            begun = buttons_of(post.all_to("alice")[-1])[0]
            yield "octi to begin", post.all_to("alice")
            yield "octi choices", tap(club, "alice", begun)
        match = play_at_random(club, game, lambda match, turns=turns: match.turn > turns)
        due = next(seat.name for seat in match.seats if seat.due)
        yield f"{game} late", club.mail(due, f"{game} chat 101 $ME", WORDS).all_to(due)
    yield "all moves", club.mail("carol", "octago show 101")
    yield "a past position", club.mail("carol", "octex show 101#3")
    yield "an offer", club.mail("bob", "octex move 101 $ME propose").all_to("alice")
    yield "waiting boards", club.mail("alice", "waiting")
    yield "a reminder", club.wait(7.1).all_to("alice")
    yield "the end", club.mail(WIDE[0], "octi resign 101 $ME").all_to("alice")
    yield "ratings", club.mail("alice", "octi standings")
    yield "results", club.mail("alice", "octi history")


def _talk(club):
    board = play(club, "alice").to("bob")
    yield "an illegal move", club.reply(board, "z9x/")
    yield "a move among words", club.reply(board, "I will try e7x/ then").all_to("bob")
    yield "a submitted move", club.mail("bob", "octex submit 101 $ME e7x/")
    yield "no command", club.mail("alice", "ocetx chalenge")
    yield "a stranger", club.mail("erin", "hi", "I would like to play")
    yield (
        "an unproved challenge",
        (post := club.mail("alice", "octex challenge frank@example.org", "Hi!")),
    )
    yield "a friend", club.reply(post.only, "yes").all_to("frank")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name, letter in every_kind(Path(scratch) / "club").items():
            Path(sys.argv[1], re.sub(r"\W+", "-", name) + ".html").write_text(page_of(letter))
