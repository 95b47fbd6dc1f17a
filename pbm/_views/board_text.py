"""The parts of a board mail, as text."""

from collections.abc import Sequence
from math import inf

from pbm._matches import clocks, offers, queues
from pbm._matches.match import Match, Seat
from pbm._records.position import Position, Step
from pbm._text import counted, duration, listed, table, wrap

_RECENT_ROWS = 4
_MOST_ROWS = 500
_MOST_NEWS = 40


def notices(match: Match, steps: Sequence[Step]) -> str:
    """The options, lasting facts about the game, and what just happened."""
    position, words = match.position, match.setup.option_words
    lines = [f"Options: {' '.join('-' + word for word in words)}"] if words else []
    if not match.rated and not match.setup.has("unrated"):
        lines.append("This game is unrated.")
    if position.swapped:
        lines.append("The players have swapped seats.")
    if position.take_backs:
        lines.append(
            f"There {'has' if position.take_backs == 1 else 'have'} been "
            f"{counted(position.take_backs, 'take-back')}."
        )
    if match.paused:
        lines.append("The moderator has paused this game.")
    lines += match.notices + news(steps)
    if offer := offers.open_offer(match):
        waiting = listed(seat.name for seat in offers.waiting_for(match, offer))
        proposer = match.seats[offer.seats[0]].name
        lines.append(f'{proposer} proposes {offer.what}. {waiting} may "accept" or "reject".')
    return wrap("\n".join(lines))


def news(steps: Sequence[Step]) -> list[str]:
    return [sentence for step in steps for sentence in step.news][-_MOST_NEWS:]


def standing(position: Position, due: Sequence[str]) -> str:
    """Whose turn it is, or who won."""
    if position.over:
        return wrap(f"The game is over: {position.verdict}.")
    names = position.names
    who = listed(names.get(side, "chance") for side in due)
    sides = f" ({due[0]})" if len(due) == 1 and due[0] in names else ""
    return wrap(f"Turn {position.turn}: {who}{sides} to move.")


def rating_changes(match: Match) -> str:
    changes = [
        f"{seat.name} {seat.rating_before} -> {seat.rating_after}"
        for seat in match.seats
        if seat.rating_after is not None
    ]
    return wrap(f"Ratings: {', '.join(changes)}.") if changes else ""


def moves(position: Position, *, whole: bool) -> str:
    """The numbered moves, a column a side."""
    sides = position.game.sides
    most = _MOST_ROWS if whole else _RECENT_ROWS
    rows: list[list[str]] = []
    turn, last_column = position.turn, -1
    for step in reversed(position.steps):  # from the end, so a long game costs no more
        if step.kind != "turn":
            continue
        columns = [sides.index(event.side) for event in step.events]
        if max(columns) >= last_column:
            if len(rows) == most:
                break
            rows.append([""] * len(sides))
        turn, last_column = turn - 1, min(columns)
        for column, event in zip(columns, step.events, strict=True):
            rows[-1][column] = f"{turn}. {event.text}"
    names = position.names
    text = table([f"{names[side]} ({side})" for side in sides], reversed(rows))
    return f'{text}\n("export" has the earlier moves.)' if whole and turn > 1 else text


def whole_position(position: Position, steps: Sequence[Step]) -> str:
    """A position that is not the match's present one, with the news of these steps."""
    parts = [
        wrap("\n".join(news(steps))),
        standing(position, position.to_move),
        moves(position, whole=True),
        position.game.diagram(position.view),
    ]
    return "\n\n".join(filter(None, parts))


def clock_lines(match: Match) -> str:
    if match.state != "playing":
        return ""
    now, lines = clocks.game_time(match.home), []
    for seat in match.seats:
        facts, spent = [], clocks.elapsed(seat, now)
        if seat.due and seat.is_person:
            if (limit := clocks.allowed(match, seat)) != inf:
                facts.append(f"{duration(limit - spent)} left for this move")
            if seat.since is None and not match.paused:
                facts.append("on vacation")
        if seat.bank is not None and seat.is_person:
            facts.append(f"{duration(seat.bank + seat.extra - spent)} in all")
        if facts:
            lines.append(f"Clock of {seat.name}: {', '.join(facts)}.")
    return wrap("\n".join(lines))


def secrets(match: Match, seat: Seat) -> str:
    """What only this player may see."""
    lines = list(match.whispers.get(seat.number, ()))
    if seat.face_down:
        lines.append(f"Your face-down move is {seat.face_down}.")
    if seat.queue:
        lines += [f"In your queue: {line}" for line in queues.lines_of(seat)]
    return wrap("\n".join(lines), "  ")


def how_to_answer(match: Match, seat: Seat | None) -> str:
    game, board, position = match.game, match.board, match.position
    if match.state != "playing":
        return f'For the record of this game, send "{game} export {board}".'
    if not seat:
        return f'For the rules, send "{game} help".'
    side = match.side_of(seat)
    if side not in position.to_move:
        return wrap('To talk, reply with "chat" on the first line and your words below it.')
    example = next(position.game.legal_moves(side))
    verb = "change your move" if seat.face_down else "move"
    others = "resign, propose, undo, chat" + (", swap" if position.may_swap(side) else "")
    return (
        f"To {verb}, reply with a move alone on the first line, such as\n  {example}\n"
        "Lines below it are a comment. Or send a new mail with the Subject\n"
        f"  {game} move {board} {seat.name} PASSWORD {example}#{position.turn}\n"
        f"In place of a move: {others}. Rules: {game} help"
    )
