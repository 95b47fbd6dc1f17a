"""Moves as players write them, and why one is refused."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

import chess

from pbm.boards import IllegalMove, UnreadableMove

_SIGNS = str.maketrans(
    "\u2654\u2655\u2656\u2657\u2658\u2659\u265a\u265b\u265c\u265d\u265e\u265f\u00d7\u2013\u2014",
    "KQRBNPKQRBNPx--",
    "\ufe0e\ufe0f",
)
_NAMES = "king|queen|rook|bishop|knight|pawn"
_NUMBER = r"(?:[0-9]{1,4} ?\.[. ]{0,6}|\.{1,3} ?)?"
# A lone question mark is left out, since "Nf3?" may well be a question.
_REMARK = r"(?: ?e\.? ?p\.?)?(?: ?(?:\+\+?|#|ch|check|mate|checkmate))?(?: ?(?:!!?|!\?|\?!))?"
_MOVE = re.compile(
    rf"{_NUMBER}(?:(?P<piece>{_NAMES}|kt|[kqrbnp]) ?(?:on |from )?)??"
    r"(?P<file>[a-h])?(?P<rank>[1-8])?"
    r" ?(?:(?P<takes>[x:]|takes(?: on)?)|-|to)? ?(?P<target>[a-h][1-8])"
    rf"(?: ?[=/(]? ?(?P<becomes>{_NAMES}|[kqrbn])\)?)?{_REMARK}",
    re.IGNORECASE | re.ASCII,
)
_WING = "short|king[ -]?side|long|queen[ -]?side"
# With no dashes, "Ooo" is talk.
_CASTLING = re.compile(
    rf"{_NUMBER}(?:(?P<short>[o0] ?- ?[o0])(?P<long> ?- ?[o0])?"
    rf"|castles?(?: (?:{_WING}))?|(?:{_WING}) castl(?:es?|ing)){_REMARK}",
    re.IGNORECASE | re.ASCII,
)
_NEIGHBOURS = "|".join(f"{one}x{other}|{other}x{one}" for one, other in pairwise(chess.FILE_NAMES))
#: A capture that names what is taken, or only its column: "pawn takes knight", "PxN" or "cxd".
_CAPTURE = re.compile(
    rf"{_NUMBER}(?:(?:(?P<piece>{_NAMES}|(?-i:[KQRBNP])) ?(?:x|takes|captures) ?(?:the |your )?"
    rf"(?P<taken>{_NAMES}|(?-i:[QRBNP]))(?: (?:on |at )?(?P<target>[a-h][1-8]))?"
    rf"|(?=(?:{_NEIGHBOURS}))(?P<file>.)x(?-i:(?P<onto>[a-h])))(?P<passing> en passant)?"
    rf"|(?P<only_passing>en passant)){_REMARK}",
    re.IGNORECASE | re.ASCII,
)
_HOW_IT_MOVES = {
    chess.PAWN: "A pawn moves one square ahead to an empty square, or two from its start. "
    "It captures one square diagonally ahead.",
    chess.KNIGHT: "A knight jumps two squares one way and one square to the side.",
    chess.BISHOP: "A bishop moves along a diagonal, and cannot jump.",
    chess.ROOK: "A rook moves along a row or a column, and cannot jump.",
    chess.QUEEN: "A queen moves along a row, a column or a diagonal, and cannot jump.",
    chess.KING: "A king moves one square. To castle, write O-O or O-O-O.",
}


@dataclass(frozen=True)
class _Wish:
    """What the text says of a move."""

    #: None if only its square is given.
    piece: chess.PieceType | None
    origins: chess.Bitboard
    target: chess.Square
    takes: bool
    becomes: chess.PieceType | None

    def movers(self, board: chess.Board) -> chess.Bitboard:
        own = board.occupied_co[board.turn]
        return self.origins & (board.pieces_mask(self.piece, board.turn) if self.piece else own)

    def moves(self, board: chess.Board) -> list[chess.Move]:
        """Castling is among them as the king's move, as in e1g1 or Kg1."""
        moves = board.generate_legal_moves(self.movers(board))
        return [move for move in moves if move.to_square == self.target]


def read_move(board: chess.Board, text: str) -> chess.Move:
    """A legal move, or IllegalMove."""
    text = " ".join(text.replace("\u2026", "...").translate(_SIGNS).split())
    move = _read(board, text)
    _check_number(board, text, move)
    return move


