"""The lessons of Octex, on the smallest board."""

from functools import partial

from pbm.boards.lessons import Answer, Lesson, Task, Tried, loses, wins
from pbm.boards.octex._game import Octex
from pbm.boards.octex._notation import TILES

_lesson = partial(Lesson, game=Octex, options={"size": 3})


def _at(*spots: str) -> tuple[str, ...]:
    return tuple(spot + tile for spot in spots for tile in TILES)


def _has_x_bump(tried: Tried) -> bool:
    return tried.move[-2] == "x"


def _leaves_d2_open(tried: Tried) -> bool:
    return not tried.move.startswith("d2")


LESSONS = (
    _lesson(
        "the-tiles",
        "The tiles",
        "Two players, O and X, take turns to lay a tile in any empty hole. O starts. The lessons "
        "use 3 by 3 holes, and a real game has 5 by 5.\n\n"
        "A tile has four quarters: two are o (pale) and two are x (blue). The diamond in its "
        "middle is its bump, which has the colour of the two quarters on one diagonal. That makes "
        "four tiles, and either player may lay any of them.\n\n"
        "A move names the spot, the bump's colour and its diagonal, as in `a1x/`. The tile's "
        "number works too: `a1-3`.",
        Task(
            "Lay a tile with an o bump in the middle hole, c3.",
            right=(
                Answer(
                    ("c3o/", "c3o\\"), "The bump is o, and so are the quarters on its diagonal."
                ),
            ),
            wrong=(Answer(_at("c3"), "That bump is x. You may lay it, but it counts for X."),),
            otherwise="That is a legal move, but the middle hole is c3: column c, row 3.",
        ),
    ),
    _lesson(
        "paths",
        "Paths",
        "Quarters of one colour that share an edge make a path. Touching at a corner is not "
        "enough.\n\n"
        "A path starts at a bump, by a quarter of the bump's colour. It runs from quarter to "
        "quarter, and never through a bump. It does not matter who laid the tiles.",
        Task(
            "Lay an o bump so that an o path joins it to the bump at a1.",
            right=(
                Answer(
                    ("c1o\\", "a3o\\"),
                    "The upper right quarter of a1 shares an edge with an o quarter of your tile.",
                ),
            ),
            wrong=(
                Answer(("c3o/",), "The two o quarters meet only at a corner, which makes no path."),
                Answer(("c1o/", "a3o/"), "The o quarter of a1 meets an x. Try the other diagonal."),
                Answer(_has_x_bump, "That bump is x, and an o path joins only o bumps."),
            ),
            otherwise="That tile shares no edge with a1. Its neighbours are a3 and c1.",
        ),
        moves=("a1o/", "e5x/"),
    ),
    _lesson(
        "stacking",
        "Tiles stack",
        "Four tiles that meet on one level leave a hole between them. A tile may go there too, "
        "one level up, and it covers one quarter of each.\n\n"
        "Only what you see from above counts. Paths step up and down between levels, so a tile on "
        "top can cut a path or make one. Its quarters take the place of those beneath, even "
        "beside a bump.",
        Task(
            "An x path runs from a3, by a quarter of c3, to c1. Cut it.",
            right=(Answer(_at("b2"), "Your tile covers the three quarters that made the path."),),
            otherwise="A tile beside a path cannot cut it. Cover it, at b2 between the four tiles.",
        ),
        moves=("a1o/", "c1x\\", "a3x\\", "c3o\\"),
    ),
    _lesson(
        "how-to-win",
        "How to win",
        "You win with two things at once: a line of three bumps of your colour, and a path of "
        "your colour between the bumps at the line's two ends.\n\n"
        "The bumps may be on any levels. They stand a tile apart in a row or column (a1 c1 e1), or "
        "next to each other on a diagonal (a1 b2 c3). Every second spot of a diagonal (a1 c3 e5) "
        "counts too, while the spots between are empty. No wider line counts.",
        Task(
            "Win in one move.",
            right=(
                Answer(
                    wins,
                    "The path leaves a1 by its upper left quarter, and runs onto a3. It crosses "
                    "your tile's upper left, comes down on a3 again, and reaches c3.",
                ),
            ),
            wrong=(
                Answer(("b2o/",), "That makes the line, but no path. Try the other diagonal."),
                Answer(_at("b2"), "That is the spot, but a line needs three bumps of your colour."),
                Answer(
                    ("e3o/", "e3o\\", "e5o/", "e5o\\", "a5o/", "a5o\\"),
                    "A line alone does not win.",
                ),
            ),
            otherwise="That makes no line. Look at the hole between a1 and c3.",
        ),
        moves=("c3o\\", "c1x/", "a1o\\", "a3o/"),
    ),
    _lesson(
        "mend-the-path",
        "A line needs its path",
        "A path cannot pass through a bump, so it needs a tile on top to get round one. It may "
        "take any way, and need not visit the middle of the line.\n\n"
        "A line with no path stays on the board. It wins as soon as any tile completes the path, "
        "whatever the colour of that tile's own bump.",
        Task(
            "You have the line a3 c3 e3, but the path from a3 stops at the bump on c3. Win.",
            right=(
                Answer(
                    wins,
                    "Your tile's upper left quarter is o. It joins the two o quarters of c3, so "
                    "the path gets round the bump.",
                ),
            ),
            wrong=(
                Answer(_at("d2"), "That is the spot, but the quarter that lies on c3 must be o."),
                Answer(_at("b2"), "That covers the start of the path, and leaves the gap at c3."),
            ),
            otherwise="The gap is still there. Only a tile that lies on top of c3 can close it.",
        ),
        moves=("e3o\\", "c3o/", "a3o\\", "a1o/", "e1x/", "c1o/"),
    ),
    _lesson(
        "stop-a-threat",
        "Stop a threat",
        "Nobody may pass, and a win ends the game at once. So before each move, look at what the "
        "other player could do in each hole on top.\n\n"
        "You stop a threat by filling its hole yourself, or by cutting its path. Take care when "
        "you lay the fourth tile round a hole: the other player can use that hole first.",
        Task(
            "X has bumps at c3 and e1, and threatens to win. Stop that.",
            right=(
                Answer(
                    ("d2o/", "d2o\\", "d2x\\"), "The hole is filled, and X has no line with a path."
                ),
            ),
            wrong=(
                Answer(
                    loses, "That is the very tile that X wanted. It wins for X whoever lays it."
                ),
                Answer(_leaves_d2_open, "That leaves the hole at d2 to X.", replies=("d2x/",)),
            ),
            otherwise="That does not stop X.",
        ),
        moves=("c1o\\", "e1x/", "e3x\\", "c3x/"),
    ),
    _lesson(
        "both-colours",
        "A tile works for both",
        "Both colours are checked after every move. If your tile completes only the other "
        "player's line and path, they win.\n\n"
        "If it wins for both of you at once, you lose, since you laid it.",
        Task(
            "You have the line a5 c5 e5, and X has bumps at b2 and c3. Win, and only for yourself.",
            right=(Answer(wins, "Your path gets round c5, and the o bump spoils X's diagonal."),),
            wrong=(
                Answer(("d4x/",), "That completes your path, but its x bump wins for X as well."),
                Answer(loses, "That x bump completes X's line, and your own path stays broken."),
                Answer(_at("d4"), "That is safe, but the quarter that lies on c5 must be o."),
            ),
            otherwise="That does not take your path round the bump on c5. Look at d4.",
        ),
        moves=("e1x/", "a3o\\", "a1x\\", "e5o\\", "c3x\\", "e3x/", "a5o\\", "c1o/", "c5o/", "b2x/"),
    ),
    _lesson(
        "the-top",
        "The top of the pyramid",
        "Four tiles on top make a hole again, and so the tiles rise to a pyramid. A tile two "
        "levels up lies straight over an older one. It hides that bump, which then counts for "
        "nothing.\n\n"
        "If the pyramid is full and nobody has won, the game is a draw.",
        Task(
            "This time you are the second player. One hole is left, above c3. Win.",
            right=(Answer(wins, "The o bump at c3 is hidden, and yours stands in its place."),),
            wrong=(Answer(_has_x_bump, "That makes a line, but no path. Try the other diagonal."),),
            otherwise="That o bump makes no line for you.",
        ),
        moves=(
            *("e5o/", "c1o\\", "a1x\\", "a3o\\", "a5o/", "e1x\\", "c3o\\"),
            *("b2o/", "e3o\\", "d2x/", "c5o\\", "b4x/", "d4x/"),
        ),
    ),
)
