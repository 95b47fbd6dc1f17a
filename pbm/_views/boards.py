"""The view of a match or a position, as the blocks of a letter."""

from collections.abc import Sequence

from pbm._matches.facts import Said, WordsWait
from pbm._matches.offers import terms
from pbm._text import counted, duration, listed
from pbm._views import how_to_reply, lessons, wording
from pbm._views.blocks import (
    Block,
    Diagram,
    Heading,
    Paragraph,
    Picture,
    Place,
    Quote,
    SmallPrint,
    Table,
    group,
    placed,
)
from pbm._views.matches import ClockView, MatchView
from pbm._views.option_words import options_in_words
from pbm._views.positions import PositionView, Standing, turn_in_words
from pbm._views.quote_markers import BOARD_OPENING
from pbm.boards import CHANCE

STILL_YOUR_TURN = "Your words were passed on, and no move was played. It is still your turn."


def board(view: MatchView, remark: str = "") -> list[Block]:
    """`remark` says why the board is sent, if nothing has happened on it."""
    return [
        placed(
            (Place.TOP, heading(view.title)),
            (Place.TOP, how_to_reply.banner(view)),
            (Place.NEWS, "\n".join(filter(None, _notices(view, remark)))),
            (Place.WORDS, how_to_reply.offer_buttons(view)),
            (Place.RECORD, _small(standing(view.position.standing))),
            (Place.NEWS, rating_changes(view)),
            (Place.RECORD, _moves(view.position)),
            (Place.PICTURE, Picture(view.game, view.board, view.position.picture)),
            (Place.DIAGRAM, Diagram(view.position.diagram)),
            *((Place.WORDS, words) for words in comments(view)),
            (Place.TO_DO, secrets(view)),
            (Place.CLOCKS, _small("\n".join(filter(None, map(clock, view.clocks))))),
            (Place.WORDS, how_to_reply.how_to_play(view)),
            (Place.TO_DO, how_to_reply.move_buttons(view)),
            (Place.TO_DO, how_to_reply.how_to_answer(view)),
            (Place.TO_DO, lessons.in_letter(view.own.lesson if view.own else None)),
        )
    ]


def position(
    view: PositionView, picture: Picture | None = None, to_do: Block | None = None
) -> list[Block]:
    """A position alone, without its match's notices, words and clocks."""
    return [placed(*position_parts(view, picture), (Place.TO_DO, to_do))]


def position_parts(
    view: PositionView, picture: Picture | None
) -> list[tuple[Place, str | Block | None]]:
    return [
        (Place.NEWS, "\n".join(view.news)),
        (Place.NEWS, standing(view.standing)),
        (Place.RECORD, _moves(view)),
        (Place.PICTURE, picture),
        (Place.DIAGRAM, Diagram(view.diagram)),
    ]


def heading(title: str) -> Heading:
    return Heading(BOARD_OPENING + title)


def subject(title: str, now: Standing, *, new: bool = False) -> str:
    names = [now.names[side] for side in now.due if side in now.names]
    if new:
        return " ".join(["New", title, *names])
    return " ".join([title, *names, *[f"#{now.turn}"] * bool(now.due)])


def standing(now: Standing) -> str:
    """Whose turn it is, or who won."""
    if now.verdict:
        return f"The game is over: {now.verdict}."
    if CHANCE in now.due:
        return f"A random draw comes before turn {now.turn}."
    who = listed(now.names[side] for side in now.due)
    side = f" ({now.due[0]})" if len(now.due) == 1 else ""
    return f"{turn_in_words(now.turn, now.number)}: {who}{side} to move."


def comments(view: MatchView) -> list[Quote]:
    return [Quote(fact.name, fact.words) for fact in view.facts if isinstance(fact, Said)]


def rating_changes(view: MatchView) -> str:
    changes = ", ".join(f"{name} {before} -> {after}" for name, (before, after) in view.ratings)
    return changes and f"Ratings: {changes}."


def secrets(view: MatchView) -> Paragraph | None:
    lines = list(filter(None, map(wording.secret, view.facts)))
    if view.own and view.own.face_down:
        lines.append(f"Your face-down move is {view.own.face_down}.")
    if view.own:
        lines += [f"In your queue: {wording.queued(line)}" for line in view.own.queue]
    if view.own and view.own.note:
        lines += ["Your private note:", *(f"  {line}" for line in view.own.note.split("\n"))]
    return Paragraph("\n".join(lines), "  ") if lines else None


def _small(text: str) -> Block | None:
    return SmallPrint([Paragraph(text)]) if text else None


def notices(view: MatchView) -> list[str]:
    reader = view.own.name if view.own else ""
    return [wording.notice(fact, view.word, reader) for fact in view.facts]


def lasting_facts(view: MatchView, *, with_options: bool = True) -> list[str]:
    """The options, and whatever else holds for the whole game."""
    options = options_in_words(view.game, view.options)
    lines = [f"Options: {options}."] if options and with_options else []
    if view.own and "publiccomments" in view.options:
        lines.append("Anyone can read the comments in this game.")
    if view.unrated:
        lines.append("This game is unrated.")
    if view.origin:
        lines.append("It started from board {}, after turn {}.".format(*view.origin))
    if view.swapped:
        lines.append("The players have swapped seats.")
    if count := view.take_backs:
        lines.append(f"There {'has' if count == 1 else 'have'} been {counted(count, 'take-back')}.")
    if view.paused:
        lines.append("The moderator has paused this game.")
    return lines


def _notices(view: MatchView, remark: str) -> Sequence[str]:
    if _only_talked(view):
        remark = remark or STILL_YOUR_TURN
    lines = [*lasting_facts(view), remark, *notices(view), *view.position.news, open_offer(view)]
    return [_nothing_laid(view), *lines]


def open_offer(view: MatchView) -> str:
    if not (offer := view.offer):
        return ""
    answers = f'"{view.word("accept")}" or "{view.word("reject")}"'
    return f"{offer.by} proposes {terms(offer.turns)}. {listed(offer.waits_for)} may {answers}."


def _nothing_laid(view: MatchView) -> str:
    """Words that wait may have been meant as the move."""
    own = view.own
    if not (own and own.due and any(isinstance(fact, WordsWait) for fact in view.facts)):
        return ""
    moves = listed([move for _, _, move in own.choices], "or") if own.choices else "a move"
    return (
        "No move was played: the server found none in your words. It is still your turn. "
        f"Reply with {moves} alone on the first line."
    )


def _only_talked(view: MatchView) -> bool:
    """The player who is to move has sent words, and might think that they have moved."""
    if not (view.own and view.own.due and view.facts):
        return False
    return all(isinstance(fact, Said) and fact.name == view.own.name for fact in view.facts)


def _moves(view: PositionView) -> Block:
    table = Table(
        [f"{name} ({side})" for side, name in view.standing.names.items()],
        [[f"{move.number} {move.text}" if move else "" for move in row] for row in view.moves],
    )
    return group(table, '("export" has the earlier moves.)') if view.moves_cut else table


def clock(view: ClockView) -> str:
    parts = []
    if view.for_move is not None:
        parts.append(f"{duration(view.for_move)} left for this move")
    if view.away_until:
        parts.append(f"on vacation until {view.away_until}")
    if view.runs_from:
        parts.append(f"but this clock runs again on {view.runs_from}")
    if view.runs_anyway:
        parts.append("running in spite of the vacation")
    if view.in_all is not None:
        parts.append(f"{duration(view.in_all)} in all")
    return f"Clock of {view.name}: {', '.join(parts)}." if parts else ""
