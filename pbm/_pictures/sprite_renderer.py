"""A picture that is made of stamps, pasted together from sprites.

That is several times as fast as rendering it whole. Each sprite lands on whole pixels, so its
copies are alike to the byte, which with a short palette makes the PNG small.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import combinations, product
from math import ceil, dist, floor

from PIL import Image

from pbm._pictures.sprites import Sprite, Sprites, lettering, of_shapes
from pbm.boards._shapes import Drawing, Shape, Stamp
from pbm.boards.drawing import PAPER

_COLOUR = re.compile("#[0-9a-f]{6}")
_MOST_COLOURS = 32
_SHAPES_IN_A_BOARD = 20
#: A blend is left out of the palette if a colour that is in it lies this near. An edge is a pixel
#: wide, so the eye misses more there.
_NEAR_IN_AREA, _NEAR_AT_EDGE = 20, 45
#: The next level saves 2% of the bytes, and takes a quarter longer.
_COMPRESSION = 6
_PLAIN_TEXT = {"x", "y", "font-size", "text-anchor", "fill", "font-weight"}
_BOX = ("x", "y", "width", "height")

#: A colour as the drawing has it, and its opacity.
_Paint = tuple[str, float]
_Rgb = tuple[int, ...]

_sprites = Sprites()


def from_sprites(drawing: Drawing) -> bytes | None:
    """None for a picture that has no stamps, or has more than plain shapes in a few colours."""
    groups = {part.group.markup: part.group for part in drawing.parts if isinstance(part, Stamp)}
    shapes = [part for part in drawing.parts if isinstance(part, Shape)]
    shapes += (shape for group in groups.values() for shape in group.shapes)
    try:
        paints = frozenset(paint for shape in shapes for paint in _paints_of(shape))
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
    file = BytesIO()
    picture = canvas.quantize(palette=_palette(paints), dither=Image.Dither.NONE)
    picture.save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()


def _backdrop(size: tuple[int, int], parts: Sequence[Shape | Stamp]) -> Sprite:
    canvas = Image.new("RGB", size, PAPER)
    for part in parts:
        _paste(canvas, part)
    return Sprite(canvas, 0, 0)


def _paste(canvas: Image.Image, part: Shape | Stamp) -> None:
    if isinstance(part, Stamp):
        image, left, top = _sprites.of(part.group.markup, of_shapes, part.group.shapes)
        canvas.paste(image, (_pixel(part.x) + left, _pixel(part.y) + top), image)
        return
    given = part.attributes
    if _is_filled_box(part):
        left, top, width, height = (int(given.get(name, 0)) for name in _BOX)
        canvas.paste(given["fill"], (left, top, left + width, top + height))
    elif _is_plain_text(part):
        words, size = " ".join(part.text.split()), float(given["font-size"])
        style = words, size, given.get("font-weight") == "bold", given["text-anchor"]
        mask, left, top = _sprites.of(style, lettering, *style)
        x, y = _pixel(float(given["x"])), _pixel(float(given["y"]))
        canvas.paste(given["fill"], (x + left, y + top), mask)
    else:
        image, left, top = _sprites.of(part.markup, of_shapes, [part])
        canvas.paste(image, (left, top), image)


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


@lru_cache(maxsize=16)
def _palette(paints: frozenset[_Paint]) -> Image.Image:
    """The picture's own colours exactly, what its see-through paints make of them, and blends."""
    own = [_rgb(colour) for colour in sorted({colour for colour, _ in paints})]
    tints = [(_rgb(colour), opacity) for colour, opacity in sorted(paints) if opacity < 1]
    chosen = own.copy()

    def add(under: _Rgb, over: _Rgb, share: float, near: float) -> None:
        blend = tuple(round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
        if all(dist(blend, each) > near for each in chosen):
            chosen.append(blend)

    for under, (over, opacity) in product(own, tints):
        add(under, over, opacity, _NEAR_IN_AREA)
    for share, (one, other) in product((0.5, 0.25, 0.75), combinations(own, 2)):
        add(one, other, share, _NEAR_AT_EDGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(channel for colour in chosen[:256] for channel in colour))
    return palette


def _paints_of(shape: Shape) -> Iterator[_Paint]:
    given = shape.attributes
    for name in ("fill", "stroke"):
        if (colour := given.get(name, "none")) != "none":
            yield colour, float(given.get(f"{name}-opacity", 1)) * float(given.get("opacity", 1))


def _rgb(colour: str) -> _Rgb:
    return tuple(bytes.fromhex(colour[1:]))
