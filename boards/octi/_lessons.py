"""The lessons of the three games. Each is played on its own game's board."""

from dataclasses import replace

from pbm.boards import Game
from pbm.boards.lessons import Answer, Lesson, Task, Tried, wins
from pbm.boards.octi._board import BASIC, CLASSIC, FAST, Form
from pbm.boards.octi._game import Octi, Octi3Base, OctiLite


def _moves(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _adds_a_prong(tried: Tried) -> bool:
    return "+" in tried.move


def _prongs(game: type[Game], form: Form, set_up: str) -> Lesson:
    home, away = form.bases["O"][1], form.bases["X"][1]
    step = Task(
        "A turn may instead step a pod one square along a prong, to an empty square. Write from "
        f"and to, as in `11-12`. Step your pod on {home} north.",
        right=(
            Answer((f"{home}-{home + 1}",), "Pods never turn, so each new way needs a new prong."),
        ),
        otherwise=f"That is a legal turn, but no step. North of {home} is {home + 1}.",
    )
    return Lesson(
        "prongs",
        "Pods need prongs",
        "Two players each start with a piece, called a pod, on each of their bases. O is red, "
        f"starts at the bottom and moves first. {set_up}\n\n"
        f"A pod can go only where its prongs point, and it starts with none. You have "
        f"{form.prongs} spare prongs, and adding one takes a turn. They are lettered clockwise: "
        "a is north (up), c east, e south and g west, with b, d, f and h between.\n\n"
        f"A square is its column, then its row. `{home}+c` gives the pod on {home} a prong to "
        "the east.",
        Task(
            f"Give your pod on {home} a prong that points north.",
            right=(Answer((f"{home}+a",), "Now that pod can go north.", (f"{away}+e",), step),),
            wrong=(
                Answer(
                    tuple(f"{home}+{letter}" for letter in "bcdefgh"),
                    "That is the right pod, but north is prong a.",
                ),
            ),
            otherwise=f"The pod to arm is on {home}: column {home // 10}, row {home % 10}.",
        ),
        game,
    )


_CAPTURE = Lesson(
    "capture",
    "Jump and capture",
    "A pod can jump along a prong, over a pod on the next square, to an empty square just "
    "beyond. You never have to jump.\n\n"
    "You choose whether to capture the pod that you jumped. If you do, it leaves the board when "
    "your turn ends, and its prongs join your spare ones. That is the only way to get more.\n\n"
    "`11-13` is a jump, and `11-13x` is a jump that captures.",
    Task(
        "Capture X's pod on 44.",
        right=(Answer(("33-55x",), "Prong b points at 44, and 55 beyond it was empty."),),
        wrong=(
            Answer(("33-55",), "That is the jump, but it left the pod there. `33-55x` captures."),
            Answer(_adds_a_prong, "You need no new prong: your pod on 33 already points at 44."),
        ),
        otherwise="Only a jump captures. Go from 33 over 44 to the square beyond.",
    ),
    OctiLite,
    _moves("22+b 46+e 22-33 46-45 52+a 45-44"),
)

_CHAINS = Lesson(
    "chains",
    "Jump again",
    "After a jump, the same pod may jump on in the same turn, along any of its prongs. It may "
    "stop after any jump, and may not jump the same square twice. It may land where it "
    "started.\n\n"
    "You can jump your own pods too, and even capture them for their prongs. Write x only "
    "after the jumps that capture: `11-13-35x` captures with its second jump.",
    Task(
        "Capture X's pod on 45, and keep all of your own.",
        right=(Answer(("33-55-35x",), "Your own pod on 44 was the way to reach X's."),),
        wrong=(
            Answer(
                ("33-55x", "33-55x-35", "33-55x-35x"),
                "That captured your own pod on 44. Jump it without capturing.",
            ),
            Answer(("33-55",), "That is the first jump. From 55, go on west in the same turn."),
            Answer(("33-55-35",), "That is the way, but the second jump must capture."),
        ),
        otherwise="That captures nothing. Start with the pod on 33, and jump your own pod on 44.",
    ),
    OctiLite,
    _moves("22+b 26+e 22-33 36+e 33+g 56+e 42+b 26+f 42-53 56+d 53+h 46+e 53-44 46-45"),
)

_SAFE_STEPS = Lesson(
    "safe-steps",
    "Look at their prongs",
    "Their pods also go only where their prongs point. Your pod is in danger when an enemy "
    "prong points at it from the next square, and the square beyond it is empty.\n\n"
    "Check that before each step. A lost pod also hands its prongs to your opponent.",
    Task(
        "Step your pod on 44 forward, to a square where X cannot capture it.",
        right=(Answer(("44-35",), "X's pod on 46 has no prong that points at 35."),),
        wrong=(
            Answer(("44-45",), "X's pod on 46 points south, straight at 45.", ("46-44x",)),
            Answer(("44-55",), "X's pod on 46 points south-east, straight at 55.", ("46-64x",)),
        ),
        otherwise="That is legal, but the pod on 44 has not moved. It can step to 35, 45 or 55.",
    ),
    OctiLite,
    _moves("42+a 46+e 42-43 46+d 43-44 26+e 44+b 56+e 44+h 36+f"),
)

_RESERVES = Lesson(
    "reserves",
    "Reserves",
    "You have four more pods in reserve. A turn may bring one on, with no prongs, to a base of "
    "yours where there is no enemy. Write the square alone: `33`.\n\n"
    "Your own pods may share a square, by entering or stepping there. That is a stack, and its "
    "pods are shown apart, next to the board.",
    Task(
        "Bring a reserve pod on to 53, to make a stack with your pod that has a prong.",
        right=(
            Answer(
                ("53",),
                "Two of your pods now share 53.",
                ("77+e",),
                Task(
                    "A pod in a stack is named by its prongs: `53a` has prong a, and plain `53` "
                    "has none. Give prong b to the new pod.",
                    right=(Answer(("53+b",), "Each pod of a stack has prongs of its own."),),
                    wrong=(Answer(("53a+b",), "That is the old pod, which had prong a."),),
                    otherwise="The new pod is the one on 53 with no prongs, and b is north-east.",
                ),
            ),
        ),
        wrong=(Answer(("33", "73"), "That makes a stack too, but on another base than 53."),),
        otherwise="That is legal, but it brings on no new pod.",
    ),
    Octi,
    _moves("53+a 57+e"),
)

_STACKS = Lesson(
    "stacks",
    "Stacks move together",
    "Any or all of a stack's pods may move in one turn, each along its own prongs. They are "
    "lifted together, so they neither block nor jump each other, and may end on one square. Put "
    "a comma between their moves: `11a-12,11c-21`.\n\n"
    "A stack is also a risk. It is jumped like one pod, and the jumper may capture any or all "
    "of it: `11-13x(a)` takes only its pod with prong a. A jump cannot land on any other pod, "
    "even one of your own.",
    Task(
        "Move both pods of your stack on 53 in one turn.",
        right=(
            Answer(
                ("53a-54,53b-64", "53b-64,53a-54"),
                "Two pods moved for the price of one turn.",
                ("56-55",),
                Task(
                    "X has made a stack on 55. Capture all of it.",
                    right=(Answer(("54-56x",), "One jump took both pods, and their prongs."),),
                    wrong=(
                        Answer(("54-56",), "That jumps the stack, but `54-56x` captures it."),
                        Answer(("54-56x(e)",), "That takes only one pod. `54-56x` takes both."),
                    ),
                    otherwise="That captures nothing. Your pod on 54 points at the stack.",
                ),
            ),
        ),
        wrong=(Answer(("53a-54", "53b-64"), "That moves one pod. The other can go as well."),),
        otherwise="That leaves the stack where it is. One pod can go to 54, and the other to 64.",
    ),
    Octi,
    _moves("53+a 57+e 53 57-56 53+b 56-55 33+a 57 73+a 57+e 33+b 57-56"),
)

_LIBERATION = Lesson(
    "liberation",
    "Bring a pod back",
    "While you have a pod on an enemy base, you hold it. You may then bring reserves on there, "
    "as on your own bases.\n\n"
    "While you hold one, a turn may also liberate one of your captured pods. It comes back with "
    "no prongs, on any base where you have a pod. Write the square and a star, as in `73*`.",
    Task(
        "X has captured one of your pods. Liberate it on the enemy base that you hold.",
        right=(Answer(("37*",), "It is back in play, and close to X's other bases."),),
        wrong=(
            Answer(("37",), "That pod came from your reserve. `37*` liberates the captured one."),
            Answer(("73*",), "That liberates it on a base of your own. You hold X's base on 37."),
        ),
        otherwise="That is legal, but your pod is still captured. You hold X's base on 37.",
    ),
    Octi3Base,
    _moves(
        "53+a 57+e 53-54 57-56 54-55 56-54x 33+a 54-53 33-34 37+f 34-35 37-26 35-36 77+e 36-37 "
        "77-76"
    ),
)


def _winning(game: type[Game], aim: str, start: int, moves: str) -> Lesson:
    base = start + 2
    return Lesson(
        "winning",
        "How to win",
        f"You win when your turn ends with {aim}. Passing through a base in a chain of jumps "
        "does not count.\n\n"
        "You cannot step or land on an enemy pod, so they must leave the base or be captured "
        "first.\n\n"
        "There are no points. You may never pass, and a player with no legal move loses. A "
        "draw needs both players to agree.",
        Task(
            "Win in one move.",
            right=(Answer(wins, f"X had left the base on {base} empty, and you stopped on it."),),
            wrong=(
                Answer(
                    lambda tried: tried.move.startswith(f"{start}-{base}"),
                    f"You passed through the base on {base}. Your turn must end there.",
                ),
            ),
            otherwise=f"That does not reach X's empty base on {base}. One jump does.",
        ),
        game,
        _moves(moves),
    )


def _guarding(game: type[Game], stake: str, base: int, block: str, moves: str) -> Lesson:
    jump = f"{base + 11}-{base - 9}"
    attack = (f"{base + 1}-{base}",)
    left_open = f"Your base on {base} was still empty, and X's pod on {base + 1} pointed at it."
    return Lesson(
        "guarding",
        "Guard your bases",
        f"{stake}\n\n"
        "So before each move, ask whether an enemy pod could step or jump to an empty base of "
        "yours. If it could, capture that pod or fill the base.",
        Task(
            "X is about to reach one of your bases. Stop it.",
            right=(
                Answer((f"{jump}x",), f"You captured the pod that pointed at your base on {base}."),
                Answer((block,), f"X cannot step on to {base} while your pod stands there."),
            ),
            wrong=(
                Answer((jump,), "You jumped the pod, but did not capture it.", attack),
                Answer(lambda _: True, left_open, attack),
            ),
            otherwise=left_open,
        ),
        game,
        _moves(moves),
    )


def _on_9_by_9(game: type[Game], lesson: Lesson, moves: str) -> Lesson:
    """A lesson of the small board, whose pods reach the same squares by other moves."""
    return replace(lesson, game=game, moves=_moves(moves))


def _first_five(game: type[Game], form: Form, aim: str) -> tuple[Lesson, ...]:
    return (
        _prongs(game, form, f"The board is 9 by 9, with three bases each. {aim}"),
        _on_9_by_9(game, _CAPTURE, "33+a 57+e 33+b 57-56 53+a 56+f 73+a 56-45 53+b 45-44"),
        _on_9_by_9(game, _CHAINS, "33+b 57+f 33+g 57-46 53+h 46+e 53-44 46-45"),
        replace(_RESERVES, game=game),
        replace(_STACKS, game=game),
    )


_REACH_ONE = "The first to reach an enemy base wins."
_ON_ONE = "a pod of yours on any enemy base"
_ONE_LOSES = "One enemy pod on one of your bases loses you the game, however many pods you have."
_THREAT_ON_53 = "53+b 57+e 53-64 57-56 64+g 56-55 33+a 55-54"

LESSONS = {
    BASIC: (
        _prongs(OctiLite, BASIC, f"The board is 6 by 7, with four bases each. {_REACH_ONE}"),
        _CAPTURE,
        _CHAINS,
        _SAFE_STEPS,
        _winning(OctiLite, _ON_ONE, 34, "32+a 46+e 32-33 56+e 33+g 36+e 33-34 36-35"),
        _guarding(OctiLite, _ONE_LOSES, 32, "22-32", "32+b 36+e 32-43 36-35 22+c 35-34 43+g 34-33"),
    ),
    FAST: (
        *_first_five(Octi, FAST, _REACH_ONE),
        _on_9_by_9(Octi, _SAFE_STEPS, "33+b 37+d 33-44 37-46 44+a 46+e 44+h 57+e"),
        _winning(Octi, _ON_ONE, 55, "53+a 77+f 53-54 77-66 54-55 57+e 55+d 57-56"),
        _guarding(Octi, _ONE_LOSES, 53, "53", _THREAT_ON_53),
    ),
    CLASSIC: (
        *_first_five(Octi3Base, CLASSIC, "The first to stand on all three enemy bases wins."),
        _LIBERATION,
        _winning(
            Octi3Base,
            "pods of yours on all three enemy bases at once",
            55,
            "33+a 37+f 33-34 37-26 34-35 26+e 35-36 26-25 36-37 25-24 73+a 24+d 73-74 24-33 "
            "74-75 77+f 75-76 77-66 76-77 57+e 53+a 57+d 53-54 57+f 54-55 66+e 55+d 57-56",
        ),
        _guarding(
            Octi3Base,
            "One lost base does not lose the game. But your opponent can then bring new pods on "
            "there, close to your other two.",
            53,
            "53",
            _THREAT_ON_53,
        ),
    ),
}
