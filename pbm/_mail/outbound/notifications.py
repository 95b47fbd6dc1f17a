"""Board mails: putting them together, and who gets which."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._mail.format.model import BOARD_OPENING
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import outbox
from pbm._mail.outbound.outbox import Draft
from pbm._matches import clocks
from pbm._matches.match import Comment, Match, Seat
from pbm._records.position import Position
from pbm._text import duration, wrap
from pbm._views import board_text
from pbm.boards import View


def token_state(match: Match, submitted: str | None = None) -> str:
    """Changes with the history, with any open offer, and with a restore from backup.

    The mail that shows a submitted move signs that too, so that it can confirm no other.
    """
    made = json.loads(match.offer)["made"] if match.offer else None
    era = match.home.db.recall("era")
    return match.home.sign(match.position.digest, made, era, submitted).hex()[:8]


class BoardMail:
    """The mails about one state of a match. What they have in common is written once."""

    def __init__(self, match: Match, *, whole: bool = False) -> None:
        self.match = match
        position = match.position
        laid = [match.side_of(seat) for seat in match.seats if seat.face_down]
        due = [side for side in position.to_move if side not in laid]
        self.subject = subject(match, position, due)
        self.token = token_state(match)
        self.picture = picture_name(position, laid)
        self._head = [
            BOARD_OPENING + match.title,
            board_text.notices(match, match.fresh or position.latest),
            board_text.standing(position, due),
            board_text.rating_changes(match),
            board_text.moves(position, whole=whole or position.over),
            position.game.diagram(View(position.names, frozenset(laid))),
        ]
        self._clocks = board_text.clock_lines(match)

    def public(self, watcher: int | None = None) -> Draft:
        public = self.match.setup.has("publiccomments")
        return self._draft(None, self._comments_for(watcher) if public else [], "")

    def for_player(self, seat: Seat, *, with_secrets: bool = True) -> Draft:
        """For that player's own addresses only: a reply to it acts in their name."""
        secrets = board_text.secrets(self.match, seat) if with_secrets else ""
        return self._draft(seat, self._comments_for(seat.user_id), secrets)

    def _comments_for(self, reader: int | None) -> list[Comment]:
        home, comments = self.match.home, self.match.comments
        return [c for c in comments if not users.blocks(home, reader or 0, c.seat.user_id)]

    def _draft(self, seat: Seat | None, comments: list[Comment], secrets: str) -> Draft:
        parts = [
            *self._head,
            *(quoted(comment.seat.name, comment.text) for comment in comments),
            secrets,
            self._clocks,
            board_text.how_to_answer(self.match, seat),
        ]
        return Draft(
            self.subject + (" **" if comments else ""),
            "\n\n".join(filter(None, parts)),
            self.match.id,
            token=self.token if seat else "",
            picture=self.picture,
            urgent=bool(seat and seat.due),
            secret=bool(secrets),
        )


def subject(match: Match, position: Position, due: Sequence[str]) -> str:
    names = [position.names[side] for side in due if side in position.names]
    return " ".join([match.title, *names, *[f"#{position.turn}"] * bool(due)])


def picture_name(position: Position, laid: list[str]) -> str:
    """Enough to draw this very position later: how many events, and who has laid a card."""
    return " ".join([str(position.event_count), *laid])


def quoted(name: str, words: str) -> str:
    """Somebody's words, set in so that they cannot pass for the server's."""
    lines = wrap("\n".join(f"  {line}".rstrip() for line in words.split("\n")), "  ")
    return f"{name} writes:\n{lines}"


def announce(
    match: Match,
    request: Request | None = None,
    *,
    new: bool = False,
    watchers: bool = True,
    talker: User | None = None,
) -> None:
    """Mail each player and watcher, and the sender of the command if they are none of those.

    With `talker`, that player's words are the only news, so whoever blocks them gets nothing.
    """
    home, mail = match.home, BoardMail(match)
    if new:
        mail.subject = f"New {mail.subject.partition(' #')[0]}"
    # A player who is out hears only of that, and of the end.
    drafts = {
        seat.user_id: mail.for_player(seat)
        for seat in match.seats
        if seat.is_person
        and (match.is_in(seat) or match.side_of(seat) in match.went_out or match.position.over)
    }
    if watchers:
        sql = "SELECT user_id FROM watchers WHERE game = ? AND board IN (0, ?)"
        watching = set(home.db.column(sql, match.game, match.board)) - drafts.keys()
        drafts |= {watcher: mail.public(watcher) for watcher in watching}
    if talker:
        drafts = {to: d for to, d in drafts.items() if not users.blocks(home, to or 0, talker.id)}
    answered = False
    for user_id, draft in drafts.items():
        user = users.by_id(home, user_id or 0)
        if request:
            answered |= request.tell(user, draft)
        else:
            outbox.tell(home, user, draft)
    if request and not answered:
        request.answer(mail.public())


def tell_only(
    request: Request, match: Match, user: User, topic: str = "", *, whole: bool = False
) -> None:
    """A player's own view to their own addresses, and the public one to any other sender."""
    mail = BoardMail(match, whole=whole)
    if topic:
        mail.subject = f"{match.title} {topic}"
    if not request.tell(user, replace(mail.for_player(match.seat_of(user)), urgent=False)):
        request.answer(mail.public())


def show_submitted(request: Request, match: Match, user: User, text: str, trial: Position) -> None:
    """Show a player the position after their submitted move. A reply acts on the real one."""
    shown = board_text.whole_position(trial, trial.steps[len(match.position.steps) :])
    text = f"{BOARD_OPENING}{match.title}\n\n{text}\n\n{shown}"
    token = token_state(match, match.seat_of(user).submitted)
    draft = Draft(f"{match.title} preview", text, match.id, token, secret=True)
    if not request.tell(user, draft):
        request.answer(replace(BoardMail(match).public(), subject=draft.subject))


def for_sender(request: Request, match: Match, *, whole: bool = False) -> tuple[Draft, User | None]:
    """The public view, which can be answered with a move if the sender's address is a player's."""
    mail, owners = BoardMail(match, whole=whole), addresses.owners(match.home, request.sender)
    seats = [seat for seat in match.seats if seat.user_id in owners]
    if not seats:
        return mail.public(), None
    # Two players may share an address.
    asking = request.user.id if request.user else None
    seat = max(seats, key=lambda seat: (seat.user_id == asking, seat.due))
    draft = replace(mail.for_player(seat, with_secrets=False), urgent=False)
    return draft, users.by_id(match.home, seat.user_id or 0)


def remind(match: Match, seat: Seat) -> None:
    if match.home.db.value("SELECT 1 FROM outbox WHERE warning = ?", clocks.warning_for(seat)):
        return  # the last one has yet to leave
    spent = clocks.elapsed(seat, clocks.game_time(match.home))
    notice = f"{seat.name}, this game has waited {duration(spent)} for your move."
    if (limit := clocks.allowed(match, seat)) != float("inf"):
        when = f"in {duration(limit - spent)}" if limit > spent else "very soon"
        notice += f' You forfeit {when}, unless you move or take a "vacation".'
    match.notices = [notice]
    draft = BoardMail(match).for_player(seat)
    draft = replace(draft, subject=f"Nag: {draft.subject}", warning=clocks.warning_for(seat))
    outbox.tell(match.home, users.by_id(match.home, seat.user_id or 0), draft)
