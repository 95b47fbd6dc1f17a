"""Unplayed rounds count as in FIDE's rules of 2023, and seats vary."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from pbm._tournaments.fixtures import Kind
from pbm._tournaments.formats.seats import Schedule
from tests.support.cases import for_each
from tests.tournaments.harness import Contest
from tests.tournaments.paper import Paper

SCORES = {(1, 2): (1, 0), (2, 1): (0, 1), (1, 1): (0.5, 0.5)}


def by_fide(paper):
    """Each entry's points, Buchholz and Sonneborn-Berger, worked out on a pairing card."""
    rounds = paper.pairing.last_round
    # For each round: the opponent if there was a game, the score, and whether they turned up.
    cards = {entry: [(None, 0, False)] * rounds for entry in paper.entries}
    for each in paper.fixtures:
        if each.kind is Kind.BYE:
            cards[each.entries[0]][each.round - 1] = (None, 1, True)
            continue
        for own, other, score in zip(
            each.entries, each.entries[::-1], SCORES[each.places], strict=True
        ):
            cards[own][each.round - 1] = (
                None if each.no_show else other,
                score,
                own != each.no_show,
            )
    points = {entry: sum(score for _, score, _ in card) for entry, card in cards.items()}
    adjusted = {
        entry: sum(
            score if any(came for *_, came in card[n:]) else 0.5
            for n, (_, score, _) in enumerate(card)
        )
        for entry, card in cards.items()
    }
    figures = {}
    for entry, card in cards.items():
        met = [(adjusted[other] if other else points[entry], score) for other, score, _ in card]
        figures[entry] = (points[entry], sum(p for p, _ in met), sum(p * s for p, s in met))
    return figures


def figures(paper):
    return {r.name: (r.points, r.buchholz, r.sonneborn_berger) for r in paper.pairing.standings()}


def test_every_outcome_of_a_swiss_of_five_has_fides_table():
    for outcome in product([(1, 2), (2, 1)], repeat=6):
        paper = Paper("swiss", 5, rounds=0)
        for places in outcome:
            paper.end(paper.pairing.in_play[0], places)
        assert figures(paper) == by_fide(paper)


@for_each("seed", range(15))
def test_no_shows_withdrawals_and_late_entries_count_as_fide_says(seed):
    rng, paper = Random(seed), Paper("swiss", 9, rounds=4, vacation=3)
    while games := paper.pairing.in_play:
        game, places, luck = rng.choice(games), rng.choice([*SCORES]), rng.random()
        if luck < 0.25 and 2 in places:
            game = replace(game, no_show=game.entries[places.index(2)])
        if luck < 0.1:
            paper.withdrawn.add(game.entries[0])
        elif luck > 0.93:
            paper.entries.append(f"p{len(paper.entries)}")
        paper.end(game, places)
    assert figures(paper) == by_fide(paper)


def test_a_loss_on_time_without_a_move_is_unplayed_but_a_resignation_is_not(club, mod):
    club.add("dave")
    cup = Contest(club, mod, "alice bob carol dave --format swiss --rounds 1 -forfeittime=1")
    cup.start()
    cup.resign("bob")
    club.wait(1.1)
    opp = {row["name"]: row["buchholz"] for row in cup.report["standings"]}
    assert opp == {"carol": 1, "alice": 0, "dave": 0, "bob": 1}


def test_a_round_robin_changes_seats_to_break_a_run_and_keeps_the_shares_even():
    owed = [("a", "b"), ("b", "c"), ("c", "a")]
    before = [("a", "x"), ("a", "y")]
    schedule = Schedule([], owed)
    assert schedule.take(("a", "b"), before) == ("b", "a")
    assert [schedule.take(game, []) for game in owed[1:]] == [("c", "b"), ("a", "c")]


def test_a_table_that_a_release_published_stays():
    paper = Paper("swiss", 3, rounds=1, plain_tie_breaks=True)
    paper.end(paper.pairing.in_play[0], (1, 2))
    assert figures(paper)["p2"] == (1, 0, 0)


@pytest.mark.parametrize("sizes", [(2,), (2, 3, 4)], ids=str)
@for_each("players", range(7, 17))
def test_nobody_in_a_swiss_has_one_seat_three_times_running(players, sizes):
    paper, seats = Paper("swiss", players, rounds=4, sizes=sizes), defaultdict(str)
    for _ in paper.play_out(Random(players)):
        pass
    for game in paper.pairing.games:
        for seat, entry in enumerate(game.entries):
            seats[entry] += str(seat)
    assert not [own for own in seats.values() for seat in "0123" if seat * 3 in own]
