"""Octi's rules and notation. The other Octi tests borrow the set-ups at the top."""

from itertools import islice
from pathlib import Path
from random import Random

import pytest

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.octi import Octi, Octi3Base, OctiLite
from pbm.boards.octi._board import LETTERS
from tests.support.cases import for_each

VIEW = View({"O": "alice", "X": "bob"})
KINDS = (OctiLite, Octi, Octi3Base)


def play(game, moves):
    for move in moves.split():
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game


def arranged(kind, o, x, options=(), x_stock=None, **o_stock):
    """O to move, with pods written as in a move: "33ab 33 44c"."""

    def pods(names):
        found = {}
        for name in names.split():
            square, pod = int(name[:2]), sum(1 << LETTERS.index(letter) for letter in name[2:])
            found[square] = tuple(sorted((*found.get(square, ()), pod)))
        return found

    game = kind(2, dict.fromkeys(options, True))
    start = game._position
    game._position = start._replace(
        mover=start.mover._replace(pods=pods(o), **o_stock),
        enemy=start.enemy._replace(pods=pods(x), **(x_stock or {})),
    )
    return game


def crowded():
    record = (Path(__file__).parent / "vectors" / "octi-crowded.pbm").read_text()
    return play(Octi(), " ".join(record.partition("\n\n")[2].split()[1::2]))


def random_games(kind, seed, turns=120):
    """Each position of a random game under each choice of options."""
    rng = Random(seed)
    for options in ({}, {option.name: True for option in kind.options if option.is_switch}):
        game = kind(2, options)
        for _ in range(turns):
            if not game.to_move():
                break
            (side,) = game.to_move()
            yield game.copy(), side
            game.play({side: rng.choice(list(islice(game.legal_moves(side), 500)))})


def count(game, depth):
    (side,) = game.to_move()
    moves = list(game.legal_moves(side))
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        child = game.copy()
        child.play({side: move})
        total += count(child, depth - 1)
    return total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        (OctiLite, [32, 1024, 32704, 1044484]),
        (Octi, [27, 729, 19683, 531441]),
        (Octi3Base, [27, 729, 19683, 531441]),
    ],
)
def test_move_counts_from_the_start(kind, counts):
    assert [count(kind(), depth) for depth in (1, 2, 3, 4)] == counts


@for_each(
    ("o", "x", "typed", "canonical"),
    [
        ("33b", "44", " 33 - 55 X ", "33-55x"),
        ("33b", "44", "33 \u2013 55\u00d7", "33-55x"),
        ("33ab", "99", "33BA-34", "33-34"),
        ("33b", "44a", "33-55x(a)", "33-55x"),
        ("33b", "44 44ab", "33-55x(ab)()", "33-55x"),
        ("33b", "44 44ab 44c", "33-55x(ba)()", "33-55x(ab)()"),
        ("33 33a", "99", "33+b", "33+b"),
        ("33 33a", "99", "33-34", "33a-34"),
        ("33a 33b", "99", "33+a", "33b+a"),
        ("33a 33a", "99", "33-34,33-34", "33a-34,33a-34"),
        ("33a 33ac", "99", "33-34,33-43", "33a-34,33ac-43"),
        ("33a 33ac", "99", "33-34,33a-34", "33ac-34,33a-34"),
        ("33a 33a", "34", "33-35,33-35", "33a-35,33a-35"),
        ("33acf 33a", "34 45 44", "33-35-55-33,33-35", "33acf-35-55-33,33a-35"),
        ("33a 34", "99", "33-34", "33-34"),
        ("33", "99", "33+north", "33+a"),
        ("33", "99", "33 North-East", "33+b"),
        ("33", "99", "33 + south west", "33+f"),
        ("33", "99", "33 east", "33+c"),
        ("33", "99", "33+e", "33+e"),
        ("33e 33ae", "99", "33e east", "33e+c"),
        ("33 33a", "99", "33+north", "33+a"),
        ("33a", "34 99", "33x35", "33-35x"),
        ("33a", "34 36 99", "33 X 35 x 37", "33-35x-37x"),
    ],
)
def test_canonical_spelling(o, x, typed, canonical):
    game = arranged(Octi, o, x)
    assert game.check("O", typed) == canonical
    assert game.check("O", canonical) == canonical


