"""What the four games' pictures must show a reader on a phone."""

from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest

from benchmarks import common
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.replaying import replay
from pbm._views import blocks, illustrations
from pbm.boards._registry import games
from tests.records.samples import SEEDS, read
from tests.support.cases import for_each

#: CSS pixels for a picture on a screen of 390.
PHONE = 366


def record(name):
    return read(next(path for path in SEEDS if path.stem == name).read_bytes())[0]


def drawn(position, **view):
    return ElementTree.fromstring(position.game.picture(replace(position.view, **view)))


@pytest.mark.parametrize("game", games())
@pytest.mark.parametrize("finished", [False, True])
def test_a_picture_follows_a_ruling(game, finished):
    whole = record(f"{game}-whole-game")
    position = position_after(whole.setup, whole.events if finished else whole.events[:9])
    loser = next(side for side in position.sides if side not in (position.winners or ()))
    position.apply(Event("!", f"rule {loser}"))
    words = " | ".join(drawn(position).itertext())
    assert f"Game over: {position.names[loser]} won" in words
    for untrue in ("to move", "must lay", "takes it", " wins", "Won by", "last player", "to win"):
        assert untrue not in words


def test_octex_names_its_four_tiles():
    words = list(drawn(position_after(record("octex-stacking").setup, [])).itertext())
    assert {"o\\", "o/", "x/", "x\\", "or -1", "or -4"} <= set(words)


def test_every_octago_tile_that_matters_can_be_read_on_a_phone():
    divided = 0
    for turn, (_, position) in enumerate(replay(record("octago-whole-bag"))):
        game = position.game
        if position.to_move in ((), ("*",)) or (turn % 3 and not game._position.just_died):
            continue
        svg = drawn(position, small=True)
        width = float(svg.get("width"))
        legible = {
            int(text.text)
            for text in svg.iterfind("{*}text")
            if text.text.isdigit()
            and float(text.get("font-size")) * PHONE / width >= 10
            and 20 < float(text.get("x")) < width - 20
        }
        table = game._position.table
        branches = (*table.branches, *game._position.just_died)  # the news names the dead
        living = {number for branch in branches for number in branch.tiles}
        named = {int(move.rstrip("nsew")) for move in game.legal_moves(position.to_move[0])}
        assert {*living, *named, len(table.tiles)} <= legible
        divided += "Part B of the map above" in svg.itertext()
    assert divided


@pytest.mark.parametrize(("events", "all_numbered"), [(60, True), (105, False)])
def test_a_crowded_octago_mail_drops_numbers_but_never_a_colours_letter(events, all_numbered):
    whole = common.random_game("octago", Random(1), events)
    position = position_after(whole.setup, whole.events)
    svg, table = drawn(position, small=True), position.game._position.table
    panel = float(svg.findall("{*}rect")[-1].get("y"))
    words = [text.text for text in svg.iterfind("{*}text") if float(text.get("y")) < panel]
    assert list(filter(str.isalpha, words)) == [table.label(number)[0] for number in table.tiles]
    assert (len(list(filter(str.isdigit, words))) == len(table.tiles)) == all_numbered


@for_each("game", games().values())
def test_every_illustration_has_its_place_in_the_help(game):
    shown = [b for b in illustrations.illustrated_help(game) if isinstance(b, blocks.Picture)]
    assert len(shown) == len(game.illustrations) == 2
    assert len({illustrations.svg_of(game, int(picture.name)) for picture in shown}) == 2
