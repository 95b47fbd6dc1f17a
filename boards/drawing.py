"""Helpers for a game's diagram and picture: folded text, an SVG document and four colours."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from textwrap import fill
from typing import Concatenate, ParamSpec, cast

from pbm.boards._shapes import Drawing, Group, Shape, Stamp

__all__ = ["FAINT", "GLYPHS", "INK", "LAST_MOVE", "PAPER", "Shapes", "Svg", "fold"]

P = ParamSpec("P")

PAPER = "#fbf8f1"
INK = "#22252a"
FAINT = "#6b6f76"
LAST_MOVE = "#e69f00"
#: All that the font of a mail's pictures has.
GLYPHS = frozenset(map(chr, range(32, 127))) | frozenset("♠♣♥♦")


def fold(text: str, indent: str = "") -> str:
    """Prose under a diagram, within the width of a mail."""
    return text if len(text) <= 72 else fill(text, 72, subsequent_indent=indent)


class Shapes:
    """Elements in the order of drawing. Text and attributes are escaped; `a_b=` writes `a-b=`."""

    def __init__(self) -> None:
        self._parts: list[Shape | Stamp] = []

    def add(self, shape: str, **attributes: str | float) -> None:
        """Draw an element that has no content, such as a "rect", a "circle" or a "line"."""
        self._parts.append(_shape(shape, **attributes))

    def polygon(self, points: Iterable[tuple[float, float]], **attributes: str | float) -> None:
        self.add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **attributes)

    def text(self, x: float, y: float, text: str, size: float = 14, **style: str | float) -> None:
        """Write `text` centred on the point, unless `text_anchor` says otherwise."""
        self._parts.append(_text(x, y, text, size, **style))

    def __str__(self) -> str:
        return "".join([part.markup for part in self._parts])


class Svg(Shapes):
    """A picture on plain paper."""

    def __init__(self, width: float, height: float, title: str) -> None:
        super().__init__()
        self._size = width, height
        size, _ = _attributes(width=width, height=height, viewBox=f"0 0 {width:g} {height:g}")
        self._head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
            f'font-family="DejaVu Sans, Verdana, sans-serif"><title>{escape(title)}</title>'
        )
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
        group = _group(draw, *arguments, **keywords)  # type: ignore[arg-type]
        start, x, y = _placed(*at)
        self._parts.append(Stamp(f"{start}{group.markup}</g>", x, y, group))

    def __str__(self) -> str:
        drawing = Drawing(f"{self._head}{super().__str__()}</svg>")
        drawing.width, drawing.height = self._size
        drawing.head, drawing.parts = self._head, tuple(self._parts)
        return drawing


@lru_cache(maxsize=1024)
def _placed(x: float, y: float) -> tuple[str, float, float]:
    return f'<g class="stamp" transform="translate({x:.1f} {y:.1f})">', round(x, 1), round(y, 1)


@lru_cache(maxsize=1024)
def _group(draw: Callable[..., None], /, *arguments: object, **keywords: object) -> Group:
    shapes = Shapes()
    draw(shapes, *arguments, **keywords)
    return Group(str(shapes), cast(list[Shape], shapes._parts))  # only an Svg has stamps


@lru_cache(maxsize=256)
def _shape(tag: str, /, **attributes: str | float) -> Shape:
    markup, values = _attributes(**attributes)
    return Shape(f"<{tag} {markup}/>", tag, values)


@lru_cache(maxsize=1024)
def _text(x: float, y: float, text: str, size: float, /, **style: str | float) -> Shape:
    style = {"text_anchor": "middle", "fill": INK} | style
    markup, values = _attributes(x=x, y=y + size * 0.36, font_size=size, **style)
    return Shape(f"<text {markup}>{escape(text)}</text>", "text", values, text)


def _attributes(**attributes: str | float) -> tuple[str, dict[str, str]]:
    """As markup, and by name."""
    values = dict(map(_attribute, attributes, attributes.values()))
    return " ".join([f'{name}="{value}"' for name, value in values.items()]), values


@lru_cache(maxsize=4096)  # one position's picture is much like the next one's
def _attribute(name: str, value: str | float) -> tuple[str, str]:
    shown = escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
    return name.replace("_", "-"), shown
