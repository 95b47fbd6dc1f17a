"""Which matches the house may give hints in, and which it can review."""

from pbm._accounts.users import HOUSE
from pbm._matches.match import Match, Seat, State, find_board
from pbm.boards._secrets import house_can_play

MOST_TURNS_REVIEWED = 2000


def is_against_house(match: Match, seat: Seat) -> bool:
    """Every opponent is the house. A partner may be a person."""
    side = match.side_of(seat)
    team = next((team for team in match.position.game.teams() if side in team), (side,))
    opponents = [other for other in match.seats if match.side_of(other) not in team]
    return bool(opponents) and all(other.user_id == HOUSE for other in opponents)


def contest_behind(match: Match) -> Match | None:
    """The game in play, between people or in a tournament, that the match is or starts from.

    What the house makes of a copy of its position would be help in that game.
    """
    return match if _is_contest(match) else _contest_copied_by(match)


def _contest_copied_by(match: Match) -> Match | None:
    while (opening := match.started_from) and (
        source := find_board(match.home, match.game, opening.board)
    ):
        if _is_contest(match := source):
            return match
    return None


def _is_contest(match: Match) -> bool:
    if match.state is not State.PLAYING:
        return False
    people = [seat for seat in match.seats if seat.is_person]
    return bool(match.tournament_id) or (len(people) > 1 and not is_against_house(match, people[0]))


def why_no_hint(match: Match, seat: Seat) -> str:
    """Why that player gets no hints in this game, or "" if they do. No person may lose by one."""
    if not is_against_house(match, seat):
        return (
            "Hints are only for games in which every opponent is the house. Once this game is "
            'over, "review" shows where it turned.'
        )
    if contest := _contest_copied_by(match):
        return f"This game starts from {contest.title}, so it has no hints until that is over."
    return "There are no hints in a tournament." if match.tournament_id else ""


def why_no_review(match: Match) -> str:
    """Why the match can have no review, or "" if it can."""
    if match.state is not State.OVER:
        return f"{match.title} is not over, and only a finished game is reviewed."
    if contest := _contest_copied_by(match):
        return f"{match.title} starts from {contest.title}, so it has no review until that is over."
    if not house_can_play(match.setup.game):
        return f"The house cannot play {match.setup.game.title}, so it cannot review it."
    if match.turn > MOST_TURNS_REVIEWED + 1:
        return f"A game of more than {MOST_TURNS_REVIEWED:,} turns is too long to review."
    return "" if match.turn > given_turns(match) + 1 else f"No move was played on {match.title}."


def given_turns(match: Match) -> int:
    """How many of its turns came from another board, and so were not its players' choice."""
    return opening.turn if (opening := match.started_from) else 0
