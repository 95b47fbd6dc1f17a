"""A game's help, with its pictures."""

import re

from pbm._views.blocks import Block, Picture, Verbatim
from pbm._views.layout import heading_of
from pbm.boards import Game, View

#: As in the examples of the help.
_PLAYERS = ("alice", "bob", "carol", "dave")
_BEFORE_A_CHUNK = re.compile(r"(?<=\n\n)(?=\S)")


def illustrated_help(game: type[Game]) -> list[Block]:
    """Each picture goes at the end of its section."""
    blocks: list[Block] = []
    text, due = "", list[Picture]()
    for chunk in _BEFORE_A_CHUNK.split(game.help.strip("\n")):
        if heading := heading_of(chunk):
            if due:
                blocks += [Verbatim(text.removesuffix("\n\n")), *due]
                text = ""
            due = pictures_under(game, heading)
        text += chunk
    return [*blocks, Verbatim(text), *due]


def pictures_under(game: type[Game], heading: str) -> list[Picture]:
    return [
        Picture(game.name, 0, str(number), each.caption)
        for number, each in enumerate(game.illustrations)
        if each.heading == heading
    ]


def svg_of(game: type[Game], number: int) -> str | None:
    illustration = game.illustrations[number]
    position = game(illustration.players, illustration.options)
    moves = list(illustration.moves)
    while moves:
        position.play({side: position.check(side, moves.pop(0)) for side in position.to_move()})
    return position.picture(View(dict(zip(position.sides, _PLAYERS, strict=False)), small=True))
