"""The few colours that a pasted picture is saved in."""

from functools import lru_cache
from itertools import combinations, product
from math import dist

from PIL import Image

from pbm.boards._shapes import Paint

#: With no more than these, a PNG has two pixels in a byte. It is then a quarter smaller, and is
#: compressed in half the time.
_FEW = 16
#: A blend is left out of the palette if a colour that is in it lies this near. An edge is a pixel
#: wide, so the eye misses more there.
_NEAR_IN_AREA, _NEAR_AT_EDGE = 20, 45
#: Blends are counted in one pixel of so many, across and down.
_SAMPLE = 5
#: A see-through paint that covers so many is worth more colours, if it would be lost among a few.
_SAMPLES_IN_A_MARK = 12

_Rgb = tuple[int, ...]


def in_palette(canvas: Image.Image, paints: frozenset[Paint]) -> Image.Image:
    """Its solid colours stay exact. Blends of them serve for edges and for see-through paints."""
    own, blends, tinted = _colours(paints)
    colours = (*own, *blends)[:256]
    if len(own) < _FEW < len(colours):
        size = canvas.width // _SAMPLE + 1, canvas.height // _SAMPLE + 1
        counts = _quantized(canvas.resize(size, Image.Resampling.NEAREST), colours).histogram()
        seen = dict(zip(blends, counts[len(own) :], strict=False))
        most_missed = sorted(seen, key=lambda blend: seen[blend] * blends[blend] ** 2, reverse=True)
        few = (*own, *sorted(most_missed[: _FEW - len(own)]))
        marks = (blend for blend in tinted if seen.get(blend, 0) >= _SAMPLES_IN_A_MARK)
        if all(any(dist(mark, each) <= _NEAR_AT_EDGE for each in few) for mark in marks):
            colours = few
    return _quantized(canvas, colours)


def _quantized(image: Image.Image, colours: tuple[_Rgb, ...]) -> Image.Image:
    return image.quantize(palette=_as_image(colours), dither=Image.Dither.NONE)


@lru_cache(maxsize=4)  # Pillow keeps half a MiB of nearest colours in each
def _as_image(colours: tuple[_Rgb, ...]) -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(channel for colour in colours for channel in colour))
    return palette


@lru_cache(maxsize=64)
def _colours(paints: frozenset[Paint]) -> tuple[list[_Rgb], dict[_Rgb, float], list[_Rgb]]:
    """The solid colours, each blend's distance from those, and the blends of see-through paints."""
    own = [_rgb(colour) for colour, opacity in sorted(paints) if opacity == 1]
    tints = [(_rgb(colour), opacity) for colour, opacity in sorted(paints) if opacity < 1]
    blends: dict[_Rgb, float] = {}

    def add(under: _Rgb, over: _Rgb, share: float, near: float) -> None:
        blend = tuple(round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
        if all(dist(blend, each) > near for each in (*own, *blends)):
            blends[blend] = min(dist(blend, each) for each in own)

    for under, (over, opacity) in product(own, tints):
        add(under, over, opacity, _NEAR_IN_AREA)
    tinted = list(blends)
    for share, (one, other) in product((0.5, 0.25, 0.75), combinations(own, 2)):
        add(one, other, share, _NEAR_AT_EDGE)
    return own, blends, tinted


def _rgb(colour: str) -> _Rgb:
    return tuple(bytes.fromhex(colour[1:]))
