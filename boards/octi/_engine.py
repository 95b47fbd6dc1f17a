"""Octi, in each of its forms, as two armies of integers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from operator import itemgetter, mul
from random import Random

from pbm.boards.bitboards import bits
from pbm.boards.negamax import WIN, FastRules, Negamax, Outlook
from pbm.boards.octi._armies import REMEMBERED, Armies, Army, Leaps, Piece, Profile
from pbm.boards.octi._board import BASIC, CLASSIC, FAST, LETTERS, NAMES, PRONGS, Board
from pbm.boards.octi._game import _OctiGame
from pbm.boards.octi._reach import winning_travel
from pbm.boards.octi._weights import WEIGHTS

#: The army to move, the other, and the quiet turns that count towards a draw.
State = tuple[Army, Army, int]
#: The pieces lifted, the pieces put down, the squares captured, and what is used up.
Move = tuple[tuple[Piece, ...], tuple[Piece, ...], int, int]
NOTHING, PRONG, RESERVE, CAPTIVE = range(4)

_WEIGHTS_OF = {BASIC: "octilite", FAST: "octi", CLASSIC: "octi3base"}
_CONTACT_FEATURES = 8
#: Beyond this many squares crossed, the choices of what to capture are not all listed.
_MOST_CROSSED = 4
#: For the order of moves: what a capture is worth, and a turn gained in the race.
_CAPTURE, _TURN = 2.0, 0.05


class OctiRules(FastRules[State, Move]):
    cost = 4.0

    def __init__(self, board: Board, draw_after: int, weights: tuple[float, ...]) -> None:
        self._board, self._draw_after = board, draw_after
        self._weights = weights[:_CONTACT_FEATURES]
        self._armies = Armies(board, weights[_CONTACT_FEATURES:])
        self._plain_moves = lru_cache(REMEMBERED)(self._find_plain_moves)

    def state_of(self, game: _OctiGame) -> State:
        mover, enemy = (
            (
                tuple(sorted(at << 8 | pod for at, stack in army.pods.items() for pod in stack)),
                sum(1 << square for square in army.pods),
                *(army.prongs, army.reserve, army.captured, game.sides.index(army.side)),
            )
            for army in (game._position.mover, game._position.enemy)
        )
        return mover, enemy, game._quiet if self._draw_after else 0

    def spell(self, game: _OctiGame, move: Move) -> str:
        lifted, put, taken, uses = move
        if not lifted:
            return f"{put[0] >> 8}{'*' * (uses == CAPTIVE)}"
        position, square = game._position, lifted[0] >> 8
        names = [f"{square}{NAMES[position.name_for(square, piece & 255)]}" for piece in lifted]
        if changed := (lifted[0] ^ put[0]) & 255:
            new, old = NAMES[changed & put[0]], NAMES[changed & lifted[0]]
            return f"{names[0]}+{new}{'-' * bool(old)}{old}"
        end = put[0] >> 8
        if self._armies.aims(lifted[0])[0] >> end & 1 and not taken:
            return ",".join(f"{name}-{end}" for name in names)
        standing = sum(1 << each for each in position.standing(square))
        chains = self._armies.leaps(lifted[0], standing).chains
        ways = (way for (to, overs), way in chains.items() if to == end and not taken & ~overs)
        return names[0] + "".join(
            f"-{to}{'x' * (taken >> over & 1)}" for over, to in min(ways, key=len)
        )

    def after(self, state: State, move: Move) -> State:
        (pieces, squares, prongs, reserve, captured, side), enemy, quiet = state
        lifted, put, taken, uses = move
        ours = list(pieces)
        for piece in lifted:
            ours.remove(piece)
        if taken:
            prongs += sum(
                (p & 255).bit_count() for p in (*ours, *enemy[0]) if taken >> (p >> 8) & 1
            )
            kept = [piece for piece in ours if not taken >> (piece >> 8) & 1]
            captured, ours = captured + len(ours) - len(kept), kept
            left = tuple([piece for piece in enemy[0] if not taken >> (piece >> 8) & 1])
            lost = enemy[4] + len(enemy[0]) - len(left)
            enemy = left, enemy[1] & ~taken, enemy[2], enemy[3], lost, enemy[5]
        ours += put
        ours.sort()
        if uses == PRONG:
            prongs -= 1
        else:
            reserve -= uses == RESERVE
            captured -= uses == CAPTIVE
            squares = 0
            for piece in ours:
                squares |= 1 << (piece >> 8)
        quiet = quiet + 1 if self._draw_after and not (taken or uses) else 0
        return enemy, (tuple(ours), squares, prongs, reserve, captured, side), quiet

    def passed(self, state: State) -> State:
        return state[1], state[0], state[2]

    def glance(self, state: State) -> tuple[float, Outlook]:
        mover, enemy, quiet = state
        ours, theirs = self._profile(mover, enemy), self._profile(enemy, mover)
        if theirs.needs <= 0 or self._is_stuck(state, ours):
            return -WIN, Outlook.SETTLED
        if 0 < self._draw_after <= quiet:
            return 0.0, Outlook.SETTLED
        wins, our_prey, our_ends = self._contact(mover, enemy, ours)
        if wins or (not enemy[3] and self._strands(state, theirs, our_prey)):
            return WIN - 1, Outlook.SETTLED
        danger, their_prey, their_ends = self._contact(enemy, mover, theirs)
        contact = _contact_features(bool(danger), our_prey, our_ends, their_prey, their_ends)
        lead = ours.worth - theirs.worth + sum(map(mul, self._weights, contact))
        return lead, Outlook.DANGER if danger else Outlook.CALM

    def features(self, state: State) -> tuple[float, ...]:
        pairs = (state[0], state[1]), (state[1], state[0])
        us, them = (self._contact(a, b, self._profile(a, b)) for a, b in pairs)
        bases = self._armies.base_bits
        ours, theirs = (self._armies.features(a, b[1] & bases[b[5]]) for a, b in pairs)
        leads = (our - their for our, their in zip(ours, theirs, strict=True))
        return *_contact_features(bool(them[0]), *us[1:], *them[1:]), *leads

    def moves(self, state: State) -> list[Move]:
        mover, enemy, _ = state
        pieces, squares, prongs, _, _, side = mover
        ours, form = self._profile(mover, enemy), self._board.form
        barred = enemy[1] if form.stacks else enemy[1] | squares
        danger, prey, _ = self._contact(enemy, mover, self._profile(enemy, mover))
        rated = [(0.1 + (danger >> (m[1][0] >> 8) & 1), m) for m in self._entries(mover, enemy)]
        for piece in dict.fromkeys(pieces):
            flees = prey >> (piece >> 8) & 1
            for worth, end, move in self._plain_moves(piece, side, prongs > 0):
                if not end & barred:
                    rated.append((worth + 0.5 * flees + bool(end & danger) if end else worth, move))
        for piece, leaps in self._leaps(mover, enemy, ours):
            for end, taken in dict.fromkeys((end, overs & enemy[1]) for end, overs in leaps.chains):
                landed = end << 8 | piece & 255
                worth = self._gain(piece, landed, side) + _CAPTURE * taken.bit_count()
                rated.append((worth + (danger >> end & 1), ((piece,), (landed,), taken, NOTHING)))
        for square in bits(ours.stacks):
            rated += self._convoys([p for p in pieces if p >> 8 == square], side, barred)
        rated.sort(key=itemgetter(0), reverse=True)
        return [move for _, move in rated]

    def rare_moves(self, state: State) -> tuple[Sequence[Move], bool]:
        """Jumps that spare an enemy or take a pod of our own. A stack has too many to list."""
        mover, enemy, _ = state
        ours, theirs = self._profile(mover, enemy), self._profile(enemy, mover)
        armed = [piece >> 8 for piece, _, _ in ours.jumpers]
        complete = len(set(armed)) == len(armed)
        moves: dict[Move, None] = {}
        for piece, leaps in self._leaps(mover, enemy, ours):
            complete &= leaps.complete and not leaps.crossed & (ours.stacks | theirs.stacks)
            for end, overs in leaps.chains:
                crossed = [1 << square for square in bits(overs)]
                if len(crossed) > _MOST_CROSSED:
                    complete = False
                    continue
                for count in range(len(crossed) + 1):
                    for taken in map(sum, combinations(crossed, count)):
                        if taken != overs & enemy[1]:
                            moves[(piece,), (end << 8 | piece & 255,), taken, NOTHING] = None
        return list(moves), complete

    def sharp_moves(self, state: State, first: bool) -> list[Move]:
        mover, enemy, _ = state
        ours = self._profile(mover, enemy)
        danger = self._contact(enemy, mover, self._profile(enemy, mover))[0]
        if danger:
            return [m for m in self.moves(state) if m[2] or danger >> (m[1][0] >> 8) & 1][:6]
        captures: dict[Move, None] = {
            ((piece,), (end << 8 | piece & 255,), overs & enemy[1], NOTHING): None
            for piece, leaps in self._leaps(mover, enemy, ours)
            if leaps.crossed & enemy[1]
            for end, overs in leaps.chains
            if overs & enemy[1]
        }
        moves = sorted(captures, key=lambda move: -move[2].bit_count())[:4]
        if first and ours.nearest <= 2:
            goals, aims = self._goals(mover, enemy), self._armies.aims
            runs = (m for m in self.moves(state) if not m[2] and aims(m[1][0])[0] & goals)
            moves += list(runs)[:3]
        return moves

    def _is_stuck(self, state: State, ours: Profile) -> bool:
        (pieces, squares, prongs, *_), enemy, _ = state
        can_add = prongs and pieces and pieces[0] & 255 != 255
        return not (can_add or ours.steps & ~(squares | enemy[1]) or self.moves(state))

    def _strands(self, state: State, theirs: Profile, prey: int) -> bool:
        """Whether a move leaves the enemy with no legal move.

        Only an enemy with little left is tried.
        """
        mover, enemy, _ = state
        if enemy[2]:
            is_weak = not enemy[1] & ~prey
        else:
            safe = [piece for piece in enemy[0] if not prey >> (piece >> 8) & 1]
            is_weak = sum(bool(self._armies.aims(piece)[0]) for piece in safe) < 2
            is_weak &= bool(prey) or (theirs.steps & ~(mover[1] | enemy[1])).bit_count() < 2
        children = (self.after(state, move) for move in (self.moves(state) if is_weak else ()))
        return any(self._is_stuck(child, self._profile(child[0], child[1])) for child in children)

    def _profile(self, army: Army, enemy: Army) -> Profile:
        return self._armies.profile(army, enemy[1] & self._armies.base_bits[enemy[5]])

    def _goals(self, army: Army, enemy: Army) -> int:
        return self._armies.base_bits[enemy[5]] & ~(army[1] | enemy[1])

    def _leaps(self, army: Army, enemy: Army, profile: Profile) -> Iterator[tuple[Piece, Leaps]]:
        standing = army[1] | enemy[1]
        if profile.overs & standing:
            for piece, overs, _ in dict.fromkeys(profile.jumpers):
                if overs & standing:
                    left = 1 << (piece >> 8) & ~profile.stacks
                    yield piece, self._armies.leaps(piece, standing ^ left)

    def _contact(self, army: Army, enemy: Army, profile: Profile) -> tuple[int, int, int]:
        """The bases where it could win in one, the squares it could capture, and could jump to."""
        standing = army[1] | enemy[1]
        crossed = ends = 0
        if profile.overs & standing:
            for piece, overs, is_free in profile.jumpers:
                if overs & standing:
                    left = 1 << (piece >> 8) & ~profile.stacks
                    leaps = self._armies.leaps(piece, standing ^ left)
                    crossed |= leaps.crossed
                    if is_free:
                        ends |= leaps.ends
        wins = (profile.steps | ends) & self._armies.base_bits[enemy[5]] & ~standing
        if wins and profile.needs > 1:
            can = wins.bit_count() == profile.needs and self._splits(army, enemy, profile)
            wins *= can
        return wins, crossed & enemy[1], ends

    def _splits(self, army: Army, enemy: Army, profile: Profile) -> bool:
        """Whether the pods of one stack can take all the bases that are left."""
        goals = list(bits(self._goals(army, enemy)))
        for square in bits(profile.stacks):
            reaches = [
                self._armies.aims(piece)[0] | self._armies.leaps(piece, army[1] | enemy[1]).ends
                for piece in army[0]
                if piece >> 8 == square
            ]
            stays = square in self._armies.bases[enemy[5]]
            if len(reaches) - stays >= len(goals) and any(
                all(reach >> goal & 1 for reach, goal in zip(chosen, goals, strict=True))
                for chosen in permutations(reaches, len(goals))
            ):
                return True
        return False

    def _entries(self, mover: Army, enemy: Army) -> list[Move]:
        _, squares, _, reserve, captured, side = mover
        homes = self._armies.base_bits[side]
        held = squares & self._armies.base_bits[1 - side]
        moves: list[Move] = []
        if reserve:
            moves += [((), (at << 8,), 0, RESERVE) for at in bits(homes & ~enemy[1] | held)]
        if held and captured and self._board.form.liberation:
            moves += [((), (at << 8,), 0, CAPTIVE) for at in bits(homes & squares | held)]
        return moves

    def _convoys(self, stack: list[Piece], side: int, barred: int) -> Iterator[tuple[float, Move]]:
        """Each step that two or more pods of a stack can take together."""
        for direction, end in self._board.steps[stack[0] >> 8].items():
            able = tuple(piece for piece in stack if piece >> direction & 1)
            if len(able) > 1 and not barred >> end & 1:
                put = tuple(end << 8 | piece & 255 for piece in able)
                yield len(able) * self._gain(able[0], put[0], side), (able, put, 0, NOTHING)

    def _find_plain_moves(
        self, piece: Piece, side: int, can_add: bool
    ) -> list[tuple[float, int, Move]]:
        """A piece's steps and prongs, each with a guess at its worth and any square it goes to."""
        prongs = [1 << d for d in PRONGS[piece & 255]]
        holes = [1 << d for d in range(len(LETTERS)) if not piece >> d & 1]
        ends = bits(self._armies.aims(piece)[0])
        found = [(1 << end, end << 8 | piece & 255, NOTHING) for end in ends]
        if can_add:
            found += [(0, piece | hole, PRONG) for hole in holes]
        if self._board.move_prongs:
            found += [(0, piece ^ old | hole, NOTHING) for hole in holes for old in prongs]
        return [
            (self._gain(piece, put, side), end, ((piece,), (put,), 0, uses))
            for end, put, uses in found
        ]

    def _gain(self, piece: Piece, becomes: Piece, side: int) -> float:
        worth, turns = self._armies.piece_worth, self._armies.turns
        before, now = min(turns(piece, side, True)), min(turns(becomes, side, True))
        race = _TURN * (before - now) * (1 + 6 / (1 + min(before, now)))
        return worth(becomes, side) - worth(piece, side) + race


def _contact_features(
    danger: bool, our_prey: int, our_ends: int, their_prey: int, their_ends: int
) -> tuple[float, ...]:
    return (
        *(1, danger, our_prey > 0, our_prey.bit_count(), our_ends.bit_count()),
        *(their_prey > 0, their_prey.bit_count(), their_ends.bit_count()),
    )


_rules = lru_cache(4)(OctiRules)


class OctiEngine(Negamax[State, Move]):
    def __init__(self, game: _OctiGame, side: str, rng: Random) -> None:
        self._position = game._position
        board = self._position.board
        rules = _rules(board, game.chosen["drawafter"], WEIGHTS[_WEIGHTS_OF[board.form]])
        super().__init__(rules, game, side, rng)

    def moves(self) -> list[str]:
        # The fast rules can see a win that is not among their moves, as when a stack splits.
        win = winning_travel(self._position)
        return list(dict.fromkeys([str(win), *super().moves()])) if win else super().moves()
