"""A game's rules page: how to play in short, and then its help with the pictures."""

import logging
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from markdown_it import MarkdownIt

from pbm._errors import where_raised
from pbm._views.illustrations import sections, svg_of
from pbm.boards import Game

log = logging.getLogger("pbm")

#: The heading of the section that a club with no mail leaves out.
_BY_MAIL = "Playing by mail"
#: A help is also read as plain text, where a star, an underscore or a backslash is just that.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["image", "emphasis", "escape"])


class Section(NamedTuple):
    html: str
    #: Each as an address and a caption.
    pictures: list[tuple[str, str]]


@cache
def values(kind: type[Game], *, has_mail: bool) -> dict[str, object]:
    """For rules.html."""
    parts = [
        Section(_html(text), list(_pictures(kind, heading)))
        for heading, text in sections(kind)
        if has_mail or heading != _BY_MAIL
    ]
    title, _, rest = parts[0].html.partition("</h1>")
    if title.startswith("<h1>"):  # the page has its own, above the short form
        parts[0] = parts[0]._replace(html=rest)
    return {"kind": kind, "in_short": _in_short(kind), "sections": parts}


def _html(text: str) -> str:
    # A diagram that is wider than the screen must take the focus, to be scrolled by key.
    return str(_MARKDOWN.render(text)).replace("<pre>", '<pre tabindex="0">')


def _in_short(kind: type[Game]) -> list[str]:
    try:
        return list(map(_MARKDOWN.renderInline, kind(kind.player_counts[0]).first_lesson()))
    except Exception as error:  # a plugin's fault must not cost the site its other pages
        log.warning("%s cannot say how it is played: %s", kind.title, where_raised(error))
        return []


def _pictures(kind: type[Game], heading: str) -> Iterator[tuple[str, str]]:
    for number, each in enumerate(kind.illustrations):
        try:
            if each.heading == heading and (svg := svg_of(kind, number)):
                yield f"data:image/svg+xml,{quote(svg, safe=' =/:,')}", each.caption
        except Exception as error:  # the words will do
            log.warning("a picture of %s cannot be drawn: %s", kind.title, where_raised(error))
