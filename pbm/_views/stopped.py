"""What a member is told when their mail stops: what has ended, and what goes on."""

from collections.abc import Sequence
from math import inf

from pbm._accounts.users import User
from pbm._dates import said
from pbm._home import Home
from pbm._matches import clocks, game_time, queries, vacations
from pbm._matches.match import Match, State
from pbm._text import counted, duration, listed
from pbm._tournaments import entries, tournaments
from pbm._views.blocks import Block, Items, Table, buttons, group, paragraphs
from pbm._views.vacations import limits as vacation_limits

_VACATION_OFFERED = 14
_MOST_NAMED = 20


def all_mail(home: Home, user: User) -> list[Block]:
    games, events = games_of(home, user), tournaments_of(home, user)
    days = min(_VACATION_OFFERED, vacations.days_left(home, user))
    away = f"Your vacation holds the clocks until {said(user.vacation_until or 0, user.zone)}."
    ways = [("A daily digest instead", "set mail daily", "for one mail a day, if there is news")]
    if games and days and not user.vacation_until:
        meaning = f"to stop your clocks for {counted(days, 'day')}"
        ways.append(("Take a vacation", f"vacation {days}", meaning))
    if games or events:
        ways.append(("Resign them all", "resign all", "to give up all your games"))
    ways += [
        ("Delete my account", "delete my account", "to leave for good"),
        ("Start again", "start", "to get your mail again. A move by mail does that too"),
    ]
    return paragraphs(
        f"Your mail has stopped, {user.name}. You get nothing more but answers to your own mail, "
        "and nobody can challenge you.",
        as_moderator(home, user),
        "These games go on, and your clocks still run. You get no board and no reminder, and if "
        "your time runs out you forfeit."
        if games
        else "You have no game in play.",
        games,
        away if games and user.vacation_until else "",
        *vacation_limits(home, user, user.vacation_until),
        f"You are still entered in {events}, which can give you new games." * bool(events),
        group(
            "You need do nothing more. If you like, you can reply",
            Items([("-", f'"{reply}" {meaning}') for _, reply, meaning in ways]),
        ),
        buttons(*((label, reply) for label, reply, _ in ways)),
    )


def as_moderator(home: Home, user: User) -> str:
    return (
        "You are a moderator, and get no alerts while your mail is off. A member's message or "
        "report still reaches you if no other moderator can take it."
    ) * user.is_among(home.settings.club.moderators)


def broadcasts(user: User) -> list[Block]:
    announcements = "no more announcements, " * (not user.announcements)
    return paragraphs(
        f"You get {announcements}no more broadcasts, and no more invitations to tournaments. To "
        'get them again, reply "set broadcasts on".',
        *other_mail(user),
    )


def watching(user: User, watched: Sequence[tuple[str, int]]) -> list[Block]:
    names = [f"{game} {board}" if board else f"every board of {game}" for game, board in watched]
    ended = f"You no longer watch {listed(names)}." if names else "You watch no board."
    if len(names) > _MOST_NAMED:
        ended = f"You no longer watch any of your {len(names)} boards."
    return paragraphs(f'{ended} "subscribe" starts watching again.', *other_mail(user))


def other_mail(user: User) -> list[Block]:
    if user.mail_is_off:
        return []
    return paragraphs(
        'Other mail goes on, such as that about your own games. To end all of it, reply "stop".',
        buttons(("Stop all mail", "stop")),
    )


def games_of(home: Home, user: User) -> Table | None:
    """Those in which the player still has a part."""
    rows = [
        (
            f"{match.game} {match.board}",
            ", ".join(seat.name for seat in match.seats if seat.user_id != user.id),
            _clock(match, user),
        )
        for match in queries.active_of(home, user.id)
        if match.state is State.PLAYING and match.has_its_game and match.is_in(match.seat_of(user))
    ]
    return Table(["Board", "With", "Your clock"], rows) if rows else None


def tournaments_of(home: Home, user: User) -> str:
    entered = tournaments.entered_by(home, user)
    return listed(t.name for t in entered if not t.is_over and entries.is_in(home, t, user))


def _clock(match: Match, user: User) -> str:
    seat = match.seat_of(user)
    if match.paused:
        return "paused"
    if not seat.due:
        return "runs from your next turn"
    left = clocks.allowed(match, seat) - clocks.elapsed(seat, game_time.now(match.home))
    return "your turn, no limit" if left == inf else f"your turn, {duration(max(0, left))} left"
