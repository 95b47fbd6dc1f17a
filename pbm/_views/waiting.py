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
    Command,
    Diagram,
    Heading,
    Keypad,
    Picture,
    Table,
    buttons,
    group,
    paragraphs,
)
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
    """A board that the reader can act on.

    A `brief` one has no lesson and no buttons for moves. A keypad may have so many `keys`.
    """
    own, place = view.own, f"{view.game} {view.board}"
    example = own.example if own and own.due else None
    taps = None
    if own and own.due and not brief:
        taps = how_to_reply.move_buttons(view, f"{place} ")
        if isinstance(taps, Keypad) and len(own.choices) > keys:
            taps = None
    blocks = paragraphs(
        Heading(view.title),
        _notices(view),
        *_words_and_secrets(view),
        None if brief else how_to_reply.lesson(view),
        *boards.position(
            view.position,
            Picture(view.game, view.board, view.position.picture),
            taps,
        ),
        example and f'A move looks like {example}. "{view.game} help" has the rules.',
        f'You may "{view.word("swap")}" in place of moving.' if own and own.may_swap else None,
    )
    if own and (offer := view.offer) and own.name in offer.waits_for:
        accept, reject = view.word("accept"), view.word("reject")
        answers = buttons(("Accept", f"{place} {accept}"), ("Reject", f"{place} {reject}"))
        blocks.append(
            group(f'{offer.by} proposes {terms(offer.turns)}: "{accept}" or "{reject}".', answers)
        )
    return blocks


def news(view: MatchView) -> list[Block]:
    """What has happened on a board. It has no diagram, unless the game is over."""
    over = view.state is State.OVER
    blocks = paragraphs(
        Heading(view.title),
        "\n".join(filter(None, [_notices(view), *view.position.news])),
        boards.standing(view.position.standing),
        boards.rating_changes(view),
        Diagram(view.position.diagram) if over else None,
        *_words_and_secrets(view),
    )
    if over and view.own:
        again = f"{view.game} {view.board} rematch"
        blocks.append(group(f'To play again, reply "{again}".', buttons(("Rematch", again))))
        blocks += paragraphs(how_to_reply.review_offer(view), how_to_reply.next_level(view))
    return blocks


def _notices(view: MatchView) -> str:
    return "\n".join(filter(None, [*boards.lasting_facts(view), *boards.notices(view)]))


def _words_and_secrets(view: MatchView) -> list[Block]:
    return paragraphs(*boards.comments(view), boards.secrets(view))
