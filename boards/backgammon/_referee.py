"""Which legal move a player's text is, or which rule it breaks."""

import re

from pbm.boards import IllegalMove, UnreadableMove
from pbm.boards.backgammon._board import (
    BAR,
    HOME,
    OFF,
    Board,
    Dice,
    moved,
    plays,
    rearmost,
    written,
)
from pbm.boards.backgammon._notation import Typed, place_name, read, spell, tidy
from pbm.boards.backgammon._state import (
    AGREE,
    AUTOROLL,
    AUTOROLL_OFF,
    CONCESSIONS,
    DOUBLE,
    DROP,
    REFUSE,
    ROLL,
    TAKE,
    WINS,
    Phase,
    State,
)

_MOVING = (
    "Each die moves one checker by its number, to a point that is not blocked. You must play as "
    "many dice as you can, and the higher if only one can be played."
)
_BEARING_OFF = (
    "A die bears off from its own point, or from your highest point if the die is higher still. "
    "You must play as many dice as you can."
)


def words_for(state: State) -> tuple[str, ...]:
    """The usual moves, or none if dice are to be played."""
    if state.offered:
        return AGREE, REFUSE
    words = {Phase.MAY_DOUBLE: (ROLL, DOUBLE, AUTOROLL), Phase.DOUBLED: (TAKE, DROP)}
    return words.get(state.phase, ())


def rare_words(state: State) -> list[str]:
    """These settle nothing, so each can be said only once in a turn."""
    may_offer = state.actor == state.turn
    offers = [word for word, size in CONCESSIONS.items() if may_offer and size > state.refused]
    return [AUTOROLL_OFF] * (state.actor in state.autoroll) + offers


def check_roll(state: State, text: str) -> str:
    if not (found := re.fullmatch("roll ([1-6]) ([1-6])", tidy(text))):
        raise UnreadableMove("A roll is written with its two dice, as in: roll 3 1.")
    if state.phase is Phase.OPENING and found[1] == found[2]:
        raise IllegalMove("The first roll of a game cannot be a double.")
    return found[0]


def check_move(state: State, text: str) -> str:
    # "accept" and "reject" stay the server's, since a draw may be on offer at the same time.
    move = DROP if state.phase is Phase.DOUBLED and tidy(text) == "pass" else read(text)
    if isinstance(move, Typed):
        if words_for(state):
            raise IllegalMove(f"You have no dice to play yet. {_what_is_due(state)}")
        return _check_play(state.board, state.dice, move)
    if move not in (*words_for(state), *rare_words(state)):
        raise IllegalMove(f"{_why_not(state, move)} {_what_is_due(state)}".lstrip())
    return move


def _what_is_due(state: State) -> str:
    if state.offered:
        return f'You are offered this game as a {WINS[state.offered]}: say "agree" or "refuse".'
    if state.phase is Phase.DOUBLED:
        return 'You have been doubled: say "take" or "drop".'
    if state.phase is Phase.MAY_DOUBLE:
        return 'Say "roll" or "double".'
    return f"You have {written(state.dice)} to play."


def _why_not(state: State, word: str) -> str:
    if word == AUTOROLL_OFF:
        return "Autoroll is off already."
    if state.actor != state.turn:
        return ""
    if word in CONCESSIONS:
        return f"A {WINS[state.refused]} was refused, so in this turn you can only offer more."
    if word == DOUBLE:
        late = "You may double only before you roll."
        if state.turn in state.autoroll:
            late += f' To be asked before your next roll, say "{AUTOROLL_OFF}".'
        return state.why_no_double(state.turn) or late
    if word == AUTOROLL:
        return 'Say "autoroll" in place of "roll", when you are next asked to roll.'
    if word == ROLL:
        return "Your dice are rolled already."
    return "Nobody has doubled." if word in (TAKE, DROP) else "No game is on offer."


def _check_play(board: Board, dice: Dice, typed: Typed) -> str:
    """A point that is not named is hit only if a star says so, or if there is no other way."""
    if typed.dice not in ((), dice):
        raise IllegalMove(f"Your roll is {written(dice)}.")
    own = board.own
    for start, end in typed.legs:
        _check_leg(board, start, end)
        own = moved(own, start, end)
    named = {end for _, end in typed.legs if board.facing(end)}
    fitting = {
        spell(steps): hit
        for end, steps in plays(board, dice).items()
        if end.own == own and named <= (hit := {step.end for step in steps if step.hits})
    }
    if not fitting:
        raise IllegalMove(_broken_rule(board, dice, typed, own))
    meant = [move for move, hit in fitting.items() if len(hit) == max(len(named), typed.hits)]
    if len(meant := meant or list(fitting)) > 1:
        raise IllegalMove(f"Say where the checker lands on its way: {' or '.join(meant)}.")
    return meant[0]


def _check_leg(board: Board, start: int, end: int) -> None:
    if end >= start:
        raise IllegalMove(
            "Checkers move from higher points to lower ones. Use the numbers on your own board, "
            "where you go from 24 down to 1."
        )
    if board.facing(end) > 1:
        raise IllegalMove(f"Point {end} is blocked: the other side has two or more checkers there.")


def _broken_rule(board: Board, dice: Dice, typed: Typed, own: tuple[int, ...]) -> str:
    roll = written(dice)
    if min(own) < 0:
        place = own.index(min(own))
        where = "the bar" if place == BAR else f"point {place_name(place)}"
        held = f"only {board.own[place]}" if board.own[place] else "no checker"
        return f"You have {held} on {where}."
    if own[BAR] and min(typed.legs)[0] < BAR:
        return "A checker on the bar must enter before any other moves. Write bar/22 for a 3."
    bears_off = own[OFF] > board.own[OFF]
    if bears_off and rearmost(own) > HOME:
        return "You may bear off only when all your checkers are on points 1 to 6."
    legal, rule = plays(board, dice), _BEARING_OFF if bears_off else _MOVING
    if len(legal) == 1:
        return f"{rule} Your only play of {roll} is {spell(*legal.values())}."
    lengths = [start - end for start, end in typed.legs]
    used = len(next(iter(legal.values())))
    if len(lengths) < used and all(length in dice for length in lengths):
        many = f"{used} moves of {dice[0]}" if dice[0] == dice[1] else f"both dice of {roll}"
        return f"You must play {many}. Write the whole play on one line."
    return f"That is not a play of {roll}. {rule}"
