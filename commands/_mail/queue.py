"""Moves that are not played yet: queued, submitted or only tried."""

import re

from pbm._errors import Refusal
from pbm._mail.outbound.drafts import notice
from pbm._matches import history, queues, turns, words
from pbm._matches.facts import Line
from pbm._matches.match import Match
from pbm._records.position import Position
from pbm._records.setup import Setup, read_options, require_player_count
from pbm._requests.caller import Caller
from pbm._requests.screening import without
from pbm._runtime.time_slicing import computed
from pbm._views import boards
from pbm._views.matches import from_seat_of
from pbm._views.positions import position_view
from pbm.boards import IllegalMove, UnreadableMove
from pbm.commands._mail import previews
from pbm.commands._mail.grammar import board_and_turn, move_and_turn
from pbm.commands._mail.table import Call, WrongShape, verb
from pbm.commands._mail.trials import try_out

GROUP = "Thinking ahead"
MAX_PREVIEW = 100


@verb(
    GROUP,
    "GAME queue BOARD USER PASSWORD MOVE",
    "octex queue 101 bob hunter2 c3o/",
    "octex queue 101 bob hunter2 if e5x/ then c3o/ if g7-1 then c5-2",
    "octex queue 101 bob hunter2 off",
    changes=True,
)
def queue(call: Call) -> None:
    """Keep a move until your turn comes. Nobody else can see it.

    A plain move is played whatever the others do, if it is legal then. A line of the form
    "if THEIRS then MINE" is played only if they make that move, and may have up to ten such pairs.
    After a single "if", the moves may simply follow each other: "if 2...Nc6 3.Bb5 a6 4.Ba4".
    Ten lines may wait at once, and a line that fits comes before a plain move. "off" drops them
    all, and so does "!off" in a game that has a move of that name.

    What is queued is dropped, with a notice, when the game goes another way, and at a draw from
    the bag, a deal or a revealed trick.
    """
    text = " ".join(call.words)
    # A plain move is stored as typed, so it must not be the password a second time.
    if without(call.passwords, text) != text and words.unmarked(text) != "off":
        raise WrongShape("Your password stands where the move should be.")
    keep(call.caller, call.match, text, call.comment)


def keep(caller: Caller, match: Match, text: str, comment: str = "") -> None:
    """`text` is a move, a conditional line or "off"."""
    caller.require_in_order(f"board {match.id}")
    seat = match.seat_of(caller.user)
    if words.unmarked(text) == "off" and not words.taken_at(match, seat, [text]):
        caller.perform(match, queues.ClearQueue())
    else:
        caller.perform(match, queues.Queue(Line(_line(match, text), comment)))


def _line(match: Match, text: str) -> list[str]:
    parts = re.split(r"\b(if|then)\b", text, flags=re.IGNORECASE)
    if len(parts) == 1:
        return ["", text]
    joints, moves = [part.lower() for part in parts[1::2]], [p.strip(" ,;") for p in parts[2::2]]
    is_one_if = not parts[0] and all(moves) and joints in (["if"], ["if", "then"])
    if is_one_if and not match.has_secrets and (row := _row(match, moves)):
        return row
    if parts[0] or not all(moves) or joints != ["if", "then"] * (len(joints) // 2):
        raise WrongShape('A conditional line reads "if THEIRS then MINE", once or several times.')
    return moves


def _row(match: Match, clauses: list[str]) -> list[str]:
    """The moves of "if 2...Nc6 3.Bb5 a6 4.Ba4", or none if it must be read by its "then"."""
    typed = re.sub("[,:] ", "; ", "; ".join(clauses)).split()
    if len(typed) > MAX_PREVIEW:
        return []
    try:
        moves = computed(match.key("row", *typed), try_out(match.position.copy(), typed, "line"))[1]
    except (Refusal, IllegalMove) as error:
        if clauses[1:] or isinstance(error.__cause__, UnreadableMove):
            return []
        raise
    if len(moves) % 2 and moves[1:] and not clauses[1:]:
        raise Refusal("A conditional line must end with a move of yours.")
    return [] if len(moves) % 2 else list(moves)


@verb(
    GROUP,
    "GAME submit BOARD USER PASSWORD MOVE[#N]",
    "octex submit 101 alice s3cret e5x/",
    changes=True,
)
def submit(call: Call) -> None:
    """See a move on the board first. "confirm" then plays it."""
    call.caller.require_in_order(f"board {call.match.id}")
    text, turn = move_and_turn(call.words)
    call.perform(turns.Submit(text, call.comment, turn))


@verb(GROUP, "GAME confirm BOARD USER PASSWORD", "octex confirm 101 alice s3cret", changes=True)
def confirm(call: Call) -> None:
    """Play the move that you last submitted, if the position is still the same."""
    call.caller.require_in_order(f"board {call.match.id}")
    call.perform(turns.Confirm(call.comment))


@verb(
    GROUP,
    "GAME preview BOARD[#N] [MOVE...] [-OPTION...]",
    "octex preview 101 e5x/ c3o/",
    "octex preview 101#1 e5x/",
    "octex preview new 2 -size=3 c3x/ a1o/",
)
def preview(call: Call) -> None:
    """Try some moves, for each side in turn. Nothing is saved.

    With #N, the trial starts after turn N. With "new" and a number of players in place of the
    board, it starts from the beginning, and takes options. Dice, draws and deals in a preview are
    made up, and tell nothing of the real ones.

    A move may have spaces. If that leaves its end in doubt, put ";" after each move.

    Reply with more moves to go on, or with "play" to play your first move in it.
    """
    position, typed = _starting_point(call)
    if len(typed) > MAX_PREVIEW:
        raise Refusal(f"A preview may have {MAX_PREVIEW} moves at most, and as many words.")
    since = len(position.steps)
    key = ("preview", position.digest, position.setup.rules, position.viewer, *typed)
    position, moves, made_up = computed(key, try_out(position, typed))
    note = "This is only a preview." + " Its dice, draws and deals are made up." * made_up
    view = position_view(position, position.steps[since:])
    draft = notice(f"{call.game.title} preview", note, *boards.position(view))
    previews.answer(call, draft, moves, position)


def _starting_point(call: Call) -> tuple[Position, list[str]]:
    first, *moves = call.words
    if first.lower() == "new":
        if not (moves and re.fullmatch("[0-9]{1,9}", moves[0])):
            raise WrongShape('The number of players must follow "new".')
        require_player_count(call.game, count := int(moves[0]))
        names = tuple(f"player{n + 1}" for n in range(count))
        options = read_options(call.game, call.options)
        return Position(Setup(call.game, names, options, call.game.rules_version)), moves[1:]
    if not (found := board_and_turn(first)):
        raise WrongShape('A board\'s number, or "new", must follow "preview".')
    if call.options:
        raise WrongShape('Options go only with "preview new". Write no space before a dash.')
    match = call.board(found[0])
    return from_seat_of(call.request.owner(), match, history.after_turn(match, found[1])), moves
