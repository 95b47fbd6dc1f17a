"""Words at a board as a short letter, with the lines before them and without the board."""

from collections.abc import Sequence
from textwrap import shorten

from pbm._matches.offers import terms
from pbm._matches.remarks import Remark
from pbm._views import boards, how_to_reply
from pbm._views.blocks import (
    Block,
    Heading,
    Paragraph,
    Place,
    Quote,
    SmallPrint,
    buttons,
    group,
    placed,
)
from pbm._views.matches import MatchView
from pbm._views.quote_markers import CHAT_OPENING

#: Characters of an earlier line, which its reader has had in full.
_LONGEST_EARLIER = 200


def letter(view: MatchView, earlier: Sequence[Remark], *, to_writer: bool) -> list[Block]:
    due = bool(view.own and view.own.due)
    receipt = boards.STILL_YOUR_TURN if due else "Your words were passed on."
    before = [Quote(line.name, shorten(line.words, _LONGEST_EARLIER)) for line in earlier]
    return [
        placed(
            (Place.TOP, Heading(CHAT_OPENING + view.title)),
            (Place.TOP, how_to_reply.banner(view)),
            (Place.NEWS, receipt * to_writer),
            *((Place.WORDS, words) for words in boards.comments(view)),
            (Place.WORDS, SmallPrint([Paragraph("Before that:"), *before]) if before else None),
            (Place.TO_DO, _how_it_stands(view)),
            (Place.TO_DO, _how_to_answer(view, due)),
        )
    ]


def _how_it_stands(view: MatchView) -> str:
    """A reply can move or answer an offer, so its writer must know what they would answer."""
    lines = [*view.position.last_move[:1], boards.standing(view.position.standing)]
    if view.offer:
        lines.append(f"{view.offer.by} proposes {terms(view.offer.turns)}.")
    if view.own and "publiccomments" in view.options:
        lines.append("Anyone can read the comments in this game.")
    return "\n".join(lines)


def _how_to_answer(view: MatchView, due: bool) -> str | Block:
    if not view.own:
        return f'For the board, send "{view.game} show {view.board}".'
    moving = " To move, put the move alone on the first line." * due
    return group(
        f'To talk, reply to this mail.{moving} For the board, reply "showas".',
        buttons(("Show the board", "showas")),
    )
