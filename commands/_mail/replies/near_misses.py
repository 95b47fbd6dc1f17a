"""What a line that is nearly a move may mean. It is only ever offered, never played.

Nothing here knows a game. A line is compared with the legal moves, and with the texts and labels of
`tap_choices`, in a position that holds only what its writer may know.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from pbm._text import listed
from pbm._views import choices
from pbm._views.blocks import Block, Buttons, walk
from pbm._vocabulary import is_a, is_courtesy
from pbm.boards import Choice, Game, IllegalMove

#: A longer line is prose, or a move that its writer knows how to spell.
_LONGEST_LINE = 40
#: The same for a move that is described, as in "add a prong to 33 pointing north".
_LONGEST_IN_WORDS = 100
#: So many legal moves are compared, and so many choices are looked at below a place.
_MOST_MOVES, _MOST_CHOICES = 2000, 100
#: More moves than this are no guess.
_MOST_OFFERED = 8
#: A refusal names the places where a move can start, up to so many.
_MOST_LISTED = 16
#: Signs that look alike in many fonts.
_LOOKALIKES = str.maketrans("oli", "011")
_WORD = re.compile(r"[^\W_]+(?:['\u2019-][^\W\d_]+)?")


class NearMiss(NamedTuple):
    moves: list[str]
    #: If the line names no more than a place, the choice that begins the moves there.
    place: Choice | None = None


def find(game: Game, side: str, line: str, *, readable: bool) -> NearMiss | None:
    """A `readable` line is a move, if illegal. Another move one sign away is then no guess."""
    typed = _squeezed(line)
    if not typed or len(line) > _LONGEST_LINE:
        return _at_place(game, side, line) if len(line) <= _LONGEST_IN_WORDS else None
    legal = {move: _squeezed(move) for move in islice(game.legal_moves(side), _MOST_MOVES)}
    shape = _shape(typed)
    # As "OO" is, and "2319" in checkers.
    undashed = [m for m, text in legal.items() if "-" in m and _undashed(text) == shape]
    if len(undashed) == 1 and not readable:
        return NearMiss(undashed)
    if typed.isalpha() and len(typed) < 4:  # a short word is near to some move by chance
        legal = {}
    if moves := [move for move, text in legal.items() if _shape(text) == shape]:
        return _if_few(moves)
    if at_place := _at_place(game, side, line):
        return at_place
    if readable and (elsewhere := _at_other_places(game, side, line)):
        return elsewhere
    if len(typed) < 2 or typed.isdigit():
        return None
    return _if_few(
        [move for move, text in legal.items() if text.startswith(typed)]
        or [move for move, text in legal.items() if _is_swap(typed, text)]
        or [move for move, text in legal.items() if not readable and _is_slip(typed, text)]
    )


def why_no_start(game: Game, side: str, line: str) -> str:
    """For a line that `find` made nothing of: its refusal if it is written as a place is, or ""."""
    places = _places(game, side)
    forms = {_form(name) for name in (*places, *_label_names(places)) if not name.isalpha()}
    if _form(line.lower()) not in forms:
        return ""
    others = f" You can start at {listed(places, 'or')}." if len(places) <= _MOST_LISTED else ""
    return f"You have no move from that place.{others}"


def in_other_order(game: Game, side: str, line: str) -> NearMiss | None:
    """As in "the east side of tile 1". Talk can read so too, so this is not for a board."""
    words = _WORD.findall(line[:_LONGEST_IN_WORDS].lower())
    names = [name for name in _places(game, side) if name in words]
    long = [word for word in words if len(word) > 3]
    for runs in map(" ".join, pairwise(long)), long:
        moves = {_checked(game, side, f"{name} {run}") for run in runs for name in names}
        if near := _if_few(sorted(moves - {""})):
            return near
    return None


def instead_of(game: Game, side: str, move: str, line: str) -> NearMiss | None:
    """Other moves that the whole line spells but for signs, if `move` is only a part of it."""
    typed = _letters(line)
    if typed == _letters(move) or _letters(move) not in typed or len(line) > _LONGEST_LINE:
        return None
    legal = {each: _letters(each) for each in islice(game.legal_moves(side), _MOST_MOVES)}
    return _if_few([each for each, text in legal.items() if text == typed or _is_swap(typed, text)])


def beyond(game: Game, side: str, move: str, others: str) -> NearMiss | None:
    """What is meant if a legal move may be only the start of what it and the other words say."""
    words, places = _WORD.findall(others.lower()), _places(game, side)
    if all(map(is_courtesy, words)):
        return None
    if place := places.get(move.lower()):
        labels = _labels(game, side, place)
        telling = _telling(words, labels)
        fitting = _fitting(words, labels)
        # One word, such as "pod", may be said of any move from there.
        is_sure = len(fitting) == 1 and len(telling) > (fitting[0] == move)
        return NearMiss(fitting) if is_sure else NearMiss([], place)
    starts = (place for name, place in places.items() if move.lower().startswith(name))
    if not any(move in _labels(game, side, place) for place in starts):
        return None  # a game may be asked only about the texts of its own choices
    later = {c.text: _label_words([c]) for c in game.tap_choices(side, move) if c.whole}
    return NearMiss([move, *later][:_MOST_OFFERED]) if _telling(words, later) else None


def question(game: Game, side: str, near: NearMiss) -> tuple[str, list[Block]]:
    """What its writer is asked, and the buttons that answer it."""
    offered: list[Block] = [Buttons([(move, move) for move in near.moves])]
    if near.place:
        offered = choices.buttons_after(game, side, [near.place])
    sets = (block for block in walk(offered) if isinstance(block, Buttons))
    moves = [m for each in sets for _, m in each.choices if not m.startswith(choices.CHOOSE)]
    return f"Did you mean {listed(moves, 'or')}?" if moves else "Which move did you mean?", offered


def _if_few(moves: list[str]) -> NearMiss | None:
    return NearMiss(moves) if 0 < len(moves) <= _MOST_OFFERED else None


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _shape(text: str) -> str:
    return text.translate(_LOOKALIKES)


def _undashed(move: str) -> str:
    return _shape(move.replace("-", "").rstrip("+#"))


def _is_swap(typed: str, move: str) -> bool:
    """Whether two signs have changed places."""
    return sorted(typed) == sorted(move) and sum(map(str.__ne__, typed, move)) == 2


def _is_slip(typed: str, move: str) -> bool:
    """Whether one sign is wrong, missing or extra, and at least two are right."""
    short, long = sorted((_shape(typed), _shape(move)), key=len)
    if len(long) < 3 or len(long) - len(short) > 1:
        return False
    if len(short) == len(long):
        return sum(map(str.__ne__, short, long)) == 1
    return any(long[:at] + long[at + 1 :] == short for at in range(len(long)))


def _places(game: Game, side: str) -> dict[str, Choice]:
    """The first choices that only begin a move, by their letters and digits."""
    first = (choice for choice in game.tap_choices(side) if not choice.whole)
    return {"".join(_WORD.findall(choice.text.lower())): choice for choice in first}


def _label_names(places: dict[str, Choice]) -> dict[str, str]:
    """Each place by the name in its label, if that is longer, as "B3" is for tile 3."""
    return {
        word: name
        for name, place in places.items()
        for word in _WORD.findall(place.label.lower())
        if name.isdigit() and word[1:] == name and word[0].isalpha()
    }


def _form(name: str) -> str:
    """The same for "c3" and "g12", and for "3" and "12"."""
    return re.sub("[0-9]{1,3}", "1", re.sub("[a-z]", "a", name))


def _at_other_places(game: Game, side: str, line: str) -> NearMiss | None:
    """A move in words whose place is wrong, as when it is copied from an example."""
    place, _, rest = line.partition(" ")
    names = _places(game, side)
    if place.lower() in names or not re.match(r"[^\W\d]{3}", rest):
        return None
    moves = (_checked(game, side, f"{name} {rest}") for name in islice(names, _MOST_CHOICES))
    return _if_few(list(dict.fromkeys(filter(None, moves))))


def _at_place(game: Game, side: str, line: str) -> NearMiss | None:
    """The line names one first choice, and its other words may pick among the moves from there."""
    words = _WORD.findall(line.lower())
    places = _places(game, side)
    if len(words) == 1:
        words = [_label_names(places).get(words[0], words[0])]
    if not (name := next((word for word in words if word in places), None)):
        return None
    place, others = places[name], [word for word in words if word != name]
    if len(words) > 1 and name.isalpha():
        return None
    labels = _labels(game, side, place)
    known = set[str]().union(*labels.values())
    # The game may read what is left without the words of its labels, as in "c3 tile 2".
    bare = " ".join(
        word for word in line.split() if not (word[1:] and word.isalpha() and word.lower() in known)
    )
    if bare.lower() != name and (move := _checked(game, side, bare)):
        return NearMiss([move])
    telling = _telling(others, labels)
    # One stray word may be "play" or "please". With more, or beside one digit, it is talk,
    # unless several words are the labels' own. A place such as "g5" is never just a number.
    strays = [word for word in others if word.replace("-", "") not in known]
    if name.isdigit() and len(strays) > (len(name) > 1) and len(telling) < 2:
        return None
    fitting = _fitting(others, labels)
    return (_if_few(fitting) if len(fitting) < len(labels) else None) or NearMiss([], place)


def _labels(game: Game, side: str, place: Choice) -> dict[str, set[str]]:
    """Each move from a place, with the words of the taps that lead to it."""
    paths = islice(_paths(game, side, place), _MOST_CHOICES)
    return {path[-1].text: _label_words(path) for path in paths if path[-1].whole}


def _telling(words: list[str], labels: dict[str, set[str]]) -> set[str]:
    """Those of the words that a label has too. "North east" is one, and "a" and "to" are none."""
    known = set[str]().union(*labels.values())
    left, found = [word.replace("-", "") for word in words], set()
    while left:
        word = left.pop(0)
        if left and word + left[0] in known:
            word += left.pop(0)
        if word in known and not is_a(word, "prose") and word not in ("to", "on"):
            found.add(word)
    return found


def _fitting(words: list[str], labels: dict[str, set[str]]) -> list[str]:
    """A number is a place, so a move whose labels lack it is not the one meant."""
    needed = _telling(words, labels) | {word for word in words if word[1:].isdigit()}
    return [move for move, said in labels.items() if needed <= said]


def _paths(game: Game, side: str, place: Choice) -> Iterator[list[Choice]]:
    """The ways on from a place, the shortest first, each as far as its first whole move."""
    waiting = deque([[place]])
    while waiting:
        yield (path := waiting.popleft())
        if not path[-1].whole:
            waiting += ([*path, choice] for choice in game.tap_choices(side, path[-1].text))


def _label_words(path: list[Choice]) -> set[str]:
    """With "ne" for "north-east"."""
    words = _WORD.findall(" ".join(choice.label for choice in path).lower())
    initials = {"".join(part[0] for part in word.split("-")) for word in words if "-" in word}
    return {word.replace("-", "") for word in words} | initials


def _checked(game: Game, side: str, text: str) -> str:
    try:
        return game.check(side, text)
    except IllegalMove:
        return ""
