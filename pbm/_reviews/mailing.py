"""A hint and a review as letters."""

from pbm._accounts import users
from pbm._accounts.users import HOUSE_NAME, User
from pbm._mail.outbound import letters, tokens
from pbm._mail.outbound.drafts import Draft
from pbm._matches.match import Match
from pbm._prompts.kinds import AboutBoard, BoardInfo, ShownBoard, ShownHint
from pbm._records.setup import LEVEL_OPTION
from pbm._reviews import reviews, wording
from pbm._reviews.model import Hint, Review, TurningPoint
from pbm._views import boards
from pbm._views.blocks import (
    Block,
    Command,
    Diagram,
    Heading,
    Link,
    Picture,
    Place,
    SmallPrint,
    buttons,
    group,
    paragraphs,
    placed,
)
from pbm._views.matches import Viewer, position_for
from pbm._views.positions import position_view


def hint_draft(match: Match, user: User, hint: Hint, remark: str = "") -> Draft:
    """For the player's own addresses. A reply plays on the board, and "yes" plays the hint."""
    position = position_for(match, Viewer.player(match.seat_of(user)))
    view = position_view(position, position.latest, whole=False)
    prompt: AboutBoard = ShownBoard(tokens.board_mark(match))
    advice = group(hint.why)
    if hint.move:
        prompt = ShownHint(prompt.seen, hint.move)
        advice = group(
            f"In your place the house would play {hint.move}. {hint.why}",
            'Nothing is played yet. To play it, reply "yes". Or reply with any other move.',
            buttons((f"Play {hint.move}", hint.move)),
        )
    shown = boards.position(view, Picture(match.game, match.board, view.picture))
    blocks = paragraphs(boards.heading(match.title), remark, advice, *shown)
    subject = f"{match.title} hint"
    return Draft(subject, blocks, match.id, prompt, secret=match.has_secrets, asked=True)


def review_draft(match: Match, review: Review, reader: User | None) -> Draft:
    """One of its players can answer it as they would the last board, such as with "rematch"."""
    url, points = match.home.settings.web.url, review.turning_points
    blocks = paragraphs(
        boards.heading(match.title),
        f"A review of {' v '.join(review.names)}: {match.verdict}.",
        "\n".join(f"{wording.headline(point)}." for point in points) or wording.NO_TURNING_POINT,
        Link("See the graph", f"{url}/{match.game}/{match.board}.html#review") if url else None,
        *(_turning_point(match, review, point, reader) for point in points),
        SmallPrint(paragraphs(wording.CAVEAT)),
    )
    prompt = None
    if reader and any(seat.user_id == reader.id for seat in match.seats):
        prompt = BoardInfo(tokens.board_mark(match))
    return Draft(_subject(match), blocks, match.id, prompt, asked=True)


def _turning_point(match: Match, review: Review, point: TurningPoint, reader: User | None) -> Block:
    lead_in = "Before that move, the game" if point.played else "It"
    return placed(
        (Place.TOP, Heading(wording.headline(point))),
        (Place.NEWS, f"{wording.explanation(point)} {lead_in} stood like this:"),
        (Place.PICTURE, Picture(match.game, match.board, point.picture)),
        (Place.DIAGRAM, Diagram(point.diagram)),
        (Place.TO_DO, _second_try(match, review, point, reader) if reader else None),
    )


def _second_try(match: Match, review: Review, point: TurningPoint, reader: User) -> Block | None:
    if not point.can_start_here:
        return None
    seats = [reader.name if side == point.side else HOUSE_NAME for side in review.sides]
    command = f"{match.game} challenge {' '.join(seats)} -from={match.board}#{point.turn - 1}"
    if level := match.setup.house_level:
        command += f" -{LEVEL_OPTION.name}={level}"
    how = SmallPrint(paragraphs("To play on from there yourself, reply", Command(command)))
    return group(buttons(("Try it against the house", command)), how)


def tell_readers(match: Match, outcome: Review | str) -> None:
    """Mail all who wait for the review. In its place, `outcome` may say why there is none."""
    for reader in reviews.take_readers(match.home, match.id):
        user = users.by_id(match.home, reader.user_id) if reader.user_id else None
        user = user if user and user.is_active else None
        if isinstance(outcome, Review):
            draft = review_draft(match, outcome, user)
        else:
            draft = Draft(_subject(match), paragraphs(outcome), match.id, asked=True)
        letters.send(match.home, reader.address, draft, user, reader.in_reply_to)


def _subject(match: Match) -> str:
    return f"{match.title} review"
