"""A game's position together with what the server adds: seats, turns, take-backs and endings."""

import copy
import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, Self, cast

from pbm._errors import Refusal
from pbm._records.model import SERVER, Act, Event
from pbm._records.sealing import PUBLIC, REFEREE, KeptSecret, SealedGame
from pbm._records.setup import Setup
from pbm._records.standing import Ending, Standing
from pbm._records.steps import Step, turn_as_seen
from pbm._text import counted, listed
from pbm.boards import CHANCE, Game, IllegalMove, UnreadableMove, View

_LEAVING = {Act.RESIGN: "resigned", Act.FORFEIT: "ran out of time"}
_ENDINGS = {*_LEAVING, Act.DECLINE, Act.DRAW, Act.RULE, Act.CANCEL}
_CHECKPOINT_STEPS = 32
#: As in "12. d4", "12) d4" and "12... d4". "1.5" is a number.
_NUMBERED = re.compile(r"([0-9]{1,4})(?:\) ?| ?\.{3} ?|\. |\.(?=[^\W\d]))(.+)")


class _Checkpoint(NamedTuple):
    """The game after so many steps. Going back starts here, so a long game costs no more."""

    steps: int
    game: Game
    turn: int
    swapped: bool


class _TurnStart(NamedTuple):
    """How things stood just before a turn, as far as replaying the steps cannot tell."""

    event_count: int
    digest: bytes
    take_backs: int
    players: tuple[str, ...]


