"""Unplayed rounds count as in FIDE's rules of 2023, and seats vary."""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from pbm._tournaments.fixtures import Kind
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


def thrice_in_one_seat(paper):
    seats = defaultdict(str)
    for game in paper.pairing.games:
        for seat, entry in enumerate(game.entries):
            seats[entry] += str(seat)
    return [entry for entry, own in seats.items() if any(seat * 3 in own for seat in "0123")]


@for_each(("players", "legs", "boards"), product(range(3, 13), (1, 2), (0, 1, 2, 4)))
def test_nobody_in_a_round_robin_has_one_seat_three_times_running(players, legs, boards):
    paper = Paper("roundrobin", players, rounds=legs, boards=boards, vacation=21)
    for _ in paper.play_out(Random(players)):
        pass
    assert len(paper.pairing.games) == legs * players * (players - 1) // 2
    assert not thrice_in_one_seat(paper)


@for_each("seed", range(20))
def test_a_game_that_waits_for_its_seats_is_played_whoever_comes_or_goes(seed):
    rng, paper = Random(seed), Paper("roundrobin", 6, rounds=2, boards=1 + seed % 3, vacation=21)
    for _ in paper.play_out(rng):
        if rng.random() < 0.2:
            paper.withdrawn ^= {rng.choice(paper.entries)}
        elif rng.random() < 0.05 and len(paper.entries) < 9:
            paper.entries.append(f"p{len(paper.entries)}")
        paper.go_on()
    played = {game.entries for game in paper.pairing.games}
    assert played >= set(permutations(paper.pairing.active, 2))


def test_a_round_robin_that_a_release_began_goes_on_as_it_would_have():
    paper = Paper("roundrobin", 4, rounds=2, boards=2)
    for _ in paper.play_out(Random(0)):
        pass
    games = " ".join("".join(game.entries).replace("p", "") for game in paper.pairing.games)
    assert games == "03 12 01 23 32 31 20 30 21 02 10 13"


def test_a_table_that_a_release_published_stays():
    paper = Paper("swiss", 3, rounds=1, plain_tie_breaks=True)
    paper.end(paper.pairing.in_play[0], (1, 2))
    assert figures(paper)["p2"] == (1, 0, 0)


@pytest.mark.parametrize("sizes", [(2,), (2, 3, 4)], ids=str)
@for_each("players", range(7, 17))
def test_nobody_in_a_swiss_has_one_seat_three_times_running(players, sizes):
    paper = Paper("swiss", players, rounds=4, sizes=sizes)
    for _ in paper.play_out(Random(players)):
        pass
    assert not thrice_in_one_seat(paper)
