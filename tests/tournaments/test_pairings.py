"""Each format's rules, for fields of many sizes and results at random."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from pbm._errors import Refusal
from pbm._text import DAY
from pbm._tournaments.fixtures import Kind
from tests.support.cases import for_each
from tests.tournaments.paper import Paper, any_places, by_seed

TABLES = [(2, 3), (2, 3, 4)]


def meetings(games):
    return Counter(frozenset(two) for game in games for two in combinations(game.entries, 2))


def leads(games):
    lead = Counter(game.entries[0] for game in games)
    lead.subtract(game.entries[1] for game in games)
    return lead


def byes(paper):
    return Counter(e for f in paper.fixtures if f.kind is Kind.BYE for e in f.entries)


@for_each("players", range(2, 14))
def test_a_round_robin_has_every_game_and_few_at_a_time(players):
    rng = Random(players)
    legs, boards = rng.choice([1, 2]), rng.randint(1, 4)
    paper = Paper("roundrobin", players, rounds=legs, boards=boards)
    assert len(paper.pairing.in_play) >= min(boards, players - 1) * (players // 2)
    for _ in paper.play_out(rng):
        assert max(paper.pairing.load().values()) <= boards
        assert max(meetings(paper.pairing.in_play).values()) == 1
    games = paper.pairing.games
    assert meetings(games) == {frozenset(two): legs for two in combinations(paper.entries, 2)}
    assert len({game.entries for game in games}) == len(games)
    assert max(map(abs, leads(games).values())) <= 2 - legs
    assert sum(row.points for row in paper.pairing.standings()) == sum(
        bool(g.places) for g in games
    )


@for_each("seed", range(12))
def test_whoever_comes_or_goes_those_who_stay_have_a_result_against_everyone(seed):
    rng = Random(seed)
    paper = Paper("roundrobin", 7, boards=2)
    for _ in paper.play_out(rng):
        if rng.random() < 0.2:
            paper.withdrawn ^= {rng.choice(paper.entries)}
        elif rng.random() < 0.1:
            paper.entries.append(f"p{len(paper.entries)}")
        paper.go_on()
    met = meetings(paper.fixtures)
    for two in combinations(paper.entries, 2):
        assert met[frozenset(two)] == 1 or (paper.withdrawn >= set(two) and not met[frozenset(two)])
    walkovers = [each.entries for each in paper.fixtures if each.kind is Kind.WALKOVER]
    assert all(
        loser in paper.withdrawn and winner not in paper.withdrawn for winner, loser in walkovers
    )


@for_each("players", [*range(2, 18), 23, 24, 33])
def test_a_swiss_repeats_no_pairing_and_no_bye(players):
    rounds = min(players - 1 + players % 2, 7)  # in a small field, everyone must meet everyone
    paper = Paper("swiss", players, rounds=rounds)
    for _ in paper.play_out(Random(players)):
        assert len({game.round for game in paper.pairing.in_play}) == 1
    for number in range(1, rounds + 1):
        seated = [entry for f in paper.fixtures if f.round == number for entry in f.entries]
        assert sorted(seated) == sorted(paper.entries)
    assert set(meetings(paper.pairing.games).values()) == {1}
    assert list(byes(paper).values()) == [1] * rounds * (players % 2)
    assert max(map(abs, leads(paper.pairing.games).values())) <= 2


def test_a_swiss_pairs_like_points_and_the_upper_half_with_the_lower():
    paper = Paper("swiss", 16, rounds=0)
    assert set(meetings(paper.fixtures)) == {frozenset((f"p{n}", f"p{n + 8}")) for n in range(8)}
    while games := paper.pairing.in_play:
        points = {row.name: row.points for row in paper.pairing.standings()}
        assert all(len({points[entry] for entry in game.entries}) == 1 for game in games)
        for game in games:
            paper.end(game, by_seed(game))
    points = [row.points for row in paper.pairing.standings()]
    assert Counter(points) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1} and paper.pairing.winners() == ["p0"]
    assert byes(Paper("swiss", 9)) == {"p8": 1}


@for_each("seed", range(10))
def test_a_swiss_keeps_its_rules_through_rulings_withdrawals_and_late_entries(seed):
    rng, paper = Random(seed), Paper("swiss", 13, rounds=5)
    for _ in paper.play_out(rng):
        paired = [each.entries for each in paper.fixtures]
        if (luck := rng.random()) < 0.06:
            paper.withdrawn.add(rng.choice(paper.entries))
        elif luck < 0.12:
            paper.entries.append(f"p{len(paper.entries)}")
        elif luck < 0.3:
            game = rng.choice(paper.pairing.games)
            paper.end(game, rng.choice([None, any_places(rng, game)]))
        assert [each.entries for each in paper.fixtures][: len(paired)] == paired
    assert paper.pairing.last_round == 5
    assert set(meetings(paper.pairing.games).values()) == {1} >= set(byes(paper).values())


@pytest.mark.parametrize("kind", ["roundrobin", "swiss"])
@pytest.mark.parametrize("sizes", [*TABLES, (4,)], ids=str)
@pytest.mark.parametrize("players", [5, 11, 16, 23])
def test_tables_are_alike_and_seat_everyone_once_a_round(kind, sizes, players):
    paper = Paper(kind, players, rounds=3, sizes=sizes, boards=2)
    for _ in paper.play_out(Random(players)):
        assert max(paper.pairing.load().values()) <= (1 if kind == "swiss" else 2)
    for number in (1, 2, 3):
        own = [each for each in paper.fixtures if each.round == number]
        assert sorted(entry for each in own for entry in each.entries) == sorted(paper.entries)
        seats = [len(each.entries) for each in own if each.kind is Kind.GAME]
        assert max(seats) - min(seats) <= 1 and (max(seats) == sizes[-1] or players == 5)
    assert list(byes(paper).values()) == [1] * 3 * (players % 4) * (sizes == (4,))
    assert max(meetings(paper.pairing.games).values()) == 1 or players < 20
    scored = sum(len(game.places) / 2 for game in paper.pairing.games) + byes(paper).total()
    assert sum(row.points for row in paper.pairing.standings()) == pytest.approx(scored)


@for_each("players", range(2, 34))
def test_a_bracket_keeps_the_best_apart_and_gives_them_the_byes(players):
    paper = Paper("knockout", players)
    rounds = (players - 1).bit_length()
    assert set(byes(paper)) == set(paper.entries[: 2**rounds - players])
    while games := paper.pairing.in_play:
        paper.end(games[0], by_seed(games[0]))
    assert len(paper.pairing.games) == players - 1
    for left, number in enumerate(range(rounds, 0, -1), 1):
        seated = {entry for f in paper.fixtures if f.round == number for entry in f.entries}
        assert seated == set(paper.entries[: 2**left])
    assert [row.place for row in paper.pairing.standings()][:5] == [1, 2, 3, 3, 5][:players]


@pytest.mark.parametrize("sizes", [(2,), *TABLES], ids=str)
@for_each("seed", range(15))
def test_a_knockout_ends_whatever_is_ruled_and_whoever_leaves(sizes, seed):
    rng = Random(seed)
    paper = Paper("knockout", rng.randint(2, 26), sizes=sizes)
    for _ in paper.play_out(rng):
        if (luck := rng.random()) < 0.05 and len(paper.pairing.active) > 1:
            paper.withdrawn.add(rng.choice(paper.entries))
        elif luck < 0.25:
            game = rng.choice(paper.pairing.games)
            paper.end(game, rng.choice([None, any_places(rng, game)]))
        ties = Counter((game.round, game.section) for game in paper.pairing.games)
        assert max(ties.values()) <= 2
    winners, final = paper.pairing.winners(), paper.pairing.bracket()[-1][0]
    assert len(winners) == 1 or paper.withdrawn >= set(final.entries)
    assert set(winners) <= set(final.entries)


@pytest.mark.parametrize("sizes", [(2,), *TABLES], ids=str)
@for_each("seed", range(10))
def test_nobody_goes_on_past_one_who_beat_them(sizes, seed):
    rng = Random(seed)
    paper = Paper("knockout", rng.randint(5, 30), sizes=sizes)
    for _ in paper.play_out(rng):
        assert max(paper.pairing.load().values()) == 1
    for game in paper.pairing.games:
        later = {entry for f in paper.fixtures if f.round > game.round for entry in f.entries}
        on = later.union(paper.pairing.winners()).intersection(game.entries)
        assert len(on) == (2 if sizes[-1] == 4 and later else 1)
        if game.places:
            assert max(map(game.place_of, on)) <= min(map(game.place_of, set(game.entries) - on))


@pytest.mark.parametrize("seed", range(8))
def test_on_a_ladder_only_a_win_moves_anyone_and_only_up_to_the_losers_rung(seed):
    rng, paper = Random(seed), Paper("ladder", 10)
    for _ in range(80):
        paper.now += DAY
        before, (one, other) = paper.pairing.rungs(), rng.sample(paper.entries, 2)
        if other in paper.pairing.open_to(one, ()):
            assert 1 <= before.index(one) - before.index(other) <= 3
            paper.add(paper.pairing.challenge(one, other, ()))
        else:
            with pytest.raises(Refusal, match=r"3 rungs|nobody above|board|just played"):
                paper.pairing.challenge(one, other, ())
        for seat in (0, 1):
            assert set(Counter(g.entries[seat] for g in paper.pairing.in_play).values()) <= {1}
        if paper.pairing.in_play and rng.random() < 0.3:
            game = rng.choice(paper.pairing.in_play)
            paper.end(game, places := any_places(rng, game))
            after = paper.pairing.rungs()
            winner, loser = game.entries[:: 1 if places == [1, 2] else -1]
            if len(set(places)) == 2 and before.index(winner) > before.index(loser):
                assert after.index(winner) == before.index(loser) == after.index(loser) - 1
                before.remove(winner), after.remove(winner)
            assert after == before
    assert len(paper.pairing.games) > 5


@pytest.mark.parametrize("players", [2, 3, 7, 12, 13, 19])
def test_a_league_promotes_the_best_and_relegates_the_worst(players):
    paper = Paper("league", players, boards=3, seasons=3)
    for _ in paper.play_out(Random(players)):
        assert len({game.season for game in paper.pairing.in_play}) == 1
    assert paper.pairing.season == 3 and paper.pairing.is_over()
    for season in (1, 2):
        old, new = paper.pairing.divisions(season), paper.pairing.divisions(season + 1)
        sizes = [len(division.entries) for division in new]
        assert sum(sizes) == players and max(sizes) <= min(6, min(sizes) + 1)
        tables = [[row.name for row in division.standings()] for division in old]
        for number, table in enumerate(tables):
            assert meetings(old[number].games) == dict.fromkeys(
                map(frozenset, combinations(table, 2)), 1
            )
            if number:
                moving, above = 2 if players == 12 else 1, tables[number - 1]
                assert set(table) & set(new[number - 1].entries) == set(table[:moving])
                assert set(above) & set(new[number].entries) == set(above[-moving:])
