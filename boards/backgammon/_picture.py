"""The board as a picture, and where each place is on it."""

from pbm.boards import Area
from pbm.boards.backgammon._board import BAR, OFF, pips, written
from pbm.boards.backgammon._scene import FOOT, TALLEST, TOP, Scene
from pbm.boards.backgammon._state import Phase
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, Shapes, Svg

#: The trays are above and below the board, so that the points can be as wide as a phone allows.
_POINT, _BAR_WIDTH, _EDGE, _CHECKER = 46, 40, 4, 42
_WIDTH, _HEIGHT = 12 * _POINT + _BAR_WIDTH + 2 * _EDGE, 700
_CENTRE, _MIDDLE = _WIDTH / 2, _HEIGHT / 2
#: Distances from the middle line: to the foot of a point, its number, and a player's strip.
_BASE, _NUMBERS, _STRIP = 246, 266, 314
_LENGTH = TALLEST * _CHECKER
_TRAY_WIDTH = 150
_TRAY_X = _WIDTH - _EDGE - _TRAY_WIDTH / 2
_FRAME, _FELT, _POINTS = "#5b3d26", "#dcc497", ("#a9503c", "#3f7a68")
_WHITE, _BLACK = "#ffffff", "#1c1e22"
#: For each player, the fill and what is drawn on it.
_COLOURS = ((_WHITE, _BLACK), (_BLACK, _WHITE))
_SPOTS = ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0))


def area_of(place: int, is_viewers: bool) -> Area:
    """Of a place as the viewer numbers it, or as the other player does."""
    down = 1 if is_viewers else -1
    if place == OFF:
        return Area(_TRAY_X, _MIDDLE + down * _STRIP, _TRAY_WIDTH, 68)
    if place == BAR:
        return Area(_CENTRE, _MIDDLE - down * _BASE / 2, _BAR_WIDTH, _BASE)
    x, way = _column(place if is_viewers else BAR - place)
    return Area(x, _MIDDLE + way * (_BASE - _LENGTH / 2), _POINT, _LENGTH)


def _column(point: int) -> tuple[float, int]:
    """Its x, and 1 if it is in the lower half or -1 in the upper."""
    at = (TOP if point in TOP else FOOT).index(point)
    return _EDGE + (at + 0.5) * _POINT + _BAR_WIDTH * (at >= 6), -1 if point in TOP else 1


def picture(scene: Scene) -> str:
    svg = Svg(_WIDTH, _HEIGHT, "Backgammon")
    svg.stamp((0, _MIDDLE), _table)
    for point in range(1, BAR):
        x, way = _column(point)
        svg.text(x, _MIDDLE + way * _NUMBERS, str(point), 22)
        player, count = scene.stack(point)
        shown, new = min(count, TALLEST), scene.arrivals(point)
        # A dot stays where a checker has left.
        for row in range(min(shown - min(new, 0), TALLEST)):
            y = _MIDDLE + way * (_BASE - (row + 0.5) * _CHECKER)
            if row >= shown:
                svg.stamp((x, y), _left)
                continue
            svg.stamp((x, y), _checker, player, row >= shown - new)
            if count > TALLEST == row + 1:
                svg.text(x, y, str(count), 22, fill=_COLOURS[player][1])
    for player in (0, 1):
        _draw_player(svg, scene, player)
    _draw_middle(svg, scene)
    return str(svg)


def _draw_player(svg: Svg, scene: Scene, player: int) -> None:
    state, is_viewer = scene.state, player == scene.viewer
    side, tray = state.seen_by(player).own, area_of(OFF, is_viewer)
    svg.stamp((28, tray.y), _checker, player, False)
    svg.text(58, tray.y - 14, scene.names[player][:24], 24, text_anchor="start")
    facts = f"score {state.score[player]}/{state.length}, {pips(side)} pips"
    facts += ", autoroll" * (player in state.autoroll)
    svg.text(58, tray.y + 15, facts, 20, text_anchor="start", fill=FAINT)
    svg.stamp((tray.x, tray.y), _tray, player, side[OFF])
    if side[BAR]:
        bar = area_of(BAR, is_viewer)
        svg.stamp((bar.x, bar.y), _checker, player, False)
        if side[BAR] > 1:
            svg.text(bar.x, bar.y, str(side[BAR]), 22, fill=_COLOURS[player][1])


