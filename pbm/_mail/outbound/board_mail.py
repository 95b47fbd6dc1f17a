"""Board mails: a view of a match, with its Subject and the token that lets a reply act."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts.users import User
from pbm._mail.outbound import letters, tokens
from pbm._mail.outbound.asker import Asker
from pbm._mail.outbound.drafts import Draft
from pbm._matches import remarks
from pbm._matches.facts import Fact, Said, Started
from pbm._matches.match import Match, Seat
from pbm._matches.turn_notices import turn_tag
from pbm._prompts.kinds import ShownBoard
from pbm._records.model import Event
from pbm._views import boards, chat
from pbm._views.blocks import Block, Board, Link, Place, buttons, group, paragraphs
from pbm._views.matches import MatchView, Viewer, match_view, match_views, position_for
from pbm._views.positions import position_view


def drafts(
    match: Match,
    viewers: Sequence[Viewer],
    facts: Sequence[Fact] = (),
    *,
    whole: bool = False,
    remark: str = "",
) -> list[Draft]:
    """One for each viewer. A player's may go only to that player's own addresses."""
    mark, new = tokens.board_mark(match), any(isinstance(fact, Started) for fact in facts)
    views = match_views(match, viewers, facts, whole=whole)
    return [
        Draft(
            _subject(view, new=new),
            _linked(match, view, boards.board(view, remark)),
            match.id,
            prompt=ShownBoard(mark) if view.own else None,
            urgent=bool(view.own and view.own.due),
            secret=view.private or boards.secrets(view) is not None,
            tells=_tags(match, viewer),
        )
        for viewer, view in zip(viewers, views, strict=True)
    ]


def chat_draft(match: Match, viewer: Viewer, said: Sequence[Said], *, to_writer: bool) -> Draft:
    """Words without the board. Its Subject and its token are those of a board mail."""
    view, earlier = match_view(match, viewer, said), []
    if viewer.proven and viewer.seat is not None:
        kept = remarks.at_board(match, match.user_at(match.seats[viewer.seat]))
        earlier = kept[-remarks.MOST_IN_LETTER : -len(said)]
    return Draft(
        _subject(view, new=False),
        _linked(match, view, chat.letter(view, earlier, to_writer=to_writer)),
        match.id,
        prompt=ShownBoard(tokens.board_mark(match)) if view.own else None,
        secret=view.private,
    )


def _subject(view: MatchView, *, new: bool) -> str:
    """A "**" in the Subject tells the reader that the mail holds a comment."""
    subject = boards.subject(view.title, view.position.standing, new=new)
    return f"{subject} **" if boards.comments(view) else subject


def _linked(match: Match, view: MatchView, blocks: list[Block]) -> list[Block]:
    """With a link to the board's page, which HTML shows straight below the picture."""
    (board,), url = blocks, match.home.settings.web.url
    if not (url and isinstance(board, Board)):
        return blocks
    label = "Move on the web board" if view.own and view.own.due else "See it on the web"
    link = Link(label, f"{url}/{match.game}/{match.board}.html")
    return [Board([*board.blocks, link], [*board.places, Place.LINK])]


def _tags(match: Match, viewer: Viewer) -> tuple[str, ...]:
    return tuple(turn_tag(seat) for seat in match.seats if seat.due and seat.number == viewer.seat)


def draft(
    match: Match, viewer: Viewer, facts: Sequence[Fact] = (), *, whole: bool = False
) -> Draft:
    return drafts(match, [viewer], facts, whole=whole)[0]


def send_again(match: Match, seats: Sequence[Seat], remark: str) -> None:
    """Each of these players' own view, with a sentence on why it comes."""
    people = [seat for seat in seats if seat.is_person]
    written = drafts(match, [Viewer.player(seat) for seat in people], remark=remark)
    for seat, each in zip(people, written, strict=True):
        letters.tell(match.home, match.user_at(seat), each)


def show_own(
    asker: Asker,
    match: Match,
    user: User,
    facts: Sequence[Fact] = (),
    *,
    topic: str = "",
    whole: bool = False,
) -> None:
    """A player's own view to their own addresses, and the public one to any other sender."""

    def written(viewer: Viewer) -> Draft:
        plain = replace(draft(match, viewer, facts, whole=whole), urgent=False)
        return replace(plain, subject=f"{match.title} {topic}") if topic else plain

    if not asker.tell(user, written(Viewer.player(match.seat_of(user)))):
        asker.answer(written(Viewer()))


def show_submitted(asker: Asker, match: Match, user: User, move: str) -> None:
    """Show a player the position after their submitted move. A reply acts on the real one."""
    seat = match.seat_of(user)
    trial = position_for(match, Viewer.player(seat)).copy()
    if match.has_secrets:
        shown = "The board is as it stands, since trying a move could give away a secret."
    else:
        shown = "This is how the board would look."
        trial.apply(Event(match.side_of(seat), move))
    blocks = paragraphs(
        boards.heading(match.title),
        group(
            f'{move} is NOT played yet. To play it, reply "confirm".',
            f"To play another move, reply with that move. {shown}",
            buttons((f"Play {move}", "confirm")),
        ),
        *boards.position(position_view(trial, trial.steps[len(match.position.steps) :])),
    )
    subject, mark = f"{match.title} preview", tokens.board_mark(match, seat.submitted)
    if not asker.tell(user, Draft(subject, blocks, match.id, ShownBoard(mark), secret=True)):
        asker.answer(replace(draft(match, Viewer()), subject=subject))


def for_sender(asker: Asker, match: Match, *, whole: bool = False) -> tuple[Draft, User | None]:
    """The public view, which can be answered with a move if it is for one of the players."""
    user, seated = asker.owner(), {seat.user_id for seat in match.seats}
    if not (user and user.id in seated):
        unsure = not user and any(each.id in seated for each in asker.accounts())
        remark = (
            "It is not clear which player this board is for, so a reply cannot play on it. For "
            f'your own boards, send "{match.game} show" and your userid, from your own address.'
        )
        return drafts(match, [Viewer()], whole=whole, remark=remark * unsure)[0], None
    # Without their own secrets, a player who has proved who they are could not choose a move.
    proven = bool(match.has_secrets and asker.user and asker.user.id == user.id)
    shown = draft(match, Viewer(user.id, match.seat_of(user).number, proven), whole=whole)
    return replace(shown, urgent=False), user
