"""A board's SVG as a PNG, which every mail client can show."""

import re

from pbm._views.collage import collage
from pbm._views.sprites import render

MAX_WIDTH = 1200
_ROOT = re.compile(r"<svg\b[^>]*>")
_WIDTH = re.compile(r"""\swidth=["'](\d+(?:\.\d+)?)(?:px)?["']""")


def to_png(svg: str) -> bytes:
    """ValueError is for text that is not an SVG."""
    root = _ROOT.search(svg)
    stated = _WIDTH.search(root[0]) if root else None
    width = round(float(stated[1])) if stated else MAX_WIDTH
    if width <= MAX_WIDTH and (png := collage(svg)):
        return png
    return render(svg, width=min(width, MAX_WIDTH), background="white")
