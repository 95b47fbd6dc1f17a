"""Pieces of a picture as pixels. They use our own fonts only, so every host draws them alike."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from pbm.boards._shapes import Shape

_FAMILY = "DejaVu Sans"
_FONTS = Path(__file__).with_name("fonts")
#: Of all the sprites that are kept, at up to four bytes each.
_MOST_PIXELS = 1_500_000
#: Smooth enough for an edge, and it makes the PNG smaller.
_FOUR_SHADES = [round(shade / 85) * 85 for shade in range(256)]
#: With any other attribute, such as a transform, `_corners` could be wrong.
_PLAIN = re.compile(
    r"[cr]?[xy]|[xy][12]|r|width|height|points|(fill-|stroke-)?opacity|fill|stroke"
    r"|stroke-(width|linecap|linejoin|dasharray)|font-(size|weight)|text-anchor"
)


class Sprite(NamedTuple):
    image: Image.Image
    #: From the point that it is drawn around to its corner.
    left: int
    top: int
    mask: Image.Image | None = None


def render(svg: str, width: int | None = None, background: str | None = None) -> bytes:
    """Any SVG as a PNG."""
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        background=background,
        skip_system_fonts=True,
        # The fonts take longer to load than most sprites take to draw.
        font_dirs=[str(_FONTS)] if "text" in svg else [],
        font_family=_FAMILY,
        serif_family=_FAMILY,
        sans_serif_family=_FAMILY,
        monospace_family=_FAMILY,
    )


class Sprites:
    """Each is drawn once, while there is room to keep it."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Sprite] = {}
        self._pixels = 0

    def of(self, key: Hashable, draw: Callable[..., Sprite], *arguments: object) -> Sprite:
        sprite = self._kept.pop(key, None)
        if not sprite:
            sprite = draw(*arguments)
            self._pixels += sprite.image.width * sprite.image.height
            while self._kept and self._pixels > _MOST_PIXELS:
                oldest = self._kept.pop(next(iter(self._kept))).image
                self._pixels -= oldest.width * oldest.height
        self._kept[key] = sprite
        return sprite


def of_shapes(shapes: Sequence[Shape]) -> Sprite:
    """ValueError if we cannot tell how far they reach."""
    corners = [xy for shape in shapes for xy in _corners(shape)]
    xs, ys = zip(*corners, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    width, height = ceil(max(xs)) - left, ceil(max(ys)) - top
    if width * height > _MOST_PIXELS:
        raise ValueError("too large for a sprite")
    size = f'width="{width}" height="{height}" viewBox="{left} {top} {width} {height}"'
    markup = "".join(
        f'<g shape-rendering="crispEdges">{shape.markup}</g>' if _is_crisp(shape) else shape.markup
        for shape in shapes
    )
    png = render(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{markup}</svg>')
    whole = Image.open(BytesIO(png), formats=["PNG"])
    box = whole.getbbox() or (0, 0, 1, 1)
    image = whole.crop(box)
    alpha = image.getchannel("A")
    # Copying pixels is several times as fast as blending them.
    mask = image if any(alpha.histogram()[1:-1]) else alpha.convert("1")
    return Sprite(image, left + box[0], top + box[1], mask)


def _is_crisp(shape: Shape) -> bool:
    """Edges along rows, columns and diagonals need no smoothing, which would cost bytes."""
    if shape.tag != "polygon" or float(shape.attributes.get("stroke-width", 1)) < 1:
        return False
    points = _points(shape)
    edges = ((abs(x - u), abs(y - v)) for (x, y), (u, v) in pairwise(points + points[:1]))
    return all(min(right, down, abs(right - down)) < 0.25 for right, down in edges)


def _points(shape: Shape) -> list[tuple[float, float]]:
    flat = list(map(float, shape.attributes.get("points", "").replace(",", " ").split()))
    return list(zip(flat[::2], flat[1::2], strict=True))


def _corners(shape: Shape) -> Iterator[tuple[float, float]]:
    """Points whose bounding box is sure to hold the shape."""
    given = shape.attributes

    def numbers(*names: str) -> list[float]:
        return [float(given.get(name, 0)) for name in names]

    if not all(map(_PLAIN.fullmatch, given)):
        raise ValueError("an attribute of unknown effect")
    match shape.tag:
        case "rect":
            x, y, width, height = numbers("x", "y", "width", "height")
            points = [(x, y), (x + width, y + height)]
        case "circle":
            x, y, radius = numbers("cx", "cy", "r")
            points = [(x - radius, y - radius), (x + radius, y + radius)]
        case "line":
            x1, y1, x2, y2 = numbers("x1", "y1", "x2", "y2")
            points = [(x1, y1), (x2, y2)]
        case "polygon" | "polyline":
            points = _points(shape)
        case "text":
            (x, y), size = numbers("x", "y"), float(given.get("font-size", 16))
            length = size * 1.2 * len(shape.text)
            points = [(x - length, y - 1.2 * size), (x + length, y + size / 2)]
        case _:
            raise ValueError("a shape of unknown extent")
    reach = 2 * float(given.get("stroke-width", 1)) + 1  # as far as a sharp corner can jut
    for x, y in points:
        yield from ((x - reach, y - reach), (x + reach, y + reach))


def lettering(text: str, size: float, bold: bool, anchor: str) -> Sprite:
    """A mask. Words change too often for `render`, which takes ten times as long over them."""
    font, anchor = _font(size, bold), {"start": "ls", "middle": "ms", "end": "rs"}[anchor]
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return Sprite(mask.point(_FOUR_SHADES), left, top)


@lru_cache(maxsize=16)
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    file = _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)
