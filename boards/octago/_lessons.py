"""OctagO's lessons, with the learner as red."""

from pbm.boards.lessons import Answer, Lesson, Task, Tried, wins
from pbm.boards.octago._game import Octago
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK


def _events(text: str) -> tuple[str, ...]:
    """A capital is a draw from the bag."""
    return tuple(f"draw {word}" if word.isupper() else word for word in text.split())


def _after(tried: Tried) -> Position:
    assert isinstance(tried.after, Octago)
    return tried.after._position


def _met(tried: Tried) -> set[str]:
    """The colours of the tiles that the new one meets."""
    tiles = _after(tried).table.tiles
    return {tiles[number].colour for number in tiles[len(tiles)].meets}


def _kills_blue(tried: Tried) -> bool:
    return any(branch.colour == "B" for branch in _after(tried).just_died)


def _kills_red(tried: Tried) -> bool:
    return any(branch.colour == "R" for branch in _after(tried).just_died)


_LAYING = Lesson(
    "laying",
    "Lay what you draw",
    "OctagO is for two to four players, each with a colour. Yours is red (R), which starts. "
    "One blank tile (W) lies on the table. A bag holds 23 more blanks, and 45 tiles of each "
    "player's colour.\n\n"
    "On your turn a tile is drawn for you. Lay it side to side with a tile on the table, "
    "without overlapping any. The board shows the legal places.\n\n"
    "A move is a tile's number and one of its eight sides: n, ne, e, se, s, sw, w or nw. "
    "`1n` is north of tile 1, just above it.",
    Task(
        "You drew a red tile. Lay it on the east side of tile 1.",
        right=(
            Answer(
                ("1e",),
                "Tiles are numbered as they are laid, so yours is tile 2.",
                _events("B 1w B"),
                Task(
                    "Now you drew a blue tile. You lay whatever you draw, even another player's "
                    "colour. Lay it on the north-west side of tile 3.",
                    right=(
                        Answer(
                            ("3nw",),
                            "Tiles 3 and 4 are now one blue branch. Branches that grow too big "
                            "die, and the aim is to make the other players' die, not yours.",
                        ),
                    ),
                    otherwise="That is legal, but north-west is up and to the left: `3nw`.",
                ),
            ),
        ),
        otherwise="That is legal, but east is straight to the right: `1e`.",
    ),
    Octago,
    _events("R"),
)

_COLOURS = Lesson(
    "colours",
    "Where a colour may go",
    "Two tiles meet when whole sides lie together. Living tiles of one colour that meet are a "
    "branch, and so is a tile by itself.\n\n"
    "A coloured tile may meet only living tiles of its own colour, and blanks that do not yet "
    "meet that colour. So each blank can start one branch of each colour, and no second one "
    "when that has died.\n\n"
    "If a drawn tile fits nowhere, it is set aside and you draw again.",
    Task(
        "You drew red. Small branches are safer, so start a new red branch.",
        right=(
            Answer(
                lambda tried: _met(tried) == {BLANK},
                "Blank 5 met no red tile yet, so it could start a branch. Blank 1 already did.",
            ),
        ),
        otherwise="That is legal, but it makes your old branch bigger. Look for a blank that "
        "meets no red tile.",
    ),
    Octago,
    _events("R 1e B 1w R 2ne W 3sw R"),
)

_BLANKS = Lesson(
    "blanks",
    "Where a blank may go",
    "A blank may meet any tiles, living or dead, but no more than one of each colour. It may "
    "meet any number of other blanks. It is part of no branch, and joins none together.\n\n"
    "One place may meet several tiles, and all of them count. Name it from any of them. A touch "
    "at a corner, or along part of a side, is allowed and counts for nothing.",
    Task(
        "You drew a blank. Lay it where it meets both a red tile and a blue one.",
        right=(
            Answer(
                lambda tried: _met(tried) >= {"R", "B"},
                "It meets one of each. So no drawn red or blue tile may meet this blank now.",
            ),
        ),
        otherwise="That is legal, but it does not meet both colours. Try the gap between "
        "tiles 2 and 3.",
    ),
    Octago,
    _events("R 1n B 1e R 2nw B 3se W"),
)

