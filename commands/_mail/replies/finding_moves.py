"""Finding moves among other words. The game's own `check` says what reads as one."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from pbm._frozen import frozen
from pbm._matches import offers, turns, words
from pbm._matches.match import Match, Seat, State
from pbm._records.position import Position
from pbm._text import plain
from pbm._vocabulary import (
    has,
    is_a,
    is_only,
    number_of,
    opening_line,
    starts_with,
    words_in,
    yes_or_no,
)
from pbm.boards import Game, IllegalMove, UnreadableMove
from pbm.commands._mail.replies import short_moves
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in

#: A word or a sign. With its apostrophe, "it's a" does not end in the ace of spades.
_ATOM = re.compile(r"[^\W_]+(?:['\u2019][^\W\d_]+)?|[^\s\ufe0e\ufe0f]")
_SENTENCE_END = re.compile(r"[.!?]+(?!\S)|\n")
#: One word after "and", as in "7S and hope", is no clause.
_CLAUSE_END = re.compile(r"[.!?,;]+(?!\S)|\n| [-\u2013\u2014](?= )|(?:^| )and(?= \w+ \w|$)")
_FACE = re.compile(r"[:;]-?[()DP](?!\w)")
_WORD = re.compile(r"\S*[^\s.,;!?]")
#: Any run of up to so many atoms, or whole words, is tried as a move, and so is each line.
_LONGEST_RUN, _MOST_WORDS = 9, 4
#: Fewer letters may be notation, such as "AS" for a card.
_SHORTEST_WORD = 4
#: Longer text is not searched, as each run costs a call of the game.
MOST_ATOMS = 600
#: They are found like moves, but put nothing on the board.
NO_MOVES = ("resign", "accept", "reject")


@frozen
class Legal:
    move: str


@frozen
class Unplayable:
    """It reads as a move, but this player cannot make it now."""

    #: The game's reason, if it is the player's turn.
    reason: str = ""
    #: It would be legal if it were.
    too_early: bool = False


@frozen
class Spot:
    start: int
    end: int
    reading: Legal | Unplayable


def read(match: Match, seat: Seat, text: str) -> Legal | Unplayable | None:
    """What this text is as a move of that seat's, or None if it is no move at all."""
    side, movers = match.side_of(seat), match.position.to_move
    own_turn = side in movers
    if match.state is not State.PLAYING or (match.has_secrets and not own_turn):
        # The game cannot be asked. Notation is known by its digits, and prose by its spaces.
        return Unplayable() if re.fullmatch(r"\S*[0-9]\S*", text) else None
    text = offers.move_for_word(match, seat, text) or text
    reading = _read_in(match.position.seen_by(side), side if own_turn else movers[0], text)
    return reading if own_turn or not reading else Unplayable(too_early=isinstance(reading, Legal))


def _read_in(game: Game | Position, side: str, text: str) -> Legal | Unplayable | None:
    try:
        return Legal(game.check(side, text))
    except UnreadableMove:
        return None
    except IllegalMove as error:
        return Unplayable(str(error))


def legal_in(game: Game, side: str, text: str) -> dict[str, str]:
    """For a position that is at no board: each move that the text names, with its other words."""
    return {
        spot.reading.move: text[: spot.start] + text[spot.end :]
        for spot in _spots_in(game, side, text)
        if isinstance(spot.reading, Legal)
    }


def rule_broken_in(game: Game, side: str, text: str) -> str:
    """For such a position: why the first illegal move that the text names is so, or ""."""
    readings = (spot.reading for spot in sorted(_spots_in(game, side, text), key=lambda s: s.start))
    return next((each.reason for each in readings if isinstance(each, Unplayable)), "")


def _spots_in(game: Game, side: str, text: str) -> list[Spot]:
    if is_too_long(text):
        return []

    def reading(run: str, _: bool) -> Legal | Unplayable | None:
        return _read_in(game, side, run) or _read_in(game, side, _in_digits(run))

    return _without_talk(_spots(text, cache(reading), even_in_prose=False), text)


def is_notation(text: str) -> bool:
    """Not just a word or a number that happens to read as a move, such as "Ah" or "10"."""
    return any(map(str.isdigit, text)) and not text.isdigit()


def opens_like_move(text: str) -> bool:
    """Whether its first line is one word of notation, legal or not."""
    return is_notation(line := opening_line(text)) and " " not in line


def size(text: str) -> int:
    return len(_ATOM.findall(text))


def is_too_long(text: str) -> bool:
    """To be searched for a move."""
    return size(text) > MOST_ATOMS


