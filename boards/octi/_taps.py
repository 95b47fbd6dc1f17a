"""Building a move a tap at a time. Each step looks one leg ahead, so no chain is ever listed.

A move that is not whole yet is spelled with a mark:

    33?        a square is chosen            33ab+      a prong is to be added
    33ab!      a pod is chosen               33ab+?     a prong is to be moved
    33a-34,33b!   so is a second pod         33ab+?-a   and it is prong a
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pbm.boards import Choice
from pbm.boards.octi._board import COMPASS, LETTERS, NAMES, PRONGS, Pod, Square
from pbm.boards.octi._moves import open_hops, steps
from pbm.boards.octi._notation import Entry, Leg, Prong, Route, Travel, parse
from pbm.boards.octi._picture import Layout
from pbm.boards.octi._position import Position
from pbm.boards.octi._words import prongs_of


class Taps:
    def __init__(self, position: Position) -> None:
        self._position, self._layout = position, Layout(position)

    def after(self, begun: str) -> Iterator[Choice]:
        # The picture grows and shrinks with its rows of stacks, but the squares stay in place.
        return (replace(choice, keeps_layout=True) for choice in self._after(begun))

    def _after(self, begun: str) -> Iterator[Choice]:
        if not begun:
            return self._squares()
        if begun[2:] == "?":
            return self._on_square(int(begun[:2]))
        if begun.endswith("!"):
            done, _, name = begun[:-1].rpartition(",")
            square, pod = self._pod_called(name)
            return self._legs(self._routes(done), pod, ()) if done else self._for_pod(square, pod)
        name, plus, rest = begun.partition("+")
        if plus:
            return self._holes(name, rest)
        move = parse(begun)
        return self._onwards(move.routes) if isinstance(move, Travel) else iter(())

    def _squares(self) -> Iterator[Choice]:
        position = self._position
        for square in sorted({*position.mover.pods, *position.entry_squares()}):
            area = self._layout.square(square)
            if square not in position.mover.pods:
                yield Choice(str(square), f"Enter a reserve pod on {square}", area, whole=True)
            elif any(self._on_square(square)):
                yield Choice(f"{square}?", f"Square {square}", area)

    def _on_square(self, square: Square) -> Iterator[Choice]:
        position = self._position
        kinds = list(dict.fromkeys(position.mover.pods[square]))
        if len(kinds) == 1:
            yield from self._for_pod(square, kinds[0])
        else:
            for pod in kinds:
                if any(self._for_pod(square, pod)):
                    label = f"The pod with {prongs_of(pod)}"
                    yield Choice(
                        f"{self._name(square, pod)}!", label, self._layout.pod(square, pod)
                    )
        if square in position.entry_squares():
            yield Choice(str(Entry(square)), "Enter a reserve pod here", whole=True)
        if square in position.liberation_squares():
            yield Choice(str(Entry(square, liberates=True)), "Liberate a pod here", whole=True)

    def _for_pod(self, square: Square, pod: Pod) -> Iterator[Choice]:
        position, name = self._position, self._name(square, pod)
        yield from self._legs((), pod, (), square)
        if len(PRONGS[pod]) < len(LETTERS):
            if position.mover.prongs:
                yield Choice(f"{name}+", "Add a prong")
            if pod and position.board.move_prongs:
                yield Choice(f"{name}+?", "Move a prong")

    def _holes(self, name: str, rest: str) -> Iterator[Choice]:
        if rest and not rest.startswith("?"):
            return
        square, pod = self._pod_called(name)
        old = LETTERS.index(rest[-1]) if rest.startswith("?-") else None
        for hole, letter in enumerate(LETTERS):
            area, words = self._layout.prong(square, hole), f"{letter} ({COMPASS[hole]})"
            if rest == "?":
                if hole in PRONGS[pod]:
                    yield Choice(f"{name}+?-{letter}", f"Take out prong {words}", area)
            elif hole not in PRONGS[pod]:
                move = Prong(square, self._position.name_for(square, pod), hole, old)
                yield Choice(str(move), f"Prong {words}", area, whole=True)

    def _onwards(self, routes: tuple[Route, ...]) -> Iterator[Choice]:
        """After a leg: a capture of what it crossed, another hop, or another pod of the stack."""
        position, done, route = self._position, routes[:-1], routes[-1]
        *_, (_, _, over, leg) = position.walk(route)
        hops: list[Choice] = []
        # The page now shows the move's result, whose rows of stacks differ: only squares are sure.
        if over is not None:
            for label, taken, pod in self._captures(over, leg):
                area = self._layout.square(over) if pod is None else None
                longer = (*done, replace(route, legs=(*route.legs[:-1], taken)))
                decline = "" if leg.captures else "Do not capture"
                whole = self._is_whole(longer)
                yield Choice(str(Travel(longer)), label, area, whole, decline=decline)
            hops = list(self._legs(done, self._pod_of(route), route.legs, route.square))
            yield from hops
        left = dict.fromkeys(self._left_behind(routes))
        pods = [pod for pod in left if self._can_leave(route.square, pod)]
        start = self._layout.square(route.square)
        is_plain = len(pods) == 1 and all(hop.area != start for hop in hops)
        for pod in pods:
            text = f"{Travel(routes)},{self._name(route.square, pod)}!"
            label = f"Also move the pod with {prongs_of(pod)}"
            yield Choice(text, label, start if is_plain else None)

    def _captures(self, over: Square, leg: Leg) -> Iterator[tuple[str, Leg, Pod | None]]:
        """Each with its words, the leg as it would be, and the one pod that it adds."""
        stack = self._position.stack(over)
        whose = "your own" if over in self._position.mover.pods else "the"
        if not leg.captures:
            what = "pod" if len(stack) == 1 else "whole stack"
            yield f"Capture {whose} {what} on {over}", Leg(leg.end, True), None
        if (leg.only or not leg.captures) and len(leg.only) + 1 < len(stack):
            for pod in Counter(stack) - Counter(leg.only):
                label = f"Capture {whose} pod with {prongs_of(pod)} on {over}"
                yield label, Leg(leg.end, True, (*leg.only, pod)), pod

    def _legs(
        self, done: tuple[Route, ...], pod: Pod, legs: tuple[Leg, ...], start: Square | None = None
    ) -> Iterator[Choice]:
        """The next step or hop of a pod that has gone these legs, after the routes `done`."""
        position, start = self._position, start or done[0].square
        route = Route(start, position.name_for(start, pod), legs)
        # It may land on its start if the rest of the stack can leave too, which they then must.
        rest = self._left_behind((*done, route))
        all_can_leave = all(self._can_leave(start, other) for other in rest)
        standing = position.standing(start, len(position.mover.pods[start]) * all_can_leave)
        barred = {start, *(over for _, _, over, _ in position.walk(route))}
        hops = open_hops(position.board, legs[-1].end if legs else start, pod, standing)
        ends = [("Jump", over, end) for over, end in hops if over not in barred]
        if not legs:
            ends[:0] = [("Step", end, end) for end in steps(position, start, pod)]
        neighbours = position.board.steps[legs[-1].end if legs else start]
        ways = {square: COMPASS[direction] for direction, square in neighbours.items()}
        for verb, first, end in ends:
            routes = (*done, replace(route, legs=(*legs, Leg(end))))
            area, label = self._layout.square(end), f"{verb} {ways[first]} to {end}"
            yield Choice(str(Travel(routes)), label, area, self._is_whole(routes))

    def _is_whole(self, routes: tuple[Route, ...]) -> bool:
        returns = any(leg.end == route.square for route in routes for leg in route.legs)
        return not (returns and self._left_behind(routes))

    def _can_leave(self, square: Square, pod: Pod) -> bool:
        position = self._position
        hops = open_hops(position.board, square, pod, position.standing(square))
        return bool(hops or steps(position, square, pod))

    def _left_behind(self, routes: tuple[Route, ...]) -> list[Pod]:
        stack = Counter(self._position.mover.pods[routes[0].square])
        return list((stack - Counter(map(self._pod_of, routes))).elements())

    def _pod_of(self, route: Route) -> Pod:
        return self._position.pod_named(route.square, route.named)

    def _name(self, square: Square, pod: Pod) -> str:
        return f"{square}{NAMES[self._position.name_for(square, pod)]}"

    def _pod_called(self, name: str) -> tuple[Square, Pod]:
        square = int(name[:2])
        return square, self._position.pod_named(square, NAMES.index(name[2:]))

    @staticmethod
    def _routes(text: str) -> tuple[Route, ...]:
        move = parse(text)
        assert isinstance(move, Travel)
        return move.routes
