"""Helpers for a game's diagram and picture: folded text, an SVG document and four colours."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from textwrap import fill
from typing import Concatenate, ParamSpec

__all__ = ["FAINT", "INK", "LAST_MOVE", "PAPER", "Shapes", "Svg", "fold"]

P = ParamSpec("P")

PAPER = "#fbf8f1"
INK = "#22252a"
FAINT = "#6b6f76"
LAST_MOVE = "#e69f00"


def fold(text: str, indent: str = "") -> str:
    """Prose under a diagram, within the width of a mail."""
    return text if len(text) <= 72 else fill(text, 72, subsequent_indent=indent)


class Shapes:
    """Elements in the order of drawing. Text and attributes are escaped; `a_b=` writes `a-b=`."""

    def __init__(self) -> None:
        self._parts: list[str] = []

    def add(self, shape: str, **attributes: str | float) -> None:
        """Draw an element that has no content, such as a "rect", a "circle" or a "line"."""
        self._parts.append(_shape(shape, **attributes))

    def polygon(self, points: Iterable[tuple[float, float]], **attributes: str | float) -> None:
        self.add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **attributes)

    def text(self, x: float, y: float, text: str, size: float = 14, **style: str | float) -> None:
        """Write `text` centred on the point, unless `text_anchor` says otherwise."""
        self._parts.append(_text(x, y, text, size, **style))

    def __str__(self) -> str:
        return "".join(self._parts)


class Svg(Shapes):
    """A picture on plain paper."""

    def __init__(self, width: float, height: float, title: str) -> None:
        size = _attributes(width=width, height=height, viewBox=f"0 0 {width:g} {height:g}")
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
            f'font-family="DejaVu Sans, Verdana, sans-serif"><title>{escape(title)}</title>'
        ]
        self.add("rect", width=width, height=height, fill=PAPER)

    def stamp(
        self,
        at: tuple[float, float],
        draw: Callable[Concatenate[Shapes, P], None],
        /,
        *arguments: P.args,
        **keywords: P.kwargs,
    ) -> None:
        """Place what `draw(shapes, *arguments, **keywords)` draws, with its (0, 0) at `at`.

        The drawing is kept and used again, so it must depend only on those hashable arguments.
        """
        drawn = _stamped(draw, *arguments, **keywords)  # type: ignore[arg-type]
        self._parts += (_group_at(*at), drawn, "</g>")

    def __str__(self) -> str:
        return super().__str__() + "</svg>"


@lru_cache(maxsize=1024)
def _group_at(x: float, y: float) -> str:
    return f'<g class="stamp" transform="translate({x:.1f} {y:.1f})">'


@lru_cache(maxsize=1024)
def _stamped(draw: Callable[..., None], /, *arguments: object, **keywords: object) -> str:
    shapes = Shapes()
    draw(shapes, *arguments, **keywords)
    return str(shapes)


@lru_cache(maxsize=256)
def _shape(shape: str, /, **attributes: str | float) -> str:
    return f"<{shape} {_attributes(**attributes)}/>"


@lru_cache(maxsize=1024)
def _text(x: float, y: float, text: str, size: float, /, **style: str | float) -> str:
    style = {"text_anchor": "middle", "fill": INK} | style
    placed = _attributes(x=x, y=y + size * 0.36, font_size=size, **style)
    return f"<text {placed}>{escape(text)}</text>"


def _attributes(**attributes: str | float) -> str:
    return " ".join(map(_attribute, attributes, attributes.values()))


@lru_cache(maxsize=4096)  # one position's picture is much like the next one's
def _attribute(name: str, value: str | float) -> str:
    shown = escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
    return f'{name.replace("_", "-")}="{shown}"'
