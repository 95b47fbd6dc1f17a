"""A picture that is made of stamps, pasted together from sprites.

That is several times as fast as rendering it whole. Each sprite lands on whole pixels, so its
copies are alike to the byte, which with a short palette makes the PNG small.
"""

import re
from functools import lru_cache
from io import BytesIO
from itertools import combinations
from math import ceil, dist, floor

from PIL import Image

from pbm._pictures.sprites import Sprites, lettering, of_shapes
from pbm.boards._shapes import Drawing, Shape, Stamp
from pbm.boards.drawing import PAPER

_COLOUR = re.compile("#[0-9a-f]{6}")
_MOST_COLOURS = 32
#: A blend is left out of the palette if a colour that is in it lies this near.
_NEAR = 20
_PLAIN_TEXT = {"x", "y", "font-size", "text-anchor", "fill", "font-weight"}
_BOX = ("x", "y", "width", "height")

_sprites = Sprites()


def from_sprites(drawing: Drawing) -> bytes | None:
    """None for a picture that has no stamps, or has more than plain shapes in a few colours."""
    groups = {part.group.markup: part.group for part in drawing.parts if isinstance(part, Stamp)}
    shapes = [part for part in drawing.parts if isinstance(part, Shape)]
    shapes += (shape for group in groups.values() for shape in group.shapes)
    paints = {shape.attributes.get(name, "none") for shape in shapes for name in ("fill", "stroke")}
    colours = frozenset(paints - {"none"})
    if not groups or len(colours) > _MOST_COLOURS or not all(map(_COLOUR.fullmatch, colours)):
        return None
    canvas = Image.new("RGB", (ceil(drawing.width), ceil(drawing.height)), PAPER)
    try:
        for part in drawing.parts:
            _paste(canvas, part)
    except ValueError:
        return None
    file = BytesIO()
    canvas.quantize(palette=_palette(colours), dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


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


@lru_cache(maxsize=4)
def _palette(colours: frozenset[str]) -> Image.Image:
    """The picture's own colours exactly, then blends of each two for the edges between them."""
    own = [tuple(bytes.fromhex(colour[1:])) for colour in sorted(colours)]
    chosen = own.copy()
    for share in (0.5, 0.25, 0.75):
        for one, other in combinations(own, 2):
            blend = tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
            if all(dist(blend, each) > _NEAR for each in chosen):
                chosen.append(blend)
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(channel for colour in chosen[:256] for channel in colour))
    return palette
