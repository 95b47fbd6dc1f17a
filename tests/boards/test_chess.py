from random import Random

import pytest

from tests.support.cases import for_each

pytest.importorskip("chess")

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.chess import Chess

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#: The pawn on b2 and the bishop on d2 can both capture on c3.
TWO_BS = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
PAWN_ONLY = "4k3/8/8/8/8/2n5/1P6/4K2B w - - 0 1"
PROMOTION = "3r3k/4P3/8/8/8/8/8/4K3 w - - 0 1"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 2


def after(moves="", **options):
    game = Chess(2, options)
    for move in moves.split():
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game


def lines(game, depth):
    moves = [(side, move) for side in game.to_move() for move in game.legal_moves(side)]
    if depth == 1:
        return len(moves)
    total = 0
    for side, move in moves:
        (later := game.copy()).play({side: move})
        total += lines(later, depth - 1)
    return total


@pytest.mark.parametrize(
    ("fen", "counts"),
    [
        ("", [20, 400, 8902]),
        (KIWIPETE, [48, 2039]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", [14, 191, 2812]),
    ],
)
def test_the_published_move_counts(fen, counts):
    assert [lines(after(fen=fen), depth + 1) for depth in range(len(counts))] == counts


@for_each(
    ("fen", "move", "spellings"),
    [
        ("", "e4", "E4|e2e4|E2-E4|e2 e4|e2 to e4|1. e4|1.e4|e4+|e4!|Pe4|pawn to e4"),
        ("", "b4", "B4|B2b4|B2-B4|b2b4"),
        ("", "Nf3", "nf3|NF3|N f3|Ng1-f3|g1f3|Ngf3|Knight to f3|\u2658f3|1. Nf3!?"),
        (KIWIPETE, "O-O", "0-0|o-o|0 - 0|e1g1|castle kingside|Castles short|O\u2013O"),
        (KIWIPETE, "O-O-O", "0-0-0|e1c1|castle long"),
        (KIWIPETE, "dxe6", "de6|Dxe6|d5e6|d5xe6|d x e6|pawn takes e6"),
        (KIWIPETE, "Bxa6", "bxa6|ba6|Ba6|BXA6|bishop takes a6"),
        (TWO_BS, "bxc3", "bxc3|b2c3|1. bxc3+"),
        (TWO_BS, "Bxc3", "Bxc3|Bc3|d2c3"),
        ("4k3/8/4B3/8/8/8/1N2B3/4K3 w - - 0 1", "B2c4", "B2c4|e2c4"),
        (PROMOTION, "e8=Q+", "e8=Q|e8Q|e7e8q|e8(Q)|e8=q#|e8 queen"),
        (PROMOTION, "exd8=B", "exd8b|e7d8b|ed8=B"),
    ],
)
def test_moves_are_read_as_players_write_them(fen, move, spellings):
    assert {after(fen=fen).check("White", text) for text in spellings.split("|")} == {move}


@for_each(
    "text", ["Ooo", "OOO", "ok", "gg", "to e4", "xe4", "Nf3?", "2e4", "e4 e5 Nf3", "1-0", "check"]
)
def test_talk_is_no_move(text):
    with pytest.raises(UnreadableMove):
        Chess().check("White", text)


@for_each(
    ("fen", "text", "reason"),
    [
        ("", "e5", "A pawn moves one square ahead"),
        ("", "Bc4", "along a diagonal, and cannot jump"),
        ("", "Nd2", "Your own pawn is on d2"),
        ("", "Nxf3", "nothing to capture on f3"),
        ("", "O-O", "must be empty"),
        ("", "e4=Q", "Only a pawn that reaches the last row"),
        (TWO_BS, "bc3", "Write Bxc3 or bxc3"),
        (TWO_BS, "BXC3", "Write Bxc3 or bxc3"),
        (TWO_BS, "Qd1", "You have no queen"),
        (TWO_BS, "Kd1", "would be in check on d1"),
        (TWO_BS, "O-O", "has moved or is gone"),
        (PAWN_ONLY, "Bxc3", "write bxc3 with a small b"),
        (PROMOTION, "e8", "becomes a queen, rook"),
        (PROMOTION, "e8=K", "becomes a queen, rook"),
        ("4k3/8/8/8/8/8/8/1N2KN1R w K - 0 1", "Nd2", "Write Nbd2 or Nfd2"),
        ("4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "knight is pinned"),
        ("4r1k1/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2", "Your king is in check"),
        ("4r1k1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "while your king is in check"),
        ("5rk1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "across or onto a square"),
        (KIWIPETE, "Kg3", "To castle, write O-O"),
        (KIWIPETE, "castle", "either side"),
    ],
)
def test_a_refusal_names_the_rule(fen, text, reason):
    with pytest.raises(IllegalMove, match=reason) as raised:
        after(fen=fen).check("White", text)
    assert not isinstance(raised.value, UnreadableMove)


@pytest.mark.parametrize(
    ("fen", "moves", "ranks", "news"),
    [
        ("", "f3 e5 g4 Qh4", [2, 1], "Checkmate"),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", [1, 1], "Stalemate"),
        ("7k/8/8/8/8/8/1r6/KN6 w - - 0 1", "Kxb2", [1, 1], "enough pieces"),
        ("", SHUFFLE, [1, 1], "third time"),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "Rb2 Kg8", [1, 1], "fifty moves"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "Rb8", [1, 2], "Checkmate"),
    ],
)
def test_each_ending_comes_by_itself(fen, moves, ranks, news):
    game = after(moves, fen=fen)
    assert (game.to_move(), list(game.ranks().values())) == ((), ranks)
    assert news in game.news(View())[-1]


def test_a_position_with_other_rights_is_no_repetition():
    assert after("Nf3 Nf6 " + "Rg1 Rg8 Rh1 Rh8 " * 2).to_move()
    assert after("e4 a6 e5 d5 " + SHUFFLE).to_move()
    assert not after("e4 e5 " + SHUFFLE).to_move()


def test_only_the_usual_game_is_rated():
    assert after(SHUFFLE * 3, playon=True).to_move() == ("White",)
    games = after(), after(playon=True), after(fen=KIWIPETE)
    assert [game.can_be_rated() for game in games] == [True, False, False]


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("hello", "cannot be read"),
        ("8/8/8/8/8/8/4P3/4K3 w - - 0 1", "one king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "not to move is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "over already"),
    ],
)
def test_a_bad_set_up_is_refused(fen, reason):
    with pytest.raises(ValueError, match=reason):
        after(fen=fen)


def test_no_spelling_of_a_move_is_read_as_another():
    rng, game = Random(1), after(fen=KIWIPETE)
    for _ in range(40):
        (side,) = game.to_move()
        dots = "." if side == "White" else "..."
        for move, squares in game.moves.items():
            for text in squares.uci(), move.rstrip("+#"), f"{game.move_number()}{dots} {move}":
                assert game.check(side, text) == move
        game.play({side: rng.choice(list(game.moves))})
