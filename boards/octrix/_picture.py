"""The table as SVG: each player's board of posts, and below them the round's tricks."""

from pbm.boards._contract import View
from pbm.boards._taps import Area
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, Shapes, Svg
from pbm.boards.octrix._cards import HAND_SIZE, NAMES, RANKS, SUIT_SIGNS, SUITS, is_red
from pbm.boards.octrix._diagram import headline
from pbm.boards.octrix._match import Match, team_name
from pbm.boards.octrix._round import Round

_WIDTH = 720
_MARGIN = 12
#: A board's colour and that of its empty posts. The second is for the second pair of partners.
_FELTS = (("#1f5c46", "#17483a"), ("#6b3a1e", "#522b15"))
_CHALK = "#f3efe2"
_RED = "#c1121f"
_BACK = "#2c5681"

_BOARDS_TOP = 86
_BOARD_HEIGHT = 378
_RANK_HEIGHT = 34
_TRICKS_TOP = _BOARDS_TOP + _BOARD_HEIGHT + 16
_TRICKS_LEFT = 132
_TRICK_WIDTH = 72
_TRICK_HEIGHT = 48


def picture(match: Match, view: View) -> str:
    # After a player leaves there may be a finished round to show that they took part in.
    players = match.shown.sides if match.shown else match.seated
    height = _TRICKS_TOP + 52 + _TRICK_HEIGHT * len(players) + 48
    title = f"Won by {team_name(match.winner, view)}" if match.winner else headline(match)
    if view.verdict:
        title = f"Game over: {view.verdict}"
    svg = Svg(_WIDTH, height, f"Octrix: {title}")
    svg.text(_WIDTH / 2, 30, title, _fitting(title, 30, _WIDTH - 2 * _MARGIN), font_weight="bold")
    stage = f"Round {match.round_number}, playing" if match.shown else "Playing"
    note = f"{stage} to {match.target}"
    if any(len(team) > 1 for team in match.teams):
        note += ". Partners share a colour."
    svg.text(_WIDTH / 2, 64, note, 22, fill=FAINT)

    for side in match.seated:
        _board(svg, match, side, view)

    for seat, side in enumerate(players):
        name = view.name(side)
        size = _fitting(name, 23, _TRICKS_LEFT - _MARGIN - 8)
        svg.text(_MARGIN, _trick_cell(0, seat)[1], name, size, text_anchor="start")
    in_play = match.current is not None and not view.verdict
    _tricks(svg, match.shown or Round(players, ()), in_play, view)
    key = "A heavy border took the trick. The last trick is framed."
    svg.text(_WIDTH / 2, height - 21, key, 21, fill=FAINT)
    return str(svg)


def _fitting(text: str, size: float, room: float) -> float:
    """A font size, up to `size`, at which the text stays within its room."""
    return min(size, room / (0.68 * len(text)))


def card_area(match: Match, side: str, card: int) -> Area:
    """The card's post on that player's board."""
    left, width = _span(match, side)
    (rank, suit), cell = divmod(card, len(SUITS)), (width - 8) / len(SUITS)
    y = _BOARDS_TOP + 83 + _RANK_HEIGHT * (len(RANKS) - 1 - rank)
    return Area(left + 4 + cell * (suit + 0.5), y, cell, _RANK_HEIGHT)


def card_icon(card: int) -> str:
    rank, suit = divmod(card, len(SUITS))
    svg, colour = Svg(36, 48, NAMES[card]), _RED if is_red(card) else INK
    svg.add("rect", width=36, height=48, fill="#ffffff")
    svg.text(18, 14, RANKS[rank], 21, fill=colour, font_weight="bold")
    svg.text(18, 34, SUIT_SIGNS[suit], 22, fill=colour)
    return str(svg)


def _span(match: Match, side: str) -> tuple[float, float]:
    """The left edge and the width of a player's board."""
    pitch = (_WIDTH - 2 * _MARGIN + 8) / max(2, len(match.seated))
    left = (_WIDTH - pitch * len(match.seated) + 8) / 2
    return left + match.seated.index(side) * pitch, pitch - 8


