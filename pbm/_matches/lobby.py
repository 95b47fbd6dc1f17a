"""Starting games: challenges, and open boards that wait for players."""

from collections.abc import Sequence

from pbm._accounts import blocking, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import queries, settling, turns
from pbm._matches.actors import Moderator, Player
from pbm._matches.change import Action, Change
from pbm._matches.facts import BoardClosed, Seated, Started, Welcomed
from pbm._matches.match import Match, NewMatch, State
from pbm._matches.refusals import NoFreeSeat
from pbm._records.model import Event
from pbm._records.options import Options
from pbm._records.setup import Setup, require_player_count, with_default_switches
from pbm.boards import Game
from pbm.boards._secrets import house_can_play


def new_match(
    home: Home,
    game: type[Game],
    players: Sequence[User],
    options: Options,
    seats: int | None = None,
) -> NewMatch:
    """A board for these players. With `seats`, that is how many it is to have in the end."""
    people = [user.id for user in players if user.id != HOUSE]
    if len(set(people)) < len(people):
        raise Refusal("A player can take only one seat.")
    if not people:
        raise Refusal("The house needs a person to play against.")
    if len(people) < len(players):
        require_house_can_play(game)
    houses = users.house_names()
    seated = [(next(houses) if user.id == HOUSE else user.name, user.id) for user in players]
    names, count = tuple(name for name, _ in seated), len(players) if seats is None else seats
    require_player_count(game, count)
    options = with_default_switches(game, options)
    # Called for its refusal.
    Setup(game, (names * count)[:count], options, game.rules_version).start()
    return NewMatch(home, Setup(game, names, options, game.rules_version), seated, count)


def require_house_can_play(game: type[Game]) -> None:
    if not house_can_play(game):
        raise Refusal(f"The house does not play {game.title}: it would have to see your secrets.")


@frozen
class Start(Action):
    """Start a new match with no questions asked, as the moderator or a tournament may."""

    tournament_id: int | None = None
    tournament_name: str = ""
    occasion: str = ""
    #: The seconds for which each player's vacations can stop their clock. None for no limit.
    vacation: float | None = None

    def apply(self, change: Change) -> None:
        match, by_moderator = change.match, isinstance(change.actor, Moderator)
        match.tournament_id = self.tournament_id
        for seat in match.seats:
            seat.vacation_left = self.vacation
        match.rated_if_played = bool(match.rated and self.tournament_id)
        _begin(change, Started("", self.tournament_name, by_moderator, occasion=self.occasion))


@frozen
class Challenge(Action):
    """Start a new match for one of its players, if the others take challenges."""

    comment: str = ""

    def apply(self, change: Change) -> None:
        home, match, own = change.home, change.match, change.seat
        people = [match.user_at(seat) for seat in match.seats if seat.is_person]
        others = [user for user in people if user.id != own.user_id]
        require_willing(home, people, others)
        if others:
            _limit_unanswered(change)
        if not all(seat.is_person for seat in match.seats):
            _limit_house_games(change)
        match.unanswered_for = own.user_id
        _begin(change, Started(own.name, rematch=bool(match.rematch_of)) if others else Started())
        turns.say(change, self.comment)


def require_willing(home: Home, players: Sequence[User], asked: Sequence[User]) -> None:
    """Refuse unless each of those asked takes challenges, and blocks none of the players."""
    for user in asked:
        blocked = (blocking.blocks(home, user.id, player.id) for player in players)
        # One wording for both, so that a block stays private.
        if not user.takes_challenges or any(blocked):
            raise Refusal(f"{user.name} is not taking this challenge.")


@frozen
class StartInvited(Action):
    """Start the match that an invitation was for, now that its last guest has accepted."""

    inviter_seat: int
    #: The inviter's.
    comment: str = ""

    def apply(self, change: Change) -> None:
        for seat in change.match.seats:
            if seat is not change.seat and users.mail_is_off(change.home, seat.user_id):
                raise Refusal(f"{seat.name} is not taking this challenge.")
        inviter = change.match.seats[self.inviter_seat]
        _begin(change, Started(inviter=inviter.name))
        turns.say(change, self.comment, inviter)


@frozen
class AsNewcomer(Action):
    """Start a player's very first match."""

    start: Action

    def apply(self, change: Change) -> None:
        change.note(Welcomed(change.seat.number, change.seat.name))
        self.start.apply(change)


class Open(Action):
    """Let anyone join a new match."""

    def apply(self, change: Change) -> None:
        if change.match.seat_count == 1:
            raise Refusal('A game for one player waits for nobody. Start it with "challenge".')
        _limit_unanswered(change)
        change.match.unanswered_for = change.seat.user_id
        change.match.owner_seen = change.home.now()
        change.note(Seated(change.seat.user_id or 0))


@frozen
class Join(Action):
    """Take a seat at an open board. The last player to do so starts the game."""

    comment: str = ""

    def apply(self, change: Change) -> None:
        assert isinstance(change.actor, Player)
        match, user = change.match, change.actor.user
        if match.state is not State.OPEN:
            raise NoFreeSeat(f"{match.title} has no free seat.")
        for seat in match.seats:
            if seat.user_id == user.id:
                raise Refusal(f"You have a seat on {match.title} already.")
            blocked = blocking.blocks(change.home, seat.user_id, user.id)
            if blocked or users.mail_is_off(change.home, seat.user_id):
                raise Refusal(f"{seat.name} is not taking this challenge.")
        change.add_seat(user.name, user.id)
        _note_players(match)
        if len(match.seats) == match.seat_count:
            match.unanswered_for = None
            _begin(change, Started())
            turns.say(change, self.comment)


class Withdraw(Action):
    """Leave an open board. It closes when the player who opened it goes."""

    def apply(self, change: Change) -> None:
        if change.match.state is not State.OPEN:
            raise Refusal(f"{change.match.title} is not waiting for players.")
        if change.seat.number == 0:
            close(change)
        else:
            change.remove_seat(change.seat)
            _note_players(change.match)


def close(change: Change) -> None:
    change.match.state, change.match.unanswered_for = State.WITHDRAWN, None
    change.note(BoardClosed())


def fill_banks(match: Match) -> None:
    for seat in match.seats:
        seat.bank = match.setup.seconds("totaltime") or None


def _note_players(match: Match) -> None:
    match.players = " ".join(seat.name for seat in match.seats)
    vars(match).pop("setup", None)


def _begin(change: Change, started: Started) -> None:
    match = change.match
    match.state, match.started = State.PLAYING, int(change.home.now())
    if match.setup.is_solo:
        match.rated = False
    if opening := match.started_from:
        change.store_events((Event(side, text), None) for side, text in opening.events)
    fill_banks(match)
    for seat in match.seats:
        if seat.is_person:
            change.note(Seated(seat.user_id or 0))
        else:
            match.rated = False
    change.note(started)
    settling.settle(change)  # so that a first comment follows the opening deal in the record


def _limit_unanswered(change: Change) -> None:
    limits, seat = change.home.settings.limits, change.seat
    waiting = queries.count_unanswered(change.home, seat.user_id)
    if limits.mails_per_hour and waiting >= limits.unanswered_challenges:
        raise Refusal(
            f"{seat.name} has {waiting} challenges that nobody has answered yet. Wait for a first "
            "move in one, or withdraw one by resigning it."
        )


def _limit_house_games(change: Change) -> None:
    playing = queries.count_against_house(change.home, change.seat.user_id)
    if playing >= change.home.settings.house.games_per_player:
        raise Refusal(
            f"{change.seat.name} has {playing} games against the house, which is the most at one "
            "time. Finish or resign one first."
        )
