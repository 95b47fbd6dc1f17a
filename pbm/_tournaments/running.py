"""Carrying out a format's plan: at the start, when a game ends, and when the entries change.

Each function returns the `News` that the players are owed.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal, TryLater, where_raised
from pbm._home import Home
from pbm._matches import game_time, lobby, rulings
from pbm._matches.actors import Moderator, Server
from pbm._matches.change import Change
from pbm._matches.facts import Finished, Overruled
from pbm._matches.match import Match, by_id
from pbm._matches.perform import perform
from pbm._text import DAY, HOUR, counted, listed
from pbm._tournaments import absences, climbing, entries, faults, fixtures, tournaments
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats.ladder import Ladder
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.terms import Format, seat_order
from pbm._tournaments.tournaments import Entrant, Tournament

log = logging.getLogger("pbm")

#: Each seat is a letter to write. More in one transaction would hold up other mail.
SEATS_AT_ONCE = 32
_CHANGED = "A ruling has changed the result that led to this game, so it no longer counts."
_REOPENED = "A game that led to this one has been reopened. This one waits for its result."
_CONFIRMED = "The game that led to this one has ended, and this pairing stands."


@dataclass
class News:
    tournament: Tournament
    #: How it stands has changed, so all of its players are owed a letter.
    changed: bool = False
    #: What has brought that about, if it was not the ordinary run of play.
    cause: str = ""
    #: The games that have just started.
    matches: list[Match] = field(default_factory=list)
    #: The ids of players who are owed one even if it has not.
    concerned: set[int | None] = field(default_factory=set)
    #: Those who were withdrawn for missing their games.
    absent: list[User] = field(default_factory=list)
    #: Those who were withdrawn because no mail reaches them.
    unreachable: list[User] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        """Whatever else is due has been left to the next tick."""
        return sum(len(match.seats) for match in self.matches) >= SEATS_AT_ONCE


def start(home: Home, tournament: Tournament) -> News:
    tournament.require_unstarted()
    tournament.require_unfinished()
    if why := _why_too_few(home, tournament):
        raise Refusal(why)
    entries.pair_the_rest(home, tournament)
    entries.seed(home, tournament)
    tournament.started = home.now()
    return go_on(home, tournament)


def _why_too_few(home: Home, tournament: Tournament) -> str:
    fewest = tournament.terms.sizes[0] * tournament.terms.partners
    if len(tournaments.players(home, tournament)) >= fewest:
        return ""
    players = "two players" if fewest == 2 else counted(fewest, "player")
    return f"A tournament needs {players} at least."


def go_on(home: Home, tournament: Tournament) -> News:
    """Do what is due, until the news `is_full`. It does no harm when nothing is."""
    news = News(tournament)
    if tournament.cancelled:
        return news
    if not tournament.started:
        # One that lacked players on its day starts at the tick after they have come.
        tournament.alarm = tournament.starts
        tournament.save(home.db)
        return news
    _leave_out_closed_accounts(home, tournament)
    entries.pair_the_rest(home, tournament)
    pairing = entries.pairing_of(home, tournament)
    while (plan := pairing.plan()).drop or plan.start:
        if not plan.drop and (dead := _dead_among(home, tournament, plan.start)):
            if _could_not_take_back(home, tournament):
                plan.alarm = home.now()  # which rings once the clocks have settled
                break
            for entrant in dead:
                entrant.withdrawn = entrant.dead_address = True
                entrant.save_to(home)
                news.unreachable.append(users.by_id(home, entrant.user_id))
            pairing = entries.pairing_of(home, tournament)
            continue
        for fixture in plan.drop:
            _drop(home, fixture)
        for fixture in () if plan.drop else plan.start:
            if news.is_full and not pairing.by_rounds:
                break
            news.matches += filter(None, [_begin(home, tournament, pairing, fixture)])
        if news.is_full:
            tournament.ended, tournament.alarm = None, tournaments.AT_ONCE
            tournament.save(home.db)
            return news
        pairing = entries.pairing_of(home, tournament)
    _hold(home, pairing, plan)
    over = not pairing.in_play and pairing.is_over()
    tournament.ended = (tournament.ended or home.now()) if over else None
    headline = _result(pairing) if over else pairing.news()
    news.changed = headline not in ("", tournament.told)
    tournament.told, tournament.alarm = headline, plan.alarm
    tournament.save(home.db)
    return news


def headline_now(home: Home, tournament: Tournament) -> str:
    pairing = entries.pairing_of(home, tournament)
    return _result(pairing) if tournament.ended else pairing.news()


def go_on_soon(home: Home, tournament: Tournament) -> None:
    tournament.alarm = tournaments.AT_ONCE if tournament.started else tournament.starts
    tournament.save(home.db)


def _result(pairing: Pairing) -> str:
    if len(winners := pairing.winners()) == 1:
        return f"It is over, and {winners[0]} {'have' if '+' in winners[0] else 'has'} won."
    return f"It is over, and {listed(winners)} share first place." if winners else "It is over."


def _leave_out_closed_accounts(home: Home, tournament: Tournament) -> None:
    """Closing an account leaves it in a finished tournament, which a ruling may then reopen."""
    for entrant in tournaments.entrants(home, tournament):
        if not (entrant.withdrawn or users.by_id(home, entrant.user_id).is_active):
            entrant.withdrawn = True
            entrant.save_to(home)


def _dead_among(home: Home, tournament: Tournament, due: Sequence[Fixture]) -> list[Entrant]:
    """`unreachable.py` withdraws them too, but a game can end before it has had its turn."""
    if not (tournament.terms.limits_waiting and (dead := home.dead_players())):
        return []
    paired = {entry for fixture in due for entry in fixture.entries}
    return [
        each
        for each in tournaments.entrants(home, tournament)
        if each.user_id in dead and each.entry in paired and not each.withdrawn
    ]


def _could_not_take_back(home: Home, tournament: Tournament) -> bool:
    """A sign of life may still be on its way after an outage, and a knockout is for good."""
    is_knockout = tournament.terms.format is Format.KNOCKOUT
    under_way = is_knockout and bool(fixtures.of_tournament(home, tournament.id))
    return under_way and not game_time.is_settled(home)


def _begin(home: Home, tournament: Tournament, pairing: Pairing, fixture: Fixture) -> Match | None:
    match = None
    if fixture.kind is Kind.GAME:
        game, options = (setup := tournament.setup).game, setup.options
        players = [users.named(home, n) for n in seat_order(game, options, fixture.entries)]
        days = tournament.terms.vacation
        vacation = None if days is None else days * DAY
        action = lobby.Start(tournament.id, tournament.name, pairing.occasion(fixture), vacation)
        match = perform(lobby.new_match(home, game, players, options), Server(), action).match
    fixtures.add(home, tournament.id, fixture, match.id if match else None)
    return match


def _drop(home: Home, fixture: Fixture) -> None:
    fixtures.drop(home, fixture)  # first, so that the end of its game sets nothing off
    if fixture.in_play:
        _rule(home, fixture, _CHANGED, rulings.Cancel())


def _hold(home: Home, pairing: Pairing, plan: Plan) -> None:
    for fixture in pairing.in_play:
        if (held := fixture in plan.hold) != fixture.held:
            with suppress(Refusal):  # the moderator has paused or resumed it, and has the last word
                reason = _REOPENED if held else _CONFIRMED
                _rule(home, fixture, reason, rulings.Pause() if held else rulings.Resume())
                fixtures.set_held(home, fixture, held)


def _rule(home: Home, fixture: Fixture, reason: str, ruling: rulings.Ruling) -> None:
    perform(by_id(home, fixture.match_id or 0), Moderator(reason), ruling)


def react(change: Change, tell: Callable[[Home, News], None]) -> None:
    home, match = change.home, change.match
    if not (match.tournament_id and change.has(Finished, Overruled)):
        return

    def follow(tournament: Tournament) -> None:
        has_ended = change.has(Finished)
        unreachable = absences.leave_out_unreached(tournament, change) if has_ended else []
        absent = absences.leave_out_absent(tournament, change) if has_ended else []
        news = replace(go_on(home, tournament), absent=absent)
        news.unreachable += unreachable
        if change.has(Overruled):
            news.cause = f"The moderator has ruled on {match.title}."
        if tournament.terms.format in (Format.LADDER, Format.KNOCKOUT) and not tournament.cancelled:
            # They see their rungs and whom they can challenge next, or whether they go on.
            news.concerned = {seat.user_id for seat in match.seats}
        tell(home, news)

    if fixtures.counts(home, match.id):
        _safely(home, match.tournament_id, follow)


def tick(home: Home, tell: Callable[[Home, News], None]) -> bool:
    """See to one tournament whose time has come. False if there was none."""

    def wake(tournament: Tournament) -> None:
        tournament.alarm = None
        tournament.save(home.db)
        if tournament.started:
            tell(home, go_on(home, tournament))
        elif not _why_too_few(home, tournament):
            tell(home, start(home, tournament))

    def next_due() -> Tournament | None:
        """A date counts only once the system's clock has proved steady."""
        due = tournaments.with_alarm(home)
        urgent = due and due.alarm == tournaments.AT_ONCE
        return due if urgent or game_time.is_settled(home) else None

    if not next_due():
        return False
    with home.db.transaction():
        if due := next_due():
            _safely(home, due.id, wake)
    return True