def _board(svg: Svg, match: Match, side: str, view: View) -> None:
    left, width = _span(match, side)
    top, middle = _BOARDS_TOP, left + width / 2
    team = next(team for team in match.teams if side in team)
    felt, empty = _FELTS[match.teams.index(team) if len(team) > 1 else 0]
    svg.stamp((left, top), _felt, width, felt)
    name, partners = view.name(side), [view.name(other) for other in team if other != side]
    y: float = top + (14 if partners else 21)
    svg.text(middle, y, name, _fitting(name, 24, width - 10), fill=_CHALK, font_weight="bold")
    for partner in partners:  # in words too, for those who cannot tell the colours apart
        words = f"with {partner}"
        svg.text(middle, top + 34, words, _fitting(words, 18, width - 6), fill=_CHALK)

    for ace, sign in enumerate(SUIT_SIGNS):
        svg.text(card_area(match, side, ace).x, top + 54, sign, 22, fill=_CHALK)
    hand = match.current.hand(side) if match.current else ()
    for card in range(len(NAMES)):
        x, y, cell, _ = card_area(match, side, card)
        if card in hand:
            svg.stamp((x, y), _box, min(cell - 2, 64), _RANK_HEIGHT - 3, fill="#ffffff")
            _face(svg, x, y, card, min(27, cell * 0.59))
        else:
            svg.stamp((x, y), _post, empty)

    score = f"{'Team' if len(team) > 1 else 'Total'} {match.totals[team]}"
    if match.current:
        score += f" + {match.current.points(team)}"
    svg.text(
        middle, top + _BOARD_HEIGHT - 21, score, min(23, 1.7 * width / len(score)), fill=_CHALK
    )


def _trick_cell(number: int, seat: int) -> tuple[float, float]:
    x = _TRICKS_LEFT + _TRICK_WIDTH * (number + 0.5)
    return x, _TRICKS_TOP + 52 + _TRICK_HEIGHT * (seat + 0.5)


def _tricks(svg: Svg, shown: Round, in_play: bool, view: View) -> None:
    played, size = len(shown.tricks), (_TRICK_WIDTH - 12, _TRICK_HEIGHT - 9)
    ways = [trick.high for trick in shown.tricks] + [shown.high] * in_play
    if played:
        height = 54 + _TRICK_HEIGHT * len(shown.sides)
        x, y = _trick_cell(played - 1, 0)[0], _TRICKS_TOP + height / 2
        svg.stamp(
            (x, y), _box, _TRICK_WIDTH - 2, height, fill="#fdf0cf", stroke=LAST_MOVE, stroke_width=3
        )
    for number in range(HAND_SIZE):
        x = _trick_cell(number, 0)[0]
        svg.text(x, _TRICKS_TOP + 15, str(number + 1), 20, fill=FAINT)
        if number < len(ways):
            svg.text(x, _TRICKS_TOP + 38, "HIGH" if ways[number] else "LOW", 20, font_weight="bold")
        for seat, side in enumerate(shown.sides):
            x, y = _trick_cell(number, seat)
            if number < played:
                trick = shown.tricks[number]
                stroke, width = (INK, 4) if side == trick.taker else (FAINT, 0.8)
                svg.stamp((x, y), _box, *size, fill="#ffffff", stroke=stroke, stroke_width=width)
                _face(svg, x, y, trick.cards[seat], 26)
            elif in_play and number == played and side in view.laid:
                svg.stamp((x, y), _box, *size, fill=_BACK)
                svg.text(x, y, "laid", 21, fill="#ffffff")
            else:
                svg.stamp(
                    (x, y), _box, *size, fill="none", stroke="#c9c4b6", stroke_dasharray="4 4"
                )


def _felt(shapes: Shapes, width: float, colour: str) -> None:
    shapes.add("rect", width=width, height=_BOARD_HEIGHT, rx=10, fill=colour)


def _post(shapes: Shapes, colour: str) -> None:
    shapes.add("circle", r=5, fill=colour)


def _box(shapes: Shapes, /, width: float, height: float, **style: str | float) -> None:
    shapes.add("rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=5, **style)


def _face(svg: Svg, x: float, y: float, card: int, size: float) -> None:
    rank, suit = divmod(card, len(SUITS))
    svg.text(x, y, RANKS[rank] + SUIT_SIGNS[suit], size, fill=_RED if is_red(card) else INK)
