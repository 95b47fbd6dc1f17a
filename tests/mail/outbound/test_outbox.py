"""Which letter goes next, and what it costs to find."""

from random import Random

from pbm._mail.outbound import letters, outbox
from pbm._mail.outbound.drafts import Draft
from pbm._mail.outbound.outbox_order import Rank
from pbm._views.blocks import Paragraph
from tests.support.cases import for_each
from tests.support.players import ALICE, BOB

ADDRESSES = (ALICE, BOB, "carol@example.org")
CODE = {"asked": True, "secret": True}


def post(club, address, **kind):
    letters.send(club.home, address, Draft("PBM News", [Paragraph("Hello.")], **kind))


@for_each("seed", range(3))
def test_the_most_pressing_letter_chooses_the_address_and_its_oldest_goes(club, seed):
    rng = Random(seed)
    with club.db.transaction():
        for _ in range(300):
            kind = rng.choice([{}, {}, {"urgent": True}, {"alert": True}, {"bulk": True}, CODE])
            post(club, rng.choice(ADDRESSES), **kind)
            if rng.random() < 0.02:
                outbox.forget(club.home, rng.choice(ADDRESSES))
            busy = rng.sample(ADDRESSES, rng.randrange(3))
            lowest = rng.choice([Rank.BULK, Rank.BULK, Rank.NEWS, Rank.TURN])
            rows = club.db.all("SELECT id, address, urgent FROM outbox ORDER BY id")
            free = [r for r in rows if r["address"] not in busy and r["urgent"] >= lowest]
            found = outbox.next_due(club.home, busy, [], lowest)
            assert bool(found) == bool(free)
            if found:
                address = max(free, key=lambda row: row["urgent"])["address"]
                own = [row for row in free if row["address"] == address]
                out_of_turn = {Rank.ALERT: 1, Rank.BULK: -1}
                assert found.id == max(own, key=lambda r: out_of_turn.get(r["urgent"], 0))["id"]
                outbox.remove(club.home, found)


def test_a_long_queue_for_one_address_costs_no_more_steps_than_a_short_one(club):
    def steps(more):
        taken = []
        with club.db.transaction():
            outbox.forget(club.home, BOB)
            for address in [ALICE] * more + [BOB]:
                post(club, address)
        club.db.conn.set_progress_handler(lambda: taken.append(1), 1)
        for busy in ([], [ALICE], [ALICE, BOB]):
            outbox.next_due(club.home, busy, [])
        club.db.conn.set_progress_handler(None, 1)
        return len(taken)

    steps(1)  # which prepares the statements
    assert steps(2) == steps(200)
