"""What one viewer may see of a match. Nothing else decides that."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from pbm._accounts import blocking, users
from pbm._accounts.users import User
from pbm._dates import said_day
from pbm._frozen import frozen
from pbm._matches import (
    clocks,
    coaching,
    game_time,
    notes,
    offers,
    on_offer,
    queues,
    ratings,
    words,
)
from pbm._matches.facts import Fact, Line, Played, Private, Ruled, Said
from pbm._matches.match import Match, Seat, State
from pbm._matches.ratings import RatingChange
from pbm._records.position import Position
from pbm._records.setup import LEVEL_OPTION
from pbm._views import choices, how_to_play, lessons, threats
from pbm._views.choices import FirstStep, Moves
from pbm._views.positions import PositionView, position_view


@frozen
class Viewer:
    """Who is looking. With no field set, it is the public."""

    #: Their blocks apply.
    user_id: int | None = None
    #: They are shown the game from this seat, and can act from it.
    seat: int | None = None
    #: It is surely that player, so they are shown the seat's secrets too.
    proven: bool = False
    moderator: bool = False

    @staticmethod
    def player(seat: Seat) -> "Viewer":
        return Viewer(seat.user_id, seat.number, proven=True)

    @staticmethod
    def known(match: Match, user: User) -> "Viewer":
        """Somebody who has proved who they are, and may or may not have a seat there."""
        seat = next((seat for seat in match.seats if seat.user_id == user.id), None)
        return Viewer.player(seat) if seat else Viewer(user.id)


@frozen
class OfferView:
    by: str
    #: To take back, or 0 for a draw.
    turns: int
    waits_for: Sequence[str]


@frozen
class ClockView:
    name: str
    #: Seconds left for this move, and in all; None where there is no such limit now.
    for_move: float | None
    in_all: float | None
    #: The day on which the vacation that holds it ends, in the viewer's zone. Else "".
    away_until: str
    #: In a tournament, the day on which the clock runs again if that comes sooner. Else "".
    runs_from: str = ""
    #: The player is on vacation, and the clock runs all the same.
    runs_anyway: bool = False


@frozen
class HouseGame:
    """A game against one of the house's levels, in the words of a challenge."""

    level: int
    players: Sequence[str]
    #: All but the level.
    options: Sequence[str]


@frozen
class SeatView:
    name: str
    due: bool
    #: A legal move, if the player may move or change a face-down move, and may be shown one.
    example: str | None
    may_swap: bool
    #: Those of "propose" and "undo" that this kind of game has.
    offers: Sequence[str]
    face_down: str | None
    queue: Sequence[Line]
    note: str
    #: For buttons: all the legal moves, or if there are too many, those that begin one.
    choices: Moves
    first_step: FirstStep
    #: How the game goes, until the player has moved.
    how_to_play: Sequence[str]
    #: The lessons until then, and after a loss the one that the game turned on.
    lesson: lessons.Offer | None
    #: Gives words of the server's their mark, if they would be read as moves of the game.
    marked: Callable[[Sequence[str]], list[str]]
    #: Without one, the player acts by reply alone.
    has_password: bool
    may_hint: bool
    won_against: HouseGame | None


@frozen
class MatchView:
    game: str
    board: int
    title: str
    state: State
    options: Sequence[str]
    #: Unrated although no option says so.
    unrated: bool
    swapped: bool
    take_backs: int
    paused: bool
    position: PositionView
    offer: OfferView | None
    ratings: Sequence[tuple[str, RatingChange]]
    #: Only for the players and moderators, since a clock that stands still tells of a vacation.
    clocks: Sequence[ClockView]
    #: The board and the turn that it started from, under -from.
    origin: tuple[int, int] | None
    can_review: bool
    #: A new game of its kind can be started here.
    is_on_offer: bool
    #: What has just happened.
    facts: Sequence[Fact] = ()
    own: SeatView | None = None
    #: Its position shows a side's secrets.
    private: bool = False

    def word(self, word: str) -> str:
        """A word of the server's, such as "accept", as this viewer must write it."""
        return self.words(word)[0]

    def words(self, *plain: str) -> list[str]:
        return self.own.marked(plain) if self.own else list(plain)