@for_each(
    ("o", "x", "typed", "reason"),
    [
        ("33a", "99", "30+a", "no square 30"),
        ("33a", "99", "33-04", "no square 04"),
        ("33a", "99", "44+a", "is empty. You have pods on 33"),
        ("33a", "99", "99+a", "opponent's pod"),
        ("33a", "99", "33+a", "already has prong a"),
        ("33a", "99", "33+north", "already has prong a"),
        ("33a", "99", "33 north", "already has prong a, which points north.* as in 33-34"),
        ("33 33a", "99", "33 north", "as in 33-34. To add a prong, write a plus"),
        ("39a", "99", "39 north", "the square that it goes to. To add"),
        ("33", "99", "33+n", "a north, b north-east, c east, d south-east, e south,"),
        ("33", "99", "33 NE", "spell its direction out"),
        ("33", "99", "33+s-w", "spell its direction out"),
        ("33", "99", "33+w", "spell its direction out"),
        ("33a", "99", "33+bc", "Only one prong"),
        ("33a", "99", "33aa-34", "name each once"),
        ("33a", "99", "33+b-a", "without -moveprongs"),
        ("33ab", "99", "33a+c", "no pod 33a.* holds 33ab"),
        ("33ab", "99", "33a-34", "no pod 33a.* holds 33ab"),
        ("33a 33b", "99", "33+c", r"33a\+c or 33b\+c"),
        ("33a 33ab", "99", "33-34", "33a-34 or 33ab-34"),
        ("33a", "99", "33-44", "lacks prong b"),
        ("33a 33c", "34 45", "33-35-55", "no pod on 33 has prongs a and c"),
        ("33a", "99", "33-45", "cannot go from 33 to 45"),
        ("33a", "34", "33-34", "the enemy holds"),
        ("33a", "99", "33-34x", "captures nothing"),
        ("33a", "34", "33-35-36", "Only jumps can be chained"),
        ("33a", "99", "33-35", "no pod on 34"),
        ("33a 35", "34", "33-35", "must land on an empty square"),
        ("33ae", "34", "33-35x-33", "34 only once"),
        ("33acf 33", "34 45 44", "33-35-55-33", "33 is not"),
        ("33a", "34a 34b", "33-35x(a)(a)", r"only the pods .*\(a\)\(b\)"),
        ("33a", "99", "33-34,33-34", "only 1 pod"),
        ("33a 33", "99", "33-34,33-34", "moves once"),
        ("33a 53a", "99", "33-34,53-54", "same stack"),
        ("33", "53", "53", "may play 33 or 73"),
        ("33", "99", "33*", "only in octi3base"),
    ],
)
def test_a_refusal_names_the_rule(o, x, typed, reason):
    with pytest.raises(IllegalMove, match=reason) as refusal:
        arranged(Octi, o, x).check("O", typed)
    assert not isinstance(refusal.value, UnreadableMove)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "good game",
        "33+",
        "33+z",
        "33 e",
        "33-north",
        "333",
        "33-34,",
        "\u0663\u0663",
        "33" + "-35" * 9000,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableMove, match="to add a prong"):
        Octi().check("O", text)


def test_captures_of_either_side_pay_their_prongs_to_the_mover():
    game = play(arranged(Octi, "33ac 45ab", "34 34e 34def"), "33-35x(def)()-55x")
    _, x, o = game._position
    assert (o.pods, o.prongs, o.captured) == ({55: (0b101,)}, 30, 1)
    assert (x.pods, x.prongs, x.captured) == ({34: (0b10000,)}, 25, 2)
    assert game.news(VIEW) == [
        "alice captured 2 of bob's pods on 34 and their own pod on 45, gaining 5 prongs."
    ]


def test_a_pod_claimed_by_two_routes_is_captured_once():
    game = play(arranged(Octi, "33a 33a", "34e"), "33-35x,33-35x")
    assert (game._position.army("O").prongs, game._position.army("X").captured) == (26, 1)
    assert game.news(VIEW)[-1] == "alice has a stack of 2 on 35."


def test_a_pod_that_steps_on_to_a_captured_friend_survives():
    game = play(arranged(Octi, "33a 33a 34a", "99"), "33-34,33-35x")
    assert game._position.army("O").pods == {34: (1,), 35: (1,)}


def test_prongs_run_out_but_can_still_be_moved():
    game = arranged(Octi, "33b", "99", ["moveprongs"], prongs=0)
    with pytest.raises(IllegalMove, match="no prongs left"):
        game.check("O", "33+a")
    with pytest.raises(IllegalMove, match="new hole first"):
        game.check("O", "33+a-c")
    army = play(game, "33+a-b")._position.army("O")
    assert (army.pods, army.prongs) == ({33: (1,)}, 0)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("33+north-c", "33+a-c"),
        ("33+a-east", "33+a-c"),
        ("33+west-east", "33+g-c"),
        ("33+north-west-east", "33+h-c"),
        ("33+north-east", "33+b"),
    ],
)
def test_a_moved_prong_may_be_spelled_out(typed, canonical):
    assert arranged(Octi, "33c", "99", ["moveprongs"]).check("O", typed) == canonical


def test_the_news_says_which_way_a_prong_points():
    game = Octi(2, {"moveprongs": True})
    assert play(game, "33+e").news(VIEW) == ["alice's new prong on 33 points south (e)."]
    assert play(game, "37+f 33+h-e").news(VIEW) == [
        "alice turned a prong on 33 from south (e) to north-west (h)."
    ]


def test_quiet_turns_draw_the_game_only_with_drawafter():
    opening = "32+a 46+e 32-33 46-45"
    game = play(OctiLite(2, {"drawafter": 3}), opening)
    assert game.news(VIEW) == [
        "The game is drawn after 1 more turn with no capture, new pod or added prong."
    ]
    play(game, "33-34")
    assert (game.to_move(), game.ranks()) == ((), {"O": 1, "X": 1})
    assert game.news(VIEW) == [
        "After 3 turns with no capture, new pod or added prong, the game is drawn."
    ]
    assert play(OctiLite(), f"{opening} 33-34").to_move() == ("X",)


