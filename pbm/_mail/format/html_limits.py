"""HTML with its tags rewritten so that a parser's time and memory stay bounded.

An HTML5 parser takes quadratic time over one tag's attributes and over deep nesting, and it
copies unclosed formatting tags into every later block. None of those changes the words.
"""

import re
from collections import Counter

from pbm._mail.format import limits

_TAG = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))|<(/?)([a-zA-Z][^\s/<>]*)((?:=\s?"[^"]*"|=\s?'[^']*'|[^>])*+)>?""",
    re.DOTALL,
)
_NEEDED = re.compile(
    r"""\s(style|class|type|id|name|href|alt)\s?=\s?("[^"]*"|'[^']*'|\S+)""", re.IGNORECASE
)
_SEARCHED_CHARS = 2000
_UNSAFE = re.compile("[<>\"']")
_FORMATTING = re.compile("a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")
#: These need no end tag, so their count says nothing of the depth.
_UNCLOSED = re.compile("br|hr|img|meta|link|col|wbr|input|p|t[dhr]")


def within_limits(html: str) -> str:
    unclosed: Counter[str] = Counter()
    depth = 0

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal depth
        if tag[2] is None:
            return "<!---->"
        slash, name = tag[1], tag[2].lower()
        if _FORMATTING.fullmatch(name):
            name = "span"
        if not _UNCLOSED.fullmatch(name) and (unclosed[name] or not slash):
            step = -1 if slash else 1
            unclosed[name] += step
            depth += step
            limits.check(depth, limits.MAX_HTML_DEPTH, "levels of nested HTML", limits.SHORTER)
        needed = _NEEDED.findall(tag[3], 0, _SEARCHED_CHARS)
        attributes = "".join(f' {key}="{_UNSAFE.sub("", value)}"' for key, value in needed)
        return f"<{slash}{name}{attributes}{' /' if tag[3].endswith('/') else ''}>"

    return _TAG.sub(rewrite, html)
