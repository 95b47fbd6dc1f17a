"""Starting games: challenges, and open boards that wait for players."""

from collections.abc import Mapping, Sequence

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import match as matches
from pbm._matches import ratings, turns
from pbm._matches.match import Match, Seat
from pbm._records.setup import Setup
from pbm.boards import Game


def start(
    home: Home,
    game: type[Game],
    players: Sequence[User],
    options: Mapping[str, float],
    **columns: object,
) -> Match:
    """Start a game with no questions asked, as a moderator may. The caller announces it."""
    people = [user.id for user in players if user.id != HOUSE]
    if len(set(people)) < len(people):
        raise Refusal("A player can take only one seat.")
    if not people:
        raise Refusal("The house needs a person to play against.")
    houses = iter(["house", *(f"house{n}" for n in range(2, len(players) + 1))])
    names = tuple(next(houses) if user.id == HOUSE else user.name for user in players)
    setup = Setup(game, names, options, game.rules_version)
    setup.start()
    match = matches.create(home, setup, "playing", **columns)
    for name, user in zip(names, players, strict=True):
        matches.add_seat(match, name, user.id)
    _begin(match)
    return match


def challenge(
    home: Home,
    challenger: User,
    game: type[Game],
    players: Sequence[User],
    options: Mapping[str, float],
) -> Match:
    others = [user for user in players if user.id not in (challenger.id, HOUSE)]
    for other in others:
        # One wording for both, so that a block stays private.
        if not other.challenges or any(users.blocks(home, other.id, u.id) for u in players):
            raise Refusal(f"{other.name} is not taking this challenge.")
    if others:
        _limit_unanswered(home, challenger)
    if any(user.id == HOUSE for user in players):
        _limit_house_games(home, challenger)
    return start(home, game, players, options, unanswered_for=challenger.id)


def open_board(
    home: Home, user: User, game: type[Game], seats: int, options: Mapping[str, float]
) -> Match:
    _limit_unanswered(home, user)
    Setup(game, (user.name,) * seats, options, game.rules_version).start()
    setup = Setup(game, (user.name,), options, game.rules_version)
    match = matches.create(home, setup, "open", seat_count=seats, unanswered_for=user.id)
    matches.add_seat(match, user.name, user.id)
    ratings.enrol(home, game.name, user.id)
    return match


def join(match: Match, user: User) -> None:
    """Take a seat at an open board. The last player to do so starts the game."""
    if match.state != "open":
        raise Refusal(f'{match.title} has no free seat. "list" shows the open boards.')
    for seat in match.seats:
        if seat.user_id == user.id:
            raise Refusal(f"You have a seat on {match.title} already.")
        if users.blocks(match.home, seat.user_id or 0, user.id):
            raise Refusal(f"{seat.name} is not taking this challenge.")
    matches.add_seat(match, user.name, user.id)
    _note_players(match)
    if len(match.seats) == match.seat_count:
        match.state, match.unanswered_for = "playing", None
        _begin(match)
    match.save_all()


def withdraw(match: Match, seat: Seat) -> None:
    """Leave an open board. It closes when the player who opened it goes."""
    if seat.number == 0:
        match.state, match.unanswered_for = "withdrawn", None
    else:
        match.home.db.run("DELETE FROM seats WHERE id = ?", seat.id)
        match.seats.remove(seat)
        for number, other in enumerate(match.seats):
            other.number = number
        _note_players(match)
    match.save_all()


def _note_players(match: Match) -> None:
    match.players = " ".join(seat.name for seat in match.seats)
    vars(match).pop("setup", None)


def _begin(match: Match) -> None:
    match.started = int(match.home.now())
    for seat in match.seats:
        seat.bank = match.setup.seconds("totaltime") or None
        if seat.is_person:
            ratings.enrol(match.home, match.game, seat.user_id or 0)
        else:
            match.rated = False
    turns.carry_on(match)


def _limit_unanswered(home: Home, user: User) -> None:
    limits = home.settings.limits
    waiting = home.db.value("SELECT count(*) FROM matches WHERE unanswered_for = ?", user.id)
    if limits.mails_per_hour and waiting >= limits.unanswered_challenges:
        raise Refusal(
            f"{user.name} has {waiting} challenges that nobody has answered yet. Wait for a first "
            "move in one, or withdraw one by resigning it."
        )


def _limit_house_games(home: Home, user: User) -> None:
    playing = home.db.value(
        "SELECT count(*) FROM seats AS mine JOIN matches ON matches.id = mine.match_id "
        "WHERE mine.user_id = ? AND state = 'playing' "
        "AND EXISTS (SELECT 1 FROM seats WHERE match_id = mine.match_id AND user_id = ?)",
        user.id,
        HOUSE,
    )
    if playing >= home.settings.house.games_per_player:
        raise Refusal(
            f"{user.name} has {playing} games against the house, which is the most at one time. "
            "Finish or resign one first."
        )