@pytest.mark.parametrize(
    ("move", "drawn"),
    [
        ("33-35", True),
        ("33+b-a", True),
        ("33-35x", False),
        ("33+b", False),
        ("53", False),
        ("37*", False),
    ],
)
def test_which_turns_are_quiet(move, drawn):
    game = arranged(Octi3Base, "33a 37", "34 11", ["moveprongs", "drawafter"], captured=1)
    assert play(game, move).to_move() == (() if drawn else ("X",))


def test_progress_starts_the_count_again():
    game = play(OctiLite(2, {"drawafter": 3}), "32+a 46+e 32-33 46-45 22+a 45-44 33-34")
    assert game.to_move() == ("X",)
    assert play(game, "44-43").to_move() == ()


def test_a_win_on_the_last_quiet_turn_comes_first():
    game = play(arranged(Octi, "56a", "11", ["drawafter"]), "56-57")
    assert game.ranks() == {"O": 1, "X": 2}
    assert game.news(VIEW) == ["alice holds bob's base on 57, which wins the game."]


def test_wrap_joins_the_edges():
    game = arranged(OctiLite, "11f", "67", ["wrap"])
    assert play(game, "11-56x").to_move() == ()
    with pytest.raises(IllegalMove, match="cannot go"):
        arranged(OctiLite, "11f", "67").check("O", "11-56x")


def test_a_jump_round_the_board_may_not_cross_its_start():
    game = arranged(OctiLite, "11a", "12 14 16", ["wrap"])
    assert game.check("O", "11-13-15-17") == "11-13-15-17"
    with pytest.raises(IllegalMove, match="started from"):
        game.check("O", "11-13-15-17-12")


def test_the_win_is_judged_when_the_turn_ends():
    game = arranged(Octi, "55ac", "56 67")
    assert play(arranged(Octi, "55ab", "56 68"), "55-57-79").to_move() == ("X",)
    assert play(game, "55-57").to_move() == ()
    assert game.ranks() == {"O": 1, "X": 2}
    assert game.news(VIEW) == ["alice holds bob's base on 57, which wins the game."]


def test_a_player_with_no_move_loses():
    game = play(arranged(OctiLite, "33a", "34"), "33-35x")
    assert (game.to_move(), game.ranks()) == ((), {"O": 1, "X": 2})
    assert game.news(VIEW)[-1] == "bob has no legal move, which loses the game."


def test_three_bases_must_be_held_at_once():
    game = play(arranged(Octi3Base, "37 56a 76a", "11"), "56-57")
    assert game.news(VIEW) == ["alice now holds 2 of bob's 3 bases."]
    assert play(game, "11+a 76-77").ranks() == {"O": 1, "X": 2}
    assert not game.to_move()


def test_reserves_and_liberation_on_a_held_base():
    game = arranged(Octi3Base, "33 37", "11", reserve=1, captured=1)
    assert [game.check("O", move) for move in ("37", "37*", "33*")] == ["37", "37*", "33*"]
    with pytest.raises(IllegalMove, match="where you already have a pod"):
        game.check("O", "53*")
    play(game, "37 11+a")
    assert game.check("O", "37") == "37*"
    assert play(game, "37").news(VIEW) == ["alice liberated a captured pod on 37."]
    with pytest.raises(IllegalMove, match="none to liberate"):
        play(game, "11+b 37*")


def test_a_crowded_board_is_checked_and_listed_lazily():
    game = crowded()
    moves = list(islice(game.legal_moves("O"), 3000))
    assert len(set(moves)) == 3000
    longest = max(moves, key=len)
    assert longest.count("-") > 6
    assert game.check("O", longest) == longest


@pytest.mark.parametrize("kind", KINDS)
def test_pods_and_prongs_are_conserved(kind):
    form = kind._form
    for game, _ in random_games(kind, seed=1):
        armies = game._position[1:]
        in_play = [[pod for stack in army.pods.values() for pod in stack] for army in armies]
        for army, pods in zip(armies, in_play, strict=True):
            assert len(pods) + army.reserve + army.captured == len(army.bases) + form.reserve
        fitted = sum(pod.bit_count() for pods in in_play for pod in pods)
        assert fitted + sum(army.prongs for army in armies) == 2 * form.prongs


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistyped_move_is_refused_or_is_one_of_the_moves(kind):
    rng = Random(2)
    for game, side in random_games(kind, seed=2):
        legal = list(game.legal_moves(side))
        for _ in range(15):
            move = rng.choice(legal)
            at = rng.randrange(len(move) + 1)
            typed = (
                move[:at] + rng.choice("0123456789abcdefghx+-*,") + move[at + rng.randrange(2) :]
            )
            try:
                assert game.check(side, typed) in legal
            except IllegalMove:
                assert typed not in legal
