"""The conformance checks of a game's picture, and of where its taps land on it."""

from collections import Counter
from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageChops

from pbm.boards._contract import Game, View
from pbm.boards._secrets import SecretGame
from pbm.boards._tap_checks import view_box
from pbm.boards._taps import Area
from pbm.boards.drawing import GLYPHS

_SVG = "{http://www.w3.org/2000/svg}"
#: For each side on each picture. A few taps may rightly change nothing, as on a pack of cards.
_TRIES, _MOST_MISSES = 4, 2
_MOST_TAPS = 20
_PIXELS = 160


def check_picture(picture: str, *, for_mail: bool) -> None:
    try:
        root = ElementTree.fromstring(picture)
    except ElementTree.ParseError as error:
        raise AssertionError(f"a picture must be well-formed XML: {error}") from error
    if root.tag != f"{_SVG}svg":
        raise AssertionError("a picture must be an SVG document")
    words = [word for text in root.iter(f"{_SVG}text") for word in "".join(text.itertext()).split()]
    if for_mail and (lacking := set("".join(words)) - GLYPHS):
        raise AssertionError(
            f"a picture must not use {min(lacking)!a}, which is an empty box in a mail: "
            "the font has only ASCII and the four suits, so draw it with shapes"
        )


class Aim:
    """Taps that are meant for another side's picture land where the move changes nothing."""

    def __init__(self) -> None:
        self._tries, self._misses = Counter[object](), Counter[object]()
        self._rng = Random(0)

    def try_taps(self, game: Game, side: str, view: View) -> None:
        if game.to_move() != (side,) or isinstance(game, SecretGame):
            return
        for viewer in (*game.sides, None) if game.faces_viewer else (None,):
            if self._tries[side, viewer] < _TRIES:
                self._try(game, side, replace(view, viewer=viewer))
            if self._misses[side, viewer] > _MOST_MISSES:
                method = (
                    "taps_seen_by()" if game.faces_viewer and viewer != side else "tap_choices()"
                )
                raise AssertionError(
                    f"{method} must put the taps of {side} where their move shows, "
                    f"on the picture that {viewer or 'everyone'} sees"
                )

    def _try(self, game: Game, side: str, view: View) -> None:
        move, areas = self._tapped(game, side, view.viewer)
        if not (move and areas):
            return
        self._tries[side, view.viewer] += 1
        later = game.copy()
        later.play({side: move})
        before, after = game.picture(view), later.picture(view)
        if not (before and after and (box := view_box(before))) or box != view_box(after):
            return
        changes, scale = ImageChops.difference(_pixels(before), _pixels(after)), _PIXELS / box[2]

        def shows(area: Area) -> bool:
            # Its middle half, since a neighbour's mark may reach over the edge.
            x, y = (area.x - box[0]) * scale, (area.y - box[1]) * scale
            across, down = (max(1, length * scale / 4) for length in area[2:])
            if area.height > 2 * area.width or area.width > 2 * area.height:  # a row or a column
                across, down = 2 * across, 2 * down
            return bool(changes.crop((x - across, y - down, x + across, y + down)).getbbox())

        self._misses[side, view.viewer] += bool(changes.getbbox()) and not any(map(shows, areas))

    def _tapped(self, game: Game, side: str, viewer: str | None) -> tuple[str, list[Area]]:
        """A random move, and the places that were tapped for it."""
        begun, areas = "", []
        for _ in range(_MOST_TAPS):
            if game.faces_viewer and viewer != side:
                choices = game.taps_seen_by(viewer, side, begun)
            else:
                choices = game.tap_choices(side, begun)
            if not choices:
                break
            choice = self._rng.choice(choices)
            begun = choice.text
            areas += [choice.area] if choice.area else []
            if choice.whole:
                return begun, areas
        return "", []


def _pixels(picture: str) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        svg_string=picture,
        width=_PIXELS,
        background="white",
        skip_system_fonts=True,
        font_dirs=[str(files("pbm") / "_pictures" / "fonts")],
        font_family="DejaVu Sans",
        serif_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
    )
    return Image.open(BytesIO(png)).convert("RGB")
