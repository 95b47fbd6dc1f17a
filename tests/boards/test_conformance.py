"""Every installed game keeps the contract, and each check catches a game that does not."""

import copy
from itertools import count

import pytest

from pbm.boards import IllegalMove, Option, UnreadableMove
from pbm.boards._registry import games, is_classic
from pbm.boards.conformance import check_game, setups
from tests.support.grid_games import Cull, Dash
from tests.support.toys import Race, Tree, changed

#: Their games are short.
QUICK = ("octex", "octilite", "octrix", Cull.name, Race.name, Tree.name)


def is_quick(kind, players, options):
    return kind.name in QUICK and not options and players == kind.player_counts[0]


@pytest.mark.parametrize(
    ("kind", "players", "options"),
    [
        pytest.param(
            kind,
            players,
            options,
            id=f"{kind.name}-{players}-{options}",
            marks=[] if is_quick(kind, players, options) else [pytest.mark.slow],
        )
        for kind in (*games().values(), Cull, Dash, Race, Tree)
        for players, options in setups(kind)
    ],
)
def test_game_keeps_the_contract(kind, players, options):
    longest = 120 if options else 300
    if options and is_classic(kind) and options.get("size") != 5:
        longest = 24  # the usual set-up and the smallest board have the long games
    if kind.name == "go" and options.get("size") != 5:
        longest = 8  # a turn on 361 points is slow to check, and the small board reaches the end
    check_game(kind, players, options, longest=longest)


def test_no_built_in_game_escapes_by_failing_to_load():
    assert {"octex", "octago", "octilite", "octi", "octi3base", "octrix"} <= set(games())


def test_setups_cover_the_extremes_and_skip_what_is_refused():
    plain = [{}, {"pile": 5}, {"pile": 30}]
    assert setups(Race) == [
        *((players, options) for players in (2, 3, 4) for options in plain),
        (4, {"teams": True}),
        (4, {"pile": 30, "teams": True}),
    ]


def returning(value):
    return lambda *_: value


def refusing(refusal):
    """A check() that answers bad text with `refusal(text)`."""

    def check(game, side, text):
        try:
            return Race.check(game, side, text)
        except IllegalMove:
            raise refusal(text) from None

    return check


def check_that_changes_the_game(game, side, text):
    game.checked = True
    return Race.check(game, side, text)


def check_that_keeps_spaces(game, side, text):
    return Race.check(game, side, text if text == text.strip() else "")


def copy_that_cannot_play(game):
    twin = copy.deepcopy(game)
    twin.__class__ = changed(Race, play=returning(None))
    return twin


def start_that_varies(game, *choices, serial=count()):  # noqa: B008 - shared on purpose
    Race.__init__(game, *choices)
    game.serial = next(serial)


SVG = "http://www.w3.org/2000/svg"
BREACHES = [
    ({"name": "Two words"}, "one lower-case word"),
    ({"aliases": ("Toy",)}, "one lower-case word"),
    ({"title": "A Toy"}, "title must be one word"),
    ({"summary": "x" * 57}, "summary"),
    ({"help": "café"}, "help must be ASCII"),
    ({"help": "x" * 73}, "72 columns"),
    ({"help_questions": {"A zebra moves": "how?"}}, "not in the help"),
    ({"all_sides": ("A", "B", "C", "*")}, "different words"),
    ({"player_counts": (2, 5)}, "player count"),
    ({"rules_version": 0}, "rules_version"),
    ({"options": (Option("pile", ""),)}, "line of help"),
    ({"options": (Option("pile", "counters", 9, 1, 5),)}, "default of pile"),
    ({"to_move": returning(("A", "*"))}, "CHANCE alone"),
    ({"still_in": returning(("A", "B", "Z"))}, "sides of this game"),
    ({"teams": returning((("A",), ("B",)))}, "each side once"),
    ({"to_move": lambda game: tuple(game.queue[:1]), "still_in": returning(("A",))}, "must end"),
    ({"legal_moves": lambda *_: iter([])}, "must have a legal move"),
    ({"legal_moves": lambda *_: iter("11")}, "each move once"),
    ({"legal_moves": lambda *_: iter("é")}, "line of ASCII"),
    ({"check": returning("1")}, "as it is"),
    ({"check": check_that_changes_the_game}, "may change the position"),
    ({"check": check_that_keeps_spaces}, "must read"),
    ({"check": refusing(ValueError)}, "only IllegalMove"),
    ({"check": refusing(lambda text: IllegalMove("No."))}, "must be an UnreadableMove"),
    ({"check": refusing(lambda text: UnreadableMove())}, "give its reason"),
    ({"check": refusing(lambda text: UnreadableMove(f"No {text.upper()}."))}, "must not quote"),
    ({"copy": lambda game: copy.copy(game)}, "copy must stay"),
    ({"copy": copy_that_cannot_play}, "copy must play on"),
    ({"__init__": start_that_varies}, "replay"),
    ({"diagram": returning("●")}, "diagram must be ASCII"),
    ({"diagram": returning("a \nb")}, "trailing spaces"),
    ({"news": returning("A sentence.")}, "list of sentences"),
    ({"picture": lambda game, view: f'<svg xmlns="{SVG}">{view.name("D")}</svg>'}, "well-formed"),
    ({"picture": returning("<html/>")}, "SVG document"),
    ({"ranks": returning({"A": 1})}, "place every side"),
    ({"ranks": returning(dict.fromkeys("ABCD", 0))}, "best rank"),
    ({"ranks": returning({"A": 1, "B": 2, "C": 3, "D": 4})}, "partners"),
    ({"leave": returning(None)}, "has left"),
    ({"evaluate": returning(1.5)}, "from -1 to 1"),
    ({"promising_moves": lambda *_: iter([])}, "must offer a move"),
    ({"promising_moves": lambda *_: iter("7")}, "as it is"),
]


@pytest.mark.parametrize(("fault", "complaint"), BREACHES, ids=[text for _, text in BREACHES])
def test_a_breach_is_caught(fault, complaint):
    with pytest.raises(AssertionError) as caught:
        check_game(changed(Race, **fault), 4, {"teams": True}, games=3)
    assert complaint in str(caught.value)


def test_a_move_read_in_one_case_only_is_caught():
    def check(game, side, text):
        return Tree.check(game, side, "" if text.isupper() else text)

    with pytest.raises(AssertionError, match="must read"):
        check_game(changed(Tree, check=check))


def test_chance_that_ignores_its_rng_is_caught():
    coins = iter(["heads", "tails"])
    with pytest.raises(AssertionError, match="rng alone"):
        check_game(changed(Tree, roll=lambda *_: next(coins)))


def test_a_failure_says_how_to_reach_it():
    with pytest.raises(AssertionError) as caught:
        check_game(changed(Race, ranks=returning({})), 2, {"pile": 5})
    assert caught.value.__notes__[0].startswith("toy, 2 players, options {'pile': 5}, after [{'A':")
