"""Buttons for moves. Where there are too many to list, they build one from `tap_choices`.

A button for a whole move sends that move. Any other sends the choices that lead to it, as in
"choose: 22? > 22+", and `replies/to_choices.py` answers with the buttons from there.
"""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice

from pbm._text import listed
from pbm._views.blocks import Block, Buttons, Keypad
from pbm.boards import Choice, Game

#: The colon keeps it apart from talk, such as "choose wisely".
CHOOSE = "choose:"
#: The most buttons for one step, so that a letter stays within Gmail's limit.
MOST_CHOICES = 100
#: Later steps are shown in the same letter while it has no more buttons than this.
_ROOM = 32
#: More first steps than this are keys, if each is a place whose name fits one.
_MOST_LARGE = 12
#: So many buttons are named in their caption.
_MOST_NAMED = 3
_PLACE = re.compile(rf"{CHOOSE} (\w{{1,3}})")
_THEN = " > "

#: The choices that have been made, in order.
Path = Sequence[Choice]


#: Each legal move after its group and its label.
Moves = Sequence[tuple[str, str, str]]
#: The label and the reply of each button that begins a move.
FirstStep = Sequence[tuple[str, str]]


def on_offer(game: Game, side: str) -> tuple[Moves, FirstStep]:
    """One of the two is empty."""
    moves = list(islice(game.legal_moves(side), game.most_buttons + 1))
    if len(moves) > game.most_buttons:
        return [], first_step(game, side)
    found = [(*game.button_for(move), move) for move in moves]
    if order := {label: place for place, label in enumerate(game.button_order)}:
        found.sort(key=lambda button: order.get(button[1], len(order)))
    return found, []


def buttons_for(
    moves: Moves, first: FirstStep, prefix: str = "", caption: str = "Tap your move, then Send"
) -> Block | None:
    places = [found for _, reply in first if (found := _PLACE.fullmatch(reply))]
    if len(places) == len(first) > _MOST_LARGE:
        keys = [(place[1], prefix + place[0]) for place in places]
        return Keypad([("", keys)], "Type your move, or tap a place and Send to get its moves")
    if first:
        steps = [(label, prefix + reply) for label, reply in first]
        if any(reply.startswith(CHOOSE) for _, reply in first):
            return Buttons(steps, "Tap, then Send. A button with … brings you its moves")
        # A few, such as Pass, stand beside many moves that have no button.
        which = listed((label for label, _ in first), "or") if len(first) <= _MOST_NAMED else "one"
        return Buttons(steps, f"Type your move, or tap {which} and Send")
    groups: dict[str, list[tuple[str, str]]] = {}
    for name, label, move in moves:
        groups.setdefault(name, []).append((label, prefix + move))
    if list(groups) == [""]:
        return Buttons(groups[""], caption)
    # Shorter names first, so that tile 9 comes before tile 10.
    in_order = sorted(groups.items(), key=lambda each: (len(each[0]), each[0]))
    return Keypad(in_order, caption) if groups else None


def first_step(game: Game, side: str) -> list[tuple[str, str]]:
    """Each button's label and reply. Of too many choices, only those that are not on the board."""
    choices = game.tap_choices(side)
    if len(choices) > MOST_CHOICES:
        choices = [choice for choice in choices if not choice.area]
    if len(choices) > MOST_CHOICES:
        return []
    found = []
    for choice in choices:
        if choice.whole and not choice.toggles:
            found.append((choice.label, choice.text))
        if not choice.whole or choice.toggles or game.tap_choices(side, choice.text):
            found.append(_onwards([choice]))
    return found


def buttons_after(game: Game, side: str, path: Path) -> list[Block]:
    """A set of buttons for the next step, and for as many of the later ones as there is room."""
    blocks: list[Block] = []
    waiting = deque([(path, game.tap_choices(side, path[-1].text)[:MOST_CHOICES])])
    count = len(waiting[0][1])
    while waiting:
        made, choices = waiting.popleft()
        last = made[-1]
        buttons = [(f"Play {last.text}", last.text)] if last.toggles else []
        for choice in choices:
            if choice.toggles:  # one mark is seldom the whole of what the player means
                buttons.append(_onwards([*made, choice]))
                continue
            if choice.whole:
                buttons.append((choice.label, choice.text))
            later = game.tap_choices(side, choice.text)[:MOST_CHOICES]
            if later and count + len(later) <= _ROOM:
                count += len(later)
                waiting.append(([*made, choice], later))
            elif later:
                buttons.append(_onwards([*made, choice]))
        if buttons:
            blocks.append(Buttons(buttons, ", then ".join(_labels(made))))
    return blocks


def follow(game: Game, side: str, typed: str) -> Path:
    """The choices that a button's words name after CHOOSE, or none. A game gets only its texts."""
    path: list[Choice] = []
    rest = _comparable(typed)
    while rest:
        choices = game.tap_choices(side, path[-1].text if path else "")
        for choice in choices:
            name = _comparable(choice.text)
            if rest == name or rest.startswith(name + _THEN):
                path.append(choice)
                rest = rest[len(name + _THEN) :]
                break
        else:
            return []
    return path


def _onwards(path: Path) -> tuple[str, str]:
    last = path[-1]
    label = f"{last.label}, and more…" if last.whole and not last.toggles else f"{last.label}…"
    return label, f"{CHOOSE} {_THEN.join(choice.text for choice in path)}"


def _labels(path: Path) -> list[str]:
    first, *others = (choice.label for choice in path)
    return [first, *(label[:1].lower() + label[1:] for label in others)]


def _comparable(text: str) -> str:
    return " ".join(text.split())
