"""Moves built by tapping. The conformance suite covers random play; these go further."""

import re
from dataclasses import replace
from itertools import islice, permutations, product
from random import Random
from xml.etree import ElementTree

import pytest

from pbm._records.position import position_after
from pbm._records.text import read_records
from pbm.boards import CHANCE, Area, IllegalMove, View
from pbm.boards._tap_checks import check_taps
from pbm.boards.conformance import check_game
from pbm.boards.octago import Octago
from pbm.boards.octex import Octex
from pbm.boards.octi import Octi3Base
from pbm.boards.octi._board import NAMES
from pbm.boards.octrix import Octrix
from tests.support.paths import ROOT


def finished_moves(game, side, begun=""):
    for choice in game.tap_choices(side, begun):
        if choice.whole:
            yield choice.text
        yield from finished_moves(game, side, choice.text)


def positions(game, count):
    rng = Random(3)
    for _ in range(count):
        if not (movers := game.to_move()):
            return
        if movers == (CHANCE,):
            game.play({CHANCE: game.roll(rng)})
            continue
        yield from movers
        game.play({side: rng.choice(list(game.legal_moves(side))) for side in movers})


def octi(own, enemy, **options):
    def pods(named):
        return {at: tuple(sorted(map(NAMES.index, names))) for at, names in named.items()}

    game = Octi3Base(2, options)
    start = game._position
    game._position = start._replace(
        mover=start.mover._replace(pods=pods(own)), enemy=start.enemy._replace(pods=pods(enemy))
    )
    return game


def tap(game, *labels):
    choice = None
    for label in labels:
        offered = game.tap_choices("O", choice.text if choice else "")
        (choice,) = [each for each in offered if each.label == label]
    return choice


def placed_texts(svg):
    for group in (svg, *svg.findall("{*}g")):
        left, top = map(float, re.findall(r"[-\d.]+", group.get("transform", "0 0")))
        for text in group.findall("{*}text"):
            yield text.text, left + float(text.get("x")), top + float(text.get("y"))


@pytest.mark.parametrize("kind, players", [(Octex, 2), (Octago, 3), (Octrix, 4)])
def test_taps_give_exactly_the_legal_moves(kind, players):
    game = kind(players)
    for side in positions(game, 80):
        assert set(finished_moves(game, side)) == set(game.legal_moves(side))


@pytest.mark.parametrize(
    "kind, written",
    [
        (Octex, lambda text: {text, "o", "x"}),  # a raised hole may lie over a tile's letter
        (Octago, lambda text: {text}),
        (Octrix, lambda text: {text[0] + "♣♦♥♠"["CDHS".index(text[1])]}),
    ],
)
def test_a_first_tap_lies_on_what_the_picture_calls_it(kind, written):
    game = kind(2)
    for side in positions(game, 24):
        svg = ElementTree.fromstring(game.picture(View()))
        texts = list(placed_texts(svg))
        for choice in game.tap_choices(side):
            under = {text for text, x, y in texts if choice.area.holds(x, y)}
            assert under & written(choice.text), choice


def test_octi_by_its_labels():
    game = octi({55: ["ac", "e", ""]}, {56: ["e", "d", "d"], 67: ["a"]}, moveprongs=True)
    pod = ("Square 55", "The pod with prongs a and c")
    chain = (*pod, "Jump north to 57", "Capture the pod with prong d on 56", "Jump east to 77")
    both = (*chain, "Capture the pod on 67", "Also move the pod with prong e", "Step south to 54")
    assert tap(game, *both).text == "55ac-57x(d)-77x,55e-54"
    moved = tap(game, *pod, "Move a prong", "Take out prong c (east)", "Prong h (north-west)")
    assert moved.text == "55ac+h-c"
    bare = ("Square 55", "The pod with no prongs", "Add a prong", "Prong a (north)")
    assert tap(game, *bare).text == "55+a"
    # Choosing a pod on a base must never read as entering one there.
    assert not tap(octi({33: [""]}, {37: [""]}), "Square 33").whole


