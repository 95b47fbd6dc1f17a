"""Fast searches for the games that are built in. They read those games' private state."""

from random import Random

from pbm._house.engines import octex, octi
from pbm._house.engines.negamax import Negamax
from pbm._house.engines.octago import OctagoSearch
from pbm._house.engines.octrix import OctrixSearch
from pbm._house.search_steps import Search
from pbm.boards import Game
from pbm.boards.octago import Octago
from pbm.boards.octex import Octex
from pbm.boards.octi import Octi, Octi3Base, OctiLite
from pbm.boards.octrix import Octrix


def fast_search(game: Game, side: str, rng: Random) -> Search | None:
    """None for any other game. That includes a plugin's subclass, whose rules may differ."""
    if type(game) is Octex:
        return Negamax(octex.engine_for(game), game, side, rng)
    if type(game) is OctiLite or type(game) is Octi or type(game) is Octi3Base:
        return Negamax(octi.engine_for(game), game, side, rng)
    if type(game) is Octago:
        return OctagoSearch(game, side, rng)
    if type(game) is Octrix and len(game.still_in()) == 2:
        return OctrixSearch(game, side, rng)
    return None