def without_last_move(text: str, move: chess.Move, before: chess.Board) -> str:
    """Postal players repeat the move that they answer, with its number: "1. e4 e5"."""
    if found := re.fullmatch(r"([0-9]{1,4} ?\.[. ]*\w\S*),? +([\w.].*)", text.strip()):
        with suppress(IllegalMove):
            if read_move(before.copy(), found[1]) == move:
                return found[2]
    return text


def _check_number(board: chess.Board, text: str, move: chess.Move) -> None:
    """With another number or the other side's dots, it may be meant for another board."""
    if not (found := re.match(r"([0-9]*) ?(\.[. ]*)", text)):
        return
    number, now = found[1], board.fullmove_number
    is_black = found[2].count(".") > 1 or not number
    if int(number or now) != now or is_black != (board.turn == chess.BLACK):
        side = chess.COLOR_NAMES[board.turn].title()
        raise IllegalMove(
            f"That is marked as another move than this one, which is {side}'s move {now}. "
            f"If you mean it for this board, write {board.san(move)}."
        )


def _read(board: chess.Board, text: str) -> chess.Move:
    if found := _CASTLING.fullmatch(text):
        return _castle(board, found)
    if found := _CAPTURE.fullmatch(text):
        return _capture(board, found)
    if not (found := _MOVE.fullmatch(text)) or not (wishes := _wishes(found)):
        raise UnreadableMove(
            "Write a move as the piece's letter and its new square, such as Nf3, or e4 for a pawn. "
            "You can also give both squares, as in g1f3."
        )
    fitting = [(wish, moves) for wish in wishes if (moves := wish.moves(board))]
    if not fitting:
        raise IllegalMove(_why_not(board, wishes[0]) + _or_the_pawn(board, found))
    moves = list(dict.fromkeys(move for _, each in fitting for move in each))
    if len(fitting) > 1:
        # Where a "b" fits a bishop and another piece, only a move's proper spelling decides.
        bare = text[found.start("file") : found.end("target")]
        moves = [move for move in moves if board.san(move).startswith(bare)] or moves
    return _the_one(board, fitting[0][0], moves)


def _wishes(found: re.Match[str]) -> list[_Wish]:
    """There are two where a "b" may be a column or a bishop."""
    piece, file, rank = _piece(found["piece"]), found["file"], found["rank"]
    target = chess.parse_square(found["target"].lower())
    on_file = chess.BB_FILES[chess.FILE_NAMES.index(file.lower())] if file else chess.BB_ALL
    on_rank = chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL
    wish = _Wish(piece, on_file & on_rank, target, bool(found["takes"]), _piece(found["becomes"]))
    if piece == chess.PAWN and not (file or wish.takes):
        return [replace(wish, origins=on_rank & chess.BB_FILES[chess.square_file(target)])]
    if piece:
        return [wish]
    if not file:
        is_bare = not rank and found.start("target") == len(re.split("[A-Za-z]", found[0])[0])
        ahead = chess.BB_FILES[chess.square_file(target)]
        return [replace(wish, piece=chess.PAWN, origins=ahead)] if is_bare else []
    plain = wish if rank else replace(wish, piece=chess.PAWN)
    bishop = replace(wish, piece=chess.BISHOP, origins=on_rank)
    if file == "B":
        return [bishop, plain] if rank or found["target"].isupper() else [bishop]
    if file != "b" or rank:
        return [plain]
    if chess.square_file(target) == 1:
        return [bishop]
    return [plain, bishop] if wish.takes else [bishop, plain]


def _piece(word: str | None) -> chess.PieceType | None:
    if word and word.lower() == "kt":
        return chess.KNIGHT
    names = chess.PIECE_NAMES if word and len(word) > 1 else chess.PIECE_SYMBOLS
    return names.index(word.lower()) if word else None


def _the_one(board: chess.Board, wish: _Wish, moves: list[chess.Move]) -> chess.Move:
    if wish.takes and not board.is_capture(moves[0]):
        raise IllegalMove(
            f"There is nothing to capture on {chess.square_name(wish.target)}. "
            f"To move there all the same, write {board.san(moves[0])}."
        )
    chosen = [move for move in moves if move.promotion == wish.becomes]
    if len(chosen) == 1:
        return chosen[0]
    options = " or ".join(sorted(map(board.san, chosen or moves)))
    if chosen:
        raise IllegalMove(f"More than one piece can go there. Write {options}.")
    if moves[0].promotion:
        raise IllegalMove(f"The pawn becomes a queen, rook, bishop or knight. Write {options}.")
    raise IllegalMove("Only a pawn that reaches the last row becomes another piece.")