def test_an_octi_pod_comes_home_only_if_its_whole_stack_leaves():
    ring = {56: ["a"], 67: ["a"], 66: ["a"]}
    loop = (
        "Square 55",
        "The pod with prongs a, c and f",
        "Jump north to 57",
        "Jump east to 77",
        "Jump south-west to 55",
    )
    game = octi({55: ["acf", "e"]}, ring)
    assert not tap(game, *loop).whole
    assert tap(game, *loop, "Also move the pod with prong e", "Step south to 54").whole
    stuck = octi({55: ["acf", ""]}, ring)
    assert "Jump south-west to 55" not in [
        each.label for each in stuck.tap_choices("O", "55acf-57-77")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_octi_taps_give_exactly_the_travels_that_the_referee_allows(seed):
    rng = Random(seed)
    stack = [NAMES[sum(1 << d for d in rng.sample(range(8), 3))] for _ in range(2)]
    near = rng.sample([44, 45, 46, 54, 56, 64, 65, 66, 67, 76, 47, 34, 43, 63], 6)
    game = octi({55: stack, near[0]: [""]}, {near[1]: ["a", "b"]} | {at: ["e"] for at in near[2:]})
    board = game._position.board

    def routes(here, hops):
        """By geometry alone, with every way of writing a capture."""
        for over, end in board.hops[here].values():
            if hops and over in near:
                for capture in ("", "x", *["x(a)", "x(b)"] * (over == near[1])):
                    yield f"-{end}{capture}"
                    yield from (f"-{end}{capture}{more}" for more in routes(end, hops - 1))

    def legal(texts):
        for text in texts:
            try:
                yield game.check("O", text)
            except IllegalMove:
                continue

    ways = [*(f"-{end}" for end in board.steps[55].values()), *routes(55, 4)]
    alone = {pod: list(legal(f"55{pod}{way}" for way in ways)) for pod in stack}
    homing = [f"55{pod}{way}" for pod in stack for way in ways if "-55" in way]
    pairs = [pair for pods in permutations(stack) for pair in product(*map(alone.get, pods))]
    pairs += [(one, other) for one in homing for moves in alone.values() for other in moves[:1]]
    wanted = {*alone[stack[0]], *alone[stack[1]], *legal(map(",".join, pairs))}
    tapped = {move for move in finished_moves(game, "O", "55?") if "+" not in move}
    assert wanted and wanted <= tapped == set(legal(tapped))


def test_an_octi_position_with_millions_of_moves_has_few_choices():
    with (ROOT / "tests/boards/vectors/octi-crowded.pbm").open("rb") as file:
        (record,) = read_records(file)
    game = position_after(record.setup, record.events).game
    (side,) = game.to_move()
    longest = max(islice(game.legal_moves(side), 20_000), key=len)
    assert longest.count("-") > 5 and len(game.tap_choices(side)) < 12
    check_taps(game, side, [longest], View(), Random(1))


@pytest.mark.parametrize(
    "spoil, rule",
    [
        (lambda each: [] if each.text.endswith("x/") else [each], "lead to each listed move"),
        (lambda each: [replace(each, whole=True)], "be a legal move"),
        (lambda each: [replace(each, whole=False)], "lead on to a whole move"),
        (lambda each: [each, each], "a text of its own"),
        (lambda each: [replace(each, label=" ")], "a label"),
        (lambda each: [replace(each, area=Area(-5, 9, 9, 9))], "lie on the picture"),
        (lambda each: [replace(each, area=Area(9, 9, 9, 9))], "under another's area"),
    ],
)
def test_the_checks_catch_a_fault(spoil, rule):
    class Spoilt(Octex):
        def tap_choices(self, side, begun=""):
            found = super().tap_choices(side, begun)
            return [bad for each in found for bad in spoil(each)]

    with pytest.raises(AssertionError, match=rule):
        check_taps(Spoilt(), "O", ["e5x/"], View(), Random(1))


def test_the_conformance_suite_checks_taps():
    class Spoilt(Octex):
        def tap_choices(self, side, begun=""):
            return super().tap_choices(side, begun)[1:]

    with pytest.raises(AssertionError, match="lead to each listed move"):
        check_game(Spoilt)
