"""Options as words: `wrap`, `size=5`, `colour=red` and `start="any text"`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pbm._errors import Refusal
from pbm._text import listed, plain, suggestion
from pbm.boards import Option

#: By name: True for a switch, else a number or a string.
Options = Mapping[str, Any]

LONGEST_TEXT = 200
#: A value in quotes. Between single ones, it may have apostrophes that do not end a word.
QUOTED = r"""(?:"[^"]*"|'[^"]*?'(?![^ ]))"""
_WORD = re.compile(rf"-*[A-Za-z][\w-]*={QUOTED}|\S+")


def split_options(text: str) -> list[str]:
    """The words of a line, where a quoted value stays with its option."""
    return _WORD.findall(text)


def option_word(name: str, value: float | str) -> str:
    if value is True:
        return name
    if isinstance(value, str):
        return f"{name}={value}" if re.fullmatch(r"[\w/+-]+", value) else f'{name}="{value}"'
    return f"{name}={number_text(value)}"


def number_text(number: float) -> str:
    return str(int(number) if number == int(number) else number)


def usage(option: Option) -> str:
    """The option as the help lists it, with its default first."""
    if option.is_switch:
        return f"-{option.name}"
    if option.is_text:
        return f'-{option.name}="TEXT"'
    if isinstance(option.default, int) and option.default < option.low:  # it has no default
        return f"-{option.name}=N"
    others = (choice for choice in option.choices if choice != option.default)
    return f"-{option.name}={'|'.join([str(option.default), *others])}"


def read_value(option: Option, typed: str, *, in_days: bool) -> float | str:
    if option.is_switch:
        if typed:
            raise Refusal(f"-{option.name} is a switch: give it with no value, or leave it out.")
        return True
    typed = plain(typed)
    if re.fullmatch(QUOTED, typed):
        typed = typed[1:-1].strip()
    if option.choices:
        return _choice(option.name, option.choices, typed)
    return _text(option.name, typed) if option.is_text else _number(option, typed, in_days)


def _choice(name: str, choices: Iterable[str], typed: str) -> str:
    known = {choice.lower(): choice for choice in choices}
    if typed.lower() not in known:
        hint = suggestion(typed.lower(), known, f"-{name}={{}}")
        raise Refusal(f"-{name} takes {listed(known.values(), 'or')}.{hint}")
    return known[typed.lower()]


def _text(name: str, typed: str) -> str:
    if not typed or '"' in typed:
        raise Refusal(f'-{name} takes a text between two quotes and no more, as in -{name}="a b".')
    if len(typed) > LONGEST_TEXT or not typed.isascii():
        raise Refusal(f"-{name} takes {LONGEST_TEXT} ASCII characters at most.")
    return typed


def _number(option: Option, typed: str, in_days: bool) -> float:
    fractions = in_days or option.has_fractions
    if re.fullmatch(r"-?[0-9]{1,6}([.,][0-9]{1,2})?" if fractions else r"-?[0-9]{1,30}", typed):
        value = float(typed.replace(",", ".")) if fractions else int(typed)
        if option.low <= value <= option.high:
            return value
    example = option.default or min(30, option.high)
    kind = "number of days" if in_days else "number" if fractions else "whole number"
    raise Refusal(
        f"-{option.name} takes a {kind} from "
        f"{option.low} to {option.high}, as in -{option.name}={example}."
    )
