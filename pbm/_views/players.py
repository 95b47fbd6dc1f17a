"""What others may know of a player."""

from collections.abc import Sequence
from datetime import tzinfo

from pbm._accounts.users import HOUSE, User
from pbm._dates import said_day
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import careers, queries, ratings
from pbm._matches.careers import Score
from pbm._matches.ratings import Rating
from pbm._text import counted, duration
from pbm._views.blocks import Block, Heading, Table, paragraphs
from pbm._views.lists import rating_cell


@frozen
class PlayerView:
    name: str
    #: None for the house.
    joined: float | None
    active: bool
    #: Only their opponents and the moderators are told of a vacation.
    away: bool
    playing: int
    #: For each game that they have finished.
    results: Sequence[tuple[str, Score, Rating | None]]
    #: Seconds for a move, once there are enough moves to tell.
    pace: float | None
    #: The viewer's own score against them, unless the viewer is unknown or is that player.
    viewers_score: Score | None


def player_view(home: Home, user: User, viewer: User | None, *, moderator: bool) -> PlayerView:
    rated = {rating.game: rating for rating in ratings.of_user(home, user.id)}
    person = user.id != HOUSE
    return PlayerView(
        user.name,
        user.joined if person else None,
        user.is_active,
        bool(user.vacation_until) and (moderator or _plays(home, viewer, user)),
        queries.count_in_play(home, user.id),
        [(game, score, rated.get(game)) for game, score in careers.results(home, user.id).items()],
        careers.usual_pace(home, user.id) if person else None,
        careers.score_against(home, viewer.id, user.id)
        if viewer and viewer.id != user.id
        else None,
    )


def _plays(home: Home, viewer: User | None, user: User) -> bool:
    """Whether they are one and the same, or have a game in play together."""
    if not viewer:
        return False
    playing = (match for match in queries.active_of(home, user.id) if match.has_started)
    return viewer.id == user.id or any(s.user_id == viewer.id for m in playing for s in m.seats)


def profile(view: PlayerView, zone: tzinfo) -> list[Block]:
    rows = [
        (game, rating_cell(rating) if rating else "", *score)
        for game, score, rating in view.results
    ]
    table = Table(["Game", "Rating", "Won", "Drawn", "Lost"], rows, "Rating Won Drawn Lost")
    return paragraphs(
        Heading(view.name),
        " ".join(about(view, zone)),
        table if rows else f"{view.name} has not finished a game yet.",
        'The results include unrated games. "help ratings" explains the ratings.' * bool(rows),
        None if view.viewers_score is None else score_words(view.name, view.viewers_score),
    )


def about(view: PlayerView, zone: tzinfo) -> list[str]:
    if not view.active:
        return [f"{view.name} no longer plays here."]
    since = (
        f"joined on {said_day(view.joined, zone)}" if view.joined else "is the server's own player"
    )
    lines = [f"{view.name} {since}, and has {counted(view.playing, 'game')} in play."]
    if view.pace is not None:
        lines.append(f"A move usually takes them {duration(max(60, view.pace))}.")
    if view.away:
        lines.append("They are on vacation.")
    return lines


def score_words(name: str, score: Score) -> str:
    if not any(score):
        return f"You have not finished a game against {name}."
    return f"Your score against {name}: {score.won} won, {score.drawn} drawn, {score.lost} lost."
