"""A game's position together with what the server adds: seats, turns, take-backs and endings."""

import copy
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, cast

from pbm._errors import Refusal
from pbm._records.model import SERVER, Act, Event, Outcome, Record, RecordError
from pbm._records.options import number_text
from pbm._records.sealing import PUBLIC, REFEREE, KeptSecret, SealedGame
from pbm._records.setup import Setup
from pbm._text import counted, listed
from pbm.boards import CHANCE, Game, IllegalMove, SecretGame, View

_LEAVING = {Act.RESIGN: "resigned", Act.FORFEIT: "ran out of time"}
_ENDINGS = {*_LEAVING, Act.DECLINE, Act.DRAW, Act.RULE, Act.CANCEL}
_CHECKPOINT_STEPS = 32


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that happened: a whole turn, a chance event, or an act such as a swap."""

    events: tuple[Event, ...]
    news: tuple[str, ...]
    #: In a game with secrets, this step as each viewer sees it.
    _versions: Mapping[str, "Step"] = field(default_factory=dict, compare=False, repr=False)

    def seen_by(self, viewer: str) -> "Step":
        return self._versions.get(viewer, self)

    @property
    def is_turn(self) -> bool:
        return self.events[0].side not in (SERVER, CHANCE)

    @property
    def act(self) -> Act | None:
        return self.events[0].act

    @property
    def is_only_a_note(self) -> bool:
        """A take-back or a replacement, whose effect is already in place."""
        return self.act in (Act.UNDO, Act.REPLACE)


@dataclass
class _Ending:
    """An end that the game itself knows nothing of. No ranks means no result."""

    ranks: Mapping[str, int] = field(default_factory=dict)


class _Checkpoint(NamedTuple):
    """The game after so many steps. Going back starts here, so a long game costs no more."""

    steps: int
    game: Game
    turn: int
    swapped: bool


class _Visit(NamedTuple):
    """What the steps do not tell of the last time that a turn was about to be played."""

    event_count: int
    digest: bytes
    take_backs: int
    players: tuple[str, ...]


class Position:
    """It knows all. `seen_by` gives what a side or the public knows of it."""

    viewer = REFEREE

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        #: By seat. A replacement changes this list; a swap changes only who plays which side.
        self.players = list(setup.players)
        self.event_count = 0
        self.take_backs = 0
        #: Covers the whole history, take-backs included, but not talk.
        self.digest = hashlib.sha256(
            repr((setup.game.name, setup.players, setup.option_words)).encode()
        ).digest()
        self.game = self.setup.start()
        #: What still stands after take-backs.
        self.steps: list[Step] = []
        self.turn = 1
        self.swapped = False
        self._laid: dict[str, Event] = {}
        self._ending: _Ending | None = None
        self._checkpoints: tuple[_Checkpoint, ...] = ()
        #: For each turn, from the first.
        self._visits: list[_Visit] = []
        self._note_visit()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.game, twin.players = self.game.copy(), self.players.copy()
        twin.steps, twin._laid = self.steps.copy(), self._laid.copy()
        twin._visits = self._visits.copy()
        return twin

    def after_turn(self, turn: int) -> "Position":
        """As it last stood between that turn, which must have been played, and the next."""
        earlier, visit = self.copy(), self._visits[turn]
        earlier.event_count, earlier.digest = visit.event_count, visit.digest
        earlier.take_backs, earlier.players = visit.take_backs, list(visit.players)
        earlier._go_back(cut := self._turn_starts()[turn])
        earlier.steps = self.steps[:cut]  # as they were told, before any replacement
        del earlier._visits[turn + 1 :]
        return earlier

    def seen_by(self, viewer: str) -> "Position":
        """As a side, PUBLIC or REFEREE knows it now. Without secrets, that is the position."""
        return self if viewer == REFEREE or not self.has_secrets else _Sealed(self, viewer)

    @property
    def has_secrets(self) -> bool:
        return self.setup.has_secrets and not self.over

    @property
    def sides(self) -> tuple[str, ...]:
        """The side that each seat plays."""
        return self.game.sides[::-1] if self.swapped else self.game.sides

    @property
    def names(self) -> dict[str, str]:
        return dict(zip(self.sides, self.players, strict=True))

    @property
    def view(self) -> View:
        return self._view_of(self.viewer)

    def _view_of(self, viewer: str) -> View:
        side = None if viewer in (PUBLIC, REFEREE) else viewer
        verdict = self.verdict if self._ending else ""
        return View(self.names, frozenset(self._laid), side, viewer == REFEREE, verdict)

    @property
    def to_move(self) -> tuple[str, ...]:
        if self._ending:
            return ()
        return tuple(side for side in self.game.to_move() if side not in self._laid)

    @property
    def over(self) -> bool:
        return not self.to_move

    @property
    def ranks(self) -> Mapping[str, int]:
        """Each side's place; empty during play, and for a game that ended without a result."""
        if self._ending:
            return self._ending.ranks
        return self.game.ranks() if self.over else {}

    @property
    def winners(self) -> list[str] | None:
        """None during play, and empty unless one player or team stands alone at the top."""
        if not self.over:
            return None
        ranks = self.ranks
        top = [side for side in self.game.sides if ranks.get(side) == 1]
        return top if set(top) in map(set, self.game.teams()) else []

    @property
    def outcome(self) -> Outcome:
        if not self.over:
            return Outcome.UNFINISHED
        if not self.ranks:
            return Outcome.VOID
        if self.winners:
            return Outcome.WON
        return Outcome.LOST if self.setup.is_solo else Outcome.DRAWN

    @property
    def result(self) -> str:
        """The outcome as a record spells it: the winning sides, or the value of another."""
        return " ".join(self.winners or ()) or self.outcome.value

    @property
    def scores(self) -> dict[str, float]:
        """By side, once there is a result in a game that keeps scores."""
        scores = self.game.result_scores(ranks) if (ranks := self.ranks) else {}
        return {side: scores[side] for side in self.game.sides if side in scores}

    @property
    def score_text(self) -> str:
        """The scores as a record spells them."""
        return " ".join(f"{side}={number_text(score)}" for side, score in self.scores.items())

    @property
    def verdict(self) -> str:
        """The result in words, with names and any scores."""
        scores = ", ".join(f"{self.names[s]} {number_text(n)}" for s, n in self.scores.items())
        return f"{self._who_won()} ({scores})" if scores else self._who_won()

    def _who_won(self) -> str:
        names, ranks = self.names, self.ranks
        if self.outcome is Outcome.LOST:
            return f"{self.players[0]} lost"
        if self.winners:
            return f"{listed(names[side] for side in self.winners)} won"
        top = [names[side] for side in ranks if ranks[side] == 1]
        if len(top) < len(ranks):
            return f"{listed(top)} drew"
        return "drawn" if ranks else "no result" if self.over else "unfinished"

    @property
    def latest(self) -> list[Step]:
        """The last turn and all that followed it."""
        for index in reversed(range(len(self.steps))):
            if self.steps[index].is_turn:
                return self.steps[index:]
        return self.steps

    def has_moved(self, side: str) -> bool:
        turns = (step for step in self.steps if step.is_turn)
        return any(event.side == side for step in turns for event in step.events)

    def may_swap(self, side: str) -> bool:
        return (
            self.setup.has("swap")
            and not self.swapped
            and side == self.game.sides[1]
            and side in self.to_move
            and not self.has_moved(side)
        )

    def side_named(self, word: str) -> str:
        for side in self.game.sides:
            if side.lower() == word.lower():
                return side
        raise Refusal(f"The sides in this game are {listed(self.game.sides)}.")

    def apply(self, event: Event) -> Event:
        """Check and play an event, and return it in canonical spelling."""
        event = self._act(event) if event.side == SERVER else self._move(event)
        self.event_count += 1
        if event.act is not Act.CHAT:
            self.digest = hashlib.sha256(
                self.digest + f"{event.side} {event.text}".encode()
            ).digest()
        if not self._laid:
            self._note_visit()
        return event

    def _note_visit(self) -> None:
        visit = _Visit(self.event_count, self.digest, self.take_backs, tuple(self.players))
        self._visits[self.turn - 1 :] = [visit]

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
            self.game.play({event.side: event.text for event in events})
            self._add_step(lambda view: self._turn_as_seen(events, view))
            self.turn += side != CHANCE
            done = len(self.steps)
            if done >= _CHECKPOINT_STEPS * (len(self._checkpoints) + 1):
                self._checkpoints += (_Checkpoint(done, self.game.copy(), self.turn, self.swapped),)
        return event

    def _turn_as_seen(self, events: tuple[Event, ...], view: View) -> Step:
        if isinstance(game := self.game, SecretGame):
            events = tuple(
                e if view.knows(e.side) else replace(e, text=game.mask(e.side, e.text, view))
                for e in events
            )
        first, *others = events
        alone = first.side != CHANCE and not others
        said = [f"{view.name(first.side)} played {first.text}."] * alone
        return Step(events, (*said, *game.news(view)))

    def _add_step(self, as_seen: Callable[[View], Step]) -> None:
        """A game can say how a step looked only straight after it, so every viewer is asked now."""
        step = as_seen(self.view)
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
                words, self._ending = [self.side_named(word)], _Ending()
                news = [f"{self.names[words[0]]} left before everyone had moved."]
            case Act.CANCEL, []:
                news, self._ending = ["The game was cancelled."], _Ending()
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

    def _leave(self, side: str) -> bool:
        """Whether the game was told, as it is when it can go on without that side."""
        if side not in self.game.still_in():
            raise Refusal(f"{self.names[side]} is already out of the game.")
        if self.setup.is_solo:
            self._ending = _Ending({side: 2})
            return False
        if len(self.game.sides) == 2:
            self._ending = self._won_by(set(self.game.sides) - {side})
            return False
        self.game.leave(side)
        return True

    def _won_by(self, winners: Iterable[str]) -> _Ending:
        """The winners' teams come first, then all who are still in, then the rest."""
        first = {s for team in self.game.teams() if set(team) & set(winners) for s in team}
        if self.setup.is_solo and not first:
            raise Refusal("A game for one player cannot be drawn.")
        still_in = self.game.still_in()
        tiers = {s: 0 if s in first else 1 if s in still_in else 2 for s in self.game.sides}
        order = sorted(set(tiers.values()))
        return _Ending({side: order.index(tier) + 1 for side, tier in tiers.items()})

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
        starts = self._turn_starts()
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

    def _turn_starts(self) -> list[int]:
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


