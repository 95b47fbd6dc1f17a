"""The entries that a ladder's challenger skips. The challenger is never told why."""

from pbm._accounts import blocking, users
from pbm._home import Home
from pbm._tournaments import tournaments
from pbm._tournaments.formats.ladder import Ladder
from pbm._tournaments.tournaments import Tournament


def stepped_over(home: Home, tournament: Tournament, ladder: Ladder, climber: str) -> set[str]:
    """The entries that are on vacation, get no mail, or block the climber.

    A player who blocks more than half of their possible challengers could keep a rung without
    playing, so their blocks are then ignored.
    """
    players: dict[str, list[int]] = {}
    for each in tournaments.entrants(home, tournament):
        if each.entry:
            players.setdefault(each.entry, []).append(each.user_id)
    away = {
        entry
        for entry, own in players.items()
        if any(users.is_away(home, one) or users.mail_is_off(home, one) for one in own)
    }

    def blocks(entry: str, other: str) -> bool:
        return any(blocking.blocks(home, a, b) for a in players[entry] for b in players[other])

    def is_spared(entry: str) -> bool:
        below = [other for other in rungs[rungs.index(entry) + 1 :] if other not in away]
        challengers = {climber, *below[: ladder.terms.rungs]}
        return 2 * sum(blocks(entry, other) for other in challengers) <= len(challengers)

    rungs = ladder.rungs()
    return away | {entry for entry in rungs if blocks(entry, climber) and is_spared(entry)}
