"""Positions of Go."""

from pbm.boards.go import Go

#: On 7 lines: Black has the left and White the right. White's b5 is dead, and Black is to move.
WALLS = "c1,d1,c2,d2,c3,d3,c4,d4,d5,e5,d6,e6,d7,e7,c5,e4,pass,b5"
MARKING = f"{WALLS},pass,pass"


def after(moves="", **options):
    game = Go(2, {"size": 7} | options)
    for move in filter(None, moves.split(",")):
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game