_SEVEN = Lesson(
    "seven",
    "Seven tiles die",
    "A branch dies when it has 7 tiles or more. It stays on the table, pale, and never grows "
    "again.\n\n"
    "Each player starts with 3 buds, which are their lives. Each branch of your colour that "
    "dies costs you one, whoever laid the tile.\n\n"
    "So add a rival's tile to their biggest branch, and your own to your smallest.",
    Task(
        "You drew blue. Kill a blue branch.",
        right=(Answer(_kills_blue, "That branch had six tiles, and yours made seven."),),
        otherwise="That leaves blue's big branch at six tiles. Add to the one at the top.",
    ),
    Octago,
    _events("B 1n R 1s B 2ne W 3w B 4e B 5w B 2nw B 6e R 3e B 8w B"),
)

_JOINING = Lesson(
    "joining",
    "Branches join",
    "A tile that meets two branches of its colour joins them into one. So two small branches "
    "that lie close together can die at a stroke.\n\n"
    "Keep your own branches apart, and look for gaps between your rival's.",
    Task(
        "You drew blue, and blue has two branches of three. Kill them both.",
        right=(
            Answer(_kills_blue, "3 + 3 + 1 makes 7. They died as one branch, which costs one bud."),
        ),
        otherwise="That does not join the two branches. Find a place that meets both.",
    ),
    Octago,
    _events("B 1n W 1e W 3e B 4n B 2n B 5ne B 6nw B 7e R 1s R 10e B"),
)

_BUDS = Lesson(
    "buds",
    "Lay a bud",
    "When a branch of yours dies, you must lay one of your buds at once, even out of turn. Then "
    "play goes on from where it was. If several die together, each costs a bud, in seat "
    "order from whoever laid the tile.\n\n"
    "A bud is a tile of your colour that may meet any tiles at all. It joins the living "
    "branches of yours that it meets, or else starts a new one. Give it room: a branch that "
    "cannot grow dies too.",
    Task(
        "Your branch has died. Lay a bud against the blue tile, where it has room to grow.",
        right=(
            Answer(
                lambda tried: "B" in _met(tried) and not _kills_red(tried),
                "No drawn red tile could go there, but a bud can. You have 2 buds left.",
            ),
        ),
        wrong=(Answer(_kills_red, "It has no room to grow there, so it costs you another bud."),),
        otherwise="That is legal and the bud lives, but it does not meet the blue tile.",
    ),
    Octago,
    _events("W 1ne R 1sw R 3w R 2nw R 4n R 3se R 6ne R 6w B 2se R 7se"),
)

_SHUT_IN = Lesson(
    "shut-in",
    "Shut a branch in",
    "A branch of any size also dies when it cannot grow: when there is no place left where a "
    "drawn tile of its colour could meet it. That costs a bud too.\n\n"
    "Any tile can take its last room, by covering part of the place or by making it meet the "
    "wrong colour. Watch your own branches for this as well.",
    Task(
        "You drew red. Shut in the blue tile 2.",
        right=(Answer(_kills_blue, "Now no blue tile could be laid against it, so it dies."),),
        otherwise="A blue tile could still go south-east of tile 2. Cover part of that place.",
    ),
    Octago,
    _events("B 1e W 1w R 1s W 2ne R"),
)

_THE_END = Lesson(
    "the-end",
    "The last player in",
    "You are out when you must lay a bud and have none. So with 3 buds, the fourth death puts "
    "you out. The last player in wins at once. Until then, all colours are still drawn.\n\n"
    "If the bag runs out first, the player still in with the most buds wins, and a tie for the "
    "most is a draw. There are no other points.\n\n"
    "In this short game each began with one bud, and blue has laid its own: tile 10.",
    Task(
        "You drew a blank. Win the game.",
        right=(Answer(wins, "You shut in blue's last branch, and blue had no bud to pay for it."),),
        otherwise="Blue can still grow from tile 10. One place takes away all its room.",
    ),
    Octago,
    _events("B 1w B 2n B 2sw B 3nw B 4nw B 3ne R 1se B 7se 9se W"),
    options={"buds": 1},
)

LESSONS = (_LAYING, _COLOURS, _BLANKS, _SEVEN, _JOINING, _BUDS, _SHUT_IN, _THE_END)