def _draw_middle(svg: Svg, scene: Scene) -> None:
    """The cube is on the bar. The viewer's dice or question are on the right, as at a table."""
    state = scene.state

    def half(player: int) -> float:
        return _CENTRE + (1 if player == scene.viewer else -1) * (_BAR_WIDTH / 2 + 3 * _POINT)

    if result := scene.result():
        svg.stamp((0, _MIDDLE), _banner)
        svg.text(_CENTRE, _MIDDLE, f"Game over: {result}", 24, fill=_WHITE)
        return
    if state.phase is Phase.DOUBLED:
        svg.stamp((_CENTRE, _MIDDLE), _cube, 2 * state.cube, LAST_MOVE)
    elif state.owner is not None:
        down = 1 if state.owner == scene.viewer else -1
        svg.stamp((_CENTRE, _MIDDLE + down * (_BASE - 22)), _cube, state.cube, _WHITE)
    elif state.length > 1 and not state.is_crawford:
        svg.stamp((_CENTRE, _MIDDLE), _cube, 1, _WHITE)
    if question := scene.question():
        svg.text(half(state.actor), _MIDDLE, question.rpartition(": ")[2], 24, fill=_BLACK)
    else:
        for at, die in enumerate(state.dice):
            x = half(state.turn) + 64 * at - 32 * (len(state.dice) - 1)
            svg.stamp((x, _MIDDLE), _die, state.turn, die)
    aside = ["Crawford game"] * state.is_crawford
    if scene.last and scene.last.player != state.actor:
        aside.append(f"{scene.names[scene.last.player][:12]} had {written(scene.last.dice)}")
    for row, words in enumerate(aside):
        y = _MIDDLE + 26 * row - 13 * (len(aside) - 1)
        svg.text(half(1 - state.actor), y, words, 20, fill=_FRAME)


def _table(shapes: Shapes) -> None:
    shapes.add("rect", y=-_BASE - _EDGE, width=_WIDTH, height=2 * (_BASE + _EDGE), fill=_FRAME)
    for x in (_EDGE, _CENTRE + _BAR_WIDTH / 2):
        shapes.add("rect", x=x, y=-_BASE, width=6 * _POINT, height=2 * _BASE, fill=_FELT)
    for point in range(1, BAR):
        x, way = _column(point)
        foot, reach = way * _BASE, _POINT / 2 - 1
        corners = (x - reach, foot), (x + reach, foot), (x, foot - way * _LENGTH)
        shapes.polygon(corners, fill=_POINTS[point % 2])


def _banner(shapes: Shapes) -> None:
    shapes.add("rect", y=-26, width=_WIDTH, height=52, fill=_FRAME)


def _checker(shapes: Shapes, player: int, is_new: bool) -> None:
    shapes.add("circle", r=_CHECKER / 2 - 1, fill=_COLOURS[player][0], stroke=FAINT, stroke_width=2)
    if is_new:
        shapes.add("circle", r=_CHECKER / 2 - 3, fill="none", stroke=LAST_MOVE, stroke_width=6)


def _left(shapes: Shapes) -> None:
    shapes.add("circle", r=8, fill=LAST_MOVE, stroke=_FRAME, stroke_width=2)


def _tray(shapes: Shapes, player: int, count: int) -> None:
    left = -_TRAY_WIDTH / 2
    shapes.add("rect", x=left, y=-29, width=_TRAY_WIDTH, height=58, rx=6, fill=_FELT)
    for at in range(count):
        x = left + 8 + 9 * at
        shapes.add("rect", x=x, y=-24, width=7, height=24, fill=_COLOURS[player][0], stroke=FAINT)
    shapes.text(0, 14 * bool(count), f"{count} off" if count else "off", 20, fill=_FRAME)


def _cube(shapes: Shapes, value: int, fill: str) -> None:
    shapes.add("rect", x=-18, y=-18, width=36, height=36, rx=5, fill=fill, stroke=INK)
    shapes.text(0, 0, str(value), 22, fill=_BLACK)


def _die(shapes: Shapes, player: int, value: int) -> None:
    fill, ink = _COLOURS[player]
    shapes.add("rect", x=-26, y=-26, width=52, height=52, rx=9, fill=fill, stroke=FAINT)
    for x, y in [(0, 0)] * (value % 2) + [spot for pair in _SPOTS[: value // 2] for spot in pair]:
        shapes.add("circle", cx=14 * x, cy=14 * y, r=5, fill=ink)
