"""A picture that is made of stamps, pasted together from sprites.

That is several times as fast as rendering it whole. Each sprite lands on whole pixels, so its
copies are alike to the byte, which with a short palette makes the PNG small.
"""

import re
from collections.abc import Sequence
from math import ceil, floor

from PIL import Image

from pbm._pictures.palette import in_palette
from pbm._pictures.png_file import encode
from pbm._pictures.sprites import Sprite, Sprites, lettering, of_shapes
from pbm.boards._shapes import Drawing, Shape, Stamp, paints_of
from pbm.boards.drawing import PAPER

_COLOUR = re.compile("#[0-9a-f]{6}")
_MOST_COLOURS = 32
_SHAPES_IN_A_BOARD = 20
_PLAIN_TEXT = {"x", "y", "font-size", "text-anchor", "fill", "font-weight"}
_BOX = ("x", "y", "width", "height")

_sprites = Sprites()


def from_sprites(drawing: Drawing) -> bytes | None:
    """None for a picture that has no stamps, or has more than plain shapes in a few colours."""
    groups = {part.group for part in drawing.parts if isinstance(part, Stamp)}
    shapes = [part for part in drawing.parts if isinstance(part, Shape)]
    try:
        paints = paints_of(shapes).union(*(group.paints for group in groups))
        colours = {colour for colour, _ in paints}
        if not groups or len(colours) > _MOST_COLOURS or not all(map(_COLOUR.fullmatch, colours)):
            return None
        size = ceil(drawing.width), ceil(drawing.height)
        at, stamp = next((n, x) for n, x in enumerate(drawing.parts) if isinstance(x, Stamp))
        # An empty board is quicker to copy than to paste. Below a mere piece, which moves, the
        # copy would seldom serve again, and would push the sprites out.
        if len(stamp.group.shapes) >= _SHAPES_IN_A_BOARD:
            count, first = at + 1, drawing.parts[: at + 1]
            key = size, *(part.markup for part in first)
            canvas = _sprites.of(key, _backdrop, size, first).image.copy()
        else:
            count, canvas = 0, Image.new("RGB", size, PAPER)
        for part in drawing.parts[count:]:
            _paste(canvas, part)
    except ValueError:
        return None
    return encode(in_palette(canvas, paints))


def _backdrop(size: tuple[int, int], parts: Sequence[Shape | Stamp]) -> Sprite:
    canvas = Image.new("RGB", size, PAPER)
    for part in parts:
        _paste(canvas, part)
    return Sprite(canvas, 0, 0)


def _paste(canvas: Image.Image, part: Shape | Stamp) -> None:
    if isinstance(part, Stamp):
        _paste_shapes(canvas, part.group.markup, part.group.shapes, _pixel(part.x), _pixel(part.y))
        return
    given = part.attributes
    if _is_filled_box(part):
        left, top, width, height = (int(given.get(name, 0)) for name in _BOX)
        canvas.paste(given["fill"], (left, top, left + width, top + height))
    elif _is_plain_text(part):
        words, size = " ".join(part.text.split()), float(given["font-size"])
        style = words, size, given.get("font-weight") == "bold", given["text-anchor"]
        letters, left, top, _ = _sprites.of(style, lettering, *style)
        x, y = _pixel(float(given["x"])), _pixel(float(given["y"]))
        canvas.paste(given["fill"], (x + left, y + top), letters)
    else:
        _paste_shapes(canvas, part.markup, [part], 0, 0)


def _paste_shapes(canvas: Image.Image, key: str, shapes: Sequence[Shape], x: int, y: int) -> None:
    image, left, top, mask = _sprites.of(key, of_shapes, shapes)
    canvas.paste(image, (x + left, y + top), mask)


def _is_filled_box(shape: Shape) -> bool:
    """One on whole pixels, such as the paper, which would make a large sprite."""
    given = shape.attributes
    return (
        shape.tag == "rect"
        and given.get("fill", "none") != "none"
        and all(name == "fill" or (name in _BOX and given[name].isdecimal()) for name in given)
    )


def _is_plain_text(shape: Shape) -> bool:
    given = shape.attributes
    return (
        bool(shape.text)
        and given.keys() <= _PLAIN_TEXT
        and given["fill"] != "none"
        and given["text-anchor"] in ("start", "middle", "end")
        and given.get("font-weight", "normal") in ("normal", "bold")
    )


def _pixel(number: float) -> int:
    return floor(number + 0.5)