def spots(match: Match, seat: Seat, text: str) -> list[Spot]:
    """In the order of the text. Of runs that overlap, a legal one counts, and then the longest."""
    if match.state is not State.PLAYING or not match.is_in(seat):
        return []
    offer = offers.open_offer(match)
    answers = offers.asked_by_game(match, seat)
    if offer and seat in offers.waiting_for(match, offer):
        taken = words.taken_at(match, seat, ("accept", "reject"))
        yes, no = (words.MARK * (word in taken) + word for word in ("accept", "reject"))
        answers = yes, no
    asked = answers is not None

    @cache
    def reading(run: str, opens: bool) -> Legal | Unplayable | None:
        word = run.lower()
        # A yes or no counts only at the start.
        if asked and opens and is_only(run, "no objection"):
            word = "accept"
        elif asked and opens and (agrees := yes_or_no(run)) is not None:
            if not agrees and starts_with(text, "no refusal"):
                return None
            word = "accept" if agrees else "reject"
        if answers and word in ("accept", "reject"):
            return Legal(answers[word == "reject"])
        if word == "resign":
            return Legal(word) if Want.RESIGNATION in wants_in(text) else None
        if word == "swap" and match.position.may_swap(match.side_of(seat)):
            return read(match, seat, run) or Legal(word)
        digits = _in_digits(run)
        return read(match, seat, run) or (read(match, seat, digits) if digits != run else None)

    may_leak = match.has_secrets or turns.words_wait(match, seat)
    kept = _spots(text, reading, even_in_prose=may_leak)
    may_be_secret = match.has_secrets or len(match.position.to_move) > 1
    if not (may_be_secret or has(text, "correction") or has(text, "retraction")):
        kept = _without_talk(kept, text)
    legal = {spot.reading.move.lstrip("!") for spot in kept if isinstance(spot.reading, Legal)}
    if offer and answers and "reject" in legal and legal - {*NO_MOVES}:  # a move declines it too
        kept = [spot for spot in kept if spot.reading != Legal(answers[1])]
    is_open = asked and not any(isinstance(spot.reading, Legal) for spot in kept)
    if answers and is_open and has(text, "refusing an offer"):  # no one word of it is the answer
        kept.append(Spot(0, 0, Legal(answers[1])))
    return sorted(kept, key=lambda spot: spot.start)


def _spots(
    text: str, reading: Callable[[str, bool], Legal | Unplayable | None], *, even_in_prose: bool
) -> list[Spot]:
    """`reading` is told whether the run opens the text."""
    found = [
        Spot(start, end, each)
        for start, end in sorted(set(_runs(text)))
        if (each := reading(plain(text[start:end]), not start))
        and (even_in_prose or not short_moves.is_prose(text, start, end))
    ]
    kept: list[Spot] = []
    for spot in sorted(found, key=lambda s: (isinstance(s.reading, Unplayable), s.start - s.end)):
        if all(spot.end <= other.start or other.end <= spot.start for other in kept):
            kept.append(spot)
    return kept


def _without_talk(found: list[Spot], text: str) -> list[Spot]:
    """A move that is a word of English, as in "take care", counts only in a clause about it."""

    def is_word(spot: Spot) -> bool:
        run = "".join(words_in(text[spot.start : spot.end]))
        is_servers = isinstance(spot.reading, Legal) and spot.reading.move.lstrip("!") in NO_MOVES
        return run.isalpha() and len(run) >= _SHORTEST_WORD and not is_servers

    others = text
    for spot in found:
        others = others[: spot.start] + " " * (spot.end - spot.start) + others[spot.end :]
    ends = [0, *(end.end() for end in _CLAUSE_END.finditer(text)), len(text)]

    def is_meant(spot: Spot) -> bool:
        start = max(end for end in ends if end <= spot.start)
        clause = others[start : min(end for end in ends if end >= spot.end)]
        return all(is_a(word, "beside a move", "yes", "please") for word in words_in(clause))

    return [spot for spot in found if not is_word(spot) or is_meant(spot)]


def without(spot: Spot, text: str) -> str:
    """The other words. A clause that the move is a part of goes with it."""
    before, after = text[: spot.start].rstrip(" "), text[spot.end :].lstrip(" ")
    if spot.start == spot.end:
        return text
    if before[-1:] + after[:1] in ('""', "''", "()", "**", "[]", "__"):
        before, after = before[:-1].rstrip(" "), after[1:].lstrip(" ")
    start = max((found.end() for found in _SENTENCE_END.finditer(before)), default=0)
    goes_on = after[:1].isalpha() and starts_with(after, "goes on a sentence")
    rest = words_in(_CLAUSE_END.split(after)[0])
    goes_on |= bool(rest) and all(is_a(word, "beside a move") for word in rest)
    if before[start:].strip() or goes_on:
        start = max((found.end() for found in _CLAUSE_END.finditer(before)), default=0)
        end = _CLAUSE_END.search(after)
        before = before[:start].removesuffix(" and").rstrip(" ,;-\u2013\u2014")
        after = after[end.start() :].lstrip(" ").removeprefix("and ") if end else ""
    if not _FACE.match(after):
        after = after.lstrip(" ,;:.!?-\u2013\u2014")
    if not before or before.endswith("\n"):
        return (before + after.removeprefix("\n")).strip()
    return (before + " " * (not after.startswith("\n")) + after).strip()


def _in_digits(text: str) -> str:
    return re.sub(r"\b[A-Za-z]{3,5}\b", lambda found: str(number_of(found[0]) or found[0]), text)


def _runs(text: str) -> Iterator[tuple[int, int]]:
    for unit, most in (_ATOM, _LONGEST_RUN), (_WORD, _MOST_WORDS):
        spans = [found.span() for found in unit.finditer(text)]
        for index, (start, _) in enumerate(spans):
            yield from ((start, end) for _, end in spans[index : index + most])
    for whole in (r"\S+", r"\S.*\S"):
        yield from (found.span() for found in re.finditer(whole, text))
