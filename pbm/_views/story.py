"""A record told as a series of moments, for people to step through."""

from collections.abc import Iterator

from pbm._frozen import frozen
from pbm._records.model import SERVER, Act, Event, Record
from pbm._records.position import Position
from pbm._records.replaying import replay
from pbm._records.steps import Step
from pbm._text import printable
from pbm._views import boards
from pbm._views.positions import standing_of
from pbm.boards import CHANCE


@frozen
class Moment:
    #: How many events have been played, as `pbm replay --json` counts them.
    number: int
    #: As a list of moves has it, such as "3.". It is "" for what is not a turn: the start, chance,
    #: talk, and acts such as a resignation.
    turn: str
    #: The player, if it was one player's doing.
    who: str
    what: str
    #: What came of it, without saying the same again.
    news: tuple[str, ...]
    #: Each with its author.
    comments: tuple[tuple[str, str], ...]
    #: Whose turn it is now, or who won.
    standing: str


def headline(record: Record) -> str:
    board = f" Board {record.board}" if record.board else ""
    return f"{record.setup.game.title}{board}: {' v '.join(record.setup.players)}"


def moments(record: Record, *, whole_turns: bool = False) -> Iterator[tuple[Moment, Position]]:
    """The start and each event, with the position (which is changed in place) after it.

    With `whole_turns`, moves that are made at the same time make one moment.
    """
    told: Step | None = None
    for event, position in replay(record):
        step = position.steps[-1] if position.steps and position.steps[-1] is not told else None
        told = step or told
        turn, who, what = "", "", "Start"
        news, events = (step.news, step.events) if step else ((), ())
        if step:
            what = _summary(step)
            if step.is_turn:
                turn = step.number
                who = position.names[events[0].side] if len(events) == 1 else ""
        elif event and event.side == SERVER:
            who, what, events = author(event, position), "writes", (event,)
        elif event and whole_turns:
            continue
        elif event:
            turn, who = position.number_for(event.side), position.names[event.side]
            what = "moves face down"
        news = tuple(line for line in news if line not in (f"{what}.", f"{who} played {what}."))
        comments = tuple(
            (author(event, position) or "moderator", printable(event.comment))
            for event in events
            if event.comment
        )
        standing = boards.standing(standing_of(position))
        yield Moment(position.event_count, turn, who, what, news, comments, standing), position


def author(event: Event, position: Position) -> str:
    """The player whose words a canonical event's comment is; "" for the reason of a ruling."""
    by_player = event.act in (Act.CHAT, Act.RESIGN, Act.DECLINE)
    return position.names.get(event.text.partition(" ")[2] if by_player else event.side, "")


def _summary(step: Step) -> str:
    event = step.events[0]
    if event.side == SERVER:
        return step.news[0].removesuffix(".")
    if event.side == CHANCE and len(event.text) > 24:  # a whole deal: the news spells it out
        return event.text.split()[0]
    return " ".join(event.text for event in step.events)
