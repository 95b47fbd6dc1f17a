"""A picture that is made of stamps, pasted together from sprites.

That is several times as fast as rendering it whole. Each sprite lands on whole pixels, so its
copies are alike to the byte, which with a short palette makes the PNG small.
"""

import re
from functools import lru_cache
from html import unescape
from io import BytesIO
from itertools import combinations
from math import ceil, dist, floor
from xml.etree.ElementTree import ParseError

from PIL import Image

from pbm._views.sprites import Sprites, lettering, shapes
from pbm.boards.drawing import PAPER

_COLOUR = "#[0-9a-f]{6}"
_NUMBER = r"-?[\d.]+"
# These read what pbm.boards.drawing writes.
_DOCUMENT = re.compile(
    rf'<svg xmlns="[^"]*" width="({_NUMBER})" height="({_NUMBER})" viewBox="0 0 \1 \2" role="img" '
    r'font-family="[^"]*"><title>[^<]*</title>(.*)</svg>'
)
_PIECE = re.compile(
    rf'<g class="stamp" transform="translate\((?P<at>{_NUMBER} {_NUMBER})\)">'
    r"(?P<stamp>.*?)</g>"
    rf'|<text x="(?P<x>{_NUMBER})" y="(?P<y>{_NUMBER})" font-size="(?P<size>{_NUMBER})" '
    rf'text-anchor="(?P<anchor>start|middle|end)" fill="(?P<ink>{_COLOUR})"'
    r'(?: font-weight="(?P<weight>bold|normal)")?>(?P<words>[^<]*)</text>'
    r'|<rect(?: x="(?P<left>\d+)")?(?: y="(?P<top>\d+)")? width="(?P<width>\d+)" '
    rf'height="(?P<height>\d+)" fill="(?P<fill>{_COLOUR})"/>'
    r"|(?P<shape><[^>]*/>|<text [^<]*</text>)|(?s:.)"
)
_PAINT = re.compile(r' (?:fill|stroke)="([^"]*)"')
_MOST_COLOURS = 32
#: A blend is left out of the palette if a colour that is in it lies this near.
_NEAR = 20

_sprites = Sprites()


def collage(svg: str) -> bytes | None:
    """None for a picture that has no stamps, or has more than plain shapes in a few colours."""
    document = _DOCUMENT.fullmatch(svg)
    if not document or 'class="stamp"' not in svg:
        return None
    colours = frozenset(_PAINT.findall(svg)) - {"none"}
    if len(colours) > _MOST_COLOURS or not all(re.fullmatch(_COLOUR, each) for each in colours):
        return None
    canvas = Image.new("RGB", (ceil(float(document[1])), ceil(float(document[2]))), PAPER)
    try:
        for piece in _PIECE.finditer(document[3]):
            _paste(canvas, piece)
    except (ValueError, ParseError):
        return None
    file = BytesIO()
    canvas.quantize(palette=_palette(colours), dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def _paste(canvas: Image.Image, piece: re.Match[str]) -> None:
    if piece["fill"]:
        box = piece.group("left", "top", "width", "height")
        left, top, width, height = (int(number or 0) for number in box)
        canvas.paste(piece["fill"], (left, top, left + width, top + height))
    elif piece["ink"]:
        words = " ".join(unescape(piece["words"]).split())
        mask, left, top = _sprites.of(
            lettering, words, float(piece["size"]), piece["weight"] == "bold", piece["anchor"]
        )
        canvas.paste(piece["ink"], (_pixel(piece["x"]) + left, _pixel(piece["y"]) + top), mask)
    elif elements := piece["stamp"] or piece["shape"]:
        x, y = map(_pixel, (piece["at"] or "0 0").split())
        image, left, top = _sprites.of(shapes, elements)
        canvas.paste(image, (x + left, y + top), image)
    else:
        raise ValueError("not a piece that we know")


def _pixel(number: str) -> int:
    return floor(float(number) + 0.5)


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
