"""A board's SVG as a PNG, which every mail client can show."""

import re

from pbm._pictures.sprite_renderer import from_sprites
from pbm._pictures.sprites import render
from pbm.boards._shapes import Drawing

MAX_WIDTH = 1200
_ROOT = re.compile(r"<svg\b[^>]*>")
_WIDTH = re.compile(r"""\swidth=["'](\d+(?:\.\d+)?)(?:px)?["']""")


def to_png(svg: str) -> bytes:
    """ValueError is for text that is not an SVG."""
    if isinstance(svg, Drawing) and svg.width <= MAX_WIDTH and (png := from_sprites(svg)):
        return png
    root = _ROOT.search(svg)
    stated = _WIDTH.search(root[0]) if root else None
    width = round(float(stated[1])) if stated else MAX_WIDTH
    return render(svg, width=min(width, MAX_WIDTH), background="white")
