"""One game of an SGF file, from the nodes of its main line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from pbm.boards import IllegalMove
from pbm.boards.files import BadFile, End, SavedGame, SavedMove
from pbm.boards.go._board import Board, board_of
from pbm.boards.go._game import Go
from pbm.boards.go._position import AGREE, PASS, Phase

Node = Mapping[str, Sequence[bytes]]

#: Private properties: `SavedGame.extra`, and before B or W a move that SGF lacks, such as "agree".
EXTRA, WORDS = "XPBM", "X"
SIDES = {"B": "Black", "W": "White"}
_OTHER = {"Black": "White", "White": "Black"}
_ENDS = {"R": End.RESIGNED, "T": End.TIME, "F": End.RULED}
_SET_UP = (
    "This SGF file sets up a position, as a problem does. Only a game that starts from an empty "
    "board or a handicap can be read."
)


def _text(node: Node, key: str) -> str:
    return str(sgf_grammar.text_value(node.get(key, [b""])[0]).decode(errors="replace").strip())


def require_game(nodes: Sequence[Node]) -> None:
    if _text(nodes[0], "GM") not in ("", "1"):
        raise BadFile("This SGF file holds a game other than Go: its GM is not 1.")
    has_begun = False
    for node in nodes:
        if any(any(node.get(key, ())) for key in ("AW", "AE", "AB")[: 2 + has_begun]):
            raise BadFile(_SET_UP)
        has_begun |= any(key in node for key in SIDES)


def read_game(nodes: Sequence[Node]) -> SavedGame:
    require_game(nodes)
    # Some programs put the players or the result in a later node.
    facts = {key: values for node in reversed(nodes) for key, values in node.items()}
    size = re.fullmatch(r"([0-9]{1,2})(?::\1)?", _text(facts, "SZ") or "19")
    if not (size and 5 <= int(size[1]) <= 19):
        raise BadFile("The board in this SGF file is not a square of 5 to 19 lines.")
    board, moves = board_of(int(size[1])), []
    stones = sum({point for node in nodes for point in _points(board, node.get("AB", ()))})
    for node in nodes:
        for key, side in SIDES.items():
            if key in node:
                name = board.named(sum(_points(board, node[key][:1]))) or [PASS]
                moves.append(SavedMove(side, name[0], _text(node, "C")))
            elif WORDS + key in node:
                moves.append(SavedMove(side, _text(node, WORDS + key), _text(node, "C")))
    handicap = _text(facts, "HA")
    if not stones and handicap in tuple("23456789") and moves and moves[0].side == "White":
        with suppress(ValueError):  # some servers leave the fixed points unsaid
            stones = board.handicap(int(handicap))
    options = {"size": board.size, "komi": _komi(_text(facts, "KM"))}
    if stones and _is_fixed(board, stones):
        options["handicap"] = stones.bit_count()
    elif stones:
        # White passes between stones that were placed freely, which comes to the same position.
        moves[:0] = [SavedMove("Black", name, "A handicap stone.") for name in board.named(stones)]
    end, winners = _result(result := _text(facts, "RE"))
    if not any(WORDS + key in facts for key in SIDES) and EXTRA not in facts:
        moves = _in_turn(moves, "White" if "handicap" in options else "Black")
    if end is End.PLAYED:
        marked = (
            {*_points(board, nodes[-1].get("TB", ()))},
            {*_points(board, nodes[-1].get("TW", ()))},
        )
        if (ending := _counting(Go(2, options), moves, marked, result)) is not None:
            moves += ending
        elif winners or EXTRA not in facts:
            end = End.RULED
            if moves and EXTRA not in facts:
                rules = f", under {_text(facts, 'RU')} rules" * bool(_text(facts, "RU"))
                words = f"{moves[-1].comment}\nThe file gives the result as {result}{rules}."
                moves[-1] = moves[-1]._replace(comment=words)
    names = {side: _text(facts, f"P{key}") for key, side in SIDES.items()}
    return SavedGame(names, moves, options, end, winners, _date(facts), _text(facts, EXTRA))


def _points(board: Board, values: Sequence[bytes]) -> Iterator[int]:
    """A value is a point, a rectangle such as "aa:cc", or a pass."""
    for value in (b"".join(value.split()) for value in values):
        if value in (b"", b"tt"):
            continue
        found = re.fullmatch(rb"([a-z]{2})(?::([a-z]{2}))?", value)
        corners = [code - ord("a") for code in found[1] + (found[2] or found[1])] if found else []
        if not corners or max(corners) >= board.size:
            raise BadFile("This SGF file names a point that is not on its board.")
        left, top, right, foot = corners
        for x in range(left, right + 1):
            yield from (
                board.points[board.grid.cells[x, board.size - 1 - y]] for y in range(top, foot + 1)
            )


def _is_fixed(board: Board, stones: int) -> bool:
    with suppress(ValueError):
        return board.handicap(stones.bit_count()) == stones
    return False


def _komi(text: str) -> float:
    if not re.fullmatch(r"[-+]?[0-9]{0,3}(?:[.,][0-9]*)?", text):
        raise BadFile("The komi in this SGF file is not a number.")
    komi = float(text.replace(",", ".")) if re.search("[0-9]", text) else 0.0
    # The Fox server writes hundredths, and the Chinese 3.75 stones are 7.5 points.
    return 7.5 if komi == 375 else round(komi / 100 if komi > 99 else komi, 2)


def _date(facts: Node) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(_text(facts, "DT")[:10])
    return None


def _result(text: str) -> tuple[End, tuple[str, ...]]:
    if won := re.match(r"([BW])(?:LACK|HITE)? ?\+ ?(.?)", text.upper()):
        return _ENDS.get(won[2], End.PLAYED), (SIDES[won[1]],)
    if text.lower() in ("0", "draw", "jigo"):
        return End.PLAYED, ()
    if text.lower() in ("", "?", "unknown", "void"):
        return End.VOID if text.lower() == "void" else End.UNFINISHED, ()
    raise BadFile("The result in this SGF file is not written like B+R, W+2.5, Draw or Void.")


def _in_turn(moves: Sequence[SavedMove], first: str) -> list[SavedMove]:
    """Add the passes that a file leaves out, and drop any two in a row that ended nothing."""
    kept: list[SavedMove] = []
    for move in moves:
        due = _OTHER[kept[-1].side] if kept else first
        for one in [SavedMove(due, PASS)] * (move.side != due) + [move]:
            if [each.text for each in kept[-2:]] == [PASS, PASS]:
                del kept[-2:]
            kept.append(one)
    return kept


def _counting(
    game: Go, moves: Sequence[SavedMove], territories: Sequence[set[int]], result: str
) -> list[SavedMove] | None:
    """The moves that end the game, if area scoring gives just the result that the file has."""
    try:
        for side, text, _ in moves:
            if game.to_move() != (side,):
                return None
            game.play({side: game.check(side, text)})
    except IllegalMove:  # the server says which
        return None
    position, ending = game.position, []
    if position.phase is Phase.MARKING:
        dead = position.stones[1] & sum(territories[0]) | position.stones[0] & sum(territories[1])
        for text in (position.marking(dead), AGREE):
            ending.append(SavedMove(side := game.to_move()[0], text))
            game.play({side: text})
    black, white = game.position.scores(game.position.dead)
    number = re.fullmatch(r"([BW])\w* ?\+ ?([0-9]+(?:\.[0-9]*)?)", result.upper())
    said = float(number[2]) * (1 if number[1] == "B" else -1) if number else None
    is_same = round(black - white, 2) == (said if "+" in result else 0)
    return ending if is_same and not game.to_move() else None