class Position(Standing):
    """It holds every secret. `seen_by` gives what a side or the public knows of it."""

    viewer = REFEREE

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.event_count = 0
        self.take_backs = 0
        #: Covers the whole history, take-backs included, but not talk.
        self.digest = hashlib.sha256(
            repr((setup.game.name, setup.players, setup.option_words)).encode()
        ).digest()
        #: What still stands after take-backs.
        self.steps: list[Step] = []
        self.turn = 1
        self._checkpoints: tuple[_Checkpoint, ...] = ()
        #: For each turn, from the first.
        self._turn_starts: list[_TurnStart] = []
        self._note_turn_start()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.game, twin.players = self.game.copy(), self.players.copy()
        twin.steps, twin._laid = self.steps.copy(), self._laid.copy()
        twin._turn_starts = self._turn_starts.copy()
        return twin

    def after_turn(self, turn: int) -> "Position":
        """As it last stood between that turn, which must have been played, and the next."""
        earlier, start = self.copy(), self._turn_starts[turn]
        earlier.event_count, earlier.digest = start.event_count, start.digest
        earlier.take_backs, earlier.players = start.take_backs, list(start.players)
        earlier._go_back(cut := self._turn_indexes()[turn])
        earlier.steps = self.steps[:cut]  # as they were told, before any replacement
        del earlier._turn_starts[turn + 1 :]
        return earlier

    def digest_before_last_turn(self, side: str) -> bytes | None:
        """None if that side has had no turn."""
        turns = enumerate(step for step in self.steps if step.is_turn)
        own = [index for index, step in turns if any(event.side == side for event in step.events)]
        return self._turn_starts[own[-1]].digest if own else None

    def seen_by(self, viewer: str) -> "Position":
        """As a side, PUBLIC or REFEREE sees it now. In most games, that is the position."""
        if self.setup.has_secrets:
            return Sealed(self, viewer) if self.has_secrets and viewer != REFEREE else self
        viewer = viewer if self.game.faces_viewer and viewer != PUBLIC else REFEREE
        if viewer == self.viewer:
            return self
        turned = copy.copy(self)
        turned.viewer = viewer
        return turned

    @property
    def view(self) -> View:
        return self._view_of(self.viewer)

    def _view_of(self, viewer: str) -> View:
        side = None if viewer in (PUBLIC, REFEREE) else viewer
        verdict = self.verdict if self._ending else ""
        revealed = viewer == REFEREE or not self.setup.has_secrets
        return View(self.names, frozenset(self._laid), side, revealed, verdict)

    def number_for(self, side: str) -> str:
        """What stands before that side's next move in a list of moves."""
        if (number := self.game.move_number()) is None:
            return f"{self.turn}."
        return f"{number}." if side == self.game.sides[0] else f"{number}..."

    def check(self, side: str, text: str) -> str:
        """`Game.check` for what a player typed, who may number a move as its list does."""
        try:
            return self.game.check(side, text)
        except UnreadableMove:
            if not (found := _NUMBERED.fullmatch(text)):
                raise
        move, number = self.game.check(side, found[2]), self.game.move_number() or self.turn
        if int(found[1]) != number:
            raise IllegalMove(
                f"That is marked as number {found[1]}, and the next move is number {number}. "
                f"If you mean it for this board, write {move}."
            )
        return move

    @property
    def latest(self) -> list[Step]:
        """The last turn and all that followed it."""
        for index in reversed(range(len(self.steps))):
            if self.steps[index].is_turn:
                return self.steps[index:]
        return self.steps

    def has_moved(self, side: str) -> bool:
        return self.last_move_of(side) is not None

    def last_move_of(self, side: str) -> str | None:
        turns = (step for step in reversed(self.steps) if step.is_turn)
        return next((e.text for step in turns for e in step.events if e.side == side), None)

    def may_swap(self, side: str) -> bool:
        return (
            self.setup.has("swap")
            and not self.swapped
            and side == self.game.sides[1]
            and side in self.to_move
            and not self.has_moved(side)
        )

    def apply(self, event: Event) -> Event:
        """Check and play an event, and return it in canonical spelling."""
        event = self._act(event) if event.side == SERVER else self._move(event)
        self.event_count += 1
        if event.act is not Act.CHAT:
            self.digest = hashlib.sha256(
                self.digest + f"{event.side} {event.text}".encode()
            ).digest()
        if not self._laid:
            self._note_turn_start()
        return event

    def _note_turn_start(self) -> None:
        start = _TurnStart(self.event_count, self.digest, self.take_backs, tuple(self.players))
        self._turn_starts[self.turn - 1 :] = [start]

    def _move(self, event: Event) -> Event:
        side = CHANCE if event.side == CHANCE else self.side_named(event.side)
        if side not in self.to_move:
            self._refuse_if_over()
            due = listed("a chance event (*)" if s == CHANCE else s for s in self.to_move)
            raise Refusal(f"This is out of turn: next comes {due}.")
        event = Event(side, self.game.check(side, event.text), event.at, event.comment)
        self._laid[side] = event
        if not self.to_move:
            events, self._laid = tuple(self._laid.values()), {}
            number = "" if side == CHANCE else self.number_for(events[0].side)
            self.game.play({event.side: event.text for event in events})
            self._add_step(lambda view: turn_as_seen(self.game, events, view, number))
            self.turn += side != CHANCE
            done = len(self.steps)
            if done >= _CHECKPOINT_STEPS * (len(self._checkpoints) + 1):
                self._checkpoints += (_Checkpoint(done, self.game.copy(), self.turn, self.swapped),)
        return event

    def _add_step(self, as_seen: Callable[[View], Step]) -> None:
        """Record each viewer's version of the step now: a game can mask only its latest move."""
        step = as_seen(self._view_of(REFEREE))
        if self.setup.has_secrets:
            versions: dict[str, Step] = {}
            for viewer in (REFEREE, PUBLIC, *self.game.sides):
                versions[viewer] = replace(as_seen(self._view_of(viewer)), _versions=versions)
            step = versions[REFEREE]
        self.steps.append(step)

    def _act(self, event: Event) -> Event:
        act, *words = event.text.split() or [""]
        act, played_on = act.lower(), False
        if act not in (Act.UNDO, Act.CHAT, Act.RULE, Act.CANCEL):
            self._refuse_if_over()
        match act, words:
            case Act.CHAT, [word]:
                return replace(event, text=f"chat {self.side_named(word)}")
            case ((Act.RESIGN | Act.FORFEIT), [word]):
                words = [self.side_named(word)]
                news = [f"{self.names[words[0]]} {_LEAVING[Act(act)]}."]
                played_on = self._leave(words[0])
            case Act.DECLINE, [word]:
                words, self._ending = [self.side_named(word)], Ending()
                news = [f"{self.names[words[0]]} left before everyone had moved."]
            case Act.CANCEL, []:
                news, self._ending = ["The game was cancelled."], Ending()
            case Act.DRAW, []:
                news, self._ending = ["The players agreed a draw."], self._won_by(())
            case Act.RULE, _:
                words = [self.side_named(word) for word in words if word.lower() != "draw"]
                news, self._ending = ["The moderator ruled the result."], self._won_by(words)
                words = words or ["draw"]
            case Act.SWAP, []:
                news = [self._swap()]
            case Act.UNDO, [turns] if re.fullmatch("[0-9]{1,6}", turns):
                news = [self._undo(int(turns))]
            case Act.REPLACE, [word, name]:
                words = [self.side_named(word), name]
                news = [f"{name} took the place of {self.names[words[0]]}."]
                self.players[self.sides.index(words[0])] = name
            case _:
                raise Refusal(
                    "After ! comes resign SIDE, forfeit SIDE, decline SIDE, draw, swap, "
                    "undo TURNS, rule SIDE, rule draw, cancel, replace SIDE NAME or chat SIDE."
                )
        event = replace(event, text=" ".join([act, *words]))
        self._laid = {}
        self._add_step(
            lambda view: Step((event,), (*news, *(self.game.news(view) if played_on else ())))
        )
        return event

    def _refuse_if_over(self) -> None:
        if self.over:
            raise Refusal("The game is already over.")

    def _swap(self) -> str:
        first, second = self.game.sides[0], self.game.sides[-1]
        if not self.may_swap(second):
            raise Refusal(
                "A swap takes the place of the second player's first move, "
                "in a game that was started with -swap."
            )
        self.swapped = True
        names = self.names
        return f"{names[first]} swapped, and now plays {first}; {names[second]} plays {second}."

    def _undo(self, turns: int) -> str:
        """Go back to just before that many turns; 0 lifts an ending and keeps every turn."""
        starts = self._turn_indexes()
        if turns > len(starts):
            raise Refusal(f"This game has only {counted(len(starts), 'turn')} to take back.")
        if turns:
            cut = starts[-turns]
        else:
            since = range(len(self.steps) - len(self.latest), len(self.steps))
            cut = max((i for i in since if self.steps[i].act in _ENDINGS), default=-1)
            if cut < 0:
                raise Refusal("No resignation, forfeit, draw or ruling follows the last turn.")
        self.take_backs += 1
        self._go_back(cut)
        if not turns:
            return "The last resignation, forfeit, draw or ruling was set aside."
        return f"{counted(turns, 'turn')} {'was' if turns == 1 else 'were'} taken back."

    def _turn_indexes(self) -> list[int]:
        return [index for index, step in enumerate(self.steps) if step.is_turn]

    def _go_back(self, cut: int) -> None:
        """Keep only so many steps."""
        self._checkpoints = tuple(each for each in self._checkpoints if each.steps <= cut)
        if self._checkpoints:
            done, game, self.turn, self.swapped = self._checkpoints[-1]
            self.game = game.copy()
        else:
            done, self.game, self.turn, self.swapped = 0, self.setup.start(), 1, False
        self.steps, again = self.steps[:done], self.steps[done:cut]
        self._laid, self._ending = {}, None
        for step in again:
            if step.is_only_a_note:
                self.steps.append(step)
                continue
            for event in step.events:
                (self._act if event.side == SERVER else self._move)(event)


class Sealed(Position):
    """What one viewer knows of a position with secrets. No move can be tried on it."""

    def __init__(self, position: Position, viewer: str) -> None:
        vars(self).update(vars(position))
        self._whole, self.viewer = position, viewer
        self.game = cast(Game, SealedGame(position.game, viewer))
        self.steps = [step.seen_by(viewer) for step in position.steps]

    def seen_by(self, viewer: str) -> Position:
        return self._whole.seen_by(viewer)

    def copy(self) -> Self:
        return type(self)(self._whole.copy(), self.viewer)

    def after_turn(self, turn: int) -> Position:
        return type(self)(self._whole.after_turn(turn), self.viewer)

    def apply(self, event: Event) -> Event:
        raise KeptSecret(self.game.title)


def position_after(setup: Setup, events: Iterable[Event]) -> Position:
    position = Position(setup)
    for event in events:
        position.apply(event)
    return position
