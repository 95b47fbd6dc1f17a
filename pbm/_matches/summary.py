"""What a match's rows repeat of its position, so that lists need no replay."""

from pbm._frozen import frozen
from pbm._matches.match import Match
from pbm._records.position import Position


@frozen
class Summary:
    #: The number of events, and their digest.
    history: tuple[int, bytes | None]
    turn: int
    #: As a record spells it, and in words.
    result: tuple[str, str]
    players: tuple[str, ...]
    #: Each seat's place and team, once there is a result.
    places: tuple[tuple[int | None, int | None], ...]

    @staticmethod
    def of(position: Position) -> "Summary":
        ranks = position.ranks
        teams = position.game.teams() if ranks else ()
        team_of = {side: number for number, team in enumerate(teams) for side in team}
        return Summary(
            (position.event_count, position.digest),
            position.turn,
            (position.result, position.verdict if position.over else ""),
            tuple(position.players),
            tuple((ranks.get(side), team_of.get(side)) for side in position.sides),
        )

    @staticmethod
    def stored(match: Match) -> "Summary":
        return Summary(
            (match.event_count, match.digest),
            match.turn,
            (match.result, match.verdict),
            tuple(seat.name for seat in match.seats),
            tuple((seat.place, seat.team) for seat in match.seats),
        )

    def copy_to(self, match: Match) -> None:
        match.event_count, match.digest = self.history
        match.turn = self.turn
        match.result, match.verdict = self.result
        for seat, name, place in zip(match.seats, self.players, self.places, strict=True):
            seat.name = name
            seat.place, seat.team = place