def position_for(match: Match, viewer: Viewer) -> Position:
    """The position as this viewer may know it. Only their own legal moves can be had from it."""
    if viewer.seat is not None and (viewer.proven or not match.setup.has_secrets):
        return match.position.seen_by(match.side_of(match.seats[viewer.seat]))
    return match.position


def from_seat_of(user: User | None, match: Match, position: Position) -> Position:
    """A public position of the match, facing that user if they play there. It gains no secret."""
    seat = next((seat for seat in match.seats if user and seat.user_id == user.id), None)
    return (
        position.seen_by(match.side_of(seat)) if seat and not match.setup.has_secrets else position
    )


def face_down_sides(match: Match) -> list[str]:
    """That a face-down move is in is public, but it is not in the record yet."""
    return [match.side_of(seat) for seat in match.seats if seat.face_down]


def word_for(match: Match, viewer: Viewer, word: str) -> str:
    """`MatchView.word`, with no need of a whole view."""
    if viewer.seat is None:
        return word
    side = match.side_of(match.seats[viewer.seat])
    return _marked(position_for(match, viewer), side, [word])[0]


def match_view(
    match: Match, viewer: Viewer, facts: Sequence[Fact] = (), *, whole: bool = False
) -> MatchView:
    """`whole` asks for every move, and not only the last few."""
    return match_views(match, [viewer], facts, whole=whole)[0]


def match_views(
    match: Match, viewers: Sequence[Viewer], facts: Sequence[Fact] = (), *, whole: bool = False
) -> list[MatchView]:
    """A view for each viewer. What they have in common is worked out once."""
    public = _public_view(match, facts, whole)
    views = []
    for viewer in viewers:
        view = replace(
            public,
            facts=known_facts(match, viewer, facts),
            clocks=_clock_views(match, viewer),
            own=None if viewer.seat is None else _seat_view(match, viewer, viewer.seat),
        )
        if (position := position_for(match, viewer)).view.viewer:
            view = replace(view, position=_position_view(match, position, facts, whole))
            view = replace(view, private=match.setup.has_secrets)
        if viewer.seat is not None and (threat := threats.warning(match, match.seats[viewer.seat])):
            view = replace(view, position=_with_threat(view.position, threat))
        views.append(view)
    return views


def _with_threat(view: PositionView, threat: str) -> PositionView:
    """It follows the move at once where only the start of the news may be shown."""
    last_move = [*view.last_move[:1], threat, *view.last_move[1:]]
    return replace(view, news=[*view.news, threat], last_move=last_move)


def known_facts(match: Match, viewer: Viewer, facts: Sequence[Fact]) -> list[Fact]:
    return [_as_told(viewer, fact) for fact in facts if _may_know(match, viewer, fact)]


def _as_told(viewer: Viewer, fact: Fact) -> Fact:
    """The reason for more time or a pause is often that a player is ill or away."""
    if isinstance(fact, Ruled) and not (fact.recorded or viewer.proven or viewer.moderator):
        return replace(fact, reason="")
    return fact


def _may_know(match: Match, viewer: Viewer, fact: Fact) -> bool:
    if isinstance(fact, Private):
        return viewer.proven and fact.seat == viewer.seat
    if isinstance(fact, Said):
        may_hear = viewer.proven or match.setup.has("publiccomments")
        return may_hear and not blocking.blocks(match.home, viewer.user_id, fact.user_id)
    return True


def _position_view(
    match: Match, position: Position, facts: Sequence[Fact], whole: bool
) -> PositionView:
    news = [fact.step for fact in facts if isinstance(fact, Played)] or position.latest
    return position_view(position, news, laid=face_down_sides(match), whole=whole or position.over)


def _public_view(match: Match, facts: Sequence[Fact], whole: bool) -> MatchView:
    position, seats = match.position, match.seats
    changes = ratings.changes_in(match) if match.state is State.OVER else {}
    return MatchView(
        match.game,
        match.board,
        match.title,
        match.state,
        match.setup.option_words,
        not match.rated and not match.setup.has("unrated"),
        position.swapped,
        position.take_backs,
        bool(match.paused),
        _position_view(match, position, facts, whole),
        _offer_view(match),
        [(seats[number].name, change) for number, change in changes.items()],
        [],
        (opening.board, opening.turn) if (opening := match.started_from) else None,
        not coaching.why_no_review(match),
        on_offer.includes(match.home, match.setup.game),
    )


