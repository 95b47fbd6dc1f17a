"""Checks a move by walking it, and gives it its canonical form or the rule that it breaks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pbm.boards import IllegalMove
from pbm.boards._words import counted, listed
from pbm.boards.octi._board import COMPASS, LETTERS, NAMES, PRONGS, Pod, Square
from pbm.boards.octi._notation import Entry, Leg, Move, Prong, Route, Travel
from pbm.boards.octi._position import Position, Stack
from pbm.boards.octi._words import pod_names


def canonical(position: Position, move: Move) -> Move:
    _require_square(position, move.square)
    if isinstance(move, Entry):
        return _entry(position, move)
    if isinstance(move, Prong):
        return _prong(position, move)
    return _travel(position, move)


def _require_square(position: Position, square: Square) -> None:
    if square not in position.board.steps:
        form = position.board.form
        raise IllegalMove(
            f"There is no square {square:02}. A square is its column, 1 to {form.columns}, "
            f"then its row, 1 to {form.rows}."
        )


def _own_stack(position: Position, square: Square) -> Stack:
    pods = position.mover.pods
    if square not in pods:
        fault = "holds your opponent's pod" if square in position.enemy.pods else "is empty"
        yours = f"You have pods on {listed(sorted(pods))}." if pods else "You have no pod in play."
        raise IllegalMove(f"Square {square} {fault}. {yours}")
    return pods[square]


def _no_such_pod(square: Square, named: Pod, stack: Stack) -> IllegalMove:
    return IllegalMove(
        f"There is no pod {square}{NAMES[named]}. A pod is named by all its prongs, "
        f"and that square holds {listed(pod_names(square, stack))}."
    )


def _several_can(square: Square, choices: Iterable[Prong | Route]) -> IllegalMove:
    return IllegalMove(
        f"More than one pod on {square} can do that. Name it by its prongs: "
        f"{listed(choices, 'or')}."
    )


def _entry(position: Position, move: Entry) -> Entry:
    form, entries = position.board.form, position.entry_squares()
    if not move.liberates and move.square in entries:
        return move
    liberations = position.liberation_squares()
    if move.square in liberations:
        return Entry(move.square, liberates=True)
    if not form.reserve:
        raise IllegalMove(
            "A square alone brings a pod on, and this form of Octi has no reserve or liberation. "
            "Add a prong, as in 32+a, or move a pod, as in 32-33."
        )
    if move.liberates:
        rule = _liberation_rule(position)
    elif not position.mover.reserve:
        rule = "You have no pod left in reserve."
    else:
        held = ", or on an enemy base that you hold" if form.bases_to_win > 1 else ""
        rule = f"A reserve pod enters on a base of yours that the enemy does not hold{held}."
    choices = [*map(Entry, entries), *(Entry(square, liberates=True) for square in liberations)]
    raise IllegalMove(f"{rule} You may play {listed(choices, 'or')}." if choices else rule)


def _liberation_rule(position: Position) -> str:
    if not position.board.form.liberation:
        return "Captured pods can be liberated only in octi3base."
    if not position.bases_taken():
        return "You must hold an enemy base to liberate a pod."
    if not position.mover.captured:
        return "None of your pods is captured, so there is none to liberate."
    return "A liberated pod goes on a base where you already have a pod."


def _prong(position: Position, move: Prong) -> Prong:
    square, stack = move.square, _own_stack(position, move.square)
    if move.named and move.named not in stack:
        raise _no_such_pod(square, move.named, stack)
    kinds = [move.named] if move.named else sorted(set(stack))
    if move.may_mean_step and any(move.new in PRONGS[pod] for pod in kinds):
        raise _prong_or_step(position, move)
    if move.old is not None and not position.board.move_prongs:
        raise IllegalMove("A prong stays in its hole, as this game began without -moveprongs.")
    if move.old is None and not position.mover.prongs:
        raise IllegalMove("You have no prongs left. Capturing a pod wins you its prongs.")
    able = [pod for pod in kinds if move.new not in PRONGS[pod]]
    if not able:
        subject = "That pod" if len(kinds) == 1 else f"Every pod on {square}"
        raise IllegalMove(f"{subject} already has prong {LETTERS[move.new]}.")
    if move.old is not None:
        able = [pod for pod in able if move.old in PRONGS[pod]]
        if not able:
            raise IllegalMove(
                f"That move needs a pod with prong {LETTERS[move.old]} and without prong "
                f"{LETTERS[move.new]}. Write the new hole first, then the old one."
            )
    if len(able) > 1 and 0 not in able:
        raise _several_can(square, [replace(move, named=pod) for pod in able])
    return replace(move, named=position.name_for(square, able[0]))


def _prong_or_step(position: Position, move: Prong) -> IllegalMove:
    square, letter = move.square, LETTERS[move.new]
    neighbour = position.board.steps[square].get(move.new)
    example = f", as in {square}-{neighbour}" if neighbour else ""
    return IllegalMove(
        f"A pod on {square} already has prong {letter}, which points {COMPASS[move.new]}. To move "
        f"it, name the square that it goes to{example}. To add a prong, write a plus."
    )


def _travel(position: Position, move: Travel) -> Travel:
    square, stack = move.square, _own_stack(position, move.square)
    if any(route.square != square for route in move.routes):
        raise IllegalMove("Pods may move in the same turn only if they start in the same stack.")
    if len(move.routes) > len(stack):
        raise IllegalMove(f"Square {square} holds only {counted(len(stack), 'pod')}.")
    standing = position.standing(square, lifted=len(move.routes))
    routes, needs = zip(*(_route(position, route, standing) for route in move.routes), strict=True)
    pods = _choose_pods(stack, routes, needs)
    return Travel(
        tuple(
            replace(route, named=position.name_for(square, pod))
            for route, pod in zip(routes, pods, strict=True)
        )
    )


def _route(position: Position, route: Route, standing: set[Square]) -> tuple[Route, Pod]:
    """The route with its captures in canonical form, and the prongs that it needs."""
    here, needs = route.square, 0
    crossed: set[Square] = set()
    legs = []
    for leg in route.legs:
        _require_square(position, leg.end)
        way = position.board.way(here, leg.end)
        if way is None:
            raise IllegalMove(
                f"A pod cannot go from {here} to {leg.end}: a step is one square, and each hop "
                "of a jump is two squares in a straight line."
            )
        direction, over = way
        if over is None:
            _check_step(position, route, leg)
            legs.append(leg)
        else:
            if over == route.square:
                raise IllegalMove(f"A pod may not jump over {over}, the square it started from.")
            if over not in standing:
                raise IllegalMove(f"There is no pod on {over} to jump over.")
            if over in crossed:
                raise IllegalMove(f"A pod may jump over {over} only once in a turn.")
            if leg.end in standing:
                raise IllegalMove(f"A jump must land on an empty square, and {leg.end} is not.")
            crossed.add(over)
            legs.append(_capture(leg, over, position.stack(over)))
        here, needs = leg.end, needs | 1 << direction
    return replace(route, legs=tuple(legs)), needs


def _check_step(position: Position, route: Route, step: Leg) -> None:
    if len(route.legs) > 1:
        raise IllegalMove("A step is a pod's whole move. Only jumps can be chained.")
    if step.captures:
        raise IllegalMove("A step captures nothing. A pod captures by jumping over.")
    if step.end in position.enemy.pods:
        raise IllegalMove(f"A pod may not step on to {step.end}, which the enemy holds.")
    if not position.can_step_to(step.end):
        raise IllegalMove(f"Square {step.end} is taken, and this form of Octi has no stacks.")


def _capture(hop: Leg, over: Square, stack: Stack) -> Leg:
    if Counter(hop.only) - Counter(stack):
        raise IllegalMove(
            f"You can capture only the pods that stand on {over}, each named by all its prongs: "
            f"{''.join(f'({NAMES[pod]})' for pod in stack)}."
        )
    return replace(hop, only=()) if len(hop.only) == len(stack) else hop


def _choose_pods(stack: Stack, routes: tuple[Route, ...], needs: tuple[Pod, ...]) -> list[Pod]:
    """A pod for each route. The routes with least choice pick first, which may settle the rest."""
    left = list(stack)
    chosen: dict[int, Pod] = {}

    def able(n: int) -> list[Pod]:
        named = routes[n].named
        return sorted({pod for pod in left if named in (0, pod) and not needs[n] & ~pod})

    while waiting := [n for n in range(len(routes)) if n not in chosen]:
        n = min(waiting, key=lambda n: (not routes[n].named, len(able(n))))
        route, pods = routes[n], able(n)
        if not pods:
            raise _no_pod_can(route, needs[n], stack)
        if len(pods) > 1:
            raise _several_can(route.square, [replace(route, named=pod) for pod in pods])
        chosen[n] = pods[0]
        left.remove(pods[0])
    return [chosen[n] for n in range(len(routes))]


def _no_pod_can(route: Route, needs: Pod, stack: Stack) -> IllegalMove:
    kinds = {route.named} if route.named else set(stack)
    if not kinds <= set(stack):
        return _no_such_pod(route.square, route.named, stack)
    if any(not needs & ~pod for pod in kinds):
        return IllegalMove(
            f"Each pod moves once, and no pod on {route.square} is left to play {route}."
        )
    if len(kinds) == 1:
        needs &= ~kinds.pop()
        fault = "that pod lacks"
    else:
        fault = f"no pod on {route.square} has"
    noun = "prong" if needs.bit_count() == 1 else "prongs"
    return IllegalMove(
        f"A pod moves only along its prongs, and {fault} {noun} {listed(NAMES[needs])}."
    )
