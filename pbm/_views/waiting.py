"""Many boards in one letter: those that wait for a player, and the news of their others."""

from collections.abc import Sequence
from math import inf

from pbm._matches.match import State
from pbm._matches.offers import terms
from pbm._matches.waiting import Wait
from pbm._text import counted, duration
from pbm._views import boards, how_to_reply
from pbm._views.blocks import (
    Block,
    Buttons,
    Card,
    Command,
    Diagram,
    Heading,
    Picture,
    Place,
    SmallPrint,
    Table,
    buttons,
    group,
    paragraphs,
    placed,
)
from pbm._views.choices import CHOOSE
from pbm._views.matches import MatchView


def overview(name: str, waits: Sequence[Wait], shown: int) -> list[Block]:
    """The first `shown` of them have their boards below."""
    if not waits:
        return paragraphs(f"No board waits for you, {name}.")
    rows = [(f"{w.match.game} {w.match.board}", _others(w), _deadline(w)) for w in waits]
    # Nothing here is a whole line with a move, so a quote that is taken for new text plays nothing.
    lines = "\n".join(f"{w.match.game} {w.match.board} " for w in waits[:shown] if w.seat.due)
    first = waits[0].match
    return paragraphs(
        f"{counted(len(waits), 'board')} wait{'s' * (len(waits) == 1)} for you, {name}.",
        Table(["Board", "With", "Time left"], rows),
        group(
            "Reply with one line for each board that you move on, in this form:",
            Command(f"{first.game} {first.board} MOVE"),
            'In place of a move: accept, reject, resign, propose, undo, or "chat" and your words.',
            "Words below a line go with it as a comment.",
            *[Buttons([("Write my moves", lines)])] * bool(lines),
        ),
        f"The first {shown} are below. The answer to your reply has more." * (shown < len(waits)),
    )


def _others(wait: Wait) -> str:
    return ", ".join(seat.name for seat in wait.match.seats if seat.number != wait.seat.number)


def _deadline(wait: Wait) -> str:
    if wait.left != inf:
        return duration(wait.left)
    return "no limit" if wait.seat.due and not wait.match.paused else "an offer"


def board(view: MatchView, *, brief: bool, keys: int) -> list[Block]:
    """A card for a board that the reader can act on.

    A `brief` one omits how to play. It has buttons for moves only if there are `keys` at most.
    """
    own, position = view.own, view.position
    example = own.example if own and own.due else None
    swap = f'You may "{view.word("swap")}" in place of moving.' if own and own.may_swap else None
    shape = example and f'A move looks like {example}. "{view.game} help" has the rules.'
    return _card(
        view,
        (Place.NEWS, _notices(view)),
        *((Place.WORDS, words) for words in _words_and_secrets(view)),
        (Place.WORDS, None if brief else how_to_reply.how_to_play(view)),
        *boards.position_parts(position, Picture(view.game, view.board, position.picture)),
        (Place.TO_DO, _way_to_move(view, 0 if brief else keys)),
        (Place.TO_DO, SmallPrint(paragraphs(shape)) if shape else None),
        (Place.TO_DO, swap),
        (Place.TO_DO, _offer(view)),
    )


def _way_to_move(view: MatchView, keys: int) -> Block | None:
    if not (own := view.own) or not own.due or view.paused:
        return None
    place, count = f"{view.game} {view.board} ", len(own.choices or own.first_step)
    if 0 < count <= keys:
        return how_to_reply.move_buttons(view, place)
    return buttons(*[("Show moves", place + CHOOSE)] * bool(count), ("Type one", place))


def _offer(view: MatchView) -> Block | None:
    if not (view.own and (offer := view.offer) and view.own.name in offer.waits_for):
        return None
    place, accept, reject = f"{view.game} {view.board}", view.word("accept"), view.word("reject")
    answers = buttons(("Accept", f"{place} {accept}"), ("Reject", f"{place} {reject}"))
    return group(f'{offer.by} proposes {terms(offer.turns)}: "{accept}" or "{reject}".', answers)


def news(view: MatchView) -> list[Block]:
    """A card of what has happened on a board. It shows no position, unless the game is over."""
    over, position = view.state is State.OVER, view.position
    ending: list[Block] = []
    if over and view.own:
        again = f"{view.game} {view.board} rematch"
        ending = paragraphs(
            group(f'To play again, reply "{again}".', buttons(("Rematch", again)))
            if view.is_on_offer
            else None,
            how_to_reply.review_offer(view),
            how_to_reply.next_level(view) if view.is_on_offer else None,
        )
    return _card(
        view,
        (Place.NEWS, "\n".join(filter(None, [_notices(view), *position.news]))),
        (Place.NEWS, boards.standing(position.standing)),
        (Place.NEWS, boards.rating_changes(view)),
        (Place.PICTURE, Picture(view.game, view.board, position.picture) if over else None),
        (Place.DIAGRAM, Diagram(position.diagram) if over else None),
        *((Place.WORDS, words) for words in _words_and_secrets(view)),
        *((Place.TO_DO, block) for block in ending),
    )


def _card(view: MatchView, *parts: tuple[Place, str | Block | None]) -> list[Block]:
    whole = placed((Place.TOP, Heading(view.title)), *parts)
    return [Card(whole.blocks, whole.places)]


def _notices(view: MatchView) -> str:
    return "\n".join(filter(None, [*boards.lasting_facts(view), *boards.notices(view)]))


def _words_and_secrets(view: MatchView) -> list[Block]:
    return paragraphs(*boards.comments(view), boards.secrets(view))
