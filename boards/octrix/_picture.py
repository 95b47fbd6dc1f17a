"""The table as SVG: each player's board of posts, and below them the round's tricks."""

from pbm.boards._contract import View
from pbm.boards._drawing import FAINT, INK, LAST_MOVE, Svg
from pbm.boards.octrix._cards import HAND_SIZE, NAMES, RANKS, SUIT_SIGNS, SUITS, is_red
from pbm.boards.octrix._diagram import headline
from pbm.boards.octrix._match import Match, team_name
from pbm.boards.octrix._round import Round

_WIDTH = 720
_MARGIN = 20
_FELT = "#1f5c46"
_EMPTY = "#17483a"
_CHALK = "#f3efe2"
_RED = "#c1121f"
_BACK = "#2c5681"

_BOARDS_TOP = 76
_BOARD_HEIGHT = 342
_RANK_HEIGHT = 30
_TRICKS_TOP = _BOARDS_TOP + _BOARD_HEIGHT + 16
_TRICKS_LEFT = 164
_TRICK_WIDTH = 67
_TRICK_HEIGHT = 44


def picture(match: Match, view: View) -> str:
    # After a player leaves there may be a finished round to show that they took part in.
    players = match.shown.sides if match.shown else match.seated
    height = _TRICKS_TOP + 52 + _TRICK_HEIGHT * len(players) + 40
    svg = Svg(_WIDTH, height, f"Octrix: {headline(match)}")
    title = f"Won by {team_name(match.winner, view)}" if match.winner else headline(match)
    svg.text(_WIDTH / 2, 28, title, _fitting(title, 25, _WIDTH - 2 * _MARGIN), font_weight="bold")
    stage = f"Round {match.round_number}, playing" if match.shown else "Playing"
    svg.text(_WIDTH / 2, 57, f"{stage} to {match.target}", 17, fill=FAINT)

    pitch = min((_WIDTH - 2 * _MARGIN + 8) / len(match.seated), 270)
    left = (_WIDTH - pitch * len(match.seated) + 8) / 2
    for seat, side in enumerate(match.seated):
        _board(svg, match, side, view, left + seat * pitch, pitch - 8)

    for seat, side in enumerate(players):
        name = view.name(side)
        size = _fitting(name, 18, _TRICKS_LEFT - _MARGIN - 8)
        svg.text(_MARGIN, _trick_cell(0, seat)[1], name, size, text_anchor="start")
    _tricks(svg, match.shown or Round(players, ()), match.current is not None, view)
    key = "A heavy border took the trick. The last trick is framed."
    svg.text(_WIDTH / 2, height - 18, key, 15, fill=FAINT)
    return str(svg)


def _fitting(text: str, size: float, room: float) -> float:
    """A font size, up to `size`, at which the text stays within its room."""
    return min(size, room / (0.68 * len(text)))


def _board(svg: Svg, match: Match, side: str, view: View, left: float, width: float) -> None:
    top, middle = _BOARDS_TOP, left + width / 2
    svg.add("rect", x=left, y=top, width=width, height=_BOARD_HEIGHT, rx=10, fill=_FELT)
    name = view.name(side)
    svg.text(
        middle, top + 21, name, _fitting(name, 19, width - 10), fill=_CHALK, font_weight="bold"
    )

    cell = (width - 26) / len(SUITS)
    columns = [left + 22 + cell * (n + 0.5) for n in range(len(SUITS))]
    rows = [top + 78 + _RANK_HEIGHT * n for n in reversed(range(len(RANKS)))]
    for x, sign in zip(columns, SUIT_SIGNS, strict=True):
        svg.text(x, top + 50, sign, 18, fill=_CHALK)
    for y, rank in zip(rows, RANKS, strict=True):
        svg.text(left + 12, y, rank, 15, fill=_CHALK)
    hand = match.current.hand(side) if match.current else ()
    for card in range(len(NAMES)):
        rank_number, suit_number = divmod(card, len(SUITS))
        x, y = columns[suit_number], rows[rank_number]
        if card in hand:
            _box(svg, x, y, cell - 2, _RANK_HEIGHT - 3, fill="#ffffff")
            _face(svg, x, y, card, min(19, cell * 0.52))
        else:
            svg.add("circle", cx=x, cy=y, r=5, fill=_EMPTY)

    team = next(team for team in match.teams if side in team)
    score = f"{'Team' if len(team) > 1 else 'Total'} {match.totals[team]}"
    if match.current:
        score += f" + {match.current.points(team)}"
    svg.text(middle, top + _BOARD_HEIGHT - 20, score, 18, fill=_CHALK)


def _trick_cell(number: int, seat: int) -> tuple[float, float]:
    x = _TRICKS_LEFT + _TRICK_WIDTH * (number + 0.5)
    return x, _TRICKS_TOP + 52 + _TRICK_HEIGHT * (seat + 0.5)


def _tricks(svg: Svg, shown: Round, in_play: bool, view: View) -> None:
    played, size = len(shown.tricks), (_TRICK_WIDTH - 14, _TRICK_HEIGHT - 9)
    ways = [trick.high for trick in shown.tricks] + [shown.high] * in_play
    if played:
        height = 54 + _TRICK_HEIGHT * len(shown.sides)
        x, y = _trick_cell(played - 1, 0)[0], _TRICKS_TOP + height / 2
        _box(svg, x, y, _TRICK_WIDTH - 2, height, fill="#fdf0cf", stroke=LAST_MOVE, stroke_width=3)
    for number in range(HAND_SIZE):
        x = _trick_cell(number, 0)[0]
        svg.text(x, _TRICKS_TOP + 16, str(number + 1), 17, fill=FAINT)
        if number < len(ways):
            svg.text(x, _TRICKS_TOP + 38, "HIGH" if ways[number] else "LOW", 16, font_weight="bold")
        for seat, side in enumerate(shown.sides):
            x, y = _trick_cell(number, seat)
            if number < played:
                trick = shown.tricks[number]
                stroke, width = (INK, 4) if side == trick.taker else (FAINT, 0.8)
                _box(svg, x, y, *size, fill="#ffffff", stroke=stroke, stroke_width=width)
                _face(svg, x, y, trick.cards[seat], 21)
            elif in_play and number == played and side in view.laid:
                _box(svg, x, y, *size, fill=_BACK)
                svg.text(x, y, "laid", 16, fill="#ffffff")
            else:
                _box(svg, x, y, *size, fill="none", stroke="#c9c4b6", stroke_dasharray="4 4")


def _box(svg: Svg, x: float, y: float, width: float, height: float, **style: str | float) -> None:
    svg.add("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=5, **style)


def _face(svg: Svg, x: float, y: float, card: int, size: float) -> None:
    rank, suit = divmod(card, len(SUITS))
    svg.text(x, y, RANKS[rank] + SUIT_SIGNS[suit], size, fill=_RED if is_red(card) else INK)
