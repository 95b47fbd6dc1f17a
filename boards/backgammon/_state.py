"""A match at one moment: the board, the score, the cube, and what is to be decided."""

from enum import Enum, auto
from typing import NamedTuple

from pbm.boards.backgammon._board import START, Board, Dice, plays

ROLL, DOUBLE, TAKE, DROP = "roll", "double", "take", "drop"
AUTOROLL, AUTOROLL_OFF = "autoroll", "autoroll off"
AGREE, REFUSE = "agree", "refuse"
WINS = {1: "single", 2: "gammon", 3: "backgammon"}
CONCESSIONS = {f"concede {name}": size for size, name in WINS.items()}


class Phase(Enum):
    OPENING = auto()
    MAY_DOUBLE = auto()
    DOUBLED = auto()
    ROLLING = auto()
    PLAYING = auto()
    OVER = auto()


class State(NamedTuple):
    """The players are 0 and 1."""

    length: int
    score: tuple[int, ...] = (0, 0)
    #: As the player whose turn it is sees it.
    board: Board = START
    turn: int = 0
    phase: Phase = Phase.OPENING
    dice: Dice = ()
    cube: int = 1
    owner: int | None = None
    is_crawford: bool = False
    autoroll: frozenset[int] = frozenset()
    #: The size of win that waits for an answer, and the greatest that was refused in this turn.
    offered: int = 0
    refused: int = 0

    @property
    def actor(self) -> int:
        """Who must decide."""
        return self.turn ^ (self.phase is Phase.DOUBLED or bool(self.offered))

    def seen_by(self, player: int) -> Board:
        return self.board if player == self.turn else self.board.turned()

    def needs(self, player: int) -> int:
        return self.length - self.score[player]

    def why_no_double(self, player: int) -> str:
        if self.is_crawford:
            return "Nobody may double in the Crawford game."
        if self.owner == 1 - player:
            return "The other player owns the cube, so only they may double."
        if self.cube >= self.needs(player):
            return "Winning this game gives you the match already, so you cannot double."
        return ""

    def after_roll(self, dice: Dice) -> "State":
        turn = int(dice[1] > dice[0]) if self.phase is Phase.OPENING else self.turn
        dice = (max(dice), min(dice))
        if not plays(self.board, dice):
            return self.after_play(self.board)
        return self._replace(turn=turn, phase=Phase.PLAYING, dice=dice)

    def after_play(self, board: Board) -> "State":
        if size := board.win():
            return self._replace(board=board).won_by(self.turn, size)
        turn = 1 - self.turn
        is_asked = turn not in self.autoroll and not self.why_no_double(turn)
        phase = Phase.MAY_DOUBLE if is_asked else Phase.ROLLING
        return self._replace(board=board.turned(), turn=turn, phase=phase, dice=(), refused=0)

    def after_word(self, word: str) -> "State":
        """After any legal move that is not a play of the dice."""
        if word in CONCESSIONS:
            return self._replace(offered=CONCESSIONS[word])
        if word == REFUSE:
            return self._replace(offered=0, refused=self.offered)
        if word == AGREE:
            return self.won_by(self.actor, self.offered)
        if word == DROP:
            return self.won_by(self.turn, 1)
        if word == DOUBLE:
            return self._replace(phase=Phase.DOUBLED)
        if word == TAKE:
            return self._replace(phase=Phase.ROLLING, cube=2 * self.cube, owner=self.actor)
        if word == AUTOROLL_OFF:
            return self._replace(autoroll=self.autoroll - {self.actor})
        asked = {self.actor} if word == AUTOROLL else set()
        return self._replace(phase=Phase.ROLLING, autoroll=self.autoroll | asked)

    def won_by(self, winner: int, size: int) -> "State":
        score = tuple(n + size * self.cube * (who == winner) for who, n in enumerate(self.score))
        if score[winner] >= self.length:
            return self._replace(score=score, phase=Phase.OVER, dice=(), offered=0)
        is_crawford = max(self.score) < self.length - 1 == score[winner]
        return State(self.length, score, is_crawford=is_crawford, autoroll=self.autoroll)
