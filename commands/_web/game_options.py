"""A game's options in the pages' words: as the fields of a form, and as a list of terms."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._matches.match import Match
from pbm._records.options import LONGEST_TEXT, number_text, option_word, read_value
from pbm._records.setup import CLOCK_OPTIONS, LEVEL_OPTION, SERVER_OPTIONS, off_switches
from pbm._text import duration, plain
from pbm.boards import Game, Option
from pbm.commands._web.visit import Visit


class Pace(NamedTuple):
    title: str
    words: str
    options: tuple[str, ...]


PACES = {
    "brisk": Pace("Brisk", "3 days a move", ("nagtime=1", "forfeittime=3")),
    "steady": Pace("Steady", "7 days a move", ("nagtime=3", "forfeittime=7")),
    "relaxed": Pace("Relaxed", "21 days a move", ()),
    "none": Pace("No clock", "as long as it takes", ("forfeittime=0",)),
}
#: Those that every game has, apart from the clocks and the house's level.
SHARED = [each for each in SERVER_OPTIONS if each not in (*CLOCK_OPTIONS, LEVEL_OPTION)]


def own_options(game: type[Game]) -> list[Option]:
    return [*game.options, *off_switches(game)]


def label(option: Option) -> str:
    return option.help[:1].upper() + option.help[1:]


def _quoted(option: Option) -> str:
    return f"“{label(option).partition(';')[0]}”"


def chosen(visit: Visit, game: type[Game]) -> list[str]:
    """The options that differ from their defaults, as they would be typed in a challenge."""
    pace = PACES.get(visit.text("pace"))
    words = list(pace.options) if pace else []
    for option in (*own_options(game), *SHARED, *(() if pace else CLOCK_OPTIONS)):
        field = f"option {option.name}"
        if option.is_switch:
            words += [option.name] * visit.flag(field)
        elif (value := plain(visit.text(field))) not in ("", str(option.default)):
            _require_fit(option, value)
            words.append(
                option_word(option.name, value) if option.is_text else f"{option.name}={value}"
            )
    return words


def _require_fit(option: Option, typed: str) -> None:
    in_days = option in CLOCK_OPTIONS
    try:
        read_value(option, typed, in_days=in_days)
    except Refusal:
        if option.choices:
            fit = "one of those in its list"
        elif option.is_text:
            fit = f"{LONGEST_TEXT} characters at most, with no accent or quotation mark"
        else:
            kind = "number" if in_days or option.has_fractions else "whole number"
            fit = f"a {kind} from {option.low} to {option.high}"
        raise Refusal(f"{_quoted(option)} must be {fit}.") from None


@contextmanager
def called_by_labels(game: type[Game]) -> Iterator[None]:
    """A game's own refusal calls an option "-name", which the form does not show."""
    labels = {option.name: _quoted(option) for option in (*SERVER_OPTIONS, *game.options)}
    try:
        yield
    except Refusal as refusal:
        names = rf"(?<!\S)-({'|'.join(map(re.escape, labels))})\b(?:=\w+)?"
        refusal.args = (re.sub(names, lambda found: labels[found[1]], str(refusal)),)
        raise


def terms_of(match: Match) -> list[str]:
    """What a player would want to know before they take a seat."""
    setup = match.setup
    for_move, in_all = setup.seconds("forfeittime"), setup.seconds("totaltime")
    terms = [f"{duration(for_move)} a move"] if for_move else [] if in_all else ["No clock"]
    if in_all:
        more = setup.seconds("increment")
        terms.append(f"{duration(in_all)} in all" + f", plus {duration(more)} a move" * bool(more))
    terms.append("Rated" if match.rated else "Unrated")
    if opening := match.started_from:
        terms.append(f"From turn {opening.turn} of board {opening.board}")
    for option in (*setup.game.options, *SHARED):
        if (value := setup.options.get(option.name)) is not None and option.name != "unrated":
            shown = value if isinstance(value, str) else number_text(value)
            terms.append(label(option) + ("" if option.is_switch else f": {shown}"))
    return terms
