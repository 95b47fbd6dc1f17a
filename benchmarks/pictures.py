"""The size of board mails as they are sent, and the processor time of their pictures.

Each game is played again by reply, on a server with a web board, and every player gets every
board. The sizes are of the largest mail of all, and of the largest in the last quarter of the game
with its parts. The time is the median of that quarter.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import common
from pbm._mail.format.compose import compose
from pbm._mail.outbound import outbox
from pbm._matches.match import by_id
from pbm._pictures.worker import draw
from pbm._records.text import read_records
from pbm._store.rows import Page
from pbm._views.blocks import Picture, walk
from pbm._views.positions import read_picture_name
from pbm.boards import CHANCE
from tests.support.club import NO_CAPS, Club, received

SEEDS = Path(__file__).parent.parent / "seeds"
#: The seeds of these games have small boards, or are short. So many moves are played at random.
RANDOM = {"chess-random": 120, "go-random": 250, "hex-random": 70, "octex-random": 30}
RANDOM |= {"octago-random": 110}  # with its draws
GAMES = sorted([*(path.stem for path in SEEDS.glob("*-whole-*.pbm")), *RANDOM])
#: Each button repeats the address, so it has the length of a real one.
SETTINGS = f"""
address = "riverside.games@example.org"
{NO_CAPS}
[club]
name = "Riverside Games Club"
[web]
url = "https://games.example.org"
"""


class Sent(NamedTuple):
    #: How many events the record had.
    events: int
    raw: bytes
    drawing_seconds: float


class DrawingClub(Club):
    """Its letters leave with their pictures, which are drawn in this process."""

    def collect(self):
        self.sent = [self._sent(each.letter) for each in outbox.oldest_first(self.home, Page(100))]
        return super().collect()

    def _sent(self, letter):
        (picture,) = [block for block in walk(letter.blocks) if isinstance(block, Picture)]
        match = by_id(self.home, letter.match_id)
        count, viewer, laid = read_picture_name(picture.name)
        events = [(event.side, event.text) for event in match.true_events()[:count]]
        start = time.process_time()
        png = draw(match.id, match.setup, events, viewer, laid)
        seconds, settings = time.process_time() - start, self.home.settings
        raw = compose(letter, settings.address, {picture: png}, name=settings.club.name)
        return Sent(count, raw, seconds)


def record_of(name):
    if name in RANDOM:
        return common.random_game(name.partition("-")[0], Random(1), RANDOM[name], may_end=False)
    with (SEEDS / f"{name}.pbm").open("rb") as file:
        (record,) = read_records(file)
    return record


def mails_of(record, folder, moves):
    """The board mails that these moves of the record cause. Each has a board of its own."""
    club = DrawingClub(folder, SETTINGS, record.setup.players)
    with club.home:
        for at in [at for at, event in enumerate(record.events) if event.side != CHANCE][moves]:
            match = common.stage(club.home, record.setup, record.events[:at])
            event = record.events[at]
            name = match.position.names[event.side]
            club.mail(name, f"{match.game} move {match.board} $ME {event.text}").assert_accepted()
            yield from club.sent


def parts_of(raw):
    """The bytes of the text, the HTML and the picture, in their transfer encodings."""
    parts = received(raw).message.walk()
    return [len(part.as_bytes()) for part in parts if not part.is_multipart()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, help=f"of {', '.join(GAMES)}")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth move")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="for each largest late mail")
    options = parser.parse_args()
    titles = ("most kB", "late kB", "text", "HTML", "picture", "drawn ms")
    print(f"{'':22}" + "".join(f"{title:>9}" for title in titles))
    for name in options.games:
        record = record_of(name)
        with tempfile.TemporaryDirectory() as folder:
            mails = list(mails_of(record, Path(folder), slice(None, None, -options.every)))
        late = [mail for mail in mails if mail.events >= 0.75 * len(record.events)]
        largest = max((mail.raw for mail in late), key=len)
        sizes = [max(len(mail.raw) for mail in mails), len(largest), *parts_of(largest)]
        drawing = 1000 * median(mail.drawing_seconds for mail in late)
        columns = "".join(f"{size / 1000:9.1f}" for size in sizes)
        print(f"{name:22}{columns}{drawing:9.0f}", flush=True)
        if options.save:
            options.save.mkdir(exist_ok=True)
            (options.save / f"{name}.eml").write_bytes(largest)


if __name__ == "__main__":
    main()