def _offer_view(match: Match) -> OfferView | None:
    if not (offer := offers.open_offer(match)):
        return None
    waiting = [seat.name for seat in offers.waiting_for(match, offer)]
    return OfferView(match.seats[offer.seats[0]].name, offer.turns, waiting)


def _clock_views(match: Match, viewer: Viewer) -> list[ClockView]:
    if match.state is not State.PLAYING or (viewer.seat is None and not viewer.moderator):
        return []
    now, found = game_time.now(match.home), []
    for seat in match.seats:
        if seat.is_person:
            spent, limit = clocks.elapsed(seat, now), clocks.allowed(match, seat)
            for_move = limit - spent if seat.due and limit != inf else None
            in_all = None if seat.bank is None else seat.bank + seat.extra - spent
            away = runs_from = ""
            is_away = seat.due and users.is_away(match.home, seat.user_id)
            until = match.user_at(seat).vacation_until if is_away else None
            if until and seat.since is None:
                reader = users.by_id(match.home, viewer.user_id) if viewer.user_id else None
                away = said_day(until, users.zone_of(reader))
                if (limit_ends := match.home.now() + clocks.vacation_left(seat, now)) < until:
                    runs_from = said_day(limit_ends, users.zone_of(reader))
            anyway = bool(until) and seat.since is not None
            found.append(ClockView(seat.name, for_move, in_all, away, runs_from, anyway))
    return found


def _seat_view(match: Match, viewer: Viewer, number: int) -> SeatView:
    position, seat, proven = position_for(match, viewer), match.seats[number], viewer.proven
    side = match.side_of(seat)
    may_move = match.state is State.PLAYING and side in position.to_move
    may_move &= position.view.knows(side)
    is_new = match.state is State.PLAYING and not position.has_moved(side)
    moves, first_step = choices.on_offer(position.game, side) if may_move else ([], [])
    return SeatView(
        seat.name,
        bool(seat.due),
        position.game.example_move(side) if may_move else None,
        position.may_swap(side),
        ["propose"] * (not match.setup.is_solo) + ["undo"] * (not match.setup.has_secrets),
        seat.face_down if proven else None,
        queues.lines_of(seat) if proven else [],
        notes.note_of(match, seat.user_id) if proven else "",
        moves,
        first_step,
        how_to_play.lines(match.setup) if is_new else [],
        lessons.for_first_board(match, seat) if is_new else lessons.for_loser(position, side),
        partial(_marked, position, side),
        bool(users.password_hash_of(match.home, seat.user_id)),
        may_move and _may_hint(match, seat, position),
        _won_against(match, seat),
    )


def _may_hint(match: Match, seat: Seat, position: Position) -> bool:
    """Not if a reply of "hint" would be read as a move."""
    if match.paused or coaching.why_no_hint(match, seat):
        return False
    return not words.taken_by_game(position, match.side_of(seat), ["hint"])


def _won_against(match: Match, seat: Seat) -> HouseGame | None:
    """The level that the player has beaten. A game from a given position does not count."""
    level = match.setup.house_level
    won = level and match.side_of(seat) in (match.position.winners or ())
    if not (level and won and coaching.is_against_house(match, seat)) or match.opening:
        return None
    players = [users.HOUSE_NAME if s.user_id == users.HOUSE else s.name for s in match.seats]
    options = [w for w in match.setup.option_words if w.partition("=")[0] != LEVEL_OPTION.name]
    return HouseGame(level, players, options)


def _marked(position: Position, side: str, plain: Sequence[str]) -> list[str]:
    taken = {"propose", "undo", "swap", "accept", "reject", "decline"}.intersection(plain)
    # Without the side's secrets the game cannot be asked, and a marked word is never wrong.
    if taken and position.view.knows(side):
        taken = words.taken_by_game(position, side, taken)
    return [words.MARK * (word in taken) + word for word in plain]
