"""What the house's playouts go by with three or four players, where there is no engine."""

from math import sqrt, tanh

from pbm.boards.octrix._cards import is_red
from pbm.boards.octrix._match import Match
from pbm.boards.octrix._round import Round, Team


def luck(target: int, points: tuple[int, int]) -> float:
    """How far a lead may yet swing. It grows with the square root of the play that is left."""
    return 5 * sqrt(max(target - max(points), 0) + 16)


def evaluate(match: Match, side: str) -> float:
    """The lead over the best rival, which counts for more as the target comes near."""

    def points(team: Team) -> int:
        return match.totals[team] + (match.current.points(team) if match.current else 0)

    ours = [points(team) for team in match.contenders if side in team]
    if not ours:
        return -1.0
    rival = max((points(team) for team in match.contenders if side not in team), default=0)
    return tanh((ours[0] - rival) / luck(match.target, (ours[0], rival)))


def distinct_cards(current: Round, side: str) -> list[int]:
    """The cards worth trying, best first for the trick in play.

    Two cards of one colour are alike if no other player holds a card between them.
    """
    hand = current.hand(side)
    others = [card for other in current.hands if other is not hand for card in other]
    kinds = {(sum(other < card for other in others), is_red(card)): card for card in hand}
    return sorted(kinds.values(), reverse=current.high)