class _Sealed(Position):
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


def replay(record: Record) -> Iterator[tuple[Event | None, Position]]:
    """The start, then each event (in canonical spelling) with the position after it.

    One position is changed in place: copy it to keep it. A fault names its line.
    A masked record gives what the public knew.
    """
    if record.masked:
        yield from _replay_masked(record)
        return
    line = record.line
    try:
        position = Position(record.setup)
        yield None, position
        for event in record.events:
            line = event.line
            yield position.apply(event), position
    except (Refusal, IllegalMove) as error:
        raise RecordError(line, error) from None
    if record.result and record.result.lower() != position.result.lower():
        found = position.result or "an unfinished game"
        raise RecordError(record.line, f"The Result tag disagrees: the events give {found}.")
    if record.scores and {*record.scores.lower().split()} != {*position.score_text.lower().split()}:
        found = position.score_text or "none"
        raise RecordError(record.line, f"The Scores tag disagrees: the events give {found}.")


def _replay_masked(record: Record) -> Iterator[tuple[Event | None, Position]]:
    if record.true_texts is None:
        raise RecordError(
            record.line,
            "This game was not over, so its secrets are masked and it cannot be replayed. "
            "The file can be read as it is.",
        )
    position = Position(record.setup)
    yield None, _Sealed(position, PUBLIC)
    for event, text in zip(record.events, record.true_texts, strict=False):
        position.apply(replace(event, text=text))
        yield event, _Sealed(position, PUBLIC)


def position_after(setup: Setup, events: Iterable[Event]) -> Position:
    position = Position(setup)
    for event in events:
        position.apply(event)
    return position
