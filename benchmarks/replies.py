"""Games as people play them, for `throughput`: a challenge, and then each move by reply."""

import re
from binascii import a2b_qp, b2a_qp
from collections import deque
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from benchmarks import common
from benchmarks.common import PASSWORD, address_of
from pbm._records.position import position_after
from tests.support.mails import ADDRESS, mail

_TEXT_PART = re.compile(rb"Content-Type: text/plain(.*?)\r\n\r\n", re.DOTALL)


class Reply(NamedTuple):
    """It can be written only once the letter that it answers has come."""

    sender: str
    move: str
    answered: tuple[str, ...]

    def written(self, letter):
        """In plain text, with the move on top and the whole letter quoted below."""

        def header(name):
            return re.search(rb"^%b: ([^\r]*)" % name, letter, re.MULTILINE)[1].decode()

        part = _TEXT_PART.search(letter)
        text = letter[part.end() : letter.index(b"\r\n--=_", part.end())]
        text = a2b_qp(text) if b"quoted-printable" in part[1] else text
        quote = "> " + text.decode().replace("\r\n", "\n> ")
        body = f"{self.move}\n\nOn Monday, pbm <{ADDRESS}> wrote:\n{quote}"
        raw = mail(
            self.sender,
            f"Re: {header(b'Subject')}",
            b2a_qp(body.encode()).decode().replace("\n.", "\n=2E"),  # a dot would need doubling
            In_Reply_To=header(b"Message-ID"),
            Content_Type="text/plain; charset=utf-8",
            Content_Transfer_Encoding="quoted-printable",
        )
        return common.Mail(self.sender, ADDRESS, raw, self.answered)


def settings(pairs):
    return [common.command(n, f"set {n} {PASSWORD} mail turns") for pair in pairs for n in pair]


def games(game, pairs, count):
    """So many mails, in which the pairs take turns."""
    rng = Random(1)
    records = [common.random_game(game, rng, 80) for _ in range(50)]
    scripts = cycle([(each.events, position_after(each.setup, each.events)) for each in records])

    def of_pair(pair):
        both = tuple(map(address_of, pair))
        for events, last in scripts:
            yield common.command(pair[0], f"{game} challenge {' '.join(pair)}", pair)
            seats = [last.sides.index(event.side) for event in events]
            for event, seat, following in zip(events, seats, [*seats[1:], None], strict=True):
                if following is not None:
                    yield Reply(both[seat], event.text, (both[following],))
                else:
                    yield Reply(both[seat], event.text if last.over else "resign", both)

    return deque(map(next, islice(cycle([of_pair(pair) for pair in pairs]), count)))
