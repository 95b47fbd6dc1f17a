"""A game's help, with its pictures."""

import re

from pbm._views.blocks import Block, Picture, Verbatim
from pbm._views.layout import heading_of
from pbm.boards import Game, View

#: As in the examples of the help.
_PLAYERS = ("alice", "bob", "carol", "dave")
_BEFORE_A_CHUNK = re.compile(r"(?<=\n\n)(?=\S)")


def sections(game: type[Game]) -> list[tuple[str, str]]:
    """Each heading, with the text from it to the next."""
    found: list[tuple[str, str]] = []
    for chunk in _BEFORE_A_CHUNK.split(game.help.strip("\n")):
        heading = heading_of(chunk)
        heading, text = (heading, "") if heading or not found else found.pop()
        found.append((heading, text + chunk))
    return found


def illustrated_help(game: type[Game]) -> list[Block]:
    """Each picture goes at the end of its section."""
    blocks: list[Block] = []
    text = ""
    for heading, section in sections(game):
        text += section
        if pictures := pictures_under(game, heading):
            blocks += [Verbatim(text.removesuffix("\n\n")), *pictures]
            text = ""
    return [*blocks, Verbatim(text)] if text else blocks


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
