"""Take-backs and earlier positions start from a checkpoint, and come out as if they did not."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from pbm._errors import Refusal
from pbm._records import position as positions
from pbm._records.model import SERVER, Event
from pbm._records.position import Position, position_after
from pbm._records.setup import Setup, game_named
from pbm.boards import CHANCE


def stormy_game(setup, rng, length):
    position, events = Position(setup), []
    while len(events) < length:
        side = rng.choice(position.game.sides)
        acts = ["undo 0", "undo 1", "undo 2", "undo 7", "swap", f"chat {side}", f"resign {side}"]
        if position.over or rng.random() < 0.12:
            event = Event(SERVER, rng.choice([*acts, f"replace {side} new{len(events)}"]))
        elif (side := position.to_move[0]) == CHANCE:
            event = Event(side, position.game.roll(rng))
        else:
            event = Event(side, rng.choice(list(islice(position.game.legal_moves(side), 20))))
        with suppress(Refusal):
            events.append(position.apply(event))
    return events


def gist(position):
    played = [step.events for step in position.steps]
    numbers = (position.turn, position.event_count, position.take_backs, position.digest)
    return (*numbers, played, position.to_move, position.game.diagram(position.view))


@pytest.mark.parametrize(("game", "players"), [("octex", 2), ("octago", 3), ("octrix", 3)])
def test_any_history_gives_what_a_replay_from_the_start_gives(game, players, monkeypatch):
    kind = game_named(game)
    options = {"swap": 1} if players == 2 else {}
    setup = Setup(kind, ("ann", "ben", "cy")[:players], options, kind.rules_version)
    monkeypatch.setattr(positions, "_CHECKPOINT_STEPS", 10**6)
    events = stormy_game(setup, Random(game), 120)
    plain, last_visits = Position(setup), {0: gist(Position(setup))}
    for event in events:
        plain.apply(event)
        if not plain.view.laid:
            last_visits[plain.turn - 1] = gist(plain)
    assert plain.take_backs > 2 and plain.turn > 8

    monkeypatch.setattr(positions, "_CHECKPOINT_STEPS", 3)
    quick = position_after(setup, events)
    for turn in range(quick.turn - 1):
        assert gist(quick.after_turn(turn)) == last_visits[turn]
    assert gist(quick) == gist(plain)
