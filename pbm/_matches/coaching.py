"""Which matches the house may give hints in, and which it can review."""

from pbm._accounts.users import HOUSE
from pbm._matches.match import Match, Seat, State
from pbm.boards._secrets import house_can_play

MOST_TURNS_REVIEWED = 2000


def is_against_house(match: Match, seat: Seat) -> bool:
    """Every opponent is the house. A partner may be a person."""
    side = match.side_of(seat)
    team = next((team for team in match.position.game.teams() if side in team), (side,))
    opponents = [other for other in match.seats if match.side_of(other) not in team]
    return bool(opponents) and all(other.user_id == HOUSE for other in opponents)


def why_no_hint(match: Match, seat: Seat) -> str:
    """Why that player gets no hints in this game, or "" if they do. No person may lose by one."""
    if not is_against_house(match, seat):
        return (
            "Hints are only for games in which every opponent is the house. Once this game is "
            'over, "review" shows where it turned.'
        )
    return "There are no hints in a tournament." if match.tournament_id else ""


def why_no_review(match: Match) -> str:
    """Why the match can have no review, or "" if it can."""
    if match.state is not State.OVER:
        return f"{match.title} is not over, and only a finished game is reviewed."
    if not house_can_play(match.setup.game):
        return f"The house cannot play {match.setup.game.title}, so it cannot review it."
    if match.turn > MOST_TURNS_REVIEWED + 1:
        return f"A game of more than {MOST_TURNS_REVIEWED:,} turns is too long to review."
    return "" if match.turn > 1 else f"No move was played on {match.title}."