def _safely(home: Home, tournament_id: int, work: Callable[[Tournament], None]) -> None:
    """A fault in pairing must not cost the move that ended a game. It is tried again later."""
    try:
        with home.db.transaction():
            work(tournaments.by_id(home, tournament_id))
            faults.clear(home, tournament_id)
    except TryLater:
        raise
    except Exception as error:
        log.error("tournament %d cannot go on: %s", tournament_id, where_raised(error))
        tournament = tournaments.by_id(home, tournament_id)
        tournament.alarm = home.now() + HOUR
        tournament.save(home.db)
        faults.note(home, tournament_id)


def challenge(home: Home, tournament: Tournament, user: User, rival: User) -> Match:
    """On a ladder. Either of two partners can make one, and either can be named."""
    tournament.require_unfinished()
    ladder = entries.pairing_of(home, tournament)
    if not isinstance(ladder, Ladder):
        raise Refusal(f"{tournament.name} is no ladder: its games are paired for you.")
    if not tournament.started:
        raise Refusal(f"{tournament.name} has not started.")
    own, other = (tournaments.entrant(home, tournament, each) for each in (user, rival))
    if not (own and own.entry and own.entry in ladder.active):
        raise Refusal(f'You are not on the ladder. "enter {tournament.name}" puts you at its foot.')
    skipped = climbing.stepped_over(home, tournament, ladder, own.entry)
    fixture = ladder.challenge(own.entry, (other and other.entry) or "", skipped)
    if dead := _dead_among(home, tournament, [fixture]):
        name = users.by_id(home, dead[0].user_id).name
        raise Refusal(f"No mail reaches {name}, so this game cannot start.")
    match = _begin(home, tournament, ladder, fixture)
    assert match
    return match


def finish(home: Home, tournament: Tournament) -> News:
    """Let a ladder end with its games in play, or a league with this season."""
    tournament.require_unfinished()
    if tournament.terms.format not in (Format.LADDER, Format.LEAGUE):
        raise Refusal(f'{tournament.name} ends by itself. To stop it early, use "cancel".')
    if not tournament.started:
        raise Refusal(f'{tournament.name} has not started. To call it off, use "cancel".')
    tournament.terms = replace(tournament.terms, closing=True)
    return go_on(home, tournament)


def cancel(home: Home, tournament: Tournament, reason: str, *, keep_games: bool) -> list[Fixture]:
    """Finished games keep their results. Returns those that were in play."""
    tournament.require_unfinished()
    tournament.cancelled, tournament.alarm = True, None
    tournament.save(home.db)
    in_play = entries.pairing_of(home, tournament).in_play
    for fixture in in_play:
        if not keep_games:
            _rule(home, fixture, reason, rulings.Cancel())
        elif fixture.held:
            with suppress(Refusal):
                _rule(home, fixture, reason, rulings.Resume())
    return in_play
