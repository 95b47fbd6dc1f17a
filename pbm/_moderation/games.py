"""Finding, showing and starting games."""

from collections.abc import Sequence
from math import inf

from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import board_mail
from pbm._matches import clocks, game_time, lobby, on_offer, queries, queues, turns
from pbm._matches.actors import Moderator
from pbm._matches.facts import Ruled
from pbm._matches.match import ACTIVE, ENDED, Match, Seat, State, on_board
from pbm._matches.perform import perform
from pbm._matches.queries import Filter
from pbm._matches.rulings import NotDue, Ruling
from pbm._moderation import accounts, audit
from pbm._moderation.reports import Report, masked, when
from pbm._records.model import Record
from pbm._records.options import split_options
from pbm._records.sealing import REFEREE
from pbm._records.setup import read_options
from pbm._store.rows import Page
from pbm._text import DAY, listed
from pbm._views import boards, text, wording
from pbm._views.matches import Viewer, match_view
from pbm._views.positions import position_view
from pbm.boards import Game

FILTERS = {
    "active": Filter(ACTIVE),
    "open": Filter([State.OPEN]),
    "playing": Filter([State.PLAYING]),
    "late": Filter([State.PLAYING], late=True),
    "paused": Filter([State.PLAYING], paused=True),
    "over": Filter(ENDED),
    "all": Filter(list(State)),
}


def find(home: Home, game: type[Game], board: int) -> Match:
    return on_board(home, game, board, '"pbm game list --state all" lists them.')


def record_of(home: Home, game: type[Game], board: int, reveal: bool = False) -> Record:
    with home.db.snapshot():
        match = find(home, game, board)
        if not match.has_started:
            raise Refusal(f"{match.title} has not started, so it has no record.")
        return match.true_record() if reveal else match.record()


def seat_named(match: Match, word: str) -> Seat:
    """By its player's name, who may have no account, or else by its side."""
    for names in ([seat.name for seat in match.seats], match.position.sides):
        for seat, name in zip(match.seats, names, strict=True):
            if name.lower() == word.lower():
                return seat
    for seat in match.seats:
        if seat.is_person and match.user_at(seat).is_among([word]):  # by a former userid
            return seat
    raise Refusal(f"The players on {match.title} are {listed(s.name for s in match.seats)}.")


def search(home: Home, game: str | None, name: str | None, state: str, page: Page) -> list[Report]:
    return [_summary(match) for match in queries.search(home, game, name, FILTERS[state], page)]


def _summary(match: Match) -> Report:
    return {
        "game": match.game,
        "board": match.board,
        "state": "paused" if match.paused else match.state,
        "players": [seat.name for seat in match.seats],
        "turn": match.turn,
        "to_move": [seat.name for seat in match.seats if seat.due],
        "result": match.verdict or None,
    }


def details(home: Home, game: type[Game], board: int, reveal: bool) -> Report:
    with home.db.snapshot():
        match = find(home, game, board)
        begun = match.has_started
        report = _summary(match) | {
            "options": split_options(match.options),
            "rated": bool(match.rated),
            "started": when(match.started),
            "ended": when(match.ended),
            "seats": [_seat(match, seat) for seat in match.seats if begun],
            "secrets": [secret for seat in match.seats for secret in _secrets(seat, reveal)],
            "view": _public_text(match) if begun else None,
        }
        if reveal and match.has_secrets:
            whole = match.position.seen_by(REFEREE)
            report["revealed"] = text.render(boards.position(position_view(whole, whole.latest)))
    if reveal:
        audit.record(home, "reveal", match.title)
    return report


def _public_text(match: Match) -> str:
    return text.render(boards.board(match_view(match, Viewer(moderator=True), whole=True)))


def _seat(match: Match, seat: Seat) -> Report:
    spent, limit = clocks.elapsed(seat, game_time.now(match.home)), clocks.allowed(match, seat)
    return {
        "player": seat.name,
        "side": match.side_of(seat),
        "days_waited": round(spent / DAY, 1) if seat.due else None,
        "days_left": round((limit - spent) / DAY, 1) if seat.due and limit != inf else None,
        "place": seat.place,
    }


def _secrets(seat: Seat, reveal: bool) -> list[Report]:
    kinds = {
        "face-down": seat.face_down,
        "queued": "; ".join(map(wording.queued, queues.lines_of(seat))),
        "submitted": kept.move if (kept := turns.submission_of(seat)) else None,
    }
    return [
        {"player": seat.name, "kind": kind, "move": masked(move, reveal)}
        for kind, move in kinds.items()
        if move
    ]


def standing(match: Match) -> str:
    """One line on where a game stands."""
    if match.state is not State.PLAYING:
        return f"{match.title} is {match.state}{': ' * bool(match.verdict)}{match.verdict}."
    due = listed(seat.name for seat in match.seats if seat.due)
    return f"{match.title} is {'paused ' * match.paused}at turn {match.turn}, with {due} to move."


def start(home: Home, game: type[Game], words: Sequence[str]) -> Match:
    """`words` are the players in seat order, with options among them as in a challenge."""
    options = read_options(game, [word for word in words if word.startswith("-")])
    with home.db.transaction():
        players = [accounts.player(home, word) for word in words if not word.startswith("-")]
        on_offer.require(home, game)
        new = lobby.new_match(home, game, players, options)
        match = perform(new, Moderator(), lobby.Start()).match
        audit.record(home, "game start", f"{match.title}: {match.players}")
    return match


def rule(match: Match, reason: str, name: str, ruling: Ruling) -> Match:
    """Make a ruling on a game as the moderator saw it. `name` is its word in the audit log."""
    reason = audit.tidy_reason(reason)
    with match.home.db.transaction():
        try:
            change = perform(match, Moderator(reason), ruling)
        except NotDue as refusal:
            raise Refusal(f"{refusal} {standing(match)}") from None
        deed = wording.deed(change.all(Ruled)[0])
        audit.record(match.home, f"game {name}", f"{match.title}: {deed}: {reason}")
    return change.match


def resend(home: Home, game: type[Game], board: int, names: Sequence[str]) -> list[str]:
    """Mail the board to these players or to all, and say to whom."""
    with home.db.transaction():
        match = find(home, game, board)
        seats = [seat_named(match, name) for name in names] or match.seats
        if not (seats := [s for s in dict.fromkeys(seats) if s.is_person and match.is_filled(s)]):
            raise Refusal("No such player on this board has an open account to write to.")
        board_mail.send_again(match, seats, "The moderator has sent this board again.")
        reached = [seat.name for seat in seats]
        audit.record(home, "game resend", f"{match.title}: {' '.join(reached)}")
    return reached