def _why_not(board: chess.Board, wish: _Wish) -> str:
    movers, target = wish.movers(board), chess.square_name(wish.target)
    if not movers:
        name = chess.piece_name(wish.piece) if wish.piece else "piece"
        if wish.origins == chess.BB_ALL:
            return f"You have no {name}."
        return f"You have no {name} that can move to {target} from there." + (
            f" {_HOW_IT_MOVES[chess.PAWN]}" if wish.piece == chess.PAWN else ""
        )
    piece = board.piece_type_at(chess.lsb(movers)) or chess.PAWN
    if piece == chess.KING and movers == (chess.BB_E1 if board.turn else chess.BB_E8):
        across = wish.target - chess.lsb(movers)
        if across in (2, -2) and (reason := _why_no_castling(board, across > 0)):
            return reason
    if board.color_at(wish.target) == board.turn:
        there = chess.piece_name(board.piece_type_at(wish.target) or chess.PAWN)
        return f"Your own {there} is on {target}."
    tries = board.generate_pseudo_legal_moves(movers, chess.BB_SQUARES[wish.target])
    if not any(tries):
        whose = "Your {} cannot" if movers.bit_count() == 1 else "No {} of yours can"
        return f"{whose.format(chess.piece_name(piece))} move to {target}. {_HOW_IT_MOVES[piece]}"
    if piece == chess.KING:
        return f"Your king would be in check on {target}."
    if board.is_check():
        return "Your king is in check. Move it, capture the attacker, or put a piece in between."
    return f"That {chess.piece_name(piece)} is pinned: moving it would put your king in check."


def _or_the_pawn(board: chess.Board, found: re.Match[str]) -> str:
    """A phone gives a line a capital, which makes a bishop of the pawn in "bxc3"."""
    if found["file"] == "B" and not found["piece"]:
        target = chess.BB_SQUARES[chess.parse_square(found["target"].lower())]
        for move in board.generate_legal_captures(board.pawns & chess.BB_FILE_B, target):
            return f" For the pawn, write {board.san(move)} with a small b."
    return ""


def _capture(board: chess.Board, found: re.Match[str]) -> chess.Move:
    def fits(move: chess.Move) -> bool:
        start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
        taken = board.piece_type_at(move.to_square) or chess.PAWN
        return (
            board.piece_type_at(move.from_square) == (_piece(found["piece"]) or chess.PAWN)
            and _piece(found["taken"]) in (None, taken)
            and start.startswith((found["file"] or "").lower())
            and end.startswith((found["target"] or found["onto"] or "").lower())
            and (board.is_en_passant(move) or not (found["passing"] or found["only_passing"]))
        )

    if not (moves := list(filter(fits, board.generate_legal_captures()))):
        raise IllegalMove("No such capture is possible now.")
    if moves[1:]:
        options = " or ".join(sorted(map(board.san, moves)))
        raise IllegalMove(f"More than one move fits that. Write {options}.")
    return moves[0]


def _castle(board: chess.Board, found: re.Match[str]) -> chess.Move:
    moves = {board.is_kingside_castling(move): move for move in board.generate_castling_moves()}
    if found["short"] or re.search(_WING, found[0].lower()):
        is_short = not (found["long"] or re.search("long|queen", found[0].lower()))
    elif len(moves) == 2:
        raise IllegalMove("You can castle on either side. Write O-O or O-O-O.")
    else:
        is_short = next(iter(moves), True)
    if is_short not in moves:
        raise IllegalMove(_why_no_castling(board, is_short))
    return moves[is_short]


def _why_no_castling(board: chess.Board, is_short: bool) -> str:
    rank = 0 if board.turn == chess.WHITE else 7
    king, rook = chess.square(4, rank), chess.square(7 if is_short else 0, rank)
    if not board.castling_rights & chess.BB_SQUARES[rook]:
        return "You cannot castle on that side, since your king or that rook has moved or is gone."
    if chess.between(king, rook) & board.occupied:
        return "To castle, the squares between your king and that rook must be empty."
    if board.is_check():
        return "You cannot castle while your king is in check."
    return "You cannot castle across or onto a square that is attacked."
