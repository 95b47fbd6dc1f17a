"""A board's SVG as a PNG, which every mail client can show."""

import re
from pathlib import Path

MAX_WIDTH = 1200
_FAMILY = "DejaVu Sans"
_FONTS = Path(__file__).with_name("fonts")
_ROOT = re.compile(r"<svg\b[^>]*>")
_WIDTH = re.compile(r"""\swidth=["'](\d+(?:\.\d+)?)(?:px)?["']""")


def to_png(svg: str) -> bytes:
    """Draw with our own fonts only, so that every host sends the same picture.

    ValueError is for text that is not an SVG.
    """
    import resvg_py

    root = _ROOT.search(svg)
    stated = _WIDTH.search(root[0]) if root else None
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=min(MAX_WIDTH, round(float(stated[1]))) if stated else MAX_WIDTH,
        background="white",
        skip_system_fonts=True,
        font_dirs=[str(_FONTS)],
        font_family=_FAMILY,
        serif_family=_FAMILY,
        sans_serif_family=_FAMILY,
        monospace_family=_FAMILY,
    )
