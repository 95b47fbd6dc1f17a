"""HTML with its tags rewritten so that a parser's time and memory stay bounded.

An HTML5 parser takes quadratic time over one tag's attributes and over deep nesting, and it
copies unclosed formatting tags into every later block. None of those changes the words.
"""

import re
from collections import Counter
from functools import cache

from pbm._mail.format import limits

_TAG = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))|<(/?)([a-zA-Z][^\s/<>]*)((?:=\s?"[^"]*"|=\s?'[^']*'|[^>])*+)>?""",
    re.DOTALL,
)
_NEEDED = re.compile(
    r"""\s(style|class|type|id|name|href|alt)\s?=\s?("[^"]*"|'[^']*'|\S+)""", re.IGNORECASE
)
_SEARCHED_CHARS = 2000
_UNSAFE = str.maketrans("", "", "<>\"'")
_FORMATTING = re.compile("a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")
#: These need no end tag, so their count says nothing of the depth.
_UNCLOSED = re.compile("br|hr|img|meta|link|col|wbr|input|p|t[dhr]")


def within_limits(html: str) -> str:
    unclosed: Counter[str] = Counter()
    depth = 0
    rewritten = cache(_rewritten)  # most tags repeat, above all in a quoted board

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal depth
        if tag[2] is None:
            return "<!---->"
        text, name, step = rewritten(*tag.groups())
        if step > 0 or (step and unclosed[name]):
            unclosed[name] += step
            depth += step
            limits.check(depth, limits.MAX_HTML_DEPTH, "levels of nested HTML", limits.SHORTER)
        return text

    return _TAG.sub(rewrite, html)


def _rewritten(slash: str, name: str, rest: str) -> tuple[str, str, int]:
    """The tag, its name, and what it adds to the depth."""
    name = "span" if _FORMATTING.fullmatch(name.lower()) else name.lower()
    step = 0 if _UNCLOSED.fullmatch(name) else -1 if slash else 1
    needed = _NEEDED.findall(rest, 0, _SEARCHED_CHARS)
    attributes = "".join([f' {key}="{value.translate(_UNSAFE)}"' for key, value in needed])
    return f"<{slash}{name}{attributes}{' /' if rest.endswith('/') else ''}>", name, step
