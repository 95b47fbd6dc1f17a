"""A module for each format. They read no database, and see entries only as names."""

from pbm._tournaments.formats.knockout import Knockout
from pbm._tournaments.formats.ladder import Ladder
from pbm._tournaments.formats.league import League
from pbm._tournaments.formats.pairing import Pairing
from pbm._tournaments.formats.round_robin import RoundRobin
from pbm._tournaments.formats.swiss import Swiss
from pbm._tournaments.terms import Format

FORMATS: dict[Format, type[Pairing]] = {
    Format.ROUND_ROBIN: RoundRobin,
    Format.SWISS: Swiss,
    Format.KNOCKOUT: Knockout,
    Format.LADDER: Ladder,
    Format.LEAGUE: League,
}
