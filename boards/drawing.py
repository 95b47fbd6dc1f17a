"""Helpers for a game's diagram and picture: folded text, an SVG document and four colours."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from textwrap import fill

__all__ = ["FAINT", "INK", "LAST_MOVE", "PAPER", "Svg", "fold"]

PAPER = "#fbf8f1"
INK = "#22252a"
FAINT = "#6b6f76"
LAST_MOVE = "#e69f00"


def fold(text: str, indent: str = "") -> str:
    """Prose under a diagram, within the width of a mail."""
    return text if len(text) <= 72 else fill(text, 72, subsequent_indent=indent)


class Svg:
    """A picture on plain paper. Text and attributes are escaped; `a_b=` writes `a-b=`."""

    def __init__(self, width: float, height: float, title: str) -> None:
        size = _attributes(width=width, height=height, viewBox=f"0 0 {width:g} {height:g}")
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
            f'font-family="DejaVu Sans, Verdana, sans-serif"><title>{escape(title)}</title>'
        ]
        self.add("rect", width=width, height=height, fill=PAPER)

    def add(self, shape: str, **attributes: str | float) -> None:
        """Draw an element that has no content, such as a "rect", a "circle" or a "line"."""
        self._parts.append(f"<{shape} {_attributes(**attributes)}/>")

    def polygon(self, points: Iterable[tuple[float, float]], **attributes: str | float) -> None:
        self.add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **attributes)

    def text(self, x: float, y: float, text: str, size: float = 14, **style: str | float) -> None:
        """Write `text` centred on the point, unless `text_anchor` says otherwise."""
        style = {"text_anchor": "middle", "fill": INK} | style
        placed = _attributes(x=x, y=y + size * 0.36, font_size=size, **style)
        self._parts.append(f"<text {placed}>{escape(text)}</text>")

    def __str__(self) -> str:
        return "".join(self._parts) + "</svg>"


def _attributes(**attributes: str | float) -> str:
    return " ".join(map(_attribute, attributes, attributes.values()))


@lru_cache(maxsize=4096)  # one position's picture is much like the next one's
def _attribute(name: str, value: str | float) -> str:
    shown = escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
    return f'{name.replace("_", "-")}="{shown}"'
